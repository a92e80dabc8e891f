// Package stored gives an object the form in which a server keeps it, before and after an apply.
//
// In that form defaults are filled in, and what a server cannot tell from an absent field is absent. The Go types of
// k8s.io/api say where a zero is a value, and by which key the items of a list are merged.
package stored

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Map is an object or a part of one. Its values are those of [tree.Node.Value], and quantities.
type Map = map[string]any

// Read returns what one release keeps of a node that the shape walk has marked.
func Read(n *tree.Node, release finding.Release) any {
	switch n.Kind {
	case tree.List:
		items := make([]any, len(n.Items))
		for i := range n.Items {
			items[i] = Read(&n.Items[i], release)
		}
		return items
	case tree.Map:
		entries := make(Map, len(n.Items))
		for i := range n.Items {
			if entry := &n.Items[i]; finding.Releases(entry.Mark).Has(release) {
				entries[entry.Key] = Read(entry, release)
			}
		}
		return entries
	}
	return n.Value()
}

// Get follows keys through nested maps, and returns nil where one is absent.
func Get(value any, keys ...string) any {
	for _, key := range keys {
		value = AsMap(value)[key]
	}
	return value
}

// AsMap is nil for anything but a map.
func AsMap(value any) Map {
	m, _ := value.(Map)
	return m
}

// AsList is nil for anything but a list.
func AsList(value any) []any {
	list, _ := value.([]any)
	return list
}

// AsText is "" for anything but a string.
func AsText(value any) string {
	text, _ := value.(string)
	return text
}

// Equal compares by meaning, so that 1Gi equals 1024Mi.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case Map:
		other, ok := b.(Map)
		return ok && maps.EqualFunc(a, other, Equal)
	case []any:
		other, ok := b.([]any)
		return ok && slices.EqualFunc(a, other, Equal)
	case *resource.Quantity:
		other, ok := b.(*resource.Quantity)
		return ok && a.Cmp(*other) == 0
	}
	return a == b
}

// Complete returns a copy of an object of some Go type as a server decodes it.
func Complete(object Map, t reflect.Type) Map { return AsMap(decode(object, t)) }

// Split parts sets of releases until all in a set keep the same fields of an object that the shape walk has marked.
func Split(classes []finding.Releases, n *tree.Node) []finding.Releases {
	classes = SplitBy(classes, finding.Releases(n.Mark))
	for i := range n.Items {
		classes = Split(classes, &n.Items[i])
	}
	return classes
}

// SplitBy parts sets of releases until each lies within another set, or outside it.
func SplitBy(classes []finding.Releases, by finding.Releases) []finding.Releases {
	for i, class := range classes {
		if within := class & by; within != 0 && within != class {
			classes = append(classes, class&^within)
			classes[i] = within
		}
	}
	return classes
}
