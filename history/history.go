// Package history folds diffs over an ordered series of snapshots: Kubernetes releases, or an operator's tags.
package history

import (
	"slices"
	"sync"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/openapi"
)

// Snapshot is the schemas of one release.
type Snapshot struct {
	Label string
	Spec  *openapi.Document
}

// History is what a series did to one kind, or to one of its fields.
type History struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Path       string `json:"path,omitempty"`

	// The ends of the series. What Oldest already had may be older still.
	Oldest string `json:"oldest"`
	Newest string `json:"newest"`
	// Since is the first release that has the kind or field, and "" if none does.
	Since string `json:"since"`
	// FirstAs is the API version that it had then, if that is not the history's own.
	FirstAs string `json:"firstAs,omitempty"`
	// Removed is the release from which on it is gone, and "" if the newest has it.
	Removed string `json:"removed,omitempty"`
	// Gaps are the runs of releases between those two that lack it, as a backport leaves them.
	Gaps []Gap `json:"gaps,omitempty"`

	// Releases has, newest first, every release that could change it: the oldest has nothing to differ from.
	Releases []Release `json:"releases"`
}

// Gap is a run of releases. It includes both ends.
type Gap struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Release is the changes from the release before.
type Release struct {
	Label   string   `json:"release"`
	Changes []Change `json:"changes"`
	// Compared has the API versions, old and new, whose fields were compared, unless both are the history's own.
	Compared []string `json:"compared,omitempty"`
}

// Change is a difference, and its place among the rewordings of its release.
type Change struct {
	diff.Change
	// Folded marks a rewording beneath a property whose own description changed.
	Folded bool `json:"folded"`
	// Under is the outermost such property that is itself in this history, or "".
	Under string `json:"-"`
	// Backport marks a change in a patch release that the next minor release did not have yet.
	Backport bool `json:"backport,omitempty"`
}

// Counts are the sizes of a release. Reworded leaves out the changes that are under another.
type Counts struct {
	Added, Removed, Reworded, Folded, Other int
}

// Counts counts the changes by sort.
func (r Release) Counts() Counts {
	var n Counts
	for i := range r.Changes {
		switch c := &r.Changes[i]; {
		case c.Type == diff.Added:
			n.Added++
		case c.Type == diff.Removed:
			n.Removed++
		case c.Under != "":
			n.Folded++
		case c.Type == diff.Description:
			n.Reworded++
		default:
			n.Other++
		}
	}
	return n
}

// Of follows a kind through a series that is ordered oldest first. A path like .spec.suspend narrows it
// to that field and what lies beneath, with the arrival and removal of whatever holds the field.
//
// Where labels are versions, a minor release does not undo what was backported to the patches of the one before.
func Of(series []Snapshot, apiVersion, kind, path string) History {
	states := make([]state, len(series))
	for i, snapshot := range series {
		states[i].followed = snapshot.Spec.Kind(apiVersion, kind)
	}
	return follow(series, states, History{APIVersion: apiVersion, Kind: kind, Path: path})
}

// follow fills in a history from the kind's state in each release.
func follow(series []Snapshot, states []state, h History) History {
	between := func(before, after int) []Change { return changes(states[before], states[after]) }
	diffs := neighbourDiffs(len(states), between)
	settleBackports(series, between, diffs)
	h.Releases = []Release{}
	var had bool
	for i, snapshot := range series {
		has := holds(states[i].followed, h.Path)
		switch {
		case has && h.Since == "":
			h.Since = snapshot.Label
			if first := states[i].followed.APIVersion(); first != h.APIVersion {
				h.FirstAs = first
			}
		case has && !had:
			h.Gaps, h.Removed = append(h.Gaps, Gap{h.Removed, series[i-1].Label}), ""
		case had && !has:
			h.Removed = snapshot.Label
		}
		if i == 0 {
			h.Oldest = snapshot.Label
		} else if has || had {
			h.Releases = append(h.Releases, Release{
				Label: snapshot.Label, Changes: fold(diffs[i], h.Path, has != had),
				Compared: compared(states[i-1], states[i], h.APIVersion),
			})
		}
		had, h.Newest = has, snapshot.Label
	}
	slices.Reverse(h.Releases)
	return h
}

// comparer lists the changes between two places in a series.
type comparer func(before, after int) []Change

// neighbourDiffs compares each of so many releases with the one before.
// A schema may be decoded on first use, so they run side by side.
func neighbourDiffs(releases int, between comparer) [][]Change {
	diffs := make([][]Change, releases)
	var group sync.WaitGroup
	for i := 1; i < releases; i++ {
		group.Go(func() { diffs[i] = between(i-1, i) })
	}
	group.Wait()
	return diffs
}

func holds(kind *openapi.Kind, path string) bool {
	if kind == nil {
		return false
	}
	field, _, _ := kind.Schema().Find(path)
	return field != nil
}

// fold keeps the changes that concern the path, and marks the rewordings that are under another.
func fold(changes []Change, path string, cameOrWent bool) []Change {
	kept := []Change{}
	reworded := map[string]bool{}
	for _, change := range changes {
		c := change.Change
		if c.Type == diff.Description {
			change.Folded, change.Under = foldedUnder(c, reworded, path)
			if c.Place().Via == diff.Property {
				reworded[c.Path] = true
			}
		}
		moved := c.Type == diff.Added || c.Type == diff.Removed || c.Keyword == "type"
		if fieldpath.Within(c.Path, path) || cameOrWent && moved && fieldpath.Within(path, c.Path) {
			kept = append(kept, change)
		}
	}
	return kept
}

func foldedUnder(c diff.Change, reworded map[string]bool, path string) (folded bool, under string) {
	ancestor := ""
	for _, step := range c.Steps[:len(c.Steps)-1] {
		if step.Via != diff.Property {
			continue
		}
		ancestor += "." + step.Name
		if reworded[ancestor] && fieldpath.Within(ancestor, path) {
			return true, ancestor
		}
		folded = folded || reworded[ancestor]
	}
	return folded, ""
}
