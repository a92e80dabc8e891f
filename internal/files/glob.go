package files

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// asGlob respells one of git's patterns for doublestar, in which braces are special and named classes unknown.
// It reports false for one that git would match with nothing, such as an open bracket.
func asGlob(pattern string) (glob string, ok bool) {
	var out strings.Builder
	for pattern != "" {
		piece, rest := pattern[:1], pattern[1:]
		switch piece {
		case "{", "}":
			piece = `\` + piece
		case `\`:
			if rest == "" {
				return "", false
			}
			piece, rest = pattern[:2], pattern[2:]
		case "*":
			rest = strings.TrimLeft(rest, "*")
			atStart := out.Len() == 0 || strings.HasSuffix(out.String(), "/")
			if len(pattern)-len(rest) > 1 && atStart && (rest == "" || rest[0] == '/') {
				piece = "**"
			}
		case "[":
			if piece, rest, ok = class(rest); !ok {
				return "", false
			}
		}
		out.WriteString(piece)
		pattern = rest
	}
	return out.String(), true
}

// class reads what follows an opening bracket, and spells out the members in ASCII one by one. None is a slash.
func class(text string) (glob, rest string, ok bool) {
	members := "["
	if text != "" && (text[0] == '!' || text[0] == '^') {
		members, text = "[!/", text[1:]
	}
	add := func(r rune) {
		if r != '/' {
			members += `\` + string(r)
		}
	}
	chars, previous := []rune(text), rune(0)
	for i := 0; i < len(chars); i++ {
		c := chars[i]
		name, isNamed := className(string(chars[i:]))
		switch {
		case c == ']' && i > 0:
			return members + "\x00]", string(chars[i+1:]), true // No name has a NUL, and no class may be empty.
		case isNamed:
			named, err := regexp.Compile("[[:" + name + ":]]")
			if err != nil {
				return "", "", false
			}
			for r := rune(1); r < 128; r++ {
				if named.MatchString(string(r)) {
					add(r)
				}
			}
			i, previous = i+len(name)+3, 0
		case c == '-' && previous != 0 && i+1 < len(chars) && chars[i+1] != ']':
			i++
			if chars[i] == '\\' && i+1 < len(chars) {
				i++
			}
			for r := previous; r <= chars[i]; r++ {
				add(r)
			}
			previous = 0
		default:
			if c == '\\' && i+1 < len(chars) {
				i++
			}
			previous = chars[i]
			add(previous)
		}
	}
	return "", "", false
}

// className reads the name in [:digit:].
func className(text string) (name string, ok bool) {
	name, opened := strings.CutPrefix(text, "[:")
	name, _, _ = strings.Cut(name, "]")
	name, closed := strings.CutSuffix(name, ":")
	return name, opened && closed
}

// byteWise makes a character of each byte, since those are what git's ? and brackets match.
func byteWise(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return text
	}
	spread, _ := charmap.ISO8859_1.NewDecoder().String(text) // Every byte has a character there.
	return spread
}
