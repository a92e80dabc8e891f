package custom

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/expression"
)

// ruleCheck compiles and costs the CEL rules of one schema, for some releases.
type ruleCheck struct {
	in, optionalOldSelf finding.Releases

	refusals []Refusal
	totals   map[finding.Release]uint64
	costed   func(*field.Path, map[finding.Release]uint64) // is told of each expression, if it is set
}

// place is a schema, and what those above it mean for its rules.
type place struct {
	expression.Self
	path     *field.Path
	repeats  uint64 // how often it can occur in an object, or 0 if no bound says
	unpaired bool   // it is in a list whose old and new items cannot be matched
}

func ruleRefusals(root *structuralschema.Structural, path *field.Path, in, optionalOldSelf finding.Releases) []Refusal {
	if in == 0 {
		return nil
	}
	c := ruleCheck{in: in, optionalOldSelf: optionalOldSelf, totals: map[finding.Release]uint64{}}
	c.walk(place{Self: expression.Self{Schema: root, IsResource: true}, path: path, repeats: 1})
	c.overBudget(path, c.totals, validation.StaticEstimatedCRDCostLimit, "has rules whose estimated cost together exceeds the budget of a schema")
	return c.refusals
}

func (c *ruleCheck) walk(at place) {
	s := at.Schema
	if len(s.XValidations) > 0 {
		c.rules(at)
	}
	below := func(child *structuralschema.Structural, path *field.Path, most *int64) place {
		next := place{Self: expression.Self{Schema: child, IsResource: child.XEmbeddedResource}, path: path, unpaired: at.unpaired}
		if most != nil {
			next.repeats = product(at.repeats, uint64(max(*most, 1)))
		}
		return next
	}
	var limits structuralschema.ValueValidation
	if s.ValueValidation != nil {
		limits = *s.ValueValidation
	}
	most := new(int64(1))
	if s.AdditionalProperties != nil {
		most = limits.MaxProperties
		if values := s.AdditionalProperties.Structural; values != nil {
			c.walk(below(values, at.path.Child("additionalProperties"), most))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		c.walk(below(new(s.Properties[name]), at.path.Child("properties").Key(name), most))
	}
	if s.Items != nil {
		items := below(s.Items, at.path.Child("items"), limits.MaxItems)
		items.unpaired = at.unpaired || s.XListType == nil || *s.XListType != "map"
		c.walk(items)
	}
}

func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return math.MaxUint64
}

func (c *ruleCheck) refuse(path *field.Path, in finding.Releases, format string, args ...any) *Refusal {
	c.refusals = append(c.refusals, Refusal{In: in, Error: field.Forbidden(path, fmt.Sprintf(format, args...)), Own: true})
	return &c.refusals[len(c.refusals)-1]
}

func (c *ruleCheck) rules(at place) {
	list := at.path.Child("x-kubernetes-validations")
	at.Type = model.SchemaDeclType(at.Schema, at.IsResource)
	if at.Type == nil {
		c.refuse(list, c.in, "is on a value without a type, which a rule cannot read")
		return
	}
	at.Type = at.Type.MaybeAssignTypeName("kubelore.self")
	if at.repeats == 0 {
		at.repeats = uint64(celconfig.MaxRequestSizeBytes / (at.Type.MinSerializedSize + 1)) //nolint:gosec // Both are positive.
	}
	plain, optional := &scope{self: at.Self}, &scope{self: at.Self, optional: true}
	for i, r := range at.Schema.XValidations {
		within := map[*scope]finding.Releases{plain: c.in}
		if r.OptionalOldSelf != nil && *r.OptionalOldSelf {
			within = map[*scope]finding.Releases{plain: c.in &^ c.optionalOldSelf, optional: c.in & c.optionalOldSelf}
		}
		for _, s := range []*scope{plain, optional} {
			path := list.Index(i)
			usesOld, compiles := c.expression(s, r.Rule, cel.BoolType, path.Child("rule"), within[s], at.repeats)
			c.expression(s, r.MessageExpression, cel.StringType, path.Child("messageExpression"), compiles, 1)
			switch {
			case compiles == 0:
			case usesOld && at.unpaired:
				c.refuse(path.Child("rule"), compiles, "uses oldSelf within a list that is not of the type map, whose items have no old value")
			case !usesOld && r.OptionalOldSelf != nil:
				c.refuse(path.Child("optionalOldSelf"), compiles&c.optionalOldSelf, "is set on a rule that does not use oldSelf")
			}
		}
	}
}

// expression returns the releases in which the text compiles.
func (c *ruleCheck) expression(
	s *scope, text string, result *cel.Type, path *field.Path, in finding.Releases, repeats uint64,
) (usesOld bool, compiles finding.Releases) {
	if in == 0 || strings.TrimSpace(text) == "" {
		return false, 0
	}
	var env *cel.Env
	var checked *cel.Ast
	var ofConstants error // such as a pattern that does not parse
	failure := expression.Check(text, in, func(r finding.Release) error {
		if checked != nil && expression.IsPlain(checked) {
			return ofConstants
		}
		own, ast, err := s.compile(r, text, result)
		if err == nil && checked == nil {
			env, checked = own, ast
			_, ofConstants = env.Program(ast)
		}
		return cmp.Or(err, ofConstants)
	})
	if failure != nil {
		in &^= failure.In
		if failure.Needs != 0 {
			c.refuse(path, failure.In, "%s", failure.Reason).Needs = failure.Needs
		} else {
			c.refuse(path, failure.In, "does not compile: %s", failure.Reason)
		}
	}
	if in == 0 {
		return false, 0
	}
	for _, reference := range checked.NativeRep().ReferenceMap() {
		usesOld = usesOld || reference.Name == "oldSelf"
	}
	costs, err := expression.Costs(env, checked, s.self, in)
	if err != nil {
		c.refuse(path, in, "has a cost that cannot be estimated: %v", err)
	}
	own := map[finding.Release]uint64{}
	for _, cost := range costs {
		for r := range cost.In.All() {
			own[r] = product(cost.Max, repeats)
			c.totals[r] += min(own[r], math.MaxUint64-c.totals[r])
		}
	}
	if c.costed != nil {
		c.costed(path, own)
	}
	c.overBudget(path, own, validation.StaticEstimatedCostLimit, "has an estimated cost that exceeds the budget of a rule")
	return usesOld, in
}

func (c *ruleCheck) overBudget(path *field.Path, costs map[finding.Release]uint64, budget uint64, words string) {
	var over finding.Releases
	for r, cost := range costs {
		if cost > budget {
			over |= r.Set()
		}
	}
	if over == 0 {
		return
	}
	times := "over 100"
	if cost := costs[over.Newest()]; cost/budget < 100 {
		times = fmt.Sprintf("%.2f", math.Ceil(float64(cost)/float64(budget)*100)/100)
	}
	help := fmt.Sprintf("In %s it is %s times the budget.", over.Newest(), times)
	if within := c.in &^ over; within != 0 {
		help += fmt.Sprintf(" The estimate differs by release, and is within it in %s.", within)
	}
	c.refuse(path, over, "%s", words).Help = help + " Bound what is read with maxLength, maxItems or maxProperties."
}

// scope is the variables of the rules on one schema.
type scope struct {
	self     expression.Self
	optional bool // oldSelf is
	envs     map[finding.Release]*cel.Env
}

func (s *scope) compile(r finding.Release, text string, result *cel.Type) (*cel.Env, *cel.Ast, error) {
	if s.envs[r] == nil {
		self := s.self.Type.CelType()
		old := self
		if s.optional {
			old = cel.OptionalType(self)
		}
		set, err := expression.Environment(r).Extend(environment.VersionedOptions{
			IntroducedVersion: utilversion.MajorMinor(1, 0),
			EnvOptions:        []cel.EnvOption{cel.Variable("self", self), cel.Variable("oldSelf", old)},
			DeclTypes:         []*apiservercel.DeclType{s.self.Type},
		})
		if err != nil {
			return nil, nil, err
		}
		if s.envs == nil {
			s.envs = map[finding.Release]*cel.Env{}
		}
		s.envs[r] = set.NewExpressionsEnv()
	}
	ast, issues := s.envs[r].Compile(text)
	switch {
	case issues.Err() != nil:
		return nil, nil, issues.Err()
	case ast.OutputType() != result:
		return nil, nil, errors.New("it must give a " + result.String() + ", and gives " + ast.OutputType().String())
	}
	return s.envs[r], ast, nil
}
