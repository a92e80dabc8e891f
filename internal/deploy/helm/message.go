package helm

import (
	"errors"
	"path"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/secret"
)

// helmError is a complaint of Helm's on one line, and without any value.
func (r *renderer) helmError(complaint string) error {
	return errors.New("helm: " + r.withoutValues(complaint))
}

func (r *renderer) withoutValues(text string) string {
	filter := secret.NewFilter(text)
	filter.Public(r.options.Files.Name(r.Chart) + " " + r.Name.Value + " " + strings.Join(r.publicNames, " "))
	for _, p := range r.Set {
		filter.Set(p.argument())
		if p.isFile() || p.IsLiteral {
			filter.Value(p.Value)
		}
	}
	for _, values := range r.valueTexts {
		filter.Values(values)
	}
	for _, p := range r.parts {
		for _, file := range p.chart.Raw {
			showFile(filter, file.Name, file.Data)
		}
	}
	return strings.Join(strings.Fields(filter.String()), " ")
}

// showFile tells the filter of one file of a chart.
func showFile(filter *secret.Filter, name string, data []byte) {
	filter.Public(name)
	switch {
	case strings.HasPrefix(name, "templates/"):
		filter.Template(data)
	case name == ValuesFile:
		filter.Values(data)
	case name == ChartFile || name == schemaFile:
		filter.Public(string(data))
	case path.Ext(name) != ".md" && !strings.HasPrefix(name, "crds/"): // A template may read it.
		filter.Text(string(data))
	}
}
