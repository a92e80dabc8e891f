package helm

import (
	"context"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/kubelore/kubelore/internal/deploy/helm/chartvalues"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

// ChartValues gives what is known of the values of the chart at a path, which all its Helm releases share.
// The failures are for dependencies that are missing, whose values are then open. Without a chart there is one failure.
func (o Options) ChartValues(ctx context.Context, chart string) (*chartvalues.Chart, []object.Failure) {
	defer muteHelmLog()()
	r := &renderer{Request: Request{Chart: o.Files.Path(chart)}, options: o}
	assembled, failure := r.assemble(ctx)
	if failure != nil {
		return nil, []object.Failure{*failure}
	}
	return r.valuesOf(assembled), r.gaps
}

// valuesOf takes the result of assemble, before anything has changed that.
func (r *renderer) valuesOf(assembled *chart.Chart) *chartvalues.Chart {
	type key struct{ parts string }
	var k key
	for _, p := range r.parts {
		k.parts += p.dir + "\x00"
	}
	return files.Derive(r.options.Files.FS, k, func() *chartvalues.Chart {
		// The result outlives this rendering, so it keeps only what compiling a schema needs.
		compiler := &renderer{options: r.options, parts: slices.Clone(r.parts)}
		return chartvalues.New(assembled, func(c *chart.Chart) chartvalues.Facts {
			p := r.partOf(c)
			return chartvalues.Facts{IsMissing: p.isMissing, Schema: func() *jsonschema.Schema {
				if len(p.chart.Schema) == 0 {
					return nil
				}
				return compiler.schemaOf(p).compiled
			}}
		})
	})
}
