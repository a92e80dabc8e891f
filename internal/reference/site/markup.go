package site

import (
	"embed"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"prose": proseSpans, "yaml": yamlSpans, "counted": phrase.Count, "join": strings.Join}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
})

// render fills a template. They are the program's own, so a failure is a fault in it.
func render[View any](name string, view View) template.HTML {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, view); err != nil {
		panic(err)
	}
	return template.HTML(out.String()) //nolint:gosec // The template has escaped it.
}

// span is a run of text, which its sort may set apart.
type span struct{ Sort, Text string }

var (
	wrappedLine = regexp.MustCompile(`^ {0,3}[^\s|` + "`" + `]`)
	listItem    = regexp.MustCompile(`^ *([-*+]|\d+[.)]) `)
	blankLines  = regexp.MustCompile(` *\n\s*\n ?`)
	codeOrLink  = regexp.MustCompile("``+|`[^`\n]+`|https?://[^\\s<>\"'`()[\\]{}]*[\\w/#=-]")
)

// proseSpans finds a description's code and web addresses, and joins up the lines that were only wrapped.
func proseSpans(text string) (spans []span) {
	if text = strings.TrimSpace(text); strings.Contains(text, "\n") {
		var joined strings.Builder
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			switch {
			case i == 0:
			case len(lines[i-1]) >= 40 && wrappedLine.MatchString(line) && !listItem.MatchString(line):
				line = " " + strings.TrimLeft(line, " ")
			default:
				line = "\n" + line
			}
			joined.WriteString(line)
		}
		text = blankLines.ReplaceAllString(joined.String(), "\n\n")
	}
	at := 0
	for _, found := range codeOrLink.FindAllStringIndex(text, -1) {
		own := span{"link", text[found[0]:found[1]]}
		if strings.HasPrefix(own.Text, "``") {
			continue
		} else if own.Text[0] == '`' {
			own = span{"code", strings.Trim(own.Text, "`")}
		}
		spans, at = append(spans, span{"", text[at:found[0]]}, own), found[1]
	}
	return append(spans, span{"", text[at:]})
}

var yamlKey = regexp.MustCompile(`(?s)^([\s-]*)([\w./-]+)(:(?:\s.*)?)$`)

// yamlSpans finds keys and comments. It only divides the text, so what is copied is what was given.
func yamlSpans(text string) (spans []span) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			spans = append(spans, span{"comment", line})
		} else if m := yamlKey.FindStringSubmatch(line); m != nil {
			spans = append(spans, span{"", m[1]}, span{"key", m[2]}, span{"", m[3]})
		} else {
			spans = append(spans, span{"", line})
		}
	}
	return spans
}

// wordDiffs remembers diffs, since every workload shares the wording of a pod. It is safe for concurrent use.
type wordDiffs struct{ known sync.Map }

// between shows the edits, with some words around each.
func (w *wordDiffs) between(before, after string) template.HTML {
	key := [2]string{before, after}
	if known, ok := w.known.Load(key); ok {
		return known.(template.HTML)
	}
	const context = 12
	var spans []span
	if before, after = strings.Join(strings.Fields(before), " "), strings.Join(strings.Fields(after), " "); before != after {
		edits := history.Words(before, after)
		for i, e := range edits {
			if e.Edit == history.Kept {
				e.Text = phrase.Elide(e.Text, i, len(edits), context)
			}
			spans = append(spans, span{[...]string{history.Deleted: "del", history.Inserted: "ins"}[e.Edit], e.Text})
		}
	}
	words := render("words", spans)
	w.known.Store(key, words)
	return words
}

// typeBadge is a field's type, like []Container, with what colours it.
type typeBadge struct{ Wrappers, Name, Colour string }

var wrappers = regexp.MustCompile(`^(\[\]|map\[string\])*`)

func badgeOf(s *openapi.Schema) typeBadge {
	plain := refdoc.PlainType(s)
	badge := typeBadge{Wrappers: wrappers.FindString(plain), Colour: "mixed"}
	badge.Name = plain[len(badge.Wrappers):]
	if slices.Contains([]string{"string", "integer", "number", "boolean", "object"}, badge.Name) {
		badge.Colour = badge.Name
	}
	if name := refdoc.ShortName(s.Element()); name != "" && (badge.Name == "object" || badge.Name == "int or string" || strings.HasSuffix(name, "Time")) {
		badge.Name = name
	}
	return badge
}

// segment spells a name within an anchor, as the script does. No anchor of a field starts with _, which the page's own do.
func segment(name string) string {
	var out strings.Builder
	for i, c := range []byte(name) {
		if c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '-' || c == '_' && i > 0 {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	return out.String()
}

func anchorOf(path []string) string {
	segments := make([]string, len(path))
	for i, name := range path {
		segments[i] = segment(name)
	}
	return strings.Join(segments, ".")
}
