package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
)

// CheckText writes each finding with its line of input, and then a summary.
// With All it also lists every object and every skipped document.
func CheckText(w io.Writer, result *finding.Result, options Options) error {
	if err := FindingsText(w, result.Findings, result.Targets, options); err != nil {
		return err
	}
	out, s := bufio.NewWriter(w), options.style()
	if options.All {
		writeObjects(out, s, result)
	}
	_, _ = out.WriteString(summaryWith(result, options.All, harmless.Line) + "\n") // The writer keeps its first error for Flush.
	return out.Flush()
}

// FindingsText writes findings as CheckText does, without a summary.
func FindingsText(w io.Writer, findings []finding.Finding, targets finding.Releases, options Options) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for f := range folded(findings) {
		writeFinding(out, options.style(), f, targets)
	}
	return out.Flush()
}

func writeFinding(out *bufio.Writer, s style, f *finding.Finding, targets finding.Releases) {
	paint := s.cyan
	switch f.Severity {
	case finding.Error:
		paint = s.red
	case finding.Warning:
		paint = s.yellow
	}
	lines := findingLines(f, targets)
	line := strconv.Itoa(f.Line)
	where := s.bold(harmless.Line(f.File) + ":" + line + ":" + strconv.Itoa(f.Column) + ":")
	text := where + " " + paint(f.Severity.String()+":") + " " + lines[0] + " " + s.dim("["+f.Rule+"]") + "\n"
	if chars := []rune(strings.ReplaceAll(f.Snippet.Text, "\t", " ")); len(chars) > 0 {
		start := min(f.Snippet.Offset, len(chars))
		end := min(start+f.Snippet.Width, len(chars))
		before, marked := harmless.Line(string(chars[:start])), harmless.Line(string(chars[start:end]))
		gutter := strings.Repeat(" ", max(5, len(line)))
		if f.Snippet.Rendered {
			line = ""
		}
		text += s.dim(gutter[len(line):]+line+" |") + " " + before + marked + harmless.Line(string(chars[end:])) + "\n" +
			s.dim(gutter+" |") + " " + strings.Repeat(" ", len([]rune(before))) +
			paint(strings.Repeat("^", max(1, len([]rune(marked))))) + "\n"
	}
	for _, more := range lines[1:] {
		text += "   " + more + "\n"
	}
	_, _ = out.WriteString(text + "\n")
}

func writeObjects(out *bufio.Writer, s style, result *finding.Result) {
	for _, o := range result.Objects {
		status, releases := s.yellow(string(o.Status)), ""
		if o.Status != finding.Unchecked {
			status, releases = s.red(string(o.Status)), ", runs on "+orNoRelease(*o.Supported)+acceptedBy(o.Operator)
		}
		if o.Status == finding.Valid {
			status = s.green(string(o.Status))
		}
		name := strings.Join(strings.Fields(o.APIVersion+" "+o.Kind+" "+o.Name), " ")
		_, _ = fmt.Fprintf(out, "%s:%d: %s: %s%s\n", harmless.Line(o.File), o.Line, status, cmp.Or(harmless.Line(name), "see its error"), releases)
	}
	for _, p := range result.PartlyChecked {
		_, _ = fmt.Fprintf(out, "%s: %s: %s\n", harmless.Line(place(p.File, p.Line)), s.yellow("partly checked"), harmless.Line(partlyName(p)))
	}
	for _, skip := range result.Skipped {
		_, _ = fmt.Fprintf(out, "%s: %s: %s\n",
			harmless.Line(place(skip.File, skip.Line)), s.dim("skipped"), harmless.Line(skip.Reason))
	}
	for _, u := range result.Unseen {
		_, _ = fmt.Fprintf(out, "%s: %s: %s\n", harmless.Line(place(u.File, u.Line)), s.yellow("not rendered"),
			harmless.Line(unseenName(u)+": "+unseenReason(u)))
	}
	if len(result.Objects)+len(result.Skipped)+len(result.Unseen) > 0 {
		_ = out.WriteByte('\n')
	}
}

func orNoRelease(releases finding.Releases) string {
	if releases == 0 {
		return "no release"
	}
	return releases.String()
}
