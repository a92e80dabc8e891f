package tree

import "strings"

// scalar reads one that is quoted or plain, and stops at the end of its text.
func (r *plainReader) scalar(n *Node, flow bool) bool {
	r.place(n)
	n.Kind = String
	switch first := r.byteAt(0); first {
	case '"', '\'':
		return r.quoted(n, first)
	case '\n', '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '%', '@', '`':
		return false
	case '-', '.':
		if r.blankAt(1) || r.column() == 0 { // A dash of a list, or a document's marker.
			return false
		}
	}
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
			if i+1 == len(r.text) || r.text[i+1] <= ' ' {
				break scan
			}
		case ',', '?', '[', ']', '{', '}':
			if flow {
				break scan
			}
		}
		end = i + 1
	}
	n.Text, r.at = r.text[start:end], end
	return resolve(n) == ""
}

// quoted takes no escapes but a doubled single quote, and a backslash before a double quote or another.
func (r *plainReader) quoted(n *Node, quote byte) bool {
	n.Style = Quoted
	var unescaped []byte
	start := r.at + 1
	for r.at++; r.byteAt(0) != '\n'; r.at++ {
		c, next := r.byteAt(0), r.byteAt(1)
		switch {
		case (quote == '\'' && c == quote && next == quote) ||
			(quote == '"' && c == '\\' && (next == quote || next == c)):
			unescaped = append(unescaped, r.text[start:r.at]...)
			r.at++
			start = r.at
		case quote == '"' && c == '\\':
			return false
		case c == quote:
			n.Text = r.text[start:r.at]
			if unescaped != nil {
				n.Text = string(unescaped) + n.Text
			}
			r.at++
			return true
		}
	}
	return false
}

// literal reads a | or |- block whose first line has text, and whose blank lines are empty.
func (r *plainReader) literal(n *Node, parentIndent int) bool {
	r.place(n)
	n.Kind, n.Style = String, Block
	header := r.restOfLine()
	if header != "|" && header != "|-" {
		return false
	}
	r.nextLine()
	first := r.restOfLine()
	margin := first[:len(first)-len(strings.TrimLeft(first, " "))]
	if len(margin) <= parentIndent || margin == first {
		return false
	}
	var text strings.Builder
	breaks := 0
	for ; r.at < len(r.text); r.nextLine() {
		line := r.restOfLine()
		content, inside := strings.CutPrefix(line, margin)
		if line != "" && strings.TrimLeft(line, " ") == "" || r.at+len(line) == len(r.text) {
			return false
		}
		if line != "" && !inside {
			break
		}
		if line != "" {
			text.WriteString(strings.Repeat("\n", breaks))
			text.WriteString(content)
			breaks = 0
		}
		breaks++
	}
	if header == "|" {
		text.WriteByte('\n')
	}
	n.Text = text.String()
	r.skipBlankLines()
	return true
}
