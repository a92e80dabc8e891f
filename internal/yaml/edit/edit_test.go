package edit

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// nest is a typical migration: it changes a string, moves two entries under a new one, and adds a list.
func nest(root *Value) {
	root.Get("apiVersion").SetString("v2")
	spec := root.Get("spec")
	service := spec.PutBefore("name", "service", Map())
	service.Put("id", spec.Take("name"))
	service.Put("port", spec.Take("port"))
	spec.Take("old")
	spec.Put("versions", List(String("1.0")))
}

func apply(t *testing.T, text string) (*Change, error) {
	t.Helper()
	file, err := Open([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var drafts []*Draft
	for _, it := range file.Items {
		if it.Kind == "A" {
			drafts = append(drafts, it.Draft())
			nest(drafts[len(drafts)-1].Root)
		}
	}
	change := file.Apply(drafts...)
	for _, d := range drafts {
		err = errors.Join(err, d.Err())
	}
	return change, err
}

var styles = []struct{ name, before, after string }{
	{
		"block",
		"# head\napiVersion: 'v1'  # one\nkind: A\nspec:\n    # two\n    name: web # three\n    old: 1 # four\n    \"port\": |\n        # text\n\n    list:\n      - x\n# foot\n---\nkind:   B\napiVersion: v1\n",
		"# head\napiVersion: 'v2'  # one\nkind: A\nspec:\n    service:\n        # two\n        id: web # three\n        \"port\": |\n            # text\n    # four\n\n    list:\n      - x\n    versions:\n      - \"1.0\"\n# foot\n---\nkind:   B\napiVersion: v1\n",
	},
	{
		"flow",
		"apiVersion: v1\nkind: A\nspec: { name: web, old: 1, port: 0x50 } # one",
		"apiVersion: v2\nkind: A\nspec: { service: {id: web, port: 0x50}, versions: [\"1.0\"] } # one",
	},
	{
		"flow on several lines",
		"apiVersion: v1\nkind: A\nspec: {\n  name: web, # one\n  old: 1, # two\n  port: 80 # three\n}\n",
		"apiVersion: v2\nkind: A\nspec: {\n  service: {\n    id: web, # one\n    port: 80 # three\n  },\n  # two\n  versions: [\n    \"1.0\"\n  ]\n}\n",
	},
	{
		"JSON with tabs",
		"{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"A\",\n\t\"spec\": {\n\t\t\"name\": \"wéb\",\n\t\t\"port\": [\n\t\t\t80\n\t\t]\n\t}\n}\n",
		"{\n\t\"apiVersion\": \"v2\",\n\t\"kind\": \"A\",\n\t\"spec\": {\n\t\t\"service\": {\n\t\t\t\"id\": \"wéb\",\n\t\t\t\"port\": [\n\t\t\t\t80\n\t\t\t]\n\t\t},\n\t\t\"versions\": [\n\t\t\t\"1.0\"\n\t\t]\n\t}\n}\n",
	},
	{
		"a List on one line",
		`{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"B"},{"apiVersion":"v1","kind":"A","spec":{"name":"web"}}]}`,
		`{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"B"},{"apiVersion":"v2","kind":"A","spec":{"service":{"id":"web"},"versions":["1.0"]}}]}`,
	},
	{
		"aliases and merges that are not in the way",
		"apiVersion: v1\nkind: A\nbase: &base {a: 1}\nspec: &unused\n  <<: *base\n  name: web\n  other: *base\n",
		"apiVersion: v2\nkind: A\nbase: &base {a: 1}\nspec: &unused\n  <<: *base\n  service:\n    id: web\n  other: *base\n  versions:\n  - \"1.0\"\n",
	},
}

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
}

var savings = map[string]func(string) string{
	"as it is": func(text string) string { return text },
	"CRLF":     func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"BOM":      func(text string) string { return "\uFEFF" + text },
	"UTF-16LE": utf16(unicode.LittleEndian),
	"UTF-16BE": utf16(unicode.BigEndian),
}

func TestEditsKeepTheStyle(t *testing.T) {
	for _, style := range styles {
		for saving, save := range savings {
			t.Run(style.name+"/"+saving, func(t *testing.T) {
				change, err := apply(t, save(style.before))
				if diff := cmp.Diff(save(style.after), string(change.Bytes())); err != nil || diff != "" {
					t.Fatalf("%v (-want +got):\n%s", err, diff)
				}
				if got := gitApply(t, change, save(style.before)); got != save(style.after) {
					t.Errorf("git apply gives %q", got)
				}
			})
		}
	}
}

func gitApply(t *testing.T, change *Change, before string) string {
	t.Helper()
	const name = `my "café".yaml`
	dir := t.TempDir()
	patch, err := change.Patch(name)
	if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(before), 0o600)); err != nil {
		t.Fatal(err)
	}
	git := exec.CommandContext(t.Context(), testenv.Program(t, "git"), "apply")
	git.Dir, git.Stdin = dir, strings.NewReader(patch)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %v: %s\n%s", err, out, patch)
	}
	after, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(after)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"apiVersion: v1\nkind: A\nx: &s {name: web}\nspec: *s\n":        "spec comes from an alias of line 3",
		"apiVersion: v1\nkind: A\nspec: &s {name: web}\nx: *s\n":        "spec has the anchor &s",
		"apiVersion: &v v1\nkind: A\nx: *v\n":                           "apiVersion has the anchor &v",
		"apiVersion: v1\nkind: A\nx: &s {name: web}\nspec:\n  <<: *s\n": "spec.name comes from a merge",
		"apiVersion: v1\nkind: A\nspec: {service: kept}\n":              "spec.service is already set",
		"apiVersion: v1\nkind: A\nspec:\n  old: 1\n  old: 2\n":          "would not read back as meant",
	} {
		change, err := apply(t, text)
		if err == nil || !strings.Contains(err.Error(), want) || string(change.Bytes()) != text {
			t.Errorf("%q: got %v and %q, want the text as it was and %q", text, err, change.Bytes(), want)
		}
	}
}

func TestATemplatesValueIsNotReplaced(t *testing.T) {
	file, err := Open([]byte("apiVersion: v1\nkind: A\nschedule: 'TZ=UTC {{ .when }}'\n"))
	if err != nil {
		t.Fatal(err)
	}
	d := file.Items[0].Draft()
	d.Root.Get("schedule").SetString("now")
	if !file.Apply(d).Empty() || d.Err() == nil || d.Err().Error() != "schedule is filled in by a template" {
		t.Errorf("got %v", d.Err())
	}
}

func TestOneRefusalLeavesTheRestOfAList(t *testing.T) {
	change, err := apply(t, "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: A, spec: {old: 1, old: 2}}\n- {apiVersion: v1, kind: A}\n")
	if want := "{old: 1, old: 2}}\n- {apiVersion: v2, kind: A}\n"; err == nil || !strings.HasSuffix(string(change.Bytes()), want) {
		t.Errorf("got %v and %q", err, change.Bytes())
	}
}

func TestPatchesShowNoSecret(t *testing.T) {
	for _, text := range []string{
		"apiVersion: v1\nkind: Secret\ndata: {a: hunter2}\n---\nkind: A\napiVersion: v1\n---\nstringData: {a: hunter2}\nkind: Secret\napiVersion: v1\n---\napiVersion: v1\nkind: A\n",
		"apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  stringData:\n    a: |\n      hunter2\n- kind: A\n  apiVersion: v1\n- apiVersion: v1\n  data: {a: hunter2}\n  kind: Secret\n",
		"kind: A\napiVersion: v1\n---\npassword: [hunter2\n",
		"apiVersion: v1\nkind: List\nitems:\n- a: \"x\u2028\u2029\u0085\r y\"\n  apiVersion: v1\n  kind: A\n" +
			"- stringData: {a: hunter2}\n  apiVersion: v1\n  kind: Secret\n",
	} {
		change, _ := apply(t, text)
		if patch, err := change.Patch("f"); err != nil || strings.Contains(patch, "hunter2") || gitApply(t, change, text) != string(change.Bytes()) {
			t.Errorf("%v:\n%s", err, patch)
		}
	}
	for _, text := range []string{
		`{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"A"},{"apiVersion":"v1","kind":"Secret","data":{"a":"hunter2"}}]}`,
		"apiVersion: v1\nkind: List\nitems:\n- {kind: A, apiVersion: v1}\n- {kind: Secret, apiVersion: v1, data: {a: hunter2}}\n",
		savings["UTF-16LE"]("kind: A\napiVersion: v1\n---\napiVersion: v1\nkind: Secret\ndata: {a: hunter2}\n"),
	} {
		change, _ := apply(t, text)
		if patch, err := change.Patch("f"); !errors.Is(err, ErrSecret) {
			t.Errorf("got %v and a patch:\n%s", err, patch)
		}
	}
}
