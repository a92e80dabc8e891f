package convert

import (
	"strconv"
	"strings"
	"time"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// reshape makes a new value from an old one. It fails where that would lose something, or the value is a variable.
// Without a shape there is no new value.
func reshape(old *edit.Value, shape migration.Shape) (next *edit.Value, ok bool) {
	switch shape {
	case migration.Seconds:
		duration, err := time.ParseDuration(old.Text())
		return edit.Int(int64(duration / time.Second)), err == nil && duration%time.Second == 0
	case migration.Milliseconds:
		seconds, err := strconv.ParseInt(old.Text(), 10, 32)
		return edit.Int(seconds * 1000), err == nil
	case migration.Group:
		group, _, hasGroup := strings.Cut(old.Str(), "/")
		return edit.String(group), hasGroup
	case migration.List:
		return edit.List(old.Copy()), true
	case migration.Names:
		return listOf(old, func(item, entry *edit.Value) { entry.Put("name", item.Copy()) }), old.Is(tree.List)
	case migration.Pairs:
		return listOf(old, func(item, entry *edit.Value) {
			entry.Put("name", edit.String(item.Key()))
			entry.Put("value", old.Take(item.Key())) // Its comments go with it.
		}), old.Is(tree.Map)
	case migration.Patches:
		return listOf(old, func(item, entry *edit.Value) {
			if item.Get("patch").Is(tree.List) {
				entry.Put("target", item.Get("target").Copy())
				item = item.Get("patch")
			}
			text, _ := yaml.JSONToYAML(item.JSON()) // It is valid JSON.
			entry.Put("patch", edit.String(string(text)))
		}), old.Is(tree.List)
	}
	return nil, true
}

// listOf is a list with a map for each child of a value, which a function fills.
func listOf(old *edit.Value, fill func(child, entry *edit.Value)) *edit.Value {
	var items []*edit.Value
	for _, child := range old.Items() {
		items = append(items, edit.Map())
		fill(child, items[len(items)-1])
	}
	return edit.List(items...)
}

// valueOf makes a new value from one that a guide gives.
func valueOf(n *yamlv3.Node) *edit.Value {
	switch n.Kind {
	case yamlv3.SequenceNode:
		list := edit.List()
		for _, item := range n.Content {
			list.Append(valueOf(item))
		}
		return list
	case yamlv3.MappingNode:
		entries := edit.Map()
		for i := 0; i < len(n.Content); i += 2 {
			entries.Put(n.Content[i].Value, valueOf(n.Content[i+1]))
		}
		return entries
	default:
		if number, err := strconv.ParseInt(n.Value, 10, 64); err == nil && n.ShortTag() == "!!int" {
			return edit.Int(number)
		}
		return edit.String(n.Value)
	}
}
