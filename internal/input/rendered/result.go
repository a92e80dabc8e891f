package rendered

import (
	"fmt"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input"
)

// Result is what one rendering gave.
type Result struct {
	Objects  []*Object
	Failures []Failure
	Faults   []Fault
	Read     []string // the real paths of the files that it looked at, also before a failure
	Patches  []Patch  // those that have a target
}

// Failed is a result with one failure.
func Failed(place Place, err error) *Result {
	return &Result{Failures: []Failure{{Place: place, Err: err}}}
}

// Impossible is a result for what cannot be rendered here. Flag, if it is not "", would make it possible.
func Impossible(place Place, flag, format string, args ...any) *Result {
	return &Result{Failures: []Failure{{Place: place, Err: fmt.Errorf(format, args...), Impossible: true, Flag: flag}}}
}

// Failure is why objects are missing.
type Failure struct {
	Place    Place
	Err      error
	Releases finding.Releases // 0 for all
	Origin   string           // the chart's or kustomization's main file, by which baselines may know the failure

	Impossible bool   // nothing need be wrong: this machine lacks something
	Flag       string // that would supply it
	Unparsed   bool   // the cause is that the file at Place does not parse
	Generated  bool   // the missing file is no manifest, and nothing is named nearly so
	Missing    string // the real path of a file that is not there, if that is the cause
}

// Stream makes the failure a finding.
func (f Failure) Stream() input.Stream {
	stream := input.Failure(f.Place.File, f.Err)
	stream.Rendered.Releases, stream.Rendered.Line = f.Releases, f.Place.Line
	stream.Rendered.Trace = func(found *finding.Finding) bool {
		found.Origin.File = f.Origin
		f.Place.move(found)
		return !f.Place.ignores(found.Rule)
	}
	return stream
}

// Fault is something wrong that a renderer noticed, and went on.
type Fault struct {
	Place               Place
	Rule, Message, Help string
	Of                  *Object // that it is about, or nil
}

// Stream makes the fault a finding.
func (f Fault) Stream() input.Stream {
	found := finding.Finding{Rule: f.Rule, Message: f.Message, Help: f.Help, Origin: finding.Origin{Shared: true}}
	if o := f.Of; o != nil {
		found.APIVersion, found.Kind, found.Namespace, found.Name, found.Source = o.APIVersion, o.Kind, o.Namespace, o.Name, o.Source
		found.Origin, found.Origin.Shared = o.Origin, true
	}
	return input.Stream{Name: f.Place.File, Origin: input.InMemory, Rendered: &input.Rendering{
		Finding: &found,
		Trace: func(found *finding.Finding) bool {
			f.Place.move(found)
			return !f.Place.ignores(found.Rule)
		},
	}}
}

// Patch is a patch with a target, and whether that selected anything.
type Patch struct {
	Place   Place
	Kind    string // of its target
	Target  string // in words
	Matched bool
}
