package site

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// One build of Kubernetes serves all that is tried on it.
func TestKubernetes(t *testing.T) {
	testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	files := testenv.Shared(t, "kubernetes", "openapi")
	options := of(read(t, "", files), read(t, "", "keda"))
	options.BaseURL = "https://example.com/reference/"
	root, summary := build(t, options)
	if summary.Bytes > 100e6 {
		t.Errorf("the site has %d bytes", summary.Bytes)
	}
	home := publish(t, root)
	for name, try := range map[string]func(browser, string){
		"browsing": browse, "without scripts": readWithoutScripts, "addresses": followLinks, "search": searchAround, "place": keepThePlace,
		"comparisons": func(b browser, home string) { compareAsDiffDoes(b, home, files) },
	} {
		t.Run(name, func(t *testing.T) { try(openBrowser(t), home) })
	}
	t.Run("links", func(t *testing.T) { crawl(t, root, options.BaseURL) })
}

const job = "kubernetes/batch/v1/Job/"

func browse(b browser, home string) {
	b.open(home)
	b.click(`.tile[href$="/kubernetes/"]`)
	b.isAt("/kubernetes/")
	b.click(`.tile[href*="/batch/v1/Job/"]`)
	b.isAt(job + "?release=1.36")
	b.sees(".chips", "Namespaced")
	const containers = "spec.template.spec.initContainers"
	for _, path := range []string{"spec.template", "spec.template.spec", containers} {
		b.click(line(path) + " .name")
	}
	b.sees(line(containers+".name"), "name string required")
	b.sees(line(containers+".restartPolicy"), "since 1.28 works from 1.29")
	b.sees(row(containers+".restartPolicy")+" .facts", "SidecarContainersSince1.28Dropped by default in1.28")

	// Another release keeps the tree open, and has its own fields, gates and example.
	b.chooseRelease("1.32")
	b.isAt(job + "?release=1.32#" + containers)
	b.sees(".latest", "In 1.32 +2 ~82")
	b.until(`document.querySelector(%q) && !document.querySelector(%q)`, row(containers+".image"), row(containers+".restartPolicyRules"))
	b.sees(row("spec.template.spec.resources")+" .facts", "PodLevelResources alpha, off by default")
	b.sees(".verdict", "passes kubelore check -k 1.32 example.yaml")
	b.click(line("_in-1.32"))
	b.sees(row("_in-1.32")+` [data-sort="added"].changes`, "spec.template.spec.securityContext.seLinuxChangePolicy")
	b.until(`all(".words", byId("_in-1.32")).some((p) => p.innerHTML.includes("<del>alpha-level.</del><ins>beta-level"))`)

	// The catalog's facts hold, though the text is from files.
	b.open(home + "kubernetes/batch/v1beta1/CronJob/")
	b.sees(".chips", "cronjobs, cj")
	b.sees(row("_in-1.21"), "now deprecated")
	b.sees(".notice", "gone from 1.25 on")
	b.open(home + "kubernetes/core/v1/PersistentVolumeClaim/")
	b.sees("#_history", `enum gained "ReadWriteOncePod"`)
	b.open(home + "kubernetes/storage.k8s.io/v1alpha1/VolumeAttachment/")
	b.sees(".verdict", "--runtime-config api/all=true")

	b.open(home + job + "?from=0.9&release=9.9")
	b.sees("#_problems", "no release 9.9. This is the newest.This site has no release 0.9 to compare with.")
	b.open(home + "kubernetes/batch/v1/CronJob/?from=1.12&release=1.14")
	b.sees("#_comparison", "in v1beta1")
	b.open(home + "kubernetes/discovery.k8s.io/v1/EndpointSlice/?from=1.12&release=1.14")
	b.sees("#_comparison", "Neither 1.12 nor 1.14 has this kind.")
	b.open(home + "keda/changelog/")
	b.sees(line("_in-2.16.0"), "breaking")
}

func readWithoutScripts(b browser, home string) {
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		b.t.Fatal(err)
	}
	b.load(home + "kubernetes/")
	b.click(`.tile[href*="/batch/v1/Job/"]`)
	b.sees("h1", "Job")
	b.until(`document.title === "Job · batch/v1 · Kubernetes · kubelore" && !document.getElementById("_find").checkVisibility()`)
	b.until(`document.querySelector("meta[property='og:description']").content === "Job represents the configuration of a single job."`)
	b.until(`document.querySelector("link[rel=canonical]").href === %q`, "https://example.com/reference/"+job)
	b.click(line("spec.backoffLimit") + " .name")
	b.until(`document.querySelector(%q).innerText.includes("number of retries")`, row("spec.backoffLimit"))
	b.click(line("_in-1.21"))
	b.click(row("_in-1.21") + ` a[href="#spec.template.spec.containers.livenessProbe.terminationGracePeriodSeconds"]`)
	b.inSight(line("spec.template.spec.containers.livenessProbe.terminationGracePeriodSeconds"))
}

func followLinks(b browser, home string) {
	b.open(home + "kubernetes/core/v1/Pod/?release=1.29#spec.containers.imagePullPolicy")
	b.sees(".target .facts", `"IfNotPresent"`)
	b.inSight(".target > summary")
	b.open(home + "kubernetes/batch/v1beta1/CronJob/?release=latest")
	b.sees(".notice", "1.36 has no batch/v1beta1 CronJob. It is in 1.10 to 1.24. This release has batch/v1.")
	b.open(home + job + "?release=1.32#_in-1.28")
	b.inSight(`[id="_in-1.28"][open] > summary`)
	b.open(home + "kubernetes/?release=1.25&from=1.24")
	b.sees(`#_comparison [data-sort="removed"]`, "PodSecurityPolicy")
	b.open(home + "keda/keda.sh/v1alpha1/TriggerAuthentication/?release=2.4.0&from=2.3.0")
	b.sees("#_comparison .total", " compatible")
	b.inSight("#_compare h2")
}

func searchAround(b browser, home string) {
	b.open(home + job + "?release=1.32")
	for words, first := range map[string]string{
		"keda": "kedaproject", "batch": "batchKubernetes · API group", "batch job": "JobKubernetes · batch/v1",
		"apps/v1 Deployment": "DeploymentKubernetes · apps/v1", "deploy": "DeploymentKubernetes", "hpa": "HorizontalPodAutoscalerKubernetes",
		"SidecarContainers": "restartPolicySidecarContainers", "timezone cronjob": "CronJob.spec.timeZoneKubernetes",
		"deploy.spec.strategy": "Deployment.spec.strategyKubernetes", "cooldown scaledobject": "ScaledObject.spec.cooldownPeriodkeda",
	} {
		b.search(words, first)
		b.press(kb.Escape)
	}
	b.search("cronjob timez", "CronJob.spec.timeZone")
	b.press(kb.Enter)
	b.isAt("CronJob/?release=1.32#spec.timeZone")
	b.sees(".target .name", "timeZone")
}

func keepThePlace(b browser, home string) {
	const deep = "spec.template.spec.containers.resizePolicy"
	b.open(home + job + "?release=1.32&from=1.28")
	b.search("job containers resizePolicy", "Job."+deep)
	b.press(kb.Enter)
	b.isAt("#" + deep)
	b.inSight(line(deep))
	b.sees("#_where", "Job."+deep)
	b.inSight("#_where p")

	top := value[float64](b, `document.querySelector(%q).getBoundingClientRect().top`, line(deep))
	b.click(`#_side a[href*="/CronJob/"]`)
	b.sees("h1", "CronJob")
	b.until(`(history.back(), true)`)
	b.isAt("#" + deep)
	b.until(`Math.abs(document.querySelector(%q).getBoundingClientRect().top - %f) < 2`, line(deep), top)
	// So it is too where the browser has not kept the page.
	b.click(line("spec.template.spec.containers.resources") + " .name")
	top = value[float64](b, `document.querySelector(%q).getBoundingClientRect().top`, line(deep))
	b.until(`(window.stale = true, location.reload(), true)`)
	b.until(`!window.stale`)
	b.settles()
	b.until(`Math.abs(document.querySelector(%q).getBoundingClientRect().top - %f) < 2 && byId("spec.template.spec.containers.resources").open`, line(deep), top)

	b.chooseRelease("1.20")
	b.sees("#_where", "is not in 1.20. The nearest release that has it is 1.27.")
	b.inSight("#_where .notice")

	b.do("a phone", chromedp.EmulateViewport(390, 700))
	b.click("#_menu")
	b.search("job suspend", "Job.spec.suspend")
	b.press(kb.Enter)
	b.inSight(line("spec.suspend"))
	b.until(`document.documentElement.scrollWidth <= 390 && document.querySelector(".verdict").clientWidth > 250`)
}

func TestBrowsingFromFilesWithKeysAlone(t *testing.T) {
	b := openBrowser(t)
	root, _ := build(t, of(read(t, "backups", backups)))
	b.open("file://" + root + "/index.html")
	b.search("bk dest", "Backup.spec.destination")
	b.press(kb.Enter)
	b.isAt("#spec.destination")

	b.press(kb.ArrowRight + kb.ArrowDown + kb.Enter)
	b.until(`byId("spec.destination.provider").innerText.includes('"GCS"')`)
	b.press("[")
	b.isAt("/backups/example.com/v1/Backup/index.html?release=v1.1.0#spec.destination.provider")
	b.sees(line("spec.paused"), "deprecated")
	b.until(`document.activeElement.closest("details").id === "spec.destination.provider"`)
	b.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	b.until(`!byId("spec.destination").open`)

	b.until(`(window.before = getComputedStyle(document.body).backgroundColor)`)
	b.do("focusing", chromedp.Focus(chromedp.CSS("#_theme")))
	b.press(kb.Enter)
	b.until(`getComputedStyle(document.body).backgroundColor !== window.before`)

	// A comparison can run backwards, and its word diffs then give the two texts the other way round.
	b.open("file://" + root + "/backups/example.com/v1/Backup/index.html?release=v1.0.0&from=v2.0.0")
	b.sees(`#_comparison [data-sort="removed"].changes`, "spec.encryption breaking")
	b.until(`all("#_comparison .words").some((p) => [...p.childNodes].filter((n) => n.nodeName !== "INS").map((n) => n.textContent).join("") ===
		"How many archives to keep. The oldest goes first.")`)

	b.do("a phone", chromedp.EmulateViewport(360, 700))
	b.until(`document.documentElement.scrollWidth <= 360 && !byId("_side").checkVisibility()`)
	b.click("#_menu")
	b.click("#_side a")
	b.sees("h1", "backups")
}

func TestABigTreeSaysWhereExpandStops(t *testing.T) {
	b := openBrowser(t)
	root, _ := build(t, of(read(t, "", testenv.Shared(t, "crds", "kaap", "0.4.0"))))
	crawl(t, root, "")
	b.open(publish(t, root) + "kaap.oss.datastax.com/kaap.oss.datastax.com/v1beta1/PulsarCluster/")
	b.click("#_expand")
	b.sees("#_where", "The next level has")
	b.inSight("#_where .notice")
	// An object that comes again is a link in the page, and has its fields all the same.
	again := value[string](b, `document.querySelector("[data-object]").id`)
	b.until(`(location.hash = %q)`, again)
	b.until(`byId(%q).querySelector("details")`, again)
}

func TestTextStaysTextInTheBrowser(t *testing.T) {
	b := openBrowser(t)
	options := of(read(t, "<b>odd</b>", testenv.Data(t, "reference", "awkward.yaml")), read(t, "trees", testenv.Data(t, "reference", "recursive.json")))
	options.Title = "</title><img src=x>"
	root, _ := build(t, options)
	crawl(t, root, "")
	b.open("file://" + root + "/index.html")
	b.click(".tile")
	b.sees("h1", "<b>odd</b>")
	b.settles()
	b.click(`.tile[href*="escape"]`)
	b.sees("h1", "../../Escape")
	b.settles()
	b.click(`#_side a[href*="example.com/v1/Widget/"]`)
	b.sees("h1", "Widget")
	for _, text := range []string{
		"</script><script>alert(1)</script>", `Reaches <id> in {slot} as a|b, for $$(X) & c|<d>{e} or f\|g.`,
		"- first *item*\n- second _item_", "[no](javascript:alert(1)) link, <img src=x onerror=alert(1)> &amp;", "<b>x|y</b> #{z}",
	} {
		b.sees("main", text)
	}
	b.until(`!document.querySelector("main img, main script, a[href^=javascript]") && document.title.endsWith("</title><img src=x>")`)

	// Every field's link leads back to it, whatever its name.
	links := value[[][2]string](b, `[...document.querySelectorAll(".permalink")].map((a) => [a.href, a.parentElement.querySelector(".name").textContent])`)
	if len(links) < 30 {
		t.Fatalf("%d links", len(links))
	}
	for _, link := range links {
		if _, anchor, _ := strings.Cut(link[0], "#"); strings.Contains(anchor, "%") {
			b.open(link[0])
			b.sees(".target .name", link[1])
		}
	}
	b.open("file://" + root + "/trees/example.com/v1/Tree/index.html#graft.root.children.children.label")
	b.sees(".target .name", "label")
}
