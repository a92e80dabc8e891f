package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/deploy"
	"github.com/kubelore/kubelore/internal/input/gather"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
)

// Reading says how paths become objects. At the zero value, all that they deploy is rendered, as far as that is possible.
type Reading struct {
	Exclude     []string // patterns, as in .gitignore
	ExcludeDir  string   // to which they are relative; by default the working directory
	NoGitignore bool

	Render, NoRender             bool // fail for a chart or kustomization that cannot be rendered here; render nothing
	FetchRemote, LoadOutsideRoot bool

	Values, Set  []string // as for helm
	RequireChart bool     // fail if they were applied to no chart

	ReleaseName, Namespace string // of the charts that nothing deploys

	// Repositories has the checkouts of Flux's and Argo CD's sources, by their URL or name, where no git remote tells.
	Repositories map[string]string

	Progress func() // is told of each rendering that is done, possibly of several at a time

	AllowEmpty bool // succeed when there is nothing to check

	bystanders bool
	edited     map[string][]byte
}

// gather is the one way from paths to streams. Charts are rendered for the cluster that is to judge them.
func (r Reading) gather(ctx context.Context, env Env, paths []string, cluster check.Options, releases string) (gather.Gathered, error) {
	apis, err := servedAPIs(cluster)
	if err != nil {
		return gather.Gathered{}, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	options := gather.Options{
		Deploy: r.deployOptions(cluster.Targets, releases, apis),
		Fence:  fence.Around(env.trust(), slices.AppendSeq(slices.Clone(paths), maps.Values(r.Repositories))...),
		Stdin:  env.Stdin,
		Edited: r.edited,
		Walker: walk.Walker{NoGitignore: r.NoGitignore},
	}
	switch {
	case r.NoRender:
		options.Render = gather.None
	case r.Render:
		options.Render = gather.All
	}
	if len(r.Exclude) > 0 {
		options.Walker.Exclude, err = walk.NewPatterns(cmp.Or(r.ExcludeDir, "."), r.Exclude)
		if err != nil {
			return gather.Gathered{}, &OptionError{"exclude", err}
		}
	}
	for _, file := range r.Values {
		if _, err := os.Stat(file); err != nil && !strings.Contains(file, "://") {
			return gather.Gathered{}, &OptionError{"values", err}
		}
		if err := env.admit("values", file); err != nil {
			return gather.Gathered{}, err
		}
	}
	for _, dir := range r.Repositories {
		if _, err := os.Stat(dir); err != nil {
			return gather.Gathered{}, &OptionError{"repository", err}
		}
	}
	found, err := gather.Paths(ctx, paths, options)
	env.note(found.Notes...)
	if err == nil && found.Charts == 0 && r.RequireChart {
		err = errors.New("--values and --set apply to charts, and none was rendered; name a chart's directory")
	}
	return found, err
}

func (r Reading) deployOptions(targets finding.Releases, releases string, apis func(finding.Release) []string) deploy.Options {
	options := deploy.Options{
		Kustomize:    kustomize.Options{FetchRemote: r.FetchRemote, OutsideRoot: r.LoadOutsideRoot},
		Helm:         helm.Options{Targets: targets, Versions: fullVersions(releases), APIs: apis, FetchRemote: r.FetchRemote},
		Release:      helm.Request{Name: helm.Parameter{Value: r.ReleaseName}, Namespace: helm.Parameter{Value: r.Namespace}},
		Repositories: r.Repositories, Progress: r.Progress, Bystanders: r.bystanders,
	}
	if cache := source.Pulled(); cache.Dir != "" {
		options.Helm.Cache = filepath.Join(filepath.Dir(cache.Dir), helm.CacheFormat)
	}
	for _, file := range r.Values {
		options.Release.Values = append(options.Release.Values, helm.Values{File: file})
	}
	for _, argument := range r.Set {
		options.Release.Set = append(options.Release.Set, helm.Parameter{Value: argument})
	}
	return options
}

// fullVersions picks, of a list of releases, those that are spelt with a patch and perhaps a vendor's suffix.
func fullVersions(releases string) map[finding.Release]string {
	versions := map[finding.Release]string{}
	for text := range strings.SplitSeq(releases, ",") {
		text = strings.TrimSpace(text)
		set, err := finding.ParseReleases(text)
		if err == nil && set.Len() == 1 && strings.Count(text, ".") >= 2 && semver.IsValid("v"+strings.TrimPrefix(text, "v")) {
			versions[set.Newest()] = text
		}
	}
	return versions
}

// servedAPIs lists what discovery would on a release, with the kinds of the CRDs.
func servedAPIs(options check.Options) (func(finding.Release) []string, error) {
	cluster, err := catalog.NewCluster(catalog.Embedded(), options.FeatureGates, options.RuntimeConfig)
	return func(release finding.Release) []string {
		names := append(cluster.Discovery(release), (*lineage.Known)(options.Operators).Discovery()...)
		for kind := range options.CRDs.Kinds() {
			if kind.Custom() && kind.Served() {
				names = append(names, kind.APIVersion(), kind.APIVersion()+"/"+kind.Name())
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	}, err
}

func asInputs(streams []input.Stream) []check.Input {
	inputs := make([]check.Input, len(streams))
	for i := range inputs {
		inputs[i] = asInput(&streams[i])
	}
	return inputs
}

// asInput hands a stream from reading to judging.
func asInput(s *input.Stream) check.Input {
	return check.Input{
		Name: s.Name, Open: s.Open, Walked: s.Walked, Patch: s.Patch, Unfinished: s.Unfinished,
		Skip: s.Skip, Rendered: (*check.Rendering)(s.Rendered), Delivery: asDelivery(s.Delivery),
	}
}

func asDelivery(d *input.Delivery) *check.Delivery {
	if d == nil {
		return nil
	}
	delivery := &check.Delivery{Apply: check.Way(d.Apply), Replace: d.Replace, Force: d.Force, Helm: d.Helm}
	for _, site := range d.Sites {
		delivery.Sites = append(delivery.Sites, check.Site(site))
	}
	return delivery
}

// refuseEmpty is an error if a run met no object. One that was skipped on request counts.
func (r Reading) refuseEmpty(result *finding.Result) error {
	onRequest := func(s finding.Skip) bool { return s.Kind != "" }
	if r.AllowEmpty || result.Summary.Objects > 0 || slices.ContainsFunc(result.Skipped, onRequest) {
		return nil
	}
	skipped := ""
	if len(result.Unseen) > 0 {
		skipped = fmt.Sprintf(" (%q was not rendered: %s)", result.Unseen[0].File, result.Unseen[0].Reason)
	} else if n := len(result.Skipped); n > 0 {
		skipped = fmt.Sprintf(" (skipped %d, such as %q: %s)", n, result.Skipped[0].File, result.Skipped[0].Reason)
	}
	return fmt.Errorf("found no manifest to check%s; pass --allow-empty if that is expected", skipped)
}
