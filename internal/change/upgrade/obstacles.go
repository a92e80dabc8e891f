package upgrade

import (
	"cmp"
	"context"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// Obstacle is something in the way of a release that is no fault of one object. It blocks if it is an error.
type Obstacle struct {
	object.Fault
	At     finding.Step // without impacts; if it is the zero value, the obstacle is there already
	Change string

	Environments []string
	operator     string // that is unsupported
}

// obstacle is an Obstacle that the user's ignores and severities have let stand.
type obstacle struct {
	at finding.Step
	finding.Impact
}

func (o obstacle) addTo(u *finding.Upgrade) {
	if o.at.Release == 0 {
		u.Existing = append(u.Existing, finding.Impact{Finding: o.Finding})
	} else {
		addImpact(u, o.at, o.Impact)
	}
}

// review passes faults through a check, so that ignores and severities hold for them too.
func (r Route) review(ctx context.Context, faults ...object.Fault) ([]finding.Finding, error) {
	d := object.NewDeployment([]*object.Rendering{{Output: object.Output{Faults: faults}}})
	reviewed, err := r.Checker.CheckDeployment(ctx, d, check.Live{})
	if err != nil {
		return nil, err
	}
	return reviewed.Findings, nil
}

func (p *Plan) findObstacles(ctx context.Context) error {
	all := slices.Concat(p.Obstacles, p.route.takeChartLimits(p.Read))
	for _, c := range p.route.Clusters {
		for _, o := range c.Operators {
			all = append(all, p.route.unsupported(c, o)...)
		}
	}
	for _, o := range all {
		reviewed, err := p.route.review(ctx, o.Fault)
		if err != nil {
			return err
		}
		for _, f := range reviewed {
			f.Environments = o.Environments
			if o.Place.Line == 0 { // It is in no file.
				f.Line, f.Column = 0, 0
			}
			p.obstacles = append(p.obstacles, obstacle{o.At, finding.Impact{Change: o.Change, Blocks: isError(f), Operator: o.operator, Finding: f}})
		}
	}
	return nil
}

// unsupported judges the release of an operator that the user asks for, or else the one that runs now.
// One that is too old blocks if a newer release is stated for the last release of Kubernetes.
func (r Route) unsupported(c *Cluster, o *Operator) []Obstacle {
	policy, version := o.problem.Policy, o.Version
	if o.Goal != "" {
		version = o.problem.To
	}
	stated := cmp.Or(policy.For(version), policy.Outgrown(version, c.To))
	if stated == nil || c.To == 0 {
		return nil
	}
	found := Obstacle{
		Fault:  object.Fault{Place: o.Place, Rule: finding.RuleOperatorUnsupported},
		Change: finding.ChangeOperatorUnsupported, Environments: c.Environments, operator: o.Operator.Name,
	}
	found.Place.File = cmp.Or(o.Place.File, o.Evidence)
	on := c.To
	switch isTooOld := !stated.Has(c.To) && c.To > stated.Oldest; {
	case o.Goal != "" && (stated.Forbids(c.To) || isTooOld && c.From == c.To):
		found.At = finding.Step{Release: r.To, Operator: o.Operator.Name, Version: version}
	case isTooOld && c.From < c.To:
		found.At.Release = max(stated.Newest, c.From) + 1
		found.Releases = finding.Span(found.At.Release, c.To)
		if policy.FirstFor(c.To, version) != "" {
			found.Severity = finding.Error
		}
	case o.Goal == "" && stated.Forbids(c.From) && !isTooOld:
		on, found.Releases = c.From, finding.Span(c.From, stated.Oldest-1)
	default:
		return nil
	}
	if stated.Forbids(on) {
		found.Severity = finding.Error
	}
	found.Message, found.Help = policy.Explain(version, on)
	return []Obstacle{found}
}

// takeChartLimits takes out of a result the failures of the charts whose kubeVersion ends on the way, and makes obstacles of them.
func (r Route) takeChartLimits(result *finding.Result) (limits []Obstacle) {
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		if f.Rule != finding.RuleRenderFailed || f.Cause != finding.Unsupported || f.Releases.Has(r.From) {
			return false
		}
		limits = append(limits, Obstacle{
			Fault: object.Fault{
				Place: object.Place{File: f.File, Line: f.Line, Column: f.Column}, Rule: finding.RuleOperatorUnsupported,
				Severity: f.Severity, Releases: f.Releases, Message: f.Gist, Help: "Helm refuses to install or upgrade it there. Move to a newer chart first.",
			},
			At: finding.Step{Release: f.Releases.Oldest()}, Change: finding.ChangeChartUnsupported, Environments: f.Environments,
		})
		count := len(result.Objects)
		result.Objects = slices.DeleteFunc(result.Objects, func(o finding.Object) bool { return o.Kind == "" && o.File == f.File && o.Line == f.Line })
		count -= len(result.Objects)
		result.Summary.Objects, result.Summary.Unchecked = result.Summary.Objects-count, result.Summary.Unchecked-count
		return true
	})
	return limits
}
