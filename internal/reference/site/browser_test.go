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

	tab "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// patience is how long one step may take.
const patience = 30 * time.Second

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
	if err := chromedp.Do(ctx); err != nil { // The browser lives as long as the context of the first step.
		t.Fatal(err)
	}
	messages, heard := chromedp.Console(ctx), make(chan struct{})
	const last = "the end of the test"
	go func() {
		defer close(heard)
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			// A page says so itself when its data is gone, which the browser tells in two ways.
			gone := strings.Contains(m.Text, "404") || strings.Contains(m.Text, "MIME type ('text/plain')")
			clearedAway := t.Context().Err() != nil && strings.Contains(m.Text, "net::")
			if !gone && !clearedAway {
				t.Errorf("on the console: %s", m)
			}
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
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, step); err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
}

// until waits for an expression to be true, and then shows the page if it never is.
func (b browser) until(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if ok, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); ok {
			return
		}
	}
	shown, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`location.href + "\n" + (document.querySelector("dialog[open]") ?? document.body).innerText.slice(0, 2000)`))
	b.t.Fatalf("never true: %s\n%s", expression, shown)
}

// open loads an address afresh, as a link from elsewhere would.
func (b browser) open(address string) {
	b.t.Helper()
	b.load(address)
	b.settles()
}

// load does not wait for the browser's word, which never comes for a page that leads on to another at once.
func (b browser) load(address string) {
	b.t.Helper()
	for _, to := range []string{"about:blank", address} {
		if _, err := chromedp.Call(b.ctx, tab.Navigate, tab.NavigateParams{URL: to}); err != nil {
			b.t.Fatalf("%s: %v", to, err)
		}
		b.until(`document.readyState === "complete" && (location.href === "about:blank") === %t`, to != address)
	}
}

// settles waits until the page is where it means to be, and has drawn itself.
func (b browser) settles() {
	b.t.Helper()
	b.until(`!here.frame || page.releases.length > 0`)
	b.until(`(page.work.then(() => (window.settled = page.work)), window.settled === page.work)`)
}

func (b browser) sees(selector, text string) {
	b.t.Helper()
	b.until(`document.querySelector(%q)?.textContent.includes(%q)`, selector, text)
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.until(`(document.querySelector(%q).scrollIntoView({block: "center"}), true)`, selector)
	at := value[[2]float64](b, `((r) => [r.left + r.width / 2, r.top + r.height / 2])(document.querySelector(%q).getClientRects()[0])`, selector)
	b.do(selector, chromedp.MouseClickXY(at[0], at[1]))
}

// press types keys. Unlike a keyboard, it types a key's character even after the page has taken the key as a shortcut.
func (b browser) press(keys string) {
	b.t.Helper()
	b.do("typing", chromedp.KeyEvent(keys))
}

func (b browser) chooseRelease(label string) {
	b.t.Helper()
	b.until(`((s) => ((s.selectedIndex = [...s.options].findIndex((o) => o.text === %q)), s.dispatchEvent(new Event("change"))))(document.getElementById("_release"))`, label)
	b.settles()
}

// isAt takes the end of an address.
func (b browser) isAt(ending string) {
	b.t.Helper()
	b.until(`location.href.endsWith(%q)`, ending)
	b.settles()
}

// inSight is true once an element is on the screen, and nothing lies over it.
func (b browser) inSight(selector string) {
	b.t.Helper()
	b.until(`((e, r = e.getBoundingClientRect()) => e.contains(document.elementFromPoint(r.left + 12, r.top + 8)))(document.querySelector(%q))`, selector)
}

func (b browser) search(words, first string) {
	b.t.Helper()
	b.press("/" + kb.Backspace + words)
	b.until(`search.complete && search.input.value === %q`, words)
	b.sees(`#_results [aria-selected="true"]`, first)
}

func value[T any](b browser, format string, args ...any) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func row(anchor string) string  { return fmt.Sprintf("[id=%q]", anchor) }
func line(anchor string) string { return row(anchor) + " > summary" }

// publish serves a site under a path, and returns its address.
func publish(t *testing.T, root string) string {
	files := http.StripPrefix("/some/path", http.FileServer(http.Dir(root)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store") // Two builds within a second would have the same Last-Modified.
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/some/path/"
}
