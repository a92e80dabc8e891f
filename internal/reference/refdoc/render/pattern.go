package render

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
)

// A CRD's patterns are Go's, and those of JSON Schema are JavaScript's. Editors read them with or without the u flag,
// and kubeconform with Go again, so a pattern is written in what all three share.

// shared matches the patterns that are in that syntax already.
var shared = sync.OnceValue(func() *regexp.Regexp {
	const (
		escaped = `\\(?:[nrtfv^$\\.*+?()\[\]{}|/]|x[0-9a-fA-F]{2})`
		set     = `\\[dDwWsS]`
		member  = `(?:[^\\\[\]\x{10000}-\x{10FFFF}-]|\\-|` + escaped + `)`
		class   = `\[\^?(?:-?(?:` + set + `|` + member + `(?:-` + member + `)?)+-?|-)\]`
		atom    = `(?:[^\\\[\]{}()*+?|^$\x{10000}-\x{10FFFF}]|` + escaped + `|` + set + `|` + class + `|\))`
		repeat  = `(?:(?:[*+?]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\})\??)?`
	)
	return regexp.MustCompile(`^(?:` + atom + repeat + `|\((?:\?:)?|[|^$]|\\[bB])*$`)
})

// portable is false for a pattern that cannot be written so.
func portable(pattern string) (string, bool) {
	if shared().MatchString(pattern) {
		return pattern, true
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return "", false
	}
	var w patternWriter
	w.write(parsed)
	return w.String(), !w.failed
}

type patternWriter struct {
	strings.Builder
	failed bool
}

func (w *patternWriter) write(re *syntax.Regexp) {
	fixed := map[syntax.Op]string{
		syntax.OpEmptyMatch: "", syntax.OpAnyCharNotNL: `[^\n]`, syntax.OpAnyChar: `[\s\S]`, syntax.OpBeginText: "^", syntax.OpEndText: "$",
		syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	}
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			w.literal(r, re.Flags&syntax.FoldCase != 0)
		}
	case syntax.OpCharClass:
		w.class(re.Rune)
	case syntax.OpCapture:
		w.group(re.Sub[0], true)
	case syntax.OpConcat:
		for _, part := range re.Sub {
			w.group(part, part.Op == syntax.OpAlternate)
		}
	case syntax.OpAlternate:
		for i, branch := range re.Sub {
			if i > 0 {
				w.WriteByte('|')
			}
			w.write(branch)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		w.repeat(re)
	default:
		text, known := fixed[re.Op]
		w.WriteString(text)
		w.failed = w.failed || !known
	}
}

func (w *patternWriter) group(re *syntax.Regexp, needed bool) {
	if !needed {
		w.write(re)
		return
	}
	w.WriteString("(?:")
	w.write(re)
	w.WriteByte(')')
}

func (w *patternWriter) repeat(re *syntax.Regexp) {
	of := re.Sub[0]
	w.group(of, of.Op != syntax.OpCharClass && of.Op != syntax.OpCapture && (of.Op != syntax.OpLiteral || len(of.Rune) > 1))
	switch {
	case re.Op != syntax.OpRepeat:
		w.WriteString(map[syntax.Op]string{syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?"}[re.Op])
	case re.Max < 0:
		fmt.Fprintf(&w.Builder, "{%d,}", re.Min)
	default:
		fmt.Fprintf(&w.Builder, "{%d,%d}", re.Min, re.Max)
	}
}

func (w *patternWriter) literal(r rune, anyCase bool) {
	if !anyCase || unicode.SimpleFold(r) == r {
		w.character(r, `\.+*?()|[]{}^$`)
		return
	}
	ranges := []rune{r, r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		ranges = append(ranges, other, other)
	}
	w.class(ranges)
}

// class takes pairs of the first and the last character of a range.
func (w *patternWriter) class(ranges []rune) {
	if len(ranges) == 0 {
		w.failed = true
		return
	}
	w.WriteByte('[')
	if ranges[len(ranges)-1] == unicode.MaxRune && ranges[0] == 0 && len(ranges) > 2 {
		w.WriteByte('^')
		ranges = slices.Clone(ranges[1 : len(ranges)-1])
		for i := range ranges {
			ranges[i] += rune(1 - 2*(i%2))
		}
	}
	for pair := range slices.Chunk(ranges, 2) {
		w.character(pair[0], `\[]^-`)
		if pair[1] != pair[0] {
			w.WriteByte('-')
			w.character(pair[1], `\[]^-`)
		}
	}
	w.WriteByte(']')
}

func (w *patternWriter) character(r rune, special string) {
	const lastInOneUnit = 0xFFFF // Without the u flag JavaScript sees two characters in any later one.
	switch {
	case r > lastInOneUnit || utf16.IsSurrogate(r):
		w.failed = true
	case r < ' ' || r == unicode.MaxASCII:
		fmt.Fprintf(&w.Builder, `\x%02x`, r)
	case strings.ContainsRune(special, r):
		w.WriteString(`\` + string(r))
	default:
		w.WriteRune(r)
	}
}
