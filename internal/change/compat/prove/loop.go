package prove

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// loop evaluates a macro by trying its body on every sort of element that the range can hold.
func (p *prover) loop(macro string, over value, variable string, body ast.Expr, in scope, key func() string) value {
	if over.kind == failed {
		return over
	}
	outcomes, ok := p.outcomes(over, variable, body, in)
	switch {
	case !ok || outcomes[broken] || macro == "map":
		return value{kind: unknown, key: key()}
	case macro == "all" && !outcomes[no]:
		return known(true)
	case macro == "filter" && !outcomes[yes]:
		return value{kind: list, key: key()}
	case macro == "filter":
		return value{kind: unknown, key: key()}
	case macro != "all" && !outcomes[yes]:
		return known(false)
	case over.kind == list && macro == "all":
		return known(false)
	case over.kind == list && macro == "exists":
		return known(true)
	}
	return value{kind: some, key: key()}
}

// outcomes says which results the body can have. For a list of constants, each of them does occur.
func (p *prover) outcomes(over value, variable string, body ast.Expr, in scope) (seen [3]bool, ok bool) {
	if over.kind == list {
		for _, item := range over.items {
			seen[p.truth(body, in.with(variable, item))] = true
		}
		return seen, true
	}
	if over.kind != field {
		return seen, false
	}
	p.elements++
	element, isList := itemOf(over, fmt.Sprintf("%s[#%d]", over.key, p.elements))
	if !isList && over.before.Values() == nil {
		return seen, false
	}
	ok = p.everyCase(func() bool {
		result := p.truth(body, in.with(variable, element))
		seen[result] = seen[result] || !p.refusedElement(over, element)
		return true
	})
	return seen, ok
}

// itemOf is an item of a list. It is false, and says only that there is a value, for anything else.
func itemOf(list value, key string) (value, bool) {
	before, after := list.before.Items(), list.after.Items()
	if before == nil || after == nil || before.Type() != after.Type() || before.Nullable() || list.before.PreserveUnknownFields() {
		return value{kind: some, key: key}, false
	}
	return value{kind: field, key: key, before: before, after: after}, true
}

// refusedElement reports whether the old rules, of the element or over all elements, rule out the current case.
func (p *prover) refusedElement(over, element value) bool {
	if p.checking {
		return false // A fact cannot be used to show itself.
	}
	p.checking = true
	defer func() { p.checking = false }()
	if element.kind == field && p.excluded(facts(element.before, false), scope{"self": element}) {
		return true
	}
	return slices.ContainsFunc(p.entailed(p.facts...), func(fact ast.Expr) bool {
		macro, want := "all", yes
		if fact.Kind() == ast.CallKind && fact.AsCall().FunctionName() == operators.LogicalNot {
			fact, macro, want = fact.AsCall().Args()[0], "exists", no
		}
		if fact.Kind() != ast.CallKind || fact.AsCall().FunctionName() != macro {
			return false
		}
		variable, body, ok := loop(fact.AsCall())
		return ok && spell(fact.AsCall().Target(), p.top) == over.key && p.truth(body, p.top.with(variable, element)) != want
	})
}

// entailed takes facts apart into those that must hold in the current case, such as the loop in has(l) ? l.all(…) : true.
func (p *prover) entailed(facts ...ast.Expr) (parts []ast.Expr) {
	for _, fact := range facts {
		if fact.Kind() != ast.CallKind || !hasLoop(fact) {
			continue
		}
		switch args := fact.AsCall().Args(); fact.AsCall().FunctionName() {
		case operators.LogicalAnd:
			parts = append(parts, p.entailed(args...)...)
		case operators.Conditional:
			if condition := p.truth(args[0], p.top); condition != broken {
				parts = append(parts, p.entailed(args[2-condition])...)
			}
		case operators.LogicalOr:
			if !hasLoop(args[0]) && p.truth(args[0], p.top) != yes {
				parts = append(parts, p.entailed(args[1])...)
			}
		default:
			parts = append(parts, fact)
		}
	}
	return parts
}

func hasLoop(e ast.Expr) (found bool) {
	ast.PreOrderVisit(e, ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.CallKind && !found {
			_, _, found = loop(e.AsCall())
		}
	}))
	return found
}
