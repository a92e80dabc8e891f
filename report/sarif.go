package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// What GitHub's code scanning takes at most.
const (
	sarifResults     = 25_000 // in a run; it refuses a log with more
	sarifDescription = 1000   // characters
)

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID          string    `json:"id"`
	Summary     sarifText `json:"shortDescription"`
	Description sarifText `json:"fullDescription"`
	Help        sarifText `json:"help"`
	Default     struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifRegion struct {
	Line      int `json:"startLine"`
	Column    int `json:"startColumn"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifSuppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification"`
}

type sarifResult struct {
	Rule         string             `json:"ruleId"`
	Level        string             `json:"level"`
	Message      sarifText          `json:"message"`
	Locations    []sarifLocation    `json:"locations"`
	Fingerprints map[string]string  `json:"partialFingerprints"`
	Suppressions []sarifSuppression `json:"suppressions,omitempty"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name  string      `json:"name"`
			Rules []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

// writeSARIF writes a SARIF 2.1.0 log of one run, with all that GitHub requires. Notices are about the run as a whole.
func writeSARIF(w io.Writer, rules []finding.Rule, annotations []annotation, notices ...string) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver.Name, run.Tool.Driver.Rules = "kubelore", []sarifRule{}
	for _, r := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRuleOf(r))
	}
	if over := len(annotations) - sarifResults; over > 0 {
		slices.SortStableFunc(annotations, func(a, b annotation) int { return cmp.Compare(b.level(), a.level()) })
		annotations = annotations[:sarifResults]
		notices = append(notices, fmt.Sprintf("The least severe %s did not fit: code scanning takes %d.",
			phrase.Count(over, "result"), sarifResults))
	}
	repeats := map[string]int{}
	for i := range annotations {
		a := &annotations[i]
		result, hash := sarifResultOf(a), digest(a.rule, a.file, cmp.Or(a.subject, a.identity))[:16]
		repeats[hash]++
		// It is the only one that GitHub reads.
		result.Fingerprints["primaryLocationLineHash"] = fmt.Sprintf("%s:%d", hash, repeats[hash])
		run.Results = append(run.Results, result)
	}
	if len(notices) > 0 {
		invocation := sarifInvocation{Successful: true}
		for _, text := range notices {
			invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifMessage(text)})
		}
		run.Invocations = []sarifInvocation{invocation}
	}
	return encodeJSON(w, struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(r finding.Rule) sarifRule {
	help := cmp.Or(r.Help, r.Summary)
	rule := sarifRule{ID: r.ID, Summary: sarifMessage(r.Summary), Description: sarifMessage(help), Help: sarifMessage(help)}
	if len(rule.Description.Text) > sarifDescription {
		rule.Description = rule.Summary
	}
	rule.Default.Level = r.Severity.String()
	return rule
}

func sarifResultOf(a *annotation) sarifResult {
	line, column := max(a.line, 1), max(a.column, 1)
	var location sarifLocation
	location.Physical.Artifact.URI = fileURI(a.file)
	location.Physical.Region = sarifRegion{line, column, line, column + max(a.width, 1)}
	result := sarifResult{
		Rule: a.rule, Level: a.level().String(), Message: sarifMessage(a.message), Locations: []sarifLocation{location},
		Fingerprints: map[string]string{},
	}
	if a.suppressed != "" {
		result.Suppressions = []sarifSuppression{{"external", a.suppressed}}
	}
	return result
}

// sarifMessage keeps text as it is: in SARIF's plain text, [words](target) is a link and {0} is a placeholder.
func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

var sarifEscapes = strings.NewReplacer("](", `\](`, "{", "{{", "}", "}}")

func fileURI(file string) string {
	address := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return address.String()
}
