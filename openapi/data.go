package openapi

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
	"sync"
)

// NewSchema makes a schema of its data.
func NewSchema(data SchemaData) *Schema { return &Schema{data} }

// Data is all that the schema says. Only the code that builds a schema may change it, since schemas are shared.
func (s *Schema) Data() *SchemaData { return &s.data }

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
	Unread                                  bool // it is one of a chart's values, and no template reads it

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

// Rule is one CEL rule of x-kubernetes-validations.
type Rule struct {
	Rule              string `json:"rule"`
	Message           string `json:"message,omitempty"`
	MessageExpression string `json:"messageExpression,omitempty"`
	Reason            string `json:"reason,omitempty"`
	FieldPath         string `json:"fieldPath,omitempty"`
	OptionalOldSelf   bool   `json:"optionalOldSelf,omitempty"`
}

// Union is a group of properties of which at most one is set (x-kubernetes-unions).
type Union struct {
	Discriminator string            `json:"discriminator,omitempty"`  // the property that names the one in use, if any
	Fields        map[string]string `json:"fields-to-discriminateBy"` // each member, and the discriminator's value for it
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

// NewKind makes a kind of its data. Its Schema function is called at most once.
func NewKind(data KindData) *Kind {
	data.Schema = sync.OnceValue(data.Schema)
	return &Kind{data}
}

// Data is all that is known of the kind. Only the code that builds a kind may change it.
func (k *Kind) Data() *KindData { return &k.data }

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
	IsValues                    bool // it stands for the values of a chart, and for no object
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

// NewDocument makes a document of its data.
func NewDocument(data DocumentData) *Document { return &Document{data} }

// Data is the document's kinds and definitions. Only the code that builds a document may change it.
func (d *Document) Data() *DocumentData { return &d.data }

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
