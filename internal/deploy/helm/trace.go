package helm

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// valueOf finds the value that a template has put at a spot. Helm keeps no record of that, so it is the one that
// has the same content and is most alike: in the keys that lead to it, and in being named on the template's line.
func (r *renderer) valueOf(o *object.Object, s object.Spot, line string) (object.Place, bool) {
	for _, p := range append(slices.Clone(r.Set), r.Name, r.Namespace) {
		if p.Of != nil && p.Node != nil && !s.AtKey && object.IsScalar(s.Node) && object.Explains(p.Node.Text, s.Node.Text) {
			return p.Of.At(p.Node), true
		}
	}
	var place object.Place
	best, words := 0, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(` .|(){}"`, r) })
	for _, layer := range r.layers() {
		object.Find(layer.node, func(n *tree.Node) bool {
			if score := likeness(n, layer.node, s, o.Root(), words); score > best {
				place, best = layer.of.Locate(object.Spot{Node: n, AtKey: s.AtKey || n.Items != nil, Missing: s.Missing}), score
			}
			return false
		})
	}
	return place, best > 0
}

// likeness scores how likely it is that a value among some values wrote a spot. It is 0 if the value cannot have.
func likeness(value, values *tree.Node, s object.Spot, root *tree.Node, wordsOfLine []string) int {
	if value == values || s.Node == root {
		return 0
	}
	score := 0
	for a, b := value, s.Node; a != values && b.Parent != nil && b != root && a.Key == b.Key; a, b = a.Parent, b.Parent {
		score += 2
	}
	for a := value; a != values && a.Key != "" && slices.Contains(wordsOfLine, a.Key); a = a.Parent {
		score += 3
	}
	switch {
	case s.AtKey && len(s.Missing) == 0:
		if value.Key != s.Node.Key {
			return 0
		}
	case !object.IsScalar(s.Node):
		if value.Kind != s.Node.Kind || len(value.Items) != len(s.Node.Items) || string(value.JSON()) != string(s.Node.JSON()) {
			return 0
		}
	case !object.IsScalar(value) || value.Text == "" && s.Node.Text != "":
		return 0
	case value.Text == s.Node.Text && len(value.Text) > 3 && value.Kind != tree.Bool:
		return score + 1
	case value.Text != s.Node.Text:
		if !object.Explains(value.Text, s.Node.Text) || score == 0 && len(value.Text) < 4 {
			return 0
		}
		return max(score/2, 1)
	}
	return score
}
