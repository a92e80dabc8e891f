package openapi

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ErrNoSpec is in the chain of Parse's error when the data is well formed but holds no schema.
var ErrNoSpec = errors.New("not a Swagger 2 or OpenAPI 3 document, and holds no CustomResourceDefinition")

// maxExpanded limits what a gzipped spec may expand to. The largest real one is 4 MiB.
const maxExpanded = 256 << 20

// Parse reads Swagger 2, OpenAPI 3, or CRDs v1 and v1beta1, telling them apart
// by content: YAML or JSON, gzipped or not, alone or among other objects.
// It follows no reference outside the data. Errors start with name.
func Parse(name string, data []byte) (*Document, error) {
	doc, err := parse(name, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return doc, nil
}

func parse(name string, data []byte) (*Document, error) {
	data, err := gunzip(data)
	if err != nil {
		return nil, err
	}
	// The large files are plain JSON, which the libraries read without our tree in between.
	var head apiFile
	if bytes.HasPrefix(data, []byte("{")) && json.Unmarshal(data, &head) == nil && head.isSpec() {
		return head.read(name)
	}
	parsed, err := tree.ParseAll(data)
	if err != nil {
		return nil, err
	}
	var docs []*Document
	for _, p := range parsed {
		found, err := readObject(name, p.Root)
		if err != nil {
			return nil, err
		}
		docs = append(docs, found...)
	}
	switch len(docs) {
	case 0:
		return nil, ErrNoSpec
	case 1:
		return docs[0], nil
	}
	return Merge(docs...), nil
}

func readObject(name string, root *tree.Node) ([]*Document, error) {
	kind := root.Get("kind").Str()
	switch {
	case kind == "CustomResourceDefinition":
		doc, err := readCRD(name, root)
		return []*Document{doc}, err
	case strings.HasSuffix(kind, "List") && root.Get("items").Is(tree.List):
		var docs []*Document
		items := root.Get("items").List()
		for i := range items {
			found, err := readListItem(name, kind, &items[i])
			if err != nil {
				return nil, err
			}
			docs = append(docs, found...)
		}
		return docs, nil
	case kind == "" && (isScalar(root.Get("swagger")) || isScalar(root.Get("openapi"))):
		var file apiFile
		if err := json.Unmarshal(root.JSON(), &file); err != nil {
			return nil, fmt.Errorf("line %d: %w", root.Line, err)
		}
		doc, err := file.read(name)
		return []*Document{doc}, err
	}
	return nil, nil
}

// readListItem allows for a server's typed list, whose items do not repeat their kind.
func readListItem(name, listKind string, item *tree.Node) ([]*Document, error) {
	if listKind == "CustomResourceDefinitionList" && item.Get("kind") == nil {
		doc, err := readCRD(name, item)
		return []*Document{doc}, err
	}
	return readObject(name, item)
}

func isScalar(n *tree.Node) bool { return n.Is(tree.String) || n.Is(tree.Int) || n.Is(tree.Float) }

func gunzip(data []byte) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("reading gzip: %w", err)
	}
	// Measure first, so that a bomb is refused without being held in memory.
	size, err := io.Copy(io.Discard, io.LimitReader(reader, maxExpanded+1))
	if err != nil {
		return nil, fmt.Errorf("reading gzip: %w", err)
	}
	if size > maxExpanded {
		return nil, fmt.Errorf("expands to more than the limit of %d MiB", maxExpanded>>20)
	}
	expanded := make([]byte, size)
	if err = reader.Reset(bytes.NewReader(data)); err == nil {
		_, err = io.ReadFull(reader, expanded)
	}
	return expanded, err
}
