package report

import (
	"cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"strings"
	"unicode"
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

// commentText makes a sentence safe inside a line of Markdown.
// From the first word that is more than a plain word to the last, it is a code span.
func commentText(text string) string {
	words := strings.Split(text, " ")
	first, last := -1, -1
	for i, word := range words {
		bare := strings.TrimLeft(strings.TrimRight(word, ".,:;)"), "(")
		if strings.HasPrefix(strings.ToLower(bare), "www.") || strings.ContainsFunc(bare, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-'./,", r)
		}) {
			last = i
			if first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return text
	}
	quoted := commentCode(strings.Join(words[first:last+1], " "))
	return strings.Join(append(append(words[:first:first], quoted), words[last+1:]...), " ")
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
