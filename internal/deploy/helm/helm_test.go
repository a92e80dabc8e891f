package helm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
)

const webChart = "apiVersion: v2\nname: web\nversion: 1.0.0\n"

// workspace writes the files of a txtar archive into a new working directory. web/Chart.yaml is there by default.
func workspace(t testing.TB, archive string) Options {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range txtar.Parse([]byte("-- web/Chart.yaml --\n" + webChart + archive)).Files {
		write(t, file.Name, file.Data)
	}
	return optionsAround(".")
}

func write(t testing.TB, name string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func optionsAround(dir string) Options {
	apis := func(release finding.Release) []string {
		if release < 25 {
			return []string{"v1", "apps/v1", "policy/v1beta1"}
		}
		return []string{"v1", "apps/v1", "policy/v1"}
	}
	return Options{Files: object.NewLoader(files.Disk(files.Around(files.Default, dir))), Targets: finding.Release(33).Set(), APIs: apis}
}

// deployedBy is a request with the values under "values" in release.yaml.
func deployedBy(t testing.TB, o Options) Request {
	t.Helper()
	file, err := o.Files.Load("release.yaml")
	if err != nil {
		t.Fatal(err)
	}
	by := file.First()
	return Request{Chart: "web", By: by, Name: Parameter{Value: "shop"}, Values: []Values{{Of: by, Node: by.Root().Get("values")}}}
}

// configMap is a template with one field, data.a.
func configMap(name, value string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\ndata:\n  a: %s\n", name, value)
}

// summary has a line for each failure, and then one for each object with its data.a.
func summary(output object.Output) (lines []string) {
	causes := map[object.Cause]string{object.Broken: "broken", object.Missing: "missing", object.Limit: "limit", object.Unknowable: "unknowable"}
	for _, f := range output.Failures {
		lines = append(lines, fmt.Sprintf("%s %s:%d: %v", causes[f.Cause], filepath.ToSlash(f.Place.File), f.Place.Line, f.Err))
	}
	for _, o := range output.Objects {
		lines = append(lines, o.Name+"="+object.TextOf(o.Root().At("data", "a")))
	}
	return lines
}

// expect compares an output with a summary, in whose lines … stands for any text.
func expect(t *testing.T, output object.Output, want ...string) {
	t.Helper()
	got := summary(output)
	for i := range min(len(got), len(want)) {
		if start, end, isPattern := strings.Cut(want[i], "…"); isPattern && strings.HasPrefix(got[i], start) && strings.HasSuffix(got[i], end) {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestValuesAreMergedAsHelmMergesThem(t *testing.T) {
	o := workspace(t, `-- web/values.yaml --
v: {own: 1, file: 1, inline: 1, gone: 1}
-- web/other.yaml --
v: {other: 1}
-- web/templates/a.yaml --
`+configMap("a", "{{ toJson .Values.v | squote }}")+`-- prod.yaml --
v: {file: 2, inline: 2, gone: null}
-- text.txt --
x,y
-- release.yaml --
values: {v: {inline: 3}}
`)
	request := deployedBy(t, o)
	request.Values = append([]Values{{File: "prod.yaml"}, {File: "absent.yaml", Optional: true}}, request.Values...)
	request.Set = []Parameter{
		{Key: "v.text", Value: "1", IsString: true}, {Key: "v.text", Value: "2"}, {Value: "v.x=1,v.y=true"},
		{Key: "v.literal", Value: "a,b", IsLiteral: true}, {Key: "v.read", File: "text.txt"}, {Key: "v.list", Value: "[1]", IsJSON: true},
	}
	expect(t, Render(t.Context(), request, o),
		`a={"file":2,"inline":3,"list":[1],"literal":"a,b","own":1,"read":"x,y\n","text":"1","x":1,"y":true}`)
	expect(t, Render(t.Context(), Request{Chart: "web", Defaults: []Values{{InChart: "other.yaml"}}}, o), `a={"other":1}`)
	expect(t, Render(t.Context(), Request{Chart: "web"}, o), `a={"file":1,"gone":1,"inline":1,"own":1}`)
}

func TestRequestReachesTheTemplates(t *testing.T) {
	o := workspace(t, "-- web/templates/a.yaml --\n"+configMap("a", `{{ .Release.Name }} {{ .Release.Namespace }} {{ .Release.IsUpgrade }} `+
		`{{ .Chart.Version }} {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "example.com/v1" }}`))
	expect(t, Render(t.Context(), Request{
		Chart: "web", Name: Parameter{Value: "shop"}, Namespace: Parameter{Value: "prod"},
		IsUpgrade: true, Version: "1.0.0+abc", KubeVersion: "1.29.3", APIs: []string{"example.com/v1"},
	}, o), "a=shop prod true 1.0.0+abc v1.29.3 true")
	output := Render(t.Context(), Request{Chart: "web"}, o)
	expect(t, output, "a=release-name default false 1.0.0 v1.33.0 false")
	if got := output.Objects[0].StandInName; got != "release-name" {
		t.Errorf("StandInName is %q", got)
	}
	if got, ok := o.Metadata("web"); !ok || got != (Metadata{Name: "web", Version: "1.0.0"}) {
		t.Errorf("Metadata is %v", got)
	}
}

func TestEachVariantIsGivenOnce(t *testing.T) {
	o := workspace(t, "-- web/templates/a.yaml --\n"+configMap("a", `{{ .Capabilities.APIVersions.Has "policy/v1beta1" }}`)+
		"-- web/templates/b.yaml --\n"+configMap("b", "{{ randAlphaNum 8 }}"))
	o.Targets, _ = finding.ParseReleases("1.23-1.26")
	var got []string
	for _, rendered := range Render(t.Context(), Request{Chart: "web"}, o).Objects {
		got = append(got, fmt.Sprint(rendered.Name, " ", rendered.Releases))
	}
	if diff := cmp.Diff([]string{"a 1.23-1.24", "a 1.25-1.26", "b 1.23-1.26"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestConcurrentHelmReleasesShareNoValues(t *testing.T) {
	o := optionsAround(filepath.Join("testdata", "shop"))
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			hasPages, want := i%2 == 0, fmt.Sprintf("pages-%d=", i)
			set := Parameter{Value: fmt.Sprintf("global.site=%d,pages.enabled=%t", i, hasPages)}
			got := summary(Render(t.Context(), Request{Chart: filepath.Join("testdata", "shop"), Set: []Parameter{set}}, o))
			if slices.Contains(got, want) != hasPages || !slices.Contains(got, fmt.Sprintf("sessions-%d=", i)) {
				t.Errorf("%s gives %v", set.Value, got)
			}
		})
	}
	group.Wait()
}

func TestFilesComeFromTheFileSystem(t *testing.T) {
	o := workspace(t, "-- web/.helmignore --\nskipped*\n-- web/templates/skipped.yaml --\n{{ fail \"no\" }}\n-- web/note.txt --\nsaved\n"+
		"-- web/templates/a.yaml --\n"+configMap("a", `{{ .Files.Get "note.txt" }}`))
	output := Render(t.Context(), Request{Chart: "web"}, o)
	expect(t, output, "a=saved")
	var read []string
	for _, path := range output.Read {
		read = append(read, filepath.ToSlash(o.Files.Name(path)))
	}
	if diff := cmp.Diff([]string{"web/.helmignore", "web/Chart.yaml", "web/note.txt", "web/templates/a.yaml"}, read); diff != "" {
		t.Error(diff)
	}
	if !o.Mentions(t.Context(), "web", "note.txt") || o.Mentions(t.Context(), "web", "fail") {
		t.Error("Mentions does not go by the files of the chart")
	}
	o.Files = object.NewLoader(o.Files.WithUnsaved(map[string][]byte{"web/note.txt": []byte("unsaved")}))
	expect(t, Render(t.Context(), Request{Chart: "web"}, o), "a=unsaved")
}

func TestLinkCannotLeadOutside(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "token")
	write(t, outside, []byte("secret"))
	o := workspace(t, "-- web/templates/a.yaml --\n"+configMap("a", `{{ .Files.Get "link" }}`))
	if err := os.Symlink(outside, "web/link"); err != nil {
		t.Skip(err)
	}
	expect(t, Render(t.Context(), Request{Chart: "web"}, o), "broken web/Chart.yaml:1: …leads outside the repository's files, which only --trust allows")
}

func TestFieldsAreTracedToWhatWroteThem(t *testing.T) {
	o := workspace(t, `-- web/values.yaml --
own: from-the-chart
-- web/templates/a.yaml --
apiVersion: v1
kind: ConfigMap
metadata:
  name: first
data:
  fixed: text
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: second
data:
  fixed: text
  own: {{ .Values.own }}
  given: {{ .Values.given }}
-- release.yaml --
values:
  given: from-the-release
`)
	second := Render(t.Context(), deployedBy(t, o), o).Objects[1]
	for key, want := range map[string]string{"fixed": "web/templates/a.yaml:13", "own": "web/values.yaml:1", "given": "release.yaml:2"} {
		place := second.At(second.Root().At("data", key))
		if got := fmt.Sprintf("%s:%d", filepath.ToSlash(place.File), place.Line); got != want {
			t.Errorf("%s is traced to %s, want %s", key, got, want)
		}
	}
}

func TestResourceBeforeItsDefinitionCannotBeInstalled(t *testing.T) {
	const crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n" +
		"spec: {group: example.com, names: {kind: Widget}, versions: [{name: v1, served: true}]}\n"
	for dir, want := range map[string]int{"templates": 1, "crds": 0} {
		o := workspace(t, "-- web/"+dir+"/crd.yaml --\n"+crd+"-- web/templates/w.yaml --\napiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n")
		if output := Render(t.Context(), Request{Chart: "web"}, o); len(output.Faults) != want || len(output.Objects) != 2 {
			t.Errorf("a CRD in %s gives %d objects and the faults %v", dir, len(output.Objects), output.Faults)
		}
	}
}

func TestRecordTooLargeForASecret(t *testing.T) {
	o := workspace(t, "-- web/templates/a.yaml --\n"+configMap("a", "b"))
	write(t, "web/noise.bin", []byte(newStandIns(false).text(alphanumeric, 1<<20)))
	if faults := Render(t.Context(), Request{Chart: "web"}, o).Faults; len(faults) != 1 || !strings.Contains(faults[0].Help, "noise.bin") {
		t.Errorf("got %v", faults)
	}
}
