package chartvalues

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/Masterminds/sprig/v3"
)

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
	case "lower", "upper", "title", "untitle", "camelcase", "kebabcase", "snakecase", "replace", "trimAll", "trimPrefix", "trimSuffix":
		return f.consume(slices.Concat(arguments...)).or(literalsOf(folded(name, arguments, nil))), true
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
			encoded = encoded.or(value{partOf(t)})
		}
	}
	return encoded
}

func (f *frame) decode(v value) (decoded value) {
	var texts value
	for _, t := range v {
		if t.isEncoded {
			t.isEncoded = false
			decoded = append(decoded, t)
		} else {
			texts = append(texts, t)
		}
	}
	if len(texts) > 0 {
		decoded = append(decoded, f.opaque([]value{texts})...)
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

var sprigFunctions = sync.OnceValue(sprig.TxtFuncMap)

// folded lists the results of one of Sprig's functions on strings. The first arguments have been chosen already.
func folded(name string, arguments []value, chosen []string) (results []string) {
	const mostArguments = 3
	if len(arguments) > 0 && len(arguments) <= mostArguments {
		for _, text := range arguments[0].texts() {
			if strings.Contains(text, hole) || len(text) > longestText || len(results) > mostConstants {
				results = append(results, hole)
			} else {
				results = append(results, folded(name, arguments[1:], append(slices.Clip(chosen), text))...)
			}
		}
		return results
	}
	switch function := sprigFunctions()[name].(type) {
	case func(string) string:
		if len(chosen) == 1 {
			return []string{function(chosen[0])}
		}
	case func(string, string) string:
		if len(chosen) == 2 {
			return []string{function(chosen[0], chosen[1])}
		}
	case func(string, string, string) string:
		if len(chosen) == 3 {
			return []string{function(chosen[0], chosen[1], chosen[2])}
		}
	}
	return []string{hole}
}
