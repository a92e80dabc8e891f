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
	"github.com/kubelore/kubelore/internal/input"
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

// Objects reads the objects of a stream. Whatever is meant as one and cannot be tried is an error, but a file that
// was only found in a directory may be anything, and a template there is listed as unseen.
func (s *Selection) Objects(stream *input.Stream, data []byte) (objects []Object, unseen []finding.Unseen, err error) {
	file, found := stream.Name, stream.Walked && stream.Rendered == nil
	for _, e := range manifest.ReadAll(data) {
		switch e.Class {
		case manifest.Template:
			if !found {
				return nil, nil, fmt.Errorf("%s:%d: a template cannot be tried; render it first", file, e.Line())
			}
			unseen = append(unseen, finding.Unseen{File: file, Line: e.Line(), What: "template", Reason: "it belongs to no chart that was rendered"})
		case manifest.Malformed:
			if found && manifest.IsForeign(file, bytes.NewReader(data)) {
				return nil, nil, nil
			}
			return nil, nil, fmt.Errorf("%s: %w", file, e.Err)
		case manifest.Untyped:
			if !found || s.concerns(e.APIVersion, e.Kind) {
				return nil, nil, fmt.Errorf("%s:%d: an object needs both apiVersion and kind", file, e.Line())
			}
		case manifest.Object:
			value, _ := e.Root.Value().(map[string]any)
			value["apiVersion"], value["kind"] = e.APIVersion, e.Kind // The items of a typed list leave them out.
			o := Object{File: file, Line: e.Line(), APIVersion: e.APIVersion, Kind: e.Kind, Name: e.Name, Value: value}
			if stream.Rendered != nil {
				o.Line = max(stream.Rendered.Line, 1)
			}
			if secret.Holds(e.Root) {
				o.withSecret = e.Root
			}
			objects = append(objects, o)
		}
	}
	return objects, unseen, nil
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
