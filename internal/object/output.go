package object

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// Output is what one run of a deployer gave. It may have both objects and failures, since a gap hides only itself.
type Output struct {
	Objects  []*Object
	Failures []Failure
	Faults   []Fault
	Read     []string // the paths of the files that it read, also before a failure
	Patches  []Patch  // those that have a target
	Charts   []*Chart // that it rendered
}

// Plus is a new output with the contents of both. Outputs are shared among environments, so nobody may change one.
func (o Output) Plus(other Output) Output {
	return Output{
		slices.Concat(o.Objects, other.Objects), slices.Concat(o.Failures, other.Failures), slices.Concat(o.Faults, other.Faults),
		slices.Concat(o.Read, other.Read), slices.Concat(o.Patches, other.Patches), slices.Concat(o.Charts, other.Charts),
	}
}

// Cause is why something was not rendered, which decides how that is reported.
type Cause uint8

// The causes.
const (
	Broken     Cause = iota // the input is wrong: render-failed
	Missing                 // the user can supply what is missing: not-rendered
	Limit                   // a limit was passed: input-limit
	Unknowable              // it depends on a live cluster, a Secret or a plugin: unseen, with no finding
)

// Remedy is what a user can do about a failure whose cause is Missing. The failures that share a remedy share a finding.
type Remedy struct {
	Need   string // what is missing, like "a download"
	Action string // a sentence without its full stop, like "Run kubelore fetch"
	Flag   string // the flag that would supply it in the same run, if there is one
}

// The remedies that several deployers share.
var (
	Download = Remedy{"a download", "Run kubelore fetch with the same paths, or add --fetch-remote", "--fetch-remote"}
	Values   = Remedy{"values", "Pass --values or --set, or name the chart's values under charts in .kubelore.yaml", "--values"}
)

// Failure is why objects are missing.
type Failure struct {
	Place    Place
	Err      error
	Cause    Cause
	Remedy   Remedy           // where the cause is Missing
	Releases finding.Releases // 0 for all
	Origin   string           // the name of the chart's or kustomization's main file, by which a baseline may know the failure

	Unsupported bool // the chart's kubeVersion rules the releases out
	Unparsed    bool // the file at Place does not parse, which the check of that file reports too

	LacksValue bool // a chart failed because a value is not set, rather than because one is wrong
}

// Failed is a failure of input that is broken, or past a limit if the error is a *LimitError.
func Failed(place Place, err error) *Failure {
	if _, isLimit := errors.AsType[*LimitError](err); isLimit {
		return &Failure{Place: place, Err: err, Cause: Limit}
	}
	return &Failure{Place: place, Err: err}
}

// Needs is a failure that the user can remedy.
func Needs(place Place, remedy Remedy, format string, args ...any) *Failure {
	return &Failure{Place: place, Err: fmt.Errorf(format, args...), Cause: Missing, Remedy: remedy}
}

// CannotKnow is a failure that no file can remedy.
func CannotKnow(place Place, format string, args ...any) *Failure {
	return &Failure{Place: place, Err: fmt.Errorf(format, args...), Cause: Unknowable}
}

// Output has only the failure. It accepts nil, for which the output is empty.
func (f *Failure) Output() Output {
	if f == nil {
		return Output{}
	}
	return Output{Failures: []Failure{*f}}
}

// Fault is something wrong that a deployer noticed, and that did not stop it.
type Fault struct {
	Place               Place
	Rule, Message, Help string
	Suggestion          string  // the word that was probably meant
	Of                  *Object // the object that it is about, or nil

	Value      *SetValue // that an unused-value is about
	Overlooked string    // the path of a file that a broken-reference says was meant
	Path       finding.Path
	Releases   finding.Releases // 0 for all
	Severity   finding.Severity // 0 for the rule's own
}

// Patch is a patch with a target, and whether the target selected anything.
type Patch struct {
	Place   Place
	Kind    string // of its target
	HasName bool   // the target picks objects by name
	Target  string // in words
	Matched bool
}
