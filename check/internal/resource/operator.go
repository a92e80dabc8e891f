package resource

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ByOperator judges an object by what its operator's webhook and controller refuse beyond the CRD.
// With old it looks only at the change from that object, and otherwise only at the object itself.
// It returns the releases whose webhook refuses.
func ByOperator(j *judge.Judge, kind *lineage.Kind, old *tree.Node) (refusing operators.Versions) {
	_, version := catalog.SplitAPIVersion(j.APIVersion)
	refusals := kind.Refusals(version)
	// A value of the wrong type would fail the tests that read it too.
	if len(refusals) == 0 || j.Partial || slices.ContainsFunc(j.Faults, func(f *judge.Fault) bool { return f.Rule.ID == rule.WrongType.ID }) {
		return refusing
	}
	object := constraint.Root(valueOf(j), nil)
	if old != nil {
		object = constraint.Root(valueOf(j), stored.AsMap(old.Value()))
	}
	for _, r := range refusals {
		if r.Update != (old != nil) {
			continue
		}
		for _, violation := range r.Check(object) {
			in := releasesWith(r, kind, version)
			fault := reportRefusal(j, r, violation, kind.Series, in)
			if fault != nil && r.By.Rejects() {
				refusing = refusing.Or(in)
			}
			if fault != nil && old != nil && !j.MayBeSecret {
				fault.Message = update.Change(fault.Path, valueAt(old, fault.Path), valueAt(j.Root, fault.Path)) + ", but " + violation.Words
			}
		}
	}
	return refusing
}

// releasesWith is the releases that have a refusal. It is empty unless the cluster runs one of them: a target, or else the newest.
func releasesWith(r *operators.Refusal, kind *lineage.Kind, version string) operators.Versions {
	serving := kind.Serving(version)
	in := serving.Only(slices.DeleteFunc(serving.List(), func(release string) bool { return !r.HoldsIn(release) })...)
	if kind.Series.Pinned() {
		return in.And(kind.Series.Targets)
	}
	if !in.Has(serving.Newest()) {
		return operators.Versions{}
	}
	return in
}

func reportRefusal(j *judge.Judge, r *operators.Refusal, violation constraint.Violation, series *lineage.Series, in operators.Versions) *judge.Fault {
	if in.Empty() {
		return nil
	}
	kind := rule.OperatorRule
	if !r.By.Rejects() {
		kind = AsWarning(kind)
	}
	trial := *j
	trial.Faults = nil
	fault := reportViolation(trial.Object(), kind, violation)
	isSamePlace := func(f *judge.Fault) bool {
		return f.Rule.Effect == rule.Rejects && slices.Equal(f.Path, violation.Path)
	}
	if fault == nil || followsFromUnknown(fault, j.Faults) || slices.ContainsFunc(j.Faults, isSamePlace) {
		return nil
	}
	if !r.By.Rejects() && judge.HoldsPlaceholder(fault.Node) {
		return nil
	}
	switch r.By {
	case operators.Webhook:
		fault.Explain("The webhook of %s refuses this.", series.Name)
	case operators.Server:
		fault.Explain("The API server of %s refuses this.", series.Name)
	case operators.Controller:
		fault.Explain("The server takes the %s, and %s then cannot use it.", j.Kind, series.Name)
	}
	fault.Explain("%s", r.Help)
	fault.Affects = in.String()
	j.Faults, j.Rejected = append(j.Faults, fault), trial.Rejected
	return fault
}

// valueAt follows a path of fields. It returns nil where one is absent.
func valueAt(n *tree.Node, path fieldpath.Path) any {
	for _, step := range path {
		n = n.Get(step.Key)
	}
	return valueOr(n, nil)
}
