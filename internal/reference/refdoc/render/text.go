package render

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/kubelore/kubelore/internal/base/harmless"
)

// Text from a schema is never markup. Code spans stay code and web addresses become links;
// every other character is escaped, in a way that GitHub's Markdown and MDX read alike.

// escape makes text literal anywhere within a line. A table also needs inTable.
func escape(text string) string {
	text = harmless.Source(text)
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		if c == '\n' {
			out.WriteString("<br/>")
			continue
		}
		if isSpecial(text, i) {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func isSpecial(text string, i int) bool {
	next := byte(' ')
	if i+1 < len(text) {
		next = text[i+1]
	}
	switch text[i] {
	case '\\', '`', '*', '[', ']', '<', '>', '{', '}', '&', '~', '$', '#', '@':
		return true
	case '_':
		return i == 0 || !isWord(text[i-1]) || !isWord(next)
	case '!': // It would make a link that follows it an image.
		return i+1 == len(text)
	case ':': // It starts an emoji, a directive or the rest of an address.
		return next != ' '
	case '%': // With a brace it starts a tag of Liquid or Hugo.
		return i > 0 && text[i-1] == '{'
	case '.':
		return i >= 3 && strings.EqualFold(text[i-3:i], "www")
	}
	return false
}

func isWord(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' }

// code shows text as code, in a table or outside one.
func code(text string) string {
	text = harmless.Source(text)
	// Backticks cannot protect these: tables disagree about an escaped pipe, and site generators read their own tags first.
	if strings.TrimSpace(text) != text || text == "" || strings.ContainsAny(text, "\n`") || strings.Contains(text, `\|`) ||
		strings.Contains(text, "{{") || strings.Contains(text, "{%") {
		return "<code>" + escape(text) + "</code>"
	}
	return "`" + text + "`"
}

// inTable protects the pipes of rendered text, which a table reads before anything else.
func inTable(markup string) string { return strings.ReplaceAll(markup, "|", `\|`) }

// cell renders a description on one line, for a table.
func cell(text string) string { return strings.Join(paragraphs(text), "<br/><br/>") }

// block renders a description as paragraphs.
func block(text string) string {
	all := paragraphs(text)
	for i, p := range all {
		all[i] = disarmStart(p)
	}
	return strings.Join(all, "\n\n")
}

// disarmStart keeps the start of a paragraph from being read as a list, a rule, or an import of MDX.
func disarmStart(line string) string {
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	switch {
	case strings.HasPrefix(line, "import"), strings.HasPrefix(line, "export"):
		return fmt.Sprintf("&#%d;%s", line[0], line[1:])
	case strings.ContainsAny(line[:1], "-+="):
		return `\` + line
	case digits > 0 && digits < len(line) && (line[digits] == '.' || line[digits] == ')'):
		return line[:digits] + `\` + line[digits:]
	}
	return line
}

// paragraphs divides text at blank lines. It joins lines that were only wrapped, and keeps the breaks of lists and examples.
func paragraphs(text string) []string {
	var all, lines []string
	flush := func() {
		for i, line := range lines {
			trimmed := strings.TrimLeft(line, " \t")
			indent := len(strings.ReplaceAll(line[:len(line)-len(trimmed)], "\t", "  "))
			if i == 0 && indent == 1 {
				indent = 0 // Old generators put a space after each line break.
			}
			lines[i] = strings.Repeat("&nbsp;", indent) + inline(trimmed)
		}
		if len(lines) > 0 {
			all = append(all, strings.Join(lines, "<br/>"))
		}
		lines = nil
	}
	var previous string
	fenced := false
	for line := range strings.SplitSeq(harmless.Source(text), "\n") {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		fence := strings.HasPrefix(strings.TrimSpace(line), "```")
		switch {
		case line == "":
			flush()
		case len(lines) == 0 || fenced || fence || !continues(previous, line):
			lines = append(lines, line)
		default:
			lines[len(lines)-1] += " " + strings.TrimSpace(line)
		}
		previous, fenced = line, fenced != fence
	}
	flush()
	return all
}

// continues reports whether a line carries on the one before, which ran out of room.
func continues(previous, line string) bool {
	const shortLine = 45
	trimmed := strings.TrimLeft(line, " \t")
	marker, _, _ := strings.Cut(trimmed, " ")
	if number := strings.TrimRight(marker, ".)"); marker == "-" || marker == "*" || marker == "+" || number != marker && strings.Trim(number, "0123456789") == "" {
		return false
	}
	return len(previous)+len(marker) >= shortLine && !strings.HasPrefix(line, "\t") && trimmed[0] != '|'
}

// inline renders one line.
func inline(line string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(line); i++ {
		var markup string
		end := i
		switch {
		case line[i] == '`':
			markup, end = codeSpan(line, i)
		case line[i] == 'h' && (i == 0 || !isWord(line[i-1])):
			markup, end = address(line, i)
		}
		if markup != "" {
			out.WriteString(escape(line[done:i]) + markup)
			done = end
		}
		i = max(i, end-1)
	}
	return out.String() + escape(line[done:])
}

// codeSpan reads the code span that starts at i. Without one, it passes over the backticks.
func codeSpan(line string, i int) (markup string, end int) {
	run := func(at int) int { return len(line) - len(strings.TrimLeft(line[at:], "`")) }
	open := run(i)
	for at := open; at < len(line); at++ {
		if line[at] == '`' {
			closed := run(at)
			if closed-at == open-i {
				return code(line[open:at]), closed
			}
			at = closed
		}
	}
	return "", open
}

// address reads the web address that starts at i, if there is one.
func address(line string, i int) (markup string, end int) {
	rest := line[i:]
	if !strings.HasPrefix(rest, "https://") && !strings.HasPrefix(rest, "http://") {
		return "", i
	}
	if stop := strings.IndexFunc(rest, func(r rune) bool {
		return r > unicode.MaxASCII || !isWord(byte(r)) && !strings.ContainsRune("-._~:/?#@!$&+,;=%", r)
	}); stop >= 0 {
		rest = rest[:stop]
	}
	rest = strings.TrimRight(rest, ".,:;?!")
	if strings.HasSuffix(rest, "//") {
		return "", i
	}
	text := strings.NewReplacer(`\:`, ":", `\#`, "#", `\.`, ".").Replace(escape(rest)) // Within a link they start nothing.
	return "[" + text + "](" + strings.ReplaceAll(rest, "&", "&amp;") + ")", i + len(rest)
}
