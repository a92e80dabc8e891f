package prove

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// truth is the outcome of a condition.
type truth uint8

const (
	no truth = iota
	yes
	broken
)

func (t truth) value() value {
	if t == broken {
		return value{kind: failed}
	}
	return known(t == yes)
}

func (t truth) not() truth { return [...]truth{yes, no, broken}[t] }

func (p *prover) truth(e ast.Expr, in scope) truth { return p.decide(p.eval(e, in)) }

func (p *prover) decide(v value) truth {
	switch v = p.settle(v); {
	case v.kind == constant && v.constant == true:
		return yes
	case v.kind == constant && v.constant == false:
		return no
	case v.kind == some:
		return truth(p.choose("is "+v.key, 2))
	case v.kind == unknown || v.kind == field:
		return truth(p.choose("may be "+v.key, 3))
	}
	return broken
}

func (p *prover) eval(e ast.Expr, in scope) value {
	p.steps++
	switch e.Kind() {
	case ast.LiteralKind:
		switch v := e.AsLiteral().Value().(type) {
		case string, int64, float64, bool:
			return known(v)
		}
	case ast.IdentKind:
		if v, ok := in[e.AsIdent()]; ok {
			return v
		}
	case ast.SelectKind:
		of := p.eval(e.AsSelect().Operand(), in)
		return p.selection(of, e.AsSelect().FieldName(), of.kind == optional)
	case ast.ListKind:
		items := p.each(e.AsList().Elements(), in)
		if !slices.ContainsFunc(items, func(v value) bool { return v.kind != constant }) && len(e.AsList().OptionalIndices()) == 0 {
			return value{kind: list, key: spell(e, in), items: items}
		}
	case ast.CallKind:
		if v, ok := p.call(e.AsCall(), in, func() string { return spell(e, in) }); ok {
			return v
		}
		if p.strict && p.failsWithArgument(e.AsCall(), in) {
			return value{kind: failed}
		}
	}
	return value{kind: unknown, key: spell(e, in)}
}

func (p *prover) each(exprs []ast.Expr, in scope) []value {
	var values []value
	for _, e := range exprs {
		values = append(values, p.eval(e, in))
	}
	return values
}

// selection is of.name, or of.?name where it is lenient.
func (p *prover) selection(of value, name string, lenient bool) value {
	if of.kind == failed || of.kind == optional && len(of.items) == 0 {
		return of
	}
	if of.kind == optional {
		of = of.items[0]
	}
	if of.kind != field {
		if lenient {
			name = "?" + name
		}
		return value{kind: unknown, key: of.key + "." + name}
	}
	switch v, set := p.member(of, name); {
	case lenient && set:
		return value{kind: optional, key: "?" + v.key, items: []value{v}}
	case lenient:
		return value{kind: optional, key: "none"}
	case set:
		return v
	}
	return value{kind: failed}
}

// call is false for a function that it does not know.
func (p *prover) call(call ast.CallExpr, in scope, key func() string) (value, bool) {
	args := call.Args()
	switch name := call.FunctionName(); {
	case name == operators.LogicalAnd:
		return p.connect(no, args, in).value(), true
	case name == operators.LogicalOr:
		return p.connect(yes, args, in).value(), true
	case name == operators.LogicalNot:
		return p.truth(args[0], in).not().value(), true
	case name == operators.Conditional:
		condition := p.truth(args[0], in)
		if condition == broken {
			return condition.value(), true
		}
		return p.eval(args[2-condition], in), true
	case name == operators.Add:
		return p.add(args, in, key)
	case name == operators.OptSelect:
		fieldName, _ := args[1].AsLiteral().Value().(string)
		return p.selection(p.eval(args[0], in), fieldName, true), true
	case name == "has" && len(args) == 1 && args[0].Kind() == ast.SelectKind:
		of := p.eval(args[0].AsSelect().Operand(), in)
		if of.kind != field {
			return of, of.kind == failed
		}
		_, set := p.member(of, args[0].AsSelect().FieldName())
		return known(set), true
	}
	if variable, body, ok := loop(call); ok {
		return p.loop(call.FunctionName(), p.eval(call.Target(), in), variable, body, in, key), true
	}
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	return p.function(call.FunctionName(), args, in, key)
}

// connect is && or ||: an operand that decides it does so even beside an error.
func (p *prover) connect(decisive truth, operands []ast.Expr, in scope) truth {
	result := decisive.not()
	for _, operand := range operands {
		switch p.truth(operand, in) {
		case decisive:
			return decisive
		case broken:
			result = broken
		}
	}
	return result
}
