package helm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/object"
)

// position is a place in a template that an error of Helm's engine names. The engine gives it only as text.
type position struct {
	*template
	line, column int // the column counts bytes from 0, and is -1 if the error has none
	from, to     int // where the error names it
}

func (p position) String() string {
	if p.column < 0 {
		return fmt.Sprintf("%s:%d", p.source, p.line)
	}
	return fmt.Sprintf("%s:%d:%d", p.source, p.line, p.column)
}

// positions lists the templates that called each other, from the one that was executed to the one that failed.
func (r *renderer) positions(text string) (all []position) {
	const most = 50 // A template that includes itself is named a thousand times.
	pattern := regexp.MustCompile(`(` + regexp.QuoteMeta(r.chart.Name()) + `/(?:templates|charts)/[^:"\n]+):(\d+)(?::(\d+))?`)
	for _, match := range pattern.FindAllStringSubmatchIndex(text, most) {
		t := r.templates[strings.TrimSuffix(text[match[2]:match[3]], leftOutSuffix)]
		line, err := strconv.Atoi(text[match[4]:match[5]])
		if t == nil || err != nil || line < 1 || line > len(t.lines()) {
			continue
		}
		p := position{template: t, line: line, column: -1, from: match[0], to: match[1]}
		if match[6] >= 0 {
			column, _ := strconv.Atoi(text[match[6]:match[7]]) // It has only digits.
			p.column = unguardedColumn(string(t.file.Data), line, column)
		}
		all = append(all, p)
	}
	return all
}

// placeOfError is the innermost line of the user's templates on the way to an error. Where a chart refuses the values
// of a Helm release, or is not the user's, it is those values.
func (r *renderer) placeOfError(run execution) object.Place {
	if run.refusal != nil && r.By != nil {
		return r.placeOfValues()
	}
	for _, p := range slices.Backward(r.positions(run.err.Error())) {
		if p.part.standIn == nil {
			place, line := r.start(p.part, p.file.Name), p.lines()[p.line-1]
			place.Line, place.Column = p.line, 1+utf8.RuneCountInString(line[:min(max(p.column, 0), len(line))])
			return place
		}
	}
	t := r.templates[run.failedIn]
	if t == nil {
		return r.home()
	}
	place := r.start(t.part, t.file.Name)
	if output, ok := run.files[t.source]; ok && t.part.standIn == nil {
		place.Line = t.lineOfBadYAML(output)
	}
	return place
}

// lineOfBadYAML finds the line of the template that wrote the line of output at which YAML's parser gave up,
// or the nearest line before that whose key the template spells exactly once. Failing that, it gives 1.
func (t *template) lineOfBadYAML(output string) int {
	for _, text := range splitInOrder(output) {
		err := yaml.Unmarshal([]byte(text), &releaseutil.SimpleHead{})
		if err == nil {
			continue
		}
		lines := strings.Split(text, "\n")
		for _, line := range slices.Backward(lines[:min(lineOfYAMLError([]byte(text), err), len(lines))]) {
			key, _, hasKey := strings.Cut(line, ":")
			spells := func(written string) bool { return strings.HasPrefix(written, key+":") }
			if i := slices.IndexFunc(t.lines(), spells); hasKey && i >= 0 && !slices.ContainsFunc(t.lines()[i+1:], spells) {
				return i + 1
			}
		}
		break
	}
	return 1
}
