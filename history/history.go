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
	// Removed is the release from which on it is gone, and "" if the newest has it.
	Removed string `json:"removed,omitempty"`

	// Releases has, newest first, every release that could change it: the oldest has nothing to differ from.
	Releases []Release `json:"releases"`
}

// Release is the changes from the release before.
type Release struct {
	Label   string   `json:"release"`
	Changes []Change `json:"changes"`
}

// Change is a difference, and its place among the rewordings of its release.
type Change struct {
	diff.Change
	// Folded marks a rewording beneath a property whose own description changed.
	Folded bool `json:"folded"`
	// Under is the outermost such property that is itself in this history, or "".
	Under string `json:"-"`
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
func Of(series []Snapshot, apiVersion, kind, path string) History {
	h := History{APIVersion: apiVersion, Kind: kind, Path: path, Releases: []Release{}}
	kinds := make([]*openapi.Kind, len(series))
	for i, snapshot := range series {
		kinds[i] = snapshot.Spec.Kind(apiVersion, kind)
	}
	diffs := neighbourDiffs(kinds)
	var had bool
	for i, snapshot := range series {
		has := holds(kinds[i], path)
		switch {
		case has && h.Since == "":
			h.Since = snapshot.Label
		case has:
			h.Removed = ""
		case had:
			h.Removed = snapshot.Label
		}
		if i == 0 {
			h.Oldest = snapshot.Label
		} else if has || had {
			h.Releases = append(h.Releases, Release{snapshot.Label, fold(diffs[i], path, has != had)})
		}
		had, h.Newest = has, snapshot.Label
	}
	slices.Reverse(h.Releases)
	return h
}

// neighbourDiffs compares each kind with the one before. A schema may be decoded on first use, so they run side by side.
func neighbourDiffs(kinds []*openapi.Kind) [][]diff.Change {
	diffs := make([][]diff.Change, len(kinds))
	var group sync.WaitGroup
	for i := 1; i < len(kinds); i++ {
		group.Go(func() { diffs[i] = diff.Kinds(kinds[i-1], kinds[i]) })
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
func fold(changes []diff.Change, path string, cameOrWent bool) []Change {
	kept := []Change{}
	reworded := map[string]bool{}
	for _, c := range changes {
		change := Change{Change: c}
		change.APIVersion, change.Kind = "", ""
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
