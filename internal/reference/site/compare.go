package site

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/pairs"
)

// comparisons is every change between any two releases of a kind, each with the pairs of releases that have it.
type comparisons struct {
	Paths   []pathStep        `json:"paths"` // the first is the kind itself
	Details []detail          `json:"details"`
	Pairs   []json.RawMessage `json:"pairs"`   // each has two spans for each block
	Changes [][3]int          `json:"changes"` // the places of a path, a detail and pairs
}

type pathStep struct {
	Parent int    `json:"parent"`
	Name   string `json:"name"`
}

func (w *familyWriter) writeComparisons(ctx context.Context, k *kind, changes []pairs.Change) (err error) {
	var paths table[pathStep]
	var details table[detail]
	var entries table[[2]int]
	var blocks [][]pairs.Block
	var changed, breaking []pairs.Block
	paths.place(pathStep{Parent: -1})
	for i := range changes {
		c := &changes[i]
		described, path := w.describe(c.Change, c.Rating, w.Lore[w.eras[c.From].End-1], w.Lore[w.eras[c.To].End-1]), 0
		for _, name := range described.Path {
			path = paths.place(pathStep{path, name})
		}
		at := entries.place([2]int{path, details.place(described.Detail)})
		if at == len(blocks) {
			blocks = append(blocks, nil)
		}
		blocks[at], changed = append(blocks[at], c.Blocks...), append(changed, c.Blocks...)
		if c.Rating.Impact == diff.Breaking {
			breaking = append(breaking, c.Blocks...)
		}
	}
	k.changed, k.breaking = w.inReleases(pairs.Union(changed)), w.inReleases(pairs.Union(breaking))

	data := comparisons{Paths: paths.values, Details: details.values, Changes: [][3]int{}}
	var sets table[string]
	for at, entry := range entries.values {
		set, _ := json.Marshal(flatBlocks(w.inReleases(pairs.Joined(blocks[at])))) // They are numbers.
		data.Changes = append(data.Changes, [3]int{entry[0], entry[1], sets.place(string(set))})
	}
	for _, set := range sets.values {
		data.Pairs = append(data.Pairs, json.RawMessage(set))
	}
	slices.SortStableFunc(data.Changes, func(a, b [3]int) int { return compareImpacts(data.Details[a[1]].Impact, data.Details[b[1]].Impact) })
	k.comparisons, err = writeData(ctx, w.files, k.dataName()+".compare", data)
	return err
}

func (f *family) inReleases(blocks []pairs.Block) []pairs.Block {
	for i, b := range blocks {
		blocks[i] = pairs.Block{From: f.releasesOf(b.From), To: f.releasesOf(b.To)}
	}
	return blocks
}
