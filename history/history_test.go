package history_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

func ExampleOf() {
	var series []history.Snapshot
	for _, tag := range []string{"v1.0.0", "v1.1.0", "v2.0.0"} {
		data, _ := os.ReadFile("../examples/crds/" + tag + "/backups.yaml")
		spec, err := openapi.Parse(tag, data)
		if err != nil {
			panic(err)
		}
		series = append(series, history.Snapshot{Label: tag, Spec: spec})
	}
	for _, release := range history.Of(series, "example.com/v1", "Backup", ".spec.paused").Releases {
		for _, c := range release.Changes {
			fmt.Println(release.Label, c.Message)
		}
	}
	// Output:
	// v2.0.0 removed
	// v1.1.0 description changed
	// v1.1.0 now deprecated
}

func ExampleWords() {
	for _, span := range history.Words("Runs every day.", "Runs every other night.") {
		fmt.Printf("%c %q\n", " -+"[span.Edit], span.Text)
	}
	// Output:
	//   "Runs every "
	// - "day."
	// + "other night."
}

func open(t testing.TB, name string) []history.Snapshot {
	t.Helper()
	series, err := new(source.Opener).Series(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return series
}

// TestJob compares with the history that kubespec.dev publishes, and the rewordings that it folds away.
func TestJob(t *testing.T) {
	table, err := os.ReadFile("../testdata/history/job-history.tsv")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	slices.Sort(want)
	compare := func(t *testing.T, name string) {
		var got []string
		for _, release := range history.Of(open(t, name), "batch/v1", "Job", "").Releases {
			for _, c := range release.Changes {
				if c.Type == diff.Added || c.Type == diff.Removed || c.Type == diff.Description {
					got = append(got, strings.Join([]string{release.Label, string(c.Type), c.Path, map[bool]string{true: "yes", false: "no"}[c.Folded]}, "\t"))
				}
			}
		}
		slices.Sort(got)
		if d := cmp.Diff(want, got); d != "" {
			t.Error(d)
		}
	}
	t.Run("catalog", func(t *testing.T) { compare(t, "1.10-1.36") })
	t.Run("files", func(t *testing.T) { compare(t, testenv.Shared(t, "kubernetes", "openapi")) })
}

func TestEveryKindArrivesAndGoesOnce(t *testing.T) {
	series := open(t, "all")
	seen := map[string]bool{}
	for i, snapshot := range series {
		for k := range snapshot.Spec.Kinds() {
			if name := k.APIVersion() + " " + k.Name(); !seen[name] {
				seen[name] = true
				h := history.Of(series, k.APIVersion(), k.Name(), "")
				if h.Since != snapshot.Label || (h.Removed == "") != (series[len(series)-1].Spec.Kind(k.APIVersion(), k.Name()) != nil) {
					t.Errorf("%s: since %s, removed %q", name, h.Since, h.Removed)
				}
				if first := h.Releases[len(h.Releases)-1]; i > 0 && (len(first.Changes) != 1 || first.Changes[0].Type != diff.Added || first.Changes[0].Path != "") {
					t.Errorf("%s arrives with %d changes", name, len(first.Changes))
				}
			}
		}
	}
}

func TestWordsLoseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		var out strings.Builder
		for range random.IntN(400) {
			out.WriteString([]string{"a", "b", "é", " ", " ", "\n", "\xff"}[random.IntN(7)])
		}
		return out.String()
	}
	for range 200 {
		before, after := text(), text()
		var gotBefore, gotAfter string
		for _, span := range history.Words(before, after) {
			if span.Edit != history.Inserted {
				gotBefore += span.Text
			}
			if span.Edit != history.Deleted {
				gotAfter += span.Text
			}
		}
		if gotBefore != before || gotAfter != after {
			t.Fatalf("%q and %q became %q and %q", before, after, gotBefore, gotAfter)
		}
	}
}

func BenchmarkJob(b *testing.B) {
	series := open(b, "all")
	for b.Loop() {
		history.Of(series, "batch/v1", "Job", "")
	}
}
