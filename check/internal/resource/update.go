package resource

import (
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/constraint"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// CRD is one version of a kind, with its validator.
type CRD struct {
	Kind       *openapi.Kind
	Definition *custom.Definition
	Rules      []lineage.Rule // of a CRD from the catalog
}

// Current is the CRD of the release that is nearest to what the cluster runs. Some release must serve the object.
func (s *Survey) Current() CRD {
	variants, _ := s.Kind.Variants(s.version, valueOf(s.j)) // The survey was made from them.
	for _, v := range variants {
		if v.Versions.Has(s.current()) {
			rules := slices.DeleteFunc(slices.Clone(v.Rules), func(r lineage.Rule) bool { return !r.Versions.Has(s.current()) })
			return CRD{s.api(s.current()), v.Definition, rules}
		}
	}
	return CRD{}
}

// Update judges the object as the successor of old, in some releases, once it is judged as a create.
// It returns the faults of the change, and makes warnings of the judge's faults that an update is let off.
func (crd CRD) Update(
	ctx context.Context, j *judge.Judge, old *tree.Node, in finding.Releases, way stored.Way,
) (refusals []*judge.Fault, err error) {
	manifest, before := valueOf(j), stored.AsMap(old.Value())
	before["apiVersion"], before["kind"] = j.APIVersion, j.Kind
	updated := manifest
	if stored.IsLive(old) && !stored.IsLive(j.Root) {
		updated = way.Merge(before, stored.LastApplied(old), manifest, nil)
	}
	faultsOf := func(out custom.Outcome, in finding.Releases, stored any, applies func(constraint.Constraint, *constraint.Place) bool) []*judge.Fault {
		trial := *j
		trial.Faults, trial.Targets, out.Pruned = nil, j.Targets&in, nil
		report(&trial, out, crd.Kind)
		for i := 0; i < len(crd.Rules) && out.RunsRules(); i++ {
			reportRule(&trial, crd.Rules[i], constraint.Root(out.Stored, stored), applies)
		}
		return trial.Faults
	}
	var ofCreate []*judge.Fault
	if j.Rejected != 0 {
		out, err := crd.Definition.ValidateIn(ctx, crd.Kind.Version(), manifest, in)
		if err != nil {
			return nil, err
		}
		ofCreate = faultsOf(out, in, nil, onCreate)
	}
	ratcheting := j.Gate("CRDValidationRatcheting").On
	for _, class := range []finding.Releases{in & ratcheting, in &^ ratcheting} {
		if class&j.Targets == 0 {
			continue
		}
		out, err := crd.Definition.ValidateUpdate(ctx, crd.Kind.Version(), updated, before, class, class&ratcheting != 0)
		if err != nil {
			return nil, err
		}
		applies := func(c constraint.Constraint, owner *constraint.Place) bool {
			return class&ratcheting == 0 || c.ReadsOld() || !owner.Unchanged()
		}
		ofUpdate := faultsOf(out, class, crd.Definition.Stored(crd.Kind.Version(), before), applies)
		for _, f := range ofCreate {
			if !hasLike(ofUpdate, f) {
				letOff(j, f, class&f.In)
			}
		}
		for _, f := range ofUpdate {
			if f.Rule == rule.CustomRule && !hasLike(ofCreate, f) {
				refusals = append(refusals, crd.asTransition(j, f, old))
			} else if !hasLike(ofCreate, f) && len(ofCreate) > 0 {
				refusals = append(refusals, f) // The faults of the create had kept it from being seen.
			}
		}
	}
	return refusals, nil
}

func hasLike(faults []*judge.Fault, f *judge.Fault) bool {
	return slices.ContainsFunc(faults, func(other *judge.Fault) bool { return sameCause(other, f) })
}

// letOff makes a warning, in some releases, of the judge's fault that has the same cause as f.
func letOff(j *judge.Judge, f *judge.Fault, in finding.Releases) {
	for _, own := range j.Faults {
		isSame := own.Rule.ID == f.Rule.ID && own.Node == f.Node && slices.Equal(own.Path, f.Path) &&
			(f.Rule != rule.CustomRule || own.Detail == f.Detail)
		if !isSame || own.In&in == 0 || own.Rule.Severity != finding.Error {
			continue
		}
		warning := *own
		warning.Rule, warning.In = AsWarning(own.Rule), own.In&in
		warning.Explain("The deployed object has it too, so this update passes. Creating the object anew would fail.")
		own.In &^= in
		j.Faults = append(j.Faults, &warning)
	}
	j.Faults = slices.DeleteFunc(j.Faults, func(own *judge.Fault) bool { return own.In == 0 })
}

// asTransition words the fault of a rule that compares with the stored object.
func (crd CRD) asTransition(j *judge.Judge, f *judge.Fault, old *tree.Node) *judge.Fault {
	f.Rule = rule.InvalidUpdate
	ofCatalog := crd.Rules != nil
	if ofCatalog && f.Detail == constraint.Immutable {
		f.Rule = rule.ImmutableField
	}
	if schemas := along(crd.Kind.Schema(), f.Path); len(schemas) > len(f.Path) {
		for _, r := range schemas[len(f.Path)].Rules() {
			text := strings.Join(strings.Fields(r.Rule), "")
			says := r.MessageExpression != "" || f.Code == strings.TrimSpace(r.Rule) ||
				(r.Message != "" && f.Detail == strings.TrimSpace(r.Message))
			if says && (text == "self==oldSelf" || text == "oldSelf==self") {
				f.Rule = rule.ImmutableField
			}
		}
	}
	if j.MayBeSecret || secret.MayHold(old) {
		f.Message = secret.Conceal(f.Message, old)
	} else if was, is := crd.counterparts(j.Root, old, f); len(f.Path) > 0 && !stored.Equal(was, is) {
		reason := "which " + f.Message
		if ofCatalog {
			reason = "but " + f.Detail
		}
		f.Message = update.Change(f.Path, was, is) + ", " + reason
	}
	f.Help = "Keep the old value, or delete the " + j.Kind + " and create it again. " +
		"Its operator may then delete what it manages."
	return f
}

// counterparts are the old and the new value at a fault. The items of a keyed list are found by their keys.
func (crd CRD) counterparts(root, old *tree.Node, f *judge.Fault) (was, is any) {
	schema := crd.Kind.Schema()
	for _, step := range f.Path {
		if step.IsIndex && step.Index < len(root.List()) {
			root = &root.Items[step.Index]
			i := slices.IndexFunc(old.List(), func(item tree.Node) bool {
				return !slices.ContainsFunc(schema.ListMapKeys(), func(key string) bool {
					return !stored.Equal(valueOr(item.Get(key), nil), valueOr(root.Get(key), nil))
				})
			})
			if i < 0 {
				return nil, nil
			}
			old = &old.Items[i]
		} else {
			root, old = root.Get(step.Key), old.Get(step.Key)
		}
		schema = below(schema, step)
		if schema == nil {
			return nil, nil
		}
	}
	return valueOr(old, schema), valueOr(root, schema)
}

// valueOr is a node's value, or else its schema's default.
func valueOr(n *tree.Node, schema *openapi.Schema) any {
	if n != nil {
		return n.Value()
	}
	if schema != nil && schema.Default() != nil {
		if docs, err := tree.ParseAll(schema.Default()); err == nil && len(docs) > 0 {
			return docs[0].Root.Value()
		}
	}
	return nil
}
