package edit

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// habits is how a document's author writes, so that new text looks like theirs.
type habits struct {
	eol        string
	step       string // one level of indentation
	listStep   string // from a key to the dashes of its list
	json       bool
	colonSpace string // after a colon or comma in brackets
}

// learn takes each habit from the first place that shows it.
func (c *chunk) learn() {
	c.step, c.colonSpace = "  ", " "
	if i := strings.IndexByte(c.text, '\n'); i > 0 && c.text[i-1] == '\r' {
		c.eol = "\r\n"
	}
	var step, list, spacing bool
	for i := 1; i+1 < len(c.tokens) && (!step || !list); i++ {
		before, t, next := c.tokens[i-1], c.tokens[i], c.tokens[i+1]
		if t.kind != colon {
			continue
		}
		if !spacing {
			spacing, c.json = true, t.depth > 0 && c.text[before.start] == '"'
			if t.end == next.start {
				c.colonSpace = ""
			}
			if t.depth > 0 && before.first && before.column > 0 {
				c.step = c.text[before.start-before.column : before.start]
				return
			}
		}
		for j := i + 2; next.kind == comment && j < len(c.tokens); j++ {
			next = c.tokens[j]
		}
		deeper := next.column - before.column
		switch {
		case t.depth > 0 || !next.first:
		case next.kind == dash && !list && deeper >= 0:
			list, c.listStep = true, strings.Repeat(" ", deeper)
		case next.kind == scalar && !step && deeper > 0:
			step, c.step = true, strings.Repeat(" ", deeper)
		}
	}
}

// spell writes a string, in the quotes that like starts with where it can.
func (h *habits) spell(text, like string) string {
	odd := strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	switch {
	case strings.HasPrefix(like, "'") && !odd:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case !h.json && !strings.HasPrefix(like, `"`) && isPlain(text):
		return text
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Every string can be encoded.
	return strings.TrimSuffix(out.String(), "\n")
}

// respell is spell, except that a literal block of several lines stays one, with its header and its margin.
func (h *habits) respell(text, like string) string {
	header, body, _ := strings.Cut(like, "\n")
	if !strings.HasPrefix(header, "|") || !strings.Contains(text, "\n") {
		return h.spell(text, like)
	}
	first := strings.TrimLeft(body, "\r\n")
	margin := first[:len(first)-len(strings.TrimLeft(first, " "))]
	margin = strings.TrimPrefix(margin, text[:len(text)-len(strings.TrimLeft(text, " "))])
	out := strings.TrimSuffix(header, "\r")
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		out += h.eol
		if line != "" {
			out += margin + line
		}
	}
	return out
}

func isPlain(text string) bool {
	for i, r := range text {
		letter := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '/'
		if !letter && (i == 0 || !strings.ContainsRune("0123456789-_.", r)) {
			return false
		}
	}
	return tree.IsPlainString(text)
}

// reindent moves every line but the first from one margin to another.
func reindent(text, from, to string) string {
	if from == to {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if rest, ok := strings.CutPrefix(line, from); ok && strings.TrimSuffix(line, "\r") != "" {
			lines[i+1] = to + rest
		}
	}
	return strings.Join(lines, "\n")
}
