package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/git"
)

// Revision is a checkout as it was at a git revision.
type Revision struct {
	*FS
	Top string // of the checkout

	changes *reverter
}

// IsNew reports whether the revision lacks a path. What git ignores is in no revision.
func (r *Revision) IsNew(path string) bool {
	return !r.Exists(path) || anyAbove(path, func(above string) bool { return r.changes.ignored[above] })
}

// MovedInto lists the manifests that the work tree has lost outside some paths, if it has new ones within them.
// The new ones may be the same files under other names.
func (r *Revision) MovedInto(paths []string) []string {
	isNamed := map[string]bool{}
	for _, path := range paths {
		isNamed[path] = true
	}
	isWithin := func(path string) bool { return anyAbove(path, func(above string) bool { return isNamed[above] }) }
	for added := range r.changes.hidden {
		if isWithin(added) || slices.ContainsFunc(paths, func(path string) bool { return Within(path, added) }) {
			return slices.DeleteFunc(slices.Clone(r.changes.deleted), func(path string) bool { return isWithin(path) || !MayHoldManifests(path) })
		}
	}
	return nil
}

// AtRevision is the file system as it would be if the checkout around a directory, with its submodules, were switched
// to a revision. Only the files that differ are taken from git, and no hook runs.
//
// What git ignores stays where it is, as a chart's built dependencies and a generator's env files do in a real switch.
// Ignored manifests are hidden, since they would seem never to have changed.
func (f *FS) AtRevision(ctx context.Context, dir, revision string) (*Revision, error) {
	repository, top, err := git.Around(ctx, dir)
	if err != nil {
		return nil, err
	}
	r := reverter{overlay: newOverlay(f.store), ignored: map[string]bool{}}
	r.hides = r.isIgnoredManifest
	err = r.revert(ctx, repository, RealPath(top), revision)
	if _, missing := errors.AsType[*git.NoRevisionError](err); missing && repository.IsShallow(ctx) {
		err = fmt.Errorf("%w, and this clone is shallow; fetch the revision, or check out with fetch-depth: 0", err)
	}
	if err != nil {
		return nil, err
	}
	return &Revision{FS: f.with(r.overlay), Top: RealPath(top), changes: &r}, nil
}

// reverter builds the overlay that undoes the changes of a work tree.
type reverter struct {
	*overlay
	ignored map[string]bool
	deleted []string
}

func (r *reverter) isIgnoredManifest(path string) bool {
	if !MayHoldManifests(path) {
		return false
	}
	isDependency := slices.Contains(strings.Split(filepath.ToSlash(filepath.Dir(path)), "/"), "charts")
	return !isDependency && anyAbove(path, func(above string) bool { return r.ignored[above] })
}

func (r *reverter) revert(ctx context.Context, repository *git.Repository, top, revision string) error {
	changes, err := repository.ChangesSince(ctx, revision)
	if err != nil {
		return err
	}
	at := func(name string) string { return filepath.Join(top, filepath.FromSlash(name)) }
	for _, name := range slices.Concat(changes.Added, changes.Untracked) {
		r.hide(at(name))
	}
	for _, name := range changes.Ignored {
		r.ignored[at(name)] = true
	}
	for _, old := range changes.Submodules {
		if err := r.revertSubmodule(ctx, at(old.Path), old.Object); err != nil {
			return err
		}
	}
	for _, old := range changes.Links {
		r.put(at(old.Path), Link, contents(ctx, repository, []git.File{old})[0])
	}
	// Manifests are sure to be read, so they come in one call. Any other file may be large, and waits until it is needed.
	var manifests []git.File
	for _, old := range changes.Files {
		if MayHoldManifests(old.Path) {
			manifests = append(manifests, old)
		} else {
			r.put(at(old.Path), Regular, contents(ctx, repository, []git.File{old})[0])
		}
		if r.below.kind(at(old.Path)) == Absent {
			r.deleted = append(r.deleted, at(old.Path))
		}
	}
	for i, content := range contents(ctx, repository, manifests) {
		r.put(at(manifests[i].Path), Regular, content)
	}
	return nil
}

// revertSubmodule hides a submodule that is not checked out or lacks its earlier commit. What uses it then fails to render.
func (r *reverter) revertSubmodule(ctx context.Context, dir, commit string) error {
	if r.below.kind(filepath.Join(dir, ".git")) == Absent {
		r.hide(dir)
		return nil
	}
	err := r.revert(ctx, git.WorkTree(dir), dir, commit)
	if _, missing := errors.AsType[*git.NoRevisionError](err); missing {
		r.hide(dir)
		return nil
	}
	return err
}

// contents reads all the files when the first is asked for.
func contents(ctx context.Context, repository *git.Repository, files []git.File) []func() ([]byte, error) {
	readAll := sync.OnceValues(func() ([][]byte, error) { return repository.Read(ctx, files) })
	readers := make([]func() ([]byte, error), len(files))
	for i := range readers {
		readers[i] = func() ([]byte, error) {
			all, err := readAll()
			if err != nil {
				return nil, fmt.Errorf("cannot be read from git: %w", err)
			}
			return all[i], nil
		}
	}
	return readers
}
