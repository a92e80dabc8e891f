// Package fence keeps an untrusted run inside the repository that it was pointed at.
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

// Fence is the directories in which files may be read or written. The zero value is open: it admits any.
type Fence struct{ roots []string }

// Around is a fence around the repositories of the paths that a user has named, or if they are trusted an open one.
func Around(untrusted bool, named ...string) Fence {
	var f Fence
	for _, path := range named {
		if !untrusted {
			break
		}
		if root := repositoryOf(path); !slices.Contains(f.roots, root) {
			f.roots = append(f.roots, root)
		}
	}
	return f
}

// Named refuses a path that a user has named if it is untrusted, and a link takes it out of its repository.
func Named(untrusted bool, path string) error { return Around(untrusted, path).Admit(path) }

// repositoryOf is the innermost checkout on the way to a path, before the first link that a checkout holds.
// Without one it is the working directory, and for a path outside that, the directory that is named.
func repositoryOf(path string) string {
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
func (f Fence) Closed() bool { return f.roots != nil }

// Admit refuses a path that leads outside, or into .git, where a checkout keeps its credentials. It need not exist.
func (f Fence) Admit(path string) error {
	if !f.Closed() {
		return nil
	}
	target := resolved(path)
	for _, root := range f.roots {
		if walk.Within(target, root) && !inGitDir(target[len(root):]) {
			return nil
		}
	}
	return fmt.Errorf("%s leads outside the repository's files, which --untrusted does not allow", path)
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
