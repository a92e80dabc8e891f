package cli_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestAReleasedBaselineHoldsEveryFindingBack(t *testing.T) {
	t.Chdir(testenv.Data(t, "stored", "baseline-1"))
	got := string(output(t, "check faults.yaml -k 1.34 --baseline known.json"))
	if strings.Contains(got, "error:") || !strings.Contains(got, "holds back 6 known findings") {
		t.Error(got)
	}
}

func TestAReleasedCacheIsRead(t *testing.T) {
	t.Setenv("KUBELORE_CACHE_DIR", testenv.Data(t, "stored", "cache"))
	got := string(output(t, "explain job.spec.backoffLimit -k 1.34"))
	if !strings.Contains(got, "Words kept in the cache.") {
		t.Error(got)
	}
}
