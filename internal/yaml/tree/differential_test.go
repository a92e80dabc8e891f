package tree_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// agree holds our value of one document to that of the library with which kubectl reads YAML.
func agree(t *testing.T, text string) {
	t.Helper()
	theirs, theirErr := yaml.YAMLToJSON([]byte(strings.TrimSuffix(text, "\n") + "\n")) // It ends every line.
	docs, ourErr := tree.ParseAll([]byte(text))
	if (theirErr == nil) != (ourErr == nil) {
		t.Errorf("%q: kubectl's error is %v, and ours %v", text, theirErr, ourErr)
	}
	if theirErr != nil || ourErr != nil {
		return
	}
	ours := []byte("null")
	if len(docs) > 0 {
		ours = docs[0].Root.JSON()
	}
	var want, got any
	if json.Unmarshal(theirs, &want) != nil || json.Unmarshal(ours, &got) != nil {
		t.Fatalf("%q: not JSON: %s and %s", text, theirs, ours)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%q (-kubectl +ours):\n%s", text, diff)
	}
}

func scalars() []string {
	return strings.Fields(`y Y yes Yes YES yEs n no NO on On off OFF true True tRue false ~ null Null NULL nULL
		0 -0 +1 007 08 0644 0o17 0O17 -0o17 0x1F 0X1f -0x1F 0b101 -0b101 0b2 1_000 _1 1_ 0_7 1__0.5 1:30 190:20:30
		1.0 1.10 1. .5 -.5 +.5 . .e1 1e3 1E+3 1e-3 1e 1.5e3 1e400 0x1p4 1.2.3 .inf -.INF .nan inf NaN Infinity ._5 .5_0
		9223372036854775807 9223372036854775808 18446744073709551616 -9223372036854775809 1e19 123456789.125
		2001-12-14 2001-12-14T21:59:43Z 500m 1Gi 12e03 0e0 = << "1" '1' "yes" "\x41\u00e9\n" 'it''s' é a#b a:b
		!!str&1 !!str&yes !!int&"7" !!int&x !!float&1 !!float&"1.5" !!bool&yes !!bool&1 !!null&~ !!null&x !!binary&aGk= !!binary&/w== !!binary&? !own&1
		!&1 !&yes !&~ !&010 !&"1" !<!>&1 a! !&a!`)
}

func TestScalarsAgreeWithKubectl(t *testing.T) {
	for _, scalar := range scalars() {
		scalar = strings.Replace(scalar, "&", " ", 1)
		for _, frame := range []string{"a: %s\n", "- %s\n", "a: [%s, 1]\n", "%s: 1\n"} {
			agree(t, fmt.Sprintf(frame, scalar))
		}
	}
}

func TestRandomNumbersAgreeWithKubectl(t *testing.T) {
	const alphabet = "0011789_.-+exXobE"
	random := rand.New(rand.NewPCG(7, 7))
	for range 20_000 {
		word := make([]byte, 1+random.IntN(6))
		for i := range word {
			word[i] = alphabet[random.IntN(len(alphabet))]
		}
		agree(t, "a: "+string(word)+"\n")
	}
}

func TestStructuresAgreeWithKubectl(t *testing.T) {
	for _, text := range []string{
		"a: &x {k: 1, j: 2}\nb: {<<: *x, k: 3}\nc: {k: 3, <<: *x}\n",
		"a: &x {k: 1}\nb: &y {k: 2, j: 2}\nc: {<<: [*x, *y]}\n",
		"a: &x {k: 1}\nb: &y {<<: *x, j: 2}\nc: {<<: *y}\n",
		"a: {<<: {k: 1}}\nb: {\"<<\": {k: 1}}\n",
		"a: &x [1]\nb: {<<: *x}\n",
		"a: &x [{k: 1}]\nb: {<<: *x}\n",
		"a: &x 1\nb: &x 2\nc: *x\n",
		"a: &x k\n*x : 2\n",
		"a: &x [*x]\n",
		"a: *none\n",
		"a: |\n  x", "a: >\n  x", "a: |+\n  x\n\n  ", "a: |-\n  x",
		"a: &x ! 1\nb: ! &y 2\nc: *x\nd: !\ne: 3\n! <<: {f: 4}\n",
		"a: \"é\u2028\u0085\"\nb: [é, 1, ! 2]\rc: ! 3\n",
		"a: 1\na: 2\n",
		"? [a]\n: 1\n",
		"a: |+\n  x\n\nb: >-\n  x\n  y\n\n  z\nc: |2\n    x\n",
		"a: x\n  y\nb: \"x\n  y\"\r\nc:\r\n- 1\r\n",
		"a:\n\t- 1\n",
		"# only a comment\n",
		"{a: 1, b: [c, {d: }]}",
	} {
		agree(t, text)
	}
}

func TestRealManifestsAgreeWithKubectl(t *testing.T) {
	compared := 0
	err := filepath.WalkDir(testenv.Shared(t, "manifests"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := os.ReadFile(path)
		for chunk := range tree.Chunks(data) {
			if len(chunk.Text) >= 100<<10 {
				break
			}
			agree(t, string(chunk.Text))
			compared++
		}
		return err
	})
	if err != nil || compared < 500 {
		t.Fatalf("compared %d documents: %v", compared, err)
	}
}
