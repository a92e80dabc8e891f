package site

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/reference/fulltext"
)

func TestBuildingAfterAPullFromAMirror(t *testing.T) {
	b, repositories := openBrowser(t), t.TempDir()
	mirror := httptest.NewServer(http.FileServer(http.Dir(testenv.Shared(t, "kubernetes", "openapi"))))
	defer mirror.Close()
	described := strings.Replace(crd("keda.sh", "ScaledObject", "size"), `{"type": "string"}`, `{"type": "string", "description": "How large."}`, 1)
	testenv.Tag(t, filepath.Join(repositories, "kedacore", "keda"), "v2.14.0", map[string]string{"config/crd/bases/keda.sh_scaledobjects.yaml": described})
	t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
	t.Setenv("KUBELORE_SPECS_MIRROR", mirror.URL+"/v{release}.json.gz")
	t.Setenv("KUBELORE_OPERATORS_MIRROR", repositories)
	sources := []string{"1.27-1.28", "keda@2.14.0"}

	root, summary := build(t, of(read(t, "", sources[0]), read(t, "", sources[1])))
	if len(summary.Notes) != 1 || !strings.Contains(summary.Notes[0], "lacks the text of 3 releases (Kubernetes, keda)") {
		t.Errorf("the notes are %q", summary.Notes)
	}
	b.open(publish(t, root) + job)
	b.until(`document.querySelector("#_history a[href='https://github.com/kubernetes/kubernetes/tree/v1.28.0/staging/src/k8s.io/api/core/v1']")`)
	b.open(publish(t, root) + "keda/keda.sh/v1alpha1/ScaledObject/")
	b.until(`document.querySelector(".notice a").href === "https://github.com/kedacore/keda/tree/v2.14.0/config/crd/bases"`)

	if err := fulltext.Fetch(t.Context(), sources, nil); err != nil {
		t.Fatal(err)
	}
	root, summary = build(t, of(read(t, "", sources[0]), read(t, "", sources[1])))
	if len(summary.Notes) > 0 {
		t.Errorf("the notes are %q", summary.Notes)
	}
	b.open(publish(t, root) + job + "?from=1.27")
	b.until(`document.querySelector("#_history .words ins") && document.querySelector("#_comparison .words ins")`)
	b.until(`!/built without|A later Kubernetes|its text/.test(document.body.textContent)`)
	b.open(publish(t, root) + "keda/keda.sh/v1/ScaledObject/")
	b.sees(line("size"), "How large.")

	// What the cache has needs no mirror, and what cannot be fetched is an error.
	mirror.Close()
	t.Setenv("KUBELORE_OPERATORS_MIRROR", t.TempDir())
	if err := fulltext.Fetch(t.Context(), sources, nil); err != nil {
		t.Error(err)
	}
	if err := fulltext.Fetch(t.Context(), []string{"keda@2.13"}, nil); err == nil || !strings.Contains(err.Error(), "keda@2.13") {
		t.Errorf("got %v", err)
	}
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
