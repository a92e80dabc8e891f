package edit

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

var samples = []string{
	"# head\napiVersion: v1 # one\nkind: A\nspec:\n  # two\n  a: 'x' # three\n  b:\n  - c: 1\n    d: |\n      # text\n      more\n  - e\n\n  f: {g: [1, 2], h: \"i\"} # four\n# foot\n---\napiVersion: v1\nkind: B\nlong: some\n  words \"here\n",
	"{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"A\",\n\t\"spec\": {\n\t\t\"a\": {},\n\t\t\"b\": [\n\t\t\t{\n\t\t\t\t\"c\": \"d\"\n\t\t\t}\n\t\t]\n\t}\n}\n",
	`{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"A","a":{"b":"c"}},{"apiVersion":"v1","kind":"B","d":[1]}]}`,
	"\uFEFFapiVersion: v1\r\nkind: A\r\nspec: { # one\r\n    a: b, # two\r\n    # three\r\n    c: {d: e} # four\r\n}\r\nlist:\r\n    -   f: >+ # five\r\n            g\r\n\r\n        h:\r\n    - - i",
	"apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: A\n  a: &a {b: c}\n  d: *a\n- apiVersion: v1\n  kind: Secret\n  e:\n    <<: *a\n    f: !!str 1\n    f: g\n...\napiVersion: v1\nkind: C\n",
}

// scramble makes a few changes of every kind at random places.
func scramble(random *rand.Rand, root *Value) {
	pick := func() *Value {
		v := root
		for at := root; len(at.Items()) > 0 && random.IntN(3) > 0; {
			if at = at.Items()[random.IntN(len(at.Items()))]; at.Is(tree.Map) {
				v = at
			}
		}
		return v
	}
	for i := range 1 + random.IntN(4) {
		v, name, key := pick(), "new"+strconv.Itoa(i), "none"
		if entries := v.Items(); len(entries) > 0 {
			key = entries[random.IntN(len(entries))].Key()
		}
		if key == "kind" || key == "apiVersion" {
			key = "none"
		}
		switch random.IntN(8) {
		case 0:
			v.Take(key)
		case 1:
			v.Rename(key, name)
		case 2:
			v.Get(key).SetString([]string{"plain", "no", "a: b # c", "it's\n"}[random.IntN(4)])
		case 3:
			v.PutAfter(key, name, List(Int(1), Map(), List(Bool(true))))
		case 4:
			v.PutBefore(key, name, Map()).Put("inner", v.Take(key))
		case 5:
			taken := v.Take(key)
			pick().Put(name, taken.Clone())
			pick().Put(name+"b", taken)
		case 6:
			pick().Put(name, v.Get(key).Copy())
		default:
			v.PutBefore(key, name, String("x"))
		}
	}
}

func scrambled(f *File, seed uint64) (map[int]*Draft, *Change) {
	random, byIndex := rand.New(rand.NewPCG(seed, 1)), map[int]*Draft{}
	var drafts []*Draft
	for i, it := range f.Items {
		if it.Class == manifest.Object {
			byIndex[i] = it.Draft()
			scramble(random, byIndex[i].Root)
			drafts = append(drafts, byIndex[i])
		}
	}
	return byIndex, f.Apply(drafts...)
}

// FuzzEdit holds that any file takes any change or refuses it: it then reads back as the drafts, and nothing else differs.
func FuzzEdit(f *testing.F) {
	testenv.Seed(f, samples...)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(data)
		if err != nil {
			return
		}
		if !bytes.Equal(file.Apply().Bytes(), data) {
			t.Fatal("no draft, and yet the bytes differ")
		}
		for seed := range uint64(4) {
			drafts, change := scrambled(file, seed+uint64(len(data)))
			_, _ = change.Patch("file") // It may refuse, and must not panic.
			after, err := Open(change.Bytes())
			if err != nil || len(after.Items) != len(file.Items) {
				t.Fatalf("the result has other documents (%v):\n%s", err, change.Bytes())
			}
			for i, d := range drafts {
				if d.Err() != nil {
					d = file.Items[i].Draft()
				}
				if got := after.Items[i].Draft().JSON(); !bytes.Equal(got, d.JSON()) {
					t.Fatalf("object %d is %s, want %s", i, got, d.JSON())
				}
			}
		}
	})
}

// Refusing is always safe, so this holds that ordinary text is never refused.
func TestOrdinaryTextTakesAnyChange(t *testing.T) {
	for _, sample := range samples[:3] {
		file, err := Open([]byte(sample))
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(2000) {
			drafts, _ := scrambled(file, seed)
			for _, d := range drafts {
				if d.Err() != nil {
					t.Fatalf("seed %d: %v:\n%s", seed, d.Err(), d.splice().text)
				}
			}
		}
	}
}
