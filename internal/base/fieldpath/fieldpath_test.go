package fieldpath

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSpellings(t *testing.T) {
	p := Path{Key("items"), Index(2), Key("labels"), Key("app.kubernetes.io/name")}
	got := []string{p.String(), p.Name(), p.Plain(), WithoutIndexes(".a[0].b[x][12].c[*]")}
	want := []string{
		`.items[2].labels["app.kubernetes.io/name"]`, `items[2].labels["app.kubernetes.io/name"]`,
		".items[2].labels.app.kubernetes.io/name", ".a.b[x].c",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(p, Parse("items[2].labels[app.kubernetes.io/name]")); diff != "" {
		t.Error(diff)
	}
}

func TestParseUndoesString(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "0", ".", "[", "]", `"`, `\`, " ", "\n", "é", "\xff"}
	for range 5000 {
		var p Path
		for range random.IntN(5) {
			step := Index(random.IntN(12))
			if random.IntN(4) > 0 {
				step = Key("")
				for range random.IntN(4) {
					step.Key += pieces[random.IntN(len(pieces))]
				}
			}
			p = append(p, step)
		}
		if diff := cmp.Diff(p, Parse(p.String())); diff != "" {
			t.Fatalf("%s: %s", p, diff)
		}
	}
}

func TestHeads(t *testing.T) {
	for text, want := range map[string][][2]string{
		".a.b[0]":   {{"a", ".b[0]"}, {"a.b", "[0]"}, {"a.b[0]", ""}},
		"[a.b].c":   {{"a.b", ".c"}},
		`["a.b"].c`: {{"a.b", ".c"}},
		"[a":        nil,
		"a":         nil,
		"":          nil,
	} {
		var got [][2]string
		for key, rest := range Heads(text) {
			got = append(got, [2]string{key, rest})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}
