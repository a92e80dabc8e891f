package site

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/change/pairs"
	"github.com/kubelore/kubelore/report"
)

// comparisons is every change between any two releases of a kind in all its API versions, each with the pairs of releases that have it.
type comparisons struct {
	Versions []comparedVersion `json:"versions"` // in the order in which diff has them
	Paths    []pathStep        `json:"paths"`    // the first is the kind itself
	Details  []detail          `json:"details"`
	Pairs    []json.RawMessage `json:"pairs"` // each has two spans for each block

	// Each change has the places of its version, path, detail and pairs in those lists. Then come two numbers that
	// are equal for the changes that diff counts as one place, and as one cause.
	Changes [][6]int `json:"changes"`
}

type comparedVersion struct {
	Name     string `json:"name"`
	Dir      string `json:"dir"`
	In       []int  `json:"in"`
	Unserved []int  `json:"unserved"` // the releases in which diff does not count the changes to its fields
}

type pathStep struct {
	Parent int    `json:"parent"`
	Name   string `json:"name"`
}

// comparisonMaker stores each path, detail and set of pairs once.
type comparisonMaker struct {
	*familyWriter
	paths   table[pathStep]
	details table[detail]
	places  table[placeKey]
	causes  table[report.Cause]
	entries table[[6]int]   // without their pairs
	blocks  [][]pairs.Block // by entry
}

func (w *familyWriter) writeComparisons(ctx context.Context, changes map[string][]pairs.Change) (err error) {
	m := comparisonMaker{familyWriter: w}
	m.paths.place(pathStep{Parent: -1})
	data := comparisons{Changes: [][6]int{}}
	byName := func(a, b *kind) int { return strings.Compare(a.Version(), b.Version()) }
	for version, k := range slices.SortedFunc(slices.Values(w.kinds), byName) {
		m.add(version, k, changes[k.APIVersion()])
		data.Versions = append(data.Versions, comparedVersion{k.Version(), k.dir, flatSpans(k.spans()...), flatSpans(k.spansWhere(compat.IsUnserved)...)})
	}
	var sets table[string]
	for at, entry := range m.entries.values {
		set, _ := json.Marshal(flatBlocks(w.inReleases(pairs.Joined(m.blocks[at])))) // They are numbers.
		entry[3] = sets.place(string(set))
		data.Changes = append(data.Changes, entry)
	}
	for _, set := range sets.values {
		data.Pairs = append(data.Pairs, json.RawMessage(set))
	}
	data.Paths, data.Details = m.paths.values, m.details.values
	slices.SortStableFunc(data.Changes, func(a, b [6]int) int { return compareImpacts(data.Details[a[2]].Impact, data.Details[b[2]].Impact) })
	w.comparisons, err = writeData(ctx, w.files, w.kinds[0].dataName()+".compare", data)
	return err
}

func (m *comparisonMaker) add(version int, k *kind, changes []pairs.Change) {
	var changed, breaking []pairs.Block
	for i := range changes {
		c := &changes[i]
		from, to := m.eras[c.From].End-1, m.eras[c.To].End-1
		described, path := m.describe(history.Change{Change: c.Change}, c.Rating, from, to), 0
		for _, name := range described.Path {
			path = m.paths.place(pathStep{path, name})
		}
		v := m.verdictOf(c.Change, c.Rating, from, to)
		v.APIVersion, v.Unserved = k.Group()+"/", false // Those depend on the pair, so the script allows for them.
		cause := m.causes.place(report.Causes([]diff.Verdict{v})[0])
		at := m.entries.place([6]int{version, path, m.details.place(described.Detail), 0, m.places.place(placeOf(v)), cause})
		if at == len(m.blocks) {
			m.blocks = append(m.blocks, nil)
		}
		m.blocks[at], changed = append(m.blocks[at], c.Blocks...), append(changed, c.Blocks...)
		if c.Rating.Impact == diff.Breaking {
			breaking = append(breaking, c.Blocks...)
		}
	}
	k.changed, k.breaking = m.inReleases(pairs.Union(changed)), m.inReleases(pairs.Union(breaking))
}

func (f *family) inReleases(blocks []pairs.Block) []pairs.Block {
	for i, b := range blocks {
		blocks[i] = pairs.Block{From: f.releasesOf(b.From), To: f.releasesOf(b.To)}
	}
	return blocks
}
