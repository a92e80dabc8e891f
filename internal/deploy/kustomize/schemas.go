package kustomize

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Kustomize copies a document once for each level of its depth, so the schemas of CRDs can take most of a build, which
// seldom touches them. Each goes in as one word, and is put back at the end. Whatever reaches into that word fails the
// build, which is then made again with the schemas.
const schemaWord = "kubelore-schema-"

// schemaBlock is the lines of a file that hold one schema, without the line of its key.
type schemaBlock struct {
	keyLine, lines int
	indent         int // of the key
	text           []byte
}

// schemasIn finds the large schemas of a file whose text means the same to kustomize and to a server.
func (b *build) schemasIn(file *object.File) []schemaBlock {
	type key struct{ *object.File }
	const smallest = 2 << 10
	if len(file.Data) < smallest || b.needsSchemas {
		return nil
	}
	return files.Derive(b.Files.FS, key{file}, func() (blocks []schemaBlock) {
		var lines [][]byte
		for _, doc := range file.Objects() {
			if doc.Kind != "CustomResourceDefinition" || doc.IsInList() || len(doc.Entry().Slips) > 0 || object.Find(doc.Root(), isAmbiguous) != nil {
				continue
			}
			if lines == nil {
				lines = bytes.SplitAfter(file.Data, []byte("\n"))
			}
			for _, version := range doc.Spec("versions").List() {
				if block := blockOf(file.Data, lines, version.At("schema", "openAPIV3Schema")); len(block.text) >= smallest {
					blocks = append(blocks, block)
				}
			}
		}
		return blocks
	})
}

// isAmbiguous reports whether a node is shared, or is a scalar on which the versions of YAML may disagree.
func isAmbiguous(n *tree.Node) bool {
	switch {
	case n.Style&(tree.Anchored|tree.Aliased) != 0:
		return true
	case n.Style&(tree.Quoted|tree.Block) != 0 || n.Text == "":
		return false
	case n.Kind == tree.Bool:
		return n.Text != "true" && n.Text != "false"
	case n.Kind == tree.Int:
		return n.Text != strconv.FormatInt(n.Int(), 10)
	}
	isDate := len(n.Text) >= len("2006-1-2") && n.Text[4] == '-' && strings.Trim(n.Text[:4], "0123456789") == ""
	return n.Kind == tree.String && isDate
}

// blockOf is the zero value unless a node is a map in plain lines below its key. It accepts nil.
func blockOf(data []byte, lines [][]byte, n *tree.Node) schemaBlock {
	if !n.Is(tree.Map) || n.Style&tree.Flow != 0 || int(n.KeyLine) > len(lines) || n.KeyLine < 1 {
		return schemaBlock{}
	}
	block := schemaBlock{keyLine: int(n.KeyLine), indent: int(n.KeyColumn) - 1}
	margin := strings.Repeat(" ", block.indent)
	if string(lines[block.keyLine-1]) != margin+n.Key+":\n" {
		return schemaBlock{}
	}
	for _, line := range lines[:block.keyLine] {
		data = data[len(line):]
	}
	for _, line := range lines[block.keyLine:] {
		if len(line) > 1 && !bytes.HasPrefix(line, []byte(margin+" ")) {
			break
		}
		if bytes.Contains(line, []byte("#")) && bytes.Contains(line, []byte("${")) { // Flux would see a variable in a comment, which kustomize drops.
			return schemaBlock{}
		}
		block.lines, block.text = block.lines+1, data[:len(block.text)+len(line)]
	}
	// A line that is not indented may still belong to the schema.
	isWhole := object.Find(n, func(inner *tree.Node) bool { return int(max(inner.Line, inner.KeyLine)) > block.keyLine+block.lines }) == nil
	if !isWhole || !bytes.HasSuffix(block.text, []byte("\n")) {
		return schemaBlock{}
	}
	return block
}

// withoutSchemas keeps the numbers of the lines.
func (b *build) withoutSchemas(file *object.File) []byte {
	blocks := b.schemasIn(file)
	if blocks == nil {
		return file.Data
	}
	var out []byte
	number := 0
	for line := range bytes.Lines(file.Data) {
		number++
		if len(blocks) > 0 && number > blocks[0].keyLine+blocks[0].lines {
			blocks = blocks[1:]
		}
		switch {
		case len(blocks) == 0 || number < blocks[0].keyLine:
			out = append(out, line...)
		case number == blocks[0].keyLine:
			out = fmt.Appendf(out, "%s %s%d\n", line[:len(line)-1], schemaWord, len(b.schemas))
			b.schemas = append(b.schemas, blocks[0])
		default:
			out = append(out, '\n')
		}
	}
	return out
}

var withheldSchema = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^( *)openAPIV3Schema: ` + schemaWord + `(\d+)\n`)
})

// withSchemas puts the schemas back into the text of a built object. It returns false if a word has ended up elsewhere.
func (b *build) withSchemas(text []byte) (whole []byte, ok bool) {
	if b.schemas == nil || !bytes.Contains(text, []byte(schemaWord)) {
		return text, true
	}
	whole = withheldSchema().ReplaceAllFunc(text, func(match []byte) []byte {
		parts := withheldSchema().FindSubmatch(match)
		i, err := strconv.Atoi(string(parts[2]))
		if err != nil || i >= len(b.schemas) {
			return match
		}
		out := fmt.Appendf(nil, "%sopenAPIV3Schema:\n", parts[1])
		for line := range bytes.Lines(b.schemas[i].text) {
			if len(line) > 1 {
				out, line = append(out, parts[1]...), line[b.schemas[i].indent:]
			}
			out = append(out, line...)
		}
		return out
	})
	return bytes.Clone(whole), !bytes.Contains(whole, []byte(schemaWord))
}
