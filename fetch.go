package kubelore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/internal/source/installed"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// FetchOptions are those of kubelore fetch. The zero value fetches what the working directory needs.
type FetchOptions struct {
	Paths    []string
	Releases string // for which charts are rendered, to see what they need in turn
	Against  string // git:REF or a path, whose needs are fetched too

	Reading Reading
	Judging Judging
	Env     Env
}

// Download is one thing that the input needs from elsewhere.
type Download = finding.Download

// Fetch downloads into the cache all that the input needs, and all that this needs in turn. A download that fails is in
// the result, and the others go on.
func Fetch(ctx context.Context, o FetchOptions) (*finding.Fetch, error) {
	result := &finding.Fetch{Downloads: []Download{}}
	o.Reading.FetchRemote, o.Reading.NoRender = true, false
	checking := CheckOptions{Paths: o.Paths, Releases: o.Releases, Reading: o.Reading, Judging: o.Judging, Env: o.Env, OmitObjects: true}
	options, in, d, err := checking.read(ctx, func(download Download) { result.Downloads = append(result.Downloads, download) })
	if err == nil && o.Against != "" {
		_, err = in.readOtherSide(ctx, o.Env, o.Against)
	}
	if err != nil {
		return nil, err
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	if options.JSONSchema != nil { // Only a check tells which kinds need a schema from there.
		_, err = checker.CheckDeployment(ctx, d, check.Live{})
	}
	slices.SortStableFunc(result.Downloads, func(a, b Download) int { return strings.Compare(a.String(), b.String()) })
	result.Unseen = slices.DeleteFunc(d.Unseen(), func(u finding.Unseen) bool { return u.Remedy == "" })
	return result, err
}

// downloads is the cache of a run, and what is told of its use.
type downloads struct {
	store *remote.Store
	env   Env

	mu     sync.Mutex
	listen func(Download) // may be nil
}

// downloads uses the network only with FetchRemote.
func (r Reading) downloads(env Env, listen func(Download)) (*downloads, error) {
	d := &downloads{env: env, listen: listen, store: &remote.Store{
		Dir: source.CacheDir(), Download: r.FetchRemote, Untrusted: env.Untrusted, AllowedHosts: r.AllowHosts,
	}}
	for _, pair := range r.Mirrors {
		from, to, _ := strings.Cut(pair, "=")
		if from == "" || to == "" {
			return nil, &OptionError{"mirror", fmt.Errorf("want FROM=TO, and not %q", source.Redacted(pair))}
		}
		d.store.Mirrors = append(d.store.Mirrors, remote.Mirror{From: from, To: to})
	}
	if r.FetchRemote {
		d.store.Progress = d.onEvent
	}
	return d, nil
}

func (d *downloads) onEvent(e remote.Event) {
	download := Download{Kind: string(e.Kind), Address: e.Address, Version: e.Version, Resolved: e.Resolved, Bytes: e.Bytes}
	// Most of the places where a schema may lie do not have it, and the rendering reports any other file that is missing.
	if e.State == remote.Started || e.Kind == remote.KindFile && errors.Is(e.Err, remote.ErrNotFound) {
		return
	}
	if e.Err != nil {
		download.Error = e.Err.Error()
	}
	d.report(download)
}

func (d *downloads) report(download Download) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.listen != nil {
		d.listen(download)
	}
	if download.Bytes > 0 || download.Resolved != "" && download.Kind == string(remote.KindChart) || download.Error != "" && (d.listen != nil || download.Optional) {
		d.env.note(download.String())
	}
}

// pullOperators gets the real CRDs of the operators whose kinds a deployment uses, and does not define itself.
// Without them the catalog judges, so a failure stops nothing.
func (d *downloads) pullOperators(ctx context.Context, deployment *object.Deployment, known *check.Operators) {
	if !d.store.Download {
		return
	}
	const atOnce = 4
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, pin := range installed.InUse(deployment, (*lineage.Known)(known)) {
		group.Go(func() error {
			d.pullOperator(ctx, pin)
			return nil
		})
	}
	_ = group.Wait() // Failures have been reported.
	(*lineage.Known)(known).Reload()
}

func (d *downloads) pullOperator(ctx context.Context, pin operators.Pin) {
	download := Download{Kind: "CRDs", Address: pin.String(), Optional: true}
	cache := source.Pulled().Operators()
	if slices.ContainsFunc(cache.Versions(pin.Operator), pin.Covers) {
		d.report(download)
		return
	}
	pull := source.OperatorPull{
		Cache: cache, Mirror: os.Getenv("KUBELORE_OPERATORS_MIRROR"), Locate: d.store.GitAccess,
		Done: func(_ string, size int) { download.Bytes += int64(size) },
	}
	if err := pull.Run(ctx, pin); err != nil {
		download.Error = err.Error()
	}
	d.report(download)
}
