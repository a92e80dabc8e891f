// Package order finds when to move one operator while Kubernetes goes through its releases, one at a time.
// Operators do not bear on each other, so the best plan for a cluster is that of each of its operators.
package order

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/support"
)

// Problem is one operator in one cluster.
type Problem struct {
	Policy   *support.Policy // nil if the project states nothing
	Releases []string        // all of the operator's, oldest first

	From string // among Releases
	To   string // among Releases, or "" for the oldest that will do

	First, Last finding.Release // of Kubernetes; both are 0 if it is not known

	// Through lists more spans of releases of which the cluster must run one before it goes past them.
	Through []operators.Span
}

// cost ranks two ways by the first part in which they differ.
type cost [6]int

// The parts of a cost.
const (
	belowMinimum   = iota // stages on a release of Kubernetes that the operator cannot run on
	atEnd                 // how badly the last stage is supported
	duringUpgrades        // the same for the stages between which Kubernetes moves
	inPassing             // the same for the stages at which the operator arrives
	moves
	earliness // of the moves; later ones keep more of the plan open
)

func (c cost) plus(part, amount int) cost {
	c[part] += amount
	return c
}

// risk is 0 for a stage that is supported. An operator that is too old is a greater risk than one that is too new.
func (p Problem) risk(s finding.Stage) int {
	switch {
	case s.Kubernetes == 0:
		return 0
	case s.Support == nil && p.Policy.Outgrown(s.Version, s.Kubernetes) == nil:
		return 1
	case s.Support == nil:
		return 3
	case s.Kubernetes < s.Support.Oldest:
		return 2
	case s.IsOutside():
		return 3
	}
	return 0
}

// way is the best known way to a stage.
type way struct {
	finding.Stage
	cost     cost
	previous *way
}

// Solve lists the stages of the way with the fewest moves on which the operator stays supported. From one stage to the
// next, either Kubernetes or the operator moves. If there is no such way, it is the one with the least risk.
func (p Problem) Solve() (stages []finding.Stage) {
	stops := p.stops()
	furthest := p.furthest(stops)
	ranges := make([]*finding.Support, len(stops))
	for i, version := range stops {
		ranges[i] = p.Policy.For(version)
	}
	ways := make([]*way, len(stops)) // on the current release of Kubernetes
	ways[0] = &way{Stage: finding.Stage{Kubernetes: p.First, Version: p.From, Support: ranges[0]}}
	for release := p.First; ; release++ {
		risks := make([]int, len(stops))
		for i, version := range stops {
			risks[i] = p.risk(finding.Stage{Kubernetes: release, Version: version, Support: ranges[i]})
		}
		for i := range ways {
			for j := i + 1; ways[i] != nil && j <= furthest[i]; j++ {
				next := ways[i].then(finding.Stage{Kubernetes: release, Version: stops[j], Support: ranges[j]})
				next.cost = next.cost.plus(inPassing, risks[j]).plus(moves, 1).plus(earliness, int(p.Last-release))
				if ways[j] == nil || slices.Compare(next.cost[:], ways[j].cost[:]) <= 0 { // A tie goes to the newer stop on the way.
					ways[j] = next
				}
			}
		}
		if release == p.Last {
			break
		}
		for i, w := range ways {
			ways[i] = w.then(finding.Stage{Kubernetes: release + 1, Version: w.Version, Support: w.Support})
			ways[i].cost = ways[i].cost.plus(duringUpgrades, p.risk(w.Stage)+p.risk(ways[i].Stage))
		}
	}
	for w := p.best(ways); w != nil; w = w.previous {
		stages = append(stages, w.Stage)
	}
	slices.Reverse(stages)
	return stages
}

func (w *way) then(s finding.Stage) *way {
	next := &way{s, w.cost, w}
	if s.Kubernetes != 0 && s.Support != nil && s.Support.Forbids(s.Kubernetes) {
		next.cost[belowMinimum]++
	}
	return next
}

// best picks the end. Of those that are equally good it is the oldest, which needs the fewest edits.
func (p Problem) best(ends []*way) *way {
	if p.To != "" {
		return ends[len(ends)-1]
	}
	return slices.MinFunc(ends, func(a, b *way) int {
		ofA, ofB := a.cost.plus(atEnd, p.risk(a.Stage)), b.cost.plus(atEnd, p.risk(b.Stage))
		return slices.Compare(ofA[:earliness], ofB[:earliness])
	})
}

// stops are the releases that a plan may name: the ends, the newest patch of each minor release, and the last of each span.
func (p Problem) stops() []string {
	if p.To == "" && p.Policy.For(p.From) == nil && p.Policy.Outgrown(p.From, p.Last) == nil {
		return []string{p.From} // Nothing says that it has to move.
	}
	ahead := p.Releases[slices.Index(p.Releases, p.From):]
	if p.To != "" {
		ahead = ahead[:slices.Index(ahead, p.To)+1]
	}
	var stops []string
	for i, version := range ahead {
		endsSpan := slices.ContainsFunc(p.Through, func(s operators.Span) bool { return s.To == version })
		if i == 0 || i == len(ahead)-1 || endsSpan || operators.Minor(ahead[i+1]) != operators.Minor(version) {
			stops = append(stops, version)
		}
	}
	return stops
}

// furthest has, for each stop, the last one that a single move from it may reach.
func (p Problem) furthest(stops []string) []int {
	var spans []func(version string) bool
	for _, s := range p.Through {
		spans = append(spans, func(version string) bool {
			return operators.CompareVersions(s.From, version) <= 0 && operators.CompareVersions(version, s.To) <= 0
		})
	}
	advance := support.AnyNumber
	if p.Policy != nil {
		for _, pin := range p.Policy.Through {
			spans = append(spans, pin.Covers)
		}
		if p.Policy.Advance != 0 {
			advance = p.Policy.Advance
		}
	}
	furthest := make([]int, len(stops))
	for i := range stops {
		j, minors := i, 0
		for ; j+1 < len(stops); j++ {
			if operators.Minor(stops[j+1]) != operators.Minor(stops[j]) {
				minors++
			}
			if minors > advance {
				break
			}
		}
		furthest[i] = j
	}
	for _, covers := range spans {
		first := slices.IndexFunc(stops, covers)
		last := first
		for first >= 0 && last+1 < len(stops) && covers(stops[last+1]) {
			last++
		}
		for i := range max(first, 0) {
			furthest[i] = min(furthest[i], last)
		}
	}
	return furthest
}
