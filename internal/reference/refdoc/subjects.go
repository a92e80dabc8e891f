package refdoc

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
)

// ReadSubjects reads the sources and picks what to document: the named kinds, or all that each source's newest release has.
func ReadSubjects(ctx context.Context, opener *source.Opener, sources, queries []string, apiVersion string) ([]Subject, error) {
	var newest, all []*openapi.Document
	home := map[*openapi.Kind][]history.Snapshot{}
	var shown []history.Snapshot
	for _, name := range sources {
		series, err := opener.Series(ctx, name)
		if err != nil {
			return nil, err
		}
		for i, snapshot := range series {
			for k := range snapshot.Spec.Kinds() {
				home[k] = series[:i+1]
			}
		}
		shown = append(shown, series[len(series)-1])
		newest, all = append(newest, series[len(series)-1].Spec), append(all, lookup.Documents(series)...)
	}
	merged := openapi.Merge(newest...)
	subjects, err := namedSubjects(queries, apiVersion, append(all, merged))
	if err != nil {
		return nil, err
	}
	for k := range merged.Kinds() {
		if len(queries) == 0 && lookup.InVersion(k, apiVersion) {
			subjects = append(subjects, Subject{Kind: k})
		}
	}
	if len(subjects) == 0 {
		return nil, fmt.Errorf("%s: %s", strings.Join(sources, ", "), strings.TrimSuffix("no kind to document in "+apiVersion, " in "))
	}
	opener.NoteMissingText(shown...)
	shelf, lore := source.Shelf{}, map[history.Snapshot]Lore{}
	for i := range subjects {
		s := &subjects[i]
		s.Series = home[s.Kind]
		snapshot := s.Series[len(s.Series)-1]
		if _, known := lore[snapshot]; !known {
			lore[snapshot], err = LoreOf(snapshot, shelf)
			if err != nil {
				return nil, err
			}
		}
		s.Lore = lore[snapshot]
	}
	return subjects, nil
}

func namedSubjects(queries []string, apiVersion string, docs []*openapi.Document) ([]Subject, error) {
	var subjects []Subject
	for _, query := range queries {
		match, err := lookup.Find(query, apiVersion, docs...)
		if err != nil {
			return nil, err
		}
		if _, err := lookup.Field(match.Kind, match.Path); err != nil {
			return nil, err
		}
		s := Subject{Kind: match.Kind}
		for path := match.Path; path != ""; {
			_, _, name := match.Kind.Schema().Find(path)
			s.Start, path = slices.Insert(s.Start, 0, name), strings.TrimSuffix(path, "."+name)
		}
		if !slices.ContainsFunc(subjects, func(other Subject) bool { return other.Kind == s.Kind && slices.Equal(other.Start, s.Start) }) {
			subjects = append(subjects, s)
		}
	}
	return subjects, nil
}
