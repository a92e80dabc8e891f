package judge

import (
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Find follows a path as Kubernetes' libraries spell it, like spec.ports[0].name or labels[a.b/c],
// as far as the object goes. Keys may hold dots, so it lets the object say where each step ends.
func (v Value) Find(path string) Value {
	for path = strings.TrimPrefix(path, "."); path != "" && path != "<nil>"; path = strings.TrimPrefix(path, ".") {
		next, rest := step(v.n, path)
		if next == nil {
			if name, _, _ := strings.Cut(strings.Trim(path, "[]"), "."); v.n.Is(tree.Map) {
				return v.Get(name)
			}
			return v
		}
		v, path = v.child(next), rest
	}
	return v
}

func step(n *tree.Node, path string) (next *tree.Node, rest string) {
	if n.Is(tree.List) {
		digits := strings.TrimPrefix(path, "[")
		rest = strings.TrimLeft(digits, "0123456789")
		if i, err := strconv.Atoi(digits[:len(digits)-len(rest)]); err == nil && i < len(n.Items) {
			return &n.Items[i], strings.TrimPrefix(rest, "]")
		}
		return nil, ""
	}
	entries := n.Entries()
	for i := range entries {
		after, ok := strings.CutPrefix(path, entries[i].Key)
		if path[0] == '[' {
			after, ok = strings.CutPrefix(path, "["+entries[i].Key+"]")
		}
		if ok && len(after) < len(path) && (after == "" || after[0] == '.' || after[0] == '[') && (next == nil || len(after) < len(rest)) {
			next, rest = &entries[i], after
		}
	}
	return next, rest
}
