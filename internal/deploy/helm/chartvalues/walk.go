package chartvalues

import (
	"slices"
	"strings"
	"text/template/parse"
)

// frame interprets one call of a template.
type frame struct {
	*analysis
	variables []variable // the innermost last
	jumped    []variable // as they may be after a break or a continue of the innermost loop
	output    output

	// sites has the collection that each function call makes. The passes of a loop share it, so that they come to an end.
	sites map[parse.Node]*collection
}

type variable struct {
	name  string
	value value
}

func newFrame(a *analysis, dot value) *frame {
	return &frame{analysis: a, variables: []variable{{"$", dot}}, output: output{texts: []string{""}}}
}

func (f *frame) walk(list *parse.ListNode, dot value) {
	if list == nil {
		return
	}
	for _, n := range list.Nodes {
		if f.isExhausted() {
			return
		}
		f.steps++
		switch n := n.(type) {
		case *parse.TextNode:
			f.output.write(n.Text, f.tracksLandings)
		case *parse.ActionNode:
			v := f.pipeline(n.Pipe, dot)
			if len(n.Pipe.Decl) == 0 {
				f.output.print(f.analysis, v, n.Pipe)
			}
		case *parse.TemplateNode:
			f.output.print(f.analysis, f.include(literalOf(n.Name), f.pipeline(n.Pipe, dot)), nil)
		case *parse.IfNode:
			f.branch(&n.BranchNode, dot)
		case *parse.WithNode:
			f.branch(&n.BranchNode, dot)
		case *parse.RangeNode:
			f.loop(n, dot)
		case *parse.BreakNode, *parse.ContinueNode:
			f.jumped, f.output.texts = joined(slices.Clone(f.variables), f.jumped), []string{hole}
		}
	}
}

// joined adds to variables what they hold on another way to the same place.
func joined(variables, other []variable) []variable {
	for i := range min(len(variables), len(other)) {
		if variables[i].name == other[i].name {
			variables[i].value = variables[i].value.or(other[i].value)
		}
	}
	return variables
}

// either follows several ways, of which one is taken.
func (f *frame) either(ways ...func()) {
	start, startTexts := f.variables, f.output.texts
	var ends []variable
	var texts []string
	for _, way := range ways {
		f.variables, f.output.texts = slices.Clone(start), startTexts
		way()
		ends, texts = joined(f.variables[:len(start)], ends), append(texts, f.output.texts...)
	}
	slices.Sort(texts)
	f.variables, f.output.texts = ends, slices.Compact(texts)
}

func (f *frame) branch(n *parse.BranchNode, dot value) {
	outer, wasInRefusal := len(f.variables), f.isInRefusal
	f.isInRefusal = wasInRefusal || n.ElseList == nil && onlyFails(n.List)
	condition, inner := f.pipeline(n.Pipe, dot), dot
	f.test(condition)
	if n.NodeType == parse.NodeWith {
		inner = condition
	}
	f.either(func() { f.walk(n.List, inner) }, func() { f.walk(n.ElseList, dot) })
	f.variables, f.isInRefusal = f.variables[:outer], wasInRefusal
}

// onlyFails reports whether all that some nodes can do is to call fail, as charts do for a value that they have dropped.
func onlyFails(list *parse.ListNode) (fails bool) {
	for _, n := range list.Nodes {
		switch n := n.(type) {
		case *parse.TextNode:
			if strings.TrimSpace(string(n.Text[:min(len(n.Text), 80)])) != "" {
				return false
			}
			continue
		case *parse.ActionNode:
			function, _ := n.Pipe.Cmds[len(n.Pipe.Cmds)-1].Args[0].(*parse.IdentifierNode)
			fails = function != nil && function.Ident == "fail"
		case *parse.IfNode:
			fails = n.ElseList == nil && onlyFails(n.List)
		default:
			fails = false
		}
		if !fails {
			return false
		}
	}
	return fails
}

func (f *frame) loop(n *parse.RangeNode, dot value) {
	over, outerJumped := f.commands(n.Pipe, dot), f.jumped
	var ways []func()
	var others value
	for _, t := range over {
		if items, isKnown := t.knownItems(); isKnown && len(items) > 0 {
			ways = append(ways, func() { f.unroll(n, items) })
		} else if !isKnown {
			others = append(others, t)
		}
	}
	if len(others) > 0 {
		ways = append(ways, func() { f.repeatBody(n, others) })
	}
	if len(ways) < len(over) || len(over) == 0 || len(others) > 0 || n.ElseList != nil {
		ways = append(ways, func() {
			f.bind(n.Pipe, unknown, nil)
			f.walk(n.ElseList, dot)
		})
	}
	f.jumped = nil
	f.either(ways...)
	f.jumped = joined(f.jumped, outerJumped)
	if len(outerJumped) > len(f.jumped) {
		f.jumped = joined(outerJumped, f.jumped)
	}
}

// bind gives the variables of a range their values.
func (f *frame) bind(pipe *parse.PipeNode, key, element value) {
	for i, v := range pipe.Decl {
		if i == len(pipe.Decl)-1 {
			key = element
		}
		f.assign(v.Ident[0], key, pipe.IsAssign)
	}
}

func (f *frame) pass(n *parse.RangeNode, key, element value) {
	outer := len(f.variables)
	f.bind(n.Pipe, key, element)
	f.walk(n.List, element)
	f.variables = joined(f.variables[:outer], f.jumped)
}

// unroll follows a loop over a list whose items are known, as when a path is split at its dots.
func (f *frame) unroll(n *parse.RangeNode, items []value) {
	outerSites := f.sites
	for _, item := range items {
		f.sites = nil
		f.pass(n, unknown, item)
	}
	f.sites = outerSites
}

// repeatBody follows the body of a loop until another pass could find nothing new.
func (f *frame) repeatBody(n *parse.RangeNode, over value) {
	const mostPasses = 4
	key, element, textsBefore := unknown, f.elements(over), f.output.texts
	if len(n.Pipe.Decl) == 2 {
		key = f.keys(over)
	}
	for pass := 1; pass <= mostPasses; pass++ {
		before, newest, grown := slices.Clone(f.variables), f.collections, len(f.grown)
		f.pass(n, key, element)
		var gained value
		for i, v := range joined(f.variables, before) {
			more := v.value.beyond(before[i].value)
			if pass > 1 && slices.ContainsFunc(more, term.isConstant) {
				f.variables[i].value = v.value.or(unknown)
			}
			gained = append(gained, more...)
		}
		for _, c := range f.grown[grown:] {
			if c.id <= newest {
				gained = append(gained, valueOf(c)...)
			}
		}
		if len(gained) == 0 {
			break
		}
		if pass == mostPasses {
			f.abandon(gained)
		}
	}
	if !slices.Equal(f.output.texts, textsBefore) {
		f.output.texts = []string{hole}
	}
}

func (f *frame) assign(name string, v value, isDeclared bool) {
	if existing := f.variable(name); isDeclared && existing != nil {
		existing.value = v
		return
	}
	f.variables = append(f.variables, variable{name, v})
}

func (f *frame) variable(name string) *variable {
	for i := len(f.variables) - 1; i >= 0; i-- {
		if f.variables[i].name == name {
			return &f.variables[i]
		}
	}
	return nil
}
