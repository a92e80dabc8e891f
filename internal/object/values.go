package object

import (
	"fmt"
	"iter"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Chart is a chart as one Helm release has it.
type Chart struct {
	Path          string // of its directory or its archive
	Name, Version string // as its Chart.yaml has them

	Values     ValueReader // nil if the Helm release failed before its values were known
	NamedFiles []string    // the paths of the values files that its deployer names

	// PlacesOf lists the places that set a value for the Helm release. It is nil where Values is.
	PlacesOf func(finding.Path) []Place
}

// ValueReader says which values the templates of a chart read.
type ValueReader interface {
	Has(finding.Path) bool         // a template is known to read the path
	MayHave(finding.Path) bool     // or may do so, since not all templates could be followed
	Paths() iter.Seq[finding.Path] // those that the templates spell out
}

// SetValue is a key among the values of a Helm release.
type SetValue struct {
	Chart *Chart
	Path  finding.Path
	Meant finding.Path // what was probably meant, or nil
}

// SuggestValue ends the message of a fault about a value with the path that was probably meant.
func (f *Fault) SuggestValue(meant finding.Path) {
	value := *f.Value
	value.Meant, f.Value, f.Suggestion = meant, &value, meant.Name()
	if last := len(meant) - 1; slices.Equal(meant[:last], value.Path[:len(value.Path)-1]) {
		f.Suggestion = meant[last].Key
	}
	f.Message += "; did you mean " + f.Suggestion + "?"
}

// RepeatedKeys has a fault for each key that a document of settings has twice, where no other check looks at that document.
func (o *Object) RepeatedKeys() (faults []Fault) {
	for _, slip := range o.Entry().Slips {
		if slip.Kind != tree.DuplicateKey {
			continue
		}
		n := Find(o.Root(), func(n *tree.Node) bool { return int(n.KeyLine) == slip.Line && int(n.KeyColumn) == slip.Column })
		if n == nil { // It lies in a value that is lost itself.
			continue
		}
		place := o.Locate(Spot{Node: n, AtKey: true})
		lines := fmt.Sprintf("on line %d and again on line %d", slip.EarlierLine+place.Line-slip.Line, place.Line)
		var severity finding.Severity
		if !place.Exact { // A template has made the text, and may well mean the later value to win.
			lines, severity = "twice", finding.Warning
		}
		faults = append(faults, Fault{
			Place: place, Rule: finding.RuleDuplicateKey, Severity: severity, Path: n.PathFrom(o.Root()),
			Message: fmt.Sprintf("%s is set %s; the first is lost", slip.Key, lines),
			Help:    "The two are not merged. Put all that the key needs in one of them.",
		})
	}
	return faults
}

// DropSharedValues takes away each unused-value whose line also sets the value for another chart, which may read it.
func DropSharedValues(all []*Rendering) {
	var charts []*Chart
	for _, r := range all {
		charts = append(charts, r.Charts...)
	}
	readers := map[string]map[Position][]*Chart{} // by path, since many environments set the same value in vain
	dropFaults(all, func(f Fault) bool {
		if f.Value == nil {
			return false
		}
		path := f.Value.Path.Name()
		if readers[path] == nil {
			readers[path] = readersOf(f.Value.Path, charts)
		}
		return slices.ContainsFunc(readers[path][f.Place.Position()], func(other *Chart) bool { return other.Name != f.Value.Chart.Name })
	})
}

// readersOf lists the charts that may read a value, by the place that sets it for them.
func readersOf(path finding.Path, charts []*Chart) map[Position][]*Chart {
	readers := map[Position][]*Chart{}
	for _, chart := range charts {
		if chart.Values != nil && chart.Values.MayHave(path) {
			for _, place := range chart.PlacesOf(path) {
				readers[place.Position()] = append(readers[place.Position()], chart)
			}
		}
	}
	return readers
}

// DropRepeatedNotes keeps only the first of identical rule-not-run notes, since every Helm release of a chart may repeat one.
func DropRepeatedNotes(all []*Rendering) {
	firstAt := map[string]Position{} // by message
	dropFaults(slices.DeleteFunc(slices.Clone(all), func(r *Rendering) bool { return r.Scope != ReportAll }), func(f Fault) bool {
		if _, isSaid := firstAt[f.Message]; !isSaid {
			firstAt[f.Message] = f.Place.Position()
		}
		return f.Rule == finding.RuleRuleNotRun && firstAt[f.Message] != f.Place.Position()
	})
}

// WithLostValues is the deployment in which each unused-value is an error if the chart of an earlier deployment read the value.
func (d *Deployment) WithLostValues(before *Deployment) *Deployment {
	isAboutValue := func(f Fault) bool { return f.Value != nil }
	if !slices.ContainsFunc(d.Renderings, func(r *Rendering) bool { return slices.ContainsFunc(r.Faults, isAboutValue) }) {
		return d
	}
	return d.Map(func(r *Rendering) {
		r.Faults = slices.Clone(r.Faults)
		for i, f := range r.Faults {
			if f.Value == nil {
				continue
			}
			if old := before.predecessorOf(f.Value.Chart, r); old != nil && old.Values.Has(f.Value.Path) {
				r.Faults[i] = lostValue(f, old)
			}
		}
	})
}

// predecessorOf finds the chart of the same name in the rendering that is most like a later one, or else the only chart
// of the same rendering. It returns nil if there is none, or if the two renderings have nothing in common.
func (d *Deployment) predecessorOf(chart *Chart, later *Rendering) (found *Chart) {
	best := 0
	for _, r := range d.Renderings {
		for _, old := range r.Charts {
			isReplaced := r.Name == later.Name && len(r.Charts) == 1 && len(later.Charts) == 1
			if old.Values == nil || old.Name != chart.Name && !isReplaced {
				continue
			}
			if score := likeness(r, later); score > best {
				found, best = old, score
			}
		}
	}
	return found
}

func lostValue(f Fault, old *Chart) Fault {
	value, chart := f.Value, f.Value.Chart
	f.Severity, f.Suggestion = finding.Error, ""
	f.Message = fmt.Sprintf("the chart %s no longer reads %s", chart.Name, value.Path.Name())
	f.Help = "What it sets goes back to the chart's default."
	if old.Version != chart.Version {
		f.Help = fmt.Sprintf("Version %s read it, and %s does not. %s", old.Version, chart.Version, f.Help)
	}
	var added []finding.Path
	var names [][]string
	for path := range chart.Values.Paths() {
		if path = alignedWith(path, value.Path); !old.Values.Has(path) {
			added, names = append(added, path), append(names, keysAlong(path))
		}
	}
	if i := suggest.Renamed(keysAlong(value.Path), names); i >= 0 {
		f.SuggestValue(added[i])
	} else if value.Meant != nil {
		f.SuggestValue(value.Meant)
	}
	return f
}

// alignedWith fills in the steps of a pattern that stand for any item or entry, as far as it runs along a path.
func alignedWith(pattern, path finding.Path) finding.Path {
	pattern = slices.Clone(pattern)
	for i := 0; i < min(len(pattern), len(path)) && (pattern[i].IsIndex || pattern[i] == path[i]); i++ {
		pattern[i] = path[i]
	}
	return pattern
}

func keysAlong(path finding.Path) (keys []string) {
	for _, step := range path {
		if !step.IsIndex {
			keys = append(keys, step.Key)
		}
	}
	return keys
}
