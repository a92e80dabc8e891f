package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

func (a *app) fetchCommand() *cobra.Command {
	var options kubelore.FetchOptions
	var judging judgingFlags
	cmd := &cobra.Command{
		Use:   "fetch [PATH]...",
		Short: "Download all that the input needs into the cache",
		Long: `Fetch downloads what check, render and upgrade need and the cache lacks: charts and their
dependencies, remote bases, the other repositories that Flux or Argo CD name, the
configuration's schemas, and the real CRDs of the operators in use. It goes on until
nothing new turns up. After it, those commands need no network.

It uses your helm, docker and git credentials. With --untrusted it sends none, and
contacts only the hosts of --allow-host and --mirror.

The exit status is 0 when all is in the cache, and 1 when a download failed.`,
		Example: `  kubelore fetch
  kubelore fetch clusters/prod --against git:origin/main
  kubelore fetch --mirror https://charts.example.com=https://proxy.internal/charts`,
	}
	judging.register(cmd)
	readingFlags(cmd, &options.Reading)
	releasesFlag(cmd, &options.Releases)
	cmd.Flags().StringVar(&options.Against, "against", "", "also download what the `SOURCE` git:REF or a directory needs")
	output := outputFlag(cmd, plainFormat("text", report.FetchText), jsonFormat[*finding.Fetch]())
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		options.Judging, err = a.judging(&judging)
		if err != nil {
			return err
		}
		a.completeReading(cmd, &options.Reading)
		options.Paths, options.Env = paths, a.env()
		result, err := kubelore.Fetch(cmd.Context(), options)
		if err == nil {
			err = output.write(a.stdout, result, report.Options{})
		}
		if err == nil && slices.ContainsFunc(result.Downloads, func(d finding.Download) bool { return d.Error != "" && !d.Optional }) {
			err = errFindings
		}
		return err
	}
	return cmd
}
