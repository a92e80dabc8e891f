package render

import (
	"strings"

	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// example has no heading, since the table of the kind's own fields follows it without one.
func example(w *writer, p *refdoc.Page) {
	if p.Example != "" {
		w.block(anchorTag(p.ExampleAnchor) + "A minimal manifest:")
		manifest(w, p.Example)
	}
	for _, e := range p.Examples {
		if e.Redacted {
			w.block("An example, from " + code(e.Name) + ", without its secret values:")
		} else {
			w.block("An example, from " + code(e.Name) + ":")
		}
		manifest(w, e.Text)
	}
}

func manifest(w *writer, text string) {
	text = harmless.Source(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"))
	if strings.Contains(text, "```") || strings.Contains(text, "{{") || strings.Contains(text, "{%") { // No fence protects these.
		w.block(strings.ReplaceAll(code(text), "  ", "&nbsp;&nbsp;"))
		return
	}
	w.block("```yaml\n" + text + "\n```")
}

func (m markdown) extras(w *writer, p *refdoc.Page) {
	if len(p.Columns) > 0 {
		m.heading(w, 2, "Printer columns", p.ColumnsAnchor)
		w.table("Name", "Type", "Shows", "Description")
		for _, c := range p.Columns {
			about := cell(c.Description)
			if c.Priority > 0 {
				about = strings.TrimSpace("*(Only in wide output)* " + about)
			}
			w.row(escape(c.Name), code(c.Type), code(c.JSONPath), about)
		}
		w.endTable()
	}
	if len(p.Subresources) > 0 {
		m.heading(w, 2, "Subresources", p.SubresourcesAnchor)
		var items []string
		for _, s := range p.Subresources {
			items = append(items, strings.Join(append([]string{"- " + code(s.Name)}, facts(s.Facts)...), "<br/>"))
		}
		w.block(strings.Join(items, "\n"))
	}
}
