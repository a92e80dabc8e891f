package prove

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/kubelore/kubelore/internal/change/compat/domain"
	"github.com/kubelore/kubelore/openapi"
)

type valueKind uint8

const (
	unknown  valueKind = iota // anything, or an error
	failed                    // certainly an error
	some                      // anything but an error
	constant                  // a string, an int64, a float64 or a bool
	list                      // of exactly these items
	field                     // a value that the old schema accepted
	size                      // of such a value
	sum                       // of integers, which lies from low to high
	optional                  // with one item or none
)

// value is what is known of an expression in one case.
type value struct {
	kind          valueKind
	key           string // equal for equal expressions
	constant      any
	items         []value
	low, high     float64
	before, after *openapi.Schema
}

func known(v any) value {
	result := value{kind: constant, constant: v}
	switch v := v.(type) {
	case string:
		result.key = strconv.Quote(v)
	case int64:
		result.key = strconv.FormatInt(v, 10)
	case bool:
		result.key = strconv.FormatBool(v)
	default:
		result.key = fmt.Sprintf("%T(%v)", v, v)
	}
	return result
}

type scope map[string]value

func (s scope) with(name string, v value) scope {
	inner := maps.Clone(s)
	inner[name] = v
	return inner
}

func propertyName(identifier string) string {
	if name, ok := apiservercel.Unescape(identifier); ok {
		return name
	}
	return identifier
}

// member selects a field of an object. It is false where the field is not set.
func (p *prover) member(of value, identifier string) (v value, set bool) {
	name := propertyName(identifier)
	key := of.key + "." + name
	before, after := of.before.Property(name), of.after.Property(name)
	open := p.keepsUnknown || of.before.PreserveUnknownFields() || of.before.Values() != nil || of.before.Type() != "object"
	switch {
	case before != nil && after != nil && name != "metadata":
		always := (of.before.Requires(name) || before.Default() != nil && after.Default() != nil) && !before.Nullable()
		v = value{kind: field, key: key, before: before, after: after}
		if before.Type() != after.Type() || before.Format() != after.Format() || before.Nullable() || after.Nullable() {
			v.kind = unknown
		}
		return v, always || p.choose("has "+key, 2) == 0
	case before != nil || after == nil || open || name == "apiVersion" || name == "kind" || name == "metadata":
		return value{kind: unknown, key: key}, p.choose("has "+key, 2) == 0
	}
	switch fallback := domain.Decode(after.Default()).(type) {
	case nil:
		return value{}, false
	case string, int64, bool:
		if plain(after) {
			return known(fallback), true
		}
	}
	return value{kind: unknown, key: key}, true
}

// plain reports whether CEL sees a scalar as the JSON value that it is, and not as a time or a duration.
func plain(s *openapi.Schema) bool {
	switch s.Type() {
	case "string":
		return !strings.HasPrefix(s.Format(), "date") && s.Format() != "duration" && s.Format() != "byte"
	case "integer", "boolean":
		return true
	}
	return false
}

// settle makes a constant of a field that has only a few values.
func (p *prover) settle(v value) value {
	if v.kind != field || !plain(v.before) || v.before.Type() == "integer" && len(v.before.Enum()) == 0 {
		return v
	}
	if values, ok := domain.Finite(v.before); ok && len(values) > 0 {
		return known(values[p.choose("value "+v.key, len(values))])
	}
	return v
}

// spell writes an expression so that equal text means an equal value within a case.
func spell(e ast.Expr, in scope) string {
	each := func(list []ast.Expr, in scope) string {
		var parts []string
		for _, item := range list {
			parts = append(parts, spell(item, in))
		}
		return strings.Join(parts, ",")
	}
	switch e.Kind() {
	case ast.LiteralKind:
		return known(e.AsLiteral().Value()).key
	case ast.IdentKind:
		if v, ok := in[e.AsIdent()]; ok {
			return v.key
		}
		return e.AsIdent()
	case ast.SelectKind:
		return spell(e.AsSelect().Operand(), in) + "." + propertyName(e.AsSelect().FieldName())
	case ast.ListKind:
		return fmt.Sprint("[", each(e.AsList().Elements(), in), "]", e.AsList().OptionalIndices())
	case ast.CallKind:
		call, target := e.AsCall(), ""
		if call.IsMemberFunction() {
			target = spell(call.Target(), in) + "."
		}
		if variable, _, ok := loop(call); ok {
			// The name grows with each level, so that it is new even where a variable hides another.
			bound := value{key: in["$"].key + "$"}
			in = in.with(variable, bound).with("$", bound)
		}
		return target + call.FunctionName() + "(" + each(call.Args(), in) + ")"
	}
	return fmt.Sprintf("%p%v", e, in) // A map or a message is equal only to itself.
}

// loop takes apart a macro like list.all(x, body).
func loop(call ast.CallExpr) (variable string, body ast.Expr, ok bool) {
	switch args := call.Args(); call.FunctionName() {
	case "all", "exists", "exists_one", "existsOne", "filter", "map":
		if call.IsMemberFunction() && len(args) == 2 && args[0].Kind() == ast.IdentKind {
			return args[0].AsIdent(), args[1], true
		}
	}
	return "", nil, false
}
