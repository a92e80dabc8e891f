package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// oneLine is the indent of a scalar that may not go on in the next line, as a key may not.
const oneLine = 1 << 30

// scalar reads one that is quoted or plain, and stops at the end of its text. Lines that are deeper than indent go on with it.
func (r *plainReader) scalar(n *Node, flow bool, indent int) bool {
	r.place(n)
	n.Kind = String
	switch first := r.byteAt(0); first {
	case '"', '\'':
		return r.quoted(n, first, indent)
	case ':':
		if flow || r.blankNext() {
			return false
		}
	case '\n', '\t', '?', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '%', '@', '`':
		return false
	case '-', '.':
		if r.blankNext() || r.at == r.lineStart { // A dash of a list, or a document's marker.
			return false
		}
	}
	n.Text = r.words(flow)
	var joined []byte
	for indent != oneLine {
		before := r.cursor
		r.skipSpaces()
		breaks := r.fold(indent)
		if breaks == 0 || r.byteAt(0) == '#' {
			r.cursor = before
			break
		}
		more := r.words(false)
		if more == "" {
			return false
		}
		if joined == nil {
			joined = append(make([]byte, 0, 2*(len(n.Text)+len(more))), n.Text...)
		}
		joined = append(appendFold(joined, breaks), more...)
	}
	if joined != nil {
		n.Text = string(joined)
	}
	return resolve(n) == ""
}

// words reads as much of a plain scalar as lies in one line.
func (r *plainReader) words(flow bool) string {
	start, end := r.at, r.at
scan:
	for i := start; i < len(r.text); i++ {
		switch c := r.text[i]; c {
		case ' ':
			continue
		case '\n':
			break scan
		case '#':
			if r.text[i-1] == ' ' {
				break scan
			}
		case ':':
			if r.text[i+1] <= ' ' {
				break scan
			}
		case ',', '?', '[', ']', '{', '}':
			if flow {
				break scan
			}
		}
		end = i + 1
	}
	r.at = end
	return r.text[start:end]
}

// fold moves from the end of a line to the next text, and counts the line breaks. It gives 0 unless that is deeper than indent.
func (r *plainReader) fold(indent int) (breaks int) {
	for r.at < len(r.text) && r.text[r.at] == '\n' {
		breaks, r.at = breaks+1, r.at+1
		r.line, r.lineStart = r.line+1, r.at
		r.skipSpaces()
	}
	if r.at == len(r.text) || r.at-r.lineStart <= indent {
		return 0
	}
	return breaks
}

// appendFold makes a space of one line break, and of several keeps all but the first.
func appendFold(text []byte, breaks int) []byte {
	if breaks == 1 {
		return append(text, ' ')
	}
	return appendBreaks(text, breaks-1)
}

func appendBreaks(text []byte, breaks int) []byte {
	for range breaks {
		text = append(text, '\n')
	}
	return text
}

func (r *plainReader) quoted(n *Node, quote byte, indent int) bool {
	n.Style = Quoted
	r.at++
	var text []byte // what comes before start, once that differs from what is written
	for start := r.at; ; {
		switch c := r.byteAt(0); {
		case c == '\n':
			text = append(text, strings.TrimRight(r.text[start:r.at], " ")...)
			breaks := r.fold(indent)
			if breaks == 0 {
				return false
			}
			text, start = appendFold(text, breaks), r.at
		case c == '\'' && quote == c && r.byteAt(1) == c:
			text, r.at = append(text, r.text[start:r.at+1]...), r.at+2
			start = r.at
		case c == '\\' && quote == '"':
			var ok bool
			text, ok = r.escape(append(text, r.text[start:r.at]...), indent)
			start = r.at
			if !ok {
				return false
			}
		case c == quote:
			n.Text = r.text[start:r.at]
			if text != nil {
				n.Text = string(append(text, n.Text...))
			}
			r.at++
			return true
		default:
			r.at++
		}
	}
}

// escape takes the escapes that programs write.
func (r *plainReader) escape(text []byte, indent int) ([]byte, bool) {
	c := r.byteAt(1)
	if i := strings.IndexByte(`nrt"\ `, c); i >= 0 {
		r.at += 2
		return append(text, "\n\r\t\"\\ "[i]), true
	}
	if c == '\n' {
		r.at++
		breaks := r.fold(indent)
		return appendBreaks(text, breaks-1), breaks > 0
	}
	code, err := strconv.ParseUint(r.text[r.at+2:min(r.at+6, len(r.text))], 16, 16)
	r.at += 6
	return utf8.AppendRune(text, rune(code)), c == 'u' && err == nil && utf8.ValidRune(rune(code))
}

// block reads a | or > scalar that states its indent, or whose first line has text and so tells it.
func (r *plainReader) block(n *Node, parentIndent int) bool {
	r.place(n)
	n.Kind, n.Style = String, Block
	header := strings.TrimRight(r.restOfLine(), " ")
	folds, chomping := header[0] == '>', header[1:]
	r.nextLine()
	first := r.restOfLine()
	margin := first[:len(first)-len(strings.TrimLeft(first, " "))]
	if chomping != "" && chomping[0] >= '1' && chomping[0] <= '9' {
		margin, chomping = strings.Repeat(" ", parentIndent+int(chomping[0]-'0')), chomping[1:]
	} else if len(margin) <= parentIndent || margin == first || first[len(margin)] == '\t' {
		return false
	}
	if chomping != "" && chomping != "-" && chomping != "+" {
		return false
	}
	text, breaks, wasFlush := r.scratch[:0], 0, false
	for r.at < len(r.text) {
		line := r.restOfLine()
		content, inside := strings.CutPrefix(line, margin)
		if !inside && strings.TrimLeft(line, " ") != "" {
			break
		}
		if inside && content != "" {
			isFlush := content[0] != ' ' && content[0] != '\t'
			if folds && wasFlush && isFlush {
				text = appendFold(text, breaks)
			} else {
				text = appendBreaks(text, breaks)
			}
			text, breaks, wasFlush = append(text, content...), 0, isFlush
		}
		breaks, r.at = breaks+1, r.at+len(line)+1
		r.line, r.lineStart = r.line+1, r.at
	}
	switch {
	case len(text) == 0:
		return false
	case chomping == "":
		text = append(text, '\n')
	case chomping == "+":
		text = appendBreaks(text, breaks)
	}
	n.Text, r.scratch = string(text), text
	if r.tabs > 0 {
		r.tabs -= strings.Count(n.Text, "\t")
	}
	r.skipBlankLines()
	return true
}
