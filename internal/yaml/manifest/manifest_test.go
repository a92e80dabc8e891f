package manifest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func chunk(text string) tree.Chunk { return tree.Chunk{Text: []byte(text), Line: 1} }

func TestClasses(t *testing.T) {
	for text, want := range map[string][]manifest.Class{
		"apiVersion: v1\nkind: Pod\nx: \"{{ y }}\"":      {manifest.Object},
		"apiVersion: v1\nkind: PodList\nitems: [{}, {}]": {manifest.Object, manifest.Object},
		"apiVersion: v1\nkind: List\nitems: [{}]":        {manifest.Untyped},
		"apiVersion: v1\nkind: List\nitems: []":          nil,
		"apiVersion: a.b/v1\nkind: AllowList\nspec: {}":  {manifest.Object},
		"kind: Pod":                                   {manifest.Untyped},
		"apiVersion: policy/{{ .v }}\nkind: X":        {manifest.Template},
		"replicas: 1":                                 {manifest.NotManifest},
		"Pulled: a\nDigest: b":                        {manifest.Banner},
		"kind: Pod\nname: {{ .Values.name }}":         {manifest.Template},
		"{{- if .Values.on }}\nkind: Pod\n{{- end }}": {manifest.Template},
		"a: \"{{ x }}\"\nb: [":                        {manifest.Malformed},
		`{"apiVersion":"v1","kind":"Pod"} {"apiVersion":"v1","kind":`: {manifest.Object, manifest.Malformed},
	} {
		var got []manifest.Class
		for _, e := range manifest.Read(chunk(text)) {
			got = append(got, e.Class)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestIgnoreComments(t *testing.T) {
	const text = `# kubelore:ignore whole
kind: Pod
spec:
  # kubelore:ignore above, second because third
  containers:
  - name: a # kubelore:ignore item
    image: b
  - name: "c # kubelore:ignore quoted"
    args: |
      # kubelore:ignore text
  other: it's # kubelore:ignore beside
  last: 1
`
	comments := manifest.CommentsOf(chunk(text))
	for rule, want := range map[string][]int{
		"whole": {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, "above": {5, 6, 7, 8, 9}, "second": {5, 6, 7, 8, 9},
		"item": {6, 7}, "beside": {11}, "third": nil, "quoted": nil, `quoted"`: nil, "text": nil,
	} {
		var got []int
		for line := 1; line <= 12; line++ {
			if comments.Ignores(rule, line) {
				got = append(got, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s covers %v, want %v", rule, got, want)
		}
	}
}

func TestALargeListReadsTheSameInGroups(t *testing.T) {
	item := "- apiVersion: v1\n  kind: ConfigMap\n\n# note\n  data:\n    a: |\n      - " + strings.Repeat("x", 4000) + "\n"
	items := strings.Repeat(item, 300)
	jsonItems := strings.Repeat(`{"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "é", "a": "`+strings.Repeat("x", 4000)+`"}},`, 300)
	spell := func(entries []manifest.Entry) (all []string) {
		for _, e := range entries {
			all = append(all, fmt.Sprint(e.Class, e.Line(), e.Kind, e.Name, e.Slips, len(e.Root.At("data", "a").Str())))
		}
		return all
	}
	for name, c := range map[string]struct {
		text    string
		grouped bool
	}{
		"as kubectl prints it":   {"apiVersion: v1\nitems:\n" + items + "- {a: 1, a: 2}\nkind: List\n", true},
		"indented, with CRLF":    {"apiVersion: v1\nkind: List\nitems:\r\n  " + strings.ReplaceAll(items, "\n", "\r\n  "), true},
		"an alias across groups": {"apiVersion: v1\nkind: List\nitems:\n- &p {apiVersion: v1, kind: Pod}\n" + items + "- *p\n", true},
		"JSON":                   {`{"apiVersion": "v1", "items": [` + jsonItems + "\n{}],\n" + `"kind": "List"} `, true},
		"JSON cut short":         {`{"apiVersion": "v1", "kind": "List", "items": [` + jsonItems + "{}", false},
		"JSON and more":          {`{"apiVersion": "v1", "kind": "List", "items": [` + jsonItems + "{}]} {}", false},
		"JSON Secrets":           {`{"apiVersion": "v1", "kind": "List", "items": [` + strings.ReplaceAll(jsonItems, "ConfigMap", "Secret") + "{}]}", false},
		"not a List":             {"apiVersion: a.b/v1\nkind: Box\nitems:\n" + items, false},
		"items twice":            {"apiVersion: v1\nkind: List\nitems:\n" + items + "items: []\n", false},
		"inside a string":        {"apiVersion: v1\nkind: List\nx: \"\nitems:\n" + items + "\"\nitems:\n", false},
	} {
		groups := slices.Collect(manifest.Groups(chunk(c.text)))
		if diff := cmp.Diff(spell(manifest.Read(chunk(c.text))), spell(entriesOf(groups))); diff != "" || (len(groups) > 1) != c.grouped {
			t.Errorf("%s, in %d groups (-whole +grouped):\n%s", name, len(groups), diff)
		}
	}
	broken := entriesOf(slices.Collect(manifest.Groups(chunk("apiVersion: v1\nkind: List\nitems:\n" + items + "- a: [\n"))))
	if last := broken[len(broken)-1]; last.Class != manifest.Malformed {
		t.Errorf("a List that breaks at its end gives %+v last", last)
	}
}

func entriesOf(groups []manifest.Group) (all []manifest.Entry) {
	for _, group := range groups {
		all = append(all, group.Entries...)
	}
	return all
}
