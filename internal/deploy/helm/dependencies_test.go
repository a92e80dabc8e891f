package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubelore/kubelore/internal/source/remote"
)

// unreachable is the address of a repository that only a mirror serves.
const unreachable = "https://127.0.0.1:1"

// pack writes the files of a txtar archive as a packaged chart.
func pack(t *testing.T, path, archive string) {
	t.Helper()
	var data bytes.Buffer
	zipper := gzip.NewWriter(&data)
	writer := tar.NewWriter(zipper)
	var err error
	for _, file := range txtar.Parse([]byte(archive)).Files {
		err = errors.Join(err, writer.WriteHeader(&tar.Header{Name: "chart/" + file.Name, Size: int64(len(file.Data)), Mode: 0o600}))
		_, writeErr := writer.Write(file.Data)
		err = errors.Join(err, writeErr)
	}
	if err = errors.Join(err, writer.Close(), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	write(t, path, data.Bytes())
}

func cacheChart(version string) string {
	return "-- Chart.yaml --\n{apiVersion: v2, name: cache, version: " + version + "}\n-- large.yaml --\nsize: large\n-- templates/a.yaml --\n" +
		configMap("{{ .Chart.Name }}", "{{ .Chart.Version }}{{ .Values.size }}")
}

func TestDependenciesOfEveryKind(t *testing.T) {
	o := workspace(t, "-- web/Chart.yaml --\n"+webChart+`dependencies:
- {name: local, version: 1.x, repository: "file://../local"}
- {name: cache, version: 1.x, repository: "`+unreachable+`", alias: locked}
- {name: cache, version: 2.0.0, repository: "`+unreachable+`", alias: second}
-- web/Chart.lock --
dependencies: [{name: cache, version: 1.0.0}, {name: cache, version: 2.0.0}]
-- web/charts/vendored/Chart.yaml --
{name: vendored, version: 1.0.0}
-- web/charts/vendored/templates/a.yaml --
`+configMap("vendored", "v")+`-- local/Chart.yaml --
{apiVersion: v2, name: local, version: 1.0.0, dependencies: [{name: cache, version: 1.x, repository: "`+unreachable+`"}]}
-- local/templates/a.yaml --
`+configMap("local", "l"))
	mirror := t.TempDir()
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0"} {
		pack(t, filepath.Join(mirror, "cache-"+version+".tgz"), cacheChart(version))
	}
	t.Setenv("HELM_REPOSITORY_CONFIG", filepath.Join(mirror, "absent.yaml"))
	o.Remote = &remote.Store{Dir: t.TempDir(), Download: true, Mirrors: []remote.Mirror{{From: unreachable, To: mirror}}}
	output := Render(t.Context(), Request{Chart: "web"}, o)
	expect(t, output, "cache=1.1.0", "local=l", "locked=1.0.0", "second=2.0.0", "vendored=v")
	for i, want := range []string{"local/Chart.yaml", "local/templates/a.yaml", "web/Chart.yaml", "web/Chart.yaml", "web/charts/vendored/templates/a.yaml"} {
		if got := filepath.ToSlash(output.Objects[i].Home.File); got != want {
			t.Errorf("the home of %s is %s, want %s", output.Objects[i].Name, got, want)
		}
	}
}

func TestValuesFileInAnArchive(t *testing.T) {
	o := workspace(t, "")
	pack(t, "cache.tgz", cacheChart("1.0.0"))
	request := Request{Chart: "cache.tgz", Values: []Values{{InChart: "./large.yaml"}, {InChart: "absent.yaml", Optional: true}}}
	expect(t, Render(t.Context(), request, o), "cache=1.0.0large")
}

func TestMissingDependencyHidesOnlyItself(t *testing.T) {
	const gap = "missing web/Chart.yaml:5: the chart cache 1.0.0 is remote, and it is not in the cache"
	files := "-- web/Chart.yaml --\n" + webChart + "dependencies:\n- {name: cache, version: 1.0.0, repository: '" + unreachable + "', condition: cache.on}\n" +
		"-- web/templates/_h.tpl --\n{{ define \"through.helper\" }}{{ include \"cache.name\" . }}{{ end }}\n" +
		"-- web/templates/own.yaml --\n" + configMap("own", "{{ .Values.a }}") + "-- web/values.yaml --\na: b\n-- web/templates/uses.yaml --\n"
	for template, want := range map[string][]string{
		`{{ include "cache.name" . }}`:                       {gap, "own=b"},
		`{{ template "through.helper" . }}`:                  {gap, "own=b"},
		`{{ .Values.cache.service.port }}`:                   {gap, "own=b"},
		`{{ required "set it" .Values.cache.port }}`:         {gap, "own=b"},
		`{{ .Values.cache.port | int }}`:                     {gap, "own=b", "uses=0"},
		`host:{{ .Values.cache.port }}`:                      {gap, "own=b"},
		`"{{ .Values.cache.port }}"`:                         {gap, "own=b", "uses=${cache.port}"},
		`{{ if .Values.cache.tls }}tls{{ else }}no{{ end }}`: {gap, "own=b"},
		`{{ fail "no" }}`:                                    {gap, "broken web/templates/uses.yaml:6: …no"},
		`{{ .Values.a }`:                                     {gap, "broken web/templates/uses.yaml:6: …operand"},
	} {
		t.Run(template, func(t *testing.T) {
			o := workspace(t, files+configMap("uses", template))
			expect(t, Render(t.Context(), Request{Chart: "web"}, o), want...)
		})
	}
}

func TestBrokenDependencies(t *testing.T) {
	for dependency, want := range map[string]string{
		"{name: comon, version: 1.0.0}":                             "…did you mean common?",
		"{name: a, version: 1.0.0, repository: 'file://../absent'}": "there is no chart at absent",
		"{name: web, version: 1.0.0, repository: 'file://.'}":       "the chart at web depends on itself",
		"{name: a, version: 2.x, repository: 'file://../a'}":        "the chart at a has the version 1.0.0, which is not 2.x",
	} {
		o := workspace(t, "-- web/Chart.yaml --\n"+webChart+"dependencies:\n- "+dependency+
			"\n-- web/charts/common/Chart.yaml --\n{name: common, version: 1.0.0}\n-- a/Chart.yaml --\n{name: a, version: 1.0.0}\n")
		expect(t, Render(t.Context(), Request{Chart: "web"}, o), "broken web/Chart.yaml:5: "+want)
	}
}
