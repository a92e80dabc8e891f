package kubelore_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// valuesOf spells each document of a stream in one way.
func valuesOf(t *testing.T, stream []byte) (all []string) {
	t.Helper()
	for _, doc := range must(tree.ParseAll(stream))(t) {
		if doc.Root.Is(tree.Map) {
			all = append(all, string(must(json.Marshal(doc.Root.Value()))(t)))
		}
	}
	slices.Sort(all)
	return all
}

func TestAHelmfileRendersAsTheProgramDoes(t *testing.T) {
	testenv.Program(t, "helm")
	program := testenv.Program(t, "helmfile")
	enter(t, "helmfile")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("HELMFILE_UPGRADE_NOTICE_DISABLED", "true") // It would ask the network.
	for _, name := range []string{"dev", "prod"} {
		want := must(exec.CommandContext(t.Context(), program, "template", "--quiet", "--skip-deps", "--environment", name).Output())(t)
		got := rendered(t, kubelore.Reading{Environment: name})
		if diff := cmp.Diff(valuesOf(t, want), valuesOf(t, got)); diff != "" || len(want) == 0 {
			t.Errorf("%s (-helmfile +ours):\n%s", name, diff)
		}
	}
}

func TestAFaultInAHelmfileIsFoundAtItsLine(t *testing.T) {
	enter(t, "helmfile")
	if got, result := faults(t, kubelore.CheckOptions{}); got != nil || len(result.Unseen) > 0 {
		t.Fatalf("%q, and unseen %+v", got, result.Unseen)
	}
	for _, s := range []slip{
		{"values/orders.yaml.gotmpl", "{{ .Values.size }}", "-2", "out-of-range"},
		{"values/orders.yaml.gotmpl", ".Values.size", ".Values.sise", "render-failed"},
		{"values/orders.yaml.gotmpl", "| trim |", "| trim | }", "render-failed"},
		{"tools/helmfile.yaml.gotmpl", "../charts/web", "../charts/wbe", "render-failed"},
		{"environments.yaml", "prod.yaml", "prd.yaml", "render-failed"},
	} {
		t.Run(s.to, func(t *testing.T) {
			want := []string{fmt.Sprintf("%s:%d %s", s.file, change(t, s.file, s.from, s.to), s.rule)}
			if got, _ := faults(t, kubelore.CheckOptions{}); !slices.Equal(want, got) {
				t.Errorf("want %q, got %q", want, got)
			}
		})
	}
}

func TestAHelmfileRunsNothing(t *testing.T) {
	enter(t, "helmfile")
	t.Setenv("SIZE", "-2")
	change(t, "values/orders.yaml.gotmpl", "{{ .Values.size }}", `{{ exec "touch" (list "ran") }}{{ requiredEnv "SIZE" }}`)
	if got, _ := faults(t, kubelore.CheckOptions{}); got != nil {
		t.Errorf("got %q", got)
	}
	if _, err := os.Stat("values/ran"); err == nil {
		t.Error("the program was run")
	}
}
