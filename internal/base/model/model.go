// Package model holds the data behind the opaque types of package openapi, so
// that the loaders and the catalog can build what library users can only read.
package model

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"sync"
)

// Schema seals a SchemaData. A *Schema converts to and from an *openapi.Schema.
type Schema struct{ data SchemaData }

// NewSchema seals data.
func NewSchema(data SchemaData) *Schema { return &Schema{data} }

// SchemaOf opens a sealed schema.
func SchemaOf(s *Schema) *SchemaData { return &s.data }

// SchemaData is what one place in a schema says.
type SchemaData struct {
	Name       string  // of the definition that this is or refers to
	Definition *Schema // that definition; a definition points at itself

	Description string
	Digest      uint32 // of the description; 0 for none
	Deprecated  bool

	Type, Format string
	Properties   []Property // sorted by name
	Required     []string
	Items        *Schema
	Values       *Schema // additionalProperties; true is an empty schema
	Enum         []string

	ListType, MapType            string
	ListMapKeys                  []string
	PatchStrategy, PatchMergeKey string
	IntOrString                  bool

	Line int32
	Rare *Rare // nil where none of it is said
}

// Rare holds the keywords that most schemas lack. Values are canonical JSON.
type Rare struct {
	Title            string
	Default, Example string
	Pattern          string

	Minimum, Maximum, MultipleOf       *float64
	ExclusiveMinimum, ExclusiveMaximum bool
	MinLength, MaxLength               *int64
	MinItems, MaxItems                 *int64
	MinProperties, MaxProperties       *int64

	UniqueItems, Nullable, Closed           bool
	PreserveUnknownFields, EmbeddedResource bool

	AllOf, AnyOf, OneOf []*Schema
	Not                 *Schema
	Rules               []Rule
	Unions              []Union
	ExternalDocs        string

	Digests *Digests // in place of Title, Example and Rules, in the catalog of operators
}

// Property is a named child.
type Property struct {
	Name   string
	Schema *Schema
}

// Rule is one CEL rule.
type Rule struct {
	Rule              string `json:"rule"`
	Message           string `json:"message,omitempty"`
	MessageExpression string `json:"messageExpression,omitempty"`
	Reason            string `json:"reason,omitempty"`
	FieldPath         string `json:"fieldPath,omitempty"`
	OptionalOldSelf   bool   `json:"optionalOldSelf,omitempty"`
}

// Union is one entry of x-kubernetes-unions.
type Union struct {
	Discriminator string            `json:"discriminator,omitempty"`
	Fields        map[string]string `json:"fields-to-discriminateBy"`
}

// Digest identifies a description byte for byte. Only "" has the digest 0.
func Digest(text string) uint32 {
	if text == "" {
		return 0
	}
	sum := sha256.Sum256([]byte(text))
	return max(1, binary.BigEndian.Uint32(sum[:]))
}

// Describe sets the description and what follows from it.
func (d *SchemaData) Describe(text string) {
	d.Description, d.Digest = text, Digest(text)
	d.Deprecated = d.Deprecated || saysDeprecated(text)
}

// Kind seals a KindData. A *Kind converts to and from an *openapi.Kind.
type Kind struct{ data KindData }

// NewKind seals data. Its Schema function is called at most once.
func NewKind(data KindData) *Kind {
	data.Schema = sync.OnceValue(data.Schema)
	return &Kind{data}
}

// KindOf opens a sealed kind.
func KindOf(k *Kind) *KindData { return &k.data }

// KindData is one kind in one API version.
type KindData struct {
	Group, Version, Name        string
	Plural, Singular, ListKind  string
	ShortNames, Categories      []string
	Scope                       string
	Served, Storage, Deprecated bool
	DeprecationWarning          string
	Subresources                []string
	SelectableFields            []string
	Columns, Scale, Conversion  string // a CRD's printer columns, scale paths and conversion, as canonical JSON
	StoredVersions              []string
	KeepsUnknown                bool // the CRD prunes nothing, at any depth
	Schema                      func() *Schema
	CRD                         func() []byte // nil unless a CRD defines the kind
	Fault                       func() error  // if not nil, says why Schema and CRD, which are read late, give only a stand-in
	Completed                   bool          // a file's kind has been told by the catalog whether it is served and deprecated
	File                        string
	Line                        int

	// These are set for a kind from the catalog of operators, which has no text and no CEL rules.
	Operator string
	Digests  *KindDigests
}

// Document seals a DocumentData. A *Document converts to and from an *openapi.Document.
type Document struct{ data DocumentData }

// NewDocument seals data.
func NewDocument(data DocumentData) *Document { return &Document{data} }

// DocumentOf opens a sealed document.
func DocumentOf(d *Document) *DocumentData { return &d.data }

// DocumentData is a set of kinds and the definitions that they share.
type DocumentData struct {
	Kinds      []*Kind         // sorted by CompareKinds
	Names      func() []string // of the definitions, sorted
	Definition func(name string) *Schema
}

// CompareKinds orders kinds by group, name and version.
func CompareKinds(a, b *Kind) int {
	if c := strings.Compare(a.data.Group, b.data.Group); c != 0 {
		return c
	}
	if c := strings.Compare(a.data.Name, b.data.Name); c != 0 {
		return c
	}
	return strings.Compare(a.data.Version, b.data.Version)
}
