package explain

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// Catalog says what is known of some releases and operators, and whether their wording has been pulled.
func Catalog(releases finding.Releases, projects ...*operators.Operator) (report.Catalog, error) {
	cache := source.Pulled()
	catalog := report.Catalog{Latest: specs.Latest().String(), Cache: cache.Dir, Releases: []report.CatalogRelease{}}
	for r := range releases.All() {
		doc, err := specs.Document(r)
		if err != nil {
			return catalog, err
		}
		row := report.CatalogRelease{Release: r.String(), Basis: "spec", Pulled: cache.Has(r)}
		if specs.Measured().Has(r) {
			row.Basis = "measured"
		} else if specs.Inferred().Has(r) {
			row.Basis = "inferred"
		}
		for k := range doc.Kinds() {
			row.Kinds++
			if k.Served() {
				row.Served++
			}
		}
		catalog.Releases = append(catalog.Releases, row)
	}
	for _, o := range projects {
		row := report.CatalogOperator{
			Name: o.Name, Aliases: o.Aliases, Groups: o.Groups, Repository: o.Repository,
			Versions: o.Versions().List(), Pulled: cache.Operators().Versions(o),
		}
		for _, k := range o.Kinds() {
			if !k.Gone {
				row.Kinds++
			}
		}
		catalog.Operators = append(catalog.Operators, row)
	}
	return catalog, nil
}
