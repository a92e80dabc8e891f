package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/source"
)

func TestBuildingFromAPulledCache(t *testing.T) {
	b := openBrowser(t)
	mirror := httptest.NewServer(http.FileServer(http.Dir(testenv.Shared(t, "kubernetes", "openapi"))))
	defer mirror.Close()
	t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
	for release := range finding.Span(27, 28).All() {
		if _, err := new(source.Opener).Pull(t.Context(), source.Pulled(), mirror.URL+"/v{release}.json.gz", release); err != nil {
			t.Fatal(err)
		}
	}
	root, _ := build(t, of(read(t, "", "1.27-1.28")))
	b.open(publish(t, root) + job + "?from=1.27")
	b.until(`document.querySelector("#_history .words ins") && document.querySelector("#_comparison .words ins")`)
	b.until(`!/only the fact is known|A later Kubernetes/.test(document.body.textContent)`)
}

func TestBuildingFromAURL(t *testing.T) {
	b := openBrowser(t)
	server := httptest.NewServer(http.FileServer(http.Dir(backups)))
	defer server.Close()
	root, _ := build(t, of(read(t, "", server.URL+"/v1.1.0/backups.yaml?token=hunter2")))
	b.open(publish(t, root))
	b.sees("h1", "example.com v1.1.0")
	b.click(".tile")
	b.sees(line("spec.paused"), "deprecated")
	for _, name := range filesIn(t, root) {
		if content := text(t, root, name); strings.Contains(content, "hunter2") || strings.Contains(content, server.URL) {
			t.Errorf("%s gives away the source", name)
		}
	}
}

func TestBuildingFromACluster(t *testing.T) {
	b, server := openBrowser(t), testenv.Server(t, 0)
	answer, err := server.Do(t.Context(), http.MethodPost, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", []byte(crd("example.com", "Scaler", "size")))
	if err != nil || answer.Status != http.StatusCreated {
		t.Fatalf("%v: %s", err, answer.Body)
	}
	kubeconfig, err := server.Kubeconfig()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBECONFIG", kubeconfig)
	root, _ := build(t, of(read(t, "", "cluster")))
	crawl(t, root, "")
	b.open(publish(t, root))
	b.click(`.tile[href*="/Scaler/"]`)
	b.sees(line("size"), "string")
	b.settles()
	b.click(`#_side a[href*="/batch/v1/Job/"]`)
	b.sees(".verdict", "passes kubelore check -k latest")
}

func TestANameDoesNotChangeAsReleasesAreAdded(t *testing.T) {
	for folder, want := range map[string]string{"scaler": "scaler", "crds": "example.com"} {
		dir := filepath.Join(t.TempDir(), folder)
		for _, release := range [][2]string{{"v1.0.0", "example.com"}, {"v1.1.0", "a.example.com"}} {
			if err := os.MkdirAll(filepath.Join(dir, release[0]), 0o750); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, release[0], "crd.json"), []byte(crd(release[1], "Scaler", "size")), 0o600); err != nil {
				t.Fatal(err)
			}
			if p := read(t, "", dir); p.Name != want || p.Series[0].Label != "v1.0.0" {
				t.Errorf("with %s it is %s from %s on", release[0], p.Name, p.Series[0].Label)
			}
		}
	}
}
