package diff

import (
	"encoding/json"

	"github.com/kubelore/kubelore/finding"
)

// Impact says what a change means for the users of an API. This package only carries it.
type Impact string

// The impacts.
const (
	Breaking   Impact = "breaking"   // something that was accepted is refused or pruned, or clients lose something
	Review     Impact = "review"     // the schemas cannot decide it
	Compatible Impact = "compatible" // everything that was accepted still is
)

// Party is someone whom a change can hurt.
type Party string

// The parties.
const (
	Writers    Party = "writers" // those who create and update objects
	Readers    Party = "readers" // those who get, list and watch them
	StoredData Party = "stored"  // objects that are already in a cluster
)

// Verdict is a change with its impact.
type Verdict struct {
	Change
	Impact Impact  `json:"impact"`
	Reason string  `json:"reason,omitempty"`
	Hurts  []Party `json:"hurts,omitempty"`

	// Witness is an object that the old schema accepts, and that the new one refuses or prunes as Outcome says.
	Witness json.RawMessage `json:"witness,omitempty"`
	Outcome string          `json:"outcome,omitempty"`

	// Lost lists the fields that a version takes and the stored one lacks.
	Lost []string `json:"lost,omitempty"`

	Accepted    string `json:"accepted,omitempty"`    // the reason that the configuration gives for living with it
	LoweredFrom Impact `json:"loweredFrom,omitempty"` // the impact that it has where the configuration sets no limit

	// Embedded names the Kubernetes type, like core/v1.Container, from whose newer copy in the CRD the change follows.
	Embedded string `json:"embedded,omitempty"`
	// Unserved marks a change to a field of a version that the new side neither serves nor stores.
	Unserved bool `json:"unserved,omitempty"`

	// For what is added: a field's type, like list of string, and the first sentence of its description, or a rule's message.
	FieldType string `json:"fieldType,omitempty"`
	Summary   string `json:"summary,omitempty"`

	// Where the change is in the new CRD. A kind that is gone has only its old file.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Casualty is a user's object that the old side accepts and the new side refuses or prunes.
type Casualty struct {
	File       string   `json:"file"`
	Line       int      `json:"line"`
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Name       string   `json:"name"`
	Problems   []string `json:"problems"`
	Accepted   bool     `json:"accepted,omitempty"` // every problem comes from an accepted change
}

// Trial is the outcome of trying users' objects against both sides.
type Trial struct {
	Tried      int        `json:"tried"`   // objects that the old side accepts
	Invalid    int        `json:"invalid"` // objects that the old side already refuses
	Skipped    int        `json:"skipped"` // objects of kinds that no old CRD serves
	Casualties []Casualty `json:"casualties"`

	Unseen []finding.Unseen `json:"unseen,omitempty"` // what would be deployed, and could not be rendered
}

// Stale is an accepted break in the configuration that matches no change.
type Stale struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Subject string `json:"subject"`
}

// Warning is something about a new CRD that breaks nobody yet. It never fails a run.
type Warning struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Path       string `json:"path"`
	About      string `json:"about"` // releases, cost or size
	Message    string `json:"message"`
	File       string `json:"file,omitempty"`
	Line       int    `json:"line,omitempty"`
}

// Result is a judged comparison.
type Result struct {
	Old       string    `json:"old"`
	New       string    `json:"new"`
	Changes   []Verdict `json:"changes"`
	Warnings  []Warning `json:"warnings,omitempty"`
	Manifests *Trial    `json:"manifests,omitempty"`
	Stale     []Stale   `json:"stale,omitempty"`
}

// Count is the number of changes with the impact that the configuration has not accepted.
func (r Result) Count(impact Impact) int {
	n := 0
	for i := range r.Changes {
		if r.Changes[i].Impact == impact && r.Changes[i].Accepted == "" {
			n++
		}
	}
	return n
}
