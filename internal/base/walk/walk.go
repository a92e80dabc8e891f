// Package walk lists the files of a directory that may hold manifests, honouring .gitignore and excludes.
package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// File is a file that was found, or a file or directory that was passed over.
type File struct {
	Path    string // as reached from the path that was given
	Real    string // absolute, without symbolic links
	Skipped string // the reason, if it was passed over
}

// ErrSkipLink has a walk leave out a link, and go on.
var ErrSkipLink = errors.New("skip this link")

// Walker walks directories. Over all its walks it enters each directory once. Its zero value excludes nothing.
type Walker struct {
	Exclude     Patterns
	NoGitignore bool

	// Admit may refuse to follow a link. Any error but ErrSkipLink ends the walk.
	Admit func(path string) error

	// Lenient, unless it is 0, has a walk pass over what it cannot read, and stop after so many directories.
	Lenient int

	Notes []string // on what could not be found out

	entered map[string]bool
	indexes map[string]map[string]tracking // by repository
}

// directory is one that is about to be read.
type directory struct {
	path, real string
	logical    string     // absolute, but through the links that the walk followed: what patterns see
	ignores    []Patterns // outermost first
	repository string     // the top of its checkout, or ""
	ignored    bool       // only what git tracks counts in it
}

type walk struct {
	*Walker
	root  string // logical
	files []File
	links []directory
}

// Walk lists YAML and JSON files, and kustomizations, in lexical order. Links to
// directories are followed last, so that a file goes by its own name where it can.
func (w *Walker) Walk(root string) ([]File, error) {
	if w.entered == nil {
		w.entered, w.indexes = map[string]bool{}, map[string]map[string]tracking{}
	}
	top := directory{path: filepath.Clean(root), real: RealPath(root)}
	top.logical = top.real
	if !w.NoGitignore {
		var err error
		top.ignores, err = ignoresAbove(top.real)
		if err != nil {
			return nil, err
		}
		if len(top.ignores) > 0 {
			top.repository = top.ignores[0].base
		}
	}
	state := walk{Walker: w, root: top.logical, links: []directory{top}}
	for i := 0; i < len(state.links); i++ {
		if err := state.enter(state.links[i]); err != nil {
			return nil, err
		}
	}
	return state.files, nil
}

// Entered reports whether a walk has read the directory with this real path.
func (w *Walker) Entered(dir string) bool { return w.entered[dir] }

func (w *walk) enter(dir directory) error {
	if w.entered[dir.real] {
		return nil
	}
	w.entered[dir.real] = true
	if w.Lenient > 0 && len(w.entered) > w.Lenient {
		return nil
	}
	entries, err := os.ReadDir(dir.path)
	if err != nil && w.Lenient == 0 {
		return err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if !w.NoGitignore && has(".git") {
		dir.repository, dir.ignored = dir.logical, false
		dir.ignores, err = withIgnores(nil, dir.logical, ".git/info/exclude")
		if err != nil {
			return err
		}
	}
	if !w.NoGitignore && has(".gitignore") {
		dir.ignores, err = withIgnores(dir.ignores, dir.logical, ".gitignore")
		if err != nil {
			return err
		}
	}
	for _, entry := range entries {
		if entry.Name() != ".git" && (!entry.Type().IsRegular() || mayHoldManifests(entry.Name())) {
			if err := w.visit(&dir, entry); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) visit(dir *directory, entry fs.DirEntry) error {
	name, mode := entry.Name(), entry.Type()
	file := File{Path: join(dir.path, name), Real: join(dir.real, name)}
	if strings.HasSuffix(file.Real, file.Path) {
		file.Path = file.Real[len(file.Real)-len(file.Path):] // One string for both, in walks of many thousands.
	}
	logical, isLink := file.Real, mode&fs.ModeSymlink != 0
	if dir.logical != dir.real {
		logical = join(dir.logical, name)
	}
	if isLink {
		if target, err := os.Stat(file.Path); err == nil {
			mode, file.Real = target.Mode().Type(), RealPath(file.Path)
		}
	}
	if !mode.IsDir() && !mayHoldManifests(name) {
		return nil
	}
	kept := tracked
	if dir.ignored || ignored(dir.ignores, logical, mode.IsDir()) {
		kept = w.trackingOf(dir.repository, logical)
	}
	below := directory{file.Path, file.Real, logical, dir.ignores, dir.repository, kept == holdsTracked}
	switch {
	case w.excluded(logical, mode.IsDir()):
		file.Skipped = "excluded"
	case kept == untracked:
		file.Skipped = "ignored by .gitignore"
	case mode.IsDir() && !isLink:
		return w.enter(below)
	case mode.IsDir() && Within(dir.real, file.Real):
		file.Skipped = "a link to a directory that contains it"
	case mode.IsDir():
		return w.follow(file.Path, func() { w.links = append(w.links, below) })
	case mode&fs.ModeSymlink != 0:
		file.Skipped = "a broken link"
	case !mode.IsRegular():
		file.Skipped = "not a regular file"
	case isLink:
		return w.follow(file.Path, func() { w.files = append(w.files, file) })
	}
	w.files = append(w.files, file)
	return nil
}

// follow calls add if the link is admitted.
func (w *walk) follow(link string, add func()) (err error) {
	if w.Admit != nil {
		err = w.Admit(link)
	}
	if err == nil {
		add()
	} else if errors.Is(err, ErrSkipLink) {
		return nil
	}
	return err
}

// excluded tries a path from the patterns' base, from the root of the walk, and whole.
func (w *walk) excluded(logical string, isDir bool) bool {
	if len(w.Exclude.list) == 0 {
		return false
	}
	fromRoot := Patterns{base: w.root}
	for _, spelling := range []string{w.Exclude.relative(logical), fromRoot.relative(logical), strings.TrimPrefix(filepath.ToSlash(logical), "/")} {
		if excluded, decided := w.Exclude.decide(spelling, isDir); decided {
			return excluded
		}
	}
	return false
}

func ignored(ignores []Patterns, logical string, isDir bool) bool {
	for i := len(ignores) - 1; i >= 0; i-- {
		if excluded, decided := ignores[i].decide(ignores[i].relative(logical), isDir); decided {
			return excluded
		}
	}
	return false
}

// ignoresAbove reads the ignore files from the top of the repository down to a directory's parent.
func ignoresAbove(dir string) ([]Patterns, error) {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
		return withIgnores(nil, dir, ".git/info/exclude")
	}
	parent := filepath.Dir(dir)
	if parent == dir {
		return nil, nil
	}
	above, err := ignoresAbove(parent)
	if above == nil { // Outside a repository, the files above mean nothing.
		return nil, err
	}
	return withIgnores(above, parent, ".gitignore")
}

// withIgnores adds the patterns of a file, which need not exist. Like git, it follows no link to a .gitignore.
func withIgnores(above []Patterns, dir, name string) ([]Patterns, error) {
	path := filepath.Join(dir, name)
	var data []byte
	info, err := os.Lstat(path)
	if err == nil && (info.Mode().IsRegular() || name != ".gitignore") {
		data, err = os.ReadFile(path)
	}
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	lines := strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n")
	patterns, _ := newPatterns(dir, lines, "") // Git passes over a bad pattern too.
	return append(slices.Clip(above), patterns), nil
}

func mayHoldManifests(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml" || extension == ".json" || name == "Kustomization"
}

// join is filepath.Join for a clean directory and a bare name.
func join(dir, name string) string {
	switch {
	case dir == ".":
		return name
	case os.IsPathSeparator(dir[len(dir)-1]):
		return dir + name
	}
	return dir + string(filepath.Separator) + name
}

// Within reports whether a clean path is a directory or lies under it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}
