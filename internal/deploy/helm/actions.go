package helm

import (
	"iter"
	"strings"
)

// word is a token of a template's action: a name with its fields, a literal, or a piece of punctuation.
type word struct {
	at   int
	text string
}

func (w word) end() int { return w.at + len(w.text) }

const spaces = " \t\r\n"

// actions yields the words of each action of a template, without the trim markers. It leaves out comments, and stops
// at an action that is not closed. Go's parser does not say where an action or an operand ends, so it cannot serve here.
func actions(template string) iter.Seq[[]word] {
	return func(yield func([]word) bool) {
		var words []word
		for at := 0; at >= 0; {
			open := strings.Index(template[at:], "{{")
			if open < 0 {
				return
			}
			words, at = readAction(template, at+open+len("{{"), words[:0])
			if at >= 0 && len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

// readAction starts after the opening braces. It gives the offset after the action, or -1 if the action does not end.
func readAction(template string, at int, words []word) ([]word, int) {
	if rest := template[at:]; len(rest) > 1 && rest[0] == '-' && isSpace(rest[1]) {
		at += 2
	}
	if strings.HasPrefix(template[at:], "/*") {
		if length := strings.Index(template[at+2:], "*/"); length >= 0 {
			return nil, at + 2 + length
		}
		return nil, -1
	}
	for at < len(template) {
		switch rest := template[at:]; {
		case strings.HasPrefix(rest, "}}"):
			return words, at + len("}}")
		case isSpace(rest[0]) && strings.HasPrefix(rest[1:], "-}}"):
			return words, at + len(" -}}")
		case isSpace(rest[0]):
			at++
		default:
			words = append(words, word{at, rest[:wordLength(rest)]})
			at = words[len(words)-1].end()
		}
	}
	return nil, -1
}

func isSpace(c byte) bool { return strings.IndexByte(spaces, c) >= 0 }

func wordLength(text string) int {
	switch quote := text[0]; {
	case strings.HasPrefix(text, ":="):
		return 2
	case quote == '"' || quote == '\'' || quote == '`':
		for i := 1; i < len(text); i++ {
			if text[i] == quote {
				return i + 1
			} else if text[i] == '\\' && quote != '`' {
				i++
			}
		}
		return len(text)
	}
	// Go needs no space between a keyword and a field or a variable, as in {{range.Items}} and {{if$x}}.
	delimiters := spaces + "()|,:=}\"'`$"
	if isLetter := text[0] >= 'a' && text[0] <= 'z'; isLetter {
		delimiters += "."
	} else if text[0] != '$' && strings.IndexByte(delimiters, text[0]) >= 0 {
		return 1
	}
	if length := strings.IndexAny(text[1:], delimiters); length >= 0 {
		return length + 1
	}
	return len(text)
}

// operandEnd is the offset after the operand with which some words start, or 0 if they start with none.
func operandEnd(words []word) int {
	depth := 0
	for i, w := range words {
		switch {
		case w.text == "(":
			depth++
		case depth == 0 && (w.text == ")" || w.text == "|"):
			return 0
		case w.text == ")":
			depth--
		}
		hasField := i+1 < len(words) && words[i+1].at == w.end() && words[i+1].text[0] == '.'
		if depth == 0 && !hasField {
			return w.end()
		}
	}
	return 0
}
