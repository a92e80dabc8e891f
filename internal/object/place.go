package object

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Place is where in a file something was written.
type Place struct {
	File, Path          string // the file's name, and its path
	Index, Line, Column int

	Exact  bool // the thing itself is there, and not merely what is nearest to it
	Shared bool // the place is a setting, which any number of fields may take

	document *document
	user     *Place // where a setting is used. An ignore comment there counts too.
}

// Setting marks the place as that of a setting, which takes the blame from the place that uses it.
func (p Place) Setting(user Place) Place {
	p.Shared, p.user = true, &user
	return p
}

// Template marks the place as that of a template, from which any number of objects may be made.
func (p Place) Template() Place {
	p.Shared = true
	return p
}

// Near is the same place, for something that is not itself written there.
func (p Place) Near() Place {
	p.Exact = false
	return p
}

// Position is a place without what else is known of it, for use as a key.
type Position struct {
	Path         string
	Line, Column int
}

// Position drops all but the position.
func (p Place) Position() Position { return Position{p.Path, p.Line, p.Column} }

// Move points a finding at the place. The finding's snippet becomes the line of the file where that is safe to show.
func (p Place) Move(f *finding.Finding) {
	f.File, f.Index, f.Line, f.Column = p.File, p.Index, max(p.Line, 1), max(p.Column, 1)
	if !p.Exact || p.Shared || f.Snippet.Text == "" {
		return // The rendered line stays. A line of settings may have a secret beside the fault.
	}
	if p.document == nil || p.document.isShared || p.document.mayBeSecret {
		return
	}
	if line := p.document.chunk.LineText(p.Line); len(line) <= 2*manifest.SnippetBytes && utf8.Valid(line) {
		f.Snippet.Text, f.Snippet.Offset, f.Snippet.Rendered = string(line), p.Column-1, false
	}
}

// Ignores reports whether a kubelore:ignore comment for a rule covers the place.
func (p Place) Ignores(rule string) bool {
	return p.document.ignores(rule, p.Line) || p.user != nil && p.user.Ignores(rule)
}

// Embedded reads the documents in one of the object's strings, such as an inline patch.
// In a literal block their places are their own lines, and otherwise the place of the string.
func (o *Object) Embedded(n *tree.Node) []*Object {
	if !n.Is(tree.String) {
		return nil
	}
	locate := func(s Spot) Place {
		line, column := s.Position()
		return o.InString(n, line, column)
	}
	var objects []*Object
	for _, inner := range NewFile(o.Home.File, []byte(n.Text)).Objects() {
		if inner.Entry().Root != nil { // Whoever uses the string says what is wrong with it.
			inner.Home, inner.Locator, objects = o.Home, locate, append(objects, inner)
		}
	}
	return objects
}

// InString is the place of a position within one of the object's strings.
// In a literal block that is its own line, and otherwise the place of the string.
func (o *Object) InString(n *tree.Node, line, column int) Place {
	place := o.At(n)
	if !place.Exact || place.document == nil {
		return place
	}
	inner, inFile := tree.Chunk{Text: []byte(n.Text), Line: 1}.LineText(line), place.document.chunk.LineText(place.Line+line)
	if firstWord(inner) != firstWord(inFile) || len(inner) == 0 {
		return place.Near()
	}
	place.Line, place.Column = place.Line+line, column+indent(inFile)-indent(inner)
	return place
}

func indent(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }

func firstWord(line []byte) string {
	word, _, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
	return word
}
