package resource

import (
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// deprecatedIn visits the outermost fields of an object that are set, and that a schema marks as deprecated.
func deprecatedIn(schema *openapi.Schema, n *tree.Node, visit func(*tree.Node)) {
	for i := 0; schema != nil && i < len(n.Items); i++ {
		item, below := &n.Items[i], schema.Items()
		if n.Kind == tree.Map {
			below = schema.Property(item.Key)
		}
		switch {
		case n.Kind == tree.Map && below == nil:
			deprecatedIn(schema.Values(), item, visit)
		case n.Kind == tree.Map && below.Deprecated() && item.Kind != tree.Null && !schema.Requires(item.Key):
			visit(item)
		default:
			deprecatedIn(below, item, visit)
		}
	}
}

// reportDeprecatedFields goes by one CRD.
func reportDeprecatedFields(j *judge.Judge, kind *openapi.Kind) {
	if spec := j.Root.Get("spec"); spec != nil && !kind.Deprecated() {
		deprecatedIn(kind.Schema().Property("spec"), spec, func(n *tree.Node) {
			j.At(n, j.Targets).Report(rule.DeprecatedField, "is deprecated")
		})
	}
}

// reportDeprecatedFields goes by the release that the cluster runs, or else the newest, and says since when.
func (s *Survey) reportDeprecatedFields() {
	spec, api := s.j.Root.Get("spec"), s.api(s.current())
	if spec == nil || api.Deprecated() {
		return
	}
	deprecatedIn(api.Schema().Property("spec"), spec, func(n *tree.Node) {
		in := s.serving.And(s.Kind.Where(func(c *lineage.CRD) bool {
			if c.API(s.version) == nil {
				return false
			}
			schema := schemaAt(c.API(s.version).Schema(), n, s.j.Root)
			return schema != nil && schema.Deprecated()
		}))
		trial := *s.j
		trial.Faults = nil
		f := trial.At(n, trial.Targets).Report(rule.DeprecatedField, "is deprecated since %s %s", s.series.Name, lastRun(in).From)
		if f != nil {
			s.adopt(f, f.Rule, in, 0)
		}
	})
}
