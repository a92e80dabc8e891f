package lsp

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// cursor is the node at a point of a document.
type cursor struct {
	root, node *tree.Node
	isAtKey    bool
	start      point // of the key or the scalar
}

// documentAt parses the one YAML document of some lines that has a line. It returns nil if that does not parse.
func documentAt(lines []string, line int) *tree.Node {
	var around tree.Chunk
	for chunk := range tree.Chunks([]byte(strings.Join(lines, "\n"))) {
		if chunk.Line <= line {
			around = chunk
		}
	}
	if docs, err := tree.Parse(around); err == nil && len(docs) > 0 {
		return docs[0].Root
	}
	return nil
}

// cursorAt finds the key or the scalar that a point lies in.
func (d *document) cursorAt(p point) (c cursor, ok bool) {
	c.root = documentAt(d.lines, p.line)
	covers := func(line, column int32) bool {
		c.start = point{int(line), int(column)}
		return c.start.line == p.line && c.start.column <= p.column && p.column <= c.start.column+len([]rune(d.token(c.start)))
	}
	c.node = object.Find(c.root, func(n *tree.Node) bool {
		c.isAtKey = n.KeyLine != 0 && covers(n.KeyLine, n.KeyColumn)
		return n.Style&tree.Aliased == 0 && (c.isAtKey || object.IsScalar(n) && covers(n.Line, n.Column))
	})
	return c, c.node != nil
}

const marker = "kubelore-cursor"

// cursorForTyping finds the place of the word that is being typed at a point, which need not parse as it stands.
// It also gives that word's width, and whether a colon follows it.
func (d *document) cursorForTyping(p point) (c cursor, width int, hasColon bool) {
	runes := []rune(d.line(p.line))
	isInWord := func(r rune) bool { return !strings.ContainsRune(" \t:,{}[]#\"'", r) }
	from, to := min(p.column-1, len(runes)), min(p.column-1, len(runes))
	for from > 0 && isInWord(runes[from-1]) {
		from--
	}
	for to < len(runes) && isInWord(runes[to]) {
		to++
	}
	before, after := string(runes[:from]), string(runes[to:])
	hasColon = strings.HasPrefix(strings.TrimLeft(after, `"'`), ":")
	c.start, c.isAtKey = point{p.line, from + 1}, hasColon || !strings.HasSuffix(strings.TrimRight(before, ` "'`), ":")
	word := marker
	if c.isAtKey && !hasColon && !strings.HasPrefix(after, `"`) && !strings.HasPrefix(after, "'") {
		word += ": "
	}
	lines := slices.Clone(d.lines)
	if p.line <= len(lines) {
		lines[p.line-1] = before + word + after
	}
	c.root = documentAt(lines, p.line)
	c.node = object.Find(c.root, func(n *tree.Node) bool { return n.Key == marker || n.Str() == marker })
	c.isAtKey = c.node != nil && c.node.Key == marker
	return c, to - from, hasColon
}
