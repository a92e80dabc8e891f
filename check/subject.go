package check

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// subject is an object that a run has met. It is kept, since some findings depend on objects that come later.
type subject struct {
	*object.Object
	source *source

	slot, index int32 // in the result's objects, and in its file
	accepted    finding.Releases
	status      finding.Status // "" if it is skipped, or only beside the input
}

func (s *subject) settle(o *outcome) {
	s.slot, s.status = int32(o.slot), o.object.Status
	if s.status != finding.Unchecked {
		s.accepted = *o.object.Accepted
	}
}

// markInvalid is for an object with an error that nothing has suppressed.
func (r *run) markInvalid(id int) {
	s := &r.subjects[id]
	if s.status != finding.Valid {
		return
	}
	s.status = finding.Invalid
	r.result.Summary.Valid--
	r.result.Summary.Invalid++
	if !r.options.OmitObjects {
		r.result.Objects[s.slot].Status = finding.Invalid
	}
}

// revisit is an object that is looked at again, in the light of others. Its outcome has no findings yet.
type revisit struct {
	outcome
	entry *manifest.Entry
}

// revisitAll visits some objects on all cores, by their sorted IDs. What each visit returns is then called in that order.
func (r *run) revisitAll(ids []int, visit func(*revisit) func()) {
	const atOnce = 1000 // of trees in memory
	for len(ids) > 0 {
		count := min(len(ids), atOnce)
		afterwards, wasParsed := make([]func(), count), make([]bool, count)
		for i, id := range ids[:count] {
			wasParsed[i] = r.subjects[id].IsParsed()
		}
		inParallel(count, func(i int) { afterwards[i] = visit(r.newRevisit(ids[i])) })
		for _, then := range afterwards {
			then()
		}
		for i, id := range ids[:count] {
			if !wasParsed[i] {
				r.subjects[id].FreeTree()
			}
		}
		ids = ids[count:]
	}
}

func (r *run) newRevisit(id int) *revisit {
	s := &r.subjects[id]
	v := &revisit{entry: s.Entry(), outcome: outcome{source: s.source, of: s.Object, id: id, isObject: true, object: finding.Object{
		File: s.Home.File, Index: int(s.index), Line: s.Home.Line, Status: finding.Valid, Environments: s.source.environments,
		APIVersion: s.APIVersion, Kind: s.Kind, Namespace: s.Namespace, Name: s.Name,
	}}}
	v.lines.moveTo(s.Object)
	return v
}

// amend adds the findings of a second look to those of an object that has been counted.
func (r *run) amend(o *outcome) {
	if r.subjects[o.id].status != "" {
		r.keepFindings(o)
	}
}
