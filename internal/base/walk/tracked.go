package walk

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	cmd.Dir = repository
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
