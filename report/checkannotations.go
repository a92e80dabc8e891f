package report

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// CheckSARIF writes a SARIF 2.1.0 log, with the help of the rules and fingerprints that survive moved lines.
func CheckSARIF(w io.Writer, result *finding.Result, rules []finding.Rule) error {
	return writeSARIF(w, rules, checkAnnotations(result))
}

// CheckGitHub writes the workflow commands that annotate a pull request, and then the summary.
func CheckGitHub(w io.Writer, result *finding.Result) error {
	if err := writeGitHub(w, checkAnnotations(result)); err != nil {
		return err
	}
	_, err := io.WriteString(w, checkSummary(result)+"\n")
	return err
}

type gitLabIssue struct {
	Description string `json:"description"`
	Check       string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// CheckGitLab writes a GitLab Code Quality report.
func CheckGitLab(w io.Writer, result *finding.Result) error {
	issues := []gitLabIssue{}
	for _, a := range checkAnnotations(result) {
		sum := sha256.Sum256([]byte(a.rule + "\x00" + a.identity))
		issue := gitLabIssue{
			Description: strings.ReplaceAll(a.message, "\n", " "),
			Check:       a.rule,
			Fingerprint: hex.EncodeToString(sum[:16]),
		}
		switch a.severity {
		case finding.Error:
			issue.Severity = "major"
		case finding.Warning:
			issue.Severity = "minor"
		default:
			issue.Severity = "info"
		}
		issue.Location.Path, issue.Location.Lines.Begin = slashed(a.file), max(a.line, 1)
		issues = append(issues, issue)
	}
	return encodeJSON(w, issues)
}

func slashed(file string) string { return filepath.ToSlash(filepath.Clean(file)) }

func checkAnnotations(result *finding.Result) []annotation {
	annotations := make([]annotation, 0, len(result.Findings))
	repeats := map[string]int{}
	for f := range folded(result.Findings) {
		if f.Rule == "rule-not-run" && f.Severity == finding.Note { // It is about the run, and not about a line.
			continue
		}
		identity := strings.Join([]string{f.Rule, slashed(f.File), f.Kind, f.Namespace, f.Name, f.Path}, "\x00")
		repeats[identity]++
		annotations = append(annotations, annotation{
			rule: f.Rule, severity: f.Severity, message: strings.Join(findingLines(f, result.Targets), "\n"),
			file: f.File, line: f.Line, column: f.Column, identity: identity + "\x00" + strconv.Itoa(repeats[identity]),
		})
	}
	return annotations
}

// findingLines is all that a finding says: its message first.
func findingLines(f *finding.Finding, targets finding.Releases) []string {
	lines := []string{harmless.Line(f.Message) + affects(f, targets)}
	if f.Help != "" {
		lines = append(lines, harmless.Line(f.Help))
	}
	if f.Source != "" {
		lines = append(lines, "Rendered from "+harmless.Line(f.Source))
	}
	return lines
}

// affects names the releases of a finding that does not hold for all the targets.
func affects(f *finding.Finding, targets finding.Releases) string {
	if f.Releases == targets {
		return ""
	}
	return " (affects " + f.Releases.String() + ")"
}
