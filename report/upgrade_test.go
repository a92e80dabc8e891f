package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

func TestAnUpgradeFitsInAComment(t *testing.T) {
	u := &finding.Upgrade{From: 21, To: 22, Blocking: 3000, Steps: []finding.Step{{Release: 22}}}
	for i := range u.Blocking {
		f := finding.Finding{File: "a.yaml", Line: i + 1, Ref: finding.Ref{Kind: "Pod", Name: "a"}, Message: fmt.Sprintf("the fault number %d", i)}
		u.Steps[0].Impacts = append(u.Steps[0].Impacts, finding.Impact{Blocks: true, Finding: f})
	}
	for all, wantCut := range map[bool]bool{false: true, true: false} {
		var out strings.Builder
		if err := report.UpgradeMarkdown(&out, u, report.Options{All: all}); err != nil {
			t.Fatal(err)
		}
		left := u.Blocking - strings.Count(out.String(), "**blocks:**")
		saysSo := strings.Contains(out.String(), fmt.Sprintf("%d more items left out", left))
		if fits := out.Len() < 65536; fits != wantCut || saysSo != wantCut {
			t.Errorf("with All %t: %d bytes, %d items left out, and it says so: %t", all, out.Len(), left, saysSo)
		}
	}
}
