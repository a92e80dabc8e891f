package openapi

import "github.com/kubelore/kubelore/internal/base/fieldpath"

// Find follows a schema path like .spec.containers.image, which has no list or map markers.
// It returns the schema at the path, the schema that declares it as a property, and the property's name.
// For the path "" the field is s itself and has no parent. Where there is no such path, field is nil.
func (s *Schema) Find(path string) (field, parent *Schema, name string) {
	if path == "" {
		return s, nil, ""
	}
	owner := s.Element()
	for key, rest := range fieldpath.Heads(path) {
		child := owner.Property(key)
		if child == nil {
			continue
		}
		if rest == "" {
			return child, owner, key
		}
		if field, parent, name = child.Find(rest); field != nil {
			return field, parent, name
		}
	}
	return nil, nil, ""
}
