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
		if part.Node != nil {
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
			if way := append([]*tree.Node{part.Node}, part.Node.Follow(path)...); len(way) >= best {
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
