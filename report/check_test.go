package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/report"
)

// awkwardResult has text that means something in each of the formats.
func awkwardResult() *finding.Result {
	const file, text = "a b,c:d/<é>&`|%0A.yaml", "]]> <img src=x> `@team` [a](b) \x1b[2J\n::error::forged"
	targets := finding.Span(33, 34)
	fault := finding.Finding{
		Rule: "unknown-field", Severity: finding.Error, Message: text + " is not a field", Help: "Remove " + text, Source: text,
		File: file, Line: 3, Column: 2, Path: finding.Path{{Key: text}}, Releases: targets, Ref: finding.Ref{Kind: "Pod", Name: text},
		Snippet: finding.Snippet{Text: " \x1b[2J: 1", Offset: 1, Width: 4},
	}
	warning := finding.Finding{Rule: "api-deprecated", Severity: finding.Warning, Message: "it is old", File: file, Index: 1, Line: 9, Column: 1, Releases: finding.Span(34, 34), Ref: finding.Ref{Kind: "Job"}}
	return &finding.Result{
		Targets: targets, Findings: []finding.Finding{fault, fault, warning},
		Objects: []finding.Object{
			{File: file, Line: 1, Kind: "Pod", Name: text, Status: finding.Invalid, Supported: new(finding.Releases)},
			{File: file, Index: 1, Line: 9, Kind: "Job", Status: finding.Valid, Supported: &targets},
			{File: "w.yaml", Line: 1, Kind: "Widget", Name: "w", Status: finding.Unchecked},
		},
		Skipped: []finding.Skip{{File: "vendor", Reason: "excluded"}},
		Summary: finding.Summary{Files: 2, Objects: 3, Valid: 1, Invalid: 1, Unchecked: 1, Skipped: 1},
	}
}

func renderCheck(t *testing.T, format string, result *finding.Result) []byte {
	t.Helper()
	rules := []finding.Rule{{ID: "unknown-field", Severity: finding.Error, Summary: "No such field", Help: "Remove it."}}
	var out bytes.Buffer
	err := map[string]func(io.Writer) error{
		"txt":         func(w io.Writer) error { return report.CheckText(w, result, report.Options{All: true}) },
		"md":          func(w io.Writer) error { return report.CheckMarkdown(w, result, report.Options{}) },
		"xml":         func(w io.Writer) error { return report.CheckJUnit(w, result, finding.Error) },
		"sarif":       func(w io.Writer) error { return report.CheckSARIF(w, result, rules) },
		"github":      func(w io.Writer) error { return report.CheckGitHub(w, result) },
		"gitlab.json": func(w io.Writer) error { return report.CheckGitLab(w, result) },
	}[format](&out)
	if err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestCheckFormatsKeepTextAsText(t *testing.T) {
	for _, format := range []string{"txt", "md", "xml", "sarif", "github", "gitlab.json"} {
		got := renderCheck(t, format, awkwardResult())
		testenv.Golden(t, "testdata/check/awkward."+format, got)
		if bytes.Contains(got, []byte("\x1b")) || bytes.Contains(got, []byte("\n::error::forged")) {
			t.Errorf("%s lets a control character through", format)
		}
	}
	var junit struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	if err := xml.Unmarshal(renderCheck(t, "xml", awkwardResult()), &junit); err != nil || junit.Tests != 4 || junit.Failures != 1 || junit.Skipped != 2 {
		t.Errorf("JUnit reads back as %+v, %v", junit, err)
	}
	if empty := renderCheck(t, "gitlab.json", &finding.Result{}); !json.Valid(empty) || string(bytes.TrimSpace(empty)) != "[]" {
		t.Errorf("an empty GitLab report is %s", empty)
	}
}

func TestFingerprintsAreDistinctAndSurviveMovedLines(t *testing.T) {
	fingerprint := regexp.MustCompile(`[0-9a-f]{32}|[0-9a-f]{16}:\d+`)
	moved := awkwardResult()
	for i := range moved.Findings {
		moved.Findings[i].Line += 10
		moved.Findings[i].Index++
	}
	for _, format := range []string{"sarif", "gitlab.json"} {
		before, after := fingerprint.FindAllString(string(renderCheck(t, format, awkwardResult())), -1), fingerprint.FindAllString(string(renderCheck(t, format, moved)), -1)
		if !slices.Equal(before, after) || len(slices.Compact(slices.Sorted(slices.Values(before)))) != 3 {
			t.Errorf("%s: %v, then %v", format, before, after)
		}
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	result := awkwardResult()
	result.Findings = slices.Repeat(result.Findings, 1000)
	if got := string(renderCheck(t, "md", result)); len(got) > 65_536 || !strings.Contains(got, "left out for length") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-80:])
	}
}

func TestSARIFKeepsTheWorstResultsThatGitHubTakes(t *testing.T) {
	result := &finding.Result{Findings: slices.Repeat([]finding.Finding{{Rule: "a", Severity: finding.Note}}, 25_000)}
	result.Findings = append(result.Findings, finding.Finding{Rule: "worst", Severity: finding.Error})
	got := string(renderCheck(t, "sarif", result))
	if n := strings.Count(got, `"ruleId"`); n != 25_000 || !strings.Contains(got, `"worst"`) ||
		!strings.Contains(got, "1 result did not fit") {
		t.Errorf("%d results, in a log that opens %.900s", n, got)
	}
}
