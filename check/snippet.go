package check

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// snippets cuts lines out of a chunk. It moves from the last place, so
// that many findings in a large List, even on one line, take linear time.
type snippets struct {
	chunk  tree.Chunk
	secret bool
	only   secret.LineRanges // if only these lines hold the secrets

	line, column, offset int
}

// moveTo takes the text of an object, and keeps the last place if that is the text of the object before.
// Nothing is shown of a text that has, or may have, a Secret in it.
func (s *snippets) moveTo(o *object.Object) {
	if chunk := o.Chunk(); s.chunk.Text == nil || len(chunk.Text) != len(s.chunk.Text) || chunk.Line != s.chunk.Line {
		*s = snippets{chunk: chunk, line: chunk.Line, column: 1}
	}
	s.secret, s.only = o.MayBeSecret(), nil
	if s.secret && !o.IsInList() {
		s.only = o.Entry().SecretLines()
	}
}

// at marks width characters, or for 0 the word that starts there.
func (s *snippets) at(line, column, width int) finding.Snippet {
	isHidden := s.secret && (s.only == nil || s.only.Has(line))
	if isHidden || line < s.chunk.Line || !s.seek(line, column) {
		return finding.Snippet{}
	}
	const reach = manifest.SnippetBytes
	text := s.chunk.Text
	before, after := text[max(0, s.offset-reach):s.offset], text[s.offset:min(len(text), s.offset+reach)]
	before = before[bytes.LastIndexAny(before, "\r\n")+1:]
	if end := bytes.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	left, right := string(bytes.ToValidUTF8(before, nil)), string(bytes.ToValidUTF8(after, nil))
	if s.secret && width > 0 { // A key that is at fault may have slipped out of the secret lines, with its value.
		return finding.Snippet{}
	}
	if width == 0 || strings.HasPrefix(right, `"`) || strings.HasPrefix(right, "'") {
		width = wordWidth(right)
	}
	return finding.Snippet{
		Text: left + right, Offset: utf8.RuneCountInString(left),
		Width: max(1, min(width, utf8.RuneCountInString(right))),
	}
}

func (s *snippets) seek(line, column int) bool {
	text := s.chunk.Text
	for ; s.line > line; s.line-- {
		end := bytes.LastIndexByte(text[:s.offset], '\n')
		s.column, s.offset = 1, bytes.LastIndexByte(text[:end], '\n')+1
	}
	for ; s.line < line; s.line++ {
		end := bytes.IndexByte(text[s.offset:], '\n')
		if end < 0 {
			return false
		}
		s.column, s.offset = 1, s.offset+end+1
	}
	for ; s.column < column && s.offset < len(text) && text[s.offset] != '\n'; s.column++ {
		_, size := utf8.DecodeRune(text[s.offset:])
		s.offset += size
	}
	for ; s.column > max(column, 1); s.column-- {
		_, size := utf8.DecodeLastRune(text[:s.offset])
		s.offset -= size
	}
	return true
}

// wordWidth is the length of the scalar that text starts with.
func wordWidth(text string) int {
	end := len(text)
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		if i := strings.IndexByte(text[1:], text[0]); i >= 0 {
			end = i + 2
		}
		return utf8.RuneCountInString(text[:end])
	}
	for _, stop := range []string{" #", ", ", "]", "}"} {
		if i := strings.Index(text[:end], stop); i >= 0 && !strings.ContainsAny(text[:i], "[{") {
			end = i
		}
	}
	return utf8.RuneCountInString(strings.TrimRight(text[:end], " \t,"))
}
