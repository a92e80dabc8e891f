// Package refdoc builds the one view model that every reference format renders.
// All decisions are made here: names, anchors, type spellings, what is folded and what is linked.
package refdoc

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/openapi"
)

// Layout is a way of dividing a kind into sections.
type Layout string

// The layouts.
const (
	Paths        Layout = "paths"        // a section for each object, titled by its path
	Types        Layout = "types"        // a section for each named type, spelt as in Go
	Flat         Layout = "flat"         // one dotted list, spelt as in TypeScript
	Declarations Layout = "declarations" // named types spelt as in TypeScript, with none left to a link
	Outline      Layout = "outline"      // pages without sections, for formats that read the schema itself
)

// Layouts are those that a user can choose, the default first.
func Layouts() []string { return []string{string(Paths), string(Types), string(Flat)} }

// Reference is a set of pages, by group, kind and version.
type Reference struct {
	Layout Layout  `json:"layout"`
	Pages  []*Page `json:"pages"`

	Partial bool     `json:"-"` // the sources have kinds that it leaves out
	Unused  []string `json:"-"` // the new names and patterns of the options that applied to nothing
}

// Page documents one kind in one API version or, without a kind, the Go types that several kinds share.
type Page struct {
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Group      string   `json:"group"`
	Version    string   `json:"groupVersion"`
	Title      string   `json:"title"`          // the kind, and the field at which the page starts
	Type       string   `json:"type,omitempty"` // of that field
	Anchor     string   `json:"anchor"`
	File       string   `json:"file"` // relative, without an extension, and safe on every file system
	Scope      string   `json:"scope,omitempty"`
	Plural     string   `json:"plural,omitempty"`
	ShortNames []string `json:"shortNames,omitempty"`
	Served     bool     `json:"served"`
	NoCRD      bool     `json:"noCRD,omitempty"` // only the Go source has the kind
	Storage    bool     `json:"storage,omitempty"`
	Deprecated bool     `json:"deprecated"`
	Warning    string   `json:"deprecationWarning,omitempty"`
	Release    string   `json:"release,omitempty"` // the label of the snapshot shown
	Since      string   `json:"since,omitempty"`
	Wording
	// TextURL is where the project has the descriptions, if the page lacks them.
	TextURL string `json:"textURL,omitempty"`

	// These are there only on request.
	Examples     []Example        `json:"examples,omitempty"` // the user's own that check accepts
	Example      string           `json:"example,omitempty"`  // a small manifest that check accepts
	Columns      []openapi.Column `json:"columns,omitempty"`
	Subresources []Subresource    `json:"subresources,omitempty"`

	Sections  []*Section       `json:"sections"` // the first is the root, and shares the page's anchor
	Sensitive []SensitiveValue `json:"sensitive,omitempty"`
	History   []Release        `json:"history,omitempty"` // newest first

	SensitiveAnchor, HistoryAnchor                   string `json:"-"`
	ExampleAnchor, ColumnsAnchor, SubresourcesAnchor string `json:"-"`

	// NameLimits are what a CRD asks of metadata.name and metadata.generateName.
	NameLimits map[string]*openapi.Schema `json:"-"`
	// Schema is the schema at which the page starts. At a kind's root it has apiVersion, kind and metadata.
	Schema *openapi.Schema `json:"-"`
	Lore   Lore            `json:"-"`
	// Custom is whether a CRD defines the kind, and Whole whether the page starts at its root.
	Custom, Whole bool `json:"-"`
}

// Wording is a description.
type Wording struct {
	Description string `json:"description,omitempty"`
	// From is the Kubernetes release whose text stands in for a release's own, which was worded otherwise.
	From string `json:"descriptionFrom,omitempty"`
}

// Example is a manifest of the user's own.
type Example struct {
	Name     string `json:"name"` // of its file
	Text     string `json:"text"`
	Redacted bool   `json:"redacted,omitempty"` // its secret values are left out
}

// TypeReference names a type, and says where it is described.
type TypeReference struct {
	Name string `json:"name"`
	Link string `json:"link,omitempty"` // the anchor of its section
	URL  string `json:"url,omitempty"`

	target *Section
}

// Link points at a section or a row. That is on the same page, unless it is a Go type that several kinds share.
type Link struct {
	Title  string `json:"title"`
	Anchor string `json:"anchor"`
}

// Section is one table of fields.
type Section struct {
	Title  string `json:"title"`
	Anchor string `json:"anchor"`
	Wording
	Since       string `json:"since,omitempty"`
	Parent      *Link  `json:"parent,omitempty"`
	AppearsOn   []Link `json:"appearsOn,omitempty"`
	SameAs      *Link  `json:"sameAs,omitempty"` // set in place of Fields when the section is folded
	Constraints        // of the root; those of other objects are on the fields that hold them
	Open        bool   `json:"-"` // whether it may have fields that are not listed

	// These come from Go source.
	Underlying *TypeReference  `json:"underlying,omitempty"` // of a named scalar, list or map
	Inlines    []TypeReference `json:"inlines,omitempty"`    // the structs whose fields it takes as its own
	EnumValues []EnumValue     `json:"enumValues,omitempty"`

	Fields []*Field `json:"fields"`

	original *Section // what SameAs points at
}

func (s *Section) link() Link { return Link{s.Title, s.Anchor} }

// Field is one row.
type Field struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	Required   bool   `json:"required"`
	Deprecated bool   `json:"deprecated"`
	Wording
	Since     string `json:"since,omitempty"` // set where the field came later than the object that holds it
	Gates     []Gate `json:"gates,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
	Anchor    string `json:"anchor,omitempty"` // set on a row of the flat layout that something links to
	Link      string `json:"link,omitempty"`   // the anchor of the section that describes its type
	URL       string `json:"url,omitempty"`    // where another project describes its type
	SameAs    *Link  `json:"sameAs,omitempty"` // the row of the flat layout under which its fields are listed
	Constraints
	EnumValues []EnumValue `json:"enumValues,omitempty"` // those that the Go source describes

	target *Section // what Link points at
}

// SensitiveValue is a field that holds something to keep secret.
type SensitiveValue struct {
	Path        string `json:"path"`
	Type        string `json:"type"`
	Description string `json:"description,omitempty"`
	Anchor      string `json:"anchor"` // of the nearest section or row
}

// Release is what one release of a series changed in a kind.
type Release struct {
	Release  string   `json:"release"`
	Added    int      `json:"added"`
	Removed  int      `json:"removed"`
	Reworded int      `json:"reworded"`
	Other    int      `json:"other"`
	Changes  []Change `json:"changes"`
}

// Tally spells the counts that are not zero, like +2 ~82 !16.
func (r Release) Tally() string {
	var parts []string
	for i, n := range []int{r.Added, r.Removed, r.Reworded, r.Other} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%c%d", "+-~!"[i], n))
		}
	}
	return strings.Join(parts, " ")
}

// Change is one entry of a Release.
type Change struct {
	Change  diff.Type `json:"change"`
	Path    string    `json:"path"`
	Message string    `json:"message"`
}

// Group is the pages of one API group.
type Group struct {
	Name  string // "core" for the core group
	Pages []*Page
}

// Groups divides the pages for an index.
func (r *Reference) Groups() []Group {
	var groups []Group
	for i, p := range r.Pages {
		if i == 0 || p.Group != r.Pages[i-1].Group {
			groups = append(groups, Group{Name: GroupName(p.Group)})
		}
		last := &groups[len(groups)-1]
		last.Pages = append(last.Pages, p)
	}
	return groups
}

// GroupName is how a group is shown: the core group has no name of its own.
func GroupName(group string) string {
	if group == "" {
		return "core"
	}
	return group
}
