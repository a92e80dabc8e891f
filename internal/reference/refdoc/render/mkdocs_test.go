package render

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// fromMkDocs builds a site of the pages, in a theme that adds nothing but the title.
func fromMkDocs(t *testing.T, pages []outdir.File) map[string]rendered {
	t.Helper()
	mkdocs, root := testenv.Program(t, "mkdocs"), t.TempDir()
	write := func(name string, data []byte) {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("mkdocs.yml", []byte("{site_name: t, use_directory_urls: false, plugins: [], theme: {name: null, custom_dir: theme}}"))
	write("theme/main.html", []byte("{% if page.meta.title %}<p>Title: {{ page.title | e }}</p>{% endif %}{{ page.content }}"))
	for _, page := range pages {
		write("docs/"+page.Name, page.Data)
	}
	cmd := exec.CommandContext(t.Context(), mkdocs, "build", "--strict", "--quiet")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	built := map[string]rendered{}
	for _, page := range pages {
		name := strings.TrimSuffix(page.Name, ".md") + ".html"
		data, err := os.ReadFile(filepath.Join(root, "site", name))
		if err != nil {
			t.Fatal(err)
		}
		built[name] = fromHTML(t, string(data))
	}
	return built
}

func TestMkDocsKeepsText(t *testing.T) {
	r, ref := Renderer{Format: Markdown, Generator: MkDocs}, build(t, awkward, Markdown, refdoc.Paths)
	pages := fromMkDocs(t, append(files(t, r, ref), outdir.File{Name: "all.md", Data: stream(t, r, ref)}))
	checkLinks(t, pages)
	checkAwkwardText(t, pages["all.html"])
	widget := pages["example.com/widget_v1.html"]
	if !strings.HasPrefix(widget.text, "Title: Widget (v1)") {
		t.Errorf("the page starts with %.40q", widget.text)
	}
}

func TestRandomTextSurvivesMkDocs(t *testing.T) {
	const divider = "NEXTCASE"
	sources, want := randomPages()
	page := markdown{Renderer: Renderer{Generator: MkDocs}}.dialect(divider + "\n\n" + strings.Join(sources, divider+"\n\n"))
	got := strings.Split(fromMkDocs(t, []outdir.File{{Name: "index.md", Data: []byte(page)}})["index.html"].text, divider)[1:]
	if len(got) != len(want) {
		t.Fatalf("%d cases came out of %d", len(got), len(want))
	}
	for i := range want {
		if diff := cmp.Diff(want[i], ink(got[i])); diff != "" {
			t.Errorf("%q (-want +got):\n%s", sources[i], diff)
		}
	}
}
