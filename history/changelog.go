package history

import "github.com/kubelore/kubelore/diff"

// Changelog is what a series did to all its kinds, with the impact of each change.
type Changelog struct {
	Oldest string `json:"oldest"`
	Newest string `json:"newest"`
	// Releases compares, newest first, each release with the one before.
	Releases []diff.Result `json:"releases"`
}

// Changes lists, for each release of a series that is ordered oldest first, how all its kinds differ from the one before.
// As in [Of], a minor release does not undo what was backported to the patches of the one before.
func Changes(series []Snapshot) [][]Change {
	between := func(before, after int) (all []Change) {
		for _, c := range diff.Documents(series[before].Spec, series[after].Spec) {
			all = append(all, Change{Change: c})
		}
		return all
	}
	diffs := neighbourDiffs(len(series), between)
	settleBackports(series, between, diffs)
	return diffs
}
