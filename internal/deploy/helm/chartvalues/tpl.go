package chartvalues

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// tpl gives the result of running a text as a template. Texts among the values are only marked here, and runTexts runs them.
func (a *analysis) tpl(text, dot value) (output value) {
	a.usesTpl = true
	a.markAsTemplate(text, context{dot, a.fingerprint(dot)})
	for _, t := range text {
		if t.isTemplate() {
			t = unknownTerm
		}
		output = output.or(value{t})
	}
	return output
}

func (a *analysis) markAsTemplate(text value, with context) {
	dot := with.dot
	a.leaves(text, nil, func(t term) {
		switch {
		case t.usage != nil:
			if !slices.ContainsFunc(t.usage.contexts, func(c context) bool { return c.fingerprint == with.fingerprint }) {
				t.usage.contexts = append(slices.Clip(t.usage.contexts), with)
			}
		case t.kind == files:
			for _, name := range matching(t.text, t.chart.files) {
				isSpecial := strings.HasPrefix(name, "templates/") || name == "values.yaml" // Helm keeps them out of .Files.
				if !isSpecial && !a.runText(string(t.chart.files[name]), dot) {
					a.readMentions(string(t.chart.files[name]), t.chart)
				}
			}
		case t.isTemplate() && !a.runText(t.text, dot):
			a.readMentions(t.text, a.chart.top)
		}
	})
}

// runText returns false if a text does not parse. It may still be a part of one that does.
func (a *analysis) runText(text string, dot value) (parses bool) {
	if !strings.Contains(text, "{{") {
		return true
	}
	trees, isKnown := a.parsed[text]
	if !isKnown {
		trees = parseText(text)
		a.parsed[text] = trees
	}
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		a.consume(a.execute(trees[name], dot))
	}
	return trees != nil
}

// runTexts runs the strings in a part of the values, each with the contexts that tpl gives it or something above it.
func (a *analysis) runTexts(part any, at cursor, contexts []context, owner *unit) {
	for _, u := range at {
		contexts = append(slices.Clip(contexts), u.contexts...)
	}
	switch part := part.(type) {
	case string:
		isFollowed := len(contexts) > 0
		for _, c := range contexts {
			isFollowed = a.runText(part, c.dot) && isFollowed
		}
		if !isFollowed && a.usesTpl && strings.Contains(part, "{{") {
			a.readMentions(part, owner)
		}
	case []any:
		for _, item := range part {
			a.runTexts(item, at.step(fieldpath.Index(0)), contexts, owner)
		}
	case valueMap:
		for key, entry := range part {
			if strings.Contains(key, "{{") {
				a.runTexts(key, nil, contexts, owner)
			}
			if !hasTemplate(entry) {
				continue
			}
			inner := owner
			if sub := owner.subchart(key); sub != nil && slices.Contains(at, a.scopeOf(owner)) {
				inner = sub
			}
			a.runTexts(entry, at.step(fieldpath.Key(key)), contexts, inner)
		}
	}
}

func hasTemplate(part any) bool {
	switch part := part.(type) {
	case string:
		return strings.Contains(part, "{{")
	case []any:
		return slices.ContainsFunc(part, hasTemplate)
	case valueMap:
		for key, entry := range part {
			if strings.Contains(key, "{{") || hasTemplate(entry) {
				return true
			}
		}
	}
	return false
}

var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.Values((?:\.[\pL\d_]+)+)`) })

// readMentions counts each .Values.a.b as read, in a text that cannot be followed.
func (a *analysis) readMentions(text string, owner *unit) {
	for _, match := range mention().FindAllStringSubmatch(text, -1) {
		v := referenceTo(a.scopeOf(owner))
		for _, key := range splitPath(match[1]) {
			v = a.field(v, key)
		}
		a.consume(v)
	}
}

// with is the analysis once the texts in some more values have run. It leaves the receiver as it is.
func (a *analysis) with(values ...valueMap) *analysis {
	if !a.usesTpl || a.root.isWhole || !slices.ContainsFunc(values, func(v valueMap) bool { return hasTemplate(v) }) {
		return a
	}
	c, next := copier{map[*usage]*usage{}, map[*collection]*collection{}}, *a
	next.root, next.contexts, next.aliases, next.stack = c.usage(a.root), map[*unit]*collection{}, nil, nil
	next.calls, next.parsed = map[call]value{}, map[string]map[string]*parse.Tree{}
	for _, one := range a.aliases {
		next.aliases = append(next.aliases, alias{c.usage(one.at), c.value(one.means)})
	}
	next.settle(values...)
	return &next
}

// copier copies the usages and the collections that can be reached from each other.
type copier struct {
	usages      map[*usage]*usage
	collections map[*collection]*collection
}

func (c copier) usage(u *usage) *usage {
	if u == nil || c.usages[u] != nil {
		return c.usages[u]
	}
	copied := new(*u)
	c.usages[u] = copied
	copied.parent, copied.each, copied.keys, copied.contexts = c.usage(u.parent), c.usage(u.each), maps.Clone(u.keys), nil
	for key, entry := range u.keys {
		copied.keys[key] = c.usage(entry)
	}
	for _, one := range u.contexts {
		copied.contexts = append(copied.contexts, context{c.value(one.dot), one.fingerprint})
	}
	return copied
}

func (c copier) value(v value) value {
	v = slices.Clone(v)
	for i, t := range v {
		v[i].usage, v[i].made = c.usage(t.usage), c.collection(t.made)
	}
	return v
}

func (c copier) collection(from *collection) *collection {
	if from == nil || c.collections[from] != nil {
		return c.collections[from]
	}
	copied := new(*from)
	c.collections[from] = copied
	copied.others, copied.merged, copied.entries, copied.items = c.value(from.others), c.value(from.merged), maps.Clone(from.entries), nil
	for key, entry := range from.entries {
		copied.entries[key] = c.value(entry)
	}
	for _, item := range from.items {
		copied.items = append(copied.items, c.value(item))
	}
	return copied
}
