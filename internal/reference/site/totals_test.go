package site

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/report"
)

// element is a part of a built page.
type element struct{ *html.Node }

func parsePage(t *testing.T, root, name string) element {
	t.Helper()
	page, err := html.Parse(strings.NewReader(text(t, root, filepath.FromSlash(name))))
	if err != nil {
		t.Fatal(err)
	}
	return element{page}
}

func (e element) attribute(key string) string {
	for _, a := range e.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// all lists the elements below with a tag, or with a class if the name starts with a dot.
func (e element) all(name string) (found []element) {
	for n := range e.Descendants() {
		if n.Type == html.ElementNode && (n.Data == name || slices.Contains(strings.Fields(element{n}.attribute("class")), name[1:]) && name[0] == '.') {
			found = append(found, element{n})
		}
	}
	return found
}

func (e element) text() string {
	var out strings.Builder
	for n := range e.Descendants() {
		if n.Type == html.TextNode {
			out.WriteString(n.Data)
		}
	}
	return strings.TrimSpace(out.String())
}

// byRelease has the text of the first element with a class in each release that has any.
func (e element) byRelease(class string) map[string]string {
	texts := map[string]string{}
	for _, release := range e.all(".release") {
		if found := release.all(class); len(found) > 0 && found[0].text() != "" {
			texts[release.all(".label")[0].text()] = found[0].text()
		}
	}
	return texts
}

// printedByRelease reads the line with which a command opens each release that has changes.
func printedByRelease(output string) map[string]string {
	lines := map[string]string{}
	for _, m := range regexp.MustCompile(`(?m)^(v?[\d.]+)  ([-+~!(\d].*?)( in \S+| from \S+ to \S+)?$`).FindAllStringSubmatch(output, -1) {
		lines[m[1]] = m[2]
	}
	return lines
}

// The series have several API versions of a kind, versions that are not served, backports and rewordings beneath others.
func TestHistoryAndChangelogHaveTheNumbersOfTheCommands(t *testing.T) {
	for _, source := range []string{backups, "1.24-1.28", "cert-manager@0.16..1.7", "flux@2.1..2.3"} {
		p := read(t, "p", source)
		root, _ := build(t, of(p))
		log, err := kubelore.Changelog(t.Context(), kubelore.HistoryOptions{Specs: source})
		var printed strings.Builder
		if err = cmp.Or(err, report.ChangelogText(&printed, *log, report.Options{})); err != nil {
			t.Fatal(err)
		}
		want := printedByRelease(printed.String())
		for release := range want {
			want[release] += "."
		}
		changelog := parsePage(t, root, "p/changelog/index.html")
		if diff := gocmp.Diff(want, changelog.byRelease(".total")); diff != "" || len(want) == 0 {
			t.Errorf("the changelog of %s (-command +site):\n%s", source, diff)
		}
		for _, k := range plan([]Project{p})[0].kinds {
			holdToHistory(t, source, k, parsePage(t, root, k.dir+"index.html"))
		}
		for _, release := range changelog.all("details") {
			holdEntriesToTheirPages(t, root, release)
		}
	}
}

func holdToHistory(t *testing.T, source string, k *kind, page element) {
	h, err := kubelore.History(t.Context(), k.Name()+"."+cmp.Or(k.Group(), "core"), kubelore.HistoryOptions{Specs: source})
	if err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	if err := report.HistoryText(&printed, *h, report.Options{}); err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff(printedByRelease(printed.String()), page.byRelease(".badges")); diff != "" {
		t.Errorf("the history of %s (-command +site):\n%s", k.dir, diff)
	}
	if chips := page.all(".chips")[0].text(); h.Since != h.Oldest && !strings.Contains(chips, "since "+h.Since) {
		t.Errorf("%s is first in %s, and its page says %q", k.dir, h.Since, chips)
	}
}

// holdEntriesToTheirPages requires each kind of a changelog's release to lead to the same numbers, and to all its breaking changes.
func holdEntriesToTheirPages(t *testing.T, root string, release element) {
	label, lists := release.all(".label")[0].text(), release.all("ul")
	for i, entry := range release.all(".entry") {
		name, _, _ := strings.Cut(strings.TrimLeft(entry.all("a")[0].attribute("href"), "./"), "#")
		page := parsePage(t, root, name)
		if got, want := entry.all(".badges")[0].text(), page.byRelease(".badges")[label]; got != want {
			t.Errorf("%s has %q in the changelog of %s, and %q on its page", name, got, label, want)
		}
		for _, row := range lists[i].all("li") {
			paths := row.all(".path")
			if len(paths) > 0 && paths[0].Data != "a" {
				t.Errorf("%q in the changelog of %s is no link", row.text(), label)
			}
			isSame := func(other element) bool {
				return strings.Contains(other.text(), " breaking") && other.all(".path")[0].text() == paths[0].text()
			}
			inRelease := slices.IndexFunc(page.all(".release"), func(e element) bool { return e.attribute("id") == releaseAnchor(label) })
			if strings.Contains(row.text(), " breaking") && !slices.ContainsFunc(page.all(".release")[inRelease].all("li"), isSame) {
				t.Errorf("%s lacks %q in %s", name, row.text(), label)
			}
		}
	}
}

func TestNoFieldWorksFromAReleaseThatLacksIt(t *testing.T) {
	root, _ := build(t, of(read(t, "p", "1.35-1.36")))
	data, _ := filepath.Glob(filepath.Join(root, "data", "p", "core-v1-pod.????????????.js"))
	lines := regexp.MustCompile(`>workloadRef</span>.*?","`).FindAllString(text(t, data[0]), -1)
	if len(lines) == 0 || strings.Contains(strings.Join(lines, ""), "works from") {
		t.Errorf("workloadRef, which 1.36 removes, has the lines %q", lines)
	}
}

func TestAProjectsNameMakesAPlainAddress(t *testing.T) {
	for name, want := range map[string]string{"My Operator (EU)": "my-operator-eu", "example.com": "example.com", "cert-manager": "cert-manager", "..": "--2e--2e"} {
		if got := idOf(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
