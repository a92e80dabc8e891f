package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// chooseOperators gives each environment the releases of operators that it says it runs, and reports the pins that disagree.
func (r *run) chooseOperators(crds *definitions) {
	known := r.operators()
	for _, scope := range crds.ofEnvironment {
		scope.operators = known
	}
	if known == nil || len(r.waiting) == 0 && len(known.Pinned()) == 0 && !r.options.JudgeSupport {
		return
	}
	stated, byPins := r.statements(), map[string]*lineage.Known{"[]": known}
	for _, e := range r.deployment.Environments {
		pins := stated.Pins(e)
		key := fmt.Sprint(pins)
		if byPins[key] == nil {
			byPins[key] = known.WithStated(pins)
		}
		crds.ofEnvironment[e.Name].operators = byPins[key]
		for _, series := range known.Pinned() {
			r.reportStalePin(e, series, installed.About(series.Operator, stated[e.Name]))
		}
		if r.options.JudgeSupport && !e.IsTest {
			r.reportUnsupported(e, stated)
		}
	}
}

// statements looks only at the objects that install operators, since the trees of the others may have been freed.
func (r *run) statements() installed.ByEnvironment {
	stated := installed.OfRenderings(r.deployment)
	for i := range r.subjects {
		if s := &r.subjects[i]; !s.source.isLive && !s.source.Patch && installed.MayState(s.Object) {
			stated.Add(s.Object, s.source.renderings...)
		}
	}
	return stated
}

func (r *run) reportStalePin(e *object.Environment, pinned *lineage.Series, statements []installed.Statement) {
	pin, isStated := installed.PinOf(pinned.Operator, statements, e)
	if !isStated || e.IsTest || pinned.Covers(pin) {
		return
	}
	i := slices.IndexFunc(statements, func(s installed.Statement) bool { return pin.Covers(s.Version) })
	if i < 0 || !statements[i].IsReported(r.deployment) {
		return
	}
	f := r.findingAt(&source{environments: []string{e.Name}}, statements[i].Place, rule.StalePin, 0)
	f.Message = fmt.Sprintf("this deploys %s %s, and the pin says %s", pinned.Name, statements[i].Version, pinned.Targets)
	f.Help = fmt.Sprintf("Remove the pin, or change it to %s. Custom resources are judged by what is deployed.", pin)
	f.Origin.Shared = true
	if !statements[i].Place.Ignores(f.Rule) && r.isKept(&f) {
		r.keep(placed{finding: &f}, nil)
	}
}

// refuseMixedReleases makes errors of the warnings about what an operator has removed, where no single release of it
// takes all of an environment's objects. Staying on an older release is then no way out.
func (r *run) refuseMixedReleases() {
	type use struct {
		environment string
		series      *lineage.Series
	}
	objects := map[use][]*outcome{}
	for _, o := range r.waiting {
		if o.custom == nil || o.custom.series == nil || o.custom.series.Pinned() || o.custom.nearest.Empty() || !o.source.isWhole() {
			continue
		}
		for _, name := range o.source.environments {
			objects[use{name, o.custom.series}] = append(objects[use{name, o.custom.series}], o)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(objects), func(a, b use) int { return strings.Compare(a.environment, b.environment) }) {
		for _, o := range objects[key] {
			if !o.custom.nearest.Has(key.series.All.Newest()) {
				o.refuseBeside(objects[key])
			}
		}
	}
}

// refuseBeside is for an object that only older releases take.
func (o *outcome) refuseBeside(others []*outcome) {
	i := slices.IndexFunc(others, func(other *outcome) bool { return isAfter(other.custom.nearest, o.custom.nearest) })
	for k := 0; i >= 0 && k < len(o.findings); k++ {
		f, other := &o.findings[k], others[i]
		if f.Severity == finding.Warning && f.Affects != "" && rule.ByID(f.Rule).Severity == finding.Error {
			f.Severity = finding.Error
			f.Help = strings.TrimSpace(fmt.Sprintf("%s No release takes it together with %s (%s:%d), which needs %s %s or later.",
				f.Help, other.of.Label(), other.object.File, other.object.Line, o.custom.series.Name, other.custom.nearest.Oldest()))
		}
	}
}

// isAfter reports whether all of some releases are newer than all of the others.
func isAfter(some, others operators.Versions) bool {
	return some.Without(some.After(others.Newest())).Empty()
}
