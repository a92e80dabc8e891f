package walk

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// tracking is what git's index has of a path. No .gitignore hides what it has.
type tracking uint8

const (
	untracked    tracking = iota
	holdsTracked          // a directory with something tracked in it
	tracked               // a file, a link or a submodule
)

// trackingOf asks git once for each repository, and only when something is ignored there.
func (w *Walker) trackingOf(repository, logical string) tracking {
	if repository == "" {
		return untracked
	}
	index, known := w.indexes[repository]
	if !known {
		var err error
		if index, err = readIndex(repository); err != nil {
			w.Notes = append(w.Notes, fmt.Sprintf("git could not list the files of %s (%v), "+
				"so all that .gitignore matches was passed over, tracked or not; --no-gitignore reads it", repository, err))
		}
		w.indexes[repository] = index
	}
	return index[logical]
}

func readIndex(repository string) (map[string]tracking, error) {
	if _, err := os.Stat(filepath.Join(repository, ".git", "index")); os.IsNotExist(err) {
		return nil, nil // Nothing has been added yet. Where .git is a file, the error is another.
	}
	// A repository's own settings could name a program as its monitor.
	cmd := exec.CommandContext(context.Background(), "git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached")
	cmd.Dir, cmd.Env = repository, GitEnvironment(repository)
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	index := map[string]tracking{}
	for name := range strings.FieldsFuncSeq(string(out), func(r rune) bool { return r == 0 }) {
		path := filepath.Join(repository, filepath.FromSlash(name))
		index[path] = tracked
		for dir := filepath.Dir(path); len(dir) > len(repository) && index[dir] == untracked; dir = filepath.Dir(dir) {
			index[dir] = holdsTracked
		}
	}
	return index, nil
}

// Checkout is the top of the git checkout that a real directory lies in, or "".
func Checkout(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// IsIgnored reports whether a .gitignore of its checkout matches a real path, which need not exist.
func IsIgnored(path string) bool {
	ignores, _ := ignoresAbove(filepath.Dir(path)) // What cannot be read ignores nothing.
	ignores, _ = withIgnores(ignores, filepath.Dir(path), ".gitignore")
	return slices.ContainsFunc(ignores, func(p Patterns) bool { return p.Cover(path) })
}
