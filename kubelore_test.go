package kubelore_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

func must[Result any](result Result, err error) func(*testing.T) Result {
	return func(t *testing.T) Result {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func TestOptionsWorkAtTheirZeroValue(t *testing.T) {
	t.Chdir(testenv.Root(t, "examples", "deploy"))
	ctx, latest := t.Context(), catalog.Latest()
	if r := must(kubelore.Check(ctx, kubelore.CheckOptions{}))(t); r.Summary.Valid == 0 || r.Targets != latest.Set() {
		t.Errorf("Check: %+v for %s", r.Summary, r.Targets)
	}
	if u := must(kubelore.Upgrade(ctx, kubelore.UpgradeOptions{}))(t); !u.Ready || u.From != latest-1 || u.To != latest {
		t.Errorf("Upgrade: from %s to %s, ready: %t", u.From, u.To, u.Ready)
	}
	if d := must(kubelore.Diff(ctx, kubelore.DiffOptions{}))(t); d.New != latest.String() || len(d.Changes) == 0 {
		t.Errorf("Diff: %d changes from %s to %s", len(d.Changes), d.Old, d.New)
	}
	if e := must(kubelore.Explain(ctx, "job", kubelore.ExplainOptions{}))(t); len(e.Fields) != 5 {
		t.Errorf("Explain: %d fields", len(e.Fields))
	}
	if r := must(kubelore.Docs(ctx, kubelore.DocsOptions{}))(t); !strings.Contains(string(r.Text), "## CronJob") {
		t.Error("Docs has no CronJob")
	}
}

func TestABadOptionIsNamed(t *testing.T) {
	_, releases := kubelore.Check(t.Context(), kubelore.CheckOptions{Releases: "1.99"})
	_, layout := kubelore.Docs(t.Context(), kubelore.DocsOptions{Layout: "outline"})
	for flag, err := range map[string]error{"kubernetes-version": releases, "layout": layout} {
		if option, ok := errors.AsType[*kubelore.OptionError](err); !ok || option.Flag != flag {
			t.Errorf("want an error of --%s, got %v", flag, err)
		}
	}
	if _, err := kubelore.Check(t.Context(), kubelore.CheckOptions{Paths: []string{"-"}}); err == nil {
		t.Error("- was read without a standard input")
	}
}

// TestAnotherModule builds testdata/consumer in a module of its own, which can import no internal package.
func TestAnotherModule(t *testing.T) {
	dir, root := t.TempDir(), testenv.Root(t)
	if err := os.CopyFS(dir, os.DirFS(testenv.Data(t, "consumer"))); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"mod", "init", "example.com/consumer"},
		{"work", "init", ".", root},
		{"run", "-ldflags=-s -w", ".", filepath.Join(root, "examples")},
	} {
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "go"), args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=", "GOWORK=")
		var stderr strings.Builder
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args[0], err, &stderr)
		}
		want := "check: 1 valid of 1\nupgrade: 5 block, 4 can be fixed\ndiff: a witness of the kind Backup\ndocs: 4 files\n"
		if diff := cmp.Diff(want, string(out)); args[0] == "run" && diff != "" {
			t.Error(diff)
		}
	}
	if page := must(os.ReadFile(filepath.Join(dir, "reference", "index.md")))(t); !strings.Contains(string(page), "Backup") {
		t.Errorf("the index is:\n%s", page)
	}
}
