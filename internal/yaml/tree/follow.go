package tree

import (
	"strconv"
	"strings"
)

// Follow returns the nodes along a path that PathFrom spelt, as far as they exist.
// Keys may hold dots and brackets, so the tree says where each step ends.
func (n *Node) Follow(path string) []*Node {
	var way []*Node
	for path != "" {
		var next *Node
		rest := path
		for i := range n.Items {
			step := "." + n.Items[i].Key
			if n.Kind == List {
				step = "[" + strconv.Itoa(i) + "]"
			}
			after, ok := strings.CutPrefix(path, step)
			if ok && len(after) < len(rest) && (after == "" || after[0] == '.' || after[0] == '[') {
				next, rest = &n.Items[i], after
			}
		}
		if next == nil {
			break
		}
		way, n, path = append(way, next), next, rest
	}
	return way
}

// WithoutIndexes turns .spec.containers[0].image into .spec.containers.image.
func WithoutIndexes(path string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(path, "[")
		if out.WriteString(before); !found {
			return out.String()
		}
		if rest, ok := strings.CutPrefix(strings.TrimLeft(after, "0123456789"), "]"); ok {
			path = rest
		} else {
			out.WriteByte('[')
			path = after
		}
	}
}
