package upgrade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// Schedule adds the plans to a report that is otherwise complete.
func (r Route) Schedule(ctx context.Context, u *finding.Upgrade) {
	for _, c := range r.Clusters {
		s := schedule{Cluster: c, report: u, Plan: finding.Plan{
			Environments: c.Environments, From: c.From, To: c.To, Evidence: c.Evidence,
			Operators: []finding.Lane{}, Steps: []finding.PlanStep{}, Gaps: []finding.Gap{},
		}}
		for i, o := range u.Objects {
			if slices.Contains(r.clustersOf(o.Environments), c) {
				s.objects = append(s.objects, i)
			}
		}
		for _, o := range c.Operators {
			s.addLane(o)
		}
		s.addSteps()
		if !r.OnlyOperators {
			s.addUnstated()
		}
		s.addEdits()
		s.addTasks()
		for _, o := range c.Operators {
			s.addLostValues(ctx, o)
		}
		u.Plans = append(u.Plans, s.Plan)
	}
	if !r.OnlyOperators {
		sortByPlan(u)
	}
}

// schedule builds the plan of one cluster.
type schedule struct {
	finding.Plan
	Cluster *Cluster
	report  *finding.Upgrade
	objects []int // the indexes of the cluster's objects in the report
}

// addLane plans one operator. Besides the stops that its project demands, the operator stops at a release that accepts
// both the old and the new form of each object that must change.
func (s *schedule) addLane(o *Operator) {
	problem, all := o.problem, operators.Labels(o.problem.Releases)
	for _, i := range s.objects {
		t := timingOf(s.report.Objects[i])
		if t.moves != o.Operator.Name || t.neededBy == "" || t.both == "" {
			continue
		}
		if spans := all.Spelt(t.both).Spans(); !slices.Contains(problem.Through, spans[len(spans)-1]) {
			problem.Through = append(problem.Through, spans[len(spans)-1])
		}
	}
	lane := finding.Lane{Name: o.Operator.Name, From: o.Version, Evidence: o.Evidence, Stages: problem.Solve()}
	for i := range lane.Stages {
		if lane.Stages[i].Version == problem.From {
			lane.Stages[i].Version = o.Version
		}
	}
	lane.To = lane.Stages[len(lane.Stages)-1].Version
	s.Operators, s.Gaps = append(s.Operators, lane), append(s.Gaps, gapsOf(lane, o)...)
}

// addSteps moves the operators and the kubelets on each release of Kubernetes, and then Kubernetes to the next.
func (s *schedule) addSteps() {
	kubelet := s.Cluster.Kubelet
	for release := s.From; release <= s.To; release++ {
		next := release + 1
		if release == s.To {
			next = 0
		}
		for _, lane := range s.Operators {
			for i := 1; i < len(lane.Stages); i++ {
				if from, to := lane.Stages[i-1], lane.Stages[i]; from.Kubernetes == release && to.Kubernetes == release {
					s.Steps = append(s.Steps, finding.PlanStep{Moves: lane.Name, From: from.Version, To: to.Version, Before: next})
				}
			}
		}
		if kubelet != 0 && next > since.NewestServerFor(kubelet) {
			s.Steps = append(s.Steps, finding.PlanStep{Moves: finding.MovesKubelets, From: kubelet.String(), To: release.String(), Before: next})
			kubelet = release
		}
		if next != 0 {
			s.Steps = append(s.Steps, finding.PlanStep{Moves: finding.MovesKubernetes, From: release.String(), To: next.String()})
		}
	}
	if s.To == 0 {
		for i := range s.Operators {
			s.Operators[i].Stages = nil
		}
	}
}

// addUnstated adds a lane for each operator that is in use, and whose release nothing states.
func (s *schedule) addUnstated() {
	used, kinds := slices.Clone(s.Cluster.Others), map[[2]string]bool{}
	for _, i := range s.objects {
		if o := s.report.Objects[i]; catalog.Embedded().API(o.APIVersion, o.Kind) == nil {
			group, _ := catalog.SplitAPIVersion(o.APIVersion)
			kinds[[2]string{group, o.Kind}] = true
		}
	}
	for kind := range kinds {
		if found := operators.OfKind(kind[0], kind[1]); len(found) > 0 {
			used = append(used, found[0].Operator)
		}
	}
	for _, op := range used {
		if !slices.ContainsFunc(s.Operators, func(lane finding.Lane) bool { return operators.Named(lane.Name).Repository == op.Repository }) {
			s.Operators = append(s.Operators, finding.Lane{Name: op.Name})
		}
	}
	slices.SortFunc(s.Operators, func(a, b finding.Lane) int { return strings.Compare(a.Name, b.Name) })
}

// gapsOf finds the runs of stages in which the operator is unsupported. A run at the start of the plan is no gap if it
// ends before Kubernetes is upgraded.
func gapsOf(lane finding.Lane, o *Operator) (gaps []finding.Gap) {
	for first := 0; first < len(lane.Stages) && lane.Stages[0].Kubernetes != 0; first++ {
		last := first
		for last < len(lane.Stages) && lane.Stages[last].IsOutside() {
			last++
		}
		isStart := first == 0 && last < len(lane.Stages) && lane.Stages[last].Kubernetes == lane.Stages[0].Kubernetes
		if last > first && !isStart {
			stages := lane.Stages[first:last]
			gap := finding.Gap{Operator: lane.Name, Kubernetes: finding.Span(stages[0].Kubernetes, stages[len(stages)-1].Kubernetes)}
			end := stages[len(stages)-1]
			gap.Message = fmt.Sprintf("%s. The plan runs %s on %s, and that release %s.", o.whyGap(lane, last), end.Version, end.Kubernetes, end.Support)
			gaps = append(gaps, gap)
		}
		first = last
	}
	return gaps
}

// whyGap is the reason for a gap that ends before one of a lane's stages.
func (o *Operator) whyGap(lane finding.Lane, next int) string {
	end, policy := lane.Stages[next-1], o.problem.Policy
	isStatedFor := func(older, newer finding.Release) bool {
		return slices.ContainsFunc(policy.All(), func(s finding.Support) bool { return s.Has(older) && s.Has(newer) })
	}
	older := end.Kubernetes - 1
	if end.Kubernetes < end.Support.Oldest {
		older = end.Kubernetes
	}
	switch {
	case !isStatedFor(end.Kubernetes, end.Kubernetes):
		return "No release in the catalog is stated for Kubernetes " + end.Kubernetes.String()
	case next == len(lane.Stages) && o.Goal != "":
		return "The release that was asked for is not stated for Kubernetes " + end.Kubernetes.String()
	case !isStatedFor(older, older+1):
		return "No release is stated for both Kubernetes " + phrase.List([]string{older.String(), (older + 1).String()})
	}
	return "No release that it can move to is stated for Kubernetes " + end.Kubernetes.String()
}

// stepTo finds the step in which something reaches or passes one of its releases, or returns nil.
func stepTo(p *finding.Plan, moves, release string) *finding.PlanStep {
	for i, step := range p.Steps {
		// A release like 1.2 stands for its newest patch.
		isPast := operators.CompareVersions(step.From, release) >= 0 || step.From == operators.Minor(release)
		if step.Moves == moves && release != "" && !isPast && operators.CompareVersions(release, step.To) <= 0 {
			return &p.Steps[i]
		}
	}
	return nil
}

// timing is when an object changes, in the releases of Kubernetes or of its operator.
type timing struct {
	moves    string
	neededBy string // the first release that breaks the old form, or ""
	earliest string // the first that takes the new form, or "" if that is not known
	both     string // the releases of an operator that take both forms
}

func timingOf(o finding.Outlook) timing {
	t := timing{moves: finding.MovesKubernetes}
	switch way := o.OnTheWay; {
	case o.Fix != nil && o.Fix.Operator != nil:
		return timing{way.Operator, o.Fix.NeededBy, o.Fix.Operator.Earliest, o.Fix.Operator.Both}
	case o.Fix != nil:
		t.neededBy, t.earliest = o.Fix.NeededBy, o.Fix.Works.Oldest().String()
	case way != nil && way.ByHand != nil:
		return timing{way.Operator, way.BlockedFrom, way.ByHand.Earliest, way.ByHand.Both}
	case way != nil && way.BlockedFrom != "":
		return timing{moves: way.Operator, neededBy: way.BlockedFrom}
	case o.BlockedFrom != 0:
		t.neededBy = o.BlockedFrom.String()
	}
	return t
}

// addEdits gives each object that must change to the step that breaks it, and any other to the step that allows its fix.
func (s *schedule) addEdits() {
	for _, i := range s.objects {
		o := s.report.Objects[i]
		t := timingOf(o)
		edit := finding.PlanEdit{When: finding.Before, Kind: o.Kind, ByHand: o.Fix == nil || o.Fix.Refused != "" || o.StaysBroken}
		step, allowing := stepTo(&s.Plan, t.moves, t.neededBy), stepTo(&s.Plan, t.moves, t.earliest)
		switch {
		case step == nil && allowing == nil:
			continue
		case step == nil:
			step, edit.When = allowing, finding.After
		case allowing != nil && operators.CompareVersions(allowing.To, step.To) >= 0:
			edit.When = finding.With
		}
		if o.Fix != nil {
			edit.Change = o.Fix.Changes[0]
		}
		at := slices.IndexFunc(step.Edits, func(e finding.PlanEdit) bool {
			return e.When == edit.When && e.Kind == edit.Kind && e.Change == edit.Change && e.ByHand == edit.ByHand
		})
		if at < 0 {
			at, step.Edits = len(step.Edits), append(step.Edits, edit)
		}
		step.Edits[at].Objects = append(step.Edits[at].Objects, i)
	}
}

// addTasks gives each step what the operator's guide demands before it, and the obstacles that no other step clears.
func (s *schedule) addTasks() {
	add := func(step *finding.PlanStep, task finding.Task) {
		if step != nil && !slices.Contains(step.Tasks, task) {
			step.Tasks = append(step.Tasks, task)
		}
	}
	for _, lane := range s.Operators {
		for _, task := range migration.Of(lane.Name).Tasks {
			add(stepTo(&s.Plan, lane.Name, task.Before), finding.Task{Text: task.Text, Source: task.Source})
		}
	}
	isOwn := func(name string) bool { return slices.Contains(s.Environments, name) }
	for _, step := range s.report.Steps {
		for _, i := range step.Impacts {
			switch {
			case i.Change == finding.ChangeStoredVersion:
				add(stepTo(&s.Plan, step.Operator, step.Version), finding.Task{Text: "Migrate the stored objects: " + i.Message + "."})
			case i.Change == finding.ChangeChartUnsupported && slices.ContainsFunc(i.Environments, isOwn):
				add(stepTo(&s.Plan, finding.MovesKubernetes, step.Release.String()), finding.Task{Text: "Move to a newer chart than that of " + i.File + "."})
			case i.Change == finding.ChangeNoDrain && i.Blocks:
				add(stepTo(&s.Plan, finding.MovesKubernetes, step.Release.String()), finding.Task{Text: "Let the budget " + i.Namespace + "/" + i.Name + " allow a drain."})
			}
		}
	}
}

// sortByPlan puts each release of an operator after the release of Kubernetes on which the first plan reaches it.
func sortByPlan(u *finding.Upgrade) {
	for i, step := range u.Steps {
		for k := len(u.Plans) - 1; k >= 0 && step.Operator != ""; k-- {
			if move := stepTo(&u.Plans[k], step.Operator, step.Version); move != nil && move.Before != 0 {
				u.Steps[i].Release = move.Before - 1
			}
		}
	}
	slices.SortStableFunc(u.Steps, compareSteps)
}
