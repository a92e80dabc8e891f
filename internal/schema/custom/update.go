package custom

import (
	"context"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/kubelore/kubelore/finding"
)

// ValidateUpdate judges the change from old to obj in some releases, and changes neither. With ratcheting, a value that
// has not changed is let off most of what the CRD asks of it.
func (d *Definition) ValidateUpdate(
	ctx context.Context, versionName string, obj, old map[string]any, in finding.Releases, ratcheting bool,
) (Outcome, error) {
	v, err := d.version(versionName)
	if err != nil {
		return Outcome{}, err
	}
	if v.structural == nil {
		return d.ValidateIn(ctx, versionName, obj, in)
	}
	before, after := Outcome{Stored: runtime.DeepCopyJSON(old)}, Outcome{Stored: runtime.DeepCopyJSON(obj)}
	v.decode(&before)
	v.decode(&after)
	return v.inEras(after, obj, in, func(out *Outcome, schema validation.SchemaValidator) {
		v.validateUpdate(ctx, out, before.Stored, schema, ratcheting)
	})
}

func (v *version) validateUpdate(
	ctx context.Context, out *Outcome, old map[string]any, schema validation.SchemaValidator, ratcheting bool,
) {
	obj := out.Stored
	var schemaOptions []validation.ValidationOption
	var ruleOptions []cel.Option
	if ratcheting {
		pair := common.NewCorrelatedObject(obj, old, &model.Structural{Structural: v.structural})
		schemaOptions, ruleOptions = append(schemaOptions, validation.WithRatcheting(pair)), append(ruleOptions, cel.WithRatcheting(pair))
	}
	out.add(Schema, validation.ValidateCustomResourceUpdate(nil, obj, old, schema, schemaOptions...)...)
	v.validateScale(out)
	out.add(Metadata, objectmeta.Validate(ctx, nil, obj, v.structural, false)...)
	repeats := func(object map[string]any) field.ErrorList {
		return listtype.ValidateListSetsAndMaps(nil, v.structural, object)
	}
	if len(repeats(old)) == 0 {
		out.add(ListType, repeats(obj)...)
	}
	if v.runsRules(out) {
		errs, _ := v.rules.Validate(ctx, nil, v.structural, obj, old, celconfig.RuntimeCELCostBudget, ruleOptions...)
		out.add(Rule, errs...)
	}
}
