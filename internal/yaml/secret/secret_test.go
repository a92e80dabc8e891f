package secret_test

import (
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func TestFilter(t *testing.T) {
	for _, c := range []struct{ value, message, want string }{
		{"correcthorse", "bad value correcthorse.", "bad value (hidden)."},
		{"correcthorse", "bad value CORRECTHORSE", "bad value (hidden)"},
		{"correct horse{{battery", `function "battery" not defined`, `function "(hidden)" not defined`},
		{"p@ss", "got p@ss", "got (hidden)"},
		{"one line\nanother one", `in "one line\nanother one"`, `in "one line\n(hidden)"`},
		{"hunter2", "got dTpodW50ZXIy and aHVudGVyMg==.", "got (hidden) and (hidden)."},
		{"aHVudGVyMg==", "got xhunter2", "got x(hidden)"},
		{"", "cannot unmarshal !!str `hunter2...` into a map", "cannot unmarshal !!str (hidden) into a map"},
		{"4821", "s.yaml:4821:3: line 4821: bad PIN 4821", "s.yaml:4821:3: line 4821: bad PIN (hidden)"},
		{"name", `missing property "name"`, `missing property "name"`},
		{"true", "must be true", "must be true"},
		{"eval", "can't evaluate", "can't evaluate"},
		{"1.20", "requires 1.20", "requires 1.20"},
	} {
		filter := secret.NewFilter(c.message)
		filter.Value(c.value)
		if got := filter.String(); got != c.want {
			t.Errorf("%q in %q: got %q, want %q", c.value, c.message, got, c.want)
		}
	}
}

func TestAFilterThatHasNotSeenTheValues(t *testing.T) {
	filter := secret.NewFilter("execution error at (web/templates/s.yaml:12:3): bad value correcthorse")
	filter.Public("web/templates/s.yaml")
	filter.Unseen()
	if got := filter.String(); got != "execution error at (web/templates/s.yaml:12:3): bad value (hidden)" {
		t.Error(got)
	}
}

func TestTheRestOfACutDocumentIsNotShown(t *testing.T) {
	if !secret.InText([]byte("\n    kind: A\n    token: a: b\n")) || secret.InText([]byte("  # a\nkind: A\ntoken: a: b\n")) {
		t.Error("only a text that starts indented may be the rest of a Secret")
	}
}

func TestWhatIsASecret(t *testing.T) {
	for text, want := range map[string]bool{
		"{apiVersion: v1, kind: Secert, metadata: {}, dta: {a: b}}":                    true,
		"{apiVersion: v1, kind: Thing, data: {a: b}}":                                  true,
		"{apiVersion: a.b/v1, kind: Thing, spec: [{kind: Secret, data: {a: b}}]}":      true,
		"{apiVersion: a.b/v1, kind: Thing, spec: {kind: Secret, strngData: {a: b}}}":   true,
		"{apiVersion: a.b/v1, kind: Thing, spec: {ref: {kind: Secret, name: a}}}":      false,
		"{apiVersion: a.b/v1, kind: Thing, spec: {source: {kind: Url, data: {a: b}}}}": false,
		"{apiVersion: a.b/v1, kind: Thing, spec: {properties: {stringData: {a: b}}}}":  false,
		"{apiVersion: a.b/v1, kind: Socket, metadata: {}}":                             false,
		"{apiVersion: v1, kind: Configmap, data: {a: b}}":                              false,
		"{apiVersion: v1, kind: ConfigMapList, items: [{metadata: {}, data: {a: b}}]}": false,
	} {
		docs, err := tree.ParseAll([]byte(text))
		if err != nil || secret.Within(docs[0].Root) != want {
			t.Errorf("%s: want %v; %v", text, want, err)
		}
	}
}

// A large List is read in groups, apart from its kind.
func TestTheItemsOfALargeSecretListAreSecrets(t *testing.T) {
	item := `{"metadata": {"name": "s"}, "data": {"a": "` + strings.Repeat("x", 1000) + `"}}`
	for _, text := range []string{
		"apiVersion: v1\nkind: SecretList\nitems:\n" + strings.Repeat("- "+item+"\n", 1200),
		`{"apiVersion": "v1", "kind": "SecretList", "items": [` + strings.Repeat(item+",", 1199) + item + "]}",
	} {
		hidden := 0
		for group := range manifest.Groups(tree.Chunk{Text: []byte(text), Line: 1}) {
			for _, e := range group.Entries {
				if secret.Hides(e.Root.At("data", "a")) {
					hidden++
				}
			}
		}
		if hidden != 1200 {
			t.Errorf("%d values are hidden", hidden)
		}
	}
}
