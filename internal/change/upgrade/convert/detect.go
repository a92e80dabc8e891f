package convert

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// scope is the object, or an item of a list in it, with its schema in both versions. A field moves only within its scope.
// The old schema is nil for a value that the guide has moved.
type scope struct {
	place
	old, next *openapi.Schema
}

// field is a field of a scope, by the keys that lead to it.
type field struct {
	keys   []string
	schema *openapi.Schema
}

func (f field) name() string { return f.keys[len(f.keys)-1] }

// detect converts the fields of a scope that the next version lacks or has in another shape.
func (c *conversion) detect(s scope) { c.detectBelow(s, nil, s.old, s.next) }

func (c *conversion) detectBelow(s scope, keys []string, old, next *openapi.Schema) {
	parent := s.at(keys...)
	for _, child := range parent.children() {
		was, is := schemaOf(old, child), schemaOf(next, child)
		own := append(slices.Clone(keys), child.Key())
		switch isField := next != nil && next.Property(child.Key()) != nil && parent.Is(tree.Map); {
		case is == nil && (was != nil || old == nil) && describesAll(next):
			if to := c.relocate(s, field{own, was}); to != nil {
				c.detect(scope{s.at(to.keys...), was, to.schema})
			}
		case is == nil:
		case isField && child.Is(tree.Map) && isListOfPairs(is):
			c.did("%s", c.move(s.place, migration.Edit{Move: pathOf(own), To: pathOf(own), As: migration.Pairs}))
		case isField:
			c.detectBelow(s, own, was, is)
		default:
			c.detect(scope{child, was, is})
		}
	}
}

// describesAll reports whether a schema refuses the fields that it does not name.
func describesAll(s *openapi.Schema) bool {
	return s != nil && s.NumProperties() > 0 && !s.PreserveUnknownFields()
}

func isListOfPairs(s *openapi.Schema) bool {
	item := s.Items()
	return item != nil && item.NumProperties() == 2 && item.Property("name") != nil && item.Property("value") != nil
}

// relocate moves a field that the next version lacks to the new field that it has become, and returns that, or nil.
// The move needs a person's word unless the guide knows the versions, or the two fields have the same description.
func (c *conversion) relocate(s scope, lost field) *field {
	value := s.at(lost.keys...)
	candidates := slices.DeleteFunc(newFields(nil, s.old, s.next), func(f field) bool { return !s.hasRoomFor(f) })
	hasSameText := func(f field) bool {
		return lost.schema != nil && lost.schema.DescriptionDigest() != 0 && lost.schema.DescriptionDigest() == f.schema.DescriptionDigest()
	}
	for _, way := range []struct {
		as   migration.Shape
		fits func(field) bool
	}{
		{"", func(f field) bool {
			return strings.EqualFold(f.name(), lost.name()) && !slices.Contains(commonNames, f.name()) && takes(f.schema, value)
		}},
		{migration.Seconds, func(f field) bool {
			return f.name() == lost.name()+"Seconds" && f.schema.Type() == "integer" && value.Is(tree.String)
		}},
		{migration.Group, func(f field) bool {
			return lost.name() == "apiVersion" && (f.name() == "apiGroup" || f.name() == "group") && areSiblings(f, lost)
		}},
		{"", func(f field) bool { return hasSameText(f) && areSiblings(f, lost) && takes(f.schema, value) }},
	} {
		to := nearest(lost, slices.DeleteFunc(slices.Clone(candidates), func(f field) bool { return !way.fits(f) }))
		if to == nil {
			continue
		}
		switch change := c.move(s.place, migration.Edit{Move: pathOf(lost.keys), To: pathOf(to.keys), As: way.as}); {
		case change == "":
		case c.isReviewed || hasSameText(*to) && to.name() == lost.name():
			c.did("%s", change)
		default:
			c.leave("confirm that %s, as the schemas suggest", change)
		}
		return to
	}
	c.suggestFor(s, lost, slices.DeleteFunc(candidates, func(f field) bool { return !takes(f.schema, value) }))
	return nil
}

// commonNames are found all over a schema, so they do not tell where a field went.
var commonNames = []string{"apiVersion", "kind", "name", "namespace", "type", "enabled", "key", "value"}

// hasRoomFor reports whether a new field is unset, and lies in no older part of the schema that the object does not use.
func (s scope) hasRoomFor(f field) bool {
	old := s.old
	for i := 0; i < len(f.keys) && old != nil; i++ {
		if old = old.Property(f.keys[i]); old != nil && !s.Get(f.keys[:i+1]...).Exists() {
			return false
		}
	}
	return s.Get(f.keys...) == nil
}

// suggestFor names a new field whose name is much like that of a lost one.
func (c *conversion) suggestFor(s scope, lost field, candidates []field) {
	var names [][]string
	for _, f := range candidates {
		names = append(names, f.keys)
	}
	if i := suggest.Renamed(lost.keys, names); i >= 0 {
		c.leave("replace %s, perhaps with the new field %s", s.at(lost.keys...), s.at(names[i]...))
		c.move(s.place, migration.Edit{Move: pathOf(lost.keys), To: pathOf(names[i])})
	}
}

// newFields lists the fields that only the next schema has, at all depths short of a list or a map.
func newFields(keys []string, old, next *openapi.Schema) (all []field) {
	for name, is := range next.Properties() {
		var was *openapi.Schema
		if old != nil {
			was = old.Property(name)
		}
		own := append(slices.Clone(keys), name)
		if was == nil {
			all = append(all, field{own, is})
		}
		if was != is && (len(keys) > 0 || name != "status") {
			all = append(all, newFields(own, was, is)...)
		}
	}
	return all
}

// nearest picks the candidate whose path starts most like that of a lost field. It returns nil if the best two tie.
func nearest(lost field, candidates []field) (best *field) {
	bestShared := -1
	for i, f := range candidates {
		shared := 0
		for shared < min(len(f.keys), len(lost.keys)) && f.keys[shared] == lost.keys[shared] {
			shared++
		}
		if shared > bestShared {
			best, bestShared = &candidates[i], shared
		} else if shared == bestShared {
			best = nil
		}
	}
	return best
}

func areSiblings(a, b field) bool {
	return slices.Equal(a.keys[:len(a.keys)-1], b.keys[:len(b.keys)-1])
}

// takes reports whether a value has the type of a schema.
func takes(s *openapi.Schema, v place) bool {
	kinds := map[string]tree.Kind{"object": tree.Map, "array": tree.List, "string": tree.String, "integer": tree.Int, "boolean": tree.Bool}
	if kind, isPlain := kinds[s.Type()]; isPlain {
		return v.Is(kind)
	}
	return v.Text() != ""
}

func pathOf(keys []string) (path migration.Path) {
	for _, key := range keys {
		path = append(path, fieldpath.Key(key))
	}
	return path
}
