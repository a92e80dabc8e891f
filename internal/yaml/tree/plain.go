package tree

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"
)

// plainReader is a fast path for YAML as most manifests and CRDs are written: in block style, with no anchors and no
// tags. It gives up on anything else, and on anything wrong, and the library then decides. A differential test holds
// it to the library's values and positions.
type plainReader struct {
	text string // which ends with a line feed
	cursor
	indent  int  // of the current line; -1 at the end of the text
	wide    bool // some characters have several bytes
	counted counted
	tabs    int    // those that no block scalar has taken yet, which alone may have any
	stack   []Node // items of the collections being read
	slab    []Node // where finished collections are kept
	scratch []byte
}

type cursor struct {
	at        int // the next byte to read
	line      int32
	lineStart int
}

// counted is a place whose column in characters is known, so that a long line takes linear time.
type counted struct{ at, column int }

var plainReaders = sync.Pool{New: func() any { return new(plainReader) }}

const (
	slabNodes  = 256 // More would waste much in a large document that is mostly text, such as a CRD.
	plainDepth = 100
	plainKey   = 500 // The library limits a key's length.
)

// parsePlain returns a nil root for a chunk that has only comments.
func parsePlain(chunk Chunk) (root *Node, ok bool) {
	text := chunk.Text
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	wide, ok := survey(text)
	if !ok {
		return nil, false
	}
	r := plainReaders.Get().(*plainReader)
	defer func() {
		clear(r.stack[:cap(r.stack)])
		*r = (plainReader{stack: r.stack[:0], scratch: r.scratch})
		if cap(r.stack) <= 256 && cap(r.scratch) <= 64<<10 {
			plainReaders.Put(r)
		}
	}()
	r.text, r.line, r.wide = string(asKubectlReads(text)), int32(chunk.Line), wide
	lines := 1 + strings.Count(r.text, "\n")
	r.tabs = strings.Count(r.text, "\t")
	r.skipBlankLines()
	if r.indent < 0 {
		return nil, true
	}
	r.slab = make([]Node, 0, min(lines+lines/8, slabNodes))
	root = &r.keep([]Node{{}})[0]
	read := r.mapping
	if r.atDash() {
		read = r.sequence
	}
	if !read(root, 0) || r.indent >= 0 || r.tabs > 0 {
		return nil, false
	}
	root.adopt()
	return root, true
}

// survey refuses the characters that YAML forbids, and those other than a line feed that end a line.
func survey(text []byte) (wide, ok bool) {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c-' ' <= '~'-' ' || c == '\n' || c == '\t' {
			continue
		}
		c, size := utf8.DecodeRune(text[i:])
		if c < 0xA0 || isBreak(c) || c == '\uFEFF' || c >= utf8.RuneError && c <= 0xFFFF {
			return false, false
		}
		wide, i = true, i+size-1
	}
	return wide, true
}

func (r *plainReader) keep(items []Node) []Node {
	if len(items) > cap(r.slab)-len(r.slab) {
		r.slab = make([]Node, 0, max(len(items), min((len(r.text)-r.at)/16, slabNodes)))
	}
	from := len(r.slab)
	r.slab = append(r.slab, items...)
	return r.slab[from:len(r.slab):len(r.slab)]
}

func (r *plainReader) finish(n *Node, base int) {
	n.Items, r.stack = r.keep(r.stack[base:]), r.stack[:base]
}

// byteAt looks ahead. The text ends as a line does.
func (r *plainReader) byteAt(offset int) byte {
	if r.at+offset < len(r.text) {
		return r.text[r.at+offset]
	}
	return '\n'
}

func (r *plainReader) blankNext() bool { return r.byteAt(1) <= ' ' }
func (r *plainReader) column() int     { return r.at - r.lineStart }
func (r *plainReader) atDash() bool    { return r.byteAt(0) == '-' && r.blankNext() }

func (r *plainReader) place(n *Node) {
	n.Line, n.Column = r.line, int32(r.column()+1)
	if r.wide {
		if r.counted.at <= r.lineStart || r.counted.at > r.at {
			r.counted = counted{r.lineStart, 1}
		}
		r.counted = counted{r.at, r.counted.column + utf8.RuneCountInString(r.text[r.counted.at:r.at])}
		n.Column = int32(r.counted.column)
	}
}

func (r *plainReader) skipSpaces() {
	at := r.at
	for at+8 <= len(r.text) && r.text[at:at+8] == "        " {
		at += 8
	}
	for at < len(r.text) && r.text[at] == ' ' {
		at++
	}
	r.at = at
}

func (r *plainReader) restOfLine() string {
	rest, _, _ := strings.Cut(r.text[r.at:], "\n")
	return rest
}

func (r *plainReader) nextLine() {
	r.at = min(r.at+len(r.restOfLine())+1, len(r.text))
	r.line, r.lineStart = r.line+1, r.at
}

// skipBlankLines moves from the start of a line to the next content.
func (r *plainReader) skipBlankLines() {
	for r.at < len(r.text) {
		r.skipSpaces()
		if r.byteAt(0) != '\n' && r.byteAt(0) != '#' {
			r.indent = r.column()
			return
		}
		r.nextLine()
	}
	r.indent = -1
}

// atLineEnd skips spaces, and reports whether at most a comment is left of the line.
func (r *plainReader) atLineEnd() bool {
	r.skipSpaces()
	return r.byteAt(0) == '\n' || (r.byteAt(0) == '#' && r.text[r.at-1] == ' ')
}

func (r *plainReader) endLine() bool {
	if !r.atLineEnd() {
		return false
	}
	r.nextLine()
	r.skipBlankLines()
	return true
}

func (r *plainReader) mapping(n *Node, depth int) bool {
	indent, base := r.column(), len(r.stack)
	n.Kind = Map
	r.place(n)
	var keys map[string]bool
	var entry Node // Declared within the loop, each would go to the heap.
	for more := depth < plainDepth; more; more = r.indent == indent {
		entry = Node{}
		if !r.key(&entry, false) || r.repeats(entry.Key, base, &keys) || !r.entryValue(&entry, indent, depth) {
			return false
		}
		r.stack = append(r.stack, entry)
	}
	r.finish(n, base)
	return r.indent < indent && len(n.Items) > 0
}

func (r *plainReader) repeats(key string, base int, index *map[string]bool) bool {
	entries := r.stack[base:]
	if len(entries) < scanLimit {
		for i := range entries {
			if entries[i].Key == key {
				return true
			}
		}
		return false
	}
	if *index == nil {
		*index = map[string]bool{}
	}
	for i := len(*index); i < len(entries); i++ {
		(*index)[entries[i].Key] = true
	}
	return (*index)[key]
}

// key reads a key that is a string, and its colon.
func (r *plainReader) key(entry *Node, flow bool) bool {
	var key Node
	start := r.at
	if !r.scalar(&key, flow, oneLine) || key.Kind != String || key.Text == "<<" {
		return false
	}
	r.skipSpaces()
	if r.byteAt(0) != ':' || !r.blankNext() || r.at-start > plainKey {
		return false
	}
	r.at++
	entry.Key, entry.KeyLine, entry.KeyColumn = key.Text, key.Line, key.Column
	return true
}

func (r *plainReader) entryValue(n *Node, indent, depth int) bool {
	r.place(n) // Where a null is.
	if !r.atLineEnd() {
		return r.inline(n, indent, depth)
	}
	r.endLine()
	switch {
	case r.indent >= indent && r.atDash():
		return r.sequence(n, depth+1)
	case r.indent > indent:
		return r.mappingOrInline(n, indent, depth)
	}
	return true
}

// mappingOrInline reads what starts an item or a line.
func (r *plainReader) mappingOrInline(n *Node, indent, depth int) bool {
	start := r.cursor
	isMap := r.key(new(Node), false)
	r.cursor = start
	if isMap {
		return r.mapping(n, depth+1)
	}
	return r.inline(n, indent, depth)
}

func (r *plainReader) sequence(n *Node, depth int) bool {
	indent, base := r.column(), len(r.stack)
	n.Kind = List
	r.place(n)
	for more := true; more; more = r.indent == indent && r.atDash() {
		var item Node
		r.at++
		if r.endLine() && r.indent <= indent || !r.mappingOrInline(&item, indent, depth) {
			return false
		}
		r.stack = append(r.stack, item)
	}
	r.finish(n, base)
	return r.indent <= indent
}

// inline reads a value that starts on the line of its key or dash, and moves to the next content.
func (r *plainReader) inline(n *Node, indent, depth int) bool {
	switch r.byteAt(0) {
	case '|', '>':
		return r.block(n, indent) && r.indent <= indent
	case '[', '{':
		return r.flowValue(n, depth) && r.endLine() && r.indent <= indent
	}
	return r.scalar(n, false, indent) && r.endLine() && r.indent <= indent
}

// flowValue reads a scalar, or a collection in brackets that closes on the same line.
func (r *plainReader) flowValue(n *Node, depth int) bool {
	closer := r.byteAt(0) + 2 // ] follows [, and } follows {, by two.
	if closer != ']' && closer != '}' {
		return r.scalar(n, true, oneLine)
	}
	base := len(r.stack)
	n.Kind, n.Style = List, Flow
	r.place(n)
	if closer == '}' {
		n.Kind = Map
	}
	var keys map[string]bool
	var item Node
	r.at++
	for r.skipSpaces(); r.byteAt(0) != closer; r.skipSpaces() {
		item = Node{}
		if len(r.stack) > base {
			if r.byteAt(0) != ',' {
				return false
			}
			r.at++
			r.skipSpaces()
		}
		if n.Kind == Map && (!r.key(&item, true) || r.repeats(item.Key, base, &keys)) {
			return false
		}
		r.skipSpaces()
		if depth >= plainDepth || !r.flowValue(&item, depth+1) {
			return false
		}
		r.stack = append(r.stack, item)
	}
	r.at++
	r.finish(n, base)
	return true
}
