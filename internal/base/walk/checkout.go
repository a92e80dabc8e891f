package walk

import (
	"os"
	"path/filepath"
	"strings"
)

// FromTop names a file from the top of its repository, as a code host does. That is the checkout around the working
// directory, or else the one around the file, a CI job's directory or the working directory, whichever holds it first.
// A file outside them all, and a name that is no file's, such as stdin, stay as they are.
func FromTop(file string) string {
	file = filepath.Clean(file)
	first, _, _ := strings.Cut(file, string(filepath.Separator))
	if _, err := os.Lstat(first); err != nil && !filepath.IsAbs(file) {
		return file
	}
	here := RealPath(".")
	path := filepath.Join(RealPath(filepath.Dir(file)), filepath.Base(file))
	tops := []string{
		checkoutAround(here), checkoutAround(path), os.Getenv("CI_PROJECT_DIR"), os.Getenv("GITHUB_WORKSPACE"), here,
	}
	for _, top := range tops {
		if top == "" {
			continue
		}
		if inside, err := filepath.Rel(RealPath(top), path); err == nil && filepath.IsLocal(inside) {
			return inside
		}
	}
	return file
}

// checkoutAround is the nearest directory, from an absolute path upwards, that has a .git, or "".
func checkoutAround(path string) string {
	if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
		return path
	}
	if parent := filepath.Dir(path); parent != path {
		return checkoutAround(parent)
	}
	return ""
}
