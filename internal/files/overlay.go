package files

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
)

// WithUnsaved is the file system with other contents for some files, which are given by their names or paths.
// The files need not exist.
func (f *FS) WithUnsaved(contents map[string][]byte) *FS {
	o := newOverlay(f.store)
	for name, data := range contents {
		o.put(f.Path(name), Regular, func() ([]byte, error) { return data, nil })
	}
	return f.with(o)
}

// overlay is a store that adds, replaces and hides files of another.
type overlay struct {
	below    store
	nodes    map[string]node
	children map[string][]string // by directory, the names of the nodes in it
	hidden   map[string]bool     // with all that lies below them, apart from nodes
	thinned  map[string]bool     // the directories above hidden files, which vanish if nothing is left in them
	hides    func(path string) bool
}

// node is a file, a link or a directory of an overlay.
type node struct {
	kind    Kind
	content func() ([]byte, error) // of a link, its destination
}

func newOverlay(below store) *overlay {
	return &overlay{
		below: below, nodes: map[string]node{}, children: map[string][]string{}, hidden: map[string]bool{}, thinned: map[string]bool{},
		hides: func(string) bool { return false },
	}
}

func (o *overlay) put(path string, kind Kind, content func() ([]byte, error)) {
	_, known := o.nodes[path]
	o.nodes[path] = node{kind, content}
	if dir := filepath.Dir(path); !known && dir != path {
		o.children[dir] = append(o.children[dir], filepath.Base(path))
		o.put(dir, Directory, nil)
	}
}

func (o *overlay) hide(path string) {
	o.hidden[path] = true
	for dir := filepath.Dir(path); !o.thinned[dir]; dir = filepath.Dir(dir) {
		o.thinned[dir] = true
	}
}

func (o *overlay) kind(path string) Kind {
	if n, ok := o.nodes[path]; ok {
		return n.kind
	}
	return o.shown(path, o.below.kind(path))
}

// shown is the kind of a path of the store below, as the overlay shows it.
func (o *overlay) shown(path string, kind Kind) Kind {
	isHidden := anyAbove(path, func(above string) bool { return o.hidden[above] })
	if isHidden || kind == Regular && o.hides(path) {
		return Absent
	}
	if kind == Directory && o.thinned[path] {
		if entries, err := o.list(path); err == nil && len(entries) == 0 {
			return Absent
		}
	}
	return kind
}

func (o *overlay) link(path string) (string, error) {
	if n, ok := o.nodes[path]; ok && n.kind == Link {
		destination, err := n.content()
		return string(destination), err
	}
	return o.below.link(path)
}

func (o *overlay) list(dir string) (entries []Entry, err error) {
	if o.below.kind(dir) == Directory || o.nodes[dir].kind != Directory {
		entries, err = o.below.list(dir)
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		path := join(dir, e.Name)
		return o.nodes[path].kind != Absent || o.shown(path, e.Kind) == Absent
	})
	for _, name := range o.children[dir] {
		entries = append(entries, Entry{name, o.nodes[join(dir, name)].kind})
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	return entries, err
}

func (o *overlay) read(path string) ([]byte, error) {
	if n := o.nodes[path]; n.kind == Regular {
		return n.content()
	}
	if o.kind(path) == Absent {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return o.below.read(path)
}

// WithLinks is the file system with more symbolic links, from each key to its value. A tree of links stands for a copy
// of files, and what is read through it is known by the path of the original.
func (f *FS) WithLinks(links map[string]string) *FS {
	o := newOverlay(f.store)
	for path, destination := range links {
		o.put(path, Link, func() ([]byte, error) { return []byte(destination), nil })
	}
	return f.with(o)
}
