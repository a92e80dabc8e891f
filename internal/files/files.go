// Package files is the one file system through which input is read: the disk, a git revision, or either of those under
// unsaved files. It resolves links, enforces the boundary of the checkout, applies ignore files and decodes text.
//
// A path is absolute and has no symbolic links, so it identifies a file however the user spelt it. A git revision lies at
// the same paths as its work tree. A name is the spelling that the user sees.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Kind is what lies at a path.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota
	Regular
	Directory
	Link
	Special // a pipe, a socket or a device
)

// Entry is one name in a directory. A link is not followed.
type Entry struct {
	Name string
	Kind Kind
}

// File is the content of a file, which nobody may change.
type File struct {
	Path, Name string
	Data       []byte
	IsStream   bool // it came through a pipe, and so cannot be edited
}

// Text is the content as UTF-8, without a byte-order mark.
func (f *File) Text() []byte { return tree.Decode(f.Data) }

// IsEncrypted reports whether git-crypt has locked the file.
func (f *File) IsEncrypted() bool { return bytes.HasPrefix(f.Data, []byte("\x00GITCRYPT\x00")) }

// MaxBytes limits one file or pipe, since its text is held in memory.
const MaxBytes = 1 << 30

// ErrTooLarge is in the chain of the error for a file that passes MaxBytes.
var ErrTooLarge = fmt.Errorf("is larger than the limit of %d GiB", MaxBytes>>30)

// FS reads each file at most once. It is safe for concurrent use, once the user's paths have been added.
type FS struct {
	store    store
	boundary *Boundary
	workDir  string
	names    *names
	streams  map[string]*File // the pipes that the user named, by path

	resolved sync.Map // from an absolute spelling to its target
	read     sync.Map // from a path to a func() (*File, error)
	derived  sync.Map // what Derive has computed
}

// Disk is the file system of this machine, within a boundary.
func Disk(boundary *Boundary) *FS {
	workDir := RealPath(".")
	return &FS{store: disk{}, boundary: boundary, workDir: workDir, names: newNames(workDir), streams: map[string]*File{}}
}

// with is the same boundary, names and pipes over another store.
func (f *FS) with(s store) *FS {
	return &FS{store: s, boundary: f.boundary, workDir: f.workDir, names: f.names, streams: f.streams}
}

// Boundary says what may be read.
func (f *FS) Boundary() *Boundary { return f.boundary }

// WorkDir is the path of the working directory.
func (f *FS) WorkDir() string { return f.workDir }

// Add returns the path of a file or directory that the user has named, and remembers the spelling.
// A pipe is read at once, since it can be read only once.
func (f *FS) Add(name string) (path string, err error) {
	info, err := os.Stat(name)
	if err != nil && !f.IsFile(name) { // An unsaved file need not be on the disk.
		return "", err
	}
	path = f.Path(name)
	if err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return path, f.addPipe(path, name)
	}
	f.names.add(path, name)
	return path, f.boundary.admit(path, name)
}

func (f *FS) addPipe(path, name string) error {
	if f.streams[path] != nil {
		return nil
	}
	pipe, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(f.addStream(path, name, pipe), pipe.Close())
}

// Stdin is both the path and the name of standard input.
const Stdin = "stdin"

// AddStdin reads standard input, unless that has been done.
func (f *FS) AddStdin(r io.Reader) error {
	switch {
	case f.streams[Stdin] != nil:
		return nil
	case r == nil:
		return errors.New("the path - is standard input, and there is none")
	}
	return f.addStream(Stdin, Stdin, r)
}

func (f *FS) addStream(path, name string, r io.Reader) error {
	data, err := ReadAll(name, r)
	f.streams[path] = &File{Path: path, Name: name, Data: data, IsStream: true}
	return err
}

// IsStream reports whether a path is that of a pipe.
func (f *FS) IsStream(path string) bool { return f.streams[path] != nil }

// ReadAll reads a stream of at most MaxBytes.
func ReadAll(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("%s %w", name, ErrTooLarge)
	}
	return data, nil
}

// target is where a spelling leads.
type target struct {
	path string
	kind Kind
}

// Path resolves the links in as much of a name or a path as exists.
func (f *FS) Path(name string) string { return f.resolve(name).path }

// Kind says what a name or a path leads to. A broken link leads to nothing.
func (f *FS) Kind(name string) Kind { return f.resolve(name).kind }

// Exists reports whether a name or a path leads to anything.
func (f *FS) Exists(name string) bool { return f.Kind(name) != Absent }

// IsDir reports whether a name or a path leads to a directory.
func (f *FS) IsDir(name string) bool { return f.Kind(name) == Directory }

// IsFile reports whether a name or a path leads to a regular file.
func (f *FS) IsFile(name string) bool { return f.Kind(name) == Regular }

func (f *FS) resolve(name string) target {
	if f.streams[name] != nil {
		return target{name, Regular}
	}
	if !filepath.IsAbs(name) {
		name = f.workDir + string(filepath.Separator) + name // Join would take a .. back over a link.
	}
	const mostLinks = 40
	return f.follow(filepath.FromSlash(name), mostLinks)
}

func (f *FS) follow(absolute string, linksLeft int) target {
	if known, ok := f.resolved.Load(absolute); ok {
		return known.(target)
	}
	dir, base := filepath.Split(strings.TrimRight(absolute, string(filepath.Separator)))
	if base == "" {
		return target{filepath.Clean(absolute), Directory}
	}
	parent := f.follow(dir, linksLeft)
	found := target{path: filepath.Join(parent.path, base)}
	if parent.kind == Directory || base == ".." {
		found.kind = f.store.kind(found.path)
	}
	if found.kind == Link {
		destination, err := f.store.link(found.path)
		switch {
		case err != nil || linksLeft == 0:
			found.kind = Absent
		case filepath.IsAbs(destination):
			found = f.follow(destination, linksLeft-1)
		default:
			found = f.follow(parent.path+string(filepath.Separator)+destination, linksLeft-1)
		}
	}
	f.resolved.Store(absolute, found)
	return found
}

// Admit refuses a name or a path that leads outside the boundary. It need not exist.
func (f *FS) Admit(name string) error {
	if !filepath.IsAbs(name) && f.streams[name] == nil {
		return f.boundary.admit(f.Path(name), name)
	}
	if f.boundary.allows(f.Path(name)) || f.IsStream(f.Path(name)) {
		return nil
	}
	return f.boundary.refusal(f.Name(filepath.Clean(name)))
}

// ReadDir lists a directory in lexical order.
func (f *FS) ReadDir(name string) ([]Entry, error) {
	if err := f.Admit(name); err != nil {
		return nil, err
	}
	dir := f.Path(name)
	entries, err := f.store.list(dir)
	return entries, f.named(err, dir)
}

// Read reads a regular file within the boundary.
func (f *FS) Read(name string) (*File, error) {
	found := f.resolve(name)
	if stream := f.streams[found.path]; stream != nil {
		return stream, nil
	}
	if err := f.Admit(name); err != nil {
		return nil, err
	}
	switch found.kind {
	case Absent:
		return nil, &fs.PathError{Op: "open", Path: f.Name(found.path), Err: fs.ErrNotExist}
	case Regular:
		return f.ReadListed(found.path)
	}
	return nil, fmt.Errorf("%s is not a regular file", f.Name(found.path))
}

// ReadListed is Read for the path of a file that a walk has listed, which needs no second look at its links.
func (f *FS) ReadListed(path string) (*File, error) {
	if stream := f.streams[path]; stream != nil {
		return stream, nil
	}
	read, ok := f.read.Load(path)
	if !ok {
		read, _ = f.read.LoadOrStore(path, sync.OnceValues(func() (*File, error) {
			data, err := f.store.read(path)
			if err != nil {
				return nil, f.named(err, path)
			}
			return &File{Path: path, Name: f.Name(path), Data: data}, nil
		}))
	}
	return read.(func() (*File, error))()
}

// Forget frees the content of a file that was read only to be classified.
func (f *FS) Forget(path string) { f.read.Delete(path) }

// named spells the path in an error as the user would.
func (f *FS) named(err error, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: failure.Op, Path: f.Name(path), Err: failure.Err}
	} else if err != nil {
		return fmt.Errorf("%s %w", f.Name(path), err)
	}
	return nil
}
