package edit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// chunk is the text between two document separators, and where each value lies in it.
type chunk struct {
	source tree.Chunk
	text   string
	items  []*Item
	habits

	tokens  []token
	aliases map[string]bool
	layouts map[*tree.Node]*layout
	cursor  struct{ line, column, offset int }
}

// layout is where a map or a list is written.
type layout struct {
	start, end int
	flow       bool
	inline     bool   // a block whose first entry does not open with a line ending
	indent     string // of the entries; in brackets, only if they stand on lines of their own
	slots      []*slot
	byNode     map[*tree.Node]*slot

	// In brackets only.
	multiline, lastComma bool
	tail                 int // where the space before the closing bracket starts
}

// slot is where one entry of a map, or one item of a list, is written.
type slot struct {
	in     *layout
	node   *tree.Node // nil for a merge, or a duplicate key that lost
	lead   int        // the start of the space and comments before it
	start  int        // of its key or dash
	keyEnd int
	value  int     // just after its colon or dash
	end    int     // in a block, of its last line; in brackets, of its value
	tokens []token // of its value
	item   bool

	// In brackets only: the text from the value to its comma, and the comment that follows on that line.
	post, note string
	after      int
}

func (c *chunk) prepare() {
	if c.layouts != nil {
		return
	}
	c.text = string(c.source.Text)
	c.tokens, c.layouts, c.aliases = lex(c.text), map[*tree.Node]*layout{}, map[string]bool{}
	for _, t := range c.tokens {
		if t.kind == alias {
			c.aliases[c.text[t.start+1:t.end]] = true
		}
	}
	c.learn()
}

// layoutOf is nil where a collection is written in a way that the editor does not follow.
func (c *chunk) layoutOf(n *tree.Node) *layout {
	l, known := c.layouts[n]
	if known {
		return l
	}
	tokens, holder := c.tokensOf(n)
	i := slices.IndexFunc(tokens, func(t token) bool { return t.kind != comment && t.kind != property })
	switch {
	case i < 0 || tokens[i].kind == alias:
	case tokens[i].kind == opener:
		l = c.flowLayout(tokens[i:], n.Kind == tree.List)
	case tokens[i].depth == 0:
		l = c.blockLayout(tokens[i:], holder, n.Kind == tree.List)
	}
	if l != nil && !c.match(l, n) {
		l = nil
	}
	c.layouts[n] = l
	return l
}

func (c *chunk) slotOf(n *tree.Node) *slot {
	if n.Parent == nil || c.layoutOf(n.Parent) == nil {
		return nil
	}
	return c.layoutOf(n.Parent).byNode[n]
}

// tokensOf returns the tokens from a value's start, and the slot that holds it. A root's go on past its end.
func (c *chunk) tokensOf(n *tree.Node) ([]token, *slot) {
	if n.Parent == nil {
		return c.tokens[c.tokenAt(c.offsetOf(int(n.Line)-c.source.Line, int(n.Column)-1)):], nil
	}
	if s := c.slotOf(n); s != nil {
		return s.tokens, s
	}
	return nil, nil
}

func (c *chunk) tokenAt(offset int) int {
	i, _ := slices.BinarySearchFunc(c.tokens, offset, func(t token, offset int) int { return t.start - offset })
	return i
}

// offsetOf moves on from the last place asked for, so that a long stream of JSON takes linear time.
func (c *chunk) offsetOf(line, column int) int {
	at := &c.cursor
	if line < at.line || (line == at.line && column < at.column) {
		at.line, at.column, at.offset = 0, 0, 0
	}
	for ; at.line < line; at.line++ {
		at.column, at.offset = 0, nextLine(c.text, at.offset)
	}
	for ; at.column < column; at.column++ {
		_, size := utf8.DecodeRuneInString(c.text[at.offset:])
		at.offset += size
	}
	return at.offset
}

func (c *chunk) blockLayout(tokens []token, holder *slot, list bool) *layout {
	if end := slices.IndexFunc(tokens, func(t token) bool { return t.kind == documentEnd }); end > 0 {
		tokens = tokens[:end]
	}
	column := tokens[0].column
	l := &layout{start: tokens[0].start, inline: holder == nil || !tokens[0].first, indent: strings.Repeat(" ", column)}
	if !l.inline {
		l.start = lineEnd(c.text, holder.value)
	}
	l.end = l.start
	for len(tokens) > 0 {
		size := 1 + slices.IndexFunc(tokens[1:], func(t token) bool {
			return t.first && t.depth == 0 && t.column == column &&
				t.kind != comment && t.kind != closer && (t.kind == dash) == list
		})
		if size == 0 {
			size = len(tokens)
		}
		// Comments that are not indented under an entry are about the next one.
		last := size - 1
		for tokens[last].kind == comment {
			last--
		}
		for last+1 < size && (!tokens[last+1].first || tokens[last+1].column > column) {
			last++
		}
		s := newSlot(l, tokens[:last+1], list)
		s.lead, s.end = l.end, lineEnd(c.text, tokens[last].end)
		l.slots, l.end, tokens = append(l.slots, s), s.end, tokens[size:]
	}
	return l
}

func newSlot(in *layout, tokens []token, list bool) *slot {
	first := tokens[0]
	s := &slot{
		in: in, item: list, start: first.start, keyEnd: first.start, value: first.start, end: tokens[len(tokens)-1].end,
	}
	switch {
	case list && in.flow:
		s.tokens = tokens
	case list:
		s.value, s.tokens = first.end, tokens[1:]
	case len(tokens) > 1 && first.kind == scalar && tokens[1].kind == colon:
		s.keyEnd, s.value, s.tokens = first.end, tokens[1].end, tokens[2:]
	}
	return s
}

func (c *chunk) flowLayout(tokens []token, list bool) *layout {
	open := tokens[0]
	size := slices.IndexFunc(tokens, func(t token) bool { return t.kind == closer && t.depth == open.depth })
	if size < 0 {
		return nil
	}
	l := &layout{start: open.start, end: tokens[size].end, flow: true, tail: open.end}
	for rest := tokens[1:size]; ; {
		begin := slices.IndexFunc(rest, func(t token) bool { return t.kind != comment })
		if begin < 0 {
			return l
		}
		rest = rest[begin:]
		stop := slices.IndexFunc(rest, func(t token) bool { return t.kind == comma && t.depth == open.depth+1 })
		l.lastComma = stop >= 0
		if stop == 0 {
			return nil
		} else if stop < 0 {
			stop = len(rest)
		}
		last := stop - 1
		for rest[last].kind == comment {
			last--
		}
		s := newSlot(l, rest[:last+1], list)
		s.lead, s.after = l.tail, s.end
		if rest[0].first && !l.multiline {
			l.multiline, l.indent = true, c.text[lineStart(c.text, s.start):s.start]
		}
		if l.lastComma {
			s.post, s.after, last = c.text[s.end:rest[stop].start], rest[stop].end, stop
		}
		if rest = rest[last+1:]; len(rest) > 0 && rest[0].kind == comment && !rest[0].first {
			s.note, s.after = c.text[s.after:rest[0].end], rest[0].end
		}
		l.slots, l.tail = append(l.slots, s), s.after
	}
}

// match pairs slots with the values that the parser found.
func (c *chunk) match(l *layout, n *tree.Node) bool {
	l.byNode = make(map[*tree.Node]*slot, len(l.slots))
	if n.Kind == tree.List {
		if len(l.slots) != len(n.Items) {
			return false
		}
		for i, s := range l.slots {
			s.node, l.byNode[&n.Items[i]] = &n.Items[i], s
		}
		return true
	}
	byKey := make(map[string]*slot, len(l.slots))
	for _, s := range l.slots {
		if s.keyEnd > s.start {
			byKey[unquote(c.text[s.start:s.keyEnd])] = s
		}
	}
	for i := range n.Items {
		entry := &n.Items[i]
		// A merge may have overwritten what is written under this key.
		if s := byKey[entry.Key]; s != nil &&
			(entry.Style&tree.Aliased == 0 || (len(s.tokens) > 0 && s.tokens[0].kind == alias)) {
			s.node, l.byNode[entry] = entry, s
		}
	}
	return n.Kind == tree.Map
}

func unquote(key string) string {
	if key[0] != '"' && key[0] != '\'' {
		return key
	}
	if len(key) > 1 && !strings.ContainsAny(key[1:len(key)-1], `\'`) {
		return key[1 : len(key)-1]
	}
	if docs, _ := tree.ParseAll([]byte(key)); len(docs) == 1 {
		return docs[0].Root.Str()
	}
	return key
}

// anchorOf is the name by which an alias refers to the value, or "".
func (c *chunk) anchorOf(n *tree.Node) string {
	if n.Style&tree.Anchored == 0 {
		return ""
	}
	tokens, _ := c.tokensOf(n)
	for _, t := range tokens {
		if t.kind != comment && t.kind != property {
			break
		}
		if name := c.text[t.start+1 : t.end]; c.text[t.start] == '&' && c.aliases[name] {
			return name
		}
	}
	return ""
}
