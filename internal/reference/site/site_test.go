package site

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	inputfiles "github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/source"
)

func read(t testing.TB, name, from string) Project {
	t.Helper()
	p, err := ReadProject(t.Context(), new(source.Opener), from)
	if err != nil {
		t.Fatal(err)
	}
	if name != "" {
		p.Name = name
	}
	return p
}

func build(t testing.TB, options Options) (string, Summary) {
	t.Helper()
	root := t.TempDir()
	return root, buildInto(t, root, options)
}

func buildInto(t testing.TB, root string, options Options) Summary {
	t.Helper()
	dir, err := OpenDir(root)
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	summary, err := Build(t.Context(), dir, options)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func of(projects ...Project) Options { return Options{Projects: projects} }

const backups = "../../../examples/crds"

func text(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func BenchmarkBuild(b *testing.B) {
	for _, name := range []string{"all", "prometheus-operator", "external-secrets", "istio"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, summary := build(b, of(read(b, "", name)))
				b.ReportMetric(float64(summary.Bytes)/1e6, "MB")
			}
		})
	}
}

func checkExamplesPass(t *testing.T, p Project) {
	t.Helper()
	for i, snapshot := range p.Series {
		for k := range snapshot.Spec.Kinds() {
			maker, err := example.NewMaker(k, snapshot, p.Lore[i])
			if err != nil {
				t.Fatal(err)
			}
			example, err := maker.Make(t.Context())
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
	checkExamplesPass(t, read(t, "Kubernetes", "all"))
}

func TestExamplesOfCustomKindsPassCheck(t *testing.T) {
	checkExamplesPass(t, read(t, "examples", "../../../examples/crds"))
	for _, name := range []string{"gateway-api/v1.6.1", "karpenter/v1.14.0", "cert-manager/v1.21.0", "kaap/0.4.0"} {
		checkExamplesPass(t, read(t, name, testenv.Shared(t, "crds", name)))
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
	examples, err := example.ReadOwn(path, inputfiles.Default)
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
		root, _ := build(t, Options{Projects: []Project{read(t, "a", "../../../examples/crds"), read(t, "b", "../../../testdata/reference/recursive.json")}})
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
	root, _ := build(t, Options{Projects: []Project{read(t, "a", "../../../examples/crds")}})
	if err := os.WriteFile(filepath.Join(root, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	go func() { _ = Serve(t.Context(), listener, os.DirFS(root)) }()
	for path, want := range map[string]int{"/": 200, "/a/example.com/v1/Backup/": 200, "/a/": 200, "/data/": 404, "/notes.txt": 404} {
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

func TestProseKeepsItsTextAndFindsCodeAndAddresses(t *testing.T) {
	got := proseSpans("A line that is long enough to have been wrapped by\na tool. Use `a<b` or ``c``:\n- see https://example.com/x.\n\n\nEnd")
	want := []span{
		{"", "A line that is long enough to have been wrapped by a tool. Use "}, {"code", "a<b"},
		{"", " or ``c``:\n- see "}, {"link", "https://example.com/x"}, {"", ".\n\nEnd"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAChangeOfSpacingShowsNoMarks(t *testing.T) {
	if got := new(wordDiffs).between("One two.\nThree", "One  two. Three "); !strings.Contains(string(got), "only the spacing") {
		t.Errorf("got %s", got)
	}
}
