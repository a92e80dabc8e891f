package edit

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// bracketed builds the text of one collection in brackets.
type bracketed struct {
	strings.Builder
	newline   string // a line ending and the margin of the entries
	commented bool   // the line so far ends in a comment
}

// space writes what stands before an entry or the closing bracket, and never lets a comment swallow that.
func (b *bracketed) space(text string) {
	if b.commented && !strings.HasPrefix(strings.TrimLeft(text, " \t\r"), "\n") {
		text = b.newline + strings.TrimLeft(text, " \t")
	}
	b.WriteString(text)
	b.commented = false
}

func (b *bracketed) comment(text string, ownLine bool) {
	if b.commented || ownLine {
		b.WriteString(b.newline)
	} else {
		b.WriteString(" ")
	}
	b.WriteString(text)
	b.commented = true
}

// flow writes a collection in brackets whose opening line has the margin. For
// a new one, l says only whether it spans lines.
func (p *printer) flow(v *Value, l *layout, margin string) string {
	indent, multiline := margin+p.step, l.multiline || (!v.fresh && len(l.slots) == 0 && p.spansLines())
	if l.indent != "" {
		indent = l.indent
	}
	b := bracketed{newline: p.eol + indent}
	opening, between, closing := "", p.colonSpace, ""
	if multiline {
		opening, between, closing = b.newline, b.newline, p.eol+margin
	}
	if len(l.slots) > 0 {
		closing = p.text[l.tail : l.end-1]
		if lead := p.text[l.slots[0].lead:l.slots[0].start]; !strings.Contains(lead, "#") {
			opening = lead
		}
	} else if l.end > 0 && strings.Contains(p.text[l.tail:l.end], "#") {
		closing = p.text[l.tail : l.end-1]
	}
	written := slices.DeleteFunc(slices.Clone(v.items), func(child *Value) bool {
		return child.role == merged || child.role == removed
	})
	b.WriteString(brackets(v)[:1])
	for _, child := range v.items {
		switch child.role {
		case merged:
		case removed:
			for _, text := range p.orphans(child) {
				b.comment(text, multiline)
			}
		default:
			lead := between
			if child == written[0] {
				lead = opening
			}
			b.space(p.leadOf(child, child == written[0], lead))
			b.WriteString(p.inFlow(child, v.kind == tree.List, indent, multiline))
			if child != written[len(written)-1] || l.lastComma {
				b.WriteString(",")
			}
			if !child.fresh && child.slot.note != "" {
				b.WriteString(child.slot.note)
				b.commented = true
			}
		}
	}
	if len(written) > 0 || b.commented || strings.Contains(closing, "#") {
		b.space(closing)
	}
	return b.String() + brackets(v)[1:]
}

// spansLines reports whether the document is JSON with an entry on each line, where an empty collection shows no habit.
func (p *printer) spansLines() bool { return p.json && len(p.tokens) > 1 && p.tokens[1].first }

// leadOf is the space before a child: its own, unless that suited only another place.
func (p *printer) leadOf(v *Value, first bool, usual string) string {
	if v.fresh || v.moved {
		return usual
	}
	own := p.text[v.slot.lead:v.slot.start]
	if first == (v.slot == v.slot.in.slots[0]) || strings.Contains(own, "#") {
		return own
	}
	return usual
}

func (p *printer) inFlow(v *Value, item bool, indent string, multiline bool) string {
	switch {
	case !v.fresh && v.moved:
		return reindent(p.entry(v), p.marginAt(v.slot.start), indent)
	case !v.fresh:
		return p.entry(v) + v.slot.post
	}
	head := p.spell(v.key, "") + ":" + p.colonSpace
	if item {
		head = ""
	} else if !p.json {
		head = p.spell(v.key, "") + ": "
	}
	if v.kind < tree.List {
		return head + p.scalar(v)
	}
	return head + p.flow(v, &layout{multiline: multiline}, indent)
}
