package refdoc

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/openapi"
)

// secret is a sensitive field, by its path from the start of the page.
type secret struct {
	path        []string
	schema      *openapi.Schema
	description string
}

func isPassword(s *openapi.Schema) bool { return s.Element().Format() == "password" }

func holdsPassword(s *openapi.Schema, seen map[*openapi.Schema]bool) bool {
	object := identity(s.Element())
	if isPassword(s) || seen[object] {
		return isPassword(s)
	}
	seen[object] = true
	for _, child := range object.Properties() {
		if holdsPassword(child, seen) {
			return true
		}
	}
	return false
}

// findSensitive finds and marks the sensitive fields, wherever the layout will put them.
func (b *builder) findSensitive(start place) ([]secret, error) {
	if len(b.Sensitive) == 0 && !holdsPassword(start.schema, map[*openapi.Schema]bool{}) {
		return nil, nil
	}
	var found []secret
	err := b.walk(start, "sensitive values", func(object *openapi.Schema, names, path []string) {
		name := path[len(path)-1]
		if s := object.Property(name); isPassword(s) || slices.ContainsFunc(b.Sensitive, func(p fieldpath.Pattern) bool { return p.Matches(names) }) {
			found = append(found, secret{path, s, b.Lore.Field(object, name).Text})
			start.marks.make(path...).sensitive = true
		}
	})
	return found, err
}

func (b *builder) listSensitive(found []secret) {
	for _, s := range found {
		value := SensitiveValue{Path: dotted(append(slices.Clip(b.Start), s.path...)), Type: PlainType(s.schema), Description: s.description}
		var row *Field
		value.Anchor, row = b.locate(s.path)
		if row != nil {
			value.Type = row.Type
		}
		b.page.Sensitive = append(b.page.Sensitive, value)
	}
}

// locate follows links to the row for a path. Where the page stops short of it, the row is nil.
func (b *builder) locate(path []string) (anchor string, row *Field) {
	section := b.page.Sections[0]
	if b.Layout == Flat {
		if row = findRow(section, dotted(path)); row != nil && row.Anchor != "" {
			return row.Anchor, row
		}
		return section.Anchor, row
	}
	for _, name := range path[:len(path)-1] {
		if row = findRow(section, name); row == nil || row.target == nil {
			return section.Anchor, nil
		}
		if section = row.target; section.original != nil {
			section = section.original
		}
	}
	return section.Anchor, findRow(section, path[len(path)-1])
}

func findRow(s *Section, name string) *Field {
	if i := slices.IndexFunc(s.Fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

func dotted(path []string) string {
	segments := make([]string, len(path))
	for i, name := range path {
		segments[i] = Segment(name)
	}
	return strings.Join(segments, ".")
}
