package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/specs"
)

func ExampleChecker_Check() {
	targets, err := specs.ParseReleases("1.24-1.26")
	if err != nil {
		log.Fatal(err)
	}
	checker, err := check.New(check.Options{Targets: targets})
	if err != nil {
		log.Fatal(err)
	}
	manifest := []byte("apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: web}\n")
	result, err := checker.Check(context.Background(), check.Bytes("budget.yaml", manifest))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Println(f.Severity, f.Rule, f.Releases)
	}
	// Output:
	// warning api-deprecated 1.24
	// error api-removed 1.25-1.26
}
