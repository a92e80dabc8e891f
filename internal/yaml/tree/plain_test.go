package tree

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const plainSample = `# A comment.
apiVersion: v1
"quoted key": 'it''s'   # Another.
empty:
numbers: [1, -2, 0755, 1.5, "3", ~, on, {a: b, c: []}]
list:
- a
- -b:c#d
- key: "a \"b\" \\"
  other:
    - {}
    -   deep: http://example.com/a?b=[c]

text: |
  one
    two

  # three
last: |-
  end
wrapped : some words that
  go on, - even "so"

  and on
größe: [ä, {ö: ü}] # ß
below:
  'it goes
   on'
escapes: "a\tb\u00e9 \
  \ c

  d"
folded:
- >-
  one
  two
   	three

  four
-
  stated: |2-

     :port
  port: :80
  kept: |+
    end

`

// holdToLibrary reports whether the fast path took the text, and fails if the library reads it otherwise.
func holdToLibrary(t *testing.T, text string) bool {
	t.Helper()
	chunk := Chunk{Text: []byte(text), Line: 3}
	root, ok := parsePlain(chunk)
	if !ok {
		return false
	}
	var got []Document
	if root != nil {
		got = []Document{{Root: root}}
	}
	want, err := parseYAML(chunk)
	if err != nil {
		t.Fatalf("%q: the fast path takes it, and the library says: %v", text, err)
	}
	if diff := cmp.Diff(spell(want), spell(got)); diff != "" {
		t.Fatalf("%q (-library +fast path):\n%s", text, diff)
	}
	return true
}

func spell(docs []Document) string {
	var out strings.Builder
	var visit func(n Node)
	visit = func(n Node) {
		items := n.Items
		n.Items, n.Parent = nil, nil
		fmt.Fprintf(&out, "%#v with %d\n", n, len(items))
		for _, item := range items {
			visit(item)
		}
	}
	for _, doc := range docs {
		fmt.Fprintln(&out, doc.Slips)
		visit(*doc.Root)
	}
	return out.String()
}

func TestFastPathAgreesOnEditedText(t *testing.T) {
	if !holdToLibrary(t, plainSample) {
		t.Fatal("the fast path gave up on the sample")
	}
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("/ /  /\n/\n  /\n- /- /-/:/: /#/ #/\"/'/\\/|/[/]/{/}/,/?/a/1/.../---/<</&/*/!/%/\n\n/\t/>/+/\r\n/\r/é/\\n/\\u/\n    ", "/")
	lines, taken := strings.SplitAfter(plainSample, "\n"), 0
	for range 20000 {
		from := random.IntN(len(lines))
		text := strings.Join(lines[from:min(len(lines), from+1+random.IntN(8))], "")
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(3)):]
		}
		if holdToLibrary(t, text) {
			taken++
		}
	}
	if taken < 2000 {
		t.Errorf("the fast path took only %d texts", taken)
	}
}

func TestFastPathAgreesOnOurOwnManifests(t *testing.T) {
	taken := 0
	err := filepath.WalkDir(filepath.Join("..", "..", ".."), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		for text := range strings.SplitSeq(string(data), "---\n") {
			if holdToLibrary(t, text) {
				taken++
			}
		}
		return err
	})
	if err != nil || taken < 100 {
		t.Errorf("the fast path took %d documents: %v", taken, err)
	}
}

func FuzzFastPath(f *testing.F) {
	f.Add(plainSample)
	for line := range strings.Lines(plainSample) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) { holdToLibrary(t, text) })
}
