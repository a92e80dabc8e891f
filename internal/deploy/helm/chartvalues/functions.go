package chartvalues

import (
	"slices"
	"strconv"
	"strings"
	"text/template/parse"
)

// function evaluates a call. A function that is not named here, or that has the wrong number of arguments, reads all of them.
func (f *frame) function(n *parse.IdentifierNode, arguments []value) value {
	name := n.Ident
	if rest, isStrict := strings.CutPrefix(name, "must"); isStrict && rest != "" {
		name = strings.ToLower(rest[:1]) + rest[1:]
	}
	for _, group := range [...]func(*frame, parse.Node, string, []value) (value, bool){
		(*frame).logicFunction, (*frame).textFunction, (*frame).mapFunction, (*frame).listFunction,
	} {
		if result, isKnown := group(f, n, name, arguments); isKnown {
			return result
		}
	}
	return f.opaque(arguments)
}

// opaque is the result of a function that reads all of its arguments.
func (a *analysis) opaque(arguments []value) value {
	return append(a.consume(slices.Concat(arguments...)), unknownTerm)
}

// collectionAt is the collection that a call makes.
func (f *frame) collectionAt(site parse.Node) *collection {
	if f.sites == nil {
		f.sites = map[parse.Node]*collection{}
	}
	if f.sites[site] == nil {
		f.sites[site] = f.newCollection()
	}
	return f.sites[site]
}

// copyOf has all that a value has. What is written to the copy does not reach the original.
func (f *frame) copyOf(site parse.Node, v value) value {
	c := f.collectionAt(site)
	f.absorb(c, v)
	return valueOf(c)
}

// listOf is a list with any number of some elements.
func (f *frame) listOf(site parse.Node, elements value) value {
	c := f.collectionAt(site)
	c.others = f.extend(c, c.others, elements)
	return valueOf(c)
}

func (f *frame) logicFunction(_ parse.Node, name string, arguments []value) (value, bool) {
	switch name {
	case "and", "or", "default", "coalesce":
		either := unionOf(arguments...)
		f.test(either)
		return either, true
	case "not", "empty", "all", "any", "eq", "ne", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf":
		f.test(slices.Concat(arguments...))
		return unknown, true
	case "ternary":
		if len(arguments) == 3 {
			f.test(arguments[2])
			return arguments[0].or(arguments[1]), true
		}
	case "required":
		if len(arguments) == 2 {
			f.consume(arguments[0])
			return arguments[1], true
		}
	case "fail":
		f.opaque(arguments)
		return literalOf(""), true
	}
	return nil, false
}

func (f *frame) mapFunction(site parse.Node, name string, arguments []value) (result value, isKnown bool) {
	if name == "dict" {
		c := f.collectionAt(site)
		for pair := range slices.Chunk(arguments, 2) {
			f.put(c, pair[0], unionOf(pair[1:]...))
		}
		return valueOf(c), true
	}
	if len(arguments) == 0 {
		return nil, false
	}
	first, rest := arguments[0], arguments[1:]
	switch name {
	case "index", "get":
		for _, key := range rest {
			first = f.index(first, key)
		}
		return first, true
	case "hasKey":
		f.index(first, unionOf(rest...))
		return unknown, true
	case "dig":
		return f.dig(arguments), true
	case "pluck":
		return f.listOf(site, f.index(unionOf(rest...), first)), true
	case "pick":
		c := f.collectionAt(site)
		for _, key := range rest {
			f.put(c, key, f.index(first, key))
		}
		return valueOf(c), true
	case "deepCopy":
		return f.copyOf(site, first), true
	case "omit", "unset":
		f.opaque(rest)
		f.spread(first, func(t term) {
			if t.kind == reference {
				t.usage.losesKeys = true
			}
		})
		if name == "unset" {
			return first, true
		}
		return f.copyOf(site, first), true
	case "keys":
		return f.listOf(site, f.keys(unionOf(arguments...))), true
	case "values":
		return f.listOf(site, f.elements(first)), true
	case "set":
		if len(rest) == 2 {
			return f.set(first, rest[0], rest[1]), true
		}
	case "merge", "mergeOverwrite":
		sources := unionOf(rest...)
		f.write(first, sources, func(c *collection) { f.absorb(c, sources) }, func(u *usage) { f.addAlias(u, sources) })
		if len(first) > 0 && !slices.ContainsFunc(first, func(t term) bool { return t.kind != made || t.isEncoded }) {
			return first, true
		}
		return first.or(sources), true
	}
	return nil, false
}

// dig takes keys, a default and a map.
func (f *frame) dig(arguments []value) value {
	if len(arguments) < 3 {
		return f.opaque(arguments)
	}
	found := arguments[len(arguments)-1]
	for _, key := range arguments[:len(arguments)-2] {
		found = f.index(found, key)
	}
	return found.or(arguments[len(arguments)-2])
}

func (f *frame) set(in, key, entry value) value {
	f.write(in, entry, func(c *collection) { f.put(c, key, entry) }, func(u *usage) {
		for _, t := range f.index(referenceTo(u), key) {
			if t.kind == reference {
				f.addAlias(t.usage, entry)
			}
		}
	})
	return in
}

func (f *frame) listFunction(site parse.Node, name string, arguments []value) (result value, isKnown bool) {
	if name == "list" || name == "tuple" {
		c := f.collectionAt(site)
		c.items, c.isList = append(c.items, make([]value, len(arguments)-len(c.items))...), true
		for i, item := range arguments {
			c.items[i] = f.extend(c, c.items[i], item)
		}
		return valueOf(c), true
	}
	if len(arguments) == 0 {
		return nil, false
	}
	first, rest := arguments[0], arguments[1:]
	switch name {
	case "append", "push", "prepend":
		return f.listOf(site, f.elements(first).or(unionOf(rest...))), true
	case "concat":
		return f.listOf(site, f.elements(unionOf(arguments...))), true
	case "rest", "initial", "reverse", "compact", "uniq", "without", "sortAlpha":
		f.opaque(rest)
		f.test(f.elements(first))
		return f.listOf(site, f.elements(first)), true
	case "first":
		return f.item(first, "0"), true
	case "last":
		return f.elements(first), true
	case "len":
		f.spread(first, func(t term) {
			if t.kind == reference {
				f.eachOf(t.usage)
			}
		})
		return unknown, true
	case "splitList", "split":
		return f.splitList(site, first, unionOf(rest...)), true
	}
	return nil, false
}

// splitList gives a list with known items for each text that is known. The list also has the entries that split gives.
func (f *frame) splitList(site parse.Node, separator, whole value) (lists value) {
	sources := f.opaque([]value{separator, whole})
	for _, by := range separator.texts() {
		for _, text := range whole.texts() {
			const mostParts = 10 // The result of split is a map, in which _10 comes before _2.
			if strings.Contains(by+text, hole) || strings.Count(text, by) >= mostParts {
				lists = lists.or(f.listOf(site, sources))
				continue
			}
			c := f.newCollection()
			c.entries, c.isList = map[string]value{}, true
			for i, part := range strings.Split(text, by) {
				c.items, c.entries["_"+strconv.Itoa(i)] = append(c.items, literalOf(part)), literalOf(part)
			}
			lists = lists.or(valueOf(c))
		}
	}
	return lists
}
