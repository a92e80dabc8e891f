package operators

import (
	"bytes"
	"cmp"
	"embed"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

//go:embed rules
var writtenFiles embed.FS

// Written is the constraints that were written for an operator, and not derived. They are in rules/NAME.yaml.
type Written struct {
	// StandIns each state one CEL rule that the generator cannot derive. It tests each against the rules that are
	// missing, and copies it to those with which it agrees.
	StandIns [][]constraint.Constraint `yaml:"stand-ins"`

	Refusals []Refusal `yaml:"refusals"`

	// Completed lists the kinds whose required fields a webhook fills in before the API server looks for them.
	Completed []string `yaml:"completed"`

	// FreelyNamed lists the kinds of the operator's own API server whose names need not be DNS names.
	FreelyNamed []string `yaml:"freely-named"`
}

// Refusal is a constraint that an operator has in its code, and not in its CRDs. Its owner is the whole object, without defaults.
type Refusal struct {
	constraint.Constraint `yaml:",inline"`

	Kinds    []string `yaml:"kinds"`
	Versions []string `yaml:"versions"` // of the group; none means all
	By       Enforcer `yaml:"by"`
	From     string   `yaml:"from"`   // the first release that has it; none means the oldest
	Before   string   `yaml:"before"` // the first release that no longer has it
	Help     string   `yaml:"help"`
	Source   string   `yaml:"source"` // the file in which it was confirmed, after its repository if that is not the operator's
}

// Enforcer is the part of an operator that holds objects to a [Refusal].
type Enforcer string

// The enforcers.
const (
	Webhook    Enforcer = "webhook"    // the object is not stored
	Server     Enforcer = "server"     // the same, by an API server of the operator's own
	Controller Enforcer = "controller" // it is stored, and then does not work
	Nobody     Enforcer = "nobody"     // it works, but hardly as was meant
)

// Rejects reports whether the object is not stored.
func (e Enforcer) Rejects() bool { return e == Webhook || e == Server }

// HoldsIn reports whether a release has the refusal.
func (r *Refusal) HoldsIn(release string) bool {
	return CompareVersions(release, r.From) >= 0 && (r.Before == "" || CompareVersions(release, r.Before) < 0)
}

// Written returns what was written for the operator, or for the one of which it is a channel.
func (o *Operator) Written() *Written { return o.written() }

func (o *Operator) readWritten() *Written {
	name, w := cmp.Or(o.ChannelOf, o.Name)+".yaml", new(Written)
	data, err := writtenFiles.ReadFile("rules/" + name)
	if err != nil {
		return w // Most operators have no such file.
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(w); err != nil {
		panic("operators: rules/" + name + ": " + err.Error()) // It is embedded, and a test reads it.
	}
	return w
}

// Refusals lists those of the kind in a version of its group, in any release.
func (k *Kind) Refusals(version string) (found []*Refusal) {
	all := k.Operator.Written().Refusals
	for i, r := range all {
		if slices.Contains(r.Kinds, k.Name) && (r.Versions == nil || slices.Contains(r.Versions, version)) {
			found = append(found, &all[i])
		}
	}
	return found
}
