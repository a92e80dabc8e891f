package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const (
	gitignore   = ".gitignore"
	gitExcludes = ".git/info/exclude"
)

// IgnoreFile reads a file in the syntax of .gitignore, such as .sourceignore. It matches nothing if the file does not
// exist or is a link, which git does not follow either.
func (f *FS) IgnoreFile(dir, name string) (Patterns, error) {
	path := filepath.Join(f.Path(dir), name)
	var data []byte
	var err error
	if f.store.kind(path) == Regular {
		data, err = f.store.read(path)
	}
	if errors.Is(err, fs.ErrPermission) {
		return Patterns{}, f.named(err, path)
	}
	patterns, _ := newPatterns(dir, strings.Split(string(tree.Decode(data)), "\n"), "") // Git passes over a bad pattern too.
	return patterns, nil
}

func (f *FS) withIgnores(above []Patterns, dir, name string) ([]Patterns, error) {
	patterns, err := f.IgnoreFile(dir, name)
	return append(slices.Clip(above), patterns), err
}

// ignoresAbove reads the ignore files from the top of the checkout down to a directory's parent.
func (f *FS) ignoresAbove(dir string) ([]Patterns, error) {
	if f.store.kind(join(dir, ".git")) != Absent {
		return f.withIgnores(nil, dir, gitExcludes)
	}
	parent := filepath.Dir(dir)
	if parent == dir {
		return nil, nil
	}
	above, err := f.ignoresAbove(parent)
	if above == nil || err != nil { // Outside a checkout, the files above mean nothing.
		return nil, err
	}
	return f.withIgnores(above, parent, gitignore)
}

// IsIgnored reports whether a .gitignore of its checkout matches a path, which need not exist.
func (f *FS) IsIgnored(path string) bool {
	ignores, _ := f.ignoresAbove(filepath.Dir(path)) // What cannot be read ignores nothing.
	ignores, _ = f.withIgnores(ignores, filepath.Dir(path), gitignore)
	return slices.ContainsFunc(ignores, func(p Patterns) bool { return p.CoverReal(path) })
}

func isIgnored(ignores []Patterns, logical string, isDir bool) bool {
	for i := len(ignores) - 1; i >= 0; i-- {
		if excluded, decided := ignores[i].decide(ignores[i].relative(logical), isDir); decided {
			return excluded
		}
	}
	return false
}

// tracking is what git's index has of a path. No .gitignore hides what the index has.
type tracking uint8

const (
	untracked    tracking = iota
	holdsTracked          // a directory with something tracked in it
	tracked               // a file, a link or a submodule
)

// trackingOf asks git once for each checkout, and only when something is ignored there.
func (w *Walker) trackingOf(checkout, logical string) tracking {
	if checkout == "" {
		return untracked
	}
	index, known := w.indexes[checkout]
	if !known {
		var err error
		if index, err = readIndex(checkout); err != nil {
			w.Notes = append(w.Notes, fmt.Sprintf("git could not list the files of %s (%v), "+
				"so all that .gitignore matches was passed over, tracked or not; --no-gitignore reads it", checkout, err))
		}
		w.indexes[checkout] = index
	}
	return index[logical]
}

func readIndex(checkout string) (map[string]tracking, error) {
	gitDir := join(checkout, ".git")
	if (disk{}).kind(gitDir) == Directory && (disk{}).kind(join(gitDir, "index")) == Absent {
		return nil, nil // Nothing has been added yet.
	}
	names, err := git.WorkTree(checkout).Tracked(context.Background())
	index := map[string]tracking{}
	for _, name := range names {
		path := filepath.Join(checkout, filepath.FromSlash(name))
		index[path] = tracked
		for dir := filepath.Dir(path); len(dir) > len(checkout) && index[dir] == untracked; dir = filepath.Dir(dir) {
			index[dir] = holdsTracked
		}
	}
	return index, err
}
