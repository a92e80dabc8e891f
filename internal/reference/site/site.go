// Package site builds a static site for browsing kinds and their history.
//
// Each project and each kind has a page, which shows its newest release without a script. All markup is made here:
// for another release or a comparison, the script only picks among pieces. They come wrapped in scripts,
// which unlike fetched files also load from file://.
package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/internal/base/outdir"
	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// Options describe a site.
type Options struct {
	Title    string
	BaseURL  string // where it will be published, as ParseBaseURL gives it, or ""
	Projects []Project
	Examples []example.Own
	// Progress is told of each kind that is done, one call at a time. It may be nil.
	Progress func(done, total int)
}

// ParseBaseURL checks the address of a site's root, and ends it with a slash.
func ParseBaseURL(text string) (string, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || strings.ContainsAny(text, "?#") {
		return "", errors.New("want an address like https://example.com/reference/, without a user, a query or a fragment")
	}
	return strings.TrimSuffix(u.String(), "/") + "/", nil
}

// Summary is what a build did.
type Summary struct {
	Kinds int
	Bytes int
	Notes []string // on what had to be left out
}

// builder writes one site.
type builder struct {
	Options
	*files
	projects []*project
	assets   map[string]string // their addresses, by their plain names
	index    string            // the address of the list of projects
	words    wordDiffs
	checker  *check.Checker

	mu      sync.Mutex
	summary Summary
	pages   []string // their directories
}

// Build writes a site into dir, and removes what an earlier build left there.
func Build(ctx context.Context, dir *outdir.Dir, options Options) (Summary, error) {
	options.Title = cmp.Or(options.Title, "kubelore")
	b := &builder{Options: options, projects: plan(options.Projects)}
	var err error
	b.files, err = newFiles(dir)
	if err != nil {
		return Summary{}, err
	}
	b.checker, err = check.New(check.Options{Targets: catalog.Releases()})
	if err != nil {
		return Summary{}, err
	}
	// A page names its data by the hash of it, so the data of the whole comes first.
	for _, step := range []func(context.Context) error{b.writeAssets, b.writeIndex, b.writeKinds, b.writeProjects, b.writeHome, b.writeSitemap} {
		if err := step(ctx); err != nil {
			return Summary{}, err
		}
	}
	notes, err := b.commit()
	b.noteStrayExamples()
	b.noteMissingText()
	b.summary.Bytes, b.summary.Notes = b.bytes, append(b.summary.Notes, notes...)
	slices.Sort(b.summary.Notes)
	return b.summary, err
}

// each does the work for all items on all cores.
func each[Item any](ctx context.Context, items []Item, work func(context.Context, Item) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return work(ctx, item)
		})
	}
	return group.Wait()
}

func (b *builder) writeKinds(ctx context.Context) error {
	var families []*family
	total := 0
	for _, p := range b.projects {
		families, total = append(families, p.families...), total+len(p.kinds)
	}
	return each(ctx, families, func(ctx context.Context, f *family) error {
		if err := b.writeFamily(ctx, f); err != nil {
			return err
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		for range f.kinds {
			b.summary.Kinds++
			if b.Progress != nil {
				b.Progress(b.summary.Kinds, total)
			}
		}
		return nil
	})
}

func (b *builder) note(format string, args ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.summary.Notes = append(b.summary.Notes, fmt.Sprintf(format, args...))
}
