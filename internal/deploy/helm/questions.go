package helm

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/kubelore/kubelore/finding"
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

func (q *questions) add(other questions) {
	q.apis, q.steps, q.opaque = append(q.apis, other.apis...), append(q.steps, other.steps...), q.opaque || other.opaque
}

// customAPIs are those that the chart asks for, that are not served, and that an operator could add.
func (q *questions) customAPIs(served []string) []string {
	return slices.DeleteFunc(slices.Clone(q.apis), func(name string) bool {
		group, _, _ := strings.Cut(name, "/")
		isBuiltIn := !strings.Contains(group, ".") || slices.ContainsFunc(common.DefaultVersionSet, func(known string) bool {
			return strings.HasPrefix(known, group+"/")
		})
		return isBuiltIn || slices.Contains(served, name)
	})
}

// alike parts the targets into those that answer alike.
func (q *questions) alike(o Options) (classes []finding.Releases) {
	places := map[string]int{}
	slices.Sort(q.apis)
	q.apis = slices.Compact(q.apis)
	for release := range o.Targets.All() {
		var answers []bool
		for _, step := range q.steps {
			answers = append(answers, release >= step)
		}
		if len(q.apis) > 0 {
			served := o.APIs(release)
			for _, name := range q.apis {
				answers = append(answers, slices.Contains(served, name))
			}
		}
		key := fmt.Sprint(answers, o.Versions[release])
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
