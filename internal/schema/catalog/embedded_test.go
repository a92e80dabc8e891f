package catalog_test

import (
	"fmt"
	"testing"

	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func TestLatestHasItsOwnFile(t *testing.T) {
	if catalog.Inferred().Has(catalog.Latest()) || catalog.Inferred()&catalog.Embedded().Measured != 0 {
		t.Errorf("latest is %s, inferred %s, measured %s", catalog.Latest(), catalog.Inferred(), catalog.Embedded().Measured)
	}
}

func ExampleDocument() {
	doc, err := catalog.Document(34)
	if err != nil {
		fmt.Println(err)
		return
	}
	policy := doc.Kind("v1", "Pod").Schema().Property("spec").Property("restartPolicy")
	fmt.Printf("%s %s\n", policy.Type(), policy.Enum())
	// Output: string ["Always" "Never" "OnFailure"]
}

func ExampleLifecycleOf() {
	life, _ := catalog.LifecycleOf("batch/v1beta1", "CronJob", 34)
	fmt.Println("served by", life.Served, "and deprecated in", life.Deprecated, "for", life.ReplacementAPIVersion)
	// Output: served by 1.10-1.24 and deprecated in 1.21-1.24 for batch/v1
}
