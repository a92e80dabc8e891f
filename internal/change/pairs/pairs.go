// Package pairs compares every two releases of a kind, in both directions, and rates the changes as diff does.
//
// A hundred releases make ten thousand pairs, but one place in a schema has only a few states. So each place is compared
// once for each two of its states, and a change is stated once, with all the pairs that have it.
package pairs

import (
	"context"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/openapi"
)

// Change is a rated change, as one of the pairs that have it states it.
type Change struct {
	diff.Change
	Rating compat.Rating

	From, To int     // that pair
	Blocks   []Block // all of them
}

// Series is the releases of one kind. Each document has that kind alone, in any number of versions.
type Series struct {
	Releases []*openapi.Document
	Rater    *compat.Rater
	Checker  *check.Checker // for all releases of Kubernetes, to tell whether they take a CRD
}

// Compare finds the changes of each API version.
func (s Series) Compare(ctx context.Context) (map[string][]Change, error) {
	changes, err := s.ofSettings(ctx)
	if err != nil {
		return nil, err
	}
	versions := map[string][]*openapi.Kind{}
	for i, doc := range s.Releases {
		for k := range doc.Kinds() {
			if versions[k.APIVersion()] == nil {
				versions[k.APIVersion()] = make([]*openapi.Kind, len(s.Releases))
			}
			versions[k.APIVersion()][i] = k
		}
	}
	for _, apiVersion := range slices.Sorted(maps.Keys(versions)) { // The rater remembers, so the order could show.
		changes[apiVersion] = append(changes[apiVersion], s.ofFields(ctx, versions[apiVersion])...)
	}
	return changes, ctx.Err()
}

// ofSettings goes through the pairs one by one, for what a kind has beside its fields.
func (s Series) ofSettings(ctx context.Context) (map[string][]Change, error) {
	outlines, whole := s.outlines()
	type key struct {
		apiVersion, keyword string
		sort                diff.Type
		compat.Rating
	}
	changes, places := map[string][]Change{}, map[key]int{}
	add := func(c diff.Change, rating compat.Rating, from, to int) {
		k := key{c.APIVersion, c.Keyword, c.Type, rating}
		if _, known := places[k]; !known {
			places[k] = len(changes[c.APIVersion])
			changes[c.APIVersion] = append(changes[c.APIVersion], Change{c, rating, from, to, nil})
		}
		entry := &changes[c.APIVersion][places[k]]
		entry.Blocks = append(entry.Blocks, single(from, to))
	}
	for from, before := range s.Releases {
		for to, after := range s.Releases {
			if from == to || ctx.Err() != nil {
				continue
			}
			for _, c := range diff.Documents(outlines[from], outlines[to]) {
				c.OldKind, c.NewKind = whole[c.OldKind], whole[c.NewKind]
				if len(c.Steps) == 0 {
					add(c, s.Rater.Rate(ctx, before, after, c, new(compat.Trial)), from, to)
				}
			}
			refusals, err := s.Rater.Install(ctx, before, after, s.Checker)
			if err != nil {
				return nil, err
			}
			if len(refusals) == 0 || len(diff.Documents(before, after)) == 0 {
				continue
			}
			for _, v := range refusals {
				add(v.Change, compat.Rating{Impact: v.Impact, Reason: v.Reason, Message: v.Message}, from, to)
			}
		}
	}
	for _, own := range changes {
		for i := range own {
			own[i].Blocks = Joined(own[i].Blocks)
		}
	}
	return changes, nil
}

// outlines are the releases without their fields, and the kind that each outline stands for.
func (s Series) outlines() (docs []*openapi.Document, whole map[*openapi.Kind]*openapi.Kind) {
	whole = map[*openapi.Kind]*openapi.Kind{}
	bare := map[bool]*openapi.Schema{}
	for _, keeps := range []bool{false, true} {
		bare[keeps] = openapi.NewSchema(openapi.SchemaData{Rare: &openapi.Rare{PreserveUnknownFields: keeps}})
	}
	for _, doc := range s.Releases {
		var kinds []*openapi.Kind
		for k := range doc.Kinds() {
			data := *k.Data()
			data.Schema = func() *openapi.Schema { return bare[k.Schema().PreserveUnknownFields()] }
			outline := openapi.NewKind(data)
			kinds, whole[outline] = append(kinds, outline), k
		}
		docs = append(docs, DocumentOf(kinds))
	}
	return docs, whole
}

// DocumentOf holds some kinds of a document, which are still in its order.
func DocumentOf(kinds []*openapi.Kind) *openapi.Document {
	return openapi.NewDocument(openapi.DocumentData{
		Kinds: kinds, Names: func() []string { return nil }, Definition: func(string) *openapi.Schema { return nil },
	})
}
