package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func TestWorkflowsPassActionlint(t *testing.T) {
	workflows, _ := filepath.Glob(testenv.Root(t, ".github", "workflows", "*.yml"))
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "actionlint"), workflows...)
	cmd.Dir = testenv.Root(t)
	if out, err := cmd.CombinedOutput(); err != nil || len(workflows) == 0 {
		t.Errorf("%v:\n%s", err, out)
	}
}

func readYAML(t *testing.T, name string) *tree.Node {
	t.Helper()
	data, err := os.ReadFile(testenv.Root(t, name))
	if err != nil {
		t.Fatal(err)
	}
	docs, err := tree.ParseAll(data)
	if err != nil {
		t.Fatal(err)
	}
	return docs[0].Root
}

// linkProgram puts this test's kubelore at a path.
func linkProgram(t *testing.T, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(testenv.Program(t, "kubelore"), path); err != nil {
		t.Fatal(err)
	}
}

func TestTheActionsScript(t *testing.T) {
	steps, temp := readYAML(t, "action.yml").At("runs", "steps").List(), t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	sarif := filepath.Join(temp, "out $(file).sarif")
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "bash"), "-eo", "pipefail", "-c", steps[len(steps)-1].Get("run").Str())
	cmd.Dir = testenv.Root(t)
	cmd.Env = append(os.Environ(), "RUNNER_TEMP="+temp, "INPUT_PATHS=examples/deploy\nexamples/broken\n", "INPUT_RELEASES=1.33",
		"INPUT_ARGS=--skip=Service\n--exclude=no such *", "INPUT_SARIF_FILE="+sarif)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || !strings.HasPrefix(string(out), "::error file=examples/broken/shop.yaml,line=6,") ||
		!strings.Contains(string(out), "6 objects in 4 files, checked for 1.33") {
		t.Errorf("%v:\n%s", cmd.ProcessState, out)
	}
	if log, err := os.ReadFile(sarif); !strings.Contains(string(log), `"ruleId": "unknown-field"`) {
		t.Errorf("%v: %s", err, log)
	}
}

func TestThePreCommitHook(t *testing.T) {
	hook := &readYAML(t, ".pre-commit-hooks.yaml").List()[0]
	t.Chdir(testenv.Root(t, "examples", "deploy"))
	command := strings.TrimPrefix(hook.Get("entry").Str(), "kubelore ") + " " + strings.Join(hook.Get("args").Strings(), " ")
	if got := string(output(t, command)); !strings.Contains(got, "5 valid") {
		t.Errorf("%s prints %s", command, got)
	}
}

func TestAsAKubectlPlugin(t *testing.T) {
	defer func(name string) { os.Args[0] = name }(os.Args[0])
	os.Args[0] = filepath.Join("bin", "kubectl-kubelore")
	if got := string(output(t, "check --help")); !strings.Contains(got, "kubectl kubelore check [PATH|-]") {
		t.Errorf("the usage is:\n%s", got)
	}
}

func TestAChartWithoutHelm(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var out strings.Builder
	status := cli.Run(t.Context(), []string{"check", testenv.Root(t, "examples", "chart")}, nil, &out, &out)
	if status != 2 || !strings.Contains(out.String(), "needs the helm program, which is not on PATH") {
		t.Errorf("status %d: %s", status, &out)
	}
}

func TestPublicProjectsRaiseNoFalseAlarm(t *testing.T) {
	testenv.Program(t, "helm")
	t.Chdir(testenv.Shared(t))
	for _, command := range []string{
		"check charts/podinfo -k 1.29-1.34",
		"check manifests/podinfo manifests/online-boutique -k 1.34 --ignore-missing-schemas",
		"check manifests/online-boutique -k 1.34 --ignore-missing-schemas --render",
	} {
		if got := string(output(t, command)); strings.Contains(got, "error:") || !strings.Contains(got, " valid") {
			t.Errorf("%s:\n%s", command, got)
		}
	}
}
