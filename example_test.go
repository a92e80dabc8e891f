package kubelore_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/report"
)

func ExampleCheck() {
	result, err := kubelore.Check(context.Background(), kubelore.CheckOptions{
		Paths:    []string{"examples/kustomize/prod"},
		Releases: "1.32-1.34",
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.CheckText(os.Stdout, result, report.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 object in 1 file, checked for 1.32-1.34: 1 valid. It runs on 1.30-1.37.
}

func ExampleUpgrade() {
	plan, err := kubelore.Upgrade(context.Background(), kubelore.UpgradeOptions{
		Paths: []string{"examples/legacy"}, From: "1.21", To: "1.34", Diff: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("ready:", plan.Ready, "blocking:", plan.Blocking, "has a patch:", plan.Patch != "")
	// Output: ready: false blocking: 5 has a patch: true
}

func ExampleDiff() {
	result, err := kubelore.Diff(context.Background(), kubelore.DiffOptions{
		Old: "examples/crds/v1.1.0", New: "examples/crds/v2.0.0",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range result.Changes {
		if change.Impact == diff.Breaking && change.Type == diff.Rule {
			fmt.Printf("%s\n%s\n", change.Outcome, change.Witness)
		}
	}
	// Output:
	// .spec is refused: a remote destination needs a secretName
	// {"apiVersion":"example.com/v1","kind":"Backup","metadata":{"name":"witness"},"spec":{"database":"a","destination":{"bucket":"a","provider":"S3"}}}
}

func ExampleHistory() {
	h, err := kubelore.History(context.Background(), "job.spec.suspend", kubelore.HistoryOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(h.APIVersion, h.Kind+h.Path, "since", h.Since)
	// Output: batch/v1 Job.spec.suspend since 1.21
}

func ExampleExplain() {
	e, err := kubelore.Explain(context.Background(), "pod.spec.initContainers.restartPolicy", kubelore.ExplainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Type, "since", e.Since, "behind", e.Gates[0].Name, "in", e.Gates[0].Off)
	// Output: string since 1.28 behind SidecarContainers in 1.28
}

func ExampleDocs() {
	ref, err := kubelore.Docs(context.Background(), kubelore.DocsOptions{
		Sources: []string{"examples/crds/v1.0.0"}, Format: "typescript",
	})
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(ref.Text)) {
		if strings.Contains(line, "interface Backup") {
			fmt.Println(strings.Trim(line, " {\n"))
		}
	}
	// Output:
	// export interface Backup
	// export interface BackupSpec
	// export interface BackupSpecDestination
	// export interface BackupStatus
}
