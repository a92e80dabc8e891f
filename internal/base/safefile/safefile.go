// Package safefile is the one way in which files are written: each is always whole, old or new.
//
// All files of a batch are first written beside their places, and only then renamed,
// so a full disk, a refusal or an interrupt changes none.
package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// File is new content for a path, whose directory exists.
type File struct {
	Path string
	Data []byte

	// MayReplace is shown what the path holds now, if it exists, and returns why that must stay.
	// Without it nothing is replaced.
	MayReplace func(old []byte) error
}

// Always is the MayReplace of a folder that holds no file but ours.
func Always([]byte) error { return nil }

// Write replaces or creates the files together. The notes say what a new file could not take over from the old.
func Write(ctx context.Context, files ...File) (notes []string, err error) {
	var batch Batch
	defer batch.Discard()
	for _, file := range files {
		if err := batch.Add(ctx, file); err != nil {
			return nil, err
		}
	}
	return batch.Commit()
}

// Batch is files that take their places together. Its zero value is empty, and it is safe for concurrent use.
type Batch struct {
	mu     sync.Mutex
	staged []staged
	notes  []string
	swept  map[string]bool
}

type staged struct{ name, target, temporary string }

// Add writes a file beside its place.
func (b *Batch) Add(ctx context.Context, file File) error {
	err := context.Cause(ctx)
	if err == nil {
		err = b.stage(file)
	}
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // Its path is the temporary one.
	}
	return fmt.Errorf("cannot write %s: %w; no file was changed", file.Path, err)
}

func (b *Batch) stage(file File) error {
	target, old, err := inspect(file)
	if err != nil {
		return err
	}
	out, err := createTemporary(filepath.Dir(target), old != nil)
	if err != nil {
		return err
	}
	var lost []string
	_, err = out.Write(file.Data)
	if err == nil && old != nil {
		lost = inherit(out, target, old)
		err = out.Chmod(old.Mode())
	}
	err = errors.Join(err, out.Sync(), out.Close())

	b.mu.Lock()
	defer b.mu.Unlock()
	b.staged = append(b.staged, staged{file.Path, target, out.Name()})
	for _, loss := range lost {
		b.notes = append(b.notes, file.Path+" "+loss)
	}
	if dir := filepath.Dir(target); !b.swept[dir] {
		if b.swept == nil {
			b.swept = map[string]bool{}
		}
		b.swept[dir] = true
		sweep(dir)
	}
	return err
}

// inspect finds the file that a path leads to, since renaming onto a link would replace the link.
// old is nil if there is none yet.
func inspect(file File) (target string, old fs.FileInfo, err error) {
	if _, err := os.Lstat(file.Path); errors.Is(err, fs.ErrNotExist) {
		return file.Path, nil, nil
	}
	if target, err = filepath.EvalSymlinks(file.Path); err != nil {
		return "", nil, err
	}
	old, err = os.Stat(target)
	switch {
	case err != nil:
		return "", nil, err
	case !old.Mode().IsRegular():
		return "", nil, errors.New("it is not a regular file")
	case old.Mode().Perm()&0o222 == 0:
		return "", nil, errors.New("it is read-only")
	case file.MayReplace == nil:
		return "", nil, fs.ErrExist
	}
	data, err := os.ReadFile(target)
	if err != nil {
		return "", nil, err
	}
	return target, old, file.MayReplace(data)
}

// Commit puts the files in their places, in the order in which they were added.
func (b *Batch) Commit() (notes []string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	temporaries.Lock()
	defer temporaries.Unlock()
	for ; len(b.staged) > 0; b.staged = b.staged[1:] {
		next := b.staged[0]
		if err := os.Rename(next.temporary, next.target); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w; it and the files after it are as they were", next.name, err)
		}
		delete(temporaries.paths, next.temporary)
	}
	return b.notes, nil
}

// Discard removes what was added and not committed.
func (b *Batch) Discard() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, s := range b.staged {
		Remove(s.temporary)
	}
	b.staged = nil
}
