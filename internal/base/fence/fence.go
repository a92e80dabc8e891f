// Package fence keeps a run inside the repositories that it was pointed at.
package fence

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
)

// Trust says how far a repository may lead a run.
type Trust uint8

// The levels of trust.
const (
	Default   Trust = iota // to its own files, and to whatever the user has named
	Trusted                // anywhere
	Untrusted              // to its own files only, even where the user has named one of its links
)

// TrustOf is the level that --trust and --untrusted ask for. The stricter flag wins.
func TrustOf(trust, untrusted bool) Trust {
	switch {
	case untrusted:
		return Untrusted
	case trust:
		return Trusted
	}
	return Default
}

// Refusal ends a message about something that this level forbids.
func (t Trust) Refusal() string {
	if t == Untrusted {
		return "which --untrusted does not allow"
	}
	return "which only --trust allows"
}

// Fence is the directories in which files may be read or written. The zero value is open: it admits any path.
type Fence struct {
	closed bool
	trust  Trust
	roots  []string
	loose  []string // the roots that lie in no checkout, so that the top of their project is not known
}

// Around is a fence around the paths that a user has named, and their repositories.
func Around(trust Trust, named ...string) Fence {
	f := Repositories(trust, named...)
	for _, path := range named {
		if trust == Default && path != "-" && f.Admit(path) != nil {
			f.add(resolved(path))
			f.add(walk.Checkout(resolved(path)))
		}
	}
	return f
}

// Repositories is a fence around the repositories of some paths. It refuses such a path if a link takes it elsewhere.
func Repositories(trust Trust, paths ...string) Fence {
	if trust == Trusted {
		return Fence{}
	}
	f := Fence{closed: true, trust: trust}
	for _, path := range paths {
		if path != "-" {
			f.add(RepositoryOf(path))
		}
	}
	return f
}

func (f *Fence) add(root string) {
	if root == "" || slices.Contains(f.roots, root) {
		return
	}
	f.roots = append(slices.Clip(f.roots), root)
	if walk.Checkout(root) == "" {
		f.loose = append(slices.Clip(f.loose), root)
	}
}

// WithBase also admits a base of the kustomization in the real directory top, unless a checkout marks where that project ends.
func (f Fence) WithBase(top, base string) Fence {
	holdsTop := func(root string) bool { return walk.Within(top, root) }
	if f.trust == Default && slices.ContainsFunc(f.loose, holdsTop) && walk.Checkout(top) == "" && f.Admit(base) != nil {
		f.add(walk.RealPath(base))
	}
	return f
}

// Named refuses a path that a user has named if the input is untrusted, and a link takes the path out of its repository.
func Named(trust Trust, path string) error {
	if path == "" {
		return nil
	}
	return Around(trust, path).Admit(path)
}

// RepositoryOf is the innermost checkout on the way to a path, before the first link that a checkout holds.
// Without one it is the working directory, and for a path outside that, the directory that is named.
func RepositoryOf(path string) string {
	here := walk.RealPath(".")
	if !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	root := ""
	for _, step := range wayTo(filepath.Clean(path)) {
		if info, err := os.Lstat(step); root != "" && (err != nil || info.Mode()&fs.ModeSymlink != 0) {
			break
		}
		if _, err := os.Lstat(filepath.Join(step, ".git")); err == nil || (root == "" && walk.RealPath(step) == here) {
			root = walk.RealPath(step)
		}
	}
	if root != "" {
		return root
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	return walk.RealPath(path)
}

// wayTo lists the directories from the top down to a clean path, and then the path.
func wayTo(path string) []string {
	if parent := filepath.Dir(path); parent != path {
		return append(wayTo(parent), path)
	}
	return []string{path}
}

// Closed reports whether the fence refuses anything.
func (f Fence) Closed() bool { return f.closed }

// Trust is the level for which the fence was made.
func (f Fence) Trust() Trust {
	if !f.closed {
		return Trusted
	}
	return f.trust
}

// Admit refuses a path that leads outside, or into .git, where a checkout keeps its credentials. It need not exist.
func (f Fence) Admit(path string) error {
	if !f.closed {
		return nil
	}
	target := resolved(path)
	for _, root := range f.roots {
		if walk.Within(target, root) && !inGitDir(target[len(root):]) {
			return nil
		}
	}
	return fmt.Errorf("%s leads outside the repository's files, %s", path, f.trust.Refusal())
}

// SkipOutside is an Admit for a walk that is to pass over the links which lead outside.
func (f Fence) SkipOutside(link string) error {
	if f.Admit(link) != nil {
		return walk.ErrSkipLink
	}
	return nil
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if _, err := filepath.EvalSymlinks(path); err == nil || dir == "" {
		return walk.RealPath(path)
	}
	return filepath.Join(resolved(dir), name)
}

func inGitDir(relative string) bool {
	isGit := func(name string) bool { return strings.EqualFold(name, ".git") }
	return slices.ContainsFunc(strings.Split(relative, string(filepath.Separator)), isGit)
}
