package history

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/kubelore/kubelore/diff"
)

// reach is how many minor releases may pass before one has what was backported. What returns
// later than that was really undone. Few projects patch more than their last three.
const reach = 3

// line is the releases of one minor version, as places in a series.
type line struct {
	start, end int
	base       int // the last release that is not one of its patches
}

func linesOf(series []Snapshot) []line {
	version := regexp.MustCompile(`^(.*?\d+\.\d+)\.(\d+)`)
	var lines []line
	var minor string
	for i, snapshot := range series {
		m := version.FindStringSubmatch(snapshot.Label)
		switch {
		case m == nil:
			lines, minor = append(lines, line{i, i + 1, i}), ""
		case m[1] == minor:
			lines[len(lines)-1].end++
		case m[2] != "0" && i > 0: // The series lacks the line's first release.
			lines, minor = append(lines, line{i, i + 1, i - 1}), m[1]
		default:
			lines, minor = append(lines, line{i, i + 1, i}), m[1]
		}
	}
	return lines
}

// settleBackports mends the changes of each minor release. A series is in order of version and not of time, so a
// minor release lacks what reached the patches of the one before only after it came out. That shows as a change that
// the patches make, the minor release undoes, and a later release makes again. There, and only there, the minor
// release is compared with the one that the patches started from: many projects put their new work in patches too.
func settleBackports(series []Snapshot, between comparer, diffs [][]Change) {
	lines := linesOf(series)
	for n := 1; n < len(lines); n++ {
		previous, at := lines[n-1], lines[n].start
		patches := diffs[previous.base+1 : at]
		if len(patches) == 0 || len(diffs[at]) == 0 {
			continue
		}
		horizon := len(diffs)
		if n+reach < len(lines) {
			horizon = lines[n+reach].start + 1
		}
		made, again, undone := movesOf(patches), movesOf(diffs[at+1:horizon]), map[subject]bool{}
		for m := range movesOf(diffs[at : at+1]) {
			m.gained = !m.gained
			if made[m] && again[m] {
				undone[m.subject] = true
			}
		}
		if len(undone) == 0 {
			continue
		}
		for _, patch := range patches {
			for i := range patch {
				patch[i].Backport = undone[subjectOf(patch[i])]
			}
		}
		diffs[at] = slices.Concat(
			slices.DeleteFunc(diffs[at], func(c Change) bool { return undone[subjectOf(c)] }),
			slices.DeleteFunc(between(previous.base, at), func(c Change) bool { return !undone[subjectOf(c)] }))
		slices.SortStableFunc(diffs[at], func(a, b Change) int { // Parents come before their children again.
			return slices.CompareFunc(a.Steps, b.Steps, func(a, b diff.Step) int {
				return cmp.Or(cmp.Compare(b.Via, a.Via), cmp.Compare(a.Name, b.Name))
			})
		})
	}
}

// subject is what a change is about.
type subject struct {
	apiVersion, kind, path, keyword string
	depth                           int // tells a list from its items
	sort                            diff.Type
}

func subjectOf(c Change) subject {
	s := subject{c.APIVersion, c.Kind, c.Path, c.Keyword, len(c.Steps), c.Type}
	if c.Type == diff.Removed {
		s.sort = diff.Added
	}
	return s
}

// move is a subject's gaining or losing one value.
type move struct {
	subject
	value  string
	gained bool
}

func movesOf(releases [][]Change) map[move]bool {
	moves := map[move]bool{}
	for _, release := range releases {
		for _, c := range release {
			before, after := valuesOf(c)
			for value := range before {
				if !after[value] {
					moves[move{subjectOf(c), value, false}] = true
				}
			}
			for value := range after {
				if !before[value] {
					moves[move{subjectOf(c), value, true}] = true
				}
			}
		}
	}
	return moves
}

func valuesOf(c Change) (before, after map[string]bool) {
	before, after = map[string]bool{}, map[string]bool{}
	switch place := c.Place(); c.Type {
	case diff.Added:
		after["present"] = true
	case diff.Removed:
		before["present"] = true
	case diff.Description:
		before[strconv.Itoa(int(place.Old.DescriptionDigest()))] = true
		after[strconv.Itoa(int(place.New.DescriptionDigest()))] = true
	case diff.Enum:
		for _, value := range place.Old.Enum() {
			before[string(value)] = true
		}
		for _, value := range place.New.Enum() {
			after[string(value)] = true
		}
	default:
		before[c.Before], after[c.After] = true, true
		delete(before, "")
		delete(after, "")
	}
	return before, after
}
