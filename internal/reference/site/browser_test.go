package site

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// browser is a tab of headless Chromium. Anything on its console fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openBrowser(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	const last = "the end of the test"
	go func() {
		defer close(heard)
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			t.Errorf("on the console: %s", m)
		}
	}()
	t.Cleanup(func() {
		if chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", last))) != nil {
			closeTab()
		}
		<-heard
		closeTab()
		stopBrowser()
		stopWaiting()
	})
	return browser{t, ctx}
}

func (b browser) do(what string, step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, step); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

// until waits for an expression to be true, and then shows the page if it never is.
func (b browser) until(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if ok, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); ok {
			return
		}
	}
	page, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.href + "\n" + (document.querySelector("dialog[open]") ?? document.body).innerText.slice(0, 2000)`))
	b.t.Fatalf("never true: %s\n%s", expression, page)
}

// open loads an address afresh, as a link from elsewhere would.
func (b browser) open(address string) {
	b.t.Helper()
	b.do("leaving", chromedp.Navigate("about:blank"))
	b.do(address, chromedp.Navigate(address))
	b.until(`document.querySelector("h1")`)
}

func (b browser) sees(selector, text string) {
	b.t.Helper()
	b.until(`document.querySelector(%q)?.textContent.includes(%q)`, selector, text)
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.until(`(document.querySelector(%q).scrollIntoView({block: "center"}), true)`, selector)
	b.do(selector, chromedp.Click(chromedp.CSS(selector)))
}

// press types keys. Unlike a keyboard, it types a key's character even after the page has taken the key as a shortcut.
func (b browser) press(keys string) {
	b.t.Helper()
	b.do("typing", chromedp.KeyEvent(keys))
}

func (b browser) choose(id, label string) {
	b.t.Helper()
	b.until(`((s) => ((s.selectedIndex = [...s.options].findIndex((o) => o.text === %q)), s.dispatchEvent(new Event("change"))))(document.getElementById(%q))`, label, id)
}

func (b browser) isAt(hash string) {
	b.t.Helper()
	b.until(`location.hash === %q`, hash)
}

func row(path string) string { return fmt.Sprintf("li[data-path=%q]", path) }

func TestBrowsingKubernetes(t *testing.T) {
	b := openBrowser(t)
	root, summary := build(t, published(t))
	if summary.Bytes > 100e6 {
		t.Errorf("the site has %d bytes", summary.Bytes)
	}
	server := httptest.NewServer(http.StripPrefix("/some/path", http.FileServer(http.Dir(root))))
	defer server.Close()
	home := server.URL + "/some/path/"

	b.open(home)
	b.click(`.tile[href$="/batch/v1/Job"]`)
	b.sees("h1", "Job")
	b.sees(".chips", "Namespaced")
	for _, path := range []string{"spec.template", "spec.template.spec", "spec.template.spec.containers"} {
		b.click(row(path) + " .toggle")
	}
	b.sees(row("spec.template.spec.containers")+" .toggle", "[]Containerrequired")
	b.sees(row("spec.template.spec.containers.restartPolicy"), "since 1.28")

	// Another release keeps the tree open, and has its own fields and gates.
	b.choose("release", "1.32")
	b.isAt("#/kubernetes/1.32/batch/v1/Job")
	b.sees(".latest", "In 1.32 +2 ~82")
	b.until(`document.querySelector(%q) && !document.querySelector(%q)`, row("spec.template.spec.containers.image"), row("spec.template.spec.containers.restartPolicyRules"))
	b.click(row("spec.template.spec.resources") + " .toggle")
	b.sees(row("spec.template.spec.resources")+" .facts", "PodLevelResources alpha, off by default")
	b.sees(`[data-release="1.32"] .badges`, "+2 ~82")
	b.click(`[data-release="1.32"] summary`)
	b.sees(`[data-release="1.32"] [data-sort="added"].changes`, "spec.template.spec.securityContext.seLinuxChangePolicy")
	b.click(`[data-release="1.32"] .rewording summary`)
	b.sees(".words del", "alpha")
	b.sees(".words ins", "beta")

	// The comparison is made in the browser, and must agree with the history.
	b.choose("compare-from", "1.31")
	b.sees("#compare .total", "+2 ~82")
	b.choose("compare-from", "1.20")
	b.sees("#compare .changes", "spec.suspend")

	b.press("/" + kb.Backspace)
	b.press("cronjob timez")
	b.sees(`#results [aria-selected="true"]`, "CronJob.spec.timeZone")
	b.press(kb.Enter)
	b.isAt("#/kubernetes/1.32/batch/v1/CronJob/spec.timeZone")
	b.sees(".target .name", "timeZone")
	b.press("/" + kb.Backspace)
	b.press("httproute")
	b.sees(`#results [aria-selected="true"]`, "HTTPRoutegateway.networking.k8s.io/v1")
	b.press(kb.Enter)
	b.sees("#examples", "passes kubelore check")

	b.open(home + "#/kubernetes/1.29/core/v1/Pod/spec.containers.imagePullPolicy")
	b.sees(".target .facts", `"IfNotPresent"`)
	b.until(`((r) => r.top > 0 && r.bottom < innerHeight)(document.querySelector(".target .row").getBoundingClientRect())`)
	b.open(home + "#/kubernetes/1.30/batch/v1beta1/CronJob")
	b.sees(".notice", "It is in 1.10 to 1.24. This release has batch/v1.")
	b.open(home + "#/kubernetes/1.25?from=1.24")
	b.sees(`#compare [data-sort="removed"]`, "PodSecurityPolicy")
}

func TestBrowsingFromFilesWithKeysAlone(t *testing.T) {
	b := openBrowser(t)
	root, _ := build(t, Options{Projects: []Project{project(t, "backups", "../../../examples/crds")}})
	b.open("file://" + root + "/index.html")
	b.press("/" + kb.Backspace)
	b.press("bk dest")
	b.sees(`#results [aria-selected="true"]`, "Backup.spec.destination")
	b.press(kb.Enter)
	b.sees(".target .name", "destination")

	b.press(kb.ArrowRight + kb.ArrowDown + kb.Enter)
	b.sees(row("spec.destination.provider")+" .facts", `"GCS"`)
	b.press("[")
	b.isAt("#/backups/v1.1.0/example.com/v1/Backup/spec.destination")
	b.sees(row("spec.paused"), "deprecated")
	b.until(`document.activeElement.closest("li").dataset.path === "spec.destination.provider"`)
	b.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft)
	b.until(`!document.querySelector(%q)`, row("spec.destination.provider"))

	b.until(`(window.before = getComputedStyle(document.body).backgroundColor)`)
	b.do("focusing", chromedp.Focus(chromedp.CSS("#theme")))
	b.press(kb.Enter)
	b.until(`getComputedStyle(document.body).backgroundColor !== window.before`)

	// A comparison can run backwards, and its word diffs then give the two texts the other way round.
	b.open("file://" + root + "/index.html#/backups/v1.0.0/example.com/v1/Backup?from=v2.0.0")
	b.sees(`#compare [data-sort="removed"].changes`, "spec.encryption")
	b.click("#compare .rewording summary")
	b.until(`[...document.querySelectorAll(".words :not(ins)")].map((e) => e.textContent).join("") === "How many archives to keep. The oldest goes first."`)

	b.do("a phone", chromedp.EmulateViewport(360, 700))
	b.until(`document.documentElement.scrollWidth <= 360 && !document.getElementById("side").checkVisibility()`)
	b.click("#menu")
	b.click("#side .overview")
	b.sees("h1", "backups")
}

func TestTextStaysTextInTheBrowser(t *testing.T) {
	b := openBrowser(t)
	root, _ := build(t, Options{
		Title:    "</title><img src=x>",
		Projects: []Project{project(t, "<b>odd</b>", "../../../testdata/reference/awkward.yaml"), project(t, "trees", "../../../testdata/reference/recursive.json")},
	})
	b.open("file://" + root + "/index.html")
	b.sees("h1", "<b>odd</b>")
	b.click(`.tile[href*="Escape"]`)
	b.sees("h1", "../../Escape")
	b.click(`#side a[href$="example.com/v1/Widget"]`)
	b.sees("h1", "Widget")
	b.click("#fields .plain")
	for _, text := range []string{
		"</script><script>alert(1)</script>", `Reaches <id> in {slot} as a|b, for $$(X) & c|<d>{e} or f\|g.`,
		"- first *item*\n- second _item_", "[no](javascript:alert(1)) link, <img src=x onerror=alert(1)> &amp;", "<b>x|y</b> #{z}",
	} {
		b.sees("main", text)
	}
	b.until(`!document.querySelector("main img, main script, a[href^=javascript]") && document.title.endsWith("</title><img src=x>")`)

	// Every field's link leads back to it, whatever its name.
	links, err := chromedp.Run(b.ctx, chromedp.Evaluate[[][2]string](`[...document.querySelectorAll(".permalink")].map((a) => [a.href, a.parentElement.querySelector(".name").textContent])`))
	if err != nil || len(links) < 30 {
		t.Fatalf("%d links, %v", len(links), err)
	}
	for _, link := range links {
		if strings.Contains(link[0][strings.LastIndexByte(link[0], '/'):], "%") {
			b.open(link[0])
			b.sees(".target .name", link[1])
		}
	}
	b.open("file://" + root + "/index.html#/trees/latest/example.com/v1/Tree/graft.root.children.children.label")
	b.sees(".target .name", "label")
}
