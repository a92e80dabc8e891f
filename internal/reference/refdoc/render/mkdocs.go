package render

import (
	"fmt"
	"strings"
)

// dialect respells what this package has rendered for the generator. MkDocs reads Python-Markdown, where a backslash
// escapes only some characters, and a table leaves the pipes in a code span alone.
func (m markdown) dialect(markup string) string {
	if m.Generator != MkDocs {
		return markup
	}
	var out strings.Builder
	closing := "" // the line that ends the front matter or the code block that is open
	for line := range strings.Lines(markup) {
		switch {
		case closing != "":
			if line == closing {
				closing = ""
			}
		case line == "---\n" && out.Len() == 0:
			closing = line
		case line == "```yaml\n":
			closing = "```\n"
		default:
			line = pythonMarkdown(line)
		}
		out.WriteString(line)
	}
	return out.String()
}

func pythonMarkdown(line string) string {
	mayBeMath := strings.Count(line, `\$`) > 1
	var out strings.Builder
	for i := 0; i < len(line); i++ {
		switch rest := line[i+1:]; {
		case line[i] == '\\' && rest != "":
			i++
			out.WriteString(literal(line[i], mayBeMath))
		case line[i] == '`' && strings.Contains(rest, "`"):
			span, _, _ := strings.Cut(rest, "`")
			i += len(span) + 1
			span = strings.ReplaceAll(span, `\|`, "|") // Only a table has put it there.
			if strings.HasSuffix(span, `\`) {          // To a table it would escape the backtick.
				out.WriteString(pythonMarkdown("<code>" + inTable(escape(span)) + "</code>"))
			} else {
				out.WriteString("`" + span + "`")
			}
		default:
			out.WriteByte(line[i])
		}
	}
	return out.String()
}

// literal spells a character that was escaped. Common extensions give most of them a meaning, and none reads an entity.
func literal(c byte, mayBeMath bool) string {
	switch {
	case c == '&':
		return "&amp;"
	case c == '<':
		return "&lt;"
	case c == '$' && !mayBeMath:
		return "$"
	case strings.IndexByte("*_[]>#+-.!", c) >= 0:
		return `\` + string(c)
	}
	return fmt.Sprintf("&#%d;", c)
}
