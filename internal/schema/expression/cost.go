package expression

import (
	"cmp"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/library"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// Self is what a CRD's rule is about.
type Self struct {
	Schema     *schema.Structural
	Type       *apiservercel.DeclType
	IsResource bool // it has an apiVersion, a kind and metadata
}

// Cost is the most that one run of an expression is estimated to cost, in some releases.
type Cost struct {
	In  finding.Releases
	Max uint64
}

var costChanges = sync.OnceValue(func() (sets []finding.Releases) {
	for _, d := range []since.Difference{
		since.CostOfResults, since.CostOfHas, since.CostOfEnums, since.CostOfMapped, since.CostOfQuantities,
		since.CostOfEquality, since.CostOfWrapped, since.CostOfIntOrString, since.CostOfNames, since.CostOfMatches,
	} {
		sets = append(sets, d.Releases())
	}
	return sets
})

// Costs estimates a checked expression as each of some releases does. It uses the expression up.
func Costs(env *cel.Env, checked *cel.Ast, self Self, in finding.Releases) (costs []Cost, err error) {
	for _, era := range since.Eras(in, costChanges()...) {
		age(checked.NativeRep(), era.Newest())
		e := &estimator{self: self, release: era.Newest()}
		e.linked.SizeEstimator = sizesOnly{e}
		cost, err := env.EstimateCost(checked, e)
		if err != nil {
			return nil, err
		}
		costs = append(costs, Cost{era, cost.Max})
	}
	return costs, nil
}

// These stand in for parts of an expression, and have no size.
const (
	opaqueValue = "@value"
	opaqueList  = "@list"
)

// age rewrites an expression so that the linked estimator sees no more in it than that of an older release did.
func age(checked *ast.AST, r finding.Release) {
	factory := ast.NewExprFactory()
	hide := func(e ast.Expr, function string, args ...ast.Expr) {
		e.SetKindCase(factory.NewCall(e.ID(), function, args...))
		checked.SetReference(e.ID(), ast.NewFunctionReference(function))
	}
	ast.PostOrderVisit(checked.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if t := checked.GetType(e.ID()); t.TypeName() == types.OptionalType.TypeName() && !since.CostOfWrapped.In(r) {
			checked.SetType(e.ID(), types.NewOptionalType(types.DynType))
		}
		switch loop := e.AsComprehension(); {
		case e.AsSelect().IsTestOnly() && !since.CostOfHas.In(r):
			e.SetKindCase(factory.NewLiteral(e.ID(), types.True))
		case e.AsCall().FunctionName() == "dyn" && !since.CostOfWrapped.In(r):
			hide(e, opaqueValue, e.AsCall().Args()...)
		case e.Kind() != ast.ComprehensionKind:
		case loop.LoopCondition().AsLiteral() == types.False && !since.CostOfWrapped.In(r): // It only binds a name, as in optMap.
			hide(e, opaqueList, loop.AccuInit(), loop.Result())
		case loop.AccuInit().Kind() == ast.ListKind && !since.CostOfMapped.In(r):
			hide(loop.AccuInit(), opaqueList)
		}
	}))
}

// estimator is the linked one, less what a release had yet to learn.
type estimator struct {
	self    Self
	release finding.Release
	linked  library.CostEstimator
}

// sizesOnly keeps the linked estimator from asking for the cost of a call again.
type sizesOnly struct{ *estimator }

func (sizesOnly) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}

func (e *estimator) EstimateCallCost(function, overload string, target *checker.AstNode, args []checker.AstNode) *checker.CallEstimate {
	fixed := func(cost uint64) *checker.CallEstimate {
		return &checker.CallEstimate{CostEstimate: checker.FixedCostEstimate(cost)}
	}
	switch {
	case function == opaqueList:
		return fixed(10)
	case overload == overloads.Matches && !since.CostOfMatches.In(e.release),
		(function == "quantity" || function == "isQuantity") && !since.CostOfQuantities.In(e.release):
		return fixed(1)
	case function == "_==_" && !since.CostOfEquality.In(e.release):
		return nil
	case (overload == overloads.BytesToString || overload == overloads.StringToBytes) && !since.CostOfResults.In(e.release):
		size := cmp.Or(args[0].ComputedSize(), new(checker.UnknownSizeEstimate()))
		return &checker.CallEstimate{CostEstimate: size.MultiplyByCostFactor(common.StringTraversalCostFactor)}
	}
	estimate := e.linked.EstimateCallCost(function, overload, target, args)
	if estimate != nil && (!since.CostOfResults.In(e.release) || (function == "url" && !since.CostOfEquality.In(e.release))) {
		estimate.ResultSize = nil
	}
	return estimate
}

// unbounded is the length of a string that fills a request.
const unbounded = uint64(celconfig.MaxRequestSizeBytes - 2)

func (e *estimator) EstimateSize(node checker.AstNode) *checker.SizeEstimate {
	if len(node.Path()) == 0 {
		return nil
	}
	at, isResource, isImplied := e.self, e.self.IsResource, false
	for _, step := range node.Path()[1:] {
		isImplied = isImplied || (isResource && step == "metadata" && model.WithTypeAndObjectMeta(at.Schema) != at.Schema)
		at = at.step(step)
		if at.Type == nil {
			return nil
		}
		isResource = at.IsResource
	}
	size := uint64(at.Type.MaxElements) //nolint:gosec // The library keeps it from being negative.
	limits := at.Schema.ValueValidation
	switch {
	case isImplied && at.Type.CelType() == cel.StringType && !since.CostOfNames.In(e.release),
		at.Schema.XIntOrString && !since.CostOfIntOrString.In(e.release):
		size = unbounded
	case limits != nil && limits.MaxLength == nil && len(limits.Enum) > 0 && at.Type.CelType() == cel.StringType &&
		!since.CostOfEnums.In(e.release):
		size = unbounded
	}
	return &checker.SizeEstimate{Max: size}
}

// step follows one step of the estimator's path. The result has no type if that leads nowhere.
func (s Self) step(name string) Self {
	next := Self{Schema: &schema.Structural{}}
	switch field := s.Type.Fields[name]; {
	case name == "@keys":
		next.Type = s.Type.KeyType
	case name == "@items" || name == "@values":
		next.Type = s.Type.ElemType
		if s.Schema.Items != nil {
			next.Schema = s.Schema.Items
		} else if values := s.Schema.AdditionalProperties; values != nil && values.Structural != nil {
			next.Schema = values.Structural
		}
	case field != nil:
		unescaped, _ := apiservercel.Unescape(name)
		next.Type, next.Schema = field.Type, new(s.Schema.Properties[unescaped])
	}
	next.IsResource = next.Schema.XEmbeddedResource
	return next
}
