package manifest

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Comments answers what the comments of a chunk say. It reads them when
// first asked, and is not safe for concurrent use.
type Comments struct {
	chunk   tree.Chunk
	ignores map[string][]span // by rule, in order of their first line
}

// span is the lines from first to last, both included.
type span struct{ first, last int }

// CommentsOf does no work yet.
func CommentsOf(chunk tree.Chunk) *Comments { return &Comments{chunk: chunk} }

// Source is the template that Helm names at the head of a document, or "".
func (c *Comments) Source() string {
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(c.chunk.Text, "\r\n"), []byte("# Source: "))
	if !ok {
		return ""
	}
	rest, _, _ = bytes.Cut(rest, []byte("\n"))
	return string(bytes.TrimSpace(rest))
}

const directive = "kubelore:ignore"

// Ignores reports whether a "# kubelore:ignore RULE" comment covers a line. One covers the line that it ends
// or stands above, with all that is nested under that line. One above the first line covers the whole document.
func (c *Comments) Ignores(rule string, line int) bool {
	if c.ignores == nil {
		c.ignores = map[string][]span{}
		if bytes.Contains(c.chunk.Text, []byte(directive)) {
			c.read()
		}
	}
	return slices.ContainsFunc(c.ignores[rule], func(s span) bool { return s.first <= line && line <= s.last })
}

func (c *Comments) read() {
	lines := strings.Split(string(c.chunk.Text), "\n")
	type waiting struct {
		rules  []string
		indent int
	}
	var above []waiting
	started := false
	for i, line := range lines {
		rules := ignoredRules(line)
		if !hasContent(line) {
			if rules != nil {
				above = append(above, waiting{rules, indentOf(line)})
			}
			continue
		}
		for _, w := range above {
			if !started {
				c.add(w.rules, span{0, math.MaxInt})
			} else if w.indent <= indentOf(line) { // Deeper, it may be the end of a block of text.
				rules = append(rules, w.rules...)
			}
		}
		above, started = nil, true
		if rules != nil {
			c.add(rules, span{c.chunk.Line + i, c.chunk.Line + lastNested(lines, i)})
		}
	}
}

func (c *Comments) add(rules []string, s span) {
	for _, rule := range rules {
		c.ignores[rule] = append(c.ignores[rule], s)
	}
}

// ignoredRules reads the comma-separated rules of a line's directive. Any words after them are the reason.
func ignoredRules(line string) []string {
	before, after, found := strings.Cut(line, directive)
	before, isComment := strings.CutSuffix(strings.TrimRight(before, " \t"), "#")
	if !found || !isComment || strings.TrimLeft(after, " \t") == after || endsInQuotes(before) {
		return nil
	}
	var rules []string
	for word := range strings.FieldsSeq(after) {
		rules = append(rules, strings.Split(word, ",")...)
		if !strings.HasSuffix(word, ",") {
			break
		}
	}
	return rules
}

// endsInQuotes reports whether the start of a line leaves a quoted string open.
func endsInQuotes(text string) bool {
	var quote byte
	for i := 0; i < len(text); i++ {
		opens := i == 0 || strings.IndexByte(" \t[{,:'", text[i-1]) >= 0
		switch c := text[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && opens && c == '#':
			return false
		case quote == 0 && opens && (c == '"' || c == '\''):
			quote = c
		}
	}
	return quote != 0
}

func hasContent(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#'
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isItem(line string) bool {
	line = strings.TrimSpace(line)
	return line == "-" || strings.HasPrefix(line, "- ")
}

// lastNested finds the last line under one. A list may be as little indented as its key.
func lastNested(lines []string, at int) int {
	indent, last := indentOf(lines[at]), at
	for i := at + 1; i < len(lines); i++ {
		if !hasContent(lines[i]) {
			continue
		}
		if n := indentOf(lines[i]); n < indent || (n == indent && (isItem(lines[at]) || !isItem(lines[i]))) {
			break
		}
		last = i
	}
	return last
}
