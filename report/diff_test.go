package report_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/report"
)

func ExampleDiffText() {
	change := func(apiVersion string) diff.Verdict {
		return diff.Verdict{Impact: diff.Compatible, Change: diff.Change{APIVersion: apiVersion, Kind: "Widget", Path: ".spec.size", Type: diff.Added, Message: "added"}}
	}
	result := diff.Result{Old: "v1.0.0", New: "v1.1.0", Changes: []diff.Verdict{change("example.com/v1"), change("example.com/v2")}}
	if err := report.DiffText(os.Stdout, result, report.Options{}); err != nil {
		panic(err)
	}
	// Output:
	// Compatible
	//   + example.com/v1,v2 Widget .spec.size: added
	//
	// v1.0.0 to v1.1.0: 0 breaking, 0 to review, 1 compatible.
}

func renderDiff(t *testing.T, write func(io.Writer, diff.Result, report.Options) error, verdicts ...diff.Verdict) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, diff.Result{Old: "a", New: "b", Changes: verdicts}, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUsersTextStaysTextInDiffs(t *testing.T) {
	const hostile = "x\n::error::@all <img src=x> `a` [b](c) \x1b[2J 100%"
	witness, _ := json.Marshal(map[string]string{"a": "```\n" + hostile})
	v := diff.Verdict{
		Change: diff.Change{
			Kind: "K", Path: "." + hostile, Type: diff.Rule, After: hostile,
			Message: "new rule: " + strings.Join(strings.Fields(hostile), " "),
		},
		Impact: diff.Breaking, Witness: witness, Outcome: hostile, File: "a,b:\n.yaml", Line: 3,
	}
	for name, write := range map[string]func(io.Writer, diff.Result, report.Options) error{
		"text": report.DiffText, "markdown": report.DiffMarkdown, "github": report.DiffGitHub, "sarif": report.DiffSARIF,
	} {
		if got := renderDiff(t, write, v); strings.Contains(got, "\x1b") || strings.Contains(got, "\n::") {
			t.Errorf("%s lets it through:\n%s", name, got)
		}
	}
	if got, want := renderDiff(t, report.DiffGitHub, v), `::error file=a%2Cb%3A\n.yaml,line=3,title=breaking-change::K .x%0A::error::`; !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
	markdown := renderDiff(t, report.DiffMarkdown, v)
	for _, want := range []string{"new rule: ``x ::error::@all <img src=x> `a` [b](c) \\x1b[2J 100%``", "  ````yaml\n"} {
		if !strings.Contains(markdown, want) {
			t.Errorf("no %s in\n%s", want, markdown)
		}
	}
}

func TestDiffMarkdownFitsAComment(t *testing.T) {
	var verdicts []diff.Verdict
	for i := range 5000 {
		verdicts = append(verdicts, diff.Verdict{Impact: diff.Breaking, Change: diff.Change{Kind: "K", Path: fmt.Sprint(".spec.field", i), Message: "removed"}})
	}
	if got := renderDiff(t, report.DiffMarkdown, verdicts...); len(got) > 65536 || !strings.Contains(got, "5000 breaking") || !strings.Contains(got, " more, which") {
		t.Errorf("got %d bytes, ending %s", len(got), got[len(got)-80:])
	}
}

func TestDiffMarkdownCutsWitnessesBeforeChanges(t *testing.T) {
	var verdicts []diff.Verdict
	for i := range 100 {
		verdicts = append(verdicts, diff.Verdict{
			Change: diff.Change{APIVersion: "example.com/v1", Kind: "K", Path: fmt.Sprint(".spec.field", i), Type: diff.Removed, Message: "removed"},
			Impact: diff.Breaking, Witness: json.RawMessage(`{"kind":"K"}`), Outcome: "it is pruned",
		})
	}
	got := renderDiff(t, report.DiffMarkdown, verdicts...)
	changes, witnesses, lines := strings.Count(got, ": removed."), strings.Count(got, "```yaml"), strings.Count(got, "\n")
	if changes != 100 || witnesses == 0 || lines > 150 || !strings.Contains(got, fmt.Sprintf("prove %d more", 100-witnesses)) {
		t.Errorf("got %d changes and %d witnesses in %d lines:\n%s", changes, witnesses, lines, got)
	}
}
