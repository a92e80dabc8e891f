package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// RulesText lists rules, one to a line.
func RulesText(w io.Writer, rules []finding.Rule, options Options) error {
	s := sheet{style: options.style()}
	var rows [][]string
	for _, r := range rules {
		rows = append(rows, []string{r.ID, r.Severity.String(), r.Summary})
	}
	if err := s.table("", []string{"RULE", "SEVERITY", "SUMMARY"}, rows); err != nil {
		return err
	}
	return s.flush(w)
}

// RuleText explains one rule, with the findings that its example gives.
func RuleText(w io.Writer, rule finding.Rule, example []finding.Finding, options Options) error {
	s := sheet{style: options.style()}
	s.linef("%s (%s): %s\n", s.bold(rule.ID), rule.Severity, rule.Summary)
	s.paragraphs("", rule.Help)
	s.linef("\nFor %s, this manifest:\n", rule.Release)
	for line := range strings.Lines(rule.Example) {
		s.WriteString("  " + line)
	}
	s.linef("\ngives:\n")
	for _, f := range example {
		s.linef("  %s", findingLine(f))
	}
	return s.flush(w)
}

// RulesMarkdown is the reference page. Examples holds the findings of each rule's example, by rule ID.
func RulesMarkdown(w io.Writer, rules []finding.Rule, examples map[string][]finding.Finding) error {
	var s sheet
	s.linef("# Rules\n\nThis page is the output of `kubelore rules -o markdown`, which runs each example. " +
		"[Configuration](configuration.md) says how to ignore a rule or change its severity.\n")
	s.linef("| Rule | Severity | Summary |\n|---|---|---|")
	for _, r := range rules {
		s.linef("| [`%s`](#%[1]s) | %s | %s |", r.ID, r.Severity, plainMarkdown(r.Summary))
	}
	topic := ""
	for _, r := range rules {
		if r.Topic != topic {
			topic = r.Topic
			s.linef("\n## %s", topic)
		}
		s.linef("\n### %s\n\n%s. %s\n\n```yaml\n%s```\n\nWith `-k %s`:\n\n```text",
			r.ID, plainMarkdown(r.Summary), plainMarkdown(r.Help), r.Example, r.Release)
		for _, f := range examples[r.ID] {
			s.linef("%s", findingLine(f))
		}
		s.linef("```")
	}
	return s.flush(w)
}

func findingLine(f finding.Finding) string {
	return "line " + strconv.Itoa(f.Line) + ": " + f.Severity.String() + ": " + f.Message
}

// plainMarkdown escapes the few marks that the rules' own sentences use.
func plainMarkdown(text string) string {
	return strings.NewReplacer("<", `\<`, "$", `\$`, "*", `\*`).Replace(text)
}
