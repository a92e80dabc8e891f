package report

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/files"
)

// CheckSARIF writes a SARIF 2.1.0 log, with the help of the rules and fingerprints that survive moved lines.
func CheckSARIF(w io.Writer, result *finding.Result, rules []finding.Rule) error {
	return writeSARIF(w, rules, checkAnnotations(result), unseenLines(result)...)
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
		issue := gitLabIssue{
			Description: oneLine(strings.Split(a.message, "\n")),
			Check:       a.rule,
			Fingerprint: digest(a.rule, a.identity),
		}
		switch a.severity {
		case finding.Error:
			issue.Severity = "major"
		case finding.Warning:
			issue.Severity = "minor"
		default:
			issue.Severity = "info"
		}
		issue.Location.Path, issue.Location.Lines.Begin = a.file, max(a.line, 1)
		issues = append(issues, issue)
	}
	return encodeJSON(w, issues)
}

// oneLine joins the lines of a finding as sentences.
func oneLine(lines []string) string {
	text := lines[0]
	for _, line := range lines[1:] {
		if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
			text += "."
		}
		text += " " + line
	}
	return text
}

func slashed(file string) string { return filepath.ToSlash(filepath.Clean(file)) }

func checkAnnotations(result *finding.Result) []annotation {
	annotations := make([]annotation, 0, len(result.Findings))
	repeats := map[string]int{}
	for f := range folded(result.Findings) {
		if f.Rule == finding.RuleRuleNotRun && f.Severity == finding.Note { // It is about the run, and not about a line.
			continue
		}
		key := f.Key()
		if f.FromTop == "" { // The finding did not come from a check.
			key.File = new(files.HostNames).FromTop(f.File)
		}
		subject := strings.Join([]string{key.Kind, key.Namespace, key.Name, key.Path}, "\x00")
		identity := strings.Join([]string{key.Rule, key.File, subject}, "\x00")
		repeats[identity]++
		a := annotation{
			rule: f.Rule, severity: f.Severity, message: strings.Join(findingLines(f, result.Targets), "\n"),
			file: f.File, line: f.Line, column: f.Column, identity: identity + "\x00" + strconv.Itoa(repeats[identity]), subject: subject,
		}
		if !f.Snippet.Rendered {
			a.width = f.Snippet.Width
		}
		annotations = append(annotations, a)
	}
	return inRepository(annotations)
}

// findingLines is all that a finding says: its message first.
func findingLines(f *finding.Finding, targets finding.Releases) []string {
	lines := []string{harmless.Line(f.Message) + affects(f, targets)}
	if f.Help != "" {
		lines = append(lines, harmless.Line(f.Help))
	}
	if object := objectName(f.Kind, f.Namespace, f.Name); object != "" {
		lines = append(lines, "In "+harmless.Line(object))
	}
	if f.Source != "" {
		lines = append(lines, "Rendered from "+harmless.Line(f.Source+forEnvironments(f.Environments)))
	}
	return lines
}

// forEnvironments is like ", for prod and staging". It is "" for the default environment alone.
func forEnvironments(names []string) string {
	const most = 3
	if len(names) == 0 || slices.Equal(names, []string{"default"}) {
		return ""
	}
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), phrase.Count(len(names)-most+1, "more environment"))
	}
	return ", for " + inWords(names)
}

// objectName is like "Pod shop/web", or as much of it as is known.
func objectName(kind, namespace, name string) string {
	return strings.TrimSpace(kind + " " + strings.Trim(namespace+"/"+name, "/"))
}

// affects names the releases of a finding that does not hold for all the targets.
func affects(f *finding.Finding, targets finding.Releases) string {
	if f.Releases == targets {
		return ""
	}
	return " (affects " + f.Releases.String() + ")"
}
