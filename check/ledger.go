package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ledger has a few bytes of every object. What depends on other objects is known only once all is read, and the objects
// that it concerns are then read again.
type ledger struct {
	records []record
	classes []class
	classOf map[class]int32
}

// address is where an object is: in which input, in the chunk at which line, and as which of its entries.
type address struct{ file, line, entry int32 }

func (a address) compare(b address) int {
	return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line), cmp.Compare(a.entry, b.entry))
}

// class is what objects share that tells whether admission concerns them.
type class struct {
	apiVersion, kind string
	namespace        string // as it is written
}

type record struct {
	address
	class       int32
	slot, index int32 // in the result's objects, and in its file
	accepted    finding.Releases
	verdict     verdict
}

// verdict is a finding.Status in one byte.
type verdict uint8

const (
	notJudged verdict = iota // it is skipped, or only beside the input
	unchecked
	valid
	invalid
)

// enter returns the object's ID.
func (l *ledger) enter(o *outcome) int {
	c := class{o.object.APIVersion, o.object.Kind, o.object.Namespace}
	i, known := l.classOf[c]
	if !known {
		i = int32(len(l.classes))
		c.apiVersion, c.kind = strings.Clone(c.apiVersion), strings.Clone(c.kind)
		l.classes, l.classOf[c] = append(l.classes, c), i
	}
	l.records = append(l.records, record{address: o.address, class: i})
	return len(l.records) - 1
}

func (l *ledger) settle(o *outcome) {
	if !o.isObject {
		return
	}
	entered := &l.records[o.id]
	entered.slot, entered.index, entered.verdict = int32(o.slot), int32(o.object.Index), unchecked
	switch o.object.Status {
	case finding.Valid:
		entered.verdict, entered.accepted = valid, *o.object.Accepted
	case finding.Invalid:
		entered.verdict, entered.accepted = invalid, *o.object.Accepted
	}
}

// revisit is an object that is read again. Its outcome has no findings yet.
type revisit struct {
	outcome
	entry *manifest.Entry
	lines *snippets
}

// reread visits some objects again, on all cores. The IDs are sorted. What a visit returns is called in their order, and
// may be nil. It returns how many could not be read again, as those of a pipe cannot.
func (r *run) reread(ctx context.Context, ids []int, visit func(*revisit) func()) (lost int) {
	var inputs []Input
	var lasts []address // of the last object in each of those
	for _, id := range ids {
		at := r.records[id].address
		if len(lasts) == 0 || lasts[len(lasts)-1].file != at.file {
			inputs, lasts = append(inputs, r.inputs[at.file].again()), append(lasts, at)
		}
		lasts[len(lasts)-1] = at
	}
	isLast := func(file int, chunk tree.Chunk) bool { return int32(chunk.Line) >= lasts[file].line }
	lost = len(ids)
	if lost == 0 {
		return 0
	}
	// An input that fails now has been judged, and its objects count as lost.
	_ = inBatches(ctx, inputs, isLast, func(b *batch) {
		for _, p := range b.pieces {
			from := address{file: lasts[p.file].file, line: int32(p.chunk.Line)}
			first, _ := slices.BinarySearchFunc(ids, from, func(id int, a address) int { return r.records[id].compare(a) })
			r.revisitChunk(b, p, from, ids[first:], visit)
		}
	}, func(b *batch) {
		lost -= len(b.afterwards)
		for _, then := range b.afterwards {
			if then != nil {
				then()
			}
		}
	})
	return lost
}

func (r *run) revisitChunk(b *batch, p piece, at address, ids []int, visit func(*revisit) func()) {
	isHere := func() bool {
		return len(ids) > 0 && r.records[ids[0]].file == at.file && r.records[ids[0]].line == at.line
	}
	if !isHere() {
		return
	}
	lines := newSnippets(p.chunk)
	lines.detach()
	notes := manifest.CommentsOf(lines.chunk)
	for entries := range manifest.Groups(p.chunk) {
		lines.hideSecrets(entries)
		for i := 0; i < len(entries) && isHere(); i, at.entry = i+1, at.entry+1 {
			if entered, e := &r.records[ids[0]], &entries[i]; entered.entry == at.entry {
				if c := r.classes[entered.class]; e.Class == manifest.Object && e.Kind == c.kind {
					b.afterwards = append(b.afterwards, visit(&revisit{entry: e, lines: &lines, outcome: outcome{
						input: &r.inputs[at.file], file: int(at.file), id: ids[0], notes: notes,
						object: finding.Object{
							File: p.input.Name, Index: int(entered.index), Line: e.Line(), Status: finding.Valid,
							APIVersion: c.apiVersion, Kind: c.kind, Namespace: e.Namespace, Name: e.Name,
						},
					}}))
				}
				ids = ids[1:]
			}
		}
	}
}

// amend adds the findings of a second look to those of an object that has been counted.
func (r *run) amend(o *outcome) {
	entered := &r.records[o.id]
	if entered.verdict == notJudged {
		return
	}
	r.keepFindings(o)
	if entered.verdict != valid || o.object.Status != finding.Invalid {
		return
	}
	entered.verdict = invalid
	r.result.Summary.Valid--
	r.result.Summary.Invalid++
	if !r.options.OmitObjects {
		r.result.Objects[entered.slot].Status = finding.Invalid
	}
}
