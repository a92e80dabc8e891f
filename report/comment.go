package report

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// commentCode puts a user's text in a Markdown code span, where no markup, link or mention takes effect.
func commentCode(text string) string {
	text = harmless.Line(text)
	ticks := backticksFor(text, 1)
	if text == "" || strings.ContainsAny(text[:1]+text[len(text)-1:], "` ") {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// backticksFor is a run of backticks that the text does not hold.
func backticksFor(text string, least int) string {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(least, longest+1))
}

var (
	// A word keeps the spaces between its quotes.
	sentenceWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:"(?:[^"\\]|\\.)*"|[^ ])+`) })
	// Code has a character that prose does not, or the dots of a path or an address.
	looksLikeCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[^-'./,\pL\p{Nd}]|(?:^|\pL[\pL\d]|\d)\.\pL|(?i:^www\.)`)
	})
)

// commentText makes a sentence safe inside a line of Markdown. Each word that is more than a plain word is a code
// span, without the punctuation around it. Neighbours with only spaces between them share one.
func commentText(text string) string {
	var spans [][2]int
	for _, at := range sentenceWord().FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		bare := strings.TrimLeft(strings.TrimRight(word, ".,:;)?!"), "(")
		suggested := bare != "" && strings.HasSuffix(text[:at[0]], " you mean ")
		if !suggested && !looksLikeCode().MatchString(bare) {
			continue
		}
		start, end := withoutPunctuation(word)
		start, end = at[0]+start, at[0]+end
		if last := len(spans) - 1; last >= 0 && strings.Trim(text[spans[last][1]:start], " ") == "" {
			spans[last][1] = end
		} else {
			spans = append(spans, [2]int{start, end})
		}
	}
	var out strings.Builder
	done := 0
	for _, span := range spans {
		out.WriteString(text[done:span[0]] + commentCode(text[span[0]:span[1]]))
		done = span[1]
	}
	return out.String() + text[done:]
}

var codeSpan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("``[^`]+``|`[^`]+`") })

// commentProse is commentText for a schema's own words, whose code spans stay code spans.
func commentProse(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range codeSpan().FindAllStringIndex(text, -1) {
		before, after := text[done:at[0]], text[at[1]:]
		// A span that touches a word is part of it, and its backticks could pair up with those put around the word.
		opens := at[0] == 0 || strings.HasSuffix(before, " ") || strings.HasSuffix(before, " (")
		if rest, _, _ := strings.Cut(after, " "); opens && strings.Trim(rest, ".,:;)?!") == "" {
			out.WriteString(commentText(before) + commentCode(strings.Trim(text[at[0]:at[1]], "`")))
			done = at[1]
		}
	}
	return out.String() + commentText(text[done:])
}

// withoutPunctuation is the part of a word that is not the sentence's. Parentheses that pair up are the word's.
func withoutPunctuation(word string) (start, end int) {
	open := strings.Count(word, "(") - strings.Count(word, ")")
	for ; open > 0 && word[start] == '('; open-- {
		start++
	}
	for end = len(word); strings.IndexByte(".,:;?!", word[end-1]) >= 0 || (word[end-1] == ')' && open < 0); end-- {
		if word[end-1] == ')' {
			open++
		}
	}
	return start, end
}

// commentWithCode is commentText for a sentence that ends with an expression, which is quoted whole.
func commentWithCode(text, code string) string {
	words, ok := strings.CutSuffix(text, code)
	if !ok || commentText(code) == code {
		return commentText(text)
	}
	return commentText(words) + commentCode(code)
}

// commentChange is commentText for the message of a change.
func commentChange(c diff.Change) string {
	if c.Type != diff.Rule {
		return commentText(c.Message)
	}
	return commentWithCode(c.Message, strings.Join(strings.Fields(cmp.Or(c.After, c.Before)), " "))
}

// fenced writes a code block.
func (s *sheet) fenced(indent, language, text string) {
	fence := backticksFor(text, 3)
	s.linef("%s%s%s", indent, fence, language)
	for line := range strings.Lines(text) {
		s.linef("%s%s", indent, harmless.Line(strings.TrimSuffix(line, "\n")))
	}
	s.linef("%s%s", indent, fence)
}
