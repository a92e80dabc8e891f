package object

import (
	"maps"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Part is a node of an object. Its Node may be nil.
type Part struct {
	Of   *Object
	Node *tree.Node
}

// Merged lays each part over those before it, as a JSON merge patch: maps are merged, a null removes a key, and any other
// value replaces. The result has the name of the first part's object, and its nodes are traced to the last part that has them.
func Merged(parts ...Part) *Object {
	var value any
	for _, part := range parts {
		if part.Node != nil && value == nil { // The first is no patch, and keeps its nulls.
			value = part.Node.Value()
		} else if part.Node != nil {
			value = mergePatch(value, part.Node.Value())
		}
	}
	text, _ := yaml.Marshal(value) // It is a JSON value.
	merged := parts[0].Of.Rewritten(text)
	merged.Ref, merged.purpose = parts[0].Of.Ref, parts[0].Of.purpose
	merged.Locator = func(s Spot) Place {
		path := s.Node.PathFrom(merged.Root())
		best, nearest := -1, parts[0].Of.Home
		for _, part := range parts {
			if part.Node == nil {
				continue
			}
			// Of the parts that have a map, the first is its home. A scalar or a list comes from the last.
			way := append([]*tree.Node{part.Node}, part.Node.Follow(path)...)
			if len(way) > best || len(way) == best && !way[len(way)-1].Is(tree.Map) {
				best, nearest = len(way), part.Of.Locate(Spot{Node: way[len(way)-1], AtKey: s.AtKey, Missing: s.Missing})
			}
		}
		return nearest
	}
	return merged
}

// mergePatch takes and gives JSON values.
func mergePatch(base, patch any) any {
	entries, isMap := patch.(map[string]any)
	if !isMap {
		return patch
	}
	merged := map[string]any{}
	if old, ok := base.(map[string]any); ok {
		maps.Copy(merged, old)
	}
	for key, entry := range entries {
		if entry == nil {
			delete(merged, key)
		} else {
			merged[key] = mergePatch(merged[key], entry)
		}
	}
	return merged
}

// Reidentify has an object that was just merged take its type and name from its own text.
func (o *Object) Reidentify() { o.Ref, o.purpose = refOf(o.Entry()), purposeOf(o.Entry(), "") }

// Filled is an object with the text that a template has given. The part is the template, to which its nodes are traced.
func (p Part) Filled(text []byte) *Object {
	filled := p.Of.Rewritten(text)
	filled.Home = p.Of.At(p.Node)
	filled.Locator = func(s Spot) Place {
		return p.Of.Locate(Spot{Node: p.Template(filled, s.Node), AtKey: s.AtKey}).Template()
	}
	return filled
}

// Template is the node of the part that a node of the filled object has come from.
func (p Part) Template(filled *Object, n *tree.Node) *tree.Node {
	way := append([]*tree.Node{p.Node}, p.Node.Follow(n.PathFrom(filled.Root()))...)
	return way[len(way)-1]
}
