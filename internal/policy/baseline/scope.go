package baseline

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/files"
)

// Scope is the files of which a run has all the findings.
type Scope struct {
	Paths    []string // the files and directories that were named, with - for standard input
	Excluded []string // those below them that were not read

	IsPartial bool // the run reported only some environments, so no file is sure to have had all its findings
}

// filter returns a test for the files of a baseline in a directory. A file need not exist any more.
func (s Scope) filter(dir string) func(file string) bool {
	var named, excluded []string
	for _, path := range s.Paths {
		named = append(named, files.RealPath(path), files.RealName(path))
	}
	for _, path := range s.Excluded {
		excluded = append(excluded, files.RealName(path))
	}
	return func(file string) bool {
		if file == files.Stdin || s.IsPartial {
			return slices.Contains(s.Paths, "-") && !s.IsPartial
		}
		holdsFile := func(path string) bool { return files.Within(filepath.Join(dir, filepath.FromSlash(file)), path) }
		return slices.ContainsFunc(named, holdsFile) && !slices.ContainsFunc(excluded, holdsFile)
	}
}

// keepOutside adds the entries of the file at path that lie outside a scope, apart from those that the run found again.
func (b *Baseline) keepOutside(scope Scope, path string) {
	foundAgain, inScope := map[Entry]int{}, scope.filter(b.dir)
	for _, e := range b.entries {
		foundAgain[e]++
	}
	for _, e := range storedEntries(path) {
		if foundAgain[e] > 0 {
			foundAgain[e]--
		} else if !inScope(e.File) {
			b.entries = append(b.entries, e)
		}
	}
}

// storedEntries also reads a file that a merge has left with the marks of a conflict, since each entry has its own line.
func storedEntries(path string) (entries []Entry) {
	data, _ := os.ReadFile(path) // There may be no file yet, and the writer reports any other error.
	if stored, err := parse(path, data); err == nil {
		return stored.entries
	}
	for line := range bytes.Lines(data) {
		var e Entry
		if json.Unmarshal(bytes.TrimRight(line, ", \r\n"), &e) == nil && e.File != "" && e.Rule != "" {
			entries = append(entries, e)
		}
	}
	return entries
}
