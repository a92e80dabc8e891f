package cli

import (
	"bytes"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// TestEachExampleFiresItsRuleAlone also shows that every other rule stays silent on it.
func TestEachExampleFiresItsRuleAlone(t *testing.T) {
	ids := map[string]bool{}
	for _, r := range check.Rules() {
		if ids[r.ID] || r.Summary == "" || r.Help == "" {
			t.Errorf("%s is listed twice, or lacks a summary or help", r.ID)
		}
		ids[r.ID] = true
		result, err := runExample(t.Context(), r)
		if err != nil || len(result.Findings) != 1 || result.Findings[0].Rule != r.ID {
			t.Errorf("%s: got %+v, %v", r.ID, result, err)
		}
	}
}

func TestRulesPageIsCurrent(t *testing.T) {
	var stdout, stderr bytes.Buffer
	if status := Run(t.Context(), []string{"rules", "-o", "markdown"}, nil, &stdout, &stderr); status != 0 {
		t.Fatalf("exit status %d: %s", status, &stderr)
	}
	testenv.Golden(t, testenv.Root(t, "docs", "rules.md"), stdout.Bytes())
}
