package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/files"
)

// Find returns the configuration file for a run on some paths, or "". It is the nearest one in or above the working
// directory, up to the top of the checkout. If the paths all lie in another checkout, it is that checkout's file.
func Find(paths []string) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	own, other := files.Checkout(files.RealPath(here)), sharedCheckout(paths)
	if other == "" || other == own {
		return nearest(here)
	}
	start := files.RealPath(paths[0])
	if !files.Within(start, other) {
		start = other
	} else if info, err := os.Stat(start); err != nil || !info.IsDir() {
		start = filepath.Dir(start)
	}
	path, err := nearest(start)
	if isSubmodule := own != "" && files.Within(other, own); isSubmodule && path == "" && err == nil {
		return nearest(here)
	}
	return path, err
}

// sharedCheckout is the checkout that holds all of the paths, or "".
func sharedCheckout(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	top := files.RepositoryOf(paths[0])
	if slices.ContainsFunc(paths[1:], func(path string) bool { return files.RepositoryOf(path) != top }) {
		return ""
	}
	return files.Checkout(top)
}

// nearest searches upwards from an absolute directory, and stops at the top of its checkout.
func nearest(dir string) (string, error) {
	top := files.Checkout(files.RealPath(dir))
	if top != "" {
		dir = files.RealPath(dir) // A link may lead into the middle of the checkout.
	}
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, Name)
		_, err := os.Stat(path)
		switch {
		case err == nil:
			return shortName(path), nil
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
			return "", err
		case dir == top || dir == filepath.Dir(dir):
			return "", nil
		}
	}
}

// shortName spells a file from the working directory, as messages show it.
func shortName(path string) string {
	if relative, err := filepath.Rel(files.RealPath("."), files.RealName(path)); err == nil {
		return relative
	}
	return path
}
