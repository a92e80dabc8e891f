// Package finding is the plain data that a check produces: findings, their
// severities and positions, verdicts on objects, and sets of releases.
package finding

import (
	"cmp"
	"fmt"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Severity says how much a finding matters. Greater is worse.
type Severity uint8

// The severities.
const (
	Note    Severity = iota + 1 // worth knowing; never fails a run
	Warning                     // it works, but is deprecated or almost surely a slip
	Error                       // refused, silently lost, or not checked
)

func (s Severity) String() string {
	switch s {
	case Note:
		return "note"
	case Warning:
		return "warning"
	case Error:
		return "error"
	}
	return fmt.Sprintf("severity(%d)", uint8(s))
}

// MarshalText spells the severity in lower case.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads note, warning or error.
func (s *Severity) UnmarshalText(text []byte) error {
	for _, known := range []Severity{Note, Warning, Error} {
		if string(text) == known.String() {
			*s = known
			return nil
		}
	}
	return fmt.Errorf("%q is not a severity: want error, warning or note", text)
}

// Ref names an object, as far as that is known.
type Ref struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name,omitempty"`
}

// Finding is one problem, or one thing worth knowing, at one place.
//
// Message and Help are for people, and their wording may change. Every fact that a program needs is a field.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Help     string   `json:"help,omitempty"` // the background, and what to do
	File     string   `json:"file"`
	Index    int      `json:"index"`  // the object's place in its file, from 0
	Line     int      `json:"line"`   // from 1
	Column   int      `json:"column"` // from 1, in characters
	Path     Path     `json:"path"`   // a key that may be a Secret's value is (hidden)
	Releases Releases `json:"releases"`

	Ref // the object that the finding is about

	// Environments names the environments that deploy the object.
	Environments []string `json:"environments,omitempty"`
	// Suggestion is the key or value that was probably meant, where the finding points at a typo.
	Suggestion string `json:"suggestion,omitempty"`
	// Affects is the releases of the object's operator for which the finding holds, like 2.10.0..2.13.1.
	// With a pin, it has only releases of the pin.
	Affects string `json:"affects,omitempty"`
	// Count is the number of renderings that a not-rendered finding stands for.
	Count int `json:"count,omitempty"`
	// Source is the template or kustomization from which the object was rendered.
	Source string `json:"source,omitempty"`

	// The other fields are not in the JSON.
	Snippet Snippet `json:"-"`
	Origin  Origin  `json:"-"`
	Cause   Cause   `json:"-"`
	Ends    Release `json:"-"` // the release from which a server takes the deprecated thing and nothing acts on it, or 0
	Field   string  `json:"-"` // Path as text, with dotted keys in quotes, like .metadata.labels["example.com/tier"]
	Gist    string  `json:"-"` // Message without an opening "not checked" or advice to use an older API; "" if it has neither
	Code    string  `json:"-"` // the CEL expression with which Message ends, if it does
	// FromTop is File from the top of its repository, with slashes, so that it does not depend on how a path was spelt.
	FromTop string `json:"-"`
}

// SetPath sets Path and Field.
func (f *Finding) SetPath(path Path) { f.Path, f.Field = path, path.String() }

// Origin is the file that a rendered object came from, and the object's name there, before any prefix or suffix.
type Origin struct {
	File, Namespace, Name string

	Shared bool // the finding points at a setting, and stands for all the fields that took its value
}

// AsWritten is the finding as it would be in the file that its object came from.
func (f Finding) AsWritten() Finding {
	if f.Origin.File != "" {
		f.File, f.Namespace, f.Name = f.Origin.File, f.Origin.Namespace, f.Origin.Name
	}
	return f
}

// Key is what makes two findings the same one: in a baseline, under --new-only, among the renderings of one base, and to
// a code host. It has no line and no message, so it survives edits and holds no value of the input.
type Key struct {
	File      string `json:"file"`
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Rule      string `json:"rule"`
	Path      string `json:"path,omitempty"`
}

// Key names the file from the top of its repository, and the object as it was written.
func (f *Finding) Key() Key {
	written := f.AsWritten()
	return Key{cmp.Or(f.FromTop, f.File), f.Kind, written.Namespace, written.Name, f.Rule, f.Path.Plain()}
}

// WithoutIndexes is the key that a finding keeps when its item moves within a list.
func (k Key) WithoutIndexes() Key {
	k.Path = fieldpath.WithoutIndexes(k.Path)
	return k
}

// Cause is how a finding comes from the life cycle of an API or a field. It is 0 for most.
type Cause uint8

// The causes.
const (
	APIGone      Cause = iota + 1 // removed, or switched off
	FieldRemoved                  // no longer known
	FieldDropped                  // known, and thrown away
	FieldTooNew                   // not yet known
	TooNew                        // an API or a value that is not yet taken
	Deprecated                    // still taken
	NewBehavior                   // still taken, and an operator now acts otherwise on it
	Unsupported                   // an operator or a chart is not made for the release
)

// Snippet is the line of input that a finding points at. It is empty where it could show a secret.
type Snippet struct {
	Text          string // the line, or the part of a long one around the finding
	Offset, Width int    // of the marked part, in characters
	Rendered      bool   // the text is a renderer's output, and not the line of the file
}

// Compare orders the findings of one file by position.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Index, b.Index), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message),
	)
}

// Rule describes one kind of finding.
type Rule struct {
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Topic    string   `json:"topic"`
	Summary  string   `json:"summary"`
	Help     string   `json:"help"`
	Example  string   `json:"example"` // a manifest on which the rule fires
	Release  Release  `json:"release"` // the target for which it does
}

// Path is the steps from the top of an object to one of its fields. Its String method spells it like
// .metadata.labels["example.com/tier"]. In JSON it has no quotes, like .metadata.labels.example.com/tier.
type Path = fieldpath.Path
