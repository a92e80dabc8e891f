package check

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/support"
	"github.com/kubelore/kubelore/internal/source/installed"
)

// reportUnsupported judges each operator that an environment runs by the releases of Kubernetes that its project states.
func (r *run) reportUnsupported(e *object.Environment, stated installed.ByEnvironment) {
	for _, running := range stated.Running(e, r.operators(), r.firstUseIn(e)) {
		policy := support.Of(running.Operator)
		supported := policy.For(running.Version)
		if supported == nil || !running.IsReported(r.deployment) {
			continue
		}
		var tooOld, tooNew finding.Releases
		for release := range r.options.Targets.All() {
			if release < supported.Oldest {
				tooOld |= release.Set()
			} else if !supported.Has(release) {
				tooNew |= release.Set()
			}
		}
		for _, releases := range []finding.Releases{tooOld, tooNew} {
			if releases == 0 {
				continue
			}
			f := r.findingAt(&source{environments: []string{e.Name}}, running.Place, rule.OperatorUnsupported, releases)
			f.Message, f.Help = policy.Explain(running.Version, releases.Newest())
			f.Origin.Shared = true
			if supported.Forbids(releases.Newest()) {
				f.Severity = finding.Error
			}
			if !running.Place.Ignores(f.Rule) && r.isKept(&f) {
				r.keep(placed{finding: &f}, nil)
			}
		}
	}
}

// firstUseIn gives a function that finds an environment's first custom resource of an operator that the user has asked about.
func (r *run) firstUseIn(e *object.Environment) func(*operators.Operator) object.Instance {
	return func(op *operators.Operator) object.Instance {
		for _, o := range r.waiting {
			i := slices.IndexFunc(o.source.renderings, func(in *object.Rendering) bool {
				return in.Environment.Name == e.Name && r.deployment.Reports(in, o.of.Home.Path)
			})
			if i >= 0 && op.Kind(o.of.Group(), o.of.Kind) != nil {
				return object.Instance{Object: o.of, In: o.source.renderings[i]}
			}
		}
		return object.Instance{}
	}
}
