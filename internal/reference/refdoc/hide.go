package refdoc

import (
	"fmt"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/openapi"
)

// walk visits each field that is not hidden, with its names from the kind on, and its path from the start of the page.
func (b *builder) walk(start place, purpose string, visit func(object *openapi.Schema, names, path []string)) error {
	prefix := append([]string{b.Kind.Name()}, b.Start...)
	open, visited := map[*openapi.Schema]bool{}, 0
	var walk func(object *openapi.Schema, names []string)
	walk = func(object *openapi.Schema, names []string) {
		if open[identity(object)] || visited > maxFields {
			return
		}
		open[identity(object)] = true
		for name, s := range object.Properties() {
			visited++
			names := append(slices.Clip(names), name)
			path := names[len(prefix):]
			if !start.marks.at(path).isHidden() {
				visit(object, names, path)
			}
			if !start.marks.at(path).isHidden() { // The visit may have hidden it.
				walk(s.Element(), names)
			}
		}
		delete(open, identity(object))
	}
	walk(start.schema.Element(), prefix)
	if visited > maxFields {
		return fmt.Errorf("has more than %d field paths to search for %s: start at a field with --kind", maxFields, purpose)
	}
	return nil
}

// hide marks the fields that the page leaves out.
func (b *builder) hide(start place) error {
	if len(b.Hide) == 0 && b.GoType == nil {
		return nil
	}
	return b.walk(start, "those to hide", func(_ *openapi.Schema, names, path []string) {
		if b.isMarkedHidden(names[1:]) {
			start.marks.make(path...).hidden = true
		}
		for text, pattern := range b.Hide {
			if pattern.Matches(names) {
				b.used[text], start.marks.make(path...).hidden = true, true
			}
		}
	})
}

// hides reports whether a field beneath the start of the page is hidden, or lies in one that is. It need no longer exist.
func (b *builder) hides(path []string) bool {
	names := append([]string{b.Kind.Name()}, path...)
	for n := len(b.Start) + 2; n <= len(names); n++ {
		matches := func(p fieldpath.Pattern) bool { return p.Matches(names[:n]) }
		if slices.ContainsFunc(slices.Collect(maps.Values(b.Hide)), matches) || b.isMarkedHidden(names[1:n]) {
			return true
		}
	}
	return false
}
