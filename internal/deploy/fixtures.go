package deploy

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// testWords have one of them in the text of a test of Chainsaw or of Kyverno's command.
var testWords = []string{"chainsaw.kyverno.io/", "cli.kyverno.io/"}

// The steps of a KUTTL test are numbered, and so are those of a Chainsaw test that has no file of its own.
var (
	testStep  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+-`) })
	assertion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+-(assert|errors?)\b`) })
)

// findFixtures gives the reason to skip each file that is only the input of a test. Such a file is often a partial
// object, or one that is meant to be refused.
func (g *graph) findFixtures(all []*file) {
	steps, unitTests := map[string]bool{}, map[string]bool{}
	for _, f := range all {
		dir, name := filepath.Split(f.Path)
		switch {
		case f.marks&tests != 0:
			g.addNamedFixtures(f)
		case name != "" && name[0] <= '9' && assertion().MatchString(name):
			steps[dir] = true
		case strings.HasSuffix(strings.TrimSuffix(name, filepath.Ext(name)), "_test") && f.has("asserts:"):
			unitTests[g.unitTestsAbove(f.Path)] = true
		}
	}
	if len(steps)+len(unitTests) == 0 {
		return
	}
	for _, f := range all {
		if dir, name := filepath.Split(f.Path); steps[dir] && testStep().MatchString(name) {
			g.fixtures[f.Path] = "a step of a KUTTL or Chainsaw test"
		} else if above := g.unitTestsAbove(f.Path); above != "" && unitTests[above] {
			g.fixtures[f.Path] = "part of a chart's unit tests"
		}
	}
}

// unitTestsAbove is the directory beside a Chart.yaml that holds a path, unless that is a part of the chart. Otherwise it is "".
func (g *graph) unitTestsAbove(path string) string {
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if g.charts[filepath.Dir(dir)] && g.chartAbove(path) != filepath.Dir(dir) {
			return dir
		}
	}
	return ""
}

// addNamedFixtures takes the files that a test asserts on. If the test has a directory of its own, it also takes
// the files in there that it applies. Any other file that it applies may be a real manifest.
func (g *graph) addNamedFixtures(test *file) {
	dir := filepath.Dir(test.Path)
	isApart := testDirectoryIn(relativeTo(files.Checkout(dir), dir)) != "" || strings.Contains(test.content.Name, "test"+string(filepath.Separator))
	for _, o := range test.content.Objects() {
		if !strings.HasSuffix(o.Group(), ".kyverno.io") || o.Entry().ForTool() == "" {
			continue
		}
		object.Find(o.Root(), func(n *tree.Node) bool {
			if !files.MayHoldManifests(n.Str()) || strings.Contains(n.Text, "://") {
				return false
			}
			isExpected := slices.ContainsFunc(o.Way(n), func(step *tree.Node) bool { return step.Key == "assert" || step.Key == "error" })
			for _, path := range g.expand(filepath.Join(dir, n.Text)) {
				if (isExpected || isApart && files.Within(path, dir)) && !g.referred[path] {
					g.fixtures[path] = "a fixture of a Chainsaw or Kyverno test"
				}
			}
			return false
		})
	}
}

// expand lists the paths that match a pattern in its last element.
func (g *graph) expand(pattern string) (paths []string) {
	dir, name := filepath.Split(pattern)
	if !strings.ContainsAny(name, "*?[") {
		return []string{g.fs.Path(pattern)}
	}
	for _, match := range g.fs.Glob(g.fs.Path(dir), name) {
		paths = append(paths, g.fs.Path(filepath.Join(dir, match.Name)))
	}
	return paths
}
