package tree

import (
	"bytes"
	"encoding/json"
)

// Value returns the node in the form of Kubernetes' unstructured objects:
// nil, bool, int64, float64, string, []any or map[string]any. An absent node is nil too.
func (n *Node) Value() any {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case Bool:
		return n.True()
	case Int:
		return n.Int()
	case Float:
		return n.Float()
	case String:
		return n.Text
	case List:
		list := make([]any, len(n.Items))
		for i := range n.Items {
			list[i] = n.Items[i].Value()
		}
		return list
	case Map:
		entries := make(map[string]any, len(n.Items))
		for i := range n.Items {
			entries[n.Items[i].Key] = n.Items[i].Value()
		}
		return entries
	default:
		return nil
	}
}

// JSON returns the node as compact JSON with sorted keys, so that equal values are equal bytes.
func (n *Node) JSON() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(n.Value()) // The reader admits no value that JSON cannot hold.
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// Clone is a copy of the node and all below it, as the root of a tree of its own.
func (n *Node) Clone() *Node {
	root := new(n.cloned())
	root.Parent = nil
	root.adopt()
	return root
}

func (n *Node) cloned() Node {
	clone := Node{
		Kind: n.Kind, Style: n.Style, Line: n.Line, Column: n.Column, KeyLine: n.KeyLine, KeyColumn: n.KeyColumn,
		Key: n.Key, Text: n.Text, bits: n.bits,
	}
	if n.Items != nil {
		clone.Items = make([]Node, len(n.Items))
	}
	for i := range n.Items {
		clone.Items[i] = n.Items[i].cloned()
	}
	return clone
}
