package render

import (
	"bytes"
	"strings"
	"text/template"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// ParseTemplate reads a Go template that is run on each refdoc.Page.
// If it defines "index", that is run on the refdoc.Reference.
func ParseTemplate(name, text string) (*template.Template, error) {
	return template.New(name).Funcs(markdown{}.functions()).Parse(text)
}

func (m markdown) functions() template.FuncMap {
	inCell := func(markup string) string { return m.dialect(inTable(markup)) }
	return template.FuncMap{
		"text":    func(text string) string { return m.dialect(block(text)) },
		"cell":    func(text string) string { return inCell(cell(text)) },
		"code":    func(text string) string { return inCell("<code>" + escape(text) + "</code>") },
		"escape":  func(text string) string { return inCell(escape(text)) },
		"quote":   yamlString,
		"summary": refdoc.Summary,
		"lower":   strings.ToLower,
		"details": func(f *refdoc.Field) string { return inCell(m.details(f)) },
		"link":    m.pageLink,
		"href":    m.href,
		"page":    func(p *refdoc.Page) string { return string(m.page(p)) },
	}
}

func (m markdown) renderPage(p *refdoc.Page) ([]byte, error) {
	m.current = p
	if m.Template == nil {
		return m.page(p), nil
	}
	var out bytes.Buffer
	err := m.Template.Funcs(m.functions()).Execute(&out, p)
	return out.Bytes(), err
}

func (m markdown) renderIndex(ref *refdoc.Reference) ([]byte, error) {
	switch {
	case m.Template != nil && m.Template.Lookup("index") != nil:
		var out bytes.Buffer
		err := m.Template.Funcs(m.functions()).ExecuteTemplate(&out, "index", ref)
		return out.Bytes(), err
	case m.Template != nil && !m.split:
		return nil, nil // The template's own front matter must come first.
	}
	return m.index(ref), nil
}
