package site

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// lacksText reports whether a kind in a release comes from a built-in catalog, and has not been pulled.
func (p *project) lacksText(k *openapi.Kind, release int) bool {
	lore := p.Lore[release]
	return operators.FactsOnly(k) || lore.Release != 0 && lore.Release != prose.Release && lore.Book == nil && k.File() == ""
}

// textURL is where the project has the descriptions of an object that a release lacks here, or "".
func (p *project) textURL(k *openapi.Kind, release int, object *openapi.Schema) string {
	if !p.lacksText(k, release) {
		return ""
	}
	return refdoc.TextURL(k, p.labels[release], object)
}

// noteMissingText names the projects that have releases without text.
func (b *builder) noteMissingText() {
	var names []string
	releases := 0
	for _, p := range b.projects {
		before := releases
		for at := range p.labels {
			if slices.ContainsFunc(p.kinds, func(k *kind) bool { return k.in[at] != nil && p.lacksText(k.in[at], at) }) {
				releases++
			}
		}
		if releases > before {
			names = append(names, p.Name)
		}
	}
	const few = 3
	if len(names) > few+1 {
		names = append(names[:few], fmt.Sprintf("%d more projects", len(names)-few))
	}
	if releases > 0 {
		b.note("warning: the site lacks the text of %s (%s), so descriptions are missing or from another release, and rewordings "+
			"have no words. --fetch-remote downloads it", phrase.Count(releases, "release"), strings.Join(names, ", "))
	}
}
