package rendered

import (
	"bytes"
	"cmp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Place is where in a file something was written.
type Place struct {
	File                string
	Index, Line, Column int

	Exact  bool // the thing itself is there, and not merely what is nearest to it
	Shared bool // it is a setting, which any number of fields may take

	text    *passage
	instead *Place // where the blame would otherwise lie. A comment there counts too.
}

// passage is the part of a file between two separators.
type passage struct {
	chunk    tree.Chunk
	comments *manifest.Comments
	alone    bool // it holds one object, and nothing secret
}

// Start is the first line of a file.
func Start(file string) Place { return Place{File: file, Line: 1, Column: 1} }

// Whole is the place of a string that is all of the file. As for a literal block, that is the line before its first.
func (f *File) Whole() Place {
	chunk := tree.Chunk{Text: f.Data, Line: 1}
	return Place{File: f.Name, Column: 1, Exact: true, text: &passage{chunk: chunk, comments: manifest.CommentsOf(chunk)}}
}

// Assignment is the place of the value in a line like KEY=value.
func (f *File) Assignment(key string) (Place, bool) {
	place := f.Whole()
	for line := range bytes.Lines(f.Data) {
		place.Line++
		if bytes.HasPrefix(line[indent(line):], []byte(key+"=")) {
			place.Column = indent(line) + len(key) + 2
			return place, true
		}
	}
	return Place{}, false
}

// Setting marks the place as that of a setting, which takes the blame from another.
func (p Place) Setting(instead Place) Place {
	p.Shared, p.instead = true, &instead
	return p
}

// Near is the same place, for something that is not itself written there.
func (p Place) Near() Place {
	p.Exact = false
	return p
}

// Position is a place without what else is known of it, for use as a key.
type Position struct {
	File         string
	Line, Column int
}

// Position drops all but the position.
func (p Place) Position() Position { return Position{p.File, p.Line, p.Column} }

func (p Place) move(f *finding.Finding) {
	f.File, f.Index, f.Line, f.Column = p.File, p.Index, max(p.Line, 1), max(p.Column, 1)
	if !p.Exact || p.Shared || p.text == nil || !p.text.alone || f.Snippet.Text == "" {
		return // The rendered line is shown. One of settings may have a secret beside the fault.
	}
	if line := p.text.chunk.LineText(p.Line); len(line) <= 2*manifest.SnippetBytes && utf8.Valid(line) {
		f.Snippet.Text, f.Snippet.Offset, f.Snippet.Rendered = string(line), p.Column-1, false
	}
}

func (p Place) ignores(rule string) bool {
	return p.text != nil && p.text.comments.Ignores(rule, p.Line) || p.instead != nil && p.instead.ignores(rule)
}

// ignoresWhole reports whether a comment above the document covers all of it.
func (p Place) ignoresWhole(rule string) bool {
	return p.text != nil && p.text.comments.Ignores(rule, 0)
}

// Documents reads a file. Each has its entry, which says what is wrong with one that has an empty tree.
func Documents(name string, data []byte) (documents []*Object, entries []manifest.Entry) {
	for chunk := range tree.Chunks(data) {
		found := manifest.Read(chunk)
		text := &passage{chunk, manifest.CommentsOf(chunk), len(found) == 1 && !found[0].MayBeSecret(chunk)}
		for _, e := range found {
			home := Place{File: name, Index: len(documents), Line: e.Line(), Column: 1, text: text}
			o := written(cmp.Or(e.Root, new(tree.Node)), home, func(line, column int) Place {
				place := home
				place.Line, place.Column, place.Exact = line, column, true
				return place
			})
			o.APIVersion, o.Kind = e.APIVersion, e.Kind
			documents, entries = append(documents, o), append(entries, e)
		}
	}
	return documents, entries
}

// written is an object whose nodes' own positions say where they are.
func written(root *tree.Node, home Place, at func(line, column int) Place) *Object {
	o := &Object{Home: home, root: func() *tree.Node { return root }}
	o.Identify()
	o.Origin = finding.Origin{File: home.File, Namespace: o.Namespace, Name: o.Name}
	o.Locate = func(s Spot) Place {
		if s.Node.KeyLine != 0 && (s.AtKey || len(s.Missing) > 0) {
			return at(int(s.Node.KeyLine), int(s.Node.KeyColumn))
		}
		return at(int(s.Node.Line), int(s.Node.Column))
	}
	return o
}

// Embedded reads the documents in one of the object's strings, such as an inline patch.
// In a literal block their places are their own lines, and otherwise that of the string.
func (o *Object) Embedded(n *tree.Node) []*Object {
	if !n.Is(tree.String) {
		return nil
	}
	outer, text := sync.OnceValue(func() Place { return o.At(n) }), []byte(n.Text)
	at := func(line, column int) Place {
		place := outer()
		if !place.Exact || place.text == nil {
			return place
		}
		inner, inFile := tree.Chunk{Text: text, Line: 1}.LineText(line), place.text.chunk.LineText(place.Line+line)
		if firstWord(inner) != firstWord(inFile) {
			return place.Near()
		}
		place.Line, place.Column = place.Line+line, column+indent(inFile)-indent(inner)
		return place
	}
	docs, _ := tree.ParseAll(text) // Whoever uses the string says what is wrong with it.
	objects := make([]*Object, len(docs))
	for i, doc := range docs {
		objects[i] = written(doc.Root, o.Home, at)
	}
	return objects
}

func indent(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }

func firstWord(line []byte) string {
	word, _, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
	return word
}
