package flux

import (
	"fmt"

	"github.com/fluxcd/pkg/envsubst/parse"

	"github.com/kubelore/kubelore/internal/object"
)

// maxSubstituted limits the text that variables add to one build.
const maxSubstituted = 8 << 20

// vetSize refuses a build whose variables would expand past the limit. It substitutes nothing.
func (v *variables) vetSize(objects []*object.Object) error {
	size := 0
	for _, o := range objects {
		for _, use := range uses(string(o.Text())) {
			size += v.mostBytes(use)
			if size > maxSubstituted {
				return &object.LimitError{Message: fmt.Sprintf("its variables expand to more than the limit of %d MiB", maxSubstituted>>20)}
			}
		}
	}
	return nil
}

// mostBytes is an upper bound on the length of what a node expands to, or else some number past the limit.
func (v *variables) mostBytes(n parse.Node) int {
	sum := func(nodes []parse.Node) (size int) {
		for _, inner := range nodes {
			size = min(size+v.mostBytes(inner), maxSubstituted+1)
		}
		return size
	}
	switch n := n.(type) {
	case *parse.TextNode:
		return len(n.Value)
	case *parse.ListNode:
		return sum(n.Nodes)
	case *parse.FuncNode:
		value := len(object.TextOf(v.values[n.Param].node))
		if n.Name == "//" && len(n.Args) > 1 { // Each character may be replaced.
			return int(min(int64(value+1)*int64(sum(n.Args[1:])+1), maxSubstituted+1))
		}
		return value + sum(n.Args)
	}
	return 0
}
