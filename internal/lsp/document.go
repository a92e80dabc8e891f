package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/kubelore/kubelore/internal/files"
)

// document is one version of an open file. It is immutable.
type document struct {
	uri     uri.URI
	path    string
	version int32
	text    string
	lines   []string // without their line breaks

	editedLine int    // from 1; 0 before the first edit
	checked    *check // of this or an earlier version; nil before the first
}

func newDocument(name uri.URI, version int32, text string) *document {
	text = strings.Clone(text) // The library's strings share the memory of a whole message.
	lines := strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n")
	for i := range lines {
		lines[i] = strings.TrimSuffix(lines[i], "\r")
	}
	return &document{uri: name, path: files.RealName(name.FsPath()), version: version, text: text, lines: lines}
}

// edited accepts nil, for a document that is not open.
func (d *document) edited(version int32, text string) *document {
	if d == nil {
		return nil
	}
	next := newDocument(d.uri, version, text)
	next.checked, next.editedLine = d.checked, 1
	for next.editedLine < len(next.lines) && next.line(next.editedLine) == d.line(next.editedLine) {
		next.editedLine++
	}
	return next
}

// line counts from 1, and is "" past the end.
func (d *document) line(number int) string {
	if number < 1 || number > len(d.lines) {
		return ""
	}
	return d.lines[number-1]
}

func (d *document) lineBreak() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// point is a place as kubelore counts it: from 1, in characters. The protocol counts from 0, in UTF-16.
type point struct{ line, column int }

func (d *document) position(p point) protocol.Position {
	runes := []rune(d.line(p.line))
	units := len(utf16.Encode(runes[:min(max(p.column-1, 0), len(runes))]))
	return protocol.Position{Line: uint32(max(p.line-1, 0)), Character: uint32(units)}
}

func (d *document) point(p protocol.Position) point {
	units := utf16.Encode([]rune(d.line(int(p.Line) + 1)))
	return point{int(p.Line) + 1, len(utf16.Decode(units[:min(int(p.Character), len(units))])) + 1}
}

func (d *document) span(p point, width int) protocol.Range {
	return protocol.Range{Start: d.position(p), End: d.position(point{p.line, p.column + width})}
}

// token is the key or the scalar that starts at a point, with any quotes, as far as it lies on that line.
func (d *document) token(p point) string {
	runes := []rune(d.line(p.line))
	at := min(max(p.column-1, 0), len(runes))
	before, rest := string(runes[:at]), string(runes[at:])
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		if end := strings.Index(strings.ReplaceAll(rest[1:], `\"`, "  "), rest[:1]); end >= 0 {
			return rest[:end+2]
		}
	}
	ends := []string{": ", " #"}
	if strings.Count(before, "{")+strings.Count(before, "[") > strings.Count(before, "}")+strings.Count(before, "]") {
		ends = append(ends, ",", "}", "]")
	}
	for _, end := range ends {
		if i := strings.Index(rest+" ", end); i > 0 {
			rest = rest[:i]
		}
	}
	return strings.TrimRight(rest, " ")
}

func (d *document) tokenRange(p point) protocol.Range { return d.span(p, len([]rune(d.token(p)))) }

// lineRange leaves out the indentation.
func (d *document) lineRange(number int) protocol.Range {
	line := d.line(number)
	return d.span(point{number, indentOf(line) + 1}, len([]rune(line)))
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
