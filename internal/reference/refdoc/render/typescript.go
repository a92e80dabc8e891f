package render

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

const typeScriptHead = "// " + Mark + ". Do not edit.\n"

// declarations writes the types of all pages side by side, or each page in a namespace if two disagree about a name.
func declarations(pages []*refdoc.Page) []byte {
	var shared []string
	own := make([][]string, len(pages))
	declared, clash := map[string]string{}, false
	for i, p := range pages {
		for j, s := range p.Sections {
			wording := s.Wording
			if j == 0 {
				wording = p.Wording
			}
			body := declaration(s)
			text := comment("", wording.Description, tags(j == 0 && p.Deprecated, s.Since, &s.Constraints)) + body
			own[i] = append(own[i], text)
			if earlier, ok := declared[s.Title]; !ok {
				declared[s.Title] = body
				shared = append(shared, text)
			} else if earlier != body {
				clash = true
			}
		}
	}
	// A type named Record on one page would hide the built-in one from the others.
	if !clash && (declared["Record"] == "" || len(pages) == 1) {
		return []byte(typeScriptHead + "\n" + strings.Join(shared, "\n"))
	}
	out := []byte(typeScriptHead)
	for i, name := range namespaces(pages) {
		out = fmt.Appendf(out, "\nexport namespace %s {\n", name)
		for line := range strings.Lines(strings.Join(own[i], "\n")) {
			if line != "\n" {
				out = append(out, "  "...)
			}
			out = append(out, line...)
		}
		out = append(out, "}\n"...)
	}
	return out
}

func declarationsIndex(pages []*refdoc.Page) []byte {
	out := []byte(typeScriptHead + "\n")
	for i, name := range namespaces(pages) {
		out = fmt.Appendf(out, "export type * as %s from \"./%s.js\";\n", name, pages[i].File)
	}
	return out
}

// namespaces names each page like BatchV1Job.
func namespaces(pages []*refdoc.Page) []string {
	var names []string
	for _, p := range pages {
		base := refdoc.Identifier(refdoc.GroupName(p.Group) + " " + p.Version + " " + p.Title)
		name := base
		for i := 2; slices.Contains(names, name); i++ {
			name = base + strconv.Itoa(i)
		}
		names = append(names, name)
	}
	return names
}

func declaration(s *refdoc.Section) string {
	var out strings.Builder
	out.WriteString("export interface " + s.Title + " {\n")
	for _, f := range s.Fields {
		notes := tags(f.Deprecated, f.Since, &f.Constraints)
		for _, gate := range f.Gates {
			notes = slices.Insert(notes, 0, "Feature gate: "+gate.String())
		}
		optional := "?"
		if f.Required {
			optional = ""
		}
		out.WriteString(comment("  ", f.Description, notes) + "  " + propertyName(f.Name) + optional + ": " + f.Type + ";\n")
	}
	if s.Open {
		out.WriteString("  [field: string]: unknown;\n")
	}
	return harmless.Source(out.String()) + "}\n" // Keys and enum values are in quotes, where its escapes mean the same.
}

func propertyName(name string) string {
	plain := name != "" && name[0] > '9' && !strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || !isWord(byte(r)) && r != '_' })
	if plain {
		return name
	}
	quoted, _ := json.Marshal(name) // A string always encodes.
	return string(quoted)
}

// tags lists what a comment says after the description. The type already says which values are allowed.
func tags(deprecated bool, since string, c *refdoc.Constraints) []string {
	var lines []string
	for _, f := range c.Facts() {
		line := f.Label
		if len(f.Values) > 0 {
			line += ": " + strings.Join(f.Values, ", ")
		}
		if f.Note != "" {
			line += " (" + f.Note + ")"
		}
		if f.Label != "Default" && f.Label != "One of" && f.Label != "Must be" {
			lines = append(lines, "- "+strings.ReplaceAll(line, "@", `\@`))
		}
	}
	if c.Default != nil {
		lines = append(lines, "@default "+string(c.Default))
	}
	if since != "" {
		lines = append(lines, "@since "+since)
	}
	if deprecated {
		lines = append(lines, "@deprecated")
	}
	return lines
}

// comment writes a documentation comment, which nothing in the text can end or add a tag to.
func comment(indent, description string, notes []string) string {
	text := strings.TrimSpace(strings.ReplaceAll(description, "@", `\@`) + "\n\n" + strings.Join(notes, "\n"))
	if text == "" {
		return ""
	}
	text = strings.ReplaceAll(harmless.Source(text), "*/", `*\/`)
	if !strings.Contains(text, "\n") {
		return indent + "/** " + text + " */\n"
	}
	out := indent + "/**\n"
	for line := range strings.SplitSeq(text, "\n") {
		out += strings.TrimRight(indent+" * "+line, " \t") + "\n"
	}
	return out + indent + " */\n"
}
