package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

func TestOperatorsAreUsedOnlyOnRequest(t *testing.T) {
	const scaler = `{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web},
  spec: {initialCooldownPeriod: 1, scaleTargetRef: {name: web}, triggers: [{type: cpu, metadata: {}}]}}`
	if status := judge(t, check.Options{}, scaler).Objects[0].Status; status != finding.Unchecked {
		t.Errorf("at the zero value it is %s", status)
	}
	for pin, want := range map[string]finding.Status{"keda": finding.Valid, "keda@2.13": finding.Invalid} {
		known, err := check.NewOperators(pin)
		if err != nil {
			t.Fatal(err)
		}
		o := judge(t, check.Options{Operators: known}, scaler).Objects[0]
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
	known, err := check.NewOperators("gateway-api@1.6.1")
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
	faults := func(options check.Options) (places []string) {
		for _, f := range judge(t, options, stream.String()).Findings {
			if f.Severity == finding.Error && f.Rule != "custom-rule" && crds.Kind(f.APIVersion, f.Kind) != nil {
				places = append(places, fmt.Sprint(f.Index, f.Line, f.Path))
			}
		}
		slices.Sort(places)
		return slices.Compact(places)
	}
	want, got := faults(check.Options{CRDs: crds}), faults(check.Options{Operators: known})
	if len(want) < 20 || !slices.Equal(want, got) {
		t.Errorf("by the real CRDs: %v\nby the pin: %v", want, got)
	}
}

// A rule of the pulled release counts for the others that have it, and a channel without rules is no way round it.
func TestAPulledRuleCountsWithoutAPin(t *testing.T) {
	crds, err := new(source.Opener).Open(t.Context(), testenv.Shared(t, "crds/gateway-api/v1.6.1"))
	if err != nil {
		t.Fatal(err)
	}
	options := check.Options{Operators: (*check.Operators)(lineage.New(true, pulled{crds}))}
	result := judge(t, options, `{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web},
  spec: {rules: [{backendRefs: [{name: portless}]}]}}`)
	want := finding.Operator{Name: "gateway-api"}
	if o := result.Objects[0]; o.Status != finding.Invalid || *o.Operator != want || result.Findings[0].Rule != "custom-rule" {
		t.Errorf("%s by %v: %v", o.Status, o.Operator, result.Findings)
	}
}

type pulled struct{ crds *openapi.Document }

func (pulled) Versions(op *operators.Operator) []string {
	return map[string][]string{"gateway-api": {"1.6.1"}}[op.Name]
}

func (p pulled) Document(*operators.Operator, string) (*openapi.Document, error) { return p.crds, nil }

func BenchmarkCustomResourcesOfOneShape(b *testing.B) {
	known, _ := check.NewOperators()
	checker, err := check.New(check.Options{Operators: known})
	if err != nil {
		b.Fatal(err)
	}
	stream := strings.Repeat(`---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: web}
spec: {selector: {matchLabels: {app: web}}, endpoints: [{port: metrics, interval: 30s}]}
`, 100)
	for b.Loop() {
		if _, err := checker.Check(b.Context(), check.Bytes("monitors.yaml", []byte(stream))); err != nil {
			b.Fatal(err)
		}
	}
}

func TestEveryKindOfTheCatalogIsJudged(t *testing.T) {
	known, err := check.NewOperators()
	if err != nil {
		t.Fatal(err)
	}
	var stream strings.Builder
	for _, kind := range operators.Kinds() {
		for api := range kind.In(kind.Versions().Newest()).Document().Kinds() {
			if api.Storage() && api.Served() {
				_, _ = fmt.Fprintf(&stream, "---\n{apiVersion: %s, kind: %s, metadata: {name: _/_}, spec: {selector: 3}, '': 1}\n",
					api.APIVersion(), kind.Name)
			}
		}
	}
	for _, o := range judge(t, check.Options{Operators: known}, stream.String()).Objects {
		if o.Status != finding.Invalid || o.Operator == nil {
			t.Errorf("%s %s is %s, by %v", o.APIVersion, o.Kind, o.Status, o.Operator)
		}
	}
}
