package upgrade

import (
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade/order"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/support"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// Route is an upgrade. The checker's targets must be all the releases on it.
type Route struct {
	From, To finding.Release
	Checker  *check.Checker

	FeatureGates map[string]bool // as the checker has them

	// Clusters says what runs now. Choose then sets Operators to those that move, with the releases on the way as targets.
	Clusters  []*Cluster
	Operators []*lineage.Series

	// OnlyOperators keeps Kubernetes where it is, and the report to the objects of Operators.
	OnlyOperators bool
}

// Cluster is what some environments run.
type Cluster struct {
	Environments []string

	From, To finding.Release // 0 if only operators move, and Kubernetes' release is not known
	Evidence string          // for From
	Kubelet  finding.Release // the oldest, or 0 if that is not known

	Operators []*Operator           // by name
	Others    []*operators.Operator // it has their CRDs, whether or not their release is known
}

// Operator is one operator of a cluster.
type Operator struct {
	installed.Running
	Goal   string          // the release that the user asks for, or ""
	Charts []*object.Chart // that install it

	problem order.Problem // with the release that Choose has picked as its end
}

// Choose picks the release that each operator of each cluster must reach, and has known judge by the releases on the way.
// An operator without a goal moves as far as its cluster needs, if it may move.
func (r *Route) Choose(known *lineage.Known, mayMove bool) error {
	ways := map[*operators.Operator][]string{}
	moves := map[*operators.Operator]bool{}
	for _, c := range r.Clusters {
		for _, o := range c.Operators {
			if err := o.choose(known, c, mayMove); err != nil {
				return err
			}
			ways[o.Operator] = append(ways[o.Operator], o.problem.From, o.problem.To)
			moves[o.Operator] = moves[o.Operator] || o.Goal != "" || o.problem.From != o.problem.To
		}
	}
	for _, op := range slices.SortedFunc(maps.Keys(moves), func(a, b *operators.Operator) int { return strings.Compare(a.Name, b.Name) }) {
		if !moves[op] {
			continue
		}
		slices.SortFunc(ways[op], operators.CompareVersions)
		series, err := known.Route(op, ways[op][0], ways[op][len(ways[op])-1])
		if err != nil {
			return err
		}
		r.Operators = append(r.Operators, series)
	}
	return nil
}

func (o *Operator) choose(known *lineage.Known, c *Cluster, mayMove bool) error {
	pin, err := operators.ParsePin(o.Operator.Name + "@" + o.Version)
	if err != nil {
		return err
	}
	o.problem = order.Problem{Policy: support.Of(o.Operator), Releases: known.Releases(o.Operator), First: c.From, Last: c.To}
	from, isAhead, err := known.Release(pin)
	if err != nil {
		return err
	}
	o.problem.From = from
	if isAhead && o.problem.Policy.For(o.Version) == nil {
		o.problem.Policy = nil // The range of the release that stands in for it does not hold for it.
	}
	if o.Goal != "" || !mayMove { // An environment that is past the goal stays where it is.
		o.problem.To = slices.MaxFunc([]string{o.Goal, from}, operators.CompareVersions)
	}
	stages := o.problem.Solve()
	o.problem.To = stages[len(stages)-1].Version
	return nil
}

func (c *Cluster) operator(op *operators.Operator) *Operator {
	if i := slices.IndexFunc(c.Operators, func(o *Operator) bool { return o.Operator == op }); i >= 0 {
		return c.Operators[i]
	}
	return nil
}

// clustersOf lists the clusters that some environments deploy to. What belongs to none of them may go to any.
func (r Route) clustersOf(environments []string) []*Cluster {
	own := slices.DeleteFunc(slices.Clone(r.Clusters), func(c *Cluster) bool {
		return !slices.ContainsFunc(environments, func(name string) bool { return slices.Contains(c.Environments, name) })
	})
	if len(own) == 0 {
		return r.Clusters
	}
	return own
}

// seriesOf finds the moving operator that an object belongs to, or returns nil.
func (r Route) seriesOf(o finding.Object) *lineage.Series {
	group, _, _ := strings.Cut(o.APIVersion, "/")
	i := slices.IndexFunc(r.Operators, func(s *lineage.Series) bool {
		if o.Operator != nil {
			return o.Operator.Name == s.Name
		}
		return o.Status != finding.Valid && slices.Contains(s.Operator.Groups, group)
	})
	if i < 0 {
		return nil
	}
	return r.Operators[i]
}

// Merge makes one cluster of those that run the same releases.
func Merge(clusters []*Cluster) (merged []*Cluster) {
	isSame := func(a, b *Operator) bool { return a.Operator == b.Operator && a.Version == b.Version }
	for _, c := range clusters {
		i := slices.IndexFunc(merged, func(other *Cluster) bool {
			return other.From == c.From && slices.EqualFunc(other.Operators, c.Operators, isSame)
		})
		if i < 0 {
			merged = append(merged, c)
			continue
		}
		merged[i].Environments = append(merged[i].Environments, c.Environments...)
		for k, o := range merged[i].Operators {
			o.Charts = append(o.Charts, c.Operators[k].Charts...)
		}
	}
	return merged
}
