package conformance_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/openapi"
)

func crdCases(t *testing.T) (*conformance.CRDCases, *openapi.Document) {
	t.Helper()
	paths, err := filepath.Glob(testenv.Data(t, "conformance", "crds", "*.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	cases, err := conformance.ReadCRDCases(paths...)
	if err != nil {
		t.Fatal(err)
	}
	crds, err := cases.CRDs()
	if err != nil {
		t.Fatal(err)
	}
	return cases, crds
}

func TestKeptVerdictsOnCRDs(t *testing.T) {
	cases, crds := crdCases(t)
	agree(t, withKept(t, slices.Concat(cases.Definitions, cases.Resources), "crds"), crds)
}

func TestCRDsOnARealServer(t *testing.T) {
	cases, crds := crdCases(t)
	if err := cases.Ask(t.Context(), testenv.Server(t, slices.Max(servers()))); err != nil {
		t.Fatal(err)
	}
	agree(t, slices.Concat(cases.Definitions, cases.Resources), crds)
}

func TestEachDifferenceHasItsEvidence(t *testing.T) {
	verdicts, measured := keptVerdicts(t, "crds"), catalog.Embedded().Measured
	for name, row := range since.Differences() {
		before, after := (measured &^ name.Releases()).Newest(), (measured & name.Releases()).Oldest()
		if both := before+1 == row.First && after == row.First; both != (row.Known == "measured") {
			t.Errorf("%s from %s is called %s, and the servers that were asked are %s", name, row.First, row.Known, measured)
		}
		answers := verdicts[row.Evidence]
		switch {
		case answers == nil && !strings.HasPrefix(row.Evidence, "the "+row.First.String()+" notes"):
			t.Errorf("%s: the suite has no case %q", name, row.Evidence)
		case answers != nil && after != 0 && answers[before].Verdict == answers[after].Verdict:
			t.Errorf("%s: %s and %s agree on %q", name, before, after, row.Evidence)
		}
	}
}
