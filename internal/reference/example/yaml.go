package example

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func mapping() *yaml.Node  { return &yaml.Node{Kind: yaml.MappingNode} }
func sequence() *yaml.Node { return &yaml.Node{Kind: yaml.SequenceNode} }

// text is a string, quoted where kubectl would otherwise read it as something else.
func text(value string) *yaml.Node {
	var n yaml.Node
	_ = n.Encode(value) // A string always encodes.
	return &n
}

func set(m *yaml.Node, key string, value *yaml.Node) { m.Content = append(m.Content, text(key), value) }

// YAML writes a tree in its order, in block style.
func YAML(n *tree.Node) string { return encodeYAML(toYAML(n)) }

func encodeYAML(n *yaml.Node) string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(n) // The nodes are all ours, and a builder takes every write.
	return out.String()
}

// toYAML copies a tree in its order.
func toYAML(n *tree.Node) *yaml.Node {
	switch {
	case n.Is(tree.Map):
		out := mapping()
		for i := range n.Items {
			set(out, n.Items[i].Key, toYAML(&n.Items[i]))
		}
		return out
	case n.Is(tree.List):
		out := sequence()
		for i := range n.Items {
			out.Content = append(out.Content, toYAML(&n.Items[i]))
		}
		return out
	case n.Is(tree.String):
		return text(n.Text)
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(n.JSON())}
}
