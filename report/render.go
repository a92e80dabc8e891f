package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/harmless"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/render"
)

// RenderText writes a comparison if the result has one, and otherwise its objects as a YAML stream.
// If there are several environments, a comment names that of each object.
func RenderText(w io.Writer, result *render.Result, options Options) error {
	if result.Diff != nil {
		return renderDiffText(w, result, options)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	isMixed := slices.ContainsFunc(result.Objects, func(o render.Object) bool { return o.Environment != result.Objects[0].Environment })
	for _, o := range result.Objects {
		_, _ = out.WriteString("---\n") // The writer keeps its first error for Flush.
		if isMixed {
			_, _ = out.WriteString("# Environment: " + harmless.Line(o.Environment) + "\n")
		}
		_, _ = out.WriteString(document(o))
	}
	return out.Flush()
}

// document is an object's text, with one line break at its end unless a block of text needs more.
func document(o render.Object) string {
	text := strings.TrimLeft(o.YAML, "\r\n")
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

// RenderedFiles yields a name and a text for each object. The name is ENVIRONMENT/NAMESPACE/KIND-NAME.yaml.
func RenderedFiles(result *render.Result) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		uses := map[string]int{}
		for _, o := range result.Objects {
			name := path.Join(fileName(o.Environment), fileName(cmp.Or(o.Namespace, "_no-namespace")), fileName(strings.ToLower(o.Kind)+"-"+o.Name))
			uses[strings.ToLower(name)]++
			if uses[strings.ToLower(name)] > 1 {
				name += "~" + strconv.Itoa(uses[strings.ToLower(name)])
			}
			if !yield(name+".yaml", document(o)) {
				return
			}
		}
	}
}

// fileName makes any text one element of a path on every system.
func fileName(text string) string {
	const longest = 200
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, text)
	return cmp.Or(strings.Trim(name[:min(len(name), longest)], "."), "_")
}

// EnvironmentsText writes the name of each environment on a line. With All it adds those of tests, and counts the objects.
func EnvironmentsText(w io.Writer, result *render.Result, options Options) error {
	s := &sheet{}
	onlyTests := !slices.ContainsFunc(result.Environments, func(e render.Environment) bool { return !e.IsTest })
	for _, e := range result.Environments {
		switch {
		case options.All && e.IsTest:
			s.linef("%s\t%s, of a test", harmless.Line(e.Name), phrase.Count(e.Objects, "object"))
		case options.All:
			s.linef("%s\t%s", harmless.Line(e.Name), phrase.Count(e.Objects, "object"))
		case !e.IsTest || onlyTests:
			s.linef("%s", harmless.Line(e.Name))
		}
	}
	return s.flush(w)
}

// RenderProblems writes what failed to render. Without a comparison, which says so itself, it adds what was not rendered.
func RenderProblems(w io.Writer, result *render.Result, options Options) error {
	var targets finding.Releases
	for _, f := range result.Findings {
		targets |= f.Releases
	}
	if err := FindingsText(w, result.Findings, targets, options); err != nil || result.Diff != nil {
		return err
	}
	s := &sheet{}
	for i := 0; options.All && i < len(result.Unseen); i++ {
		u := result.Unseen[i]
		s.linef("%s", harmless.Line(fmt.Sprintf("%s: not rendered: %s: %s", place(u.File, u.Line), unseenName(u), unseenReason(u))))
	}
	for _, line := range unseenSentence(result.Unseen) {
		s.linef("%s", line)
	}
	return s.flush(w)
}
