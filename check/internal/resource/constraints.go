package resource

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// reportViolation reports at the field that a constraint blames. The fault's detail is the constraint's words.
func reportViolation(root judge.Value, r *rule.Rule, violation constraint.Violation) *judge.Fault {
	v := root
	for _, step := range violation.Path {
		if !step.IsIndex {
			v = v.Get(step.Key)
		} else if items := slices.Collect(v.Items()); step.Index < len(items) {
			v = items[step.Index]
		}
	}
	if strings.HasPrefix(v.Str(), "ENC[") && root.Get("sops").Set() {
		return nil
	}
	if violation.Key {
		v = v.Key()
	}
	words := violation.Words
	isScalar := v.Set() && v.Node().Kind != tree.Map && v.Node().Kind != tree.List
	if isScalar && violation.AboutValue && !strings.HasPrefix(words, "must not be "+v.String()+" ") {
		words = "is " + v.String() + ", but " + words
	}
	fault := v.Report(r, "%s", words)
	if fault != nil {
		fault.Path, fault.Detail = violation.Path, violation.Words
	}
	return fault
}

// reportRule adds the faults that one of the catalog's CEL rules finds in an object, as a server has decoded it.
// applies picks the constraints and their owners.
func reportRule(j *judge.Judge, r lineage.Rule, object *constraint.Place, applies func(constraint.Constraint, *constraint.Place) bool) {
	root := j.Object()
	root = root.Only(root.Gate("CustomResourceValidationExpressions"))
	for _, owner := range object.Find(r.Path.Steps) {
		for _, c := range r.Constraints {
			if !applies(c, owner) {
				continue
			}
			for _, violation := range c.Check(owner) {
				reportViolation(root, rule.CustomRule, violation)
			}
		}
	}
}

func onCreate(c constraint.Constraint, _ *constraint.Place) bool { return !c.Update }

// followsFromUnknown reports whether a fault is about a map from which a field was pruned, such as a misspelt one.
func followsFromUnknown(f *judge.Fault, others []*judge.Fault) bool {
	return slices.ContainsFunc(others, func(other *judge.Fault) bool {
		return other.Rule == rule.UnknownField && other.Node.Parent == f.Node
	})
}

// addConstraints judges the object by the constraints that stand for a variant's CEL rules, given what its schema found.
func (s *Survey) addConstraints(v lineage.Variant, object map[string]any, out custom.Outcome, ofSchema []*judge.Fault) {
	if len(v.Rules) == 0 || s.j.Partial || !out.RunsRules() {
		return
	}
	stored := constraint.Root(v.Definition.Stored(s.version, object), nil)
	for _, r := range v.Rules {
		if r.Missing && r.Versions.Has(s.current()) {
			s.missing.add(r, stored)
		}
		trial := *s.j
		trial.Faults, trial.Targets = nil, s.j.Catalog.All
		reportRule(&trial, r, stored, onCreate)
		s.add(slices.DeleteFunc(trial.Faults, func(f *judge.Fault) bool { return followsFromUnknown(f, ofSchema) }), r.Versions, r.Digest)
	}
}

// MissingRules names the fields of an object that have CEL rules which the catalog cannot state.
type MissingRules struct {
	Fields, OnUpdate []string // the second only matter if the object is deployed already
	Pull             string   // the release whose real CRD has them, like keda@2.14.1
}

func (m *MissingRules) add(r lineage.Rule, object *constraint.Place) {
	fields := &m.Fields
	if r.OnlyUpdates {
		fields = &m.OnUpdate
	}
	for _, owner := range object.Find(r.Path.Steps) {
		if name := owner.Path().String(); !slices.Contains(*fields, name) {
			*fields = append(*fields, name)
		}
	}
}

// RulesNotRun is the number of a real CRD's CEL rules that need a stored object, and the rules that the catalog lacks.
func (s *Survey) RulesNotRun() (transitions int, missing MissingRules) {
	missing = s.missing
	missing.Pull = s.series.Name + "@" + s.current()
	return s.notRun, missing
}
