package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
)

// Search finds fields by the end of their path, whatever its case.
type Search struct {
	Matches []report.FieldMatch

	pattern fieldpath.Pattern
	names   map[string]int // how often each field name was met, for a hint
}

// NewSearch takes a name like image, or a pattern like *Policy or tls.secretName.
func NewSearch(text string) (*Search, error) {
	pattern, err := fieldpath.ParsePattern(strings.ToLower(text))
	return &Search{pattern: pattern, names: map[string]int{}}, err
}

// Preferred keeps, of each kind, the most stable version that is served.
func Preferred(kinds []*openapi.Kind) []*openapi.Kind {
	kinds = slices.Clone(kinds)
	slices.SortStableFunc(kinds, refdoc.CompareKinds)
	var preferred []*openapi.Kind
	for _, k := range kinds {
		last := len(preferred) - 1
		switch {
		case last < 0 || preferred[last].Group() != k.Group() || preferred[last].Name() != k.Name():
			preferred = append(preferred, k)
		case k.Served() && !preferred[last].Served():
			preferred[last] = k
		}
	}
	return preferred
}

// In adds the matches at or beneath a path of a kind.
func (s *Search) In(k *openapi.Kind, within string, lore refdoc.Lore) {
	open, visited := map[*openapi.Schema]bool{}, 0
	var walk func(object *openapi.Schema, path string, names []string)
	walk = func(object *openapi.Schema, path string, names []string) {
		definition := object.Definition()
		if definition != nil && open[definition] || visited > maxFields {
			return
		}
		open[definition] = true
		defer delete(open, definition)
		for name, field := range object.Properties() {
			path, names := path+"."+name, append(slices.Clip(names), strings.ToLower(name))
			visited++
			s.names[name]++
			if fieldpath.Within(path, within) && s.pattern.Matches(names) {
				s.Matches = append(s.Matches, report.FieldMatch{
					APIVersion: k.APIVersion(), Kind: k.Name(), Path: path,
					Type: refdoc.TypeInWords(field), Summary: refdoc.Summary(lore.Field(object, name).Text),
				})
			}
			// Every object has the same metadata, and to list it for each would bury the rest.
			if name != "metadata" || fieldpath.Within(within, path) || slices.Contains(s.pattern, "metadata") {
				walk(field.Element(), path, names)
			}
		}
	}
	walk(k.Schema(), "", []string{strings.ToLower(k.Name())})
}

// Hint is like "; did you mean image?", or "". Of equally near names it takes the commonest.
func (s *Search) Hint(text string) string {
	return suggest.Hint(text, slices.SortedFunc(maps.Keys(s.names), func(a, b string) int {
		return cmp.Or(s.names[b]-s.names[a], strings.Compare(a, b))
	}))
}
