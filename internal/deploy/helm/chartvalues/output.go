package chartvalues

import (
	"bytes"
	"slices"
	"strings"
	"text/template/parse"
)

// output is what one call of a template prints.
type output struct {
	texts   []string // that it may be so far. They matter where a template computes a key or a name.
	sources value    // the values and files whose text it may have
	encoded value    // what it prints as YAML or JSON
	isMixed bool     // it prints something besides that, so decoding it gives something else
	outline outline
}

func (o *output) isUnknown() bool { return len(o.texts) == 1 && o.texts[0] == hole }

func (o *output) write(text []byte, tracksLandings bool) {
	if tracksLandings {
		o.outline.read(string(text))
	}
	trimmed := bytes.TrimSpace(text)
	o.isMixed = o.isMixed || len(trimmed) > 0
	if bytes.ContainsAny(trimmed, "\n:") { // This is YAML, and no name.
		o.texts = []string{hole}
	} else if !o.isUnknown() {
		o.texts = concatenated(o.texts, []string{string(text)})
	}
}

// print adds the value of an action. The pipeline may be nil.
func (o *output) print(a *analysis, v value, pipe *parse.PipeNode) {
	if !o.isUnknown() {
		o.texts = concatenated(o.texts, v.texts())
	}
	place := ""
	if a.tracksLandings {
		place = o.outline.place(pipe)
	}
	for _, t := range v {
		if place != "" && t.usage != nil && (t.kind == reference || t.text != "") {
			o.sources = append(o.sources, term{kind: excerpt, usage: t.usage, text: within(place, t.text)})
		}
		switch {
		case t.isEncoded:
			o.encoded = o.encoded.or(value{t})
		case t.kind == literal && strings.TrimSpace(t.text) == "":
		case t.kind == excerpt && t.text == "":
			o.isMixed, o.sources = true, append(o.sources, t)
		default:
			o.isMixed, o.sources = true, append(o.sources, a.consume(value{t})...)
		}
	}
}

func (o *output) result(a *analysis) value {
	if len(o.encoded) > 0 && !o.isMixed {
		return o.encoded
	}
	return slices.Concat(literalsOf(o.texts), o.sources, a.consume(o.encoded)).distinct()
}
