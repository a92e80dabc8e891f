package site

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/net/html"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// crawled is a page, as a reader without scripts gets it.
type crawled struct {
	ids          map[string]bool
	links, loads []string // loads are what its first view needs
}

func readPage(t *testing.T, root, name string) *crawled {
	page := &crawled{ids: map[string]bool{}, loads: []string{name}}
	for tokens := html.NewTokenizer(strings.NewReader(text(t, root, name))); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		for _, a := range token.Attr {
			switch {
			case a.Key == "id" && page.ids[a.Val]:
				t.Errorf("%s has the anchor %q twice", name, a.Val)
			case a.Key == "id":
				page.ids[a.Val] = true
			case strings.HasPrefix(a.Val, "http") || a.Val == "":
			case a.Key == "href" && token.Data == "a":
				page.links = append(page.links, a.Val)
			case a.Key == "href" || a.Key == "src":
				page.loads = append(page.loads, path.Join(path.Dir(name), a.Val))
			case a.Key == "data-frame":
				page.loads = append(page.loads, a.Val)
			case a.Key == "data-data" || a.Key == "data-compare" || a.Key == "data-index":
				if _, err := os.Stat(filepath.Join(root, a.Val)); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
	return page
}

// crawl follows every link from the home page. Each must lead to a page and an anchor, and together they must reach all pages.
func crawl(t *testing.T, root, baseURL string) {
	t.Helper()
	pages, queue := map[string]*crawled{"index.html": readPage(t, root, "index.html")}, []string{"index.html"}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, link := range pages[queue[0]].links {
			to, err := (&url.URL{Path: "/" + queue[0]}).Parse(link)
			if err != nil || strings.HasPrefix(link, "/") {
				t.Fatalf("%s has the link %q", queue[0], link)
			}
			name := to.Path[1:]
			if pages[name] == nil {
				pages[name], queue = readPage(t, root, name), append(queue, name)
			}
			if _, anchor, found := strings.Cut(link, "#"); found && !pages[name].ids[anchor] {
				t.Errorf("%s links to %s, which has no such anchor", queue[0], link)
			}
		}
	}
	sizes := map[string]int{}
	for name, page := range pages {
		size := 0
		for _, loaded := range slices.Compact(slices.Sorted(slices.Values(page.loads))) {
			if sizes[loaded] == 0 {
				var packed bytes.Buffer
				writer := gzip.NewWriter(&packed)
				_, _ = io.WriteString(writer, text(t, root, loaded))
				_ = writer.Close()
				sizes[loaded] = packed.Len()
			}
			size += sizes[loaded]
		}
		if size > 300_000 {
			t.Errorf("the first view of %s loads %d bytes, compressed", name, size)
		}
	}
	for _, name := range filesIn(t, root) {
		if path.Base(name) == "index.html" && pages[name] == nil {
			t.Errorf("nothing links to %s", name)
		}
	}
	for name := range maps.Keys(pages) {
		if entry := "<loc>" + baseURL + strings.TrimSuffix(name, "index.html") + "</loc>"; baseURL != "" && !strings.Contains(text(t, root, "sitemap.xml"), entry) {
			t.Errorf("the sitemap lacks %s", entry)
		}
	}
}

func filesIn(t *testing.T, root string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestACrawlFindsNoBrokenLink(t *testing.T) {
	for _, options := range []Options{of(read(t, "", backups)), of(read(t, "", "1.24-1.25"), read(t, "", "metallb"))} {
		root, _ := build(t, options)
		crawl(t, root, "")
	}
}

func crd(group, kind, field string) string {
	return `{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "things.` + group + `"},
	"spec": {"group": "` + group + `", "scope": "Namespaced", "names": {"kind": "` + kind + `", "plural": "things"}, "versions": [{"name": "v1",
	"served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"` + field + `": {"type": "string"}}}}}]}}`
}

func TestLinksLastOverARebuild(t *testing.T) {
	b, repository, root := openBrowser(t), filepath.Join(t.TempDir(), "scaler.git"), t.TempDir()
	home := publish(t, root)
	release := func(tag string, files map[string]string) {
		testenv.Tag(t, repository, tag, files)
		buildInto(t, root, of(read(t, "", "git:"+repository+"#v*:config/crd")))
	}
	release("v2.12.0", map[string]string{"config/crd/a.json": crd("example.com", "Scaler", "early")})
	b.open(home)
	b.click(".tile")
	b.sees("h1", "Scaler")
	b.settles()
	link := value[string](b, `byId("early").querySelector(".permalink").href`)

	// The new release has a group that sorts first.
	release("v2.13.0", map[string]string{"config/crd/a.json": crd("example.com", "Scaler", "late"), "config/crd/b.json": crd("events.example.com", "Source", "url")})
	b.open(link)
	b.sees(".target .name", "early")

	// A tab that was left open never shows the data of another build.
	b.open(home + "example.com/example.com/v1/Scaler/")
	release("v2.12.1", map[string]string{"config/crd/a.json": crd("example.com", "Scaler", "patched")})
	b.press("/")
	b.sees("#_found", "may have been rebuilt")
	b.do("closing", chromedp.Evaluate[chromedp.Void](`search.dialog.close()`))
	b.chooseRelease("v2.12.0")
	b.sees("#_problems", "may have been rebuilt")
	b.click("#_problems button")
	b.sees(line("early"), "early")
	b.until(`byId("_release").length === 3`)
}
