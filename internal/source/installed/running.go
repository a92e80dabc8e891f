package installed

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// Running is the release of an operator that a cluster runs, with the statement that says so.
// For a pin, the statement's place is that of the operator's first object, and is empty if there is none.
type Running struct {
	Statement
	Operator *operators.Operator
}

// Given is a release that the user has named. The instance is the operator's first object, or the zero value.
func Given(op *operators.Operator, version, evidence string, first object.Instance) Running {
	given := Running{Statement{Operator: op.Name, Version: version, Evidence: evidence}, op}
	if first.Object != nil {
		given.Place, given.In = first.Home, []*object.Rendering{first.In}
	}
	return given
}

// Running lists the releases that an environment states. The pins of known that name one minor release fill the gaps.
// firstUse finds the environment's first object of an operator, or returns the zero value.
func (stated ByEnvironment) Running(
	e *object.Environment, known *lineage.Known, firstUse func(*operators.Operator) object.Instance,
) (all []Running) {
	for _, pin := range stated.Pins(e) {
		statements := stated.About(pin.Operator, e)
		i := slices.IndexFunc(statements, func(s Statement) bool { return pin.String() == pin.Operator.Name+"@"+s.Version })
		if i >= 0 && statements[i].Operator == pin.Operator.Name {
			all = append(all, Running{statements[i], pin.Operator})
		}
	}
	for _, series := range known.Pinned() {
		isStated := slices.ContainsFunc(all, func(r Running) bool { return r.Operator.Repository == series.Operator.Repository })
		if isStated || operators.Minor(series.Targets.Oldest()) != operators.Minor(series.Latest()) {
			continue
		}
		version := series.Targets.Oldest()
		if _, ahead, isAhead := strings.Cut(series.Ahead, "@"); isAhead {
			version, _, _ = strings.Cut(ahead, "..")
		}
		all = append(all, Given(series.Operator, version, "a pin", firstUse(series.Operator)))
	}
	return all
}

// RunningIn lists the releases that a cluster's statements name. Where they differ, the oldest has the furthest to go.
func RunningIn(statements []Statement) (all []Running) {
	for _, op := range operators.All() {
		own := slices.DeleteFunc(About(op, statements), func(s Statement) bool { return s.Operator != op.Name })
		if len(own) > 0 {
			oldest, _, _ := strings.Cut(Versions(own), "..")
			all = append(all, Given(op, oldest, Evidence(own), object.Instance{}))
		}
	}
	return all
}

// ChartsOf lists the charts with which an environment installs an operator.
func ChartsOf(op *operators.Operator, e *object.Environment) (found []*object.Chart) {
	runsImage := func(o *object.Object) bool {
		isWorkload := o.Kind == "Deployment" || o.Kind == "StatefulSet" || o.Kind == "DaemonSet"
		return isWorkload && MayState(o) && slices.ContainsFunc(cluesIn(o.Root()), func(c clue) bool { return c.operator == op })
	}
	for _, r := range e.Renderings {
		for _, chart := range r.Charts {
			if charts[chart.Name] == op.Name || len(r.Charts) == 1 && slices.ContainsFunc(r.Objects, runsImage) {
				found = append(found, chart)
			}
		}
	}
	return found
}
