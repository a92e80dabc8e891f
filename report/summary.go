package report

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

func checkSummary(result *finding.Result) string { return summaryWith(result, false, harmless.Line) }

// summaryWith gives the counts and the verdict in one line, and then what was not rendered and what to do about it.
// With all, it also says what the input needs of its operators. It takes a format's escape for names.
func summaryWith(result *finding.Result, all bool, name func(string) string) string {
	lines := append([]string{counts(result) + verdict(result)}, unseenLines(result)...)
	lines = append(lines, partlyLines(result.PartlyChecked, name)...)
	if operators := strings.TrimSpace(operatorSummary(result, name)); all && operators != "" {
		lines = append([]string{operators}, lines...)
	}
	return strings.Join(lines, "\n")
}

func counts(result *finding.Result) string {
	n := result.Summary
	text := fmt.Sprintf("%s in %s, checked for %s: %d valid",
		phrase.Count(n.Objects, "object"), phrase.Count(n.Files, "file"), result.Targets, n.Valid)
	if n.Invalid > 0 {
		text += fmt.Sprintf(", %d invalid", n.Invalid)
	}
	if n.Unchecked > 0 {
		text += fmt.Sprintf(", %d not checked", n.Unchecked)
	}
	if n.Skipped > 0 {
		text += fmt.Sprintf("; %d more skipped", n.Skipped)
	}
	return text + "."
}

// verdict says on which releases the input runs only if that is true of all of it, the targets included.
func verdict(result *finding.Result) string {
	n, problems := result.Summary, []string{}
	if n.Errors > 0 {
		problems = append(problems, phrase.Count(n.Errors, "error"))
	}
	if n.Warnings > 0 {
		problems = append(problems, phrase.Count(n.Warnings, "warning"))
	}
	text := ""
	if len(problems) > 0 {
		text = " Found " + inWords(problems) + "."
	}
	if n.Baselined > 0 {
		text += " The baseline holds back " + phrase.Count(n.Baselined, "known finding") + "."
	}
	isWhole := n.Valid+n.Invalid > 0 && n.Unchecked+len(result.Unseen) == 0
	explainsErrors := result.Targets&^result.Supported != 0
	switch {
	case !isWhole || result.Supported == 0 || (n.Errors > 0) != explainsErrors:
		return text
	case n.Objects == 1:
		return text + " It runs on " + result.Supported.String() + "."
	}
	return text + " Together they run on " + result.Supported.String() + "."
}
