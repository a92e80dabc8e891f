package history

import (
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Edit says which of two texts a span belongs to.
type Edit uint8

// The edits.
const (
	Kept Edit = iota
	Deleted
	Inserted
)

// Span is a run of words.
type Span struct {
	Edit Edit
	Text string
}

// Words compares two texts word by word. The Kept and Deleted spans
// together are exactly before, and the Kept and Inserted spans exactly after.
func Words(before, after string) []Span {
	b, a := tokens(before), tokens(after)
	var edits []lcs.Diff
	for _, e := range lcs.DiffLines(b, a) {
		// A lone space between two edits would chop a rewritten phrase into pieces.
		if last := len(edits) - 1; last >= 0 && strings.TrimSpace(strings.Join(b[edits[last].End:e.Start], "")) == "" {
			edits[last].End, edits[last].ReplEnd = e.End, e.ReplEnd
		} else {
			edits = append(edits, e)
		}
	}
	var spans []Span
	add := func(edit Edit, words []string) {
		if len(words) > 0 {
			spans = append(spans, Span{edit, strings.Join(words, "")})
		}
	}
	at := 0
	for _, e := range edits {
		add(Kept, b[at:e.Start])
		add(Deleted, b[e.Start:e.End])
		add(Inserted, a[e.ReplStart:e.ReplEnd])
		at = e.End
	}
	add(Kept, b[at:])
	return spans
}

// tokens cuts text into words and the spaces between them.
func tokens(text string) []string {
	var out []string
	start, inSpace := 0, false
	for i, r := range text {
		if space := unicode.IsSpace(r); space != inSpace {
			if i > start {
				out = append(out, text[start:i])
			}
			start, inSpace = i, space
		}
	}
	if start < len(text) {
		out = append(out, text[start:])
	}
	return out
}
