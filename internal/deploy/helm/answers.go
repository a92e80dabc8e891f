package helm

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// questions is all that a chart asks about the release. Releases that give the same answers are rendered once.
type questions struct {
	apis   []string
	steps  []finding.Release // from which a version constraint may give another answer
	opaque bool              // it asks in a way that is not understood
}

var knownQuestion = sync.OnceValue(func() *regexp.Regexp {
	const version = `\$?\.Capabilities\.KubeVersion\.(?:Git)?Version`
	return regexp.MustCompile(`Capabilities\.APIVersions\.Has\s+"([^"\\]*)"|Capabilities\.HelmVersion|` +
		`semverCompare\s+"([^"\\]*)"\s+` + version + `\b|` + version + `\s*\|\s*semverCompare\s+"([^"\\]*)"`)
})

// read takes any text that may be run as a template, as values and files are by tpl.
func (q *questions) read(text []byte) {
	if !bytes.Contains(text, []byte("Capabilities")) {
		return
	}
	matches := knownQuestion().FindAllSubmatch(text, -1)
	for _, match := range matches {
		if match[1] != nil {
			q.apis = append(q.apis, string(match[1]))
		}
		q.constrain(string(match[2]) + string(match[3]))
	}
	// The word is also part of the names of a Pod's fields, and of prose.
	q.opaque = q.opaque || len(mention().FindAllIndex(text, -1)) > len(matches)
}

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[.\"`]Capabilities\\b") })

var bound = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(>=|<)?\s*v?\d+\.(\d+)(\.\w+)?`) })

// constrain notes the releases that a constraint names. Between them its answer stays the same.
func (q *questions) constrain(constraint string) {
	for _, match := range bound().FindAllStringSubmatch(constraint, -1) {
		minor, err := strconv.ParseUint(match[2], 10, 6)
		if err != nil {
			continue // It is beyond all releases.
		}
		q.steps = append(q.steps, finding.Release(minor))
		if match[1] == "" || match[3] != "" && match[3] != ".0" {
			q.steps = append(q.steps, finding.Release(minor+1))
		}
	}
}

// readChartFile takes the constraint with which a chart refuses some releases.
func (q *questions) readChartFile(data []byte) {
	docs, _ := tree.ParseAll(data) // Helm will say what is wrong with it.
	for _, doc := range docs {
		if n := doc.Root.Get("kubeVersion"); n != nil {
			q.constrain(n.Text)
		}
	}
}

// alike parts the targets into those that answer alike.
func (h *runner) alike() (classes []finding.Releases) {
	q, places := &h.questions, map[string]int{}
	slices.Sort(q.apis)
	q.apis = slices.Compact(q.apis)
	for release := range h.options.Targets.All() {
		var answers []bool
		for _, step := range q.steps {
			answers = append(answers, release >= step)
		}
		if len(q.apis) > 0 {
			served := h.options.APIs(release)
			for _, name := range q.apis {
				answers = append(answers, slices.Contains(served, name))
			}
		}
		key := fmt.Sprint(answers, h.options.Versions[release])
		if q.opaque {
			key = release.String()
		}
		if _, known := places[key]; !known {
			places[key], classes = len(classes), append(classes, 0)
		}
		classes[places[key]] |= release.Set()
	}
	return classes
}
