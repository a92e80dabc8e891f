package files

import (
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Visit calls a function for all that lies below a directory, in lexical order, with its slash-separated name from there.
// The function may return fs.SkipDir for a directory. No link is followed, and .git is left out.
func (f *FS) Visit(dir string, visit func(name string, kind Kind) error) error {
	return f.visit(dir, "", visit)
}

func (f *FS) visit(dir, prefix string, visit func(string, Kind) error) error {
	entries, err := f.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range slices.DeleteFunc(entries, func(e Entry) bool { return e.Name == ".git" }) {
		err := visit(prefix+entry.Name, entry.Kind)
		if err == nil && entry.Kind == Directory {
			err = f.visit(join(dir, entry.Name), prefix+entry.Name+"/", visit)
		}
		if err != nil && err != fs.SkipDir { //nolint:errorlint // It is a signal, and never wrapped.
			return err
		}
	}
	return nil
}

// Glob lists what matches a pattern, in which ** crosses directories, by its slash-separated name from a directory.
// A pattern that is malformed, or that leads to nothing that can be read, matches nothing.
func (f *FS) Glob(dir, pattern string) (matches []Entry) {
	fixed, _ := doublestar.SplitPattern(pattern)
	start, prefix := Under(dir, fixed), ""
	if relative, _ := filepath.Rel(dir, start); relative != "." { // Under has put it below dir.
		prefix = filepath.ToSlash(relative) + "/"
	}
	depth := depthOf(pattern)
	_ = f.visit(start, prefix, func(name string, kind Kind) error {
		if doublestar.MatchUnvalidated(pattern, name) {
			matches = append(matches, Entry{name, kind})
		}
		if depthOf(name) >= depth {
			return fs.SkipDir
		}
		return nil
	})
	return matches
}

// depthOf counts the elements of a name, or the most that a pattern can match.
func depthOf(pattern string) int {
	if strings.Contains(pattern, "**") {
		return math.MaxInt
	}
	return strings.Count(pattern, "/") + 1
}
