package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/cluster"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/gather"
	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/input/live"
)

// otherSide is what --against names.
type otherSide struct {
	streams []input.Stream
	unseen  int    // renderings that could not be made
	scratch string // holds a revision's files until the run is over

	rename func(string) string // gives a file in scratch the name that it has in the work tree
}

// connect returns nil unless --against names a cluster.
func (o CheckOptions) connect() (client *cluster.Client, err error) {
	if source, name, _ := strings.Cut(o.Against, ":"); source == "cluster" {
		client, err = cluster.Connect(cluster.Options{Kubeconfig: o.Env.Kubeconfig, Context: name})
	}
	if err != nil {
		return nil, &OptionError{"against", err}
	}
	return client, nil
}

// against sets options.Against and, for --new-only, options.Review. It may replace streams that can be read only once,
// and adds one for each object that a cluster would not show.
// The function that it returns is to be called when the run is over, whatever the error.
func (o CheckOptions) against(
	ctx context.Context, client *cluster.Client, options *check.Options, found *gather.Gathered,
) (done func(), err error) {
	side := &otherSide{rename: func(name string) string { return name }}
	done = func() {
		if side.scratch != "" {
			safefile.Remove(side.scratch)
		}
	}
	switch revision, isGit := strings.CutPrefix(o.Against, "git:"); {
	case o.Against == "" && o.NewOnly:
		return done, errors.New("--new-only needs the other side: add --against git:REF")
	case o.Against == "":
		return done, nil
	case client != nil:
		var read live.Read
		read, err = live.Counterparts(ctx, client, found.Streams, options.Skip)
		side.streams, options.Beside = read.Counterparts, append(options.Beside, asInputs(read.Settings)...)
		found.Streams = append(found.Streams, read.Refused...)
		options.Elsewhere = func(site check.Site) bool { return read.Elsewhere(input.Site(site)) }
		o.Env.note(read.Notes...)
	case isGit:
		err = o.readRevision(ctx, side, revision, *options)
	case o.Against == "-" && slices.Contains(o.Paths, "-"):
		err = errors.New("standard input cannot be both sides")
	default:
		err = o.readPaths(ctx, side, o.Reading, []string{o.Against}, *options)
		if len(o.Paths) == 1 {
			side.mirror(o.Against, o.Paths[0])
		}
	}
	if err == nil && o.NewOnly {
		options.Review, err = side.withoutKnown(ctx, *options)
	}
	if err != nil {
		return done, &OptionError{"against", err}
	}
	options.Against = side.inputs()
	if len(found.Unseen) > side.unseen { // What seems gone may be in one of those.
		review := options.Review
		options.Review = func(f *finding.Finding) bool { return f.Rule != "object-removed" && (review == nil || review(f)) }
	}
	return done, nil
}

// mirror pairs each file and rendering below one directory with that of the same name below another, if there is one.
func (side *otherSide) mirror(from, to string) {
	for i := range side.streams {
		s := &side.streams[i]
		d := input.Delivery{Sites: []input.Site{{Rendering: s.Name}}}
		if s.Delivery != nil && len(s.Delivery.Sites) > 0 {
			d.Sites = s.Delivery.Sites
		}
		d.Sites = renamed(d.Sites, func(name string) string {
			if relative, err := filepath.Rel(from, name); err == nil && filepath.IsLocal(relative) {
				return filepath.Join(to, relative)
			}
			return name
		})
		s.Delivery = &d
	}
}

func renamed(sites []input.Site, rename func(string) string) []input.Site {
	sites = slices.Clone(sites)
	for i := range sites {
		sites[i].Rendering = rename(sites[i].Rendering)
		if file, isFlux := strings.CutPrefix(sites[i].Cluster, input.FluxCluster); isFlux {
			sites[i].Cluster = input.FluxCluster + rename(file)
		}
	}
	return sites
}

func (o CheckOptions) readPaths(ctx context.Context, side *otherSide, r Reading, paths []string, options check.Options) error {
	env := o.Env
	env.Notes, r.RequireChart = nil, false // What there is to remark has been said of the input.
	found, err := r.gather(ctx, env, paths, options, o.Releases)
	if err != nil {
		return err
	}
	side.streams, side.unseen = found.Streams, len(found.Unseen)
	if side.unseen > 0 {
		first := found.Unseen[0]
		o.Env.note(fmt.Sprintf("renderings of --against that could not be made, whose objects count as new: %d, such as %s: %s",
			side.unseen, side.rename(first.File), first.Reason))
	}
	return input.Keep(side.streams)
}

// readRevision renders the same paths as they were, or the path in REF:PATH.
func (o CheckOptions) readRevision(ctx context.Context, side *otherSide, revision string, options check.Options) error {
	paths, here := o.Paths, "."
	if len(paths) == 0 {
		paths = []string{"."}
	}
	revision, path, hasPath := strings.Cut(revision, ":")
	if !hasPath && slices.Contains(paths, "-") {
		return errors.New("standard input has no earlier revision; name the path there, as in git:REF:PATH")
	}
	if info, err := os.Stat(paths[0]); err == nil && info.IsDir() {
		here = paths[0]
	} else if err == nil {
		here = filepath.Dir(paths[0])
	}
	repository, top, err := git.Around(ctx, here)
	if err != nil {
		return err
	}
	side.scratch, err = safefile.Scratch("against")
	if err != nil {
		return err
	}
	err = repository.Export(ctx, revision, side.scratch)
	if _, missing := errors.AsType[*git.NoRevisionError](err); missing && repository.IsShallow(ctx) {
		return fmt.Errorf("%w, and this clone is shallow; fetch the revision, or check out with fetch-depth: 0", err)
	} else if err != nil {
		return err
	}
	at := revisionAt{walk.RealPath(top), walk.RealPath(side.scratch), filepath.IsAbs(paths[0])}
	side.rename = at.nameNow
	var earlier []string
	if hasPath {
		earlier, paths = []string{filepath.Join(at.scratch, filepath.Clean("/"+path))}, nil
		if _, err := os.Lstat(earlier[0]); err != nil {
			return fmt.Errorf("the revision %q has no %s", revision, path)
		}
	}
	for _, path := range paths {
		then, inside := at.then(path)
		if !inside {
			return fmt.Errorf("%s is outside the repository at %s", path, top)
		} else if then != path {
			earlier = append(earlier, then)
		}
	}
	if len(earlier) == 0 {
		return nil // All of it is new.
	}
	return o.readPaths(ctx, side, at.reading(o.Reading), earlier, options)
}

// revisionAt is a work tree, and one of its revisions in a scratch directory. Both paths are real.
type revisionAt struct {
	top, scratch string
	absolute     bool // the user's paths are
}

// then is where the revision has a path of the work tree, or the path itself if it does not have it.
func (at revisionAt) then(path string) (then string, inside bool) {
	relative, err := filepath.Rel(at.top, walk.RealPath(path))
	if err != nil || !filepath.IsLocal(relative) {
		return path, false
	}
	then = filepath.Join(at.scratch, relative)
	if _, err := os.Lstat(then); err != nil {
		return path, true
	}
	return then, true
}

func (at revisionAt) nameNow(name string) string {
	whole, _ := filepath.Abs(name) // Without a working directory it is not in scratch.
	relative, err := filepath.Rel(at.scratch, whole)
	if err != nil || !filepath.IsLocal(relative) {
		return name
	}
	now := filepath.Join(at.top, relative)
	if short, err := filepath.Rel(walk.RealPath("."), now); err == nil && !at.absolute {
		return short
	}
	return now
}

// reading takes the files that options name from the revision too.
func (at revisionAt) reading(r Reading) Reading {
	r.ExcludeDir, _ = at.then(cmp.Or(r.ExcludeDir, "."))
	r.Values = slices.Clone(r.Values)
	for i, file := range r.Values {
		r.Values[i], _ = at.then(file)
	}
	r.Repositories = maps.Clone(r.Repositories)
	for source, dir := range r.Repositories {
		r.Repositories[source], _ = at.then(dir)
	}
	return r
}

func (side *otherSide) inputs() []check.Input {
	inputs := make([]check.Input, len(side.streams))
	for i := range inputs {
		s := side.streams[i]
		if s.Delivery != nil {
			s.Delivery = new(*s.Delivery)
			s.Delivery.Sites = renamed(s.Delivery.Sites, side.rename)
		}
		in := asInput(&s)
		if in.Open == nil {
			file := in.Name
			in.Open = func() (io.ReadCloser, error) { return os.Open(file) }
		}
		in.Name = side.rename(in.Name)
		inputs[i] = in
	}
	return inputs
}

// likeness is what makes a finding the same on both sides, wherever its object has moved.
type likeness struct {
	rule, kind, namespace, name, path, message string
	file                                       string // only for what is no object
	severity                                   finding.Severity
}

var placeInText = regexp.MustCompile(`\[\d+\]|line \d+|\.(ya?ml|json):\d+`)

func (side *otherSide) likenessOf(f *finding.Finding) likeness {
	l := likeness{
		rule: f.Rule, severity: f.Severity, kind: f.Kind, namespace: f.Namespace, name: f.Name,
		path: placeInText.ReplaceAllString(f.Path, ""), message: placeInText.ReplaceAllString(f.Message, ""),
	}
	if f.Kind == "" {
		l.file, l.message = filepath.Clean(side.rename(f.File)), ""
	}
	return l
}

// withoutKnown returns a review that also drops a finding for each like it on the other side.
func (side *otherSide) withoutKnown(ctx context.Context, options check.Options) (func(*finding.Finding) bool, error) {
	review, known := options.Review, map[likeness][]finding.Releases{}
	options.OmitObjects, options.Overflow = true, nil
	options.Review = func(f *finding.Finding) bool {
		known[side.likenessOf(f)] = append(known[side.likenessOf(f)], f.Releases)
		return false
	}
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	_, err = checker.Check(ctx, side.inputs()...)
	return func(f *finding.Finding) bool {
		l := side.likenessOf(f)
		i := slices.IndexFunc(known[l], func(in finding.Releases) bool { return f.Releases&^in == 0 })
		if i >= 0 {
			known[l][i] &^= f.Releases
		}
		return i < 0 && (review == nil || review(f))
	}, err
}
