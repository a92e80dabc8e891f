package prove

import (
	"slices"

	"github.com/google/cel-go/common/ast"

	"github.com/kubelore/kubelore/openapi"
)

// Needs reports whether a rule of a schema fails whenever the field at a path is left out of the object that holds it.
func Needs(rule openapi.Rule, s *openapi.Schema, path []string) bool {
	goal := parse(rule.Rule)
	if goal == nil || rule.OptionalOldSelf || !slices.Contains(fieldNames(goal), path[len(path)-1]) {
		return false
	}
	p := &prover{strict: true, top: scope{"self": {kind: field, key: "self", before: s, after: s}}}
	return p.everyCase(func() bool {
		at := p.top["self"]
		for i, name := range path {
			if at.kind != field {
				return false
			}
			var set bool
			at, set = p.member(at, name)
			if set == (i == len(path)-1) {
				return true // This is not the case in question.
			}
		}
		return p.truth(goal, p.top) != yes
	})
}

// failsWithArgument reports whether a call of a function that is not understood is certain to fail.
func (p *prover) failsWithArgument(call ast.CallExpr, in scope) bool {
	args := call.Args()
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	return call.FunctionName() != "or" && slices.ContainsFunc(p.each(args, in), func(v value) bool { return v.kind == failed })
}
