package kustomize

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"

	printer "go.yaml.in/yaml/v2"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/kubelore/kubelore/internal/files"
)

// textOf is a resource as kustomize build prints it. Overlays leave most of a base as it is, and printing is slow, so each
// distinct resource is printed once.
func (b *build) textOf(r *resource.Resource) ([]byte, error) {
	type key [sha256.Size]byte
	type result struct {
		text []byte
		err  error
	}
	b.scratch = appendNode(b.scratch[:0], r.YNode())
	printed := files.Derive(b.Files.FS, key(sha256.Sum256(b.scratch)), func() result {
		if value, isPlain := plainValue(r.YNode()); isPlain {
			text, err := printer.Marshal(value)
			return result{text, err}
		}
		text, err := r.AsYAML()
		return result{text, err}
	})
	return printed.text, printed.err
}

// plainValue is the value that kustomize prints for a node. Kustomize gets there by way of YAML text and JSON, at three
// times the cost. It returns false for whatever might not come through those unchanged.
func plainValue(n *yaml.Node) (value any, isPlain bool) {
	switch tag := n.ShortTag(); {
	case n.Kind == yaml.MappingNode && tag == yaml.NodeTagMap:
		entries := make(map[string]any, len(n.Content)/2)
		for i := 0; i+1 < len(n.Content); i += 2 {
			key := n.Content[i]
			entries[key.Value], isPlain = plainValue(n.Content[i+1])
			if !isPlain || !isPlainString(key) {
				return nil, false
			}
		}
		return entries, 2*len(entries) == len(n.Content)
	case n.Kind == yaml.SequenceNode && tag == yaml.NodeTagSeq:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i], isPlain = plainValue(item)
			if !isPlain {
				return nil, false
			}
		}
		return items, true
	case n.Kind != yaml.ScalarNode || n.Style != 0 && tag != yaml.NodeTagString:
		return nil, false
	case tag == yaml.NodeTagInt:
		number, err := strconv.ParseInt(n.Value, 10, 64)
		return number, err == nil && strconv.FormatInt(number, 10) == n.Value
	case tag == yaml.NodeTagBool:
		return n.Value == "true", n.Value == "true" || n.Value == "false"
	case tag == yaml.NodeTagNull:
		return nil, n.Value == "" || n.Value == "null"
	}
	return n.Value, isPlainString(n)
}

// isPlainString is false for folded text and for text that starts with white space, since writing those can change them.
func isPlainString(n *yaml.Node) bool {
	isOdd := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) || r == unicode.ReplacementChar }
	mayChange := n.Style&yaml.FoldedStyle != 0 || strings.IndexFunc(n.Value, unicode.IsSpace) == 0 || n.Value == "<<"
	return n.Kind == yaml.ScalarNode && n.ShortTag() == yaml.NodeTagString && !mayChange && !strings.ContainsFunc(n.Value, isOdd)
}

// appendNode spells all that bears on a node's value. A build has resolved the aliases.
func appendNode(out []byte, n *yaml.Node) []byte {
	for _, number := range []int{int(n.Kind), int(n.Style), len(n.Tag), len(n.Value), len(n.Content)} {
		out = binary.AppendUvarint(out, uint64(number))
	}
	out = append(append(out, n.Tag...), n.Value...)
	for _, child := range n.Content {
		out = appendNode(out, child)
	}
	return out
}
