package tree

import (
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// PathFrom is the way from root down to n.
func (n *Node) PathFrom(root *Node) fieldpath.Path {
	var path fieldpath.Path
	for ; n != root && n.Parent != nil; n = n.Parent {
		if n.Parent.Kind == List {
			path = append(path, fieldpath.Index(n.Index()))
		} else {
			path = append(path, fieldpath.Key(n.Key))
		}
	}
	slices.Reverse(path)
	return path
}

// Follow returns the nodes along a path, as far as they exist.
func (n *Node) Follow(path fieldpath.Path) []*Node {
	var way []*Node
	for _, step := range path {
		switch items := n.List(); {
		case !step.IsIndex:
			n = n.Get(step.Key)
		case step.Index < len(items):
			n = &items[step.Index]
		default:
			n = nil
		}
		if n == nil {
			break
		}
		way = append(way, n)
	}
	return way
}
