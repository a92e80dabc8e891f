package tree_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func parse(t *testing.T, text string) []tree.Document {
	t.Helper()
	docs, err := tree.ParseAll([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

func TestEveryWayOfSavingGivesTheSameValuesAndPlaces(t *testing.T) {
	const text = "a: 1\n---\n# é\nb: {é: [x, ü]}\n...\nc: 3\n"
	encode := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	}
	for name, saved := range map[string]string{
		"plain": text, "BOM": "\uFEFF" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
		"trailing spaces": strings.ReplaceAll(text, "\n", "  \n"), "no final newline": strings.TrimSpace(text),
		"UTF-16LE": encode(unicode.LittleEndian), "UTF-16BE": encode(unicode.BigEndian),
	} {
		var got []string
		for _, doc := range parse(t, saved) {
			last := doc.Root
			for len(last.Items) > 0 {
				last = &last.Items[len(last.Items)-1]
			}
			got = append(got, fmt.Sprintf("%s %s %d:%d", doc.Root.JSON(), last.PathFrom(doc.Root).Plain(), last.Line, last.Column))
		}
		if diff := cmp.Diff([]string{`{"a":1} .a 1:4`, `{"b":{"é":["x","ü"]}} .b.é[1] 4:12`, `{"c":3} .c 6:4`}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestJSONThatYAMLParsersRefuse(t *testing.T) {
	long := strings.Repeat("k", 2000)
	docs := parse(t, "{\n\t\"a\":\t\"\\ud83d\\ude00\\/\",\n\t\""+long+"\": 1.0\n}{\"b\":null}")
	if a := docs[0].Root.Get("a"); len(docs) != 2 || a.Str() != "😀/" || a.Line != 2 || a.Column != 7 || docs[0].Root.Get(long).Int() != 1 {
		t.Errorf("got %d documents, the first with %+v", len(docs), a)
	}
}

func TestSlips(t *testing.T) {
	got := parse(t, "a: 1\nb: &m {a: 2}\n<<: *m\ny: 1\nb: 3\n")[0].Slips
	want := []tree.Slip{
		{Kind: tree.MergeOverwrites, Key: "a", Line: 3, Column: 1, EarlierLine: 1},
		{Kind: tree.KeyChanged, Key: "true", Written: "y", Line: 4, Column: 1},
		{Kind: tree.DuplicateKey, Key: "b", Line: 5, Column: 1, EarlierLine: 2},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	laughs := "a0: &a0 [x,x,x,x,x,x,x,x,x,x]\n"
	for i := 1; i < 10; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	chain := "- &a0 " + strings.Repeat("[", 600) + strings.Repeat("]", 600) + "\n- " + strings.Repeat("[", 600) + "*a0" + strings.Repeat("]", 600)
	for name, c := range map[string]struct {
		text, cause string
		line        int
		limit       bool
	}{
		"a billion laughs":   {laughs, "limit of 1000000 values", 6, true},
		"a large scalar":     {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 2000) + "]", "limit of 32 MiB", 2, true},
		"deep YAML":          {"a: " + strings.Repeat("[", 100_000), "limit of 1000 levels", 1, true},
		"deep JSON":          {strings.Repeat(`{"a":`, 100_000), "limit of 1000 levels", 1, true},
		"deep through alias": {chain, "limit of 1000 levels", 1, true},
		"a circle":           {"a: 1\nb: &b [*b]", "contains it", 2, false},
		"a starred password": {"a: 1\nb: *hunter2", "names no anchor", 2, false},
		"a tab":              {"a:\n\tb: 1\n", "indented with a tab", 2, false},
		"a no-break space":   {"a:\u00a01\nb: 2\n", "no-break space", 2, false},
		"a fence":            {"```yaml\na: 1\n```\n", "Markdown fence", 1, false},
		"Latin-1":            {"a: 1\nb: caf\xe9\n", "save the file as UTF-8", 2, false},
		"a trailing comma":   {"{\"a\": 1,\n\"b\": [1,,]}", "JSON needs a value", 2, false},
		"text after ---":     {"a: 1\n--- b\n", "only a comment", 2, false},
	} {
		_, err := tree.ParseAll([]byte(c.text))
		fault, ok := errors.AsType[*tree.Error](err)
		if !ok || !strings.Contains(fault.Cause, c.cause) || fault.Line != c.line || fault.Limit != c.limit || strings.Contains(fault.Cause, "hunter2") {
			t.Errorf("%s: got %#v, want %q on line %d", name, fault, c.cause, c.line)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessDocumentIsRefused(t *testing.T) {
	splitter := tree.Split(endless{})
	if chunk, err := splitter.Next(); err != nil || chunk.Err == nil || !chunk.Err.Limit {
		t.Fatalf("got %v, %v", chunk.Err, err)
	}
	if _, err := splitter.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("after it: %v", err)
	}
}

func TestFollow(t *testing.T) {
	root := parse(t, "a: {b: 1, b.c: [x, {d: 2}]}")[0].Root
	for path, want := range map[string]string{
		`.a["b.c"][1].d`: `.a["b.c"][1].d`, ".a.b": ".a.b", ".a.b.c": ".a.b", `.a["b.c"][7]`: `.a["b.c"]`, ".a.z": ".a",
	} {
		way := root.Follow(fieldpath.Parse(path))
		if got := way[len(way)-1].PathFrom(root).String(); got != want {
			t.Errorf("%s leads to %s, want %s", path, got, want)
		}
	}
}
