package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// Found is a file that a walk found, or a file or directory that it passed over.
type Found struct {
	Path    string
	Name    string // only where it was passed over or refused: as reached from the directory that was walked
	Skipped string // the reason, if it was passed over
	Refusal error  // set for a link that leads outside the boundary
}

// Walker lists the files of directories. Over all its walks it enters each directory once.
type Walker struct {
	FS          *FS
	Wants       func(name string) bool // says which files to list, by their own name; by default MayHoldManifests
	Exclude     Patterns
	NoGitignore bool

	// Lenient, unless it is 0, has a walk pass over what it cannot read, and stop after so many directories.
	Lenient int

	Notes []string // on what could not be found out

	entered map[string]bool
	indexes map[string]map[string]tracking // by checkout
}

// directory is one that is about to be read.
type directory struct {
	name, path string
	logical    string     // absolute, but through the links that the walk followed: what patterns see
	ignores    []Patterns // outermost first
	checkout   string     // the top of the checkout that holds it, or ""
	ignored    bool       // only what git tracks counts in it
}

// walk is the state of one call of Walk.
type walk struct {
	*Walker
	root  string
	found []Found
	links []directory
	seen  map[string]string // the names of the links that were followed, by the path that they lead to
}

// Walk lists the files below a directory in lexical order. Links to directories are followed last, so that a file
// goes by its own name where it can.
func (w *Walker) Walk(root string) ([]Found, error) {
	if w.entered == nil {
		w.entered, w.indexes = map[string]bool{}, map[string]map[string]tracking{}
	}
	if w.Wants == nil {
		w.Wants = MayHoldManifests
	}
	top := directory{path: w.FS.Path(root)}
	top.name, top.logical = filepath.Clean(w.FS.Name(top.path)), top.path
	if !w.NoGitignore {
		var err error
		top.ignores, err = w.FS.ignoresAbove(top.path)
		if err != nil {
			return nil, err
		}
		top.checkout = checkoutOf(w.FS.store, top.path)
	}
	state := walk{Walker: w, root: top.path, links: []directory{top}, seen: map[string]string{}}
	for i := 0; i < len(state.links); i++ {
		if dir := state.links[i]; i > 0 && !w.entered[dir.path] {
			w.FS.names.add(dir.path, dir.name)
		}
		if err := state.enter(state.links[i]); err != nil {
			return nil, err
		}
	}
	for path, name := range state.seen {
		if !w.entered[filepath.Dir(path)] || !w.Wants(filepath.Base(path)) {
			w.FS.names.add(path, name)
		}
	}
	return state.found, nil
}

// Entered reports whether a walk has read the directory at a path.
func (w *Walker) Entered(dir string) bool { return w.entered[dir] }

func (w *walk) enter(dir directory) error {
	if w.entered[dir.path] {
		return nil
	}
	w.entered[dir.path] = true
	if w.Lenient > 0 && len(w.entered) > w.Lenient {
		return nil
	}
	entries, err := w.FS.store.list(dir.path)
	if err != nil && w.Lenient == 0 {
		return w.FS.named(err, dir.path)
	}
	if err := w.readIgnores(&dir, entries); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name == ".git" || entry.Kind == Regular && !w.Wants(entry.Name) {
			continue
		}
		if err := w.visit(&dir, entry); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) readIgnores(dir *directory, entries []Entry) (err error) {
	has := func(name string) bool {
		return !w.NoGitignore && slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == name })
	}
	if has(".git") {
		dir.checkout, dir.ignored = dir.logical, false
		dir.ignores, err = w.FS.withIgnores(nil, dir.logical, gitExcludes)
	}
	if has(gitignore) && err == nil {
		dir.ignores, err = w.FS.withIgnores(dir.ignores, dir.logical, gitignore)
	}
	return err
}

func (w *walk) visit(dir *directory, entry Entry) error {
	path, kind, isLink := join(dir.path, entry.Name), entry.Kind, entry.Kind == Link
	logical := path
	if dir.logical != dir.path {
		logical = join(dir.logical, entry.Name)
	}
	if isLink && w.FS.Exists(path) {
		path, kind = w.FS.Path(path), w.FS.Kind(path)
	}
	if kind != Directory && !w.Wants(entry.Name) {
		return nil
	}
	kept := tracked
	if dir.ignored || isIgnored(dir.ignores, logical, kind == Directory) {
		kept = w.trackingOf(dir.checkout, logical)
	}
	name := func() string { return join(dir.name, entry.Name) }
	if reason := w.whySkipped(dir, path, logical, kind, kept); reason != "" {
		w.found = append(w.found, Found{Path: join(dir.path, entry.Name), Name: name(), Skipped: reason})
		return nil
	}
	if isLink && !w.FS.boundary.allows(path) {
		w.found = append(w.found, Found{Path: join(dir.path, entry.Name), Name: name(), Refusal: w.FS.boundary.refusal(name())})
		return nil
	}
	if kind == Regular {
		w.found = append(w.found, Found{Path: path})
		if isLink && w.seen[path] == "" {
			w.seen[path] = name()
		}
		return nil
	}
	below := directory{name(), path, logical, dir.ignores, dir.checkout, kept == holdsTracked}
	if isLink {
		w.links = append(w.links, below)
		return nil
	}
	return w.enter(below)
}

func (w *walk) whySkipped(dir *directory, path, logical string, kind Kind, kept tracking) string {
	switch {
	case w.isExcluded(logical, kind == Directory):
		return Excluded
	case kept == untracked:
		return Ignored
	case kind == Directory && Within(dir.path, path):
		return "a link to a directory that contains it"
	case kind == Link:
		return "a broken link"
	case kind == Special:
		return "not a regular file"
	}
	return ""
}

// The reasons to skip a file that --exclude matches, and one that git ignores.
const (
	Excluded = "excluded"
	Ignored  = "ignored by .gitignore"
)

// isExcluded tries a path from the patterns' base, from the root of the walk, and whole.
func (w *walk) isExcluded(logical string, isDir bool) bool {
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
