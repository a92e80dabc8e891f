package files

import (
	"path/filepath"
	"slices"
)

// Filtered is the file system without the paths for which whyHidden gives a reason. A directory stays as long as anything
// below it does. What is left is read through f, so still only once.
func (f *FS) Filtered(whyHidden func(path string, kind Kind) string) *FS {
	return f.with(&filter{f, whyHidden})
}

// WhyHidden is the reason that Filtered was given for leaving out a name. It is "" for a name that
// exists, or that does not exist without the filter either.
func (f *FS) WhyHidden(name string) string {
	below, isFiltered := f.store.(*filter)
	if !isFiltered || f.Exists(name) || !below.Exists(name) {
		return ""
	}
	reason := ""
	anyAbove(f.Path(name), func(path string) bool {
		reason = below.reason(path)
		return reason != ""
	})
	return reason
}

// filter is a store that hides a part of a file system.
type filter struct {
	*FS
	hides func(path string, kind Kind) string
}

// reason is why a path is hidden, or "".
func (f *filter) reason(path string) string { return f.reasonFor(path, f.store.kind(path)) }

func (f *filter) reasonFor(path string, kind Kind) (reason string) {
	switch kind {
	case Absent:
		return ""
	case Directory:
		if f.hides(path, kind) == "" {
			return ""
		}
		entries, _ := f.store.list(path) // What cannot be listed has nothing to show.
		for _, entry := range entries {
			if f.reasonFor(filepath.Join(path, entry.Name), entry.Kind) == "" {
				return ""
			}
		}
	default:
	}
	return f.hides(path, kind)
}

func (f *filter) kind(path string) Kind {
	if kind := f.store.kind(path); f.reasonFor(path, kind) == "" {
		return kind
	}
	return Absent
}

func (f *filter) link(path string) (string, error) { return f.store.link(path) }

func (f *filter) list(dir string) ([]Entry, error) {
	entries, err := f.store.list(dir)
	return slices.DeleteFunc(entries, func(e Entry) bool { return f.reasonFor(join(dir, e.Name), e.Kind) != "" }), err
}

func (f *filter) read(path string) ([]byte, error) {
	file, err := f.ReadListed(path)
	if err != nil {
		return nil, err
	}
	return file.Data, nil
}
