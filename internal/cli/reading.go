package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
)

// readingFlags adds the flags that say how paths are read. All the commands that read manifests share them.
func readingFlags(cmd *cobra.Command, r *kubelore.Reading) {
	flags := cmd.Flags()
	flags.StringArrayVar(&r.Exclude, "exclude", nil, "pass over paths that match this .gitignore-style `PATTERN`; may be repeated")
	flags.BoolVar(&r.NoGitignore, "no-gitignore", false, "also read what .gitignore files ignore")
	flags.BoolVar(&r.Render, "render", false, "also fail for what only a cluster, a Secret or a plugin could render")
	flags.BoolVar(&r.NoRender, "no-render", false, "render nothing, and read every file as it is")
	flags.StringArrayVar(&r.Values, "values", nil, "a values `FILE` for Helm charts; may be repeated")
	flags.StringArrayVar(&r.Set, "set", nil, "a `KEY=VALUE` for Helm charts; may be repeated")
	flags.StringVar(&r.ReleaseName, "release-name", "", "the release's `NAME`, for a chart that is rendered by itself")
	flags.StringVar(&r.Namespace, "namespace", "", "the release's `NAMESPACE`, for a chart that is rendered by itself")
	flags.StringToStringVar(&r.Repositories, "repository", nil, "`SOURCE=DIR` pairs: the checkout of a Flux or Argo CD source, given by its URL or its name")
	flags.BoolVar(&r.FetchRemote, "fetch-remote", false, "first download what the input needs, as kubelore fetch does")
	flags.StringArrayVar(&r.Mirrors, "mirror", nil, "`FROM=TO`: download from another address or a directory; may be repeated")
	flags.StringSliceVar(&r.AllowHosts, "allow-host", nil, "the `HOSTS` from which --untrusted may download")
	flags.StringVar(&r.Environment, "environment", "", "read only the environment of this `NAME`; kubelore render --list names them")
	flags.BoolVar(&r.LoadOutsideRoot, "load-outside-root", false, "let kustomizations load files from outside their directory")
	flags.BoolVar(&r.AllowEmpty, "allow-empty", false, "succeed when there is nothing to check")
}

// completeReading adds what follows from where the flags' values came from.
func (a *app) completeReading(cmd *cobra.Command, r *kubelore.Reading) {
	r.ExcludeDir, r.RequireChart = a.baseOf("exclude"), a.typed(cmd, "values") || a.typed(cmd, "set")
	for _, c := range a.config.Charts {
		r.Charts = append(r.Charts, kubelore.Chart{
			Path: c.Path, Values: c.Values, Set: c.Set, ReleaseName: c.ReleaseName, Namespace: c.Namespace, File: a.config.File, Line: c.Line,
		})
	}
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

func releasesFlag(cmd *cobra.Command, releases *string) {
	cmd.Flags().StringVarP(releases, "kubernetes-version", "k", "latest", "the target `RELEASES`: 1.31, 1.29-1.34, a comma list, latest or all")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
}
