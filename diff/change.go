// Package diff states the differences between two schemas, or two sets of kinds, without judging them.
package diff

import "github.com/kubelore/kubelore/openapi"

// Type says what sort of thing changed.
type Type string

// The types of change to a field. Added, Removed, Description and Deprecated also apply to a kind.
const (
	Added       Type = "added"
	Removed     Type = "removed"
	Description Type = "description"
	Deprecated  Type = "deprecated"
	DataType    Type = "type" // type, format, nullable, or what becomes of unknown fields
	Required    Type = "required"
	Enum        Type = "enum"
	Default     Type = "default"
	Constraint  Type = "constraint" // bounds, patterns, oneOf and its relatives
	Rule        Type = "rule"       // a CEL rule
	Merge       Type = "merge"      // list types, map types, patch strategies and unions
	Annotation  Type = "annotation" // titles, examples, links, rule messages and printer columns
)

// The types of change to a kind.
const (
	Served      Type = "served"
	Storage     Type = "storage"
	Scope       Type = "scope"
	Name        Type = "name"
	Subresource Type = "subresource"
	Selectable  Type = "selectable"
	Conversion  Type = "conversion"
	Install     Type = "install" // which releases of Kubernetes take the CRD; only a judged comparison has it
)

// Unread is the keyword of a change, of the type Deprecated, to whether any template of a chart reads a value.
const Unread = "unread"

// Types lists every type of change.
func Types() []Type {
	return []Type{
		Added, Removed, Description, Deprecated, DataType, Required, Enum, Default, Constraint, Rule, Merge, Annotation,
		Served, Storage, Scope, Name, Subresource, Selectable, Conversion, Install,
	}
}

// Change is one difference. An added or removed property is one change, whatever lies beneath it.
type Change struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Path       string `json:"path"` // without list or map markers; "" for a whole kind
	Type       Type   `json:"change"`
	Keyword    string `json:"keyword,omitempty"` // as the schema spells it, where the type leaves a choice
	Before     string `json:"before,omitempty"`  // the keyword's value, where it was set
	After      string `json:"after,omitempty"`
	Message    string `json:"message"`

	// The innermost named definition that holds the change, and the path within it. CRDs have none.
	Definition string `json:"definition,omitempty"`
	Field      string `json:"-"`

	// Steps leads from the root, which is the first step, to the place. It is empty for a change to a kind's own settings.
	Steps []Step `json:"-"`
	// The kind on each side, or nil where that side lacks it. Schemas leaves both nil.
	OldKind, NewKind *openapi.Kind `json:"-"`
}

// Via is how a step is reached from the one before.
type Via uint8

// The ways down a schema.
const (
	Root Via = iota
	Property
	Items
	Values
)

// Step is one place on the way to a change, on both sides. A side that lacks it is nil.
type Step struct {
	Via      Via
	Name     string // of a property
	Old, New *openapi.Schema
}

// Place is the last step, or the zero Step for a change to a kind's own settings.
func (c Change) Place() Step {
	if len(c.Steps) == 0 {
		return Step{}
	}
	return c.Steps[len(c.Steps)-1]
}
