package refdoc

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// Pattern picks fields by the end of their path, or from the root if it starts with a dot.
// Within a name * matches anything, and ** stands for any number of names. The kind counts as the first name.
type Pattern []string

// ParsePattern reads a pattern like *Token, auth.password or .spec.**.key.
func ParsePattern(text string) (Pattern, error) {
	rest, rooted := strings.CutPrefix(strings.NewReplacer("[index]", "", "[key]", "", "[]", "", "[*]", "").Replace(text), ".")
	pattern := Pattern{pick(rooted, "*", "**")}
	for name := range strings.SplitSeq(rest, ".") {
		if _, err := path.Match(name, ""); err != nil || name == "" {
			return nil, fmt.Errorf("%q is not a path pattern like *Token, auth.password or .spec.**.key", text)
		}
		if name != "**" || pattern[len(pattern)-1] != "**" {
			pattern = append(pattern, name)
		}
	}
	return pattern, nil
}

func (p Pattern) matches(names []string) bool {
	switch {
	case len(p) == 0 || len(names) == 0:
		return len(p) == 0 && len(names) == 0
	case p[0] == "**":
		return p[1:].matches(names) || len(p) == 1 || p.matches(names[1:])
	}
	// A slash means nothing in a field's name, but would stop a star.
	ok, _ := path.Match(strings.ReplaceAll(p[0], "/", "\x00"), strings.ReplaceAll(names[0], "/", "\x00"))
	return ok && p[1:].matches(names[1:])
}

// secret is a sensitive field, by its path from the start of the page.
type secret struct {
	path        []string
	schema      *openapi.Schema
	description string
}

func isPassword(s *openapi.Schema) bool { return s.Element().Format() == "password" }

func holdsPassword(s *openapi.Schema, seen map[*openapi.Schema]bool) bool {
	object := identity(s.Element())
	if isPassword(s) || seen[object] {
		return isPassword(s)
	}
	seen[object] = true
	for _, child := range object.Properties() {
		if holdsPassword(child, seen) {
			return true
		}
	}
	return false
}

// findSensitive finds and marks the sensitive fields, wherever the layout will put them.
func (b *builder) findSensitive(start place) ([]secret, error) {
	if len(b.Sensitive) == 0 && !holdsPassword(start.schema, map[*openapi.Schema]bool{}) {
		return nil, nil
	}
	var found []secret
	prefix := append([]string{b.Kind.Name()}, b.Start...)
	open, visited := map[*openapi.Schema]bool{}, 0
	var walk func(object *openapi.Schema, names []string)
	walk = func(object *openapi.Schema, names []string) {
		if open[identity(object)] || visited > maxFields {
			return
		}
		open[identity(object)] = true
		for name, s := range object.Properties() {
			visited++
			names := append(slices.Clip(names), name)
			if isPassword(s) || slices.ContainsFunc(b.Sensitive, func(p Pattern) bool { return p.matches(names) }) {
				found = append(found, secret{names[len(prefix):], s, b.Lore.Field(object, name).Text})
				start.marks.make(names[len(prefix):]...).sensitive = true
			}
			walk(s.Element(), names)
		}
		delete(open, identity(object))
	}
	walk(start.schema.Element(), prefix)
	if visited > maxFields {
		return nil, fmt.Errorf("has more than %d field paths to search for sensitive values: start at a field with --kind", maxFields)
	}
	return found, nil
}

func (b *builder) listSensitive(found []secret) {
	for _, s := range found {
		value := SensitiveValue{Path: dotted(append(slices.Clip(b.Start), s.path...)), Type: PlainType(s.schema), Description: s.description}
		var row *Field
		value.Anchor, row = b.locate(s.path)
		if row != nil {
			value.Type = row.Type
		}
		b.page.Sensitive = append(b.page.Sensitive, value)
	}
}

// locate follows links to the row for a path. Where the page stops short of it, the row is nil.
func (b *builder) locate(path []string) (anchor string, row *Field) {
	section := b.page.Sections[0]
	if b.Layout == Flat {
		if row = findRow(section, dotted(path)); row != nil && row.Anchor != "" {
			return row.Anchor, row
		}
		return section.Anchor, row
	}
	for _, name := range path[:len(path)-1] {
		if row = findRow(section, name); row == nil || row.target == nil {
			return section.Anchor, nil
		}
		if section = row.target; section.original != nil {
			section = section.original
		}
	}
	return section.Anchor, findRow(section, path[len(path)-1])
}

func findRow(s *Section, name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

func dotted(path []string) string {
	segments := make([]string, len(path))
	for i, name := range path {
		segments[i] = Segment(name)
	}
	return strings.Join(segments, ".")
}
