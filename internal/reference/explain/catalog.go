package explain

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/support"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/report"
)

// Catalog says what is known of some releases and operators, and whether their wording has been pulled.
func Catalog(releases finding.Releases, projects ...*operators.Operator) (report.Catalog, error) {
	cache := source.Pulled()
	list := report.Catalog{Latest: catalog.Latest().String(), Cache: cache.Dir, Releases: []report.CatalogRelease{}}
	for r := range releases.All() {
		doc, err := catalog.Document(r)
		if err != nil {
			return list, err
		}
		row := report.CatalogRelease{Release: r.String(), Basis: "spec", Pulled: cache.Has(r)}
		if catalog.Embedded().Measured.Has(r) {
			row.Basis = "measured"
		} else if catalog.Inferred().Has(r) {
			row.Basis = "inferred"
		}
		for k := range doc.Kinds() {
			row.Kinds++
			if k.Served() {
				row.Served++
			}
		}
		list.Releases = append(list.Releases, row)
	}
	for _, o := range projects {
		row := report.CatalogOperator{
			Name: o.Name, Aliases: o.Aliases, Groups: o.Groups, Repository: o.Repository,
			Versions: o.Versions().List(), Pulled: cache.Operators().Versions(o),
		}
		if policy := support.Of(o); policy != nil {
			row.Support, row.Skipping, row.SkippingSource = policy.All(), policy.Skipping(), policy.PathSource
		}
		for _, k := range o.Kinds() {
			if !k.Gone {
				row.Kinds++
			}
		}
		list.Operators = append(list.Operators, row)
	}
	return list, nil
}
