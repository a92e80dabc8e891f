// Package gosource reads the Go types that CRDs are generated from, for what a CRD lacks: the names of types, their comments
// and their constants. It uses Go's parser alone, so it builds nothing and downloads nothing.
package gosource

import (
	"encoding/json"
	"slices"
	"strings"
)

// Package is one Go package.
type Package struct {
	ImportPath     string
	Group, Version string // of its API, or "" if it declares none
	Doc            string
	Types          []*Type // the exported ones, by name

	declarations
}

// APIVersion is the group and version, as a manifest spells them.
func (p *Package) APIVersion() string { return strings.TrimPrefix(p.Group+"/"+p.Version, "/") }

// Form says what a type is made of.
type Form uint8

// The forms.
const (
	Opaque Form = iota // predeclared, of another module, or nothing that JSON has
	Struct
	List
	Map
	Derived // declared as another type, which is its Element
)

// Type is a Go type, without any pointers. A named type is one value wherever it is used.
type Type struct {
	Form       Form
	Name       string   // "" for a type that is written in place
	ImportPath string   // "" for that, and for a predeclared type
	Package    *Package // nil unless the source declares it
	Comment

	Element   *Type   // of a list, a map or a derived type
	Key       *Type   // of a map
	Declared  []Field // of a struct, in the order of the source
	Constants []Constant
}

// Field is a field of a struct that JSON has.
type Field struct {
	Name      string // as JSON spells it; "" for a struct whose fields are inlined
	Type      *Type
	OmitEmpty bool
	Comment
}

// Constant is a value that the source declares for a type.
type Constant struct {
	Value json.RawMessage
	Doc   string

	// IsUntyped marks one that only stands in the same block as the type's constants, and may belong to something else.
	IsUntyped bool
}

// IsExternal reports whether another module declares the type.
func (t *Type) IsExternal() bool { return t != nil && t.Package == nil && t.ImportPath != "" }

// maxNesting ends the search through a type that is a list, a map or an inlined part of itself.
const maxNesting = 32

// Named looks through the lists and maps that are written in place. It returns them as Go spells them, and the type inside.
func (t *Type) Named() (wrappers string, inner *Type) {
	for t != nil && t.Name == "" && (t.Form == List || t.Form == Map) {
		if t.Form == List {
			wrappers += "[]"
		} else {
			wrappers += "map[" + t.Key.Name + "]"
		}
		t = t.Element
	}
	return wrappers, t
}

// Keys lists the key types of the maps that Named looks through. It accepts nil.
func (t *Type) Keys() (keys []*Type) {
	for _, inner := range t.chain() {
		if inner.Name != "" {
			break
		}
		if inner.Form == Map {
			keys = append(keys, inner.Key)
		}
	}
	return keys
}

// Body is a named list or map as if it were written in place, and for a derived type the one that it is declared as.
func (t *Type) Body() *Type {
	if t.Form == Derived {
		return t.Element
	}
	return &Type{Form: t.Form, Element: t.Element, Key: t.Key}
}

// chain lists a type and those within it, down to a struct or an opaque type. It accepts nil.
func (t *Type) chain() (types []*Type) {
	for ; t != nil && len(types) < maxNesting; t = t.Element {
		types = append(types, t)
	}
	return types
}

// Innermost looks through all lists, maps and derived types. It accepts nil.
func (t *Type) Innermost() *Type {
	if t == nil {
		return nil
	}
	chain := t.chain()
	return chain[len(chain)-1]
}

// Fields lists the fields of the innermost struct, with those of inlined structs in their place. It accepts nil.
func (t *Type) Fields() []Field { return t.fields(nil) }

func (t *Type) fields(outer []*Type) (fields []Field) {
	if t = t.Innermost(); t == nil || slices.Contains(outer, t) {
		return nil
	}
	for _, f := range t.Declared {
		if f.Name != "" {
			fields = append(fields, f)
			continue
		}
		for _, inner := range f.Type.fields(append(outer, t)) {
			isShadowed := slices.ContainsFunc(t.Declared, func(own Field) bool { return own.Name == inner.Name })
			inner.Hidden = inner.Hidden || f.Hidden
			if !isShadowed {
				fields = append(fields, inner)
			}
		}
	}
	return fields
}

// Field finds a field by its JSON name. It returns the zero Field if the source does not have it.
func (t *Type) Field(name string) Field {
	for _, f := range t.Fields() {
		if f.Name == name {
			return f
		}
	}
	return Field{}
}

// Inlined lists the named types whose fields a struct takes as its own, apart from TypeMeta.
func (t *Type) Inlined() (types []*Type) {
	for _, f := range t.Innermost().Declared {
		if f.Name == "" && f.Type.Name != "" && !f.Hidden && !f.Type.isTypeMeta() {
			types = append(types, f.Type)
		}
	}
	return types
}

// Values lists the constants of a type, or of the first type within it that has any. It accepts nil.
func (t *Type) Values() []Constant {
	for _, inner := range t.chain() {
		if len(inner.Constants) > 0 {
			return inner.Constants
		}
	}
	return nil
}

const metaPackage = "k8s.io/apimachinery/pkg/apis/meta/v1"

func (t *Type) isTypeMeta() bool { return t.ImportPath == metaPackage && t.Name == "TypeMeta" }

// IsKind reports whether a struct has an apiVersion and a kind, and is no list of another kind.
func (t *Type) IsKind() bool {
	return slices.ContainsFunc(t.Declared, func(f Field) bool { return f.Name == "" && f.Type.isTypeMeta() }) && !t.IsListOfKind()
}

// IsListOfKind reports whether a struct is what an API server answers to a list request.
func (t *Type) IsListOfKind() bool {
	return slices.ContainsFunc(t.Declared, func(f Field) bool { return f.Type.ImportPath == metaPackage && f.Type.Name == "ListMeta" }) ||
		strings.HasSuffix(t.Name, "List") && t.Field("items").Type.Innermost().isKindOtherThan(t)
}

func (t *Type) isKindOtherThan(list *Type) bool {
	return t != nil && t != list && t.Name+"List" == list.Name && t.IsKind()
}
