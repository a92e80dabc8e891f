package specs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/specs"
)

func TestParseReleases(t *testing.T) {
	for text, want := range map[string]string{
		"1.31": "1.31", "v1.31.4": "1.31", "v1.31.4-eks-a1b2c3": "1.31", "1.20": "1.20", "v1.29.1-v1.31.0": "1.29-1.31",
		"1.21, 1.10-1.15": "1.10-1.15,1.21", "latest": specs.Latest().String(), "all": specs.Releases().String(),
	} {
		if got, err := specs.ParseReleases(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "1.99", "1.9", "1.2", "2.0", "1.30-1.62", "1.34-1.29", "1.30,", "newest"} {
		if got, err := specs.ParseReleases(text); err == nil || !strings.Contains(err.Error(), specs.Releases().String()) {
			t.Errorf("%q: got %s, %v; want an error that names the known releases", text, got, err)
		}
	}
}

func TestLatestHasItsOwnFile(t *testing.T) {
	if specs.Inferred().Has(specs.Latest()) || specs.Inferred()&specs.Measured() != 0 {
		t.Errorf("latest is %s, inferred %s, measured %s", specs.Latest(), specs.Inferred(), specs.Measured())
	}
}

func ExampleDocument() {
	doc, err := specs.Document(34)
	if err != nil {
		fmt.Println(err)
		return
	}
	policy := doc.Kind("v1", "Pod").Schema().Property("spec").Property("restartPolicy")
	fmt.Printf("%s %s\n", policy.Type(), policy.Enum())
	// Output: string ["Always" "Never" "OnFailure"]
}

func ExampleLifecycleOf() {
	life, _ := specs.LifecycleOf("batch/v1beta1", "CronJob", 34)
	fmt.Println("served by", life.Served, "and deprecated in", life.Deprecated, "for", life.ReplacementAPIVersion)
	// Output: served by 1.10-1.24 and deprecated in 1.21-1.24 for batch/v1
}
