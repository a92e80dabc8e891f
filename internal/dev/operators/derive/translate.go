package derive

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// scope is the variables of an expression.
type scope struct {
	names map[string]operand
	lists []quantifier // that the expression is inside of, the outermost first
}

// choice is an operand that an expression stands for under some condition. Where no choice holds, it is an error.
type choice struct {
	when formula
	operand
}

func just(o operand) []choice { return []choice{{always, o}} }

func (s scope) truth(e ast.Expr) (t truth) {
	for _, c := range s.value(e) {
		own := truthOf(c.operand)
		t = truth{t.yes.or(c.when.and(own.yes)), t.no.or(c.when.and(own.no))}
	}
	return t
}

func (s scope) value(e ast.Expr) []choice {
	switch e.Kind() {
	case ast.LiteralKind:
		return just(constant(fmt.Sprint(e.AsLiteral().Value())))
	case ast.IdentKind:
		return just(s.identifier(e.AsIdent()))
	case ast.SelectKind:
		return s.apply([]ast.Expr{e.AsSelect().Operand()}, func(args []operand) []choice {
			return just(as[field](args[0]).below(constraint.Step{Name: unescape(e.AsSelect().FieldName())}, false))
		})
	case ast.ListKind:
		return s.apply(e.AsList().Elements(), func(items []operand) []choice { return just(list(items)) })
	case ast.MapKind:
		entries := table{}
		for _, entry := range e.AsMap().Entries() {
			entries[as[constant](s.value(entry.AsMapEntry().Key())[0].operand)] = s.value(entry.AsMapEntry().Value())[0].operand
		}
		return just(entries)
	case ast.CallKind:
		return s.call(e.AsCall())
	}
	giveUp("it builds an object")
	return nil
}

func (s scope) identifier(name string) operand {
	switch {
	case s.names[name] != nil:
		if f, ok := s.names[name].(field); ok && f.schema != nil && f.schema.Format == "duration" && !f.Key {
			return f.readAs(constraint.Duration)
		}
		return s.names[name]
	case name == "int":
		return typeName("integer")
	case name == "format":
		return formatCheck{}
	case name != "string":
		giveUp("it uses %s", name)
	}
	return typeName(name)
}

// apply calls a function for each combination of what its arguments may stand for.
func (s scope) apply(args []ast.Expr, function func([]operand) []choice) []choice {
	if len(args) == 0 {
		return function(nil)
	}
	var results []choice
	for _, first := range s.value(args[0]) {
		for _, c := range s.apply(args[1:], func(rest []operand) []choice { return function(append([]operand{first.operand}, rest...)) }) {
			results = append(results, choice{first.when.and(c.when), c.operand})
		}
	}
	return results
}

func (s scope) call(call ast.CallExpr) []choice {
	name, args := call.FunctionName(), call.Args()
	if call.IsMemberFunction() {
		args = append([]ast.Expr{call.Target()}, args...)
	}
	switch name {
	case operators.LogicalAnd:
		return just(s.truth(args[0]).and(s.truth(args[1])))
	case operators.LogicalOr:
		return just(s.truth(args[0]).or(s.truth(args[1])))
	case operators.LogicalNot:
		return just(s.truth(args[0]).not())
	case operators.Conditional:
		condition := s.truth(args[0])
		return append(under(condition.yes, s.value(args[1])), under(condition.no, s.value(args[2]))...)
	case operators.Add:
		return just(append(summands(s.value(args[0])), summands(s.value(args[1]))...))
	case operators.All, operators.Exists, operators.ExistsOne, operators.Filter:
		if len(args) != 3 || args[1].Kind() != ast.IdentKind {
			giveUp("it has a quantifier with two variables")
		}
		return s.apply(args[:1], func(over []operand) []choice {
			return just(s.quantify(name, over[0], args[1].AsIdent(), args[2]))
		})
	}
	return s.apply(args, func(operands []operand) []choice { return s.function(name, operands) })
}

func under(condition formula, choices []choice) []choice {
	for i, c := range choices {
		choices[i].when = condition.and(c.when)
	}
	return choices
}

// summands reads a sum of terms like (has(self.a) ? 1 : 0).
func summands(choices []choice) sum {
	if len(choices) == 1 {
		return as[sum](choices[0].operand)
	}
	var t truth
	for _, c := range choices {
		switch as[constant](c.operand) {
		case "1":
			t.yes = t.yes.or(c.when)
		case "0":
			t.no = t.no.or(c.when)
		default:
			giveUp("it does arithmetic")
		}
	}
	return sum{t}
}

var relations = map[string]constraint.Relation{
	operators.Equals: constraint.Equal, operators.Less: constraint.Below, operators.LessEquals: constraint.AtMost,
	operators.Greater: constraint.Above, operators.GreaterEquals: constraint.AtLeast,
	"isLessThan": constraint.Below, "isGreaterThan": constraint.Above,
}

var readings = map[string]constraint.Reading{
	"duration": constraint.Duration, "quantity": constraint.Quantity, "int": constraint.Integer,
	"lowerAscii": constraint.Lowercase, "getScheme": constraint.Scheme,
}

var formatFunctions = map[string]constraint.Format{"isIP": "ip", "isCIDR": "cidr", "isURL": "url", "isQuantity": "quantity"}

var namedFormats = map[string]constraint.Format{
	"dns1123Label": "dns-label", "dns1035Label": "dns-1035-label", "dns1123Subdomain": "dns-name",
	"qualifiedName": "qualified-name", "labelValue": "label-value",
}

func (s scope) function(name string, args []operand) []choice {
	switch name {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		return s.index(args[0], args[1], name != operators.Index)
	case "orValue":
		f := as[field](args[0])
		isSet := f.isSet()
		f.optional = false
		return []choice{{isSet, f}, {isSet.not(), args[1]}}
	case "startsWith", "endsWith", "contains", "matches":
		return just(textTest(name, args[0], string(as[constant](args[1]))))
	case operators.NotEquals:
		return just(compare(args[0], constraint.Equal, args[1]).not())
	case operators.In:
		return just(isMember(args[0], args[1]))
	}
	if relation, ok := relations[name]; ok {
		return just(compare(args[0], relation, args[1]))
	}
	if len(args) == 1 {
		return just(unary(name, args[0]))
	}
	if len(args) != 2 {
		giveUp("it calls %s", name)
	}
	return just(binary(name, args[0], args[1]))
}

func unary(name string, arg operand) operand {
	if name == "size" {
		return sizeOf(arg)
	}
	if check, ok := arg.(formatCheck); ok && namedFormats[name] != "" {
		return formatCheck{format: namedFormats[name]}
	} else if ok && name == "hasValue" && check.of != nil { // The value is the list of problems.
		return check.of.passes(func(t *constraint.Test) { t.Format = check.format }).not()
	}
	if _, ok := arg.(constant); ok && readings[name] != "" {
		return arg // The test reads its value as it reads the field.
	}
	f := as[field](arg)
	switch {
	case name == "has" || name == "hasValue":
		return f.has()
	case name == "value" || name == "url" || name == "dyn" || name == "string":
		f.optional = false
		return f
	case name == "type":
		return typeOf{f}
	case formatFunctions[name] != "":
		return f.passes(func(t *constraint.Test) { t.Format = formatFunctions[name] })
	case readings[name] == "":
		giveUp("it calls %s", name)
	}
	return f.readAs(readings[name])
}

// parts is a text that was split, and has not been indexed yet.
type parts struct {
	field
	separator string
}

func binary(name string, a, b operand) operand {
	switch name {
	case "validate":
		return formatCheck{as[formatCheck](a).format, new(as[field](b))}
	case "split":
		return parts{as[field](a), string(as[constant](b))}
	case "find":
		f := as[field](a)
		f.Before = separatorOf(as[constant](b))
		return f
	}
	giveUp("it calls %s", name)
	return nil
}

func sizeOf(o operand) operand {
	switch o := o.(type) {
	case constant:
		return constant(strconv.Itoa(len(o)))
	case list:
		return constant(strconv.Itoa(len(o)))
	case table:
		return constant(strconv.Itoa(len(o)))
	case sum, duplicates:
		return o
	}
	return as[field](o).size()
}

func textTest(function string, of operand, text string) truth {
	set := func(t *constraint.Test) {
		*map[string]*string{"startsWith": &t.Prefix, "endsWith": &t.Suffix, "contains": &t.Contains, "matches": &t.Pattern}[function] = text
	}
	if value, ok := of.(constant); ok {
		var t constraint.Test
		set(&t)
		return known(accepts(t, value))
	}
	return as[field](of).passes(set)
}

func (s scope) index(of, by operand, optional bool) (choices []choice) {
	switch of := of.(type) {
	case table:
		for _, key := range sortedKeys(of) {
			choices = append(choices, choice{compare(by, constraint.Equal, key).yes, of[key]})
		}
		return choices
	case parts:
		switch as[constant](by) {
		case "0":
			of.Before = of.separator
			return just(of.field)
		case "1":
			of.After = of.separator
			return just(of.field)
		}
		giveUp("it reads a later part of a text")
	}
	container := as[field](of)
	if key, ok := by.(field); ok {
		if !key.Key || !s.lists[key.variable-1].isOver(container) {
			giveUp("it looks up one field in another")
		}
		key.Key = false
		return just(key)
	}
	name := string(as[constant](by))
	if i, err := strconv.Atoi(name); err == nil && container.isOfType("array") {
		return just(container.below(constraint.Step{Index: i, IsIndex: true}, optional))
	}
	if strings.Contains(name, "']") {
		giveUp("it has a key that a path cannot spell")
	}
	return just(container.below(constraint.Step{Name: unescape(name)}, optional))
}
