package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/related"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// factsOf is nil for an object that may lack something here, and so contradicts nothing.
func (c *Checker) factsOf(in *Input, e *manifest.Entry) *related.Facts {
	if !in.isWhole() {
		return nil
	}
	name := related.Name{Kind: e.Kind, Namespace: e.Namespace, Name: e.Name}
	api := c.cluster.Catalog.API(e.APIVersion, e.Kind)
	if api == nil {
		name.Group, _ = catalog.SplitAPIVersion(e.APIVersion)
	}
	if name.Name != e.Root.At("metadata", "name").Str() { // It is hidden.
		return nil
	}
	return related.Read(e.Root, name, api != nil && !api.Namespaced)
}

// renderings holds the facts of each rendering, or directory of loose files, until its last input is read.
type renderings struct {
	open           map[scope]*related.Rendering
	ends           []ending // in order
	contradictions []related.Contradiction
	uncompared     int

	file   int // whose scopes these are
	scopes []scope
}

// scope is a rendering, or else a directory.
type scope struct{ rendering, directory string }

type ending struct {
	scope
	file int
}

func newRenderings(inputs []Input) renderings {
	all, last := renderings{open: map[scope]*related.Rendering{}, file: -1}, map[scope]int{}
	for i := range inputs {
		all.scopes = inputs[i].appendScopes(all.scopes[:0])
		for _, s := range all.scopes {
			last[s] = i
		}
	}
	for s, file := range last {
		all.ends = append(all.ends, ending{s, file})
	}
	slices.SortFunc(all.ends, func(a, b ending) int { return cmp.Or(a.file-b.file, cmp.Compare(a.rendering, b.rendering)) })
	return all
}

// appendScopes gives one for each of the input's sites.
func (in *Input) appendScopes(scopes []scope) []scope {
	if !in.hasSites() {
		directory, _ := filepath.Split(in.Name)
		return append(scopes, scope{directory: directory})
	}
	for _, site := range in.Delivery.Sites {
		scopes = append(scopes, scope{rendering: site.Rendering})
	}
	return scopes
}

func (all *renderings) add(o *outcome, releases finding.Releases) {
	if o.file != all.file {
		all.resolveBefore(o.file)
		all.file, all.scopes = o.file, o.input.appendScopes(all.scopes[:0])
	}
	for i, s := range all.scopes {
		m := related.Member{Facts: o.facts, ID: o.id, File: o.file, Releases: releases}
		if o.input.hasSites() {
			m.File, m.Namespace = 0, o.input.Delivery.Sites[i].Namespace
		}
		if all.open[s] == nil {
			all.open[s] = &related.Rendering{}
		}
		all.open[s].Add(m)
	}
}

func (all *renderings) resolveBefore(file int) {
	for ; len(all.ends) > 0 && all.ends[0].file < file; all.ends = all.ends[1:] {
		if rendering := all.open[all.ends[0].scope]; rendering != nil {
			all.contradictions = append(all.contradictions, rendering.Resolve()...)
			all.uncompared += rendering.Uncompared()
			delete(all.open, all.ends[0].scope)
		}
	}
}

// reportContradictions reads the other party of each for its place, and then the subject for the finding.
func (r *run) reportContradictions(ctx context.Context) {
	r.renderings.resolveBefore(len(r.inputs))
	r.notRun.add(admission.Unknown(fmt.Sprintf("a rendering of at most %d objects", related.MostMembers)), r.renderings.uncompared)
	all := r.renderings.contradictions
	bySubject, byOther := map[int][]int{}, map[int][]int{}
	places := make([]string, len(all))
	for i, c := range all {
		if r.records[c.Subject.ID].verdict != notJudged && !r.redefined[c.Subject.ID] && !r.redefined[c.Other.ID] {
			bySubject[c.Subject.ID], byOther[c.Other.ID] = append(bySubject[c.Subject.ID], i), append(byOther[c.Other.ID], i)
			places[i] = r.inputs[r.records[c.Other.ID].file].Name
		}
	}
	r.reread(ctx, slices.Sorted(maps.Keys(byOther)), func(v *revisit) func() {
		spots := make([]finding.Finding, len(byOther[v.id]))
		for k, i := range byOther[v.id] {
			spots[k] = spotAt(v, all[i].InOther(v.entry.Root))
		}
		return func() {
			for k, i := range byOther[v.id] {
				places[i] = placeOf(v.input, &spots[k])
			}
		}
	})
	lost := r.reread(ctx, slices.Sorted(maps.Keys(bySubject)), func(v *revisit) func() {
		j := r.newJudge(&v.outcome, v.entry, v.lines)
		for _, i := range bySubject[v.id] {
			if n := all[i].InSubject(v.entry.Root); n != nil {
				j.At(n, all[i].In).Report(all[i].Rule, "%s", all[i].Message(places[i])).Explain("%s", all[i].Help)
			}
		}
		r.addFindings(&v.outcome, v.entry, j, v.lines)
		o := v.outcome
		return func() { r.amend(&o) }
	})
	r.notRun.add(needsRereading, lost)
}

// spotAt is a finding that only has a place, so that it can be traced.
func spotAt(v *revisit, n *tree.Node) finding.Finding {
	f := finding.Finding{
		Rule: rule.BrokenReference.ID, File: v.input.Name, Line: int(n.Line), Column: int(n.Column),
		Field: n.PathFrom(v.entry.Root).String(),
	}
	if n.KeyLine != 0 && len(n.Items) > 0 {
		f.Line, f.Column = int(n.KeyLine), int(n.KeyColumn)
	}
	return f
}

func placeOf(in *Input, spot *finding.Finding) string {
	if rendered := in.Rendered; rendered != nil && rendered.Trace != nil {
		rendered.Trace(spot)
		if spot.Origin.File == "" { // It did not move.
			spot.Line = max(rendered.Line, 1)
		}
	}
	return fmt.Sprintf("%s:%d", filepath.ToSlash(spot.File), spot.Line)
}
