package tree

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// asKubectlReads is the text that kubectl hands to its parser. It reads line by line,
// and ends each with a line feed alone, the last one too.
func asKubectlReads(text []byte) []byte {
	if bytes.Contains(text, []byte("\r\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(slices.Clip(text), '\n')
	}
	return text
}

// locator finds the library's positions in the text. The library also ends a line at a lone carriage
// return, U+0085, U+2028 and U+2029. Our lines, like git's, end only at a line feed.
type locator struct {
	text   []byte
	starts []spot // of the library's lines
	line   int    // the library's, in which last lies
	last   spot
}

// spot is a place in a text. Its line and column count from 1.
type spot struct{ offset, line, column int }

// newLocator returns nil for a text of which the library's nodes say all that there is to say.
func newLocator(text []byte) *locator {
	has := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	loneReturn := bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\r\n"))
	if !loneReturn && !slices.ContainsFunc([]string{"\u0085", "\u2028", "\u2029", "!"}, has) {
		return nil
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF")) // The library gives it no column.
	at := spot{0, 1, 1}
	l := &locator{text: text, starts: []spot{at}}
	for at.offset < len(text) {
		r, size := utf8.DecodeRune(text[at.offset:])
		at.offset, at.column = at.offset+size, at.column+1
		if r == '\n' {
			at.line, at.column = at.line+1, 1
		}
		if isBreak(r) && (r != '\r' || !bytes.HasPrefix(text[at.offset:], []byte("\n"))) {
			l.starts = append(l.starts, at)
		}
	}
	return l
}

func isBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// find moves on from the last place, so that a long line takes linear time.
func (l *locator) find(line, column int) spot {
	start := l.starts[min(max(line, 1), len(l.starts))-1]
	column += start.column - 1
	if line != l.line || column < l.last.column {
		l.line, l.last = line, start
	}
	for ; l.last.column < column; l.last.column++ {
		_, size := utf8.DecodeRune(l.text[l.last.offset:])
		l.last.offset += size
	}
	return l.last
}

// mend gives a node and all below it our positions, and the tag "!", which makes a string and which the library drops.
func (l *locator) mend(y *yaml.Node) {
	at := l.find(y.Line, y.Column)
	y.Line, y.Column = at.line, at.column
	if y.Kind == yaml.ScalarNode && y.Style == 0 && y.Value != "<<" {
		written := l.text[at.offset:]
		if y.Anchor != "" {
			written = bytes.TrimLeft(bytes.TrimPrefix(written, []byte("&"+y.Anchor)), " \t")
		}
		if bytes.HasPrefix(written, []byte("!")) {
			y.Tag, y.Style = "!!str", yaml.TaggedStyle
		}
	}
	for _, child := range y.Content {
		l.mend(child)
	}
}
