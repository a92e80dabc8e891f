// Package edit changes the objects of a YAML or JSON file by replacing ranges of bytes.
// Comments, order, quoting, indentation, line endings, the encoding and all other documents stay as they were.
//
// A Draft of an object is changed as a tree. Applying it writes only what changed, parses the
// result, and refuses unless that holds the draft's data, every other value and every comment.
package edit

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const byteOrderMark = "\uFEFF"

// File is a file as it was read.
type File struct {
	Items []*Item // in order, with the items of a List one by one

	data     []byte
	text     string            // as UTF-8, with any byte-order mark
	encoding encoding.Encoding // nil for UTF-8
	chunks   []*chunk
}

// Item is an object of a file, or a document that is none.
type Item struct {
	manifest.Entry
	chunk *chunk
}

// Open reads a file's content. It fails only where that could not be written back as it is.
func Open(data []byte) (*File, error) {
	f := &File{data: data}
	if err := f.decode(); err != nil {
		return nil, err
	}
	eol := "\n"
	if line, _, _ := strings.Cut(f.text, "\n"); strings.HasSuffix(line, "\r") {
		eol = "\r\n"
	}
	for source := range tree.Chunks([]byte(f.text)) {
		if strings.HasPrefix(f.text, byteOrderMark) {
			source.Offset += len(byteOrderMark)
		}
		c := &chunk{source: source, habits: habits{eol: eol}}
		for _, entry := range manifest.Read(source) {
			c.items = append(c.items, &Item{entry, c})
		}
		f.chunks, f.Items = append(f.chunks, c), append(f.Items, c.items...)
	}
	return f, nil
}

func (f *File) decode() error {
	switch {
	case bytes.HasPrefix(f.data, []byte{0xFF, 0xFE}):
		f.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(f.data, []byte{0xFE, 0xFF}):
		f.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		f.text = string(f.data)
		return nil
	}
	text, err := f.encoding.NewDecoder().Bytes(f.data)
	f.text = string(text)
	if err != nil || !bytes.Equal(f.encode(f.text), f.data) {
		return errors.New("the file is not well-formed UTF-16, so writing it back would change other bytes")
	}
	return nil
}

func (f *File) encode(text string) []byte {
	if f.encoding == nil {
		return []byte(text)
	}
	data, _ := f.encoding.NewEncoder().Bytes([]byte(text)) // UTF-16 holds every character.
	return data
}

// Change is a file with drafts applied.
type Change struct {
	file    *File
	splices []splice // in order
}

// Apply writes the drafts, of which an item may have one, into a copy of the file.
// A draft that cannot be written safely is left out, and its Err says why.
func (f *File) Apply(drafts ...*Draft) *Change {
	byChunk, encrypted := map[*chunk][]*Draft{}, f.IsEncrypted()
	for _, d := range drafts {
		if encrypted {
			d.err = errEncrypted
		}
		if d.err == nil && d.Changed() {
			byChunk[d.item.chunk] = append(byChunk[d.item.chunk], d)
		}
	}
	change := &Change{file: f}
	for _, c := range f.chunks {
		if len(byChunk[c]) == 0 {
			continue
		}
		for _, s := range c.splices(c.admit(nil, byChunk[c])) {
			change.splices = append(change.splices, splice{s.start + c.source.Offset, s.end + c.source.Offset, s.text})
		}
	}
	return change
}

// admit adds to the drafts that are known to be safe those of the others
// that are, halving to find the ones that are not.
func (c *chunk) admit(safe, others []*Draft) []*Draft {
	all := slices.Concat(safe, others)
	err := c.verify(all)
	if err == nil {
		return all
	}
	if len(others) == 1 {
		others[0].err = err
		return safe
	}
	return c.admit(c.admit(safe, others[:len(others)/2]), others[len(others)/2:])
}

func (c *chunk) splices(drafts []*Draft) []splice {
	splices := make([]splice, len(drafts))
	for i, d := range drafts {
		splices[i] = d.splice()
	}
	splices = append(splices, c.listSplices(drafts)...)
	slices.SortFunc(splices, func(a, b splice) int { return a.start - b.start })
	return splices
}

func spliced(text string, offset int, splices []splice) string {
	var out strings.Builder
	at := 0
	for _, s := range splices {
		out.WriteString(text[at : s.start-offset])
		out.WriteString(s.text)
		at = s.end - offset
	}
	return out.String() + text[at:]
}

func (c *chunk) verify(drafts []*Draft) error {
	text := spliced(c.text, 0, c.splices(drafts))
	byItem := map[*Item]*Draft{}
	for _, d := range drafts {
		byItem[d.item] = d
	}
	same := func(it *Item, entry manifest.Entry) bool {
		switch d := byItem[it]; {
		case it.Root == nil || entry.Root == nil:
			return false // The rest of the text was never understood.
		case d != nil:
			return reflect.DeepEqual(d.Root.data(), entry.Root.Value())
		}
		return reflect.DeepEqual(it.Root.Value(), entry.Root.Value())
	}
	if strings.Contains("\n"+text, "\n---") ||
		!slices.EqualFunc(c.items, manifest.Read(tree.Chunk{Text: []byte(text), Line: c.source.Line}), same) {
		return errors.New("the edited text would not read back as meant; an alias, a duplicate key or unusual YAML is in the way")
	}
	left := map[string]int{}
	for _, t := range comments(text, lex(text)) {
		left[strings.TrimSpace(text[t.start:t.end])]++
	}
	for _, t := range comments(c.text, c.tokens) {
		words := strings.TrimSpace(c.text[t.start:t.end])
		left[words]--
		if left[words] < 0 {
			return errors.New("the edit would lose a comment")
		}
	}
	return nil
}

// Empty reports whether the file stays as it is.
func (c *Change) Empty() bool { return len(c.splices) == 0 }

// Bytes is the new content of the file, in its own encoding.
func (c *Change) Bytes() []byte { return c.file.encode(spliced(c.file.text, 0, c.splices)) }
