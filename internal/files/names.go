package files

import (
	"os"
	"path/filepath"
	"sync"
)

// names remembers how the user spelt paths.
type names struct {
	workDir string

	mu       sync.RWMutex
	spelt    map[string]string // by path: what the user named, and the links that walks followed
	absolute bool              // the first path that the user named was absolute
}

func newNames(workDir string) *names { return &names{workDir: workDir, spelt: map[string]string{}} }

func (n *names) add(path, name string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.spelt) == 0 {
		n.absolute = filepath.IsAbs(name)
	}
	if _, known := n.spelt[path]; !known {
		n.spelt[path] = name
	}
}

// Name spells a path as the user would: from the nearest directory that they named, or else from the working directory.
func (f *FS) Name(path string) string {
	if stream := f.streams[path]; stream != nil {
		return stream.Name
	}
	n := f.names
	n.mu.RLock()
	defer n.mu.RUnlock()
	if name, ok := n.spelt[path]; ok {
		return name
	}
	for end := len(path) - 1; end > 0; end-- {
		if !os.IsPathSeparator(path[end]) {
			continue
		}
		if name, ok := n.spelt[path[:end]]; ok {
			return join(filepath.Clean(name), path[end+1:])
		}
	}
	if relative, err := filepath.Rel(n.workDir, path); err == nil && !n.absolute {
		return relative
	}
	return path
}

// HostNames names files as a code host does. It remembers what it has seen of the disk, so it serves one run, on one
// goroutine. The zero value is ready.
type HostNames struct {
	disk      *FS
	checkouts map[string]string // by directory
}

// FromTop names a file from the top of its repository, with slashes. The top is the checkout around the working
// directory, or else the one around the file, a CI job's directory or the working directory, whichever holds the file
// first. A file outside them all, and a name that is no file's, such as stdin, stay as they are.
func (h *HostNames) FromTop(name string) string {
	if h.disk == nil {
		h.disk, h.checkouts = &FS{store: disk{}, workDir: RealPath(".")}, map[string]string{}
	}
	name = filepath.Clean(name)
	if !filepath.IsAbs(name) && h.disk.Kind(firstElement(name)) == Absent {
		return filepath.ToSlash(name)
	}
	here, dir := h.disk.workDir, h.disk.Path(filepath.Dir(name))
	for _, top := range []string{h.checkout(here), h.checkout(dir), os.Getenv("CI_PROJECT_DIR"), os.Getenv("GITHUB_WORKSPACE"), here} {
		if top == "" {
			continue
		}
		if inside, err := filepath.Rel(h.disk.Path(top), filepath.Join(dir, filepath.Base(name))); err == nil && filepath.IsLocal(inside) {
			return filepath.ToSlash(inside)
		}
	}
	return filepath.ToSlash(name)
}

func (h *HostNames) checkout(dir string) string {
	if _, known := h.checkouts[dir]; !known {
		h.checkouts[dir] = Checkout(dir)
	}
	return h.checkouts[dir]
}

// Mount lets a downloaded file or directory be read, under the name of its address.
func (f *FS) Mount(dir, name string) (path string) {
	path = f.Path(dir)
	f.boundary.Allow(path)
	f.names.add(path, name)
	return path
}
