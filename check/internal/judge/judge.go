// Package judge gathers the faults of one object for all releases at once.
//
// Rules read the object through a Value, which carries the releases in which
// its field exists and is kept. A fault holds in just those, so a rule is
// written once and never asks which release it is judging.
package judge

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Judge is the state of judging one object.
type Judge struct {
	*catalog.Cluster
	Targets finding.Releases
	Root    *tree.Node

	APIVersion, Kind string
	Partial          bool // a patch: only its API version and field names count
	PassPlaceholders bool
	MayBeSecret      bool // or hold one

	// Unvalidated is the releases whose server, for now, does not look. What it would refuse is only a warning there.
	Unvalidated finding.Releases

	Rejected, Dropped finding.Releases // among all releases
	Faults            []*Fault         // those that touch the targets
	Repeats           []Repeat
}

// Repeat is an item of a keyed list whose key an earlier item has. Only a server-side apply minds.
type Repeat struct {
	Item, First *tree.Node // First is nil if the item has no key at all
	Keys        []string   // none in a set
	In          finding.Releases
}

// Fault is a finding before it is placed in a file.
type Fault struct {
	Rule    *rule.Rule
	In      finding.Releases
	Node    *tree.Node // where it points
	AtKey   bool       // at the node's key rather than its value
	Path    fieldpath.Path
	Message string // what follows the field's name, unless it is Whole
	Whole   bool
	Help    string

	Detail   string // for a CRD's rule, its message; for a CRD's enum, its values
	IsChoice bool   // the value fits none of the schemas that a CRD offers, or too many

	// These are as in finding.Finding.
	Ends       finding.Release
	Gist, Code string
	Affects    string
	Suggestion string
}

// EndsIn records the release from which a deprecated thing has no effect. It accepts nil.
func (f *Fault) EndsIn(r finding.Release) {
	if f != nil {
		f.Ends = r
	}
}

// Sentence is the message of one of the judge's faults, with its subject.
func (j *Judge) Sentence(f *Fault) string {
	if f.Whole || len(f.Path) == 0 {
		return f.Message
	}
	path := f.Path
	if j.MayBeSecret {
		path = secret.Path(j.Root, f.Node, path)
	}
	return subject(path).Name() + " " + f.Message
}

// Explain adds help. It accepts the nil that stands for a fault outside the targets.
func (f *Fault) Explain(format string, args ...any) {
	if f != nil {
		f.Help = strings.TrimSpace(f.Help + " " + fmt.Sprintf(format, args...))
	}
}

// Suggest adds the key or value that was probably meant, unless that is "". It accepts nil.
func (f *Fault) Suggest(meant string) {
	if f != nil && meant != "" {
		f.Message, f.Suggestion = f.Message+"; did you mean "+meant+"?", meant
	}
}

// unreadable marks a node whose value is of no use to rules. The other bits of a mark are releases.
const unreadable = 1

// Keep records the releases in which a node reaches the server's validation.
func Keep(n *tree.Node, in finding.Releases) { n.Mark = uint64(in) }

// KeepAll does so for a node and all below it.
func KeepAll(n *tree.Node, in finding.Releases) {
	Keep(n, in)
	for i := range n.Items {
		KeepAll(&n.Items[i], in)
	}
}

// Mute silences further faults at a node, so that one cause gives one finding.
func Mute(n *tree.Node) { n.Mark |= unreadable }

// At returns a Value that reports at n for the given releases.
func (j *Judge) At(n *tree.Node, in finding.Releases) Value {
	return Value{j: j, n: n, near: n, in: in}
}

// Object is the whole object, once its nodes are marked.
func (j *Judge) Object() Value { return j.At(j.Root, finding.Releases(j.Root.Mark)) }

// Report records a fault at the value, or at its parent if it is absent. The message follows the field's name.
// It returns nil, having formatted nothing, unless the fault touches the targets.
func (v Value) Report(r *rule.Rule, format string, args ...any) *Fault {
	if v.in == 0 {
		return nil
	}
	if r.Effect == rule.Rejects && r != rule.Placeholder && !isAboutKey(r) && HoldsPlaceholder(v.n) {
		if v.j.PassPlaceholders {
			return nil
		}
		v.Report(rule.Placeholder, "holds a variable that has not been substituted")
		Mute(v.n)
		return nil
	}
	if late := v.in & v.j.Unvalidated; late != 0 && r.Effect == rule.Rejects {
		v.in &^= late
		if v.in&v.j.Targets == 0 {
			v.j.Rejected |= v.in
			v.in = late
			f := v.Report(rule.SuspiciousValue, format, args...)
			f.Explain("The server takes the %s, and then fails to create its pods.", v.j.Kind)
			return f
		}
	}
	switch r.Effect {
	case rule.Rejects:
		v.j.Rejected |= v.in
	case rule.Drops:
		v.j.Dropped |= v.in
	}
	if v.in&v.j.Targets == 0 {
		return nil
	}
	f := &Fault{Rule: r, In: v.in & v.j.Targets, Node: v.near, Path: v.Path()}
	f.AtKey = v.n == nil || v.atKey || v.n.Kind == tree.Null || len(v.n.Items) > 0 || isAboutKey(r)
	f.Message = fmt.Sprintf(format, args...)
	v.j.Faults = append(v.j.Faults, f)
	return f
}

func isAboutKey(r *rule.Rule) bool {
	switch r {
	case rule.UnknownField, rule.FieldTooNew, rule.FieldRemoved, rule.FieldDropped, rule.GateUnknown,
		rule.ConflictingFields, rule.DeprecatedField, rule.IgnoredField:
		return true
	}
	return false
}

// HoldsPlaceholder reports whether a node is a string with a variable that is yet to be substituted.
func HoldsPlaceholder(n *tree.Node) bool {
	_, rest, ok := strings.Cut(n.Str(), "${")
	return ok && strings.Contains(rest, "}")
}

// ReportSentence is Report for a message that is a whole sentence.
func (v Value) ReportSentence(r *rule.Rule, format string, args ...any) *Fault {
	f := v.Report(r, "")
	if f != nil {
		f.Message, f.Whole = fmt.Sprintf(format, args...), true
	}
	return f
}

// subject shortens a path to the part that a reader needs.
func subject(path fieldpath.Path) fieldpath.Path {
	for i := len(path) - 1; i >= 2; i-- {
		if path[i-2].Key == "template" && path[i-1].Key == "spec" && !path[i].IsIndex {
			return path[i:]
		}
	}
	for i := len(path) - 1; i >= 1; i-- {
		if path[i-1].Key == "openAPIV3Schema" && !path[i].IsIndex {
			return path[i:]
		}
	}
	if len(path) > 2 && path[0].Key == "spec" && !path[1].IsIndex {
		return path[1:]
	}
	return path
}

// NeedsGate refuses the value wherever a feature gate is off. What names the value's special trait.
func (v Value) NeedsGate(name, what string) {
	gate := v.j.Gate(name)
	f := v.Unless(gate.On).Report(rule.ValueTooNew, "%s, which needs the %s feature gate", what, name)
	if f != nil {
		if on := gate.On &^ gate.Unknown; on != 0 && on.Newest() > f.In.Newest() {
			f.Explain("It is on by default in %s.", on)
		}
	}
	v.Only(gate.Unknown).Report(rule.GateUnknown,
		"%s, which needs the %s feature gate; whether that is on is not known", what, name)
}

// NeedsRelease refuses the value before a release.
func (v Value) NeedsRelease(r finding.Release, what string) {
	v.Before(r).Report(rule.ValueTooNew, "%s, which needs Kubernetes %s or later", what, r)
}
