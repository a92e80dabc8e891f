package prove

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/internal/change/compat/pattern"
)

// function evaluates the functions that need all their arguments. It is false for any other.
func (p *prover) function(name string, exprs []ast.Expr, in scope, key func() string) (value, bool) {
	arity := 2
	switch name {
	case "size", "hasValue", "value":
		arity = 1
	case "orValue", "startsWith", "endsWith", "contains", operators.Index, operators.In, operators.Equals, operators.NotEquals,
		operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
	default:
		return value{}, false
	}
	if len(exprs) != arity {
		return value{}, false
	}
	args := p.each(exprs, in)
	a, b := args[0], args[arity-1]
	switch {
	case name == "orValue" || name == "hasValue" || name == "value":
		return unwrap(name, a, b)
	case a.kind == failed || b.kind == failed:
		return value{kind: failed}, true
	case name == "size":
		return sizeOf(a)
	case name == operators.Index:
		return p.index(a, b)
	case name == operators.In:
		return p.among(a, b)
	case name == operators.NotEquals:
		return p.decide(p.compare(operators.Equals, a, b)).not().value(), true
	case strings.HasPrefix(name, "_"):
		return p.compare(name, a, b), true
	}
	a, b = p.settle(a), p.settle(b)
	text, isText := a.constant.(string)
	part, isPart := b.constant.(string)
	if isText && isPart {
		test := map[string]func(string, string) bool{"startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix, "contains": strings.Contains}
		return known(test[name](text, part)), true
	}
	return value{kind: some, key: key()}, safe(a) && safe(b)
}

func unwrap(name string, v, fallback value) (value, bool) {
	switch {
	case v.kind != optional:
		return v, v.kind == failed
	case name == "hasValue":
		return known(len(v.items) > 0), true
	case len(v.items) > 0:
		return v.items[0], true
	case name == "orValue":
		return fallback, true
	}
	return value{kind: failed}, true
}

func sizeOf(v value) (value, bool) {
	if v.kind == list {
		return known(int64(len(v.items))), true
	}
	sized := v.kind == field && (v.before.Type() == "array" || v.before.Values() != nil || v.before.Type() == "string" && plain(v.before))
	return value{kind: size, key: "size " + v.key, before: v.before}, sized
}

// add bounds each term on its own: the cases of a long sum would multiply.
func (p *prover) add(terms []ast.Expr, in scope, key func() string) (value, bool) {
	total := value{kind: sum}
	for _, term := range terms {
		least, most := math.Inf(1), math.Inf(-1)
		if !p.everyCase(func() bool {
			low, high, integer := extent(p.eval(term, in))
			least, most = min(least, low), max(most, high)
			return integer
		}) {
			return value{}, false
		}
		total.low, total.high = total.low+least, total.high+most
	}
	total.key = key()
	return total, total.low > -1<<53 && total.high < 1<<53 // Beyond that it could overflow.
}

func (p *prover) index(of, at value) (value, bool) {
	i, ok := at.constant.(int64)
	if !ok || i < 0 || of.kind != field {
		return value{}, false
	}
	item, ok := itemOf(of, of.key+"["+at.key+"]")
	if !ok {
		return value{}, false
	}
	length, _ := sizeOf(of)
	if p.decide(p.compare(operators.Greater, length, at)) != yes {
		return value{kind: failed}, true
	}
	return item, true
}

// safe reports whether v can be compared without an error.
func safe(v value) bool {
	return v.kind == constant || v.kind == size || v.kind == sum || v.kind == field && (plain(v.before) || v.before.Type() == "number")
}

func (p *prover) among(v, in value) (value, bool) {
	if in.kind != list {
		return value{}, false
	}
	if !safe(v) && v.kind != some {
		if p.choose("fails "+v.key, 2) == 1 {
			return value{kind: failed}, true
		}
		v = value{kind: some, key: v.key}
	}
	return known(slices.ContainsFunc(in.items, func(item value) bool { return p.decide(p.compare(operators.Equals, v, item)) == yes })), true
}

func (p *prover) compare(operator string, a, b value) value {
	a, b = p.settle(a), p.settle(b)
	a, b = p.beside(a, b), p.beside(b, a)
	if order, ok := order(a, b); ok {
		switch operator {
		case operators.Equals:
			return known(order == 0)
		case operators.Less:
			return known(order < 0)
		case operators.LessEquals:
			return known(order <= 0)
		case operators.Greater:
			return known(order > 0)
		}
		return known(order >= 0)
	}
	if operator == operators.Equals && b.key < a.key {
		a, b = b, a
	}
	result := value{kind: unknown, key: "(" + a.key + operator + b.key + ")"}
	if safe(a) && safe(b) || operator == operators.Equals && a.kind != unknown && b.kind != unknown && (a.kind == constant || b.kind == constant) {
		result.kind = some
	}
	return result
}

func order(a, b value) (int, bool) {
	switch x := a.constant.(type) {
	case string:
		y, ok := b.constant.(string)
		return cmp.Compare(x, y), ok
	case int64:
		y, ok := b.constant.(int64)
		return cmp.Compare(x, y), ok
	case bool:
		y, ok := b.constant.(bool)
		rank := map[bool]int{true: 1}
		return cmp.Compare(rank[x], rank[y]), ok
	}
	return 0, false
}

// beside stands in for an integer that is compared with a landmark: all that matters is which landmarks it lies between.
func (p *prover) beside(v, other value) value {
	landmark, ok := other.constant.(int64)
	low, high, integer := extent(v)
	if !ok || !integer || v.kind == constant || !slices.Contains(p.landmarks, landmark) {
		return v
	}
	var points []int64
	for _, edge := range []float64{low, high} {
		if math.Abs(edge) < 1<<53 {
			points = append(points, int64(edge))
		}
	}
	for _, n := range p.landmarks {
		points = append(points, n-1, n, n+1)
	}
	slices.Sort(points)
	points = slices.DeleteFunc(slices.Compact(points), func(n int64) bool { return float64(n) < low || float64(n) > high })
	if len(points) == 0 {
		return v
	}
	return known(points[p.choose("near "+v.key, len(points))])
}

// extent bounds a value, and is false unless that is an integer.
func extent(v value) (low, high float64, integer bool) {
	switch n, isInteger := v.constant.(int64); {
	case isInteger:
		return float64(n), float64(n), true
	case v.kind == sum:
		return v.low, v.high, true
	case v.kind == field && v.before.Type() == "integer":
		low, high = domain.Range(v.before)
		return low, high, true
	case v.kind != size:
		return 0, 0, false
	}
	least, most := domain.Entries(v.before, true)
	switch v.before.Type() {
	case "string":
		least, most = domain.Lengths(v.before)
	case "array":
		least, most = domain.Items(v.before)
	}
	if most == pattern.Unbounded {
		return float64(least), math.Inf(1), true
	}
	return float64(least), float64(most), true
}
