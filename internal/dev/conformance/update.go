package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Update is one object applied over another, and what servers answered for each way of applying.
type Update struct {
	Edit     string                                `json:"edit"`
	Old      json.RawMessage                       `json:"old"`
	New      json.RawMessage                       `json:"new"`
	Verdicts map[finding.Release]map[string]Answer `json:"verdicts"`
}

// The ways of applying, as --apply names them.
const (
	serverSide = "server-side"
	clientSide = "client-side"
)

// Updates makes pairs of objects that differ by one or two edits, and that some release takes as creates.
// Half are spread evenly over the kinds, and half over the fields of all types.
func (m *Mutator) Updates(ctx context.Context, count int, crds *openapi.Document) ([]Update, error) {
	checker, err := check.New(check.Options{CRDs: crds})
	if err != nil {
		return nil, err
	}
	bySeed, byKind := map[*tree.Node]*Mutator{}, map[string][]*tree.Node{}
	for _, key := range m.keys {
		for _, s := range m.sites[key] {
			if bySeed[s.seed] == nil {
				bySeed[s.seed] = &Mutator{random: m.random, values: m.values, sites: map[string][]site{}}
				byKind[s.seed.Get("kind").Str()] = append(byKind[s.seed.Get("kind").Str()], s.seed)
			}
			own := bySeed[s.seed]
			if own.sites[key] == nil {
				own.keys = append(own.keys, key)
			}
			own.sites[key] = append(own.sites[key], s)
		}
	}
	kinds := slices.Sorted(maps.Keys(byKind))
	usable := func(object []byte) bool {
		result, err := checker.Check(ctx, check.Bytes("object", object))
		return err == nil && result.Supported&catalog.Embedded().Measured != 0 && result.Summary.Unchecked == 0 &&
			!makesServerDial(object)
	}
	var updates []Update
	for len(updates) < count && ctx.Err() == nil {
		seed := pick(m, m.sites[pick(m, m.keys)]).seed
		if m.random.IntN(2) == 0 {
			seed = pick(m, byKind[pick(m, kinds)])
		}
		before, after := Record{Edit: "the seed", Object: seed.JSON()}, bySeed[seed].Next()
		if m.random.IntN(5) == 0 {
			before = bySeed[seed].Next()
		} else if m.random.IntN(2) == 0 {
			before, after = after, before
		}
		old, updated := parse(before.Object), parse(after.Object)
		if old != nil && updated != nil && identity(old) == identity(seed) && identity(updated) == identity(seed) &&
			!bytes.Equal(old.JSON(), updated.JSON()) && usable(before.Object) && usable(after.Object) {
			updates = append(updates, Update{Edit: before.Edit + " => " + after.Edit, Old: old.JSON(), New: updated.JSON()})
		}
	}
	return updates, ctx.Err()
}

// parse returns nil for what is not JSON.
func parse(object []byte) *tree.Node {
	docs, err := tree.ParseAll(object)
	if err != nil || len(docs) == 0 {
		return nil
	}
	return docs[0].Root
}

func identity(n *tree.Node) string {
	return fmt.Sprintf("%s/%s", n.At("metadata", "namespace").Str(), n.At("metadata", "name").Str())
}

// makesServerDial picks the objects that, once stored, make a server call the address in them.
func makesServerDial(object []byte) bool {
	return parse(object).Get("kind").Str() == "APIService" || bytes.Contains(bytes.ToLower(object), []byte("webhook"))
}
