package tree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// jsonReader exists because encoding/json gives no positions, and YAML parsers
// refuse some JSON (tabs, long keys, surrogate pairs) and need ten times the memory.
type jsonReader struct {
	text          string
	at            int
	line          int
	mark, markCol int    // a byte of this line whose column is known
	stack         []Node // items of the collections being read
	slips         []Slip
}

func parseJSON(chunk Chunk) ([]Document, *Error) {
	r := jsonReader{text: string(chunk.Text), line: chunk.Line, markCol: 1}
	var docs []Document
	for r.peek(); r.at < len(r.text); r.peek() {
		root := new(Node)
		if err := r.value(root, 0); err != nil {
			return docs, err
		}
		root.adopt()
		docs = append(docs, Document{Root: root, Slips: r.slips})
		r.slips = nil
	}
	return docs, nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (r *jsonReader) peek() byte {
	for ; r.at < len(r.text); r.at++ {
		switch c := r.text[r.at]; c {
		case '\n':
			r.line, r.mark, r.markCol = r.line+1, r.at+1, 1
		case ' ', '\t', '\r':
		default:
			return c
		}
	}
	return 0
}

func (r *jsonReader) column() int {
	r.markCol += utf8.RuneCountInString(r.text[r.mark:r.at])
	r.mark = r.at
	return r.markCol
}

func (r *jsonReader) expected(what string) *Error {
	if r.at >= len(r.text) {
		what += ", but the input ends"
	}
	return &Error{Line: r.line, Column: r.column(), Cause: "JSON needs " + what}
}

func (r *jsonReader) value(n *Node, depth int) *Error {
	c := r.peek()
	n.Line, n.Column = int32(r.line), int32(r.column())
	if depth > MaxDepth {
		return tooDeep(r.line, r.column())
	}
	switch c {
	case '{':
		n.Kind = Map
		return r.collection(n, '}', depth)
	case '[':
		n.Kind = List
		return r.collection(n, ']', depth)
	case '"':
		n.Kind, n.Style = String, Quoted
		return r.str(&n.Text)
	}
	end := r.at
	for end < len(r.text) && !strings.ContainsRune(",]} \t\r\n", rune(r.text[end])) {
		end++
	}
	switch n.Text = r.text[r.at:end]; n.Text {
	case "null":
	case "true", "false":
		n.setBool(n.Text == "true")
	default:
		f, err := strconv.ParseFloat(n.Text, 64)
		if err != nil || !json.Valid([]byte(n.Text)) {
			return r.expected("a value")
		}
		n.setFloat(f)
		if i, err := strconv.ParseInt(n.Text, 10, 64); err == nil {
			n.setInt(i)
		}
	}
	r.at = end
	return nil
}

func (r *jsonReader) collection(n *Node, closer byte, depth int) *Error {
	n.Style = Flow
	base := len(r.stack)
	var item Node // Declared within the loop, each would go to the heap.
	for r.at++; r.peek() != closer; {
		if len(r.stack) > base {
			if r.peek() != ',' {
				return r.expected("a comma or " + string(closer))
			}
			r.at++
		}
		item = Node{}
		if n.Kind == Map {
			if err := r.key(&item); err != nil {
				return err
			}
		}
		if err := r.value(&item, depth+1); err != nil {
			return err
		}
		r.stack = append(r.stack, item)
	}
	r.at++
	items := r.stack[base:]
	r.stack = r.stack[:base]
	if n.Kind == List {
		n.Items = slices.Clone(items)
		return nil
	}
	built := entries{items: make([]Node, 0, len(items))}
	for i := range items {
		if old, replaced := built.put(&items[i]); replaced {
			r.slips = append(r.slips, slipAt(DuplicateKey, &items[i], &old))
		}
	}
	n.Items = built.items
	return nil
}

func (r *jsonReader) key(item *Node) *Error {
	if r.peek() != '"' {
		return r.expected("a key in double quotes")
	}
	item.KeyLine, item.KeyColumn = int32(r.line), int32(r.column())
	if err := r.str(&item.Key); err != nil {
		return err
	}
	if r.peek() != ':' {
		return r.expected("a colon")
	}
	r.at++
	return nil
}

func (r *jsonReader) str(out *string) *Error {
	plain := true
	for i := r.at + 1; i < len(r.text) && r.text[i] >= ' '; i++ {
		switch c := r.text[i]; {
		case c == '\\':
			plain = false
			i++
		case c >= utf8.RuneSelf:
			plain = false
		case c == '"':
			if plain {
				*out = r.text[r.at+1 : i]
			} else if text, ok := unescape(r.text[r.at : i+1]); ok {
				*out = text
			} else {
				return r.expected("valid escapes in this string")
			}
			r.at = i + 1
			return nil
		}
	}
	return r.expected("this string closed on its line, with control characters escaped")
}

// escapeBeyondYAML finds, in well-formed JSON, an escaped slash or half of a surrogate pair.
func escapeBeyondYAML(chunk Chunk) *Error {
	for rest := chunk.Text; ; rest = rest[1:] {
		var found bool
		if _, rest, found = bytes.Cut(rest, []byte(`\`)); !found {
			return nil
		}
		if rest[0] == '/' || rest[0] == 'u' && rest[1]|0x20 == 'd' && rest[2] >= '8' {
			return &Error{
				Line: chunk.Line + bytes.Count(chunk.Text[:len(chunk.Text)-len(rest)], []byte("\n")), Column: 1,
				Cause: `after --- kubectl reads JSON as YAML, which has no \/ and no surrogates; write the character itself`,
			}
		}
	}
}

func unescape(quoted string) (text string, ok bool) {
	err := json.Unmarshal([]byte(quoted), &text)
	return text, err == nil
}
