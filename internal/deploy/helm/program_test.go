package helm

import (
	"flag"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

var moreCharts = flag.String("charts", "", "a pattern for the directories of more charts to compare with helm template")

// TestOutputEqualsHelmTemplate renders each chart with its defaults, and with each file of its ci directory.
func TestOutputEqualsHelmTemplate(t *testing.T) {
	program := testenv.Program(t, "helm")
	charts, _ := filepath.Glob(*moreCharts) // A pattern that is malformed matches nothing.
	for _, chart := range append(charts, filepath.Join("testdata", "shop")) {
		o := optionsAround(chart)
		// The program always adds the APIs that it was built with.
		o.APIs = func(finding.Release) []string { return common.DefaultVersionSet }
		files, _ := filepath.Glob(filepath.Join(chart, "ci", "*.yaml"))
		for _, values := range append([]string{""}, files...) {
			t.Run(filepath.Join(filepath.Base(chart), filepath.Base(values)), func(t *testing.T) { compareWithProgram(t, program, chart, values, o) })
		}
	}
}

func compareWithProgram(t *testing.T, program, chart, values string, o Options) {
	request, args := Request{Chart: chart}, []string{"template", "--include-crds", "--kube-version=1.33.0", chart}
	if values != "" {
		request.Values, args = []Values{{File: values}}, append(args, "--values="+values)
	}
	output := Render(t.Context(), request, o)
	if slices.ContainsFunc(output.Failures, func(f object.Failure) bool { return f.Remedy == object.Download }) {
		t.Skip("it needs a download: ", summary(object.Output{Failures: output.Failures}))
	}
	// Unlike helm install, helm template does not tell a chart of its own CRDs.
	own := renderer{crds: slices.DeleteFunc(slices.Clone(output.Objects), func(o *object.Object) bool { return !strings.Contains(filepath.ToSlash(o.Source), "/crds/") })}
	for _, api := range own.ownAPIs() {
		args = append(args, "--api-versions="+api)
	}
	printed, err := exec.CommandContext(t.Context(), program, args...).Output()
	if failures := summary(object.Output{Failures: output.Failures}); (err != nil) != (len(failures) > 0) {
		t.Fatalf("helm gives %v, and we give %v", err, failures)
	} else if err != nil {
		t.Log("both refuse: ", failures)
		return
	}
	want := manifest.ReadAll(printed)
	if len(want) != len(output.Objects) {
		t.Fatalf("got %d objects, want %d", len(output.Objects), len(want))
	}
	for i, got := range output.Objects {
		eachDifference(got.Root(), want[i].Root, nil, func(path fieldpath.Path, _ *tree.Node) {
			if !got.IsVolatile(path) || len(path) == 0 {
				t.Errorf("object %d, %s, differs at %s", i, got.Label(), path)
			}
		})
	}
}

// BenchmarkRender renders charts that are loaded already.
func BenchmarkRender(b *testing.B) {
	charts, _ := filepath.Glob(*moreCharts)
	for _, chart := range append(charts, filepath.Join("testdata", "shop")) {
		o := optionsAround(chart)
		b.Run(filepath.Base(chart), func(b *testing.B) {
			for b.Loop() {
				Render(b.Context(), Request{Chart: chart}, o)
			}
		})
	}
}
