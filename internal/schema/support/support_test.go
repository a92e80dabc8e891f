package support

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

func TestEveryRangeNamesReleasesOfTheCatalogOnceAndHasASource(t *testing.T) {
	all, err := parse(factsFile)
	if err != nil || len(all) < 25 {
		t.Fatalf("%d operators, %v", len(all), err)
	}
	for op, policy := range all {
		named := map[string]bool{}
		for _, e := range policy.entries {
			before := len(named)
			for _, version := range op.Versions().List() {
				if e.releases.Covers(version) && named[version] {
					t.Errorf("%s %s is in two ranges", op.Name, version)
				} else if e.releases.Covers(version) {
					named[version] = true
				}
			}
			if len(named) == before {
				t.Errorf("the catalog has no release of %s", e.releases)
			}
		}
		for _, stated := range policy.All() {
			if !strings.HasPrefix(stated.Source, "https://") || strings.ContainsAny(stated.Source, "{} ") || stated.Oldest == 0 {
				t.Errorf("%s: %+v", op.Name, stated)
			}
		}
		if (policy.Skipping() == "") != (policy.PathSource == "") {
			t.Errorf("%s: a rule for skipping and its source go together", op.Name)
		}
	}
}

func TestARangeMayChangeWithAPatch(t *testing.T) {
	karpenter := Of(operators.Named("karpenter"))
	for version, want := range map[string]finding.Release{"0.37.0": 30, "1.0.4": 30, "1.0.5": 31, "1.0": 31, "1.9": 35} {
		if got := karpenter.For(version); got.Newest != want {
			t.Errorf("%s goes to %s, want %s", version, got.Newest, want)
		}
	}
	if got := karpenter.FirstFor(31, "0.37.0"); got != "1.0.5" {
		t.Errorf("1.31 needs %q", got)
	}
	if got := karpenter.For("99.0.0"); got != nil {
		t.Errorf("a future release has the range %+v", got)
	}
}
