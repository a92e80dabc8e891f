package kustomize

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// tracer finds where the parts of one built object were written.
type tracer struct {
	*build
	built     *object.Object
	base      *object.Object // nil for an object that was generated or downloaded
	generator *setting
}

// trace gives a built object its home and its Locator. Its base may be nil.
func (b *build) trace(o, base *object.Object) {
	t := &tracer{build: b, built: o, base: base}
	o.Home, o.Source, o.Locator = b.Home, b.Home.File, t.locate
	if base == nil {
		t.guessOrigin()
	}
	if t.base == nil {
		o.Origin = finding.Origin{File: o.Home.File, Namespace: o.Namespace, Name: o.Name}
		return
	}
	b.bases[o] = t.base
	o.Home, o.Origin, o.Releases = t.base.Home, t.base.Origin, t.base.Releases
	o.HasUnknowns, o.Incomplete = t.base.HasUnknowns, t.base.Incomplete
	o.Volatile, o.StandInName = t.base.Volatile, t.base.StandInName
}

// guessOrigin finds the generator of an object, or a resource that could carry no mark or has lost it.
// Prefixes and suffixes may have been added to the name, so the longest that it contains wins.
func (t *tracer) guessOrigin() {
	o, best := t.built, 0
	isBetter := func(name string) bool {
		better := len(name) > best && strings.Contains(o.Name, name)
		if better {
			best = len(name)
		}
		return better
	}
	for _, s := range t.settings {
		generators := field(s.node, o.Kind+"Generator").List()
		for i := range generators {
			if isBetter(field(&generators[i], "name").Str()) {
				o.Home, t.generator = s.of.At(&generators[i]).Near(), &setting{s.of, &generators[i], s.dir}
			}
		}
		if s.of.Kind == o.Kind+"Generator" && isBetter(s.of.Name) {
			o.Home, t.generator = s.of.Home, &s
		}
	}
	for _, path := range slices.Sorted(maps.Keys(t.resources)) {
		for _, doc := range t.documents[path] {
			if t.generator == nil && doc.Kind == o.Kind && isBetter(doc.Name) {
				t.base = doc
			}
		}
	}
}

// locate prefers the base, if that has the same value, and then the last patch or setting that gave it.
func (t *tracer) locate(s object.Spot) object.Place {
	way := t.built.Way(s.Node)
	nearest := t.built.Home
	if t.base != nil {
		node, depth := object.Counterpart(t.base.Root(), way)
		if depth < len(way) {
			nearest = t.base.Locate(object.Spot{Node: node, AtKey: true}).Near()
		} else {
			nearest = t.base.Locate(object.Spot{Node: node, AtKey: s.AtKey, Missing: s.Missing})
			if len(s.Missing) > 0 && len(node.Follow(s.Missing[:1])) > 0 {
				return t.remover(way, s.Missing[0], nearest)
			}
			if changed := changedLabel(s, node); changed != nil {
				return t.locate(object.Spot{Node: changed})
			}
			if same(s, node) {
				return nearest
			}
			nearest = nearest.Near()
		}
	}
	if place, found := t.patchOf(s, way); found {
		return place
	}
	if place, found := t.settingOf(s); found {
		return place.Setting(nearest)
	}
	return nearest
}

// same reports whether a node has what is at fault in a spot. A map or a list belongs to whoever first wrote it.
func same(s object.Spot, n *tree.Node) bool {
	if n.Is(tree.String) && s.Node.Is(tree.String) && strings.TrimRight(n.Text, "\n") == strings.TrimRight(s.Node.Text, "\n") {
		return true // An inline patch loses its last line break.
	}
	return s.AtKey || s.Node.Items != nil || s.Node.Parent == nil || bytes.Equal(n.JSON(), s.Node.JSON())
}

// changedLabel finds, in a set of labels that is at fault as a whole, the one whose value is not the base's.
func changedLabel(s object.Spot, base *tree.Node) *tree.Node {
	labels := s.Node.Entries()
	for i := 0; len(s.Missing) == 0 && strings.HasSuffix(strings.ToLower(s.Node.Key), "labels") && i < len(labels); i++ {
		if was := base.Get(labels[i].Key); was != nil && was.Text != labels[i].Text {
			return &labels[i]
		}
	}
	return nil
}

func (t *tracer) patchOf(s object.Spot, way []*tree.Node) (object.Place, bool) {
	for _, doc := range t.patchDocuments() {
		if operation := operationOn(doc.Root(), way, ""); operation != nil {
			// The value of an operation that writes a whole subtree has the very line.
			below := way[strings.Count(operation.Get("path").Str(), "/"):]
			if n, reached := object.Counterpart(operation.Get("value"), below); n != nil && reached == len(below) && (len(below) > 0 || !s.AtKey) {
				return doc.Locate(object.Spot{Node: n, AtKey: s.AtKey, Missing: s.Missing}), true
			}
			return doc.At(operation.Get("path")).Near(), true
		}
		if n, reached := object.Counterpart(doc.Root(), way); reached == len(way) && same(s, n) {
			return doc.Locate(object.Spot{Node: n, AtKey: s.AtKey, Missing: s.Missing}), true
		}
	}
	return object.Place{}, false
}

// remover is the patch that took away a field which the base has.
func (t *tracer) remover(way []*tree.Node, missing fieldpath.Step, otherwise object.Place) object.Place {
	for _, doc := range t.patchDocuments() {
		if operation := operationOn(doc.Root(), way, missing.Key); operation != nil {
			return doc.At(operation.Get("path")).Near()
		}
		if n, reached := object.Counterpart(doc.Root(), way); reached == len(way) && n.Get(missing.Key) != nil {
			return doc.Locate(object.Spot{Node: n.Get(missing.Key), AtKey: true}).Near()
		}
	}
	return otherwise
}

// patchDocuments lists the documents of the patches that may apply to the object, the last to apply first.
func (t *tracer) patchDocuments() []*object.Object {
	var all []*object.Object
	for _, p := range t.patches {
		if p.target != nil && !p.selects(t.built, t.base) {
			continue
		}
		for _, doc := range t.documentsOf(p) {
			if p.target != nil || doc.Kind == t.built.Kind && strings.Contains(t.built.Name, doc.Name) {
				all = append(all, doc)
			}
		}
	}
	return all
}

// operationOn finds the last operation of a JSON patch that writes at or above the end of the way, or a key beyond it.
func operationOn(patch *tree.Node, way []*tree.Node, beyond string) *tree.Node {
	operations := patch.List()
	for i := len(operations) - 1; i >= 0; i-- {
		steps := strings.Split(operations[i].Get("path").Str(), "/")[1:]
		if beyond != "" && len(steps) == len(way)+1 && unescape(steps[len(way)]) == beyond {
			steps = steps[:len(way)]
		} else if len(steps) == 0 || operations[i].Get("op").Str() == "remove" {
			continue
		}
		if operations[i].Get("op").Str() != "test" && len(steps) <= len(way) && slices.EqualFunc(steps, way[:len(steps)], isStep) {
			return &operations[i]
		}
	}
	return nil
}

func isStep(text string, n *tree.Node) bool {
	if n.Parent.Kind == tree.List {
		return text == "-" || text == strconv.Itoa(n.Index())
	}
	return unescape(text) == n.Key
}

func unescape(step string) string { return strings.NewReplacer("~1", "/", "~0", "~").Replace(step) }
