package chartvalues

import (
	"math"
	"path"
	"slices"
	"strings"
	"text/template/parse"
)

// analysis finds out how the templates of a chart use its values.
type analysis struct {
	chart    *Chart
	root     *usage
	contexts map[*unit]*collection
	aliases  []alias

	usesTpl     bool
	lacksCharts bool // a dependency is missing

	tracksLandings bool // only a schema needs to know where values are printed
	isInRefusal    bool // the condition that is being read guards nothing but a call of fail

	calls  map[call]value
	stack  []call
	parsed map[string]map[string]*parse.Tree // the texts that tpl runs

	grown         []*collection // one entry for each time that a collection gained something
	oldestWritten int           // the lowest id among the collections that the current call has written to

	usages, collections, fingerprints, shares, steps int
}

// call is a template with its argument.
type call struct {
	tree        *parse.Tree
	fingerprint uint64
}

// The limits on the work for one chart, past which all its values count as read. They are several times what large real
// charts need, and grow with the first few subcharts.
const (
	mostSteps    = 2_000_000
	mostUsages   = 15_000
	mostMultiple = 10
)

func (a *analysis) isExhausted() bool {
	charts := min(len(a.chart.units), mostMultiple)
	return a.steps > charts*mostSteps || a.usages > charts*mostUsages
}

func analyze(c *Chart, tracksLandings bool) *analysis {
	a := &analysis{
		chart: c, root: &usage{isNeeded: true}, tracksLandings: tracksLandings, contexts: map[*unit]*collection{},
		calls: map[call]value{}, parsed: map[string]map[string]*parse.Tree{},
	}
	for _, u := range c.units {
		a.addContext(u)
		a.addDependencies(u)
	}
	const mostPasses = 3
	isSharedAndChanged := func(u *unit) bool {
		return a.contexts[u].isChanged && (u != c.top || len(c.templates().executed[u]) > 1)
	}
	for range mostPasses { // The files of a chart share their dot, so one may read what a later one has put there.
		before := a.usages
		a.executeFiles()
		if a.usages == before || !slices.ContainsFunc(c.units, isSharedAndChanged) {
			break
		}
	}
	a.settle(c.defaults())
	if c.templates().isBroken || len(c.templates().executed) == 0 {
		a.root.giveUp()
	}
	a.calls, a.parsed, a.grown = nil, nil, nil
	return a
}

func (a *analysis) newCollection() *collection {
	a.collections++
	return &collection{id: a.collections}
}

func valueOf(c *collection) value { return value{{kind: made, made: c}} }

func (a *analysis) newMap(entries map[string]value) value {
	c := a.newCollection()
	c.entries = entries
	return valueOf(c)
}

func (a *analysis) scopeOf(u *unit) *usage { return a.usageAt(a.root, u.scope...) }

// addContext makes the dot with which Helm executes the files of a chart.
func (a *analysis) addContext(u *unit) {
	scope, subcharts := a.scopeOf(u), map[string]value{}
	scope.isScope = true
	for _, sub := range u.subcharts {
		subcharts[sub.name] = subcharts[sub.name].or(valueOf(a.contexts[sub]))
	}
	metadata := map[string]value{"Name": literalOf(u.name)}
	for _, key := range strings.Fields("Version AppVersion Annotations Description Home Type IsRoot Dependencies Keywords Sources") {
		metadata[key] = unknown
	}
	a.contexts[u] = a.newMap(map[string]value{
		"Values": referenceTo(scope), "Files": {{kind: files, chart: u, text: hole}}, "Release": unknown, "Capabilities": unknown,
		"Chart": a.newMap(metadata), "Subcharts": a.newMap(subcharts),
		"Template": a.newMap(map[string]value{"BasePath": literalOf(path.Join(u.path, "templates")), "Name": unknown}),
	})[0].made
	a.contexts[u].isContext, a.contexts[u].isShared = true, true
}

const globalKey = "global"

// addDependencies notes the values that Helm itself reads or copies for the subcharts of a chart.
func (a *analysis) addDependencies(u *unit) {
	scope := a.scopeOf(u)
	if u.IsMissing {
		a.lacksCharts = true
		scope.giveUp()
	}
	for _, d := range u.declared {
		for condition := range strings.SplitSeq(d.Condition, ",") {
			if keys := splitPath(condition); len(keys) > 0 {
				a.usageAt(scope, keys...).isTested = true
			}
		}
		for _, tag := range d.Tags {
			a.usageAt(a.root, "tags", tag).isTested = true
			a.usageAt(scope, "tags", tag).isTested = true
		}
		if name := nameOf(d); u.subchart(name) == nil {
			a.lacksCharts = true
			a.entryOf(scope, name).giveUp()
		}
	}
	for _, i := range u.imports() {
		a.addAlias(a.usageAt(scope, i.to...), referenceTo(a.usageAt(scope, i.from...)))
	}
}

func (a *analysis) executeFiles() {
	for _, u := range a.chart.units {
		for _, tree := range a.chart.templates().executed[u] {
			output := a.execute(tree, valueOf(a.contexts[u]))
			a.consume(output)
			for _, t := range output {
				if t.kind == excerpt && strings.HasPrefix(t.text, kindMark) && !slices.Contains(t.usage.landings, t.text) {
					t.usage.landings = append(t.usage.landings, t.text)
				}
			}
		}
	}
}

// include gives the output of the templates that a name may stand for.
func (a *analysis) include(name, dot value) (output value) {
	a.consume(name)
	for _, text := range name.texts() {
		trees := a.chart.templates().named(text)
		if len(trees) == 0 && a.lacksCharts { // A library that is missing may define it.
			a.leaves(dot, nil, func(t term) {
				if t.kind == reference {
					t.usage.giveUp()
				}
			})
		}
		for _, tree := range trees {
			output = output.or(a.execute(tree, dot))
		}
	}
	if output == nil {
		return unknown
	}
	return output
}

// execute gives the output of a template. It interprets the template once for each distinct argument, unless the
// template writes to that argument.
func (a *analysis) execute(tree *parse.Tree, dot value) value {
	const mostRecursion, deepestStack = 2, 100
	this := call{tree, a.fingerprint(dot)}
	if output, isKnown := a.calls[this]; isKnown {
		return output
	}
	recursion := 0
	for _, outer := range a.stack {
		if outer.tree == tree {
			recursion++
		}
	}
	if len(a.stack) == deepestStack {
		a.steps = mostMultiple*mostSteps + 1
	}
	if recursion == mostRecursion || a.isExhausted() {
		a.abandon(dot)
		return unknown
	}
	outerWritten, wasInRefusal, newest, shares := a.oldestWritten, a.isInRefusal, a.collections, a.shares
	a.stack, a.oldestWritten, a.isInRefusal = append(a.stack, this), math.MaxInt, false
	f := newFrame(a, dot)
	f.walk(tree.Root, dot)
	output := f.output.result(a)
	if a.oldestWritten > newest && a.shares == shares {
		a.calls[this] = output
	}
	a.stack, a.oldestWritten, a.isInRefusal = a.stack[:len(a.stack)-1], min(a.oldestWritten, outerWritten), wasInRefusal
	return output
}

// settle follows the aliases, and the texts among some values that tpl runs. Each may lead to more of the other.
func (a *analysis) settle(values ...valueMap) {
	const rounds = 4
	for range rounds {
		before := a.usages
		a.followAliases()
		for _, v := range values {
			a.runTexts(v, cursor{a.root}, nil, a.chart.top)
		}
		if a.usages == before {
			break
		}
	}
	a.followAliases()
	if a.isExhausted() {
		a.root.giveUp()
	}
}
