package source

import (
	"context"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/prose"
)

// SeriesOrCatalog reads a source or, for "", the catalog up to the latest release or to a later one that is asked for.
func (o *Opener) SeriesOrCatalog(ctx context.Context, source string, through finding.Release) ([]history.Snapshot, error) {
	if source != "" {
		return o.Series(ctx, source)
	}
	var series []history.Snapshot
	for r := range (catalog.Releases() & finding.Span(0, max(catalog.Latest(), through))).All() {
		doc, err := catalog.Document(r)
		if err != nil {
			return nil, err
		}
		series = append(series, history.Snapshot{Label: r.String(), Spec: doc})
	}
	return series, nil
}

// Pulled is the user's cache. Without a home directory nothing has been pulled, which only a pull needs to say.
func Pulled() Cache {
	cache, _ := UserCache()
	return cache
}

// Shelf holds pulled wording by release, each read once.
type Shelf map[finding.Release]prose.Book

// Book is the wording of a snapshot of the catalog. It is nil for one that has not been pulled, or has text of its own.
func (s Shelf) Book(snapshot history.Snapshot) (book prose.Book, err error) {
	release := catalog.ReleaseOf(snapshot.Label, snapshot.Spec)
	if release == 0 || !catalog.IsEmbedded(snapshot.Spec) {
		return nil, nil
	}
	book, known := s[release]
	if !known {
		book, err = Pulled().Wording(release)
		s[release] = book
	}
	return book, err
}

// Reword fills in the text of a rewording between two releases of the catalog, where both have been pulled.
func (s Shelf) Reword(c *diff.Change, from, to history.Snapshot) error {
	if c.Type != diff.Description {
		return nil
	}
	before, err := s.Book(from)
	if err != nil || before == nil {
		return err
	}
	after, err := s.Book(to)
	if err != nil || after == nil {
		return err
	}
	holder, name := c.Steps[max(len(c.Steps)-2, 0)], c.Place().Name
	// The pulled files can be of another patch release than the catalog's, and then agree.
	if was, is := before.Own(holder.Old.Name(), name), after.Own(holder.New.Name(), name); was != is {
		c.Before, c.After = was, is
	}
	return nil
}

// RewordHistory does so for all the changes of a history.
func (s Shelf) RewordHistory(h history.History, series []history.Snapshot) error {
	place := map[string]int{}
	for i, snapshot := range series {
		place[snapshot.Label] = i
	}
	for _, release := range h.Releases {
		at := place[release.Label]
		for i := range release.Changes {
			if err := s.Reword(&release.Changes[i].Change, series[max(at-1, 0)], series[at]); err != nil {
				return err
			}
		}
	}
	return nil
}
