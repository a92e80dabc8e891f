package explain

import (
	"slices"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// AsServed gives the custom kinds of a series the apiVersion, kind and metadata that a server publishes for them.
func AsServed(series []history.Snapshot) []history.Snapshot {
	series = slices.Clone(series)
	served := map[*openapi.Kind]*openapi.Kind{} // An operator's releases share the kinds that they have in common.
	for i, snapshot := range series {
		if !slices.ContainsFunc(slices.Collect(snapshot.Spec.Kinds()), (*openapi.Kind).Custom) {
			continue
		}
		doc := *snapshot.Spec.Data()
		doc.Kinds = slices.Clone(doc.Kinds)
		for j, k := range doc.Kinds {
			if served[k] == nil && k.Custom() {
				data := *k.Data()
				data.Schema = func() *openapi.Schema { return refdoc.Published(k) }
				served[k] = openapi.NewKind(data)
			}
			if k.Custom() {
				doc.Kinds[j] = served[k]
			}
		}
		series[i].Spec = openapi.NewDocument(doc)
	}
	return series
}
