package openapi

import "strings"

// Find follows a schema path like .spec.containers.image, which has no list or map markers.
// It returns the schema at the path, the schema that declares it as a property, and the property's name.
// For the path "" the field is s itself and has no parent. Where there is no such path, field is nil.
func (s *Schema) Find(path string) (field, parent *Schema, name string) {
	rest, ok := strings.CutPrefix(path, ".")
	if !ok {
		if path == "" {
			return s, nil, ""
		}
		return nil, nil, ""
	}
	owner := s.Element()
	// A property's name may itself hold dots, so each dot is tried as its end.
	for end := range len(rest) + 1 {
		if end < len(rest) && rest[end] != '.' {
			continue
		}
		child := owner.Property(rest[:end])
		if child != nil && end == len(rest) {
			return child, owner, rest
		}
		if child != nil {
			if field, parent, name = child.Find(rest[end:]); field != nil {
				return field, parent, name
			}
		}
	}
	return nil, nil, ""
}
