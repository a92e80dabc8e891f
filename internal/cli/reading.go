package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
)

// readingFlags adds the flags that say how paths are read. They are shared by check, upgrade and diff.
func readingFlags(cmd *cobra.Command, r *kubelore.Reading) {
	flags := cmd.Flags()
	flags.StringArrayVar(&r.Exclude, "exclude", nil, "pass over paths that match this .gitignore-style `PATTERN`; may be repeated")
	flags.BoolVar(&r.NoGitignore, "no-gitignore", false, "also read what .gitignore files ignore")
	flags.BoolVar(&r.Render, "render", false, "fail for every chart and kustomization that cannot be rendered here, and not only for those that are named")
	flags.BoolVar(&r.NoRender, "no-render", false, "render nothing, and read every file as it is")
	flags.StringArrayVar(&r.Values, "values", nil, "a values `FILE` for Helm charts; may be repeated")
	flags.StringArrayVar(&r.Set, "set", nil, "a `KEY=VALUE` for Helm charts; may be repeated")
	flags.StringVar(&r.ReleaseName, "release-name", "", "the release's `NAME`, for a chart that is rendered by itself")
	flags.StringVar(&r.Namespace, "namespace", "", "the release's `NAMESPACE`, for a chart that is rendered by itself")
	flags.StringToStringVar(&r.Repositories, "repository", nil, "`SOURCE=DIR` pairs: the checkout of a Flux or Argo CD source, given by its URL or its name")
	flags.BoolVar(&r.FetchRemote, "fetch-remote", false, "download remote charts into the cache, and the remote bases of kustomizations")
	flags.BoolVar(&r.LoadOutsideRoot, "load-outside-root", false, "let kustomizations load files from outside their directory")
	flags.BoolVar(&r.AllowEmpty, "allow-empty", false, "succeed when there is nothing to check")
}

// completeReading adds what follows from where the flags' values came from.
func (a *app) completeReading(cmd *cobra.Command, r *kubelore.Reading) {
	r.ExcludeDir, r.RequireChart = a.baseOf("exclude"), a.typed(cmd, "values") || a.typed(cmd, "set")
}

// pathsOrStdin reads standard input for no paths, unless that is a terminal.
func (a *app) pathsOrStdin(paths []string) ([]string, error) {
	if len(paths) > 0 {
		return paths, nil
	}
	if isTerminal(a.stdin) {
		return nil, errors.New("name the files or directories to check, or pipe manifests in")
	}
	return []string{"-"}, nil
}
