package cli_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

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
	temp := t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	sarif := filepath.Join(temp, "out $(file).sarif")
	cmd := actionStep(t, "Check", "RUNNER_TEMP="+temp, "INPUT_PATHS=examples/deploy\nexamples/broken\n", "INPUT_RELEASES=1.33",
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
	if status != 0 || !strings.Contains(out.String(), ": 1 valid.") {
		t.Errorf("status %d: %s", status, &out)
	}
}

func TestPublicProjectsRaiseNoFalseAlarm(t *testing.T) {
	t.Chdir(testenv.Shared(t))
	for _, command := range []string{
		"check charts/podinfo -k 1.29-1.34",
		// This copy of podinfo lacks the scripts that its generators read.
		"check manifests/podinfo manifests/online-boutique -k 1.34 --ignore-missing-schemas --severity render-failed=warning",
		"check manifests/online-boutique -k 1.34 --ignore-missing-schemas --render",
	} {
		if got := string(output(t, command)); strings.Contains(got, "error:") || !strings.Contains(got, " valid") {
			t.Errorf("%s:\n%s", command, got)
		}
	}
}

// actionStep is the command that runs the script of one of the Action's steps.
func actionStep(t *testing.T, name string, env ...string) *exec.Cmd {
	t.Helper()
	steps := readYAML(t, "action.yml").At("runs", "steps").List()
	script := steps[slices.IndexFunc(steps, func(step tree.Node) bool { return step.Get("name").Str() == name })].Get("run").Str()
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "bash"), "-eo", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = testenv.Root(t), append(os.Environ(), env...)
	return cmd
}

func TestTheActionDistrustsForks(t *testing.T) {
	temp := t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	if err := os.WriteFile(filepath.Join(temp, ".kubelore.yaml"), []byte("{version: 1, fetchRemote: true}"), 0o600); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[[2]string]int{{"auto", "true"}: 2, {"auto", ""}: 0, {"false", "true"}: 0, {"true", "false"}: 2} {
		cmd := actionStep(t, "Check", "RUNNER_TEMP="+temp, "INPUT_PATHS="+testenv.Root(t, "examples", "deploy"),
			"INPUT_ARGS=--trust\n--config=.kubelore.yaml", "INPUT_UNTRUSTED="+setting[0], "FROM_A_FORK="+setting[1])
		cmd.Dir = temp
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != want {
			t.Errorf("%q: %v, want %d:\n%s", setting, cmd.ProcessState, want, out)
		}
	}
}

func TestTheActionComparesWithTheBase(t *testing.T) {
	temp, repository := t.TempDir(), t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	write := func(value string) {
		class := "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: " + value + "}"
		if err := os.WriteFile(filepath.Join(repository, "class.yaml"), []byte(class), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("1")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "first"}} {
		testenv.Git(t, repository, args...)
	}
	write("2")
	for base, want := range map[string]string{"HEAD": "changes from 1 to 2", "abc123": "fetch-depth: 0", "000": "has no base"} {
		cmd := actionStep(t, "Check", "RUNNER_TEMP="+temp, "INPUT_PATHS=.", "INPUT_AGAINST=base", "BASE_COMMIT="+base)
		cmd.Dir = repository
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
			t.Errorf("%s: want %q in:\n%s", base, want, out)
		}
	}
}

func TestTheActionFetchesForAForkOnlyFromTheHostsOfItsBase(t *testing.T) {
	temp, repository := t.TempDir(), t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	serve := func(requests *atomic.Int32) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			requests.Add(1)
			_, _ = fmt.Fprintf(w, "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}", r.URL.Path[1:2])
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	var toKnown, toNew atomic.Int32
	known, other := serve(&toKnown), serve(&toNew)
	write := func(resources string) {
		if err := os.WriteFile(filepath.Join(repository, "kustomization.yaml"), []byte("resources: ["+resources+"]"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(known + "/a.yaml")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "first"}} {
		testenv.Git(t, repository, args...)
	}
	write(known + "/b.yaml, " + other + "/c.yaml")
	for _, isFork := range []bool{true, false} {
		summary := filepath.Join(t.TempDir(), "summary.md")
		cmd := actionStep(t, "Check", "RUNNER_TEMP="+temp, "KUBELORE_CACHE_DIR="+t.TempDir(), "INPUT_PATHS=.", "INPUT_FETCH=true", "INPUT_DIFF=true",
			"INPUT_AGAINST=base", "BASE_COMMIT=HEAD", "GITHUB_STEP_SUMMARY="+summary, fmt.Sprint("FROM_A_FORK=", isFork))
		cmd.Dir = repository
		out, err := cmd.CombinedOutput()
		changes, _ := os.ReadFile(summary)
		if (err != nil) != isFork || (toNew.Load() == 0) != isFork || !bytes.Contains(changes, []byte("Namespace b")) {
			t.Errorf("from a fork is %t: %v, after %d requests to the new host:\n%s\n%s", isFork, err, toNew.Load(), out, changes)
		}
	}
}

func TestTheActionSummarisesWhatGitHubWouldNotShow(t *testing.T) {
	temp := t.TempDir()
	linkProgram(t, filepath.Join(temp, "kubelore", "kubelore"))
	var many strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&many, "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a%d}, dta: {}}\n", i)
	}
	if err := os.WriteFile(filepath.Join(temp, "many.yaml"), []byte(many.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := actionStep(t, "Check", "RUNNER_TEMP="+temp, "INPUT_PATHS=many.yaml", "GITHUB_STEP_SUMMARY=summary.md")
	cmd.Dir = temp
	log, _ := cmd.Output()
	if n := bytes.Count(log, []byte("%0AAt many.yaml:")); n != 12_000 || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("the log has the place of %d findings; %v", n, cmd.ProcessState)
	}
	summary, err := os.ReadFile(filepath.Join(temp, "summary.md"))
	if err != nil || len(summary) > 1<<20 || !bytes.Contains(summary, []byte("`many.yaml:24` `ConfigMap a11`")) ||
		!bytes.HasSuffix(summary, []byte("is in the step's log.\n")) {
		t.Errorf("the summary has %d bytes; %v", len(summary), err)
	}
}

func packed(t *testing.T, files fstest.MapFS) []byte {
	t.Helper()
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	writer := tar.NewWriter(zipped)
	if err := errors.Join(writer.AddFS(files), writer.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func TestTheActionDownloadsItsOwnRelease(t *testing.T) {
	testenv.Program(t, "curl")
	testenv.Program(t, "openssl")
	archive := packed(t, fstest.MapFS{"kubelore": {Mode: 0o755, Data: []byte("the program")}})
	server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
		"v1.2.3/kubelore_1.2.3_linux_amd64.tar.gz": {Data: archive},
		"v1.2.3/checksums.txt":                     {Data: fmt.Appendf(nil, "%x  kubelore_1.2.3_linux_amd64.tar.gz\n", sha256.Sum256(archive))},
		"v1.2.4/kubelore_1.2.4_linux_amd64.tar.gz": {Data: archive},
		"v1.2.4/checksums.txt":                     {Data: []byte("0123  kubelore_1.2.4_linux_amd64.tar.gz\n")},
	}))
	defer server.Close()
	keys := map[string]bool{}
	for version, want := range map[string]string{"v1.2.3": "the program", "v1.2.4": "its published checksum", "v1.2.5": "key=", "main": "key="} {
		temp, source := t.TempDir(), t.TempDir()
		if err := os.WriteFile(filepath.Join(source, "main.go"), []byte(version), 0o600); err != nil {
			t.Fatal(err)
		}
		log, err := actionStep(t, "Download kubelore", "RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64", "VERSION="+version,
			"RELEASES="+server.URL, "GITHUB_ACTION_PATH="+source, "GITHUB_OUTPUT="+filepath.Join(temp, "output")).CombinedOutput()
		program, _ := os.ReadFile(filepath.Join(temp, "kubelore", "kubelore"))
		key, _ := os.ReadFile(filepath.Join(temp, "output"))
		if got := string(slices.Concat(log, program, key)); !strings.Contains(got, want) || (err != nil) != (version == "v1.2.4") ||
			(program != nil) != (version == "v1.2.3") || key != nil && keys[string(key)] {
			t.Errorf("%s: %v, %s", version, err, got)
		}
		keys[string(key)] = true
	}
}

// TestTheActionBringsItsOwnGo serves a stand-in for Go, which says how it was run.
func TestTheActionBringsItsOwnGo(t *testing.T) {
	testenv.Program(t, "curl")
	testenv.Program(t, "openssl")
	standIn := fstest.MapFS{"go/bin/go": {Mode: 0o755, Data: []byte("#!/bin/sh\necho \"$GOTOOLCHAIN $GOOS $GOBIN $3\"\n")}}
	standIn["go"], standIn["go/bin"] = &fstest.MapFile{Mode: fs.ModeDir | 0o755}, &fstest.MapFile{Mode: fs.ModeDir | 0o755}
	temp, archive := t.TempDir(), packed(t, standIn)
	for sum, want := range map[string]string{
		fmt.Sprintf("%x", sha256.Sum256(archive)): "local  " + temp + "/kubelore install\n",
		"0123": "::error::go1.99.3.linux-arm64.tar.gz does not have its published checksum\n",
	} {
		server := httptest.NewServer(http.FileServerFS(fstest.MapFS{
			"newest":                             {Data: []byte("go1.99.3\ntime 2040-01-01T00:00:00Z\n")},
			"go1.99.3.linux-arm64.tar.gz":        {Data: archive},
			"go1.99.3.linux-arm64.tar.gz.sha256": {Data: []byte(sum)},
		}))
		out, _ := actionStep(t, "Build kubelore", "RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=ARM64", "GOOS=plan9",
			"GO_NEWEST="+server.URL+"/newest", "GO_DOWNLOADS="+server.URL).CombinedOutput()
		server.Close()
		if string(out) != want {
			t.Errorf("got %q, want %q", out, want)
		}
	}
}

func TestWorkflowsUseTheNewestPatchOfGo(t *testing.T) {
	workflows, _ := filepath.Glob(testenv.Root(t, ".github", "workflows", "*.yml"))
	for _, path := range workflows {
		for _, job := range readYAML(t, filepath.Join(".github", "workflows", filepath.Base(path))).Get("jobs").Entries() {
			for _, step := range job.Get("steps").List() {
				newest := strings.HasSuffix(step.At("with", "go-version").Str(), ".x") && step.At("with", "check-latest").True()
				if strings.HasPrefix(step.Get("uses").Str(), "actions/setup-go") && !newest {
					t.Errorf("%s:%d: want a go-version like 1.26.x, and check-latest", path, step.Line)
				}
			}
		}
	}
}
