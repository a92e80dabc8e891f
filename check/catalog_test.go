package check_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// Each file has objects whose names start with good, which give no finding, and others, whose findings are in a golden file.
func TestWhatTheCatalogKnowsBeyondSchemas(t *testing.T) {
	known, err := check.NewOperators()
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range []string{"refusals", "constraints", "embedded", "community"} {
		path := testenv.Root(t, "testdata", "operators", topic)
		data, err := os.ReadFile(path + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for document := range strings.SplitSeq(string(data), "---\n") {
			result := judge(t, check.Options{Operators: known}, document)
			o := result.Objects[0]
			isClean := len(result.Findings)+len(result.PartlyChecked) == 0 && o.Status == finding.Valid
			if isClean != strings.HasPrefix(o.Name, "good") {
				t.Errorf("%s: %s %s is %s: %q", topic, o.Kind, o.Name, o.Status, said(result))
			}
			if !isClean {
				fmt.Fprintf(&got, "%s %s: %s\n", o.Kind, o.Name, o.Status)
			}
			for _, f := range result.Findings {
				fmt.Fprintf(&got, "  %s %s: %s\n", f.Severity, f.Rule, f.Message)
			}
			for _, p := range result.PartlyChecked {
				fmt.Fprintf(&got, "  partly checked at %s\n", strings.Join(p.Fields, ", "))
			}
		}
		testenv.Golden(t, path+".golden", []byte(got.String()))
	}
}

func TestARefusalHoldsInItsReleasesAlone(t *testing.T) {
	const scaler = `{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: web},
  spec: {minReplicaCount: 5, maxReplicaCount: 2, scaleTargetRef: {name: web}, triggers: [{type: cpu, metadata: {}}]}}`
	for pin, want := range map[string]string{"keda@2.3": "", "keda@2.12": "warning", "keda@2.13": "error", "keda": "error"} {
		known, err := check.NewOperators(pin)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, f := range judge(t, check.Options{Operators: known}, scaler).Findings {
			got += fmt.Sprint(f.Severity)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", pin, got, want)
		}
	}
}
