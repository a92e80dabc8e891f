package kubelore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// span is the releases of Kubernetes to judge by, given those that the input states, oldest first.
func (o UpgradeOptions) span(e ends, stated []installed.Kubernetes) (finding.Releases, error) {
	from := e.from.release
	if from == 0 && len(stated) > 0 {
		from = stated[0].Release
	}
	switch to := e.to.release; {
	case e.onlyOperators:
		return cmp.Or(from, catalog.Latest()).Set(), nil
	case from == 0 && o.RequireFrom:
		return 0, errors.New("--from is needed, as no file says which release of Kubernetes runs now; add it like --from 1.30")
	case from == 0:
		return finding.Span(max(to-1, catalog.Releases().Oldest()), to), nil
	case to < from && e.from.release == 0:
		return 0, fmt.Errorf("--to %s is before the release that runs now, which is %s; if that is wrong, add --from", to, stated[0].Evidence)
	case to < from:
		return 0, fmt.Errorf("--to %s is before --from %s; to see whether an older release takes these objects, use check -k %[1]s", to, from)
	default:
		return finding.Span(from, to), nil
	}
}

// clustersOf says what each environment of a deployment runs.
func (e ends) clustersOf(d *object.Deployment, options check.Options, kubernetes []installed.Kubernetes) (clusters []*upgrade.Cluster) {
	stated, instances := installed.OfDeployment(d), sync.OnceValue(d.Instances)
	for _, environment := range environmentsToPlan(d) {
		c := &upgrade.Cluster{Environments: []string{environment.Name}, From: e.from.release}
		if len(kubernetes) > 0 {
			own := installed.KubernetesOf(environment, kubernetes)
			c.From, c.Evidence = own.Release, own.Evidence
		}
		if !e.onlyOperators {
			c.From = min(cmp.Or(c.From, options.Targets.Oldest()), e.to.release)
		}
		firstUse := func(op *operators.Operator) object.Instance {
			for _, i := range instances() {
				if i.In.Environment == environment && op.Kind(i.Group(), i.Kind) != nil {
					return i
				}
			}
			return object.Instance{}
		}
		for _, running := range e.withGiven(stated.Running(environment, (*lineage.Known)(options.Operators), firstUse), firstUse) {
			c.Operators = append(c.Operators, &upgrade.Operator{Running: running, Charts: installed.ChartsOf(running.Operator, environment)})
		}
		clusters = append(clusters, c)
	}
	return upgrade.Merge(withoutLeftovers(clusters))
}

// environmentsToPlan lists those that deploy something of the paths. It leaves out the inputs of tests, unless there is nothing else.
func environmentsToPlan(d *object.Deployment) []*object.Environment {
	isAskedAbout := func(r *object.Rendering) bool {
		return r.Scope == object.ReportAll || slices.ContainsFunc(r.Read, func(path string) bool { return d.Reports(r, path) }) ||
			slices.ContainsFunc(r.Files, func(file *object.File) bool { return d.Reports(r, file.Path) })
	}
	reported := slices.DeleteFunc(slices.Clone(d.Environments), func(e *object.Environment) bool { return !slices.ContainsFunc(e.Renderings, isAskedAbout) })
	if deployed := slices.DeleteFunc(slices.Clone(reported), func(e *object.Environment) bool { return e.IsTest }); len(deployed) > 0 {
		return deployed
	}
	if len(reported) == 0 {
		return []*object.Environment{{Name: object.DefaultEnvironment}}
	}
	return reported
}

// withoutLeftovers drops the default environment beside others, unless it alone runs an operator. It then holds only
// what nothing deploys, such as the files that bootstrap a cluster.
func withoutLeftovers(clusters []*upgrade.Cluster) []*upgrade.Cluster {
	others := slices.DeleteFunc(slices.Clone(clusters), func(c *upgrade.Cluster) bool { return c.Environments[0] == object.DefaultEnvironment })
	isRunElsewhere := map[*operators.Operator]bool{}
	for _, c := range others {
		for _, o := range c.Operators {
			isRunElsewhere[o.Operator] = true
		}
	}
	hasItsOwn := func(c *upgrade.Cluster) bool {
		return slices.ContainsFunc(c.Operators, func(o *upgrade.Operator) bool { return !isRunElsewhere[o.Operator] })
	}
	if len(others) == 0 || slices.ContainsFunc(clusters, hasItsOwn) {
		return clusters
	}
	return others
}

// withGiven lets the pins of From replace what is stated. If only operators move, it leaves out the others.
func (e ends) withGiven(stated []installed.Running, firstUse func(*operators.Operator) object.Instance) []installed.Running {
	all := slices.DeleteFunc(slices.Clone(stated), func(r installed.Running) bool {
		return e.from.pinOf(r.Operator) != nil || e.onlyOperators && e.to.pinOf(r.Operator) == nil
	})
	for _, pin := range e.from.pins {
		_, version, _ := strings.Cut(pin.String(), "@")
		all = append(all, installed.Given(pin.Operator, version, "--from", firstUse(pin.Operator)))
	}
	slices.SortFunc(all, func(a, b installed.Running) int { return strings.Compare(a.Operator.Name, b.Operator.Name) })
	return all
}

// route works out how far each operator of the clusters must go, and makes the checker that judges the whole way.
func (e ends) route(clusters []*upgrade.Cluster, options check.Options) (route upgrade.Route, err error) {
	route = upgrade.Route{
		From: options.Targets.Oldest(), To: options.Targets.Newest(), FeatureGates: options.FeatureGates,
		Clusters: clusters, OnlyOperators: e.onlyOperators,
	}
	known := (*lineage.Known)(options.Operators).WithStated(nil) // A copy, since charts must render as they have.
	for _, c := range clusters {
		c.To = cmp.Or(e.to.release, c.From)
	}
	for _, pin := range e.from.pins {
		if _, err := knownRelease(known, pin); err != nil {
			return route, err
		}
	}
	for _, pin := range e.to.pins {
		if err := setGoal(clusters, known, pin); err != nil {
			return route, err
		}
	}
	if err := route.Choose(known, !e.keepOperators); err != nil {
		return route, err
	}
	options.Operators = (*check.Operators)(known)
	route.Checker, err = check.New(options)
	return route, err
}

// setGoal has every cluster that runs an operator reach the release that To names.
func setGoal(clusters []*upgrade.Cluster, known *lineage.Known, to operators.Pin) error {
	goal, err := knownRelease(known, to)
	if err != nil {
		return err
	}
	var running []string
	for _, c := range clusters {
		for _, o := range c.Operators {
			if o.Operator == to.Operator {
				o.Goal, running = goal, append(running, o.Version)
			}
		}
	}
	if len(running) == 0 {
		return lacksFrom(to.Operator)
	}
	if oldest := slices.MinFunc(running, operators.CompareVersions); operators.CompareVersions(goal, oldest) < 0 {
		return fmt.Errorf("%s is before %s@%s; to see whether an older release takes these objects, use check --crds %[1]s", to, to.Operator.Name, oldest)
	}
	return nil
}
