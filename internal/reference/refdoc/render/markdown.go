package render

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// markdown writes Markdown or MDX, which differ only in their comments.
type markdown struct {
	Renderer
	layout refdoc.Layout
	split  bool // whether each page is a file of its own

	homes   map[string]*refdoc.Page // by the anchors of their sections, if the pages are split
	current *refdoc.Page
}

// inFiles is for a reference whose pages are each a file.
func inFiles(r Renderer, ref *refdoc.Reference) markdown {
	m := markdown{Renderer: r, layout: ref.Layout, split: true, homes: map[string]*refdoc.Page{}}
	for _, p := range ref.Pages {
		for _, s := range p.Sections {
			m.homes[s.Anchor] = p
		}
	}
	return m
}

// href leads from the current page to an anchor.
func (m markdown) href(anchor string) string {
	if home := m.homes[anchor]; home != nil && home != m.current {
		return m.fileLink("../" + m.fileName(home) + "#" + anchor)
	}
	return "#" + anchor
}

const indexAnchor = "api-reference"

// writer gathers blocks, each followed by a blank line.
type writer struct{ bytes.Buffer }

func (w *writer) block(text string) {
	if text != "" {
		w.WriteString(text)
		w.WriteString("\n\n")
	}
}

func (w *writer) table(columns ...string) {
	w.row(columns...)
	w.WriteString("|" + strings.Repeat(" --- |", len(columns)) + "\n")
}

func (w *writer) row(cells ...string) {
	for _, c := range cells {
		w.WriteString("| ")
		w.WriteString(inTable(c))
		w.WriteByte(' ')
	}
	w.WriteString("|\n")
}

func (w *writer) endTable() { w.WriteByte('\n') }

func anchorTag(anchor string) string { return `<a id="` + anchor + `"></a>` }

func (m markdown) link(l refdoc.Link) string {
	return "[" + escape(l.Title) + "](" + m.href(l.Anchor) + ")"
}

// typeLink is the name of a type, as a link if the type is described anywhere.
func (m markdown) typeLink(t refdoc.TypeReference) string {
	if t.Link == "" && t.URL == "" {
		return code(t.Name)
	}
	return "[" + code(t.Name) + "](" + cmp.Or(t.URL, m.href(t.Link)) + ")"
}

// heading takes the level that it has on a page of its own.
func (m markdown) heading(w *writer, level int, title, anchor string) {
	if !m.split && anchor != indexAnchor {
		level++
	}
	text := strings.Repeat("#", level) + " " + escape(title)
	switch {
	case anchor == "", m.Generator == MkDocs && anchor == indexAnchor: // MkDocs makes that very anchor of the heading.
		w.block(text)
	case m.Generator == Hugo:
		w.block(text + " {#" + anchor + "}")
	case m.Generator == Docusaurus:
		w.block(text + ` \{#` + anchor + "}")
	default:
		w.block(anchorTag(anchor))
		w.block(text)
	}
}

// head starts a file. Hugo and Docusaurus draw the title themselves.
func (m markdown) head(w *writer, title, description, anchor string) {
	if m.HasFrontMatter() {
		matter := "---\n# " + Mark + ". Do not edit.\ntitle: " + yamlString(title) + "\n"
		if description != "" {
			matter += "description: " + yamlString(description) + "\n"
		}
		w.block(matter + "---")
		if m.Generator == MkDocs {
			m.heading(w, 1, title, anchor)
		} else if !m.split {
			w.block(anchorTag(anchor))
		}
		return
	}
	if m.Format == MDX {
		w.block("{/* " + Mark + ". Do not edit. */}")
	} else {
		w.block("<!-- " + Mark + ". Do not edit. -->")
	}
	m.heading(w, 1, title, anchor)
}

// yamlString quotes text for front matter. Themes do not all escape what they find there, so it holds no markup.
func yamlString(text string) string {
	encoded, _ := encode(strings.NewReplacer("<", "‹", ">", "›").Replace(harmless.Source(text))) // A string always encodes.
	return strings.ReplaceAll(strings.TrimSpace(string(encoded)), "{", `\u007b`)
}

func (m markdown) fileLink(name string) string {
	if m.Generator == Hugo {
		return `{{< relref "` + name + `" >}}`
	}
	return name
}

func (m markdown) pageLink(p *refdoc.Page) string {
	if m.split {
		return m.fileLink("./" + m.fileName(p))
	}
	return "#" + p.Anchor
}

func (m markdown) index(ref *refdoc.Reference) []byte {
	var w writer
	m.head(&w, "API reference", "", indexAnchor)
	for _, group := range ref.Groups() {
		w.block("## " + escape(group.Name))
		w.table("Kind", "Version", "Scope", "Description")
		for _, p := range group.Pages {
			version := escape(p.Version)
			if p.Deprecated {
				version += " (deprecated)"
			}
			w.row("["+escape(p.Title)+"]("+m.pageLink(p)+")", version, escape(p.Scope), cell(refdoc.Summary(p.Description)))
		}
		w.endTable()
	}
	return []byte(m.dialect(w.String()))
}

func (m markdown) page(p *refdoc.Page) []byte {
	var w writer
	title, back := p.Title, "#"+indexAnchor
	if m.HasFrontMatter() {
		title += " (" + p.Version + ")" // A menu lists the versions side by side.
	}
	if m.split {
		m.head(&w, title, refdoc.Summary(p.Description), p.Anchor)
		back = m.fileLink("../" + m.indexName())
	} else {
		m.heading(&w, 1, title, p.Anchor)
	}
	w.block(strings.Join(append(particulars(p), "[Index]("+back+")"), " · "))
	if p.Deprecated {
		w.block(strings.TrimSpace("> **Deprecated.** " + cell(p.Warning)))
	}
	w.block(description(p.Wording, block))
	if p.TextURL != "" {
		w.block("This page lacks the text of descriptions and CEL rules. It is in [the project's own CRDs](" + p.TextURL + ").")
	}
	example(&w, p)
	for i, s := range p.Sections {
		if i > 0 {
			m.heading(&w, 2, s.Title, s.Anchor)
		} else if m.split && m.HasFrontMatter() && m.Generator != MkDocs {
			m.heading(&w, 2, "Fields", s.Anchor) // A generator's title has no anchor, and its link checker knows only headings.
		}
		m.section(&w, s)
	}
	m.extras(&w, p)
	m.sensitive(&w, p)
	m.history(&w, p)
	return []byte(m.dialect(w.String()))
}

func particulars(p *refdoc.Page) []string {
	all := []string{code(p.APIVersion)}
	add := func(set bool, text string) {
		if set {
			all = append(all, text)
		}
	}
	add(p.Type != "", "Type "+code(p.Type))
	add(p.Scope != "", escape(p.Scope))
	add(p.Plural != "", "Resource "+codes(append([]string{p.Plural}, p.ShortNames...)))
	add(p.NoCRD, "From Go source alone")
	add(p.Storage, "Storage version")
	add(!p.Served && p.Custom, "Not served")
	add(!p.Served && !p.Custom, "Off by default")
	add(p.Release != "", "Release "+escape(p.Release))
	add(p.Since != "", "Since "+escape(p.Since))
	return all
}

func codes(values []string) string {
	spans := make([]string, len(values))
	for i, v := range values {
		spans[i] = code(v)
	}
	return strings.Join(spans, ", ")
}

func description(d refdoc.Wording, render func(string) string) string {
	if d.From != "" {
		return render(d.Description) + " *(As worded in " + d.From + ".)*"
	}
	return render(d.Description)
}

func (m markdown) section(w *writer, s *refdoc.Section) {
	var trail []string
	if s.Parent != nil {
		trail = append(trail, "↑ "+m.link(*s.Parent))
	}
	if len(s.AppearsOn) > 0 {
		links := make([]string, len(s.AppearsOn))
		for i, l := range s.AppearsOn {
			links[i] = m.link(l)
		}
		trail = append(trail, "Appears on: "+strings.Join(links, ", "))
	}
	if s.Since != "" {
		trail = append(trail, "Since "+escape(s.Since))
	}
	w.block(strings.Join(trail, " · "))
	w.block(description(s.Wording, block))
	w.block(strings.Join(facts(s.Facts()), "<br/>"))
	m.goType(w, s)
	switch {
	case s.SameAs != nil:
		w.block("It has the same fields as " + m.link(*s.SameAs) + ".")
		return
	case len(s.Fields) == 0:
		return
	case m.layout == refdoc.Paths:
		w.table("Name", "Type", "Description", "Required")
	default:
		w.table("Field", "Type", "Description")
	}
	for _, f := range s.Fields {
		m.field(w, f)
	}
	w.endTable()
}

// goType writes what only the Go source says of a section's type.
func (m markdown) goType(w *writer, s *refdoc.Section) {
	if s.Underlying != nil {
		w.block("*Underlying type*: " + m.typeLink(*s.Underlying))
	}
	if len(s.Inlines) > 0 {
		links := make([]string, len(s.Inlines))
		for i, t := range s.Inlines {
			links[i] = m.typeLink(t)
		}
		w.block("*Has the fields of*: " + strings.Join(links, ", "))
	}
	if len(s.EnumValues) > 0 {
		w.table("Value", "Description")
		for _, v := range s.EnumValues {
			w.row(code(string(v.Value)), cell(v.Description))
		}
		w.endTable()
	}
}

func (m markdown) field(w *writer, f *refdoc.Field) {
	name, kind := f.Name, m.typeLink(refdoc.TypeReference{Name: f.Type, Link: f.Link, URL: f.URL})
	if m.layout == refdoc.Flat && !f.Required {
		name += "?"
	}
	name = code(name)
	if f.Anchor != "" {
		name = anchorTag(f.Anchor) + name
	}
	if m.layout == refdoc.Paths {
		w.row(name, kind, m.details(f), fmt.Sprint(f.Required))
	} else {
		w.row(name, kind, m.details(f))
	}
}

// details is the cell that says everything about a field but its name and type.
func (m markdown) details(f *refdoc.Field) string {
	var marks []string
	add := func(set bool, text string) {
		if set {
			marks = append(marks, text)
		}
	}
	add(m.layout == refdoc.Types && !f.Required, "*(Optional)*")
	add(f.Deprecated, "**(Deprecated)**")
	add(f.Sensitive, "**(Sensitive)**")
	add(f.Since != "", "*(Since "+escape(f.Since)+")*")
	add(f.Description != "", description(f.Wording, cell))
	var lines []string
	if len(marks) > 0 {
		lines = append(lines, strings.Join(marks, " "))
	}
	for _, gate := range f.Gates {
		lines = append(lines, "*Feature gate:* "+escape(gate.String()))
	}
	lines = append(lines, facts(f.Facts())...)
	for _, v := range f.EnumValues {
		lines = append(lines, code(string(v.Value))+": "+cell(v.Description))
	}
	if f.SameAs != nil {
		lines = append(lines, "It has the same fields as "+m.link(*f.SameAs)+".")
	}
	return strings.Join(lines, "<br/>")
}

func facts(all []refdoc.Fact) []string {
	var lines []string
	for _, f := range all {
		line := "*" + escape(f.Label) + "*"
		if len(f.Values) > 0 {
			line += ": " + codes(f.Values)
		}
		if f.Note != "" {
			line += " (" + cell(f.Note) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func (m markdown) sensitive(w *writer, p *refdoc.Page) {
	if len(p.Sensitive) == 0 {
		return
	}
	m.heading(w, 2, "Sensitive values", p.SensitiveAnchor)
	w.table("Field", "Type", "Description")
	for _, v := range p.Sensitive {
		w.row("["+code(v.Path)+"]("+m.href(v.Anchor)+")", code(v.Type), cell(v.Description))
	}
	w.endTable()
}

func (m markdown) history(w *writer, p *refdoc.Page) {
	if len(p.History) == 0 {
		return
	}
	m.heading(w, 2, "Change history", p.HistoryAnchor)
	w.block("`+` added, `-` removed, `~` reworded, `!` otherwise changed.")
	for _, r := range p.History {
		w.block(fmt.Sprintf("**Release %s** %s", escape(r.Release), code(r.Tally())))
		var reworded []string
		for _, c := range r.Changes {
			place := cmp.Or(c.Path, p.Kind)
			if c.Change == diff.Description {
				reworded = append(reworded, place)
			} else {
				w.WriteString("- " + code(place) + ": " + escape(c.Message) + "\n")
			}
		}
		if len(reworded) > 0 {
			w.WriteString("- Reworded: " + codes(slices.Compact(reworded)) + "\n")
		}
		w.WriteByte('\n')
	}
}
