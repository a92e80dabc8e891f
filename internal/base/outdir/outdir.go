// Package outdir keeps generated files in a directory, and touches nothing outside it, and nothing that is not its own.
package outdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/base/safefile"
)

// File is one generated file.
type File struct {
	Name string // relative, with forward slashes
	Data []byte

	// Ours knows an earlier version of a file that cannot carry the mark. It may be nil.
	Ours func(old []byte) bool
}

// Dir is an open directory. No name and no symbolic link leads out of it.
type Dir struct {
	root  *os.Root
	marks []string
	batch safefile.Batch
}

// Create opens a directory, making it if need be.
func Create(name string, marks ...string) (*Dir, error) {
	if err := os.MkdirAll(name, 0o777); err != nil {
		return nil, err
	}
	return Open(name, marks...)
}

// Open opens a directory that exists. A generated file has one of the marks near its start.
func Open(name string, marks ...string) (*Dir, error) {
	root, err := os.OpenRoot(name)
	return &Dir{root: root, marks: marks}, err
}

// Close releases the directory, and drops what was not committed.
func (d *Dir) Close() {
	d.batch.Discard()
	_ = d.root.Close()
}

// Path is how a user would name a file in the directory.
func (d *Dir) Path(name string) string { return filepath.Join(d.root.Name(), name) }

// FS is the directory's content.
func (d *Dir) FS() fs.FS { return d.root.FS() }

func (d *Dir) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("in %s: %w", d.root.Name(), err)
}

// State is how the disk compares with a file.
type State string

// The states.
const (
	Current State = "current"
	Missing State = "missing"
	Stale   State = "stale"
)

// Read returns the content of a regular file.
func (d *Dir) Read(name string) ([]byte, error) {
	if info, err := d.root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return d.root.ReadFile(name)
}

// Compare tells whether the disk has the file as it should be. Line ends that git has changed do not count.
func (d *Dir) Compare(f File) (State, error) {
	data, err := d.Read(f.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Missing, nil
	case err != nil:
		return "", d.explain(err)
	case bytes.Equal(data, f.Data) || bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), f.Data):
		return Current, nil
	}
	return Stale, nil
}

// Add readies a file for Commit unless it is current, so that watchers see only real changes.
// It is safe for concurrent use.
func (d *Dir) Add(ctx context.Context, f File) error {
	if state, err := d.Compare(f); err != nil || state == Current {
		return err
	}
	if err := d.root.MkdirAll(path.Dir(f.Name), 0o777); err != nil {
		return d.explain(err)
	}
	return d.batch.Add(ctx, safefile.File{Path: d.Path(f.Name), Data: f.Data, MayReplace: func(old []byte) error {
		if len(old) == 0 || d.Marked(old) || (f.Ours != nil && f.Ours(old)) {
			return nil
		}
		return errors.New("it is not from an earlier build: move it, or choose another directory")
	}})
}

// Commit puts all that was added in its place. The notes say what a file could not keep.
func (d *Dir) Commit() (notes []string, err error) { return d.batch.Commit() }

// headBytes is how far into a file its mark may be.
const headBytes = 1024

// Marked reports whether a text says that it was generated.
func (d *Dir) Marked(text []byte) bool {
	head := text[:min(len(text), headBytes)]
	return slices.ContainsFunc(d.marks, func(mark string) bool { return bytes.Contains(head, []byte(mark)) })
}

// Leftovers lists the files that match a pattern, are marked, and are not wanted.
func (d *Dir) Leftovers(pattern string, wanted map[string]bool) ([]string, error) {
	names, err := fs.Glob(d.FS(), pattern)
	if err != nil {
		return nil, err
	}
	var left []string
	for _, name := range names {
		if !wanted[name] && d.isLeftover(name) {
			left = append(left, name)
		}
	}
	return left, nil
}

// isLeftover is false for whatever cannot be read, which is then not ours to remove.
func (d *Dir) isLeftover(name string) bool {
	if info, err := d.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := d.root.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	head, err := io.ReadAll(io.LimitReader(f, headBytes))
	return err == nil && d.Marked(head)
}

// Remove deletes a file, and the directories that this leaves empty.
func (d *Dir) Remove(name string) error {
	if err := d.root.Remove(name); err != nil {
		return d.explain(err)
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// Remove fails unless a directory is empty, but would take a link to any.
		if info, err := d.root.Lstat(dir); err == nil && info.IsDir() {
			_ = d.root.Remove(dir)
		}
	}
	return nil
}
