package report

import (
	"io"
	"strconv"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// commentBytes keeps a report within what a pull request takes as one comment.
const commentBytes = 60_000

// CheckMarkdown writes a comment for a pull request: the summary, then errors, warnings and notes.
// Without All it stops before a comment would be too long, and says how much is left out.
func CheckMarkdown(w io.Writer, result *finding.Result, options Options) error {
	s := &sheet{}
	s.linef("## kubelore check\n\n%s", summaryWith(result, options.All, commentCode))
	omitted := 0
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Note} {
		var findings []*finding.Finding
		for f := range folded(result.Findings) {
			if f.Severity == severity {
				findings = append(findings, f)
			}
		}
		if len(findings) > 0 {
			s.linef("\n### %s\n", phrase.Count(len(findings), severity.String()))
		}
		for _, f := range findings {
			item := markdownFinding(f, result.Targets)
			if !options.All && (omitted > 0 || s.Len()+len(item) > commentBytes) {
				omitted++
				continue
			}
			s.linef("%s", item)
		}
	}
	if omitted > 0 {
		s.linef("\n%s left out for length; `--verbose` lists all.", phrase.Count(omitted, "more finding"))
	}
	if options.All && len(result.Unseen) > 0 {
		s.linef("\n### Not rendered\n")
		for _, u := range result.Unseen {
			s.linef("- %s %s: %s", commentCode(place(u.File, u.Line)), commentCode(unseenName(u)),
				commentText(harmless.Line(unseenReason(u))))
		}
	}
	if options.All && len(result.Skipped) > 0 {
		s.linef("\n### Skipped\n")
		for _, skip := range result.Skipped {
			s.linef("- %s: %s", commentCode(place(skip.File, skip.Line)), commentText(skip.Reason))
		}
	}
	return s.flush(w)
}

func markdownFinding(f *finding.Finding, targets finding.Releases) string {
	item := "- " + commentCode(f.File+":"+strconv.Itoa(f.Line))
	if object := objectName(f.Kind, f.Namespace, f.Name); object != "" {
		item += " " + commentCode(object) + ":"
	}
	item += " " + commentWithCode(harmless.Line(f.Message), harmless.Line(f.Code)) + affects(f, targets) +
		" (" + commentCode(f.Rule) + ")"
	if f.Help != "" {
		item += "<br>" + commentText(harmless.Line(f.Help))
	}
	if f.Source != "" {
		item += "<br>Rendered from " + commentCode(f.Source)
	}
	return item
}
