package check_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/input/source"
)

func TestOperatorsAreUsedOnlyOnRequest(t *testing.T) {
	const scaler = `{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web},
  spec: {initialCooldownPeriod: 1, scaleTargetRef: {name: web}, triggers: [{type: cpu, metadata: {}}]}}`
	if status := judge(t, check.Options{}, scaler).Objects[0].Status; status != finding.Unchecked {
		t.Errorf("at the zero value it is %s", status)
	}
	for pin, want := range map[string]finding.Status{"keda": finding.Valid, "keda@2.13": finding.Invalid} {
		operators, err := check.NewOperators(pin)
		if err != nil {
			t.Fatal(err)
		}
		o := judge(t, check.Options{Operators: operators}, scaler).Objects[0]
		if o.Status != want || !strings.HasPrefix(o.Operator.Accepted, "2.14.0..") {
			t.Errorf("%s: %s, accepted by %s", pin, o.Status, o.Operator.Accepted)
		}
	}
}

// The examples of Gateway API, valid and not, fail at the same places under a pin as by that release's real CRDs.
func TestAPinJudgesAsTheRealCRDsDo(t *testing.T) {
	crds, err := new(source.Opener).Open(t.Context(), testenv.Shared(t, "crds/gateway-api/v1.6.1"))
	if err != nil {
		t.Fatal(err)
	}
	operators, err := check.NewOperators("gateway-api@1.6.1")
	if err != nil {
		t.Fatal(err)
	}
	var stream strings.Builder
	err = filepath.WalkDir(testenv.Shared(t, "manifests/gateway-api-1.6"), func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		stream.WriteString("\n---\n" + string(data))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	faults := func(options check.Options) (places []finding.Finding) {
		for _, f := range judge(t, options, stream.String()).Findings {
			if f.Severity == finding.Error && f.Rule != "custom-rule" && crds.Kind(f.APIVersion, f.Kind) != nil {
				places = append(places, finding.Finding{Index: f.Index, Line: f.Line, Path: f.Path})
			}
		}
		slices.SortFunc(places, finding.Compare)
		return slices.Compact(places)
	}
	want, got := faults(check.Options{CRDs: crds}), faults(check.Options{Operators: operators})
	if len(want) < 20 || !slices.Equal(want, got) {
		t.Errorf("by the real CRDs: %v\nby the pin: %v", want, got)
	}
}
