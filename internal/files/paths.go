package files

import (
	"os"
	"path/filepath"
	"strings"
)

// RealPath is absolute and, as far as the name exists on the disk, free of symbolic links.
func RealPath(name string) string {
	if !filepath.IsAbs(name) {
		here, _ := filepath.Abs(".") // Without a working directory the name stays relative, and leads nowhere.
		name = here + string(filepath.Separator) + name
	}
	return (&FS{store: disk{}}).Path(name)
}

// RealName is the real path of a file's directory, with the file's own name, which may be that of a link.
func RealName(name string) string {
	return filepath.Join(RealPath(filepath.Dir(name)), filepath.Base(name))
}

// Checkout is the top of the git checkout that a path lies in, or "".
func Checkout(path string) string { return checkoutOf(disk{}, path) }

func checkoutOf(s store, path string) (top string) {
	anyAbove(path, func(dir string) bool {
		if s.kind(join(dir, ".git")) != Absent {
			top = dir
		}
		return top != ""
	})
	return top
}

// anyAbove reports whether a test holds for a path or for one of the directories above it, the nearest first.
func anyAbove(path string, holds func(string) bool) bool {
	for !holds(path) {
		parent := filepath.Dir(path)
		if parent == path {
			return false
		}
		path = parent
	}
	return true
}

// Within reports whether a clean path is a directory or lies under it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// Under is the path that a slash-separated name has in a directory, which the name cannot leave.
func Under(dir, name string) string {
	return filepath.Join(dir, filepath.Clean(string(filepath.Separator)+filepath.FromSlash(name)))
}

// MayHoldManifests reports whether a file is named as YAML, JSON or a kustomization.
func MayHoldManifests(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml" || extension == ".json" || filepath.Base(name) == "Kustomization"
}

// join is filepath.Join for a clean directory and a clean relative name.
func join(dir, name string) string {
	switch {
	case dir == ".":
		return name
	case os.IsPathSeparator(dir[len(dir)-1]):
		return dir + name
	}
	return dir + string(filepath.Separator) + name
}

func firstElement(name string) string {
	first, _, _ := strings.Cut(name, string(filepath.Separator))
	return first
}

// SharedElements counts the elements with which two paths both start.
func SharedElements(a, b string) (shared int) {
	x, y := strings.Split(filepath.ToSlash(a), "/"), strings.Split(filepath.ToSlash(b), "/")
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	return shared
}
