package object

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
)

// Overlooked is for an optional file that does not exist. It has a fault for the file beside it whose name is one typo
// away, since the deployer goes on without that file and says nothing.
func (l *Loader) Overlooked(missing string, place Place) Output {
	dir, wanted := filepath.Split(missing)
	entries, _ := l.ReadDir(dir) // Without the directory there is nothing to overlook.
	for _, entry := range entries {
		if path := l.Path(filepath.Join(dir, entry.Name)); isMisnamed(entry.Name, wanted) && l.IsFile(path) {
			return Output{Faults: []Fault{{
				Place: place, Rule: finding.RuleBrokenReference, Suggestion: entry.Name, Overlooked: path,
				Message: fmt.Sprintf("there is no %s, so its values are left out; did you mean %s?", l.Name(l.Path(missing)), entry.Name),
				Help:    "The file is optional, so the deployer does not complain. Rename the file, or correct the name here.",
			}}}
		}
	}
	return Output{}
}

// isMisnamed is false for two names of a series, which differ in a digit or in a very short word, like values-eu1 and values-a.
func isMisnamed(name, wanted string) bool {
	const shortest = 3
	words := func(name string) []string {
		all := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-_.0123456789", r) })
		return slices.DeleteFunc(all, func(word string) bool { return len(word) < shortest })
	}
	withoutMarks := strings.NewReplacer("-", "", "_", "", ".", "").Replace
	differsInMarks := name != wanted && withoutMarks(name) == withoutMarks(wanted)
	return suggest.IsSlip(name, wanted) && (differsInMarks || !slices.Equal(words(name), words(wanted)))
}

// DropUsedFiles takes away each fault about an overlooked file that some deployer does ask for.
func DropUsedFiles(all []*Rendering) {
	isUsed := func(f Fault) bool {
		return f.Overlooked != "" && slices.ContainsFunc(all, func(r *Rendering) bool {
			return slices.ContainsFunc(r.Charts, func(c *Chart) bool { return slices.Contains(c.NamedFiles, f.Overlooked) })
		})
	}
	dropFaults(all, isUsed)
}

func dropFaults(all []*Rendering, isDropped func(Fault) bool) {
	for _, r := range all {
		if slices.ContainsFunc(r.Faults, isDropped) {
			r.Faults = slices.DeleteFunc(slices.Clone(r.Faults), isDropped)
		}
	}
}
