package pairs_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/change/pairs"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

var (
	sources = flag.String("sources", "", "compare all the kinds of these SOURCEs, separated by spaces, in place of the usual few")
	samples = flag.Int("pairs", 40, "how many pairs of releases to try for each kind")
)

// distinct has the releases in which a kind differs from the one before.
func distinct(docs []*openapi.Document, name string) (releases []*openapi.Document) {
	for _, doc := range docs {
		own := pairs.DocumentOf(slices.DeleteFunc(slices.Collect(doc.Kinds()), func(k *openapi.Kind) bool { return k.Group()+"/"+k.Name() != name }))
		if len(releases) == 0 || len(diff.Documents(releases[len(releases)-1], own)) > 0 {
			releases = append(releases, own)
		}
	}
	return releases
}

func line(c diff.Change, rating compat.Rating) string {
	return fmt.Sprintln(c.APIVersion, c.Path, c.Type, c.Keyword, rating.Message, rating.Impact)
}

func TestAnyTwoReleasesCompareAsDiffDoes(t *testing.T) {
	wanted := map[string][]string{
		"1.16-1.34":              {"/Service", "batch/Job", "autoscaling/HorizontalPodAutoscaler", "apiextensions.k8s.io/CustomResourceDefinition"},
		"keda":                   {"keda.sh/ScaledObject", "keda.sh/TriggerAuthentication"},
		"flux":                   {"source.toolkit.fluxcd.io/GitRepository"},
		"../../../examples/crds": nil,
	}
	if *sources != "" {
		clear(wanted)
		for name := range strings.FieldsSeq(*sources) {
			wanted[name] = nil
		}
	}
	for name, kinds := range wanted {
		series, err := new(source.Opener).Series(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		var docs []*openapi.Document
		for _, snapshot := range series {
			docs = append(docs, snapshot.Spec)
			for k := range snapshot.Spec.Kinds() {
				if wanted[name] == nil && !slices.Contains(kinds, k.Group()+"/"+k.Name()) {
					kinds = append(kinds, k.Group()+"/"+k.Name())
				}
			}
		}
		for _, kind := range kinds {
			t.Run(kind, func(t *testing.T) { holdToDiff(t, distinct(docs, kind)) })
		}
	}
}

func holdToDiff(t *testing.T, releases []*openapi.Document) {
	checker, err := check.New(check.Options{Targets: catalog.Releases()})
	if err != nil {
		t.Fatal(err)
	}
	changes, err := pairs.Series{Releases: releases, Rater: compat.NewRater(), Checker: checker}.Compare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	n, compared := len(releases), 0
	for _, pair := range rand.New(rand.NewPCG(1, 2)).Perm(n * n)[:min(n*n, *samples)] {
		from, to := pair/n, pair%n
		comparison := compat.Comparison{Before: releases[from], After: releases[to]}
		verdicts, err := comparison.Verdicts(t.Context(), diff.Documents(releases[from], releases[to]))
		if err != nil {
			t.Fatal(err)
		}
		var want, got []string
		for _, v := range verdicts {
			want = append(want, line(v.Change, compat.Rating{Impact: v.Impact, Message: v.Message}))
		}
		for _, own := range changes {
			for _, c := range own {
				for _, b := range c.Blocks {
					if b.From.First <= from && from < b.From.End && b.To.First <= to && to < b.To.End && c.Type != diff.Install {
						got = append(got, line(c.Change, c.Rating))
					}
				}
			}
		}
		slices.Sort(want)
		slices.Sort(got)
		if difference := cmp.Diff(want, got); difference != "" {
			t.Errorf("from state %d to %d (-diff +pairs):\n%s", from, to, difference)
		}
		compared += len(want)
	}
	t.Logf("%d changes", compared)
	if compared == 0 && n > 1 {
		t.Error("nothing was compared")
	}
}

func TestUnionCoversEachPairOnce(t *testing.T) {
	span := func(first, end int) pairs.Span { return pairs.Span{First: first, End: end} }
	got := pairs.Union([]pairs.Block{{From: span(0, 2), To: span(2, 4)}, {From: span(0, 2), To: span(3, 6)}, {From: span(1, 3), To: span(2, 6)}})
	if difference := cmp.Diff([]pairs.Block{{From: span(0, 3), To: span(2, 6)}}, got); difference != "" {
		t.Error(difference)
	}
}
