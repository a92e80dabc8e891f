package compat

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Object is one of a user's objects.
type Object struct {
	File                   string
	Line                   int
	APIVersion, Kind, Name string
	Value                  map[string]any

	withSecret *tree.Node // its tree, if a Secret lies in it
}

// Manifests is what a deployment has for a trial.
type Manifests struct {
	Objects []Object // of the chosen kinds
	Skipped int      // the objects of other kinds
	Unseen  []finding.Unseen
}

// Objects reads the objects of a deployment. Whatever is meant as one and cannot be tried is an error, but a file that
// was only found in a directory may be anything, and a template there is listed as unseen.
func (s *Selection) Objects(d *object.Deployment) (Manifests, error) {
	m, seen := Manifests{Unseen: d.Unseen()}, map[string]bool{}
	for _, r := range d.Renderings {
		for _, f := range r.Failures {
			if r.Scope != object.ReportNone && (f.Cause == object.Broken || f.Cause == object.Limit) {
				return m, fmt.Errorf("%s: %w", f.Place.File, f.Err)
			}
		}
		for o := range r.All() {
			key := fmt.Sprint(o.Home.Position(), o.Home.Index, string(o.Text()))
			if r.Role.Patch || !d.Reports(r, o.Home.Path) || seen[key] { // A patch is tried as part of what it is applied to.
				continue
			}
			seen[key] = true
			if err := s.add(&m, o, r); err != nil {
				return m, err
			}
		}
	}
	return m, nil
}

func (s *Selection) add(m *Manifests, o *object.Object, in *object.Rendering) error {
	e, file, line, mayBeAnything := o.Entry(), o.Home.File, max(o.Home.Line, 1), in.Role.Walked && !o.IsRendered()
	switch e.Class {
	case manifest.Template:
		if !mayBeAnything {
			return fmt.Errorf("%s:%d: a template cannot be tried; render it first", file, line)
		}
		m.Unseen = append(m.Unseen, finding.Unseen{File: file, Line: line, What: "template", Reason: "it belongs to no chart that was rendered"})
	case manifest.Malformed:
		isForeign := func(f *object.File) bool { return f.Name == file && manifest.IsForeign(file, bytes.NewReader(f.Data)) }
		if !mayBeAnything || !slices.ContainsFunc(in.Files, isForeign) {
			return fmt.Errorf("%s: %w", file, e.Err)
		}
	case manifest.Untyped:
		if !mayBeAnything || s.concerns(e.APIVersion, e.Kind) {
			return fmt.Errorf("%s:%d: an object needs both apiVersion and kind", file, line)
		}
	case manifest.Object:
		if !s.Has(e.APIVersion, e.Kind) {
			m.Skipped++
			break
		}
		value, _ := e.Root.Value().(map[string]any)
		value["apiVersion"], value["kind"] = e.APIVersion, e.Kind // The items of a typed list leave them out.
		tried := Object{File: file, Line: line, APIVersion: e.APIVersion, Kind: e.Kind, Name: e.Name, Value: value}
		if secret.Holds(e.Root) {
			tried.withSecret = e.Root
		}
		m.Objects = append(m.Objects, tried)
	default:
	}
	return nil
}

// concerns reports whether half of a type is that of a chosen kind.
func (s *Selection) concerns(apiVersion, kind string) bool {
	for chosen := range s.chosen {
		if chosen[0] == apiVersion || chosen[1] == kind {
			return true
		}
	}
	return false
}

// Try runs objects against both sides. A change under review that turns one away becomes breaking.
// The verdicts should already be marked as accepted.
func (pair *Comparison) Try(ctx context.Context, objects []Object, verdicts []diff.Verdict) (*diff.Trial, error) {
	trial := &diff.Trial{Casualties: []diff.Casualty{}}
	for _, o := range objects {
		before := pair.Before.Kind(o.APIVersion, o.Kind)
		if before == nil || !before.Custom() || !before.Served() {
			trial.Skipped++
			continue
		}
		known, err := pair.validators.Problems(ctx, before, o.Value)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(known, func(t witness.Problem) bool { return !t.Pruned }) {
			trial.Invalid++
			continue
		}
		trial.Tried++
		casualty, err := pair.try(ctx, o, known, verdicts)
		if err != nil {
			return nil, err
		}
		if len(casualty.Problems) > 0 {
			trial.Casualties = append(trial.Casualties, casualty)
		}
	}
	return trial, nil
}

// try leaves out what the old side pruned already.
func (pair *Comparison) try(ctx context.Context, o Object, known []witness.Problem, verdicts []diff.Verdict) (diff.Casualty, error) {
	casualty := diff.Casualty{File: o.File, Line: o.Line, APIVersion: o.APIVersion, Kind: o.Kind, Name: o.Name, Accepted: true}
	record := func(problem string, causes func(diff.Change) bool) {
		if o.withSecret != nil {
			problem = secret.Conceal(problem, o.withSecret)
		}
		accepted := false
		for i := range verdicts {
			v := &verdicts[i]
			if v.Impact == diff.Compatible || v.APIVersion != o.APIVersion && v.Type != diff.Storage || v.Kind != o.Kind || !causes(v.Change) {
				continue
			}
			accepted = accepted || v.Accepted != ""
			if v.Impact == diff.Review && v.LoweredFrom == "" {
				v.Impact, v.Reason = diff.Breaking, fmt.Sprintf("It turns away the object at %s:%d.", o.File, o.Line)
			}
		}
		casualty.Problems, casualty.Accepted = append(casualty.Problems, problem), casualty.Accepted && accepted
	}
	before, after := pair.Before.Kind(o.APIVersion, o.Kind), pair.After.Kind(o.APIVersion, o.Kind)
	switch {
	case after == nil || !after.Served():
		record(o.APIVersion+" "+o.Kind+" is no longer served", func(c diff.Change) bool {
			return len(c.Steps) == 0 && (c.Type == diff.Removed || c.Type == diff.Served || c.Keyword == "kind")
		})
		return casualty, nil
	case !after.Custom():
		return casualty, fmt.Errorf("%s:%d: %s cannot be tried: the new side has no CRD for it", o.File, o.Line, o.Kind)
	}
	if err := pair.tryStorage(ctx, o, before, after, record); err != nil {
		return casualty, err
	}
	problems, err := pair.validators.Problems(ctx, after, o.Value)
	for _, t := range problems {
		if !t.Pruned || !slices.ContainsFunc(known, func(old witness.Problem) bool { return old.Path == t.Path }) {
			record(t.String(), t.From)
		}
	}
	return casualty, err
}

// tryStorage records what the object's own version takes, and the stored one newly drops.
func (pair *Comparison) tryStorage(ctx context.Context, o Object, before, after *openapi.Kind, record func(string, func(diff.Change) bool)) error {
	storage := plainStorage(pair.After, after)
	if storage == nil {
		return nil
	}
	var lost [3][]string
	for i, version := range []*openapi.Kind{storage, after, cmp.Or(plainStorage(pair.Before, before), before)} {
		problems, err := pair.validators.Problems(ctx, version, o.Value)
		if err != nil {
			return err
		}
		for _, t := range problems {
			if t.Pruned {
				lost[i] = append(lost[i], t.Path)
			}
		}
	}
	for _, path := range lost[0] {
		if !slices.Contains(lost[1], path) && !slices.Contains(lost[2], path) {
			record("."+path+" is lost when it is stored as "+storage.Version(), func(c diff.Change) bool {
				return c.Type == diff.Storage || c.Type == diff.Conversion
			})
		}
	}
	return nil
}
