package edit

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// splice replaces a range of bytes.
type splice struct {
	start, end int
	text       string
}

// printer writes what changed in a draft, and copies the rest from the source.
type printer struct {
	*chunk
	kept []*slot // moved with their comments
}

func (d *Draft) splice() splice {
	p := printer{chunk: d.item.chunk}
	l := p.layoutOf(d.Root.node)
	p.settle(d.Root, false)
	return splice{l.start, l.end, p.collection(d.Root, l)}
}

// settle decides which moved values can keep their text where they now stand.
func (p *printer) settle(v *Value, inFlow bool) {
	if !v.fresh {
		inFlow = inFlow || v.node.Style&tree.Flow != 0
	}
	for i, child := range v.items {
		if !child.present() {
			continue
		}
		if child.moved && !child.fresh {
			if child.slot.item != (v.kind == tree.List) || (inFlow && !child.slot.in.flow) {
				v.items[i] = child.Copy()
				continue
			}
			p.kept = append(p.kept, child.slot)
		}
		if child.changed || child.fresh {
			p.settle(child, inFlow)
		}
	}
}

// orphans are the comments of a removed entry that did not move with it or with a part of it.
func (p *printer) orphans(v *Value) []string {
	if v.moved { // It only passed through, and its first place keeps them.
		return nil
	}
	var texts []string
	for _, t := range comments(p.text, p.tokens[p.tokenAt(v.slot.lead):p.tokenAt(max(v.slot.end, v.slot.after))]) {
		if !slices.ContainsFunc(p.kept, func(s *slot) bool {
			from := s.lead
			if s.in.flow {
				from = s.start
			}
			return s.start >= v.slot.start && t.start >= from && t.start < max(s.end, s.after) &&
				(t.start < s.end || t.start >= s.end+len(s.post))
		}) {
			texts = append(texts, p.text[t.start:t.end])
		}
	}
	return texts
}

// collection is the text for the place of a changed map or list.
func (p *printer) collection(v *Value, l *layout) string {
	if l.flow {
		return p.flow(v, l, p.marginAt(l.start))
	}
	text := p.block(v, l.indent)
	if l.inline {
		return strings.TrimLeft(text, " \r\n")
	}
	return text
}

func (p *printer) marginAt(offset int) string {
	if !strings.Contains(p.text[max(0, offset-4096):offset], "\n") && offset > 4096 {
		return "" // A document on one long line has no margins to keep.
	}
	line := p.text[lineStart(p.text, offset):offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// block writes the children, each after a line ending.
func (p *printer) block(v *Value, indent string) string {
	var out strings.Builder
	for _, child := range v.items {
		s := child.slot
		switch {
		case child.role == merged:
		case child.role == removed:
			for _, text := range p.orphans(child) {
				out.WriteString(p.eol + indent + text)
			}
		case child.fresh:
			out.WriteString(p.eol + indent + p.freshInBlock(child, v.kind == tree.List, indent))
		case s.in.flow:
			value := strings.TrimLeft(p.value(child), " ")
			out.WriteString(p.eol + indent + p.key(child) + ": " +
				reindent(value, p.marginAt(s.start), indent) + s.note)
		default:
			lead := cmp.Or(p.text[s.lead:s.start], p.eol+s.in.indent)
			out.WriteString(reindent(lead+p.entry(child), s.in.indent, indent))
		}
	}
	return out.String()
}

func (p *printer) freshInBlock(v *Value, item bool, indent string) string {
	head, inner := p.spell(v.key, "")+":", indent+p.step
	if item {
		head, inner = "-", indent+"  "
	} else if v.kind == tree.List {
		inner = indent + p.listStep
	}
	switch {
	case v.kind == tree.String && fitsLiteral(v.text):
		return head + " " + p.respell(v.text, "|\n"+inner+"text")
	case v.kind < tree.List:
		return head + " " + p.scalar(v)
	case len(v.Items()) == 0:
		return head + " " + brackets(v)
	case item:
		return "- " + strings.TrimLeft(p.block(v, inner), " \r\n")
	}
	return head + p.block(v, inner)
}

// fitsLiteral reports whether a text is whole lines that a literal block holds as they are.
func fitsLiteral(text string) bool {
	isOdd := func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }
	return strings.TrimSpace(text)+"\n" == text && len(text) > 1 && !strings.ContainsFunc(text, isOdd)
}

func brackets(v *Value) string {
	if v.kind == tree.List {
		return "[]"
	}
	return "{}"
}

func (p *printer) scalar(v *Value) string {
	if v.kind != tree.String {
		data, _ := json.Marshal(v.data()) // The reader admits no value that JSON cannot hold.
		return string(data)
	}
	if v.node != nil && v.node.Style&tree.Quoted != 0 {
		return p.spell(v.text, `"`)
	}
	return p.spell(v.text, "")
}

// entry is the text of a child that was read, from its key or dash to its end.
func (p *printer) entry(v *Value) string {
	return p.key(v) + p.text[v.slot.keyEnd:v.slot.value] + p.value(v)
}

func (p *printer) key(v *Value) string {
	written := p.text[v.slot.start:v.slot.keyEnd]
	if v.node == nil || v.key == v.node.Key {
		return written
	}
	return p.spell(v.key, written)
}

func (p *printer) value(v *Value) string {
	s := v.slot
	if !v.changed {
		return p.text[s.value:s.end]
	}
	if v.kind < tree.List {
		i := slices.IndexFunc(s.tokens, func(t token) bool { return t.kind == scalar })
		if i < 0 { // Only a tag made it a string.
			return " " + p.spell(v.text, "")
		}
		t := s.tokens[i]
		return p.text[s.value:t.start] + p.respell(v.text, p.text[t.start:t.end]) + p.text[t.end:s.end]
	}
	l := p.layoutOf(v.node)
	before, text, after := p.text[s.value:l.start], p.collection(v, l), p.text[l.end:s.end]
	if !l.flow && !slices.ContainsFunc(v.items, func(child *Value) bool { return child.role != removed }) {
		return " " + brackets(v) + strings.TrimRight(before+text, " ") + after
	}
	return before + text + after
}
