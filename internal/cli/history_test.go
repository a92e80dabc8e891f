package cli_test

import (
	"io"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
)

// BenchmarkHistory includes decoding the catalog only in its first round: use -benchtime 1x for a cold run.
func BenchmarkHistory(b *testing.B) {
	b.Setenv("KUBELORE_CACHE_DIR", b.TempDir())
	for b.Loop() {
		if status := cli.Run(b.Context(), []string{"history", "job"}, nil, io.Discard, io.Discard); status != 0 {
			b.Fatalf("status %d", status)
		}
	}
}
