package source_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
)

func definition(kind, description string) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.keda.sh}
spec:
  group: keda.sh
  names: {kind: %s, plural: things}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, description: %s}}}]
`, kind, description)
}

// mirrors makes kedacore/keda with some tags, and returns the roots under which it can be reached.
func mirrors(t *testing.T, tags ...string) map[string]string {
	t.Helper()
	root := t.TempDir()
	gitDir := filepath.Join(root, "kedacore", "keda")
	for _, tag := range tags {
		testenv.Tag(t, gitDir, tag, map[string]string{"config/crd/bases/a.yaml": definition("Thing", tag), "README.md": tag})
	}
	testenv.Git(t, gitDir, "update-server-info")
	backend := func(env ...string) http.Handler {
		return &cgi.Handler{
			Path: testenv.Program(t, "git"), Args: []string{"http-backend"},
			Env: append(env, "GIT_PROJECT_ROOT="+root, "GIT_HTTP_EXPORT_ALL=1"),
		}
	}
	roots := map[string]string{"a path": root}
	for name, handler := range map[string]http.Handler{
		"a git server":        backend(),
		"a filtering server":  backend("GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=uploadpack.allowFilter", "GIT_CONFIG_VALUE_0=true"),
		"a plain file server": http.FileServer(http.Dir(root)),
	} {
		server := httptest.NewServer(handler)
		t.Cleanup(server.Close)
		roots[name] = strings.Replace(server.URL, "://", "://user:hunter2@", 1)
	}
	return roots
}

// described lists each release of a source as its label, its kinds and their descriptions.
func described(t *testing.T, opener *source.Opener, name string) string {
	t.Helper()
	series, err := opener.Series(t.Context(), name)
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, snapshot := range series {
		words = append(words, snapshot.Label)
		for k := range snapshot.Spec.Kinds() {
			words = append(words, k.Name()+"="+k.Schema().Description())
		}
	}
	return strings.Join(words, " ")
}

func TestRemoteGit(t *testing.T) {
	roots := mirrors(t, "v1.9.0", "v1.10.0")
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for name, root := range roots {
		for rest, want := range map[string]string{
			"/kedacore/keda#v1.*:config/crd":              "v1.9.0 Thing=v1.9.0 v1.10.0 Thing=v1.10.0",
			"/kedacore/keda#main:config/crd/bases/a.yaml": "#main:config/crd/bases/a.yaml Thing=v1.10.0",
			"/kedacore/keda#v1.9.0:":                      "#v1.9.0: Thing=v1.9.0",
			"/kedacore/keda#v1.9.0:elsewhere":             "that revision has no such path",
			"/kedacore/keda#v7:config":                    "couldn't find remote ref v7",
			"/kedacore/keda#v7*:config":                   "no tag matches v7*",
			"/nobody#main:config":                         "/nobody#main:config: git: ",
		} {
			if got := described(t, &source.Opener{}, "git:"+root+rest); !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
				t.Errorf("%s, %s: got %q, want %q", name, rest, got, want)
			}
		}
	}
	if left, _ := filepath.Glob(filepath.Join(scratch, "*kubelore*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestGitInABareRepositoryAndWithAHashInABranch(t *testing.T) {
	gitDir := t.TempDir()
	testenv.Tag(t, gitDir, "fix#12", map[string]string{"crds/a#b.yaml": definition("Thing", "text")})
	t.Chdir(gitDir)
	for _, name := range []string{"git:fix#12:crds", "git:main:crds/a#b.yaml", "git:main:."} {
		if got := described(t, &source.Opener{}, name); got != name+" Thing=text" {
			t.Errorf("got %q", got)
		}
	}
}

func TestGitIsGivenNoOption(t *testing.T) {
	root := mirrors(t, "v1.0.0")["a path"] + "/kedacore/keda"
	for name, want := range map[string]string{
		"git:--version#main:config":         "starts with a dash",
		"git:--version:config":              "want git:REF:PATH",
		"git:" + root + "#--version:config": "want git:REF:PATH",
		"git:" + root + "#main:--version":   "no such path",
		"git:http://127.0.0.1:1/a.git":      "want git:REF:PATH or git:URL#REF:PATH",
	} {
		if got := described(t, &source.Opener{}, name); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPullAnOperator(t *testing.T) {
	for name, root := range mirrors(t, "v2.14.0", "v2.14.1", "v2.14.2-rc.1", "v99.0.0") {
		t.Setenv("KUBELORE_CACHE_DIR", t.TempDir())
		cache := source.Pulled().Operators()
		var done []string
		pull := source.OperatorPull{Cache: cache, Mirror: root, Done: func(version string, size int) {
			done = append(done, fmt.Sprint(version, " ", size > 0))
		}}
		for _, text := range []string{"keda@2.14", "keda@2.14..2.14", "keda@99"} {
			pin, _ := operators.ParsePin(text)
			if err := pull.Run(t.Context(), pin); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if want := []string{"2.14.1 true", "2.14.0 true", "2.14.1 false", "99.0.0 true"}; !slices.Equal(done, want) {
			t.Errorf("%s: pulled %v, want %v", name, done, want)
		}
		for pin, want := range map[string]string{"keda@2.14": "2.14.1 Thing=v2.14.1", "keda@99.0": "99.0.0 Thing=v99.0.0"} {
			if got := described(t, &source.Opener{}, pin); got != want {
				t.Errorf("%s: %s is %q, want %q", name, pin, got, want)
			}
		}
		if err := os.WriteFile(cache.Path(operators.Named("keda"), "2.14.0"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if got := described(t, &source.Opener{}, "keda"); !strings.Contains(got, "specs pull --force keda@2.14.0") {
			t.Errorf("%s: a damaged file gives %.200q", name, got)
		}
	}
}

func TestChart(t *testing.T) {
	chart := map[string]string{
		"c/Chart.yaml":             "{apiVersion: v2, name: c, version: 1.0.0}",
		"c/values.yaml":            "{text: rendered, extra: false}",
		"c/crds/plain.yaml":        definition("Plain", "plain"),
		"c/templates/_helpers.tpl": `{{ define "text" }}{{ .Values.text }}{{ end }}`,
		"c/templates/made.yaml":    definition("Made", `{{ include "text" . }}`),
		"c/templates/off.yaml":     "{{ if .Values.extra }}\n" + definition("Extra", "off") + "{{ end }}",
		"empty/Chart.yaml":         "{apiVersion: v2, name: empty, version: 1.0.0}",
	}
	gitDir, work := t.TempDir(), t.TempDir()
	testenv.Tag(t, gitDir, "v1.0.0", chart)
	testenv.Git(t, work, "clone", "--quiet", gitDir, ".")
	t.Chdir(work)
	var notes bytes.Buffer
	opener := &source.Opener{Notes: &notes}
	for _, name := range []string{"c", "git:main:c", "git:" + gitDir + "#v1.0.0:c"} {
		if got := described(t, opener, name); got != name+" Made=rendered Plain=plain" || notes.Len() > 0 {
			t.Errorf("got %q, with the notes %q", got, &notes)
		}
	}
	if got := described(t, opener, "empty"); !strings.Contains(got, "the chart installs no CustomResourceDefinition") {
		t.Errorf("got %q", got)
	}
	t.Setenv("PATH", "")
	if got := described(t, opener, "c"); got != "c Made=rendered Plain=plain" || notes.Len() > 0 {
		t.Errorf("without helm: got %q, with the notes %q", got, &notes)
	}
}
