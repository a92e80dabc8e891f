// Package render is the plain data that kubelore render produces: the objects that some input deploys, and what changes
// between two revisions of it.
package render

import (
	"encoding/json"

	"github.com/kubelore/kubelore/finding"
)

// Result is what the input deploys.
type Result struct {
	Environments []Environment `json:"environments"` // sorted by name
	Objects      []Object      `json:"objects"`      // in the order of the input; empty in a comparison

	// Findings say what is broken in the input, and what the user can supply. Unseen lists all that was not rendered.
	Findings []finding.Finding `json:"findings"`
	Unseen   []finding.Unseen  `json:"unseen"`

	Diff *Diff `json:"diff,omitempty"` // with --against
}

// Environment is the objects that go to one cluster.
type Environment struct {
	Name    string `json:"name"`
	Objects int    `json:"objects"`
	IsTest  bool   `json:"test,omitempty"` // it is the input of a test, and is rendered only if it is picked by name
}

// Object is one object in one environment.
type Object struct {
	Located
	Environment string `json:"environment"`

	YAML  string          `json:"-"` // as its deployer or its file has it
	Value json.RawMessage `json:"object"`
}

// Located names an object, and says where it came from.
type Located struct {
	finding.Ref        // with the namespace that its deployer puts it in
	File        string `json:"file"`
	Line        int    `json:"line"`
}

// Diff is what changes between the other side and the input.
type Diff struct {
	Environments []EnvironmentDiff `json:"environments"` // those in which anything changes

	// Unseen is what could not be rendered of the other side. Objects that may be in a gap on either side are not compared.
	Unseen []finding.Unseen `json:"unseen"`
}

// EnvironmentDiff is what changes in one environment.
type EnvironmentDiff struct {
	Name    string    `json:"name"`
	Removed []Located `json:"removed"`
	Added   []Located `json:"added"`
	Changed []Changed `json:"changed"`

	Charts []Bump `json:"charts"`
	Images []Bump `json:"images"`

	// Shared has each change that many objects have alike. They list it too, with Shared set.
	Shared []SharedChange `json:"shared"`
}

// Changed is an object that is on both sides, and differs.
type Changed struct {
	Located
	Fields []Field `json:"fields"`
}

// ChangeType says what happens to a field.
type ChangeType string

// The types.
const (
	Added     ChangeType = "added"
	Removed   ChangeType = "removed"
	Modified  ChangeType = "changed"
	Reordered ChangeType = "reordered" // a list has the same items in another order
)

// Field is the change of one field. Items of lists go by their keys, as in spec.containers[name=web].image.
type Field struct {
	Path string     `json:"path"`
	Type ChangeType `json:"type"`

	// Either is absent where the field is, and both are where the values may be secret.
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`

	Hidden bool `json:"hidden,omitempty"`
	Shared bool `json:"shared,omitempty"`
}

// SharedChange is a change, and the number of objects that have it.
type SharedChange struct {
	Field
	Objects int `json:"objects"`
}

// Bump is an image or a chart that is replaced by another.
type Bump struct {
	Before string   `json:"before"`
	After  string   `json:"after"`
	In     []string `json:"in"` // the objects or the Helm releases that use it
}
