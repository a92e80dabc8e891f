package chartvalues

import (
	"regexp"
	"slices"
	"strings"
	"sync"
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
	c.merged = f.extend(c, c.merged, v)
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

func (f *frame) textFunction(site parse.Node, name string, arguments []value) (value, bool) {
	if len(arguments) == 0 {
		return nil, false
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	switch name {
	case "include":
		return f.include(first, last), len(arguments) == 2
	case "tpl":
		return f.tpl(first, last), len(arguments) == 2
	case "toYaml", "toYamlPretty", "toJson", "toPrettyJson", "toRawJson":
		return f.encode(last), true
	case "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray":
		return f.copyOf(site, f.decode(last)), true
	case "indent", "nindent": // They keep the shape of YAML.
		f.consume(first)
		return changeText(last, func(text string) string { return hole + text }), true
	case "trim":
		return changeText(last, strings.TrimSpace), true
	case "toString":
		return f.consume(last).or(literalsOf(last.texts())), true
	case "lower":
		return f.consume(last).or(changeText(literalsOf(last.texts()), strings.ToLower)), true
	case "print", "cat", "printf":
		return f.consume(slices.Concat(arguments...)).or(literalsOf(formatted(name, arguments))), true
	}
	return nil, false
}

// encode reads nothing yet, since the text may only be decoded again.
func (f *frame) encode(v value) (encoded value) {
	for _, t := range v {
		switch {
		case t.isEncoded:
			encoded = encoded.or(f.opaque([]value{{t}}))
		case t.kind == reference || t.kind == made:
			t.isEncoded = true
			encoded = encoded.or(value{t})
		default:
			encoded = encoded.or(partOf(t))
		}
	}
	return encoded
}

func (f *frame) decode(v value) (decoded value) {
	for _, t := range v {
		if t.isEncoded {
			t.isEncoded = false
			decoded = decoded.or(value{t})
		} else {
			decoded = decoded.or(f.opaque([]value{{t}}))
		}
	}
	return decoded
}

// changeText applies a function to the literals of a value, and passes on the rest.
func changeText(v value, change func(string) string) value {
	changed := slices.Clone(v)
	for i, t := range changed {
		if t.kind == literal && t != unknownTerm {
			changed[i].text = change(t.text)
		}
	}
	return changed
}

var formatVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`) })

// formatted lists the texts that print, cat or printf may give.
func formatted(function string, arguments []value) (all []string) {
	formats := []string{strings.Repeat("%v", len(arguments))}
	switch function {
	case "cat":
		formats[0] = strings.TrimSpace(strings.Repeat("%v ", len(arguments)))
	case "printf":
		formats, arguments = arguments[0].texts(), arguments[1:]
	}
	for _, format := range formats {
		texts, done, rest := []string{""}, 0, arguments
		for _, at := range formatVerb().FindAllStringIndex(format, -1) {
			filling := []string{hole}
			switch verb := format[at[0]:at[1]]; {
			case verb == "%%":
				filling[0] = "%"
			case len(rest) > 0 && slices.Contains([]string{"%s", "%v", "%d"}, verb) && !strings.Contains(format, "%["):
				filling, rest = rest[0].texts(), rest[1:]
			case len(rest) > 0:
				rest = rest[1:]
			}
			texts, done = concatenated(concatenated(texts, []string{format[done:at[0]]}), filling), at[1]
		}
		all = append(all, concatenated(texts, []string{format[done:]})...)
	}
	return all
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
	case "omit", "deepCopy":
		f.opaque(rest)
		return f.copyOf(site, first), true
	case "unset":
		f.opaque(rest)
		return first, true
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
		f.write(first, sources, func(c *collection) { c.merged = f.extend(c, c.merged, sources) }, func(u *usage) { f.addAlias(u, sources) })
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
	case "splitList":
		return f.splitList(site, first, unionOf(rest...)), true
	}
	return nil, false
}

// splitList gives a list with known items for each text that is known.
func (f *frame) splitList(site parse.Node, separator, whole value) (lists value) {
	sources := f.opaque([]value{separator, whole})
	for _, by := range separator.texts() {
		for _, text := range whole.texts() {
			if strings.Contains(by+text, hole) {
				lists = lists.or(f.listOf(site, sources))
				continue
			}
			c := f.newCollection()
			for part := range strings.SplitSeq(text, by) {
				c.items, c.isList = append(c.items, literalOf(part)), true
			}
			lists = lists.or(valueOf(c))
		}
	}
	return lists
}
