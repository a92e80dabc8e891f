package object

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Unknown spells a value that is not known here.
func Unknown(name string) string { return "${" + name + "}" }

// IsUnknown reports whether a text has such a value in it.
func IsUnknown(text string) bool { return strings.Contains(text, "${") }

// Find returns the first node at or below n that is wanted, or nil.
func Find(n *tree.Node, wanted func(*tree.Node) bool) *tree.Node {
	if n == nil || wanted(n) {
		return n
	}
	for i := range n.Items {
		if found := Find(&n.Items[i], wanted); found != nil {
			return found
		}
	}
	return nil
}

// IsScalar reports whether a node is a string, a number or a boolean.
func IsScalar(n *tree.Node) bool {
	return n != nil && n.Kind != tree.Null && n.Kind != tree.List && n.Kind != tree.Map
}

// TextOf is a scalar as it was written, or "" for anything else.
func TextOf(n *tree.Node) string {
	if !IsScalar(n) {
		return ""
	}
	return n.Text
}

// Explains reports whether a part of a bad value is the likely cause: it is all of it, or has more in it
// than the lower-case letters, digits, dashes and dots that nearly every field takes.
func Explains(part, value string) bool {
	isOdd := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '.' }
	return part == value || strings.Contains(value, part) && strings.ContainsFunc(variable.ReplaceAllString(part, ""), isOdd)
}

var variable = regexp.MustCompile(`\$\{[^}]*\}`)

// Counterpart goes the same way through another tree, as far as it can, and says how many steps that was.
func Counterpart(n *tree.Node, way []*tree.Node) (*tree.Node, int) {
	for depth, step := range way {
		next := n.Get(step.Key)
		if step.Parent.Kind == tree.List {
			next = sameItem(n.List(), step)
		}
		if next == nil {
			return n, depth
		}
		n = next
	}
	return n, len(way)
}

// sameItem goes by the keys on which lists are merged, since a patch reorders them.
func sameItem(items []tree.Node, item *tree.Node) *tree.Node {
	index := item.Index()
	for _, key := range []string{"mountPath", "containerPort", "port", "name"} {
		id := item.Get(key)
		if id == nil {
			continue
		}
		has := func(n tree.Node) bool { return n.Get(key) != nil && n.Get(key).Text == id.Text }
		if index < len(items) && has(items[index]) {
			return &items[index]
		}
		if i := slices.IndexFunc(items, has); i >= 0 {
			return &items[i]
		}
		return nil
	}
	if index < len(items) {
		return &items[index]
	}
	return nil
}

// Before is the spot in an earlier form of the object, in which only texts differed. It is exact if the node was there.
func (o *Object) Before(earlier *Object, s Spot) (spot Spot, exact bool) {
	path := s.Node.PathFrom(o.Root())
	way := earlier.Root().Follow(path)
	s.Node = earlier.Root()
	if len(way) > 0 {
		s.Node = way[len(way)-1]
	}
	return s, len(way) == len(path)
}
