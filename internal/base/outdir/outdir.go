// Package outdir keeps generated files in a directory, and touches nothing outside it.
package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// File is one generated file.
type File struct {
	Name string // relative, with forward slashes
	Data []byte
}

// Dir is an open directory. No name and no symbolic link leads out of it.
type Dir struct{ root *os.Root }

// Create opens a directory, making it if need be.
func Create(name string) (*Dir, error) {
	if err := os.MkdirAll(name, 0o777); err != nil {
		return nil, err
	}
	return Open(name)
}

// Open opens a directory that exists.
func Open(name string) (*Dir, error) {
	root, err := os.OpenRoot(name)
	return &Dir{root}, err
}

// Close releases the directory.
func (d *Dir) Close() { _ = d.root.Close() }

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

// Compare tells whether the disk has the file as it should be. Line ends that git has changed do not count.
func (d *Dir) Compare(f File) (State, error) {
	data, err := d.root.ReadFile(f.Name)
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

// Write writes a file unless it is current, so that watchers see only real changes. It is safe for concurrent use.
func (d *Dir) Write(f File) error {
	if state, err := d.Compare(f); err != nil || state == Current {
		return err
	}
	if err := d.root.MkdirAll(path.Dir(f.Name), 0o777); err != nil {
		return d.explain(err)
	}
	return d.explain(d.root.WriteFile(f.Name, f.Data, 0o666))
}

// Leftovers lists the files that match a pattern, have the mark near their start, and are not wanted.
func (d *Dir) Leftovers(pattern, mark string, wanted map[string]bool) ([]string, error) {
	names, err := fs.Glob(d.FS(), pattern)
	if err != nil {
		return nil, err
	}
	var left []string
	for _, name := range names {
		if !wanted[name] && d.marked(name, mark) {
			left = append(left, name)
		}
	}
	return left, nil
}

// marked is false for whatever cannot be read, which is then not ours to remove.
func (d *Dir) marked(name, mark string) bool {
	if info, err := d.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := d.root.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	head, err := io.ReadAll(io.LimitReader(f, 1024))
	return err == nil && bytes.Contains(head, []byte(mark))
}

// Remove deletes a file, and its directory if that leaves it empty.
func (d *Dir) Remove(name string) error {
	if err := d.root.Remove(name); err != nil {
		return d.explain(err)
	}
	_ = d.root.Remove(path.Dir(name)) // It fails unless empty.
	return nil
}
