package kustomize

import (
	"crypto/sha256"
	"encoding/binary"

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
		text, err := r.AsYAML()
		return result{text, err}
	})
	return printed.text, printed.err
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
