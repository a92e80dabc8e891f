package deployer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
)

// Source is a repository as a Kustomization, a HelmRelease or an Application names it.
type Source struct {
	Name, URL string // either may be ""
	Revision  string // a branch, a tag, a commit, a digest or a range of versions; "" for the default
	IsPinned  bool   // it is not the head of a branch, so it need not have what this checkout has
	PlainHTTP bool   // for an OCI artifact
}

func (s Source) id() string { return cmp.Or(address(s.URL), s.Name) }

// isOnNetwork keeps a source from naming a repository elsewhere on this machine.
var isOnNetwork = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:https?|ssh|git|oci)://[^-/]|\w[\w.-]*@\w[\w.-]*:)`)
})

func (s Source) canBeDownloaded(trust files.Trust) bool {
	return s.URL != "" && !object.IsUnknown(s.URL+s.Revision) && (isOnNetwork().MatchString(s.URL) || trust == files.Trusted)
}

// Locate finds the top of a source that has a path, which is named at a place. The source is a checkout on this machine,
// or else comes from the cache. A failure may have a *LostPath for its error, which Checkout.Explain has to settle.
func (j *Job) Locate(ctx context.Context, s Source, name string, place object.Place) (root string, failure *object.Failure) {
	if strings.Contains(name, "{") || object.IsUnknown(s.Name) {
		return "", object.CannotKnow(place, "its path has a variable whose value is not known")
	}
	if root = j.Checkout.rootOf(ctx, s, name); root != "" {
		if err := j.Files().Admit(files.Under(root, name)); err != nil {
			return "", object.Failed(place, err)
		}
		return root, nil
	}
	lost := &LostPath{source: s, name: cmp.Or(name, "."), checkout: j.Checkout}
	own, _ := j.Checkout.identify(ctx, s)
	if own != "" && !s.IsPinned || !s.canBeDownloaded(j.Files().Boundary().Trust()) || !j.Wants() {
		return "", object.Failed(place, lost)
	}
	root, lost.download = j.download(ctx, s)
	switch {
	case lost.download != nil:
		return "", object.Failed(place, lost)
	case !j.Files().Exists(files.Under(root, name)):
		return "", object.Failed(place, fmt.Errorf("%s does not exist in %s", name, j.Files().Name(root)))
	}
	return root, nil
}

func (j *Job) download(ctx context.Context, s Source) (root string, err error) {
	store := j.Run.Helm.Remote
	if strings.HasPrefix(s.URL, "oci://") {
		root, err = store.Artifact(ctx, ChartAt(s.URL, s.Revision, s.PlainHTTP))
	} else {
		root, err = store.Repository(ctx, s.URL, s.Revision)
	}
	if err != nil {
		return "", err
	}
	return j.Files().Mount(root, kustomize.RemoteName(s.URL, s.Revision)), nil
}

// ChartAt splits the address of an OCI artifact into its repository and its name.
func ChartAt(url, version string, plainHTTP bool) remote.Chart {
	repository, name := path.Split(strings.TrimSuffix(url, "/"))
	return remote.Chart{Repository: strings.TrimSuffix(repository, "/"), Name: name, Version: version, PlainHTTP: plainHTTP}
}

// LostPath is a path of a source that is not on this machine. Whether that is a typo or another repository can be
// told only when all else has been followed.
type LostPath struct {
	source   Source
	name     string
	checkout *Checkout
	download error // why the source is not in the cache; nil if it was not looked for
}

func (l *LostPath) Error() string { return l.name + " was not found" }

var otherCheckout = object.Remedy{
	Need: "another checkout", Flag: "--repository", Action: "Name each source's checkout with --repository SOURCE=DIR",
}

// Explain settles the cause of the failure at a place.
func (l *LostPath) Explain(ctx context.Context, place object.Place) *object.Failure {
	c, s := l.checkout, l.source
	root, isForeign := c.identify(ctx, s)
	near, isPlausible := "", false
	for _, candidate := range append([]string{root}, c.Roots...) {
		if candidate != "" && !isPlausible && !isForeign {
			near, isPlausible = c.nearMiss(candidate, l.name)
		}
	}
	mayBeOwn := len(c.found) == 0 || s.URL == "" || c.looksLikeOwn(s)
	isOwn := root != "" || c.found[s.id()] || isPlausible && mayBeOwn
	what := "the repository " + s.id()
	switch {
	case isOwn && !s.IsPinned:
		return object.Failed(place, fmt.Errorf("%s %w%s", l.name, ErrNoFile, near))
	case errors.Is(l.download, remote.ErrNotCached) && isOwn:
		return object.Needs(place, object.Download, "%s is not in this revision, and its source follows another", l.name)
	case errors.Is(l.download, remote.ErrNotCached):
		return object.Needs(place, object.Download, "it is in another repository, %s", s.id())
	case l.download != nil:
		return helm.DownloadFailure(place, what, l.download)
	case object.IsUnknown(s.URL + s.Revision):
		return object.CannotKnow(place, "the address of its source has a variable whose value is not known")
	case isOwn:
		return object.Needs(place, otherCheckout, "%s is not in this revision, and its source follows another", l.name)
	}
	return object.Needs(place, otherCheckout, "it is in another repository, %s", s.id())
}

// nearMiss reports whether a path that does not exist goes some way into a directory, or nearly so, and suggests the right one.
func (c *Checkout) nearMiss(root, name string) (hint string, isPlausible bool) {
	steps := strings.Split(strings.Trim(path.Clean("/"+name), "/"), "/")
	for i, step := range steps {
		dir := filepath.Join(root, filepath.Join(steps[:i]...))
		if c.Files.Exists(filepath.Join(dir, step)) {
			continue
		}
		steps[i] = c.closestIn(dir, step)
		if right := path.Join(steps...); steps[i] != "" && c.Files.Exists(files.Under(root, right)) {
			return "; did you mean " + right + "?", true
		}
		return "", i > 0
	}
	return "", false
}

// siblingHint suggests another file for a path that does not exist.
func (c *Checkout) siblingHint(path string) string {
	hint, _ := c.nearMiss(filepath.Dir(path), filepath.Base(path))
	return hint
}

// closestIn finds the entry of a directory that a name may be a typo of. It gives up once the run has made many
// comparisons, since thousands of wrong paths among thousands of entries would take minutes.
func (c *Checkout) closestIn(dir, name string) string {
	const mostComparisons = 500_000
	c.mu.Lock()
	defer c.mu.Unlock()
	names, known := c.listings[dir]
	if !known {
		entries, _ := c.Files.ReadDir(dir) // It is only for a suggestion.
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
		if c.listings == nil {
			c.listings = map[string][]string{}
		}
		c.listings[dir] = names
	}
	c.comparisons += len(names)
	if c.comparisons > mostComparisons {
		return ""
	}
	return suggest.Closest(name, names)
}
