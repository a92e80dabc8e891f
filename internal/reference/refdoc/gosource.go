package refdoc

import (
	"cmp"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/schema/lookup"
)

// WithGoSource gives each subject its Go type, and returns those that have none.
func WithGoSource(subjects []Subject, source *gosource.Source) (unmatched []Subject) {
	for i := range subjects {
		s := &subjects[i]
		s.GoType = source.Kind(s.Kind.Group(), s.Kind.Version(), s.Kind.Name())
		if s.GoType == nil && s.Kind.Custom() {
			unmatched = append(unmatched, *s)
		}
	}
	return unmatched
}

// KindsWithoutCRD are the kinds of the Go source that none of some subjects has, such as that of a configuration file.
func KindsWithoutCRD(source *gosource.Source, subjects []Subject, apiVersion string) (more []Subject) {
	var schemas gosource.Schemas
	for _, p := range source.Packages {
		for _, t := range p.Types {
			isSubject := func(s Subject) bool { return s.GoType == t }
			if !t.IsKind() || t.Hidden || slices.ContainsFunc(subjects, isSubject) {
				continue
			}
			if k := schemas.Kind(t); lookup.InVersion(k, apiVersion) {
				more = append(more, Subject{Kind: k, GoType: t, NoCRD: true})
			}
		}
	}
	return more
}

// goField is the Go field at a path from the kind, or the zero Field.
func (b *builder) goField(path []string) gosource.Field {
	f := gosource.Field{Type: b.GoType}
	for _, name := range path {
		f = f.Type.Field(name)
	}
	return f
}

// isMarkedHidden reports whether a marker hides the field at a path from the kind, or its type.
func (b *builder) isMarkedHidden(path []string) bool {
	if b.GoType == nil {
		return false
	}
	f := b.goField(path)
	_, named := f.Type.Named()
	return f.Hidden || named != nil && named.Hidden
}

// addGoComments gives a row what only the Go source says of it.
func addGoComments(f *Field, m Member, at place) {
	f.Description = cmp.Or(f.Description, at.goField.Doc)
	values := enumValues(m.Schema.Element().Enum(), at.goField.Type.Values())
	if len(m.Schema.Element().Enum()) > 0 {
		f.EnumValues = slices.DeleteFunc(values, func(v EnumValue) bool { return v.Description == "" })
	}
}
