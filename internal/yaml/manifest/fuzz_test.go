package manifest_test

import (
	"bytes"
	"encoding/json"
	"iter"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

type seen struct {
	Class      manifest.Class
	Line       int
	Kind, JSON string
}

func readAll(t *testing.T, chunks iter.Seq[tree.Chunk]) []seen {
	t.Helper()
	var all []seen
	for chunk := range chunks {
		for _, e := range manifest.Read(chunk) {
			if (e.Root == nil) == (e.Err == nil) {
				t.Fatalf("an entry needs either a tree or an error: %+v", e)
			}
			s := seen{Class: e.Class, Line: e.Line(), Kind: e.Kind}
			if e.Root != nil {
				s.JSON = string(e.Root.JSON())
			}
			all = append(all, s)
		}
	}
	return all
}

func byteByByte(data []byte) iter.Seq[tree.Chunk] {
	return func(yield func(tree.Chunk) bool) {
		splitter := tree.Split(iotest.OneByteReader(bytes.NewReader(data)))
		for {
			if chunk, err := splitter.Next(); err != nil || !yield(chunk) {
				return
			}
		}
	}
}

// FuzzRead holds that every entry has a place and a JSON value, however the bytes arrive.
func FuzzRead(f *testing.F) {
	testenv.Seed(f,
		"apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n---\nkind: x\n...\na: [1, 0x2, 1e3, ~]\n",
		"apiVersion: v1\nkind: PodList\nitems:\n- &a {metadata: {name: a, name: b}}\n- {<<: *a, y: !!binary aGk=}\n",
		"{\"apiVersion\":\"v1\",\t\"kind\":\"List\",\"items\":[{\"kind\":\"\\ud83d\\ude00\",\"n\":-1.5e2}]}\n{}",
		"\xff\xfea\x00:\x00 \x00b\x00\n\x00",
		"\ufeffPulled: x\r\n--- # c\r\na: {{ .b }}\r\nc: |\r\n  d\r\n",
	)
	f.Fuzz(func(t *testing.T, data []byte) {
		whole := readAll(t, tree.Chunks(bytes.Clone(data)))
		for _, s := range whole {
			if s.Line < 1 || (s.JSON != "" && !json.Valid([]byte(s.JSON))) || (s.JSON == "" && s.Class < manifest.Template) {
				t.Errorf("no place or no value: %+v", s)
			}
		}
		if diff := cmp.Diff(whole, readAll(t, byteByByte(data))); diff != "" {
			t.Errorf("read at once (-) and byte by byte (+):\n%s", diff)
		}
	})
}
