package derive

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// quantifier is a list or map that an expression goes through, and the name of its item.
type quantifier struct {
	over field
	name string
}

func (q quantifier) isOver(f field) bool {
	return q.over.variable == f.variable && q.over.Field.Equal(f.Field)
}

func sortedKeys(t table) []constant { return slices.Sorted(maps.Keys(t)) }

func (s scope) with(name string, value operand) scope {
	s.names = maps.Clone(s.names)
	s.names[name] = value
	return s
}

// quantify translates all, exists, exists_one and filter.
func (s scope) quantify(macro string, over operand, name string, body ast.Expr) operand {
	if items, ok := over.(list); ok {
		return s.unroll(macro, items, name, body)
	}
	container := as[field](over)
	if container.Where != nil {
		giveUp("it goes through a filtered list")
	}
	counts := macro == operators.ExistsOne || macro == operators.Filter
	var count operand
	if depth := len(s.lists); counts && depth > 0 && s.lists[depth-1].isOver(container) {
		count = duplicates{newLiteral(depth, constraint.Test{Unique: comparedFields(body, s.lists[depth-1].name, name)})}
	} else {
		item := field{variable: depth + 1, schema: schemaBelow(container.schema, constraint.Step{Each: true})}
		item.Key = container.isOfType("object")
		inner := s.with(name, item)
		inner.lists = append(slices.Clip(s.lists), quantifier{container, name})
		t := inner.truth(body)
		switch macro {
		case operators.All:
			return exists(container, item.variable, t.not()).not()
		case operators.Exists:
			return exists(container, item.variable, t)
		}
		if len(t.yes) != 1 || slices.ContainsFunc(t.yes[0], func(l literal) bool { return l.variable != item.variable }) {
			giveUp("it counts items of several sorts")
		}
		count = where(container, t.yes[0])
	}
	if macro == operators.Filter {
		return count
	}
	return compare(sizeOf(count), constraint.Equal, constant("1"))
}

func (s scope) unroll(macro string, items list, name string, body ast.Expr) operand {
	all, some := known(true), known(false)
	var count sum
	for _, item := range items {
		count = append(count, s.with(name, item).truth(body))
	}
	switch macro {
	case operators.Filter:
		return count
	case operators.ExistsOne:
		return count.compare(constraint.Equal, "1")
	case operators.All:
		for _, t := range count {
			all = all.and(t)
		}
		return all
	}
	for _, t := range count {
		some = some.or(t)
	}
	return some
}

func exists(container field, variable int, t truth) truth {
	return truth{someItem(container, variable, t.yes), container.isSet().and(someItem(container, variable, t.no.not()).not())}
}

// someItem holds where a formula does for some item. What a term says of other variables is moved out of the quantifier.
func someItem(container field, variable int, f formula) (result formula) {
	for _, t := range f {
		isInner := func(l literal) bool { return l.variable == variable }
		inner := slices.DeleteFunc(slices.Clone(t), func(l literal) bool { return !isInner(l) })
		found := where(container, inner).size().compareWithConstant(constraint.AtLeast, "1").yes
		result = result.or(formula{slices.DeleteFunc(slices.Clone(t), isInner)}.and(found))
	}
	return result
}

func where(container field, t term) field {
	for _, l := range t {
		container.Where = append(container.Where, l.Test)
	}
	return container
}

// comparedFields guesses the keys of a list from the fields that an expression compares between two of its items.
func comparedFields(body ast.Expr, a, b string) (keys []constraint.Path) {
	ast.PreOrderVisit(body, ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.CallKind || e.AsCall().FunctionName() != operators.Equals {
			return
		}
		left, leftPath := selection(e.AsCall().Args()[0])
		right, rightPath := selection(e.AsCall().Args()[1])
		isOfBoth := left == a && right == b || left == b && right == a
		if isOfBoth && leftPath.Equal(rightPath) && !slices.ContainsFunc(keys, leftPath.Equal) {
			keys = append(keys, leftPath)
		}
	}))
	if keys == nil {
		giveUp("it relates the items of a list in another way than by their keys")
	}
	return keys
}

// selection takes a.b.c apart. The variable is "" for any other expression.
func selection(e ast.Expr) (variable string, path constraint.Path) {
	if e.Kind() != ast.SelectKind {
		return e.AsIdent(), path
	}
	variable, path = selection(e.AsSelect().Operand())
	return variable, path.Child(constraint.Step{Name: unescape(e.AsSelect().FieldName())})
}
