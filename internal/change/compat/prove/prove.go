// Package prove shows that a CEL rule holds for every value that an older schema accepted.
//
// It evaluates the rule in every case that can make a difference: each optional field set or not, each
// enum value, each side of each integer that the rules name. Fields that the old schema lacks are never
// set. Whatever it does not understand may be true, false or an error, so it can fail to find a proof but not invent one.
package prove

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"

	"github.com/kubelore/kubelore/openapi"
)

// maxSteps ends a proof that would take too long.
const maxSteps = 300_000

// Holds reports whether a rule of after is true of everything that before accepted, before's own rules included.
// With keepsUnknown, a field that before does not declare could be set all the same.
func Holds(rule openapi.Rule, before, after *openapi.Schema, keepsUnknown bool) bool {
	goal := parse(rule.Rule)
	if goal == nil || rule.OptionalOldSelf {
		return false
	}
	p := &prover{keepsUnknown: keepsUnknown, facts: related(goal, facts(before, strings.Contains(rule.Rule, "oldSelf")))}
	for _, e := range append([]ast.Expr{goal}, p.facts...) {
		for _, literal := range literals(e) {
			if n, ok := literal.(int64); ok {
				p.landmarks = append(p.landmarks, n)
			}
		}
	}
	p.top = scope{"self": {kind: field, key: "self", before: before, after: after}, "oldSelf": {kind: field, key: "oldSelf", before: before, after: after}}
	return p.everyCase(func() bool { return p.truth(goal, p.top) == yes || p.excluded(p.facts, p.top) })
}

// facts are the rules that a value is known to have passed.
func facts(s *openapi.Schema, onUpdate bool) []ast.Expr {
	var known []ast.Expr
	for _, r := range s.Rules() {
		if e := parse(r.Rule); e != nil && !r.OptionalOldSelf && (onUpdate || !strings.Contains(r.Rule, "oldSelf")) {
			known = append(known, e)
		}
	}
	return known
}

// related keeps the facts that share a field with the goal, or with one that does. Each other one would only multiply the cases.
func related(goal ast.Expr, facts []ast.Expr) []ast.Expr {
	names := fieldNames(goal)
	if len(names) == 0 {
		return facts
	}
	theirs, keep := make([][]string, len(facts)), make([]bool, len(facts))
	for i, fact := range facts {
		theirs[i] = fieldNames(fact)
	}
	for grew := true; grew; {
		grew = false
		for i := range facts {
			if !keep[i] && (len(theirs[i]) == 0 || slices.ContainsFunc(theirs[i], func(name string) bool { return slices.Contains(names, name) })) {
				names, keep[i], grew = append(names, theirs[i]...), true, true
			}
		}
	}
	var kept []ast.Expr
	for i, fact := range facts {
		if keep[i] {
			kept = append(kept, fact)
		}
	}
	return kept
}

// The parser expands no macros, so has and all stay calls.
var celParser = sync.OnceValues(func() (*parser.Parser, error) { return parser.NewParser(parser.EnableOptionalSyntax(true)) })

var parsed sync.Map // of ast.Expr by its text

// parse returns nil for what is not CEL.
func parse(rule string) ast.Expr {
	if cached, ok := parsed.Load(rule); ok {
		e, _ := cached.(ast.Expr)
		return e
	}
	p, err := celParser()
	if err != nil {
		return nil
	}
	tree, issues := p.Parse(common.NewTextSource(rule))
	if len(issues.GetErrors()) > 0 {
		return nil
	}
	parsed.Store(rule, tree.Expr())
	return tree.Expr()
}

// Mentions lists the field names and the constants in a rule.
func Mentions(rule string) (names []string, constants []any) {
	e := parse(rule)
	if e == nil {
		return nil, nil
	}
	return fieldNames(e), literals(e)
}

func fieldNames(e ast.Expr) (names []string) {
	ast.PreOrderVisit(e, ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.SelectKind {
			names = append(names, propertyName(e.AsSelect().FieldName()))
		} else if e.Kind() == ast.CallKind && e.AsCall().FunctionName() == operators.OptSelect {
			name, _ := e.AsCall().Args()[1].AsLiteral().Value().(string)
			names = append(names, propertyName(name))
		}
	}))
	return names
}

func literals(e ast.Expr) (constants []any) {
	ast.PreOrderVisit(e, ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.LiteralKind {
			return
		}
		switch v := e.AsLiteral().Value().(type) {
		case string, int64, float64:
			if !slices.Contains(constants, v) {
				constants = append(constants, v)
			}
		}
	}))
	return constants
}

type prover struct {
	keepsUnknown bool
	strict       bool // look for errors in the arguments of unknown functions, which only a proof of failure needs
	facts        []ast.Expr
	top          scope
	landmarks    []int64 // the integers that the rules name
	current      *assumptions
	steps        int
	elements     int  // counts the elements made up, to give each a name
	checking     bool // within refusedElement
}

// assumptions is one case: the choices made so far, on top of those of the case around it.
type assumptions struct {
	outer  *assumptions
	made   map[string]int
	script []choice // replayed first; later choices start at 0 and are appended
}

type choice struct{ taken, of int }

// choose picks one of n ways that something could be, the same way each time within a case.
func (p *prover) choose(question string, n int) int {
	for a := p.current; a != nil; a = a.outer {
		if answer, ok := a.made[question]; ok {
			return answer
		}
	}
	a := p.current
	if len(a.made) == len(a.script) {
		a.script = append(a.script, choice{0, n})
	}
	answer := a.script[len(a.made)].taken
	a.made[question] = answer
	return answer
}

// everyCase runs check once for each combination of the choices that it makes, while it returns true.
func (p *prover) everyCase(check func() bool) bool {
	outer := p.current
	defer func() { p.current = outer }()
	for script := []choice(nil); p.steps < maxSteps; script[len(script)-1].taken++ {
		p.current = &assumptions{outer, map[string]int{}, script}
		if !check() {
			return false
		}
		script = p.current.script
		for len(script) > 0 && script[len(script)-1].taken+1 == script[len(script)-1].of {
			script = script[:len(script)-1]
		}
		if len(script) == 0 {
			return p.steps < maxSteps
		}
	}
	return false
}

// excluded reports whether the old schema refused the current case.
func (p *prover) excluded(facts []ast.Expr, in scope) bool {
	return slices.ContainsFunc(facts, func(fact ast.Expr) bool { return p.truth(fact, in) != yes })
}
