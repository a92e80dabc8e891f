package compat

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/openapi"
)

// Selection is the API versions and kinds of two documents that are to be compared.
type Selection struct {
	sides             [2]*openapi.Document
	chosen            map[[2]string]bool
	byKind, byVersion bool
}

// Select takes kinds as kubectl spells them, or none for all, and an API version, which may be "".
func Select(before, after *openapi.Document, kinds []string, apiVersion string) (*Selection, error) {
	s := &Selection{[2]*openapi.Document{before, after}, map[[2]string]bool{}, len(kinds) > 0, apiVersion != ""}
	named := map[[2]string]bool{}
	for _, name := range kinds {
		match, err := lookup.Find(name, apiVersion, before, after)
		if err != nil {
			return nil, err
		}
		if match.Path != "" {
			return nil, fmt.Errorf("--kind %s: want a kind, without a field path", name)
		}
		named[[2]string{match.Kind.Group(), match.Kind.Name()}] = true
	}
	for _, side := range s.sides {
		for k := range side.Kinds() {
			if (!s.byKind || named[[2]string{k.Group(), k.Name()}]) && lookup.InVersion(k, apiVersion) {
				s.chosen[[2]string{k.APIVersion(), k.Name()}] = true
			}
		}
	}
	switch {
	case len(s.chosen) > 0:
		return s, nil
	case s.byVersion:
		return nil, fmt.Errorf("neither side has the API version %q", apiVersion)
	}
	return nil, errors.New("neither side defines a kind, so there is nothing to compare")
}

// Has reports whether a kind is among those chosen.
func (s *Selection) Has(apiVersion, kind string) bool { return s.chosen[[2]string{apiVersion, kind}] }

// Changes are the differences in the chosen kinds, under their old name or their new.
func (s *Selection) Changes() []diff.Change {
	return slices.DeleteFunc(diff.Documents(s.sides[0], s.sides[1]), func(c diff.Change) bool {
		if c.Type == diff.Storage { // It bears on every version.
			return sibling(s.sides[1], c.NewKind, func(k *openapi.Kind) bool { return s.Has(k.APIVersion(), k.Name()) }) == nil
		}
		return !s.Has(c.APIVersion, c.Kind) && (c.NewKind == nil || !s.Has(c.APIVersion, c.NewKind.Name()))
	})
}

// Covers reports whether this comparison would have met the breaks of a kind. One that is nowhere is covered by any
// whole comparison of CRDs, so that a misspelt or retired entry shows.
func (s *Selection) Covers(kind string) bool {
	if s.byVersion {
		return false
	}
	for _, side := range s.sides {
		for k := range side.Kinds() {
			if k.Name() == kind && s.Has(k.APIVersion(), kind) || k.Custom() && !s.byKind {
				return true
			}
		}
	}
	return false
}
