// Package upstream finds the real CRDs of an operator's releases, where its row in the catalog's index says they are.
package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubelore/kubelore/internal/base/git"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// CopyRepository keeps copies of some operators' CRDs, in a folder for each release.
const CopyRepository = "aptakube/kubespec.dev"

// Finder finds one operator's releases.
type Finder struct {
	Row operators.Row
	// Open gives the repository owner/name, or nil if it is not at hand. It is called often.
	Open func(name string) (*git.Repository, error)
	// StandIn lets an earlier patch of a component take the place of one whose tag is missing.
	StandIn bool
}

// Release is where one version is.
type Release struct {
	Version string
	ref     string // the tag or branch in the operator's own repository
	copy    string // or a glob in the copy
}

// Files is the files that hold some of a release's CRDs.
type Files struct {
	Origin   string // like kedacore/keda@v2.14.1
	Files    []git.File
	StandsIn bool

	repository *git.Repository
	location   operators.Location
	aggregated operators.Aggregated
}

// Identity is equal for files that read the same.
func (f Files) Identity(file git.File) string { return file.Object + f.location.ServedAs }

// Read returns the contents of some of the files.
func (f Files) Read(ctx context.Context, files []git.File) ([][]byte, error) {
	contents, err := f.repository.Read(ctx, files)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Origin, err)
	}
	for i, file := range files {
		contents[i], err = f.asCRDs(file.Path, contents[i])
		if err != nil {
			return nil, fmt.Errorf("%s:%s: %w", f.Origin, file.Path, err)
		}
	}
	return contents, nil
}

// Tagged lists the stable releases that the operator's own repository has, oldest first.
func (f Finder) Tagged(ctx context.Context) ([]Release, error) {
	if len(f.Row.CRDs) == 0 {
		return nil, nil
	}
	repository, err := f.Open(f.Row.Repository)
	if repository == nil {
		return nil, err
	}
	tags, folder := f.Row.Branches, "refs/heads/"
	if tags == nil {
		folder = "refs/tags/"
		tags, err = repository.Tags(ctx, cmp.Or(f.Row.Tags, "*"))
	}
	byVersion := map[string]Release{}
	for _, tag := range slices.Sorted(slices.Values(tags)) {
		if version := f.Row.VersionOf(tag); version != "" && f.Row.Location(version) != nil {
			byVersion[version] = Release{Version: version, ref: folder + tag}
		}
	}
	return sorted(byVersion), err
}

// Releases is Tagged, with the releases that only the copy has.
func (f Finder) Releases(ctx context.Context) ([]Release, error) {
	tagged, err := f.Tagged(ctx)
	if err != nil || f.Row.Copy == "" {
		return tagged, err
	}
	repository, err := f.Open(CopyRepository)
	if repository == nil {
		return tagged, err
	}
	root, glob, _ := strings.Cut("content/projects/"+f.Row.Copy, "*")
	files, err := repository.List(ctx, "HEAD", root)
	byVersion := map[string]Release{}
	for _, file := range files {
		folder, _, _ := strings.Cut(strings.TrimPrefix(file.Path, root), "/")
		version := operators.Row{}.VersionOf(folder)
		if version != "" && (len(f.Row.CRDs) == 0 || f.Row.Location(version) != nil) {
			byVersion[version] = Release{Version: version, copy: root + folder + glob}
		}
	}
	for _, r := range tagged {
		byVersion[r.Version] = r
	}
	return sorted(byVersion), err
}

func sorted(byVersion map[string]Release) []Release {
	return slices.SortedFunc(maps.Values(byVersion), func(a, b Release) int {
		return operators.CompareVersions(a.Version, b.Version)
	})
}

// Files finds the files of a release.
func (f Finder) Files(ctx context.Context, r Release) ([]Files, error) {
	if r.copy != "" {
		found, err := f.match(ctx, CopyRepository, "HEAD", r.copy)
		return []Files{found}, err
	}
	location := f.Row.Location(r.Version)
	if f.Row.Components == "" {
		found, err := f.match(ctx, f.Row.Repository, r.ref, location.Files...)
		found.Files = slices.DeleteFunc(found.Files, func(file git.File) bool { return matchesAny(location.Except, file.Path) })
		found.location, found.aggregated = *location, f.Row.Aggregated
		return []Files{found}, err
	}
	components, err := f.components(ctx, r.ref)
	if err != nil {
		return nil, err
	}
	var all []Files
	for _, name := range slices.Sorted(maps.Keys(components)) {
		found, err := f.component(ctx, name, components[name], location.Files)
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

// components gives the tag of each repository from whose release the operator takes CRDs.
func (f Finder) components(ctx context.Context, ref string) (map[string]string, error) {
	lists, err := f.match(ctx, f.Row.Repository, ref, f.Row.Components)
	if err != nil {
		return nil, err
	}
	contents, err := lists.Read(ctx, lists.Files)
	if err != nil {
		return nil, err
	}
	download := regexp.MustCompile(`github\.com/(\w[\w-]*/\w[\w.-]*)/releases/download/(\w[\w.-]*)/\S*crds\.yaml`)
	tags := map[string]string{}
	for _, text := range contents {
		for _, m := range download.FindAllStringSubmatch(string(text), -1) {
			tags[m[1]] = m[2]
		}
	}
	if len(tags) == 0 {
		return nil, fmt.Errorf("%s: %s names no component", lists.Origin, f.Row.Components)
	}
	return tags, nil
}

func (f Finder) component(ctx context.Context, name, tag string, globs []string) (Files, error) {
	found, err := f.match(ctx, name, "refs/tags/"+tag, globs...)
	_, absent := errors.AsType[*git.NoRevisionError](err)
	line := tag[:strings.LastIndexByte(tag, '.')+1]
	if patch, _ := strconv.Atoi(tag[len(line):]); absent && f.StandIn && patch > 0 {
		found, err = f.component(ctx, name, line+strconv.Itoa(patch-1), globs)
		found.StandsIn = true
	}
	return found, err
}

func (f Finder) match(ctx context.Context, name, revision string, globs ...string) (Files, error) {
	found := Files{Origin: name + "@" + strings.TrimPrefix(strings.TrimPrefix(revision, "refs/tags/"), "refs/heads/")}
	var err error
	found.repository, err = f.Open(name)
	if found.repository == nil {
		return found, cmp.Or(err, fmt.Errorf("the repository %s is not at hand", name))
	}
	var folders []string
	for _, glob := range globs {
		folder, _ := doublestar.SplitPattern(glob)
		folders = append(folders, folder)
	}
	files, err := found.repository.List(ctx, revision, folders...)
	if err != nil {
		return found, fmt.Errorf("%s: %w", found.Origin, err)
	}
	found.Files = slices.DeleteFunc(files, func(file git.File) bool { return !matchesAny(globs, file.Path) })
	if len(found.Files) == 0 {
		return found, fmt.Errorf("%s has no file at %s", found.Origin, strings.Join(globs, " or "))
	}
	return found, nil
}

func matchesAny(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// CRDs reads the definitions in a file, each as all the versions of its kind. It names the groups that it left out.
func CRDs(row operators.Row, name string, data []byte) (crds [][]*openapi.Kind, foreign []string, err error) {
	doc, err := openapi.Parse(name, data)
	if errors.Is(err, openapi.ErrNoSpec) {
		return nil, nil, nil
	}
	if err != nil {
		return nil, nil, err
	}
	var last *openapi.Kind
	for k := range doc.Kinds() {
		switch {
		case !k.Custom() || !slices.Contains(row.Groups, k.Group()):
			foreign = append(foreign, k.Group())
		case last != nil && last.Group() == k.Group() && last.Name() == k.Name():
			crds[len(crds)-1] = append(crds[len(crds)-1], k)
		default:
			crds, last = append(crds, []*openapi.Kind{k}), k
		}
	}
	return crds, slices.Compact(foreign), nil
}
