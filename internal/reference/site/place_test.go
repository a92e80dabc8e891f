package site

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// These tests are about finding a place on the site, and keeping it.

func TestFindingAndKeepingAPlace(t *testing.T) {
	testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	root, _ := build(t, of(read(t, "", "1.26-1.29"), read(t, "", "cert-manager@1.17..1.19"), read(t, "", "cluster-api@1.8"), read(t, "backups", backups)))
	home := publish(t, root)
	for name, try := range map[string]func(browser, string){
		"phrases": searchByPhrases, "enter": enterWhileTheIndexLoads, "the path": followTheFieldBeingRead, "releases": switchReleasesInPlace,
		"back": goBackToAComparison, "arrows": stepThroughReleasesToCompare, "addresses": spellAddressesLoosely, "changelog": followAChangelogsRow,
	} {
		t.Run(name, func(t *testing.T) { try(openBrowser(t), home) })
	}
}

func searchByPhrases(b browser, home string) {
	b.open(home)
	for words, first := range map[string]string{
		"pod restartPolicy of init containers": "Pod.spec.initContainers.restartPolicy", "restartPolicy of init containers": "initContainers.restartPolicy",
		"kind: Job": "JobKubernetes", "cert-manager changelog": "Changelogcert-manager", "apps/v1": "appsKubernetes · API group",
	} {
		b.search(words, first)
		b.press(kb.Escape)
	}
	firstThree := `all("#_results a").slice(0, 3).map((a) => a.textContent).join("|")`
	b.search("cluster", "luster")
	b.until(`%s.includes("Clustercluster-api")`, firstThree)
	b.press(kb.Escape)
	b.search("apps/v1", "apps")
	b.until(`%s.includes("Kubernetes · apps/v1") && !%[1]s.includes("fieldsV1")`, firstThree)
}

func enterWhileTheIndexLoads(b browser, home string) {
	b.open(home)
	b.until(`(loads.set(here.index, new Promise((resolve) => (window.arrive = () => (loads.delete(here.index), resolve(load(here.index)))))), true)`)
	b.press("/" + kb.Backspace + "cronjob timezone" + kb.Enter)
	b.sees("#_found", "Loading")
	b.until(`(arrive(), true)`)
	b.isAt("#spec.timeZone")
}

func followTheFieldBeingRead(b browser, home string) {
	b.open(home + job + "#spec.suspend")
	b.sees("#_where", "Job.spec.suspend")
	b.click(line("spec.parallelism") + " .name")
	b.sees("#_where", "Job.spec.parallelism")
}

func switchReleasesInPlace(b browser, home string) {
	const field = "spec.template.spec.volumes"
	b.open(home + job)
	for _, path := range []string{"spec.template", "spec.template.spec", field} {
		b.click(line(path) + " .name")
	}
	top := value[float64](b, `document.querySelector(%q).getBoundingClientRect().top`, line(field))
	b.chooseRelease("1.26")
	b.isAt("?release=1.26#" + field)
	b.until(`Math.abs(document.querySelector(%q).getBoundingClientRect().top - %f) < 2`, line(field), top)
}

func goBackToAComparison(b browser, home string) {
	opened := row("_compare-" + job)
	b.open(home + "kubernetes/?from=1.27&release=1.28")
	b.click(opened + " > summary")
	b.sees(opened, "podReplacementPolicy")
	b.click(opened + ` a[href$="#spec.podReplacementPolicy"]`)
	b.sees("h1", "Job")
	b.until(`(history.back(), true)`)
	b.isAt("from=1.27&release=1.28")
	b.until(`(window.stale = true, location.reload(), true)`) // The browser may have kept the page itself.
	b.until(`!window.stale`)
	b.settles()
	b.inSight(opened + `[open] a[href$="#spec.podReplacementPolicy"]`)
}

func stepThroughReleasesToCompare(b browser, home string) {
	b.open(home + job + "?from=1.26&release=1.29")
	b.do("focusing", chromedp.Focus(chromedp.CSS("#_to")))
	for _, release := range []string{"1.28", "1.27"} {
		b.press(kb.ArrowDown)
		b.isAt("?release=" + release + "&from=1.26#_compare")
	}
}

func spellAddressesLoosely(b browser, home string) {
	b.open(home + job + "#.spec.suspend")
	b.sees(".target .name", "suspend")
	b.open(home + job + "?release=v1.27.3#.spec.template.spec.containers[0].image")
	b.sees(".target .name", "image")
	b.sees(".crumbs", "1.27")
	b.open(home + "backups/example.com/v1/Backup/?release=1.1.0")
	b.sees(".crumbs", "v1.1.0")
	b.open(home + "cert-manager/cert-manager.io/v1/Certificate/?from=1.18")
	b.until(`page.from === page.releases.findLastIndex((label) => label.startsWith("1.18.")) && byId("_problems").textContent === ""`)
}

func followAChangelogsRow(b browser, home string) {
	b.open(home + "backups/changelog/")
	b.click(`#_history li a[href*="spec.retention"]`)
	b.sees(".target .name", "retention")
}

func TestAChangedRuleHasAWordDiffAndABackportAMark(t *testing.T) {
	dir := t.TempDir()
	for release, c := range map[string][2]string{
		"v1.0.0": {"3", ""}, "v1.0.1": {"3", `, "late": {"type": "string"}`}, "v1.1.0": {"5", ""}, "v1.2.0": {"5", `, "late": {"type": "string"}`},
	} {
		size := fmt.Sprintf(`{"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0 && self < %s", "message": "small"}]}%s`, c[0], c[1])
		definition := strings.Replace(crd("example.com", "Scaler", "size"), `{"type": "string"}`, size, 1)
		if err := os.WriteFile(filepath.Join(dir, release+".json"), []byte(definition), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	root, _ := build(t, of(read(t, "p", dir)))
	page := text(t, root, "p", "example.com", "v1", "Scaler", "index.html")
	for _, want := range []string{"<del>3</del><ins>5</ins>", ">backported<"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s: %q", want, regexp.MustCompile(`<li>.*`).FindAllString(page, -1))
		}
	}
}

func TestAFieldThatWasAnObjectInAnEarlierAPIVersion(t *testing.T) {
	b, dir := openBrowser(t), t.TempDir()
	newer := crd("example.com", "Scaler", "size")
	older := strings.NewReplacer(`"name": "v1"`, `"name": "v1beta1"`,
		`{"type": "string"}`, `{"type": "object", "properties": {"unit": {"type": "string"}}}`).Replace(newer)
	for release, definition := range map[string]string{"v1.0.0.json": older, "v2.0.0.json": newer} {
		if err := os.WriteFile(filepath.Join(dir, release), []byte(definition), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	root, _ := build(t, of(read(t, "p", dir)))
	b.open(publish(t, root) + "p/example.com/v1/Scaler/")
	b.search("unit", "Scaler.size.unit")
}
