package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/gather"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// inputFlags say how paths are read. They are shared by check and upgrade.
type inputFlags struct {
	exclude, values, set          []string
	render, noRender, noGitignore bool
	kustomize                     kustomize.Options
}

func (f *inputFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.exclude, "exclude", nil, "pass over paths that match this .gitignore-style `PATTERN`; may be repeated")
	flags.BoolVar(&f.noGitignore, "no-gitignore", false, "also read what .gitignore files ignore")
	flags.BoolVar(&f.render, "render", false, "render every chart and kustomization in a directory, not only those that are named")
	flags.BoolVar(&f.noRender, "no-render", false, "render nothing, and read every file as it is")
	flags.StringArrayVar(&f.values, "values", nil, "a values `FILE` for Helm charts; may be repeated")
	flags.StringArrayVar(&f.set, "set", nil, "a `KEY=VALUE` for Helm charts; may be repeated")
	flags.BoolVar(&f.kustomize.FetchRemote, "fetch-remote", false, "let kustomizations download their remote bases")
	flags.BoolVar(&f.kustomize.OutsideRoot, "load-outside-root", false, "let kustomizations load files from outside their directory")
}

// inputs is the one way from paths and flags to inputs. Standard input is read only for - or no paths.
// Charts are rendered for the cluster that checkOptions described.
// An input is a whole file on disk, and so can be edited, if it has no Skip, Patch or Rendered and is not stdin.
func (a *app) inputs(cmd *cobra.Command, f *inputFlags, paths []string, cluster check.Options) (gather.Gathered, error) {
	if len(paths) == 0 {
		if isTerminal(a.stdin) {
			return gather.Gathered{}, errors.New("name the files or directories to check, or pipe manifests in")
		}
		paths = []string{"-"}
	}
	options := gather.Options{
		Stdin: a.stdin, Walker: walk.Walker{NoGitignore: f.noGitignore}, Kustomize: f.kustomize,
		Helm: helm.Options{Values: f.values, Set: f.set, Targets: cluster.Targets, APIs: func(r finding.Release) []string { return servedAPIs(r, cluster) }},
	}
	if f.noRender {
		options.Render = gather.None
	} else if f.render {
		options.Render = gather.All
	}
	var err error
	if len(f.exclude) > 0 {
		if options.Walker.Exclude, err = walk.NewPatterns(a.baseOf("exclude"), f.exclude); err != nil {
			return gather.Gathered{}, a.blame("exclude", err)
		}
	}
	for _, file := range f.values {
		if _, err := os.Stat(file); err != nil && !strings.Contains(file, "://") {
			return gather.Gathered{}, a.blame("values", err)
		}
	}
	found, err := gather.Paths(cmd.Context(), paths, options)
	if err == nil && found.Charts == 0 && (a.typed(cmd, "values") || a.typed(cmd, "set")) {
		err = errors.New("--values and --set apply to charts, and none was rendered; name a chart's directory or pass --render")
	}
	return found, err
}

// servedAPIs lists what discovery would on a release, in the forms that charts ask for.
func servedAPIs(release finding.Release, cluster check.Options) []string {
	server, _ := catalog.NewCluster(catalog.Embedded(), cluster.FeatureGates, cluster.RuntimeConfig)
	names := server.Discovery(release)
	if cluster.CRDs != nil {
		for kind := range cluster.CRDs.Kinds() {
			if kind.Custom() && kind.Served() {
				names = append(names, kind.APIVersion(), kind.APIVersion()+"/"+kind.Name())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
