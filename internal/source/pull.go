package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source/upstream"
	"github.com/kubelore/kubelore/openapi"
)

// DefaultOperatorMirror is where the operators' repositories are. {repository} stands for one like kedacore/keda.
const DefaultOperatorMirror = "https://github.com/{repository}"

// operatorCacheFormat is part of the path, as cacheFormat is.
const operatorCacheFormat = "operators-v1"

// OperatorCache is the directory of operators' pulled CRDs, one NAME/VERSION.yaml.gz a release.
type OperatorCache struct{ Dir string }

// Operators is the cache of operators beside this one.
func (c Cache) Operators() OperatorCache {
	if c.Dir == "" {
		return OperatorCache{}
	}
	return OperatorCache{filepath.Join(filepath.Dir(c.Dir), operatorCacheFormat)}
}

// Path is where a release's file is, or would be.
func (c OperatorCache) Path(op *operators.Operator, version string) string {
	return filepath.Join(c.Dir, op.Name, version+".yaml.gz")
}

// Versions lists the releases that have been pulled, oldest first. The zero OperatorCache has none.
func (c OperatorCache) Versions(op *operators.Operator) []string {
	if c.Dir == "" {
		return nil
	}
	files, _ := os.ReadDir(filepath.Join(c.Dir, op.Name)) // Nothing has been pulled if it is not there.
	var versions []string
	for _, f := range files {
		if version, ok := strings.CutSuffix(f.Name(), ".yaml.gz"); ok && version == (operators.Row{}).VersionOf(version) {
			versions = append(versions, version)
		}
	}
	slices.SortFunc(versions, operators.CompareVersions)
	return versions
}

// Document reads a release that has been pulled.
func (c OperatorCache) Document(op *operators.Operator, version string) (*openapi.Document, error) {
	path, pin := c.Path(op, version), op.Name+"@"+version
	data, err := readFile(path)
	var doc *openapi.Document
	if err == nil {
		doc, err = openapi.Parse(pin, data)
	}
	if err != nil {
		// Not wrapped: a series would pass over a file that holds no CRD.
		return nil, fmt.Errorf("%s: %s; replace it with kubelore specs pull --force %s", path, err.Error(), pin)
	}
	return doc, nil
}

// OperatorPull brings an operator's real CRDs into the cache, through git.
type OperatorPull struct {
	Cache OperatorCache
	// Mirror is an address or a path with {repository} in it, or one under which repositories lie as OWNER/NAME.
	Mirror string
	// Force also fetches the releases that the cache has.
	Force bool
	// Locate, unless it is nil, may replace or refuse the address of a repository. It also gives git's environment,
	// given an empty directory.
	Locate func(address string) (located string, environment func(emptyDir string) []string, err error)

	// Done is told of each release, with its size in the cache, or 0 if it was there already.
	Done func(version string, size int)
}

// Run pulls the releases of a pin, which may be newer than the catalog. The cache never holds part of one.
func (p OperatorPull) Run(ctx context.Context, pin operators.Pin) error {
	mirror := cmp.Or(p.Mirror, DefaultOperatorMirror)
	if !strings.Contains(mirror, "{repository}") {
		mirror = strings.TrimSuffix(mirror, "/") + "/{repository}"
	}
	opened := map[string]*git.Repository{}
	defer func() {
		for _, repository := range opened {
			repository.Close()
		}
	}()
	finder := upstream.Finder{Row: pin.Operator.Row, Open: func(name string) (*git.Repository, error) {
		if opened[name] == nil {
			repository, err := p.open(ctx, strings.ReplaceAll(mirror, "{repository}", name))
			if err != nil {
				return nil, err
			}
			opened[name] = repository
		}
		return opened[name], nil
	}}
	releases, err := releasesOf(ctx, finder, pin)
	if err != nil {
		return err
	}
	cached := p.Cache.Versions(pin.Operator)
	for _, release := range releases {
		size := 0
		if p.Force || !slices.Contains(cached, release.Version) {
			size, err = p.release(ctx, finder, release, p.Cache.Path(pin.Operator, release.Version))
		}
		if err != nil {
			return fmt.Errorf("%s@%s: %w", pin.Operator.Name, release.Version, err)
		}
		p.Done(release.Version, size)
	}
	return nil
}

func (p OperatorPull) open(ctx context.Context, address string) (*git.Repository, error) {
	if p.Locate == nil {
		return git.Remote(ctx, address)
	}
	address, environment, err := p.Locate(address)
	if err != nil {
		return nil, err
	}
	return git.RemoteWith(ctx, address, environment)
}

// releasesOf finds the releases of a pin by the repository's tags, since it knows of more than the catalog does.
func releasesOf(ctx context.Context, finder upstream.Finder, pin operators.Pin) ([]upstream.Release, error) {
	list := finder.Tagged
	if len(finder.Row.CRDs) == 0 {
		list = finder.Releases
	}
	releases, err := list(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pin, err)
	}
	releases = slices.DeleteFunc(releases, func(r upstream.Release) bool { return !pin.Covers(r.Version) })
	switch {
	case len(releases) == 0:
		return nil, fmt.Errorf("%s: %s has no such release; the catalog has %s",
			pin, finder.Row.Repository, pin.Operator.Versions())
	case pin.Pinned() && !pin.IsRange():
		return releases[len(releases)-1:], nil
	}
	return releases, nil
}

func (p OperatorPull) release(
	ctx context.Context, finder upstream.Finder, release upstream.Release, path string,
) (int, error) {
	parts, err := finder.Files(ctx, release)
	if err != nil {
		return 0, err
	}
	var documents [][]byte
	for _, part := range parts {
		contents, err := part.Read(ctx, part.Files)
		if err != nil {
			return 0, err
		}
		for i, data := range contents {
			crds, _, err := upstream.CRDs(finder.Row, part.Origin+":"+part.Files[i].Path, data)
			if err != nil {
				return 0, err
			}
			for _, versions := range crds {
				documents = append(documents, versions[0].CRD())
			}
		}
	}
	if len(documents) == 0 {
		return 0, fmt.Errorf("%s has no CRD of %s", parts[0].Origin, strings.Join(finder.Row.Groups, " or "))
	}
	return store(ctx, path, bytes.Join(documents, []byte("\n---\n")))
}
