package edit

import "strings"

type tokenKind uint8

const (
	comment tokenKind = iota
	scalar
	property // an anchor or a tag
	alias
	opener
	closer
	comma
	colon
	dash
	documentEnd
)

// token is a piece of text that a parser has already accepted. The lexer only finds where things end,
// which the parser does not say; whatever it gets wrong is caught when the result is parsed again.
type token struct {
	kind       tokenKind
	first      bool // on its line
	depth      int  // of the brackets around it
	column     int  // in bytes, from 0
	start, end int
}

type lexer struct {
	text      string
	at, line  int // line is the offset at which the current one starts
	depth     int
	holder    int // the column of the key or dash whose value comes next
	tokens    []token
	lineEmpty bool
}

func lex(text string) []token {
	l := lexer{text: text, holder: -1, lineEmpty: true}
	for l.at < len(text) {
		switch text[l.at] {
		case '\n':
			l.at++
			l.line, l.lineEmpty = l.at, true
		case ' ', '\t', '\r':
			l.at++
		default:
			t := token{first: l.lineEmpty, column: l.at - l.line, start: l.at, depth: l.depth}
			t.kind, t.end = l.scan(t.column)
			t.depth = min(t.depth, l.depth)
			l.add(t)
		}
	}
	return l.tokens
}

func (l *lexer) add(t token) {
	l.tokens, l.at, l.lineEmpty = append(l.tokens, t), t.end, false
	if i := strings.LastIndexByte(l.text[t.start:t.end], '\n'); i >= 0 {
		l.line = t.start + i + 1
	}
}

func (l *lexer) blankAt(i int) bool {
	return i >= len(l.text) || strings.IndexByte(" \t\r\n", l.text[i]) >= 0
}

func (l *lexer) scan(column int) (kind tokenKind, end int) {
	c, next := l.text[l.at], l.at+1
	switch {
	case c == '#':
		return comment, lineEnd(l.text, l.at)
	case c == '[' || c == '{':
		l.depth++
		return opener, next
	case l.depth > 0 && (c == ']' || c == '}'):
		l.depth--
		return closer, next
	case l.depth > 0 && c == ',':
		return comma, next
	case c == ':' && (l.depth > 0 || l.blankAt(next)):
		if l.depth == 0 && len(l.tokens) > 0 {
			l.holder = l.tokens[len(l.tokens)-1].column
		}
		return colon, next
	case c == '-' && l.depth == 0 && l.blankAt(next):
		l.holder = column
		return dash, next
	case column == 0 && strings.HasPrefix(l.text[l.at:], "...") && l.blankAt(l.at+3):
		l.holder = -1
		return documentEnd, l.at + 3
	case c == '&' || c == '!':
		return property, l.word()
	case c == '*':
		return alias, l.word()
	case c == '"' || c == '\'':
		return scalar, l.quoted(c)
	case l.depth == 0 && (c == '|' || c == '>'):
		return scalar, l.block()
	}
	return scalar, l.plain()
}

func (l *lexer) word() int {
	end := l.at + 1
	for !l.blankAt(end) && strings.IndexByte(",[]{}", l.text[end]) < 0 {
		end++
	}
	return end
}

func (l *lexer) quoted(quote byte) int {
	for i := l.at + 1; i < len(l.text); i++ {
		switch c := l.text[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(l.text[i:], "''"):
			i++
		case c == quote:
			return i + 1
		}
	}
	return len(l.text)
}

// block finds the end of a | or > scalar. A comment on its first line counts as part of it.
func (l *lexer) block() int {
	header, end := l.text[l.at:l.word()], lineEnd(l.text, l.at)
	content := -1
	if i := strings.IndexAny(header, "123456789"); i >= 0 {
		content = max(l.holder, 0) + int(header[i]-'0')
	}
	for at := nextLine(l.text, end); at < len(l.text); at = nextLine(l.text, at) {
		line := l.text[at:lineEnd(l.text, at)]
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if indent == len(line) {
			if strings.Contains(header, "+") || (content >= 0 && indent > content) {
				end = at + len(line)
			}
			continue
		}
		if content < 0 {
			content = max(indent, l.holder+1)
		}
		if indent < content {
			break
		}
		end = at + len(line)
	}
	return end
}

// plain finds the end of an unquoted scalar, which goes on over the lines that are indented under it.
func (l *lexer) plain() int {
	end, line := l.at+1, -1
	for i := end; i < len(l.text); i++ {
		switch c := l.text[i]; {
		case c == '\n':
			line = i + 1
		case l.blankAt(i):
		case line >= 0 && l.depth == 0 && i-line <= max(l.holder, 0),
			c == '#' && l.blankAt(i-1),
			c == ':' && l.blankAt(i+1),
			l.depth > 0 && strings.IndexByte(",[]{}", c) >= 0:
			return end
		default:
			end, line = i+1, -1
		}
	}
	return end
}

// lineEnd is where the line around at stops, before its line ending.
func lineEnd(text string, at int) int {
	i := strings.IndexByte(text[at:], '\n')
	if i < 0 {
		return len(text)
	}
	if i > 0 && text[at+i-1] == '\r' {
		i--
	}
	return at + i
}

func nextLine(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// comments lists the comments among the tokens, that on the first line of a block scalar included.
func comments(text string, tokens []token) []token {
	var found []token
	for _, t := range tokens {
		if c := text[t.start]; t.kind == scalar && (c == '|' || c == '>') {
			end := lineEnd(text, t.start)
			if i := strings.IndexByte(text[t.start:end], '#'); i >= 0 {
				found = append(found, token{start: t.start + i, end: end})
			}
		} else if t.kind == comment {
			found = append(found, t)
		}
	}
	return found
}
