// Package harmless spells out whatever in a user's text could move the cursor, start a line or reorder what is shown.
package harmless

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

func acts(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r)
}

// Line makes a text one line of a report or a log, with Go's escapes.
func Line(text string) string {
	unsafe := func(r rune) bool { return acts(r) || r == utf8.RuneError }
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unsafe(r) {
			quoted := fmt.Sprintf("%+q", text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// Source is for generated files. It keeps line feeds and tabs, and uses the escapes that JSON and TypeScript share.
func Source(text string) string {
	unsafe := func(r rune) bool { return acts(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unsafe(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
