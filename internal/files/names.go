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

// FromTop names a file from the top of its repository, with slashes, as a code host does. The top is the checkout around
// the working directory, or else the one around the file, a CI job's directory or the working directory, whichever holds
// the file first. A file outside them all, and a name that is no file's, such as stdin, stay as they are.
func FromTop(name string) string {
	name = filepath.Clean(name)
	if _, err := os.Lstat(firstElement(name)); err != nil && !filepath.IsAbs(name) {
		return filepath.ToSlash(name)
	}
	here, path := RealPath("."), RealName(name)
	for _, top := range []string{checkoutOf(disk{}, here), checkoutOf(disk{}, path), os.Getenv("CI_PROJECT_DIR"), os.Getenv("GITHUB_WORKSPACE"), here} {
		if top == "" {
			continue
		}
		if inside, err := filepath.Rel(RealPath(top), path); err == nil && filepath.IsLocal(inside) {
			return filepath.ToSlash(inside)
		}
	}
	return filepath.ToSlash(name)
}

// Mount lets a downloaded file or directory be read, under the name of its address.
func (f *FS) Mount(dir, name string) (path string) {
	path = f.Path(dir)
	f.boundary.Allow(path)
	f.names.add(path, name)
	return path
}
