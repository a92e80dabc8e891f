// This program uses kubelore as another module would. Its argument is the folder of examples.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/kubelore/kubelore"
)

func example(name string) string { return filepath.Join(os.Args[1], name) }

func must[Result any](result Result, err error) Result {
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func main() {
	ctx := context.Background()
	result := must(kubelore.Check(ctx, kubelore.CheckOptions{Paths: []string{example("kustomize/prod")}}))
	fmt.Printf("check: %d valid of %d\n", result.Summary.Valid, result.Summary.Objects)

	plan := must(kubelore.Upgrade(ctx, kubelore.UpgradeOptions{Paths: []string{example("legacy")}, From: "1.21", To: "1.34"}))
	fixable := 0
	for _, object := range plan.Objects {
		if object.Fix != nil {
			fixable++
		}
	}
	fmt.Printf("upgrade: %d block, %d can be fixed\n", plan.Blocking, fixable)

	for _, change := range must(kubelore.Diff(ctx, kubelore.DiffOptions{Old: example("crds/v1.1.0"), New: example("crds/v2.0.0")})).Changes {
		var witness struct{ Kind string }
		if json.Unmarshal(change.Witness, &witness) == nil {
			fmt.Println("diff: a witness of the kind", witness.Kind)
			break
		}
	}

	ref := must(kubelore.Docs(ctx, kubelore.DocsOptions{Sources: []string{example("crds")}, Out: "reference"}))
	fmt.Printf("docs: %d files\n", len(ref.Files))
}
