package site

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

func project(t testing.TB, name, from string) Project {
	t.Helper()
	series, err := new(source.Opener).Series(t.Context(), from)
	if err != nil {
		t.Fatal(err)
	}
	p := Project{Name: name, Series: series}
	for _, snapshot := range series {
		lore, err := refdoc.LoreOf(snapshot, source.Shelf{})
		if err != nil {
			t.Fatal(err)
		}
		p.Lore = append(p.Lore, lore)
	}
	return p
}

func build(t testing.TB, options Options) (string, Summary) {
	t.Helper()
	root := t.TempDir()
	dir, err := OpenDir(root)
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	summary, err := Build(t.Context(), dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return root, summary
}

func published(t testing.TB) Options {
	return Options{Projects: []Project{
		project(t, "Kubernetes", testenv.Shared(t, "kubernetes", "openapi")),
		project(t, "gateway-api", testenv.Shared(t, "crds", "gateway-api")),
	}}
}

func BenchmarkKubernetesAndGatewayAPI(b *testing.B) {
	for b.Loop() {
		_, summary := build(b, published(b))
		b.ReportMetric(float64(summary.Bytes)/1e6, "MB")
	}
}

func checkExamplesPass(t *testing.T, p Project) {
	t.Helper()
	maker := newExampleMaker(p)
	for i, snapshot := range p.Series {
		for k := range snapshot.Spec.Kinds() {
			example, err := maker.makers[i].Make(t.Context(), k)
			if err != nil {
				t.Fatal(err)
			}
			if !example.Passes && (k.Served() || !k.Custom()) {
				t.Errorf("%s %s: %s\n%s", p.Name, snapshot.Label, example.Remark, example.Text)
			}
		}
	}
}

func TestExamplesOfBuiltInKindsPassCheck(t *testing.T) {
	checkExamplesPass(t, project(t, "Kubernetes", "all"))
}

func TestExamplesOfCustomKindsPassCheck(t *testing.T) {
	checkExamplesPass(t, project(t, "examples", "../../../examples/crds"))
	for _, name := range []string{"gateway-api/v1.6.1", "karpenter/v1.14.0", "cert-manager/v1.21.0", "kaap/0.4.0"} {
		checkExamplesPass(t, project(t, name, testenv.Shared(t, "crds", name)))
	}
}

func TestWordDiffsCountAsJavaScriptDoes(t *testing.T) {
	before, after := "😀 one é two three", "new 😀 one é three four"
	lengths := [3]int{}
	for i, n := range new(wordDiffs).between(before, after) {
		lengths[i%3] += n
	}
	got := []int{lengths[0] + lengths[1], lengths[0] + lengths[2]}
	if diff := cmp.Diff([]int{len(utf16.Encode([]rune(before))), len(utf16.Encode([]rune(after)))}, got); diff != "" || lengths[0] == 0 {
		t.Errorf("kept %d: %s", lengths[0], diff)
	}
}

func TestSecretValuesAreNeverPublished(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secrets.yaml")
	if err := os.WriteFile(path, []byte(`# The password is hunter2.
apiVersion: v1
kind: Secret
metadata:
  name: one
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"password":"hunter2"}}'}
stringData: {password: hunter2}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: two}, data: {answer: "no"}}
  - {apiVersion: v1, kind: Secret, metadata: {name: three}, data: {password: hunter2}}
---
{apiVersion: example.com/v1, kind: Bundle, spec: {objects: [{kind: Secret, data: hunter2}]}}
---
# A comment that is kept.
{apiVersion: v1, kind: Namespace, metadata: {name: four}}
`), 0o600); err != nil {
		t.Fatal(err)
	}
	examples, err := ReadExamples(path, false)
	if err != nil || len(examples) != 5 {
		t.Fatalf("%d examples, %v", len(examples), err)
	}
	encoded, _ := json.Marshal(examples)
	if strings.Contains(string(encoded), "hunter2") {
		t.Errorf("a value is in %s", encoded)
	}
	for i, want := range map[int]string{0: `password: ""`, 1: `answer: "no"`, 4: "# A comment that is kept."} {
		if !strings.Contains(examples[i].Text, want) {
			t.Errorf("no %s in:\n%s", want, examples[i].Text)
		}
	}
}

func TestBuildsAreTheSameEachTime(t *testing.T) {
	page := func() string {
		root, _ := build(t, Options{Projects: []Project{project(t, "a", "../../../examples/crds"), project(t, "b", "../../../testdata/reference/recursive.json")}})
		data, err := os.ReadFile(filepath.Join(root, "index.html")) // Its addresses hold the digest of all the rest.
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	if diff := cmp.Diff(page(), page()); diff != "" {
		t.Error(diff)
	}
}

func TestServe(t *testing.T) {
	if _, err := Listen(t.Context(), "0.0.0.0:0"); err == nil {
		t.Error("listened beyond loopback")
	}
	listener, err := Listen(t.Context(), ":0")
	if err != nil {
		t.Fatal(err)
	}
	root, _ := build(t, Options{Projects: []Project{project(t, "a", "../../../examples/crds")}})
	if err := os.WriteFile(filepath.Join(root, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	go func() { _ = Serve(t.Context(), listener, os.DirFS(root)) }()
	for path, want := range map[string]int{"/": 200, "/data/index.js": 200, "/assets/app.js": 200, "/notes.txt": 404} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+listener.Addr().String()+path, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s: status %d, want %d", path, response.StatusCode, want)
		}
	}
}
