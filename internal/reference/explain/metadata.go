package explain

import (
	"slices"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/model"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// AsServed gives the custom kinds of a series the apiVersion, kind and metadata that a server publishes for them.
func AsServed(series []history.Snapshot) []history.Snapshot {
	series = slices.Clone(series)
	served := map[*openapi.Kind]*model.Kind{} // An operator's releases share the kinds that they have in common.
	for i, snapshot := range series {
		if !slices.ContainsFunc(slices.Collect(snapshot.Spec.Kinds()), (*openapi.Kind).Custom) {
			continue
		}
		doc := *model.DocumentOf((*model.Document)(snapshot.Spec))
		doc.Kinds = slices.Clone(doc.Kinds)
		for j, sealed := range doc.Kinds {
			k := (*openapi.Kind)(sealed)
			if served[k] == nil && k.Custom() {
				data := *model.KindOf(sealed)
				data.Schema = func() *model.Schema { return (*model.Schema)(refdoc.Published(k)) }
				served[k] = model.NewKind(data)
			}
			if k.Custom() {
				doc.Kinds[j] = served[k]
			}
		}
		series[i].Spec = (*openapi.Document)(model.NewDocument(doc))
	}
	return series
}
