package kubelore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/gather"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
)

// Reading says how paths become objects. At the zero value, a chart or kustomization is rendered if it is named.
type Reading struct {
	Exclude     []string // patterns, as in .gitignore
	ExcludeDir  string   // to which they are relative; by default the working directory
	NoGitignore bool

	Render, NoRender             bool // every chart and kustomization that a walk finds; none at all
	FetchRemote, LoadOutsideRoot bool

	Values, Set  []string // as for helm
	RequireChart bool     // fail if they were applied to no chart

	AllowEmpty bool // succeed when there is nothing to check
}

// gather is the one way from paths to streams. Charts are rendered for the cluster that is to judge them.
func (r Reading) gather(ctx context.Context, env Env, paths []string, cluster check.Options) (gather.Gathered, error) {
	apis, err := servedAPIs(cluster)
	if err != nil {
		return gather.Gathered{}, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	options := gather.Options{
		Fence:     fence.Around(env.Untrusted, paths...),
		Stdin:     env.Stdin,
		Walker:    walk.Walker{NoGitignore: r.NoGitignore},
		Kustomize: kustomize.Options{FetchRemote: r.FetchRemote, OutsideRoot: r.LoadOutsideRoot},
		Helm:      helm.Options{Values: r.Values, Set: r.Set, Targets: cluster.Targets, APIs: apis, FetchRemote: r.FetchRemote},
	}
	if r.NoRender {
		options.Render = gather.None
	} else if r.Render {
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
	found, err := gather.Paths(ctx, paths, options)
	env.note(found.Notes...)
	if err == nil && found.Charts == 0 && r.RequireChart {
		err = errors.New("--values and --set apply to charts, and none was rendered; name a chart's directory or pass --render")
	}
	return found, err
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

// asInput hands a stream from reading to judging.
func asInput(s *input.Stream) check.Input {
	return check.Input{
		Name: s.Name, Open: s.Open, Walked: s.Walked, Patch: s.Patch, Skip: s.Skip, Rendered: (*check.Rendering)(s.Rendered),
	}
}

// refuseEmpty is an error if a run met no object. One that was skipped on request counts.
func (r Reading) refuseEmpty(result *finding.Result) error {
	onRequest := func(s finding.Skip) bool { return s.Kind != "" }
	if r.AllowEmpty || result.Summary.Objects > 0 || slices.ContainsFunc(result.Skipped, onRequest) {
		return nil
	}
	skipped := ""
	if n := len(result.Skipped); n > 0 {
		skipped = fmt.Sprintf(" (skipped %d, such as %q: %s)", n, result.Skipped[0].File, result.Skipped[0].Reason)
	}
	return fmt.Errorf("found no manifest to check%s; pass --allow-empty if that is expected", skipped)
}
