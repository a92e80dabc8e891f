package check_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

func TestAGateKnownOnlyFromGoTypesSettlesOnlyItsRelease(t *testing.T) {
	const manifest = `{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {updateStrategy: {type: Recreate},
  selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}`
	for on, want := range map[bool]finding.Releases{true: finding.Release(36).Set(), false: finding.Span(36, 37)} {
		gates := map[string]bool{"StatefulSetRecreateStrategy": on}
		found := judge(t, check.Options{Targets: finding.Span(36, 37), FeatureGates: gates}, manifest).Findings
		if len(found) != 1 || found[0].Rule != "value-too-new" || found[0].Releases != want {
			t.Errorf("with the gate set to %t: %v", on, found)
		}
	}
}

func TestFindingsCarryWhatTheirWordsSay(t *testing.T) {
	for _, r := range check.Rules() {
		options := check.Options{Targets: r.Release.Set()}
		for _, f := range judge(t, options, r.Example).Findings {
			deprecated := strings.Contains(f.Rule, "deprecated") || f.Rule == "applied-with-old-api"
			tooNew := f.Cause == finding.TooNew || f.Cause == finding.FieldTooNew
			if deprecated != (f.Cause == finding.Deprecated) || strings.HasSuffix(f.Rule, "-too-new") != tooNew {
				t.Errorf("%s has the cause %d", f.Rule, f.Cause)
			}
			if reason, unchecked := strings.CutPrefix(f.Message, "not checked: "); unchecked && f.Gist != reason {
				t.Errorf("the gist of %q is %q", f.Message, f.Gist)
			}
			ends := strings.Contains(f.Message, "does not work from") || strings.Contains(f.Message, "has no effect from")
			if ends && !strings.Contains(f.Message, "from "+f.Ends.String()) {
				t.Errorf("%q ends in %s", f.Message, f.Ends)
			}
		}
	}
}

func TestARuleWithoutAMessageIsQuotedWholeInMarkdown(t *testing.T) {
	const schema = "{type: integer, x-kubernetes-validations: [{rule: self > 0}]}"
	text := definitionIn("example.com", schema) + "---\n{apiVersion: example.com/v1, kind: Dial, metadata: {name: d}, spec: 0}"
	var page strings.Builder
	if err := report.CheckMarkdown(&page, judge(t, check.Options{}, text), report.Options{}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(page.String(), "failed rule: `self > 0`") {
		t.Error(page.String())
	}
}
