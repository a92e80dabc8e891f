package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/safefile"
	"github.com/kubelore/kubelore/internal/change/upgrade/live"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/deploy"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/policy/config"
	"github.com/kubelore/kubelore/internal/policy/starter"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/source/installed"
)

func (a *app) initCommand() *cobra.Command {
	var kubeContext string
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a .kubelore.yaml for this repository",
		Long: `Init writes a short .kubelore.yaml in the current directory, with the operators
that its manifests use. Each is pinned where the repository, or with --cluster
the cluster, states a version, and a comment gives the evidence.

It never replaces an existing file.`,
		Example: `  kubelore init
  kubelore init --cluster=prod`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("init reads the current directory, and takes no paths; to name a context, write --cluster=NAME")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.runInit(cmd.Context(), kubeContext) },
	}
	flags := cmd.Flags()
	flags.StringVar(&kubeContext, "cluster", "", "ask a cluster for its versions: the current `CONTEXT`, or the one named")
	flags.Lookup("cluster").NoOptDefVal = currentContext
	flags.StringVar(&a.kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` for --cluster")
	return cmd
}

func (a *app) runInit(ctx context.Context, kubeContext string) error {
	if _, err := os.Lstat(config.Name); err == nil {
		return errors.New(config.Name + " exists already, and init never replaces it")
	}
	var release finding.Release
	var inCluster []installed.Statement
	var err error
	if kubeContext != "" {
		release, inCluster, err = a.askCluster(ctx, kubeContext)
		if err != nil {
			return &kubelore.OptionError{Flag: "cluster", Err: err}
		}
	}
	result, err := kubelore.Check(ctx, kubelore.CheckOptions{
		Reading: kubelore.Reading{AllowEmpty: true, NoRender: true}, Env: kubelore.Env{Trust: a.trusted, Untrusted: a.untrusted},
	})
	if err != nil {
		return err
	}
	inRepository, err := installed.InRepository(ctx, ".", a.trust())
	if err != nil {
		return err
	}
	first := starter.New(result, inRepository, inCluster)
	first.Charts, err = a.chartsToPropose(ctx)
	if err != nil {
		return err
	}
	if catalog.Releases().Has(release) {
		first.Release, first.Evidence = release.String(), "the cluster's /version"
	}
	text := first.Text()
	if _, err := safefile.Write(ctx, safefile.File{Path: config.Name, Data: text}); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(a.stdout, "Wrote %s:\n\n%s", config.Name, text); err != nil {
		return err
	}
	if a.isDeployedByFlux(ctx, config.Name) {
		_, _ = fmt.Fprintf(a.stderr, "kubelore: warning: Flux deploys this directory whole, and %s would stop that sync. "+
			"Before you commit it, add this line to .sourceignore here: /%[1]s\n", config.Name) // The file has been written all the same.
	}
	return ctx.Err()
}

// chartsToPropose lists the charts that nothing deploys and that have values files for environments.
func (a *app) chartsToPropose(ctx context.Context) (charts []starter.Chart, err error) {
	fs := files.Disk(files.Around(a.trust(), "."))
	top, err := fs.Add(".")
	if err != nil {
		return nil, err
	}
	server, _ := catalog.NewCluster(catalog.Embedded(), nil, nil) // Without settings, none can be wrong.
	in, err := deploy.Open(object.NewLoader(fs), []string{top}, deploy.Options{Helm: helm.Options{Targets: catalog.Latest().Set(), APIs: server.Discovery}})
	if err != nil {
		return nil, err
	}
	settings, err := in.GuessedCharts(ctx)
	for _, s := range settings {
		charts = append(charts, starter.Chart{Path: s.Path, Values: s.Values})
	}
	return charts, err
}

// isDeployedByFlux reports whether a file that is no manifest fails a rendering, as it does in a directory that Flux deploys whole.
func (a *app) isDeployedByFlux(ctx context.Context, file string) bool {
	result, err := kubelore.Check(ctx, kubelore.CheckOptions{
		Paths: []string{file}, Reading: kubelore.Reading{AllowEmpty: true}, Env: kubelore.Env{Trust: a.trusted, Untrusted: a.untrusted},
	})
	return err == nil && slices.ContainsFunc(result.Findings, func(f finding.Finding) bool {
		return f.Rule == finding.RuleRenderFailed && f.File == file
	})
}

func (a *app) askCluster(ctx context.Context, kubeContext string) (finding.Release, []installed.Statement, error) {
	if kubeContext == currentContext {
		kubeContext = ""
	}
	client, err := cluster.Connect(cluster.Options{Kubeconfig: a.kubeconfig, Context: kubeContext})
	if err != nil {
		return 0, nil, err
	}
	release, err := live.Release(ctx, client)
	if err != nil {
		return 0, nil, err
	}
	statements, notes := installed.InCluster(ctx, client)
	if !catalog.Releases().Has(release) {
		notes = append(notes, fmt.Sprintf("the cluster runs %s, which this kubelore does not know; targets is left out", release))
	}
	for _, note := range notes {
		_, _ = fmt.Fprintln(a.env().Notes, "kubelore:", note) // A remark is not worth failing for.
	}
	return release, statements, ctx.Err()
}
