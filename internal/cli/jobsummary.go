package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kubelore/kubelore/report"
)

const (
	shownAnnotations = 10      // of one level, by one step of a GitHub workflow
	jobSummaryBytes  = 1 << 20 // past which GitHub drops a step's summary whole
)

// githubFormat annotates. With more findings than GitHub may show, it also adds the Markdown to the job's summary.
func githubFormat[Result any](a *app, annotate, markdown writer[Result], count func(Result) int) format[Result] {
	return format[Result]{"github", func(w io.Writer, result Result, options report.Options) error {
		file := os.Getenv("GITHUB_STEP_SUMMARY")
		if file != "" && count(result) > shownAnnotations {
			var text bytes.Buffer
			err := markdown(&text, result, report.Options{All: true})
			if err == nil {
				err = appendJobSummary(file, text.Bytes())
			}
			if err != nil { // The log has every finding, and the verdict stands.
				_, _ = fmt.Fprintln(a.stderr, "kubelore: could not write the job summary:", err)
			}
		}
		return annotate(w, result, options)
	}}
}

// appendJobSummary adds as many whole items as there is room for.
func appendJobSummary(file string, text []byte) error {
	const cut = "\nThe rest does not fit here, and is in the step's log.\n"
	summary, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	info, err := summary.Stat()
	if err != nil {
		return errors.Join(err, summary.Close())
	}
	if room := jobSummaryBytes - int(info.Size()) - len(cut) - 2; len(text) > room {
		end := bytes.LastIndex(text[:max(room, 0)], []byte("\n- "))
		if end < 0 {
			return errors.Join(errors.New("it is full"), summary.Close())
		}
		text = append(text[:end+1], cut...)
	}
	_, err = fmt.Fprintf(summary, "\n%s", text)
	return errors.Join(err, summary.Close())
}
