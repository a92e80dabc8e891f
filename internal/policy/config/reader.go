package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// reader takes typed values from the tree, and remembers the first fault.
type reader struct {
	file string
	root *tree.Node
	err  error
}

func (r *reader) fail(n *tree.Node, format string, args ...any) {
	if r.err == nil {
		place := cmp.Or(n.PathFrom(r.root).Name(), "the configuration")
		if n.Kind == tree.Null && n.Parent != nil && n.Parent.Key == "set" && secret.HidesSetting(n) {
			place = "set." + secret.Hidden
		}
		r.err = fmt.Errorf("%s:%d: %s %s", r.file, cmp.Or(n.KeyLine, n.Line), place, fmt.Sprintf(format, args...))
	}
}

// as returns n if it is of the kind. Anything else but null is a fault.
func (r *reader) as(n *tree.Node, kind tree.Kind) *tree.Node {
	if n == nil || n.Kind == tree.Null {
		return nil
	}
	if n.Kind != kind {
		r.fail(n, "must be %s, not %s", kind, n.Kind)
		return nil
	}
	return n
}

func (r *reader) str(n *tree.Node) string { return r.as(n, tree.String).Str() }

// keys requires a map with no keys but these.
func (r *reader) keys(n *tree.Node, known ...string) {
	entries := r.as(n, tree.Map).Entries()
	for i := range entries {
		if key := entries[i].Key; !slices.Contains(known, key) {
			r.fail(&entries[i], "is not a setting%s",
				cmp.Or(suggest.Hint(key, known), "; here there are "+strings.Join(known, ", ")))
		}
	}
}

// oneOf reads a string that is one of the words, or absent.
func (r *reader) oneOf(n *tree.Node, words ...string) string {
	word := r.str(n)
	if word != "" && !slices.Contains(words, word) {
		r.fail(n, "must be one of %s", strings.Join(words, ", "))
	}
	return word
}
