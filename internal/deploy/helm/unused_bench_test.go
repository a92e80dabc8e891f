package helm

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/object"
)

// BenchmarkCheckingValues reports the share that checking values adds to the first rendering of a chart, for one release of
// Kubernetes. That is the worst case, since further renderings share the analysis. KUBELORE_CHARTS may list other charts.
func BenchmarkCheckingValues(b *testing.B) {
	charts := filepath.SplitList(os.Getenv("KUBELORE_CHARTS"))
	if len(charts) == 0 {
		charts = []string{testenv.Shared(b, "charts", "podinfo")}
	}
	for _, chart := range charts {
		b.Run(filepath.Base(chart), func(b *testing.B) {
			defer muteHelmLog()()
			var whole, checking time.Duration
			for b.Loop() {
				start := time.Now()
				output := Render(b.Context(), Request{Chart: chart}, optionsAround(chart))
				whole += time.Since(start)
				r := &renderer{Request: Request{Chart: chart}, options: optionsAround(chart)}
				r.layers = sync.OnceValue(r.findLayers)
				if failure := r.prepare(b.Context()); failure != nil || len(output.Failures) > 0 {
					b.Fatal(cmp.Or(failure, &output.Failures[0]).Err)
				}
				r.validate() // It compiles the schema, which both need.
				start = time.Now()
				r.checkValues(&object.Chart{}, false)
				checking += time.Since(start)
			}
			b.ReportMetric((whole-checking).Seconds()*1000/float64(b.N), "ms-rendering")
			b.ReportMetric(checking.Seconds()*1000/float64(b.N), "ms-checking")
			b.ReportMetric(100*checking.Seconds()/(whole-checking).Seconds(), "%-added")
		})
	}
}
