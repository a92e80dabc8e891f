package derive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// valuesPerPlace is how many values are judged both ways at each place of a rule.
const valuesPerPlace = 1500

// trial is a value, and for an update the stored one.
type trial struct{ value, old any }

// Verify requires that constraints refuse exactly the generated values that the real rule refuses, at each of its places.
// The values must reach both verdicts, unless there are no constraints.
func Verify(ctx context.Context, places []Rule, constraints []constraint.Constraint) error {
	for _, c := range constraints {
		if err := c.Validate(); err != nil {
			return err
		}
	}
	// Where the schema's own patterns and lengths leave nothing for the rule to refuse, values without them try it.
	err := verify(ctx, places, constraints, true)
	if errors.Is(err, errOneVerdict) {
		return verify(ctx, places, constraints, false)
	}
	return err
}

var errOneVerdict = errors.New("the generated values all have the same verdict")

func verify(ctx context.Context, places []Rule, constraints []constraint.Constraint, fitting bool) error {
	reached := map[bool]bool{}
	for _, rule := range places {
		refuses, err := rule.compile(ctx)
		if err != nil {
			return err
		}
		s := newSampler(rule, fitting)
		seen := map[bool][]trial{}
		for i := range valuesPerPlace {
			// Two in three are small edits of an earlier value, of each verdict in turn, and so lie near the rule's edges.
			t := s.next(seen[i%3 == 0], i%3 < 2)
			refused := refuses(t)
			breaks := func(c constraint.Constraint) bool { return c.Check(constraint.Root(t.value, t.old)) != nil }
			if slices.ContainsFunc(constraints, breaks) != refused {
				encoded, _ := json.Marshal([]any{t.value, t.old}) // They are plain data.
				return fmt.Errorf("at %s the rule differs (it refuses: %t) on the new and old values %s", rule.Place, refused, encoded)
			}
			seen[refused], reached[refused] = append(seen[refused], t), true
		}
	}
	if !reached[false] || !reached[true] && len(constraints) > 0 {
		return errOneVerdict
	}
	return nil
}

// compile prepares the API server's own validator for the rule alone.
func (r Rule) compile(ctx context.Context) (refuses func(trial) bool, err error) {
	r.Schema.XValidations = v1.ValidationRules{{Rule: r.Text, OptionalOldSelf: &r.OptionalOldSelf}}
	var internal apiextensions.JSONSchemaProps
	if err := v1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&r.Schema, &internal, nil); err != nil {
		return nil, err
	}
	structural, err := structuralschema.NewStructural(&internal)
	if err != nil {
		return nil, err
	}
	validator := cel.NewValidator(structural, false, celconfig.PerCallLimit)
	return func(t trial) bool {
		problems, _ := validator.Validate(ctx, nil, structural, t.value, t.old, celconfig.RuntimeCELCostBudget)
		return len(problems) > 0
	}, nil
}

// Agreeing returns constraints that agree with a rule: the derived ones, or else one of the stand-ins.
// The error says why the derived ones do not.
func Agreeing(ctx context.Context, places []Rule, standIns [][]constraint.Constraint) ([]constraint.Constraint, error) {
	derived, err := Constraints(places)
	if err == nil {
		err = Verify(ctx, places, derived)
	}
	if err == nil {
		return derived, nil
	}
	for _, written := range standIns {
		if Verify(ctx, places, written) == nil {
			return written, nil
		}
	}
	return nil, err
}
