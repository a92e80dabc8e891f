package config

import "github.com/kubelore/kubelore/internal/yaml/tree"

// Chart says how a chart that nothing deploys is rendered. Its paths are as they are written.
type Chart struct {
	Path                   string
	Values, Set            []string
	ReleaseName, Namespace string
	Line                   int
}

func (r *reader) charts(n *tree.Node) (all []Chart) {
	items := r.as(n, tree.List).List()
	for i := range items {
		item := &items[i]
		r.keys(item, "path", "values", "set", "releaseName", "namespace")
		if item.Get("path") == nil {
			r.fail(item, "needs the path of a chart")
		}
		all = append(all, Chart{
			Path: r.word(item.Get("path")), Values: r.words(item.Get("values")), Set: r.values(item.Get("set"), key{shape: pairs}),
			ReleaseName: r.word(item.Get("releaseName")), Namespace: r.word(item.Get("namespace")), Line: int(item.Line),
		})
	}
	return all
}
