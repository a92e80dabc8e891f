package compat_test

import (
	"testing"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/source"
)

func BenchmarkGatewayAPI(b *testing.B) {
	for _, pair := range []string{"v0.7.0,v0.8.0", "v0.8.0,v1.0.0", "v1.1.0,v1.2.0", "v1.4.0,v1.5.0"} {
		b.Run(pair, func(b *testing.B) {
			var opener source.Opener
			series, err := opener.Series(b.Context(), testenv.Shared(b, "crds", "gateway-api"))
			if err != nil {
				b.Fatal(err)
			}
			for i := 1; i < len(series); i++ {
				if series[i-1].Label+","+series[i].Label != pair {
					continue
				}
				for b.Loop() {
					comparison := &compat.Comparison{Before: series[i-1].Spec, After: series[i].Spec}
					if _, err := comparison.Verdicts(b.Context(), diff.Documents(comparison.Before, comparison.After)); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
