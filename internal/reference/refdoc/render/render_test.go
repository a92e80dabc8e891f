package render

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/source"
)

const (
	awkward   = "../../../../testdata/reference/awkward.yaml"
	recursive = "../../../../testdata/reference/recursive.json"
	examples  = "../../../../examples/crds"
)

var layouts = []refdoc.Layout{refdoc.Paths, refdoc.Types, refdoc.Flat}

// build makes the reference of a source for a format, of the named kinds or of all.
func build(t testing.TB, name string, format Format, layout refdoc.Layout, kinds ...string) *refdoc.Reference {
	t.Helper()
	series, err := new(source.Opener).Series(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	var subjects []refdoc.Subject
	for k := range series[len(series)-1].Spec.Kinds() {
		if len(kinds) == 0 || slices.Contains(kinds, k.Name()) {
			subjects = append(subjects, refdoc.Subject{Kind: k, Series: series})
		}
	}
	ref, err := refdoc.Build(subjects, format.Prepare(refdoc.Options{Layout: layout, Fold: true}))
	if err != nil {
		t.Fatal(err)
	}
	return ref
}

func stream(t testing.TB, r Renderer, ref *refdoc.Reference) []byte {
	t.Helper()
	out, err := r.Stream(ref)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func files(t testing.TB, r Renderer, ref *refdoc.Reference) []outdir.File {
	t.Helper()
	out, err := r.Files(ref)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// rendered is what a browser would make of a page.
type rendered struct {
	text       string
	ids, links []string
	tags       []string
}

func fromMarkdown(t *testing.T, page []byte) rendered {
	t.Helper()
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe())).Convert(page, &out); err != nil {
		t.Fatal(err)
	}
	return fromHTML(t, out.String())
}

func fromHTML(t *testing.T, page string) rendered {
	t.Helper()
	doc, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var r rendered
	var text strings.Builder
	for n := range doc.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
		if n.Type == html.ElementNode && !slices.Contains(r.tags, n.Data) {
			r.tags = append(r.tags, n.Data)
		}
		if n.Type == html.ElementNode && n.Data == "br" {
			text.WriteByte('\n')
		}
		for _, a := range n.Attr {
			switch a.Key {
			case "id":
				r.ids = append(r.ids, a.Val)
			case "href":
				r.links = append(r.links, a.Val)
			}
		}
	}
	r.text = text.String()
	return r
}

// tool returns a path among the npm packages that the tests use.
func tool(t *testing.T, name string) string {
	t.Helper()
	path := testenv.Root(t, ".ci", "web", "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		testenv.Missing(t, "needs %s: run npm install in .ci/web", name)
	}
	return path
}

// fromMDX compiles and runs each page.
func fromMDX(t *testing.T, pages ...string) []rendered {
	t.Helper()
	tool(t, "@mdx-js/mdx")
	input, _ := json.Marshal(pages)
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "node"), testenv.Root(t, ".ci", "web", "mdx-to-html.mjs"))
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	var results []string
	if err := json.Unmarshal(output, &results); err != nil || len(results) != len(pages) {
		t.Fatalf("%d results for %d pages: %v", len(results), len(pages), err)
	}
	var all []rendered
	for _, result := range results {
		all = append(all, fromHTML(t, result))
	}
	return all
}

func checkLinks(t *testing.T, pages map[string]rendered) {
	t.Helper()
	for name, page := range pages {
		if ids := slices.Sorted(slices.Values(page.ids)); len(ids) == 0 || len(slices.Compact(ids)) != len(page.ids) {
			t.Errorf("%s has no anchor, or one twice: %q", name, page.ids)
		}
		for _, link := range page.links {
			if anchor, ok := strings.CutPrefix(link, "#"); ok {
				if !slices.Contains(page.ids, anchor) {
					t.Errorf("%s: dead link %s", name, link)
				}
			} else if _, ok := pages[path.Join(path.Dir(name), link)]; !ok && !strings.HasPrefix(link, "http") {
				t.Errorf("%s: dead link %s", name, link)
			}
		}
	}
}

func checkMarkdownLinks(t *testing.T, ref *refdoc.Reference) {
	t.Helper()
	r := Renderer{Format: Markdown}
	checkLinks(t, map[string]rendered{"stdout": fromMarkdown(t, stream(t, r, ref))})
	pages := map[string]rendered{}
	for _, f := range files(t, r, ref) {
		pages[f.Name] = fromMarkdown(t, f.Data)
		if len(f.Data) > 500_000 || !filepath.IsLocal(f.Name) {
			t.Errorf("%s, of %d bytes, is too large or outside the directory", f.Name, len(f.Data))
		}
	}
	if len(pages) != len(ref.Pages)+1 {
		t.Errorf("%d files for %d pages and an index", len(pages), len(ref.Pages))
	}
	checkLinks(t, pages)
}

func TestNoLinkIsDeadOrDoubled(t *testing.T) {
	for _, layout := range layouts {
		for _, name := range []string{awkward, recursive, examples, "latest"} {
			checkMarkdownLinks(t, build(t, name, Markdown, layout, "Widget", "../../Escape", "Tree", "Backup", "Restore", "Job", "CustomResourceDefinition"))
		}
	}
}

func TestPublicCRDs(t *testing.T) {
	for _, layout := range layouts {
		for _, name := range []string{"kaap/0.4.0", "gateway-api/v1.6.1"} {
			checkMarkdownLinks(t, build(t, testenv.Shared(t, "crds", name), Markdown, layout))
		}
	}
}

func checkAwkwardText(t *testing.T, page rendered) {
	t.Helper()
	for _, want := range []string{
		"import x from 'y' </script><script>alert(1)</script> {{< shortcode >}} */",
		`Reaches <id> in {slot} as a|b, for $$(X) & c|<d>{e} or f\|g.`,
		"- first *item*\n- second _item_",
		"# No heading, [no](javascript:alert(1)) link, <img src=x onerror=alert(1)> &amp; https://example.com/a_b?c=1&d=2.",
		"Rule: self.size < 5 ||\n  has(self.ab) (large <widgets> need ab)", "Pattern: ^(a|b)\\|`$", `One of: "fast", "s|ow"`, `Default: "fast"`,
		`Each item, one of: "a", "b"`, "Greater than: 0", "Format: duration", "Exactly one of: left, right", "Its name, max length: 12",
		"<b>x|y</b> #{z}", `bell \u0007 and escape \u001b[31m.`, "Deprecated. use <v1>", "Sensitive values",
	} {
		if !strings.Contains(page.text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	for _, tag := range page.tags {
		if !slices.Contains(strings.Fields("html head body h1 h2 h3 p a br em strong code blockquote table thead tbody tr th td"), tag) {
			t.Errorf("text became a <%s>", tag)
		}
	}
	if !slices.Contains(page.links, "https://example.com/a_b?c=1&d=2") {
		t.Error("the address is not a link")
	}
}

func TestMarkdownKeepsText(t *testing.T) {
	for _, layout := range layouts {
		checkAwkwardText(t, fromMarkdown(t, stream(t, Renderer{Format: Markdown}, build(t, awkward, Markdown, layout))))
	}
}

func TestMDXKeepsText(t *testing.T) {
	var pages []string
	for _, layout := range layouts {
		pages = append(pages, string(stream(t, Renderer{Format: MDX}, build(t, awkward, MDX, layout))))
	}
	pages = append(pages, string(stream(t, Renderer{Format: MDX, Generator: Docusaurus}, build(t, awkward, MDX, refdoc.Paths))))
	pages = append(pages, string(stream(t, Renderer{Format: MDX}, build(t, "1.33-1.34", MDX, refdoc.Types, "Pod"))))
	results := fromMDX(t, pages...)
	for _, page := range results[:4] {
		checkAwkwardText(t, page)
	}
	checkLinks(t, map[string]rendered{"paths": results[0], "types": results[1], "flat": results[2], "pod": results[4]})
	if !strings.Contains(results[3].text, "Widget.spec {#example.com-v1-widget.spec}") {
		t.Error("a heading lacks the anchor that Docusaurus reads")
	}
}

// ink allows for backticks becoming code, and white space being reflowed.
func ink(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "")), "")
}

// randomPages has awkward text as a block, as a cell and as code, with the ink that each page should show.
func randomPages() (pages, want []string) {
	pieces := append(strings.Split("\\`*_[]()<>{}|&~$#@!:%.-+=\"'/ \n\t1aé", ""),
		"\n\n", "    ", "```", "import ", "export ", "https://x.example/", "www.x.example", "&amp;", "{{", "<b>", "---", "1. ", "<!--")
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		var text string
		for range 1 + random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		var w writer
		w.block(block(text))
		w.table("h", "i")
		w.row(cell(text), code(text))
		pages, want = append(pages, w.String()), append(want, ink(text+"hi"+text+text))
	}
	return pages, want
}

func TestRandomTextSurvives(t *testing.T) {
	pages, want := randomPages()
	check := func(t *testing.T, i int, got rendered) {
		if diff := cmp.Diff(want[i], ink(got.text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", pages[i], diff)
		}
	}
	for i, page := range pages {
		check(t, i, fromMarkdown(t, []byte(page)))
	}
	t.Run("mdx", func(t *testing.T) {
		for i, got := range fromMDX(t, pages...) {
			check(t, i, got)
		}
	})
}

func TestTypeScriptPassesStrictTsc(t *testing.T) {
	tsc, node := tool(t, "typescript/bin/tsc"), testenv.Program(t, "node")
	r := Renderer{Format: TypeScript}
	usage, err := os.ReadFile("testdata/usage.ts")
	if err != nil {
		t.Fatal(err)
	}
	all := append(files(t, r, build(t, awkward, TypeScript, "")), outdir.File{Name: "usage.ts", Data: usage})
	for name, from := range map[string]string{"awkward": awkward, "recursive": recursive, "kubernetes": "latest"} {
		all = append(all, outdir.File{Name: name + ".ts", Data: stream(t, r, build(t, from, TypeScript, ""))})
	}
	root := t.TempDir()
	dir, err := outdir.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	cmd := exec.CommandContext(t.Context(), node, tsc, "--strict", "--noEmit", "--lib", "es5", "--skipDefaultLibCheck")
	for _, f := range all {
		if err := dir.Add(t.Context(), f); err != nil {
			t.Fatal(err)
		}
		cmd.Args = append(cmd.Args, filepath.Join(root, f.Name))
	}
	if _, err := dir.Commit(); err != nil {
		t.Fatal(err)
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}

func BenchmarkPulsarMarkdown(b *testing.B) {
	name := testenv.Shared(b, "crds", "kaap", "0.4.0")
	for b.Loop() {
		b.ReportMetric(float64(len(stream(b, Renderer{Format: Markdown}, build(b, name, Markdown, refdoc.Paths)))), "page-bytes")
	}
}
