package check

import (
	"fmt"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/related"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// factsOf is nil for an object that may lack something here, and so contradicts nothing.
func (c *Checker) factsOf(in *source, e *manifest.Entry) *related.Facts {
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

// renderings holds the facts of each rendering, or directory of loose files, until its last source is collected.
type renderings struct {
	open           map[scope]*related.Rendering
	ends           []ending // in order
	contradictions []related.Contradiction
	uncompared     int
}

// scope is a rendering, or else a directory.
type scope struct {
	rendering *object.Rendering
	directory string
}

func scopeOf(in *object.Rendering) scope {
	if in.Deployer == "" {
		directory, _ := path.Split(in.Name)
		return scope{directory: directory}
	}
	return scope{rendering: in}
}

// ending is the last source of a scope.
type ending struct {
	scope
	order int
}

func newRenderings(sources []*source) renderings {
	all, places := renderings{open: map[scope]*related.Rendering{}}, map[scope]int{}
	for _, s := range sources {
		for _, in := range s.renderings {
			if at, isKnown := places[scopeOf(in)]; isKnown {
				all.ends[at].order = s.order
			} else {
				places[scopeOf(in)], all.ends = len(all.ends), append(all.ends, ending{scopeOf(in), s.order})
			}
		}
	}
	slices.SortStableFunc(all.ends, func(a, b ending) int { return a.order - b.order })
	return all
}

func (all *renderings) add(o *outcome, releases finding.Releases) {
	all.resolveBefore(o.source.order)
	for _, in := range o.source.renderings {
		s, m := scopeOf(in), related.Member{Facts: o.facts, ID: o.id, Releases: releases, Namespace: in.Namespace}
		if s.rendering == nil {
			m.File = o.source.order
		}
		if all.open[s] == nil {
			all.open[s] = &related.Rendering{}
		}
		all.open[s].Add(m)
	}
}

func (all *renderings) resolveBefore(order int) {
	for ; len(all.ends) > 0 && all.ends[0].order < order; all.ends = all.ends[1:] {
		s := all.ends[0].scope
		if members := all.open[s]; members != nil {
			all.contradictions = append(all.contradictions, members.Resolve(s.rendering != nil && s.rendering.HasGaps)...)
			all.uncompared += members.Uncompared()
			delete(all.open, s)
		}
	}
}

// reportContradictions makes a finding of each at its subject, which names the place of the other party.
func (r *run) reportContradictions() {
	r.renderings.resolveBefore(math.MaxInt)
	r.notRun.add(admission.Unknown(fmt.Sprintf("a rendering of at most %d objects", related.MostMembers)), r.renderings.uncompared)
	all := r.renderings.contradictions
	bySubject, byOther := map[int][]int{}, map[int][]int{}
	for i, c := range all {
		if r.subjects[c.Subject.ID].status != "" && !r.redefined[c.Subject.ID] && !r.redefined[c.Other.ID] {
			bySubject[c.Subject.ID], byOther[c.Other.ID] = append(bySubject[c.Subject.ID], i), append(byOther[c.Other.ID], i)
		}
	}
	places := make([]string, len(all))
	r.revisitAll(slices.Sorted(maps.Keys(byOther)), func(v *revisit) func() {
		return func() {
			for _, i := range byOther[v.id] {
				place := v.of.At(all[i].InOther(v.of.Root()))
				places[i] = fmt.Sprintf("%s:%d", filepath.ToSlash(place.File), max(place.Line, 1))
			}
		}
	})
	r.revisitAll(slices.Sorted(maps.Keys(bySubject)), func(v *revisit) func() {
		j := r.newJudge(&v.outcome, v.entry, &v.lines)
		judge.KeepAll(j.Root, j.Catalog.All)
		for _, i := range bySubject[v.id] {
			if n := all[i].InSubject(v.entry.Root); n != nil {
				fault := j.At(n, all[i].In).Report(all[i].Rule, "%s", all[i].Message(places[i]))
				if fault != nil {
					fault.Help, fault.Suggestion = all[i].Help, all[i].Suggestion
				}
			}
		}
		r.addFindings(&v.outcome, v.entry, j, &v.lines)
		return func() { r.amend(&v.outcome) }
	})
}
