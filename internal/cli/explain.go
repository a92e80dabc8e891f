package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/report"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain KIND[.field.path]",
		Short: "Describe a kind or a field, with its past",
		Example: `  kubelore explain pod.spec.containers.restartPolicy
  kubelore explain deploy.spec.strategy -k 1.29 --depth 2
  kubelore explain helmrelease.spec.chartRef
  kubelore explain backup.spec --specs config/crd`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, format[report.Explanation]{"text", report.ExplainText}, jsonFormat[report.Explanation]())
	target := cmd.Flags().StringP("kubernetes-version", "k", "",
		"the release, or with --specs one of the series; by default the newest that has the field")
	depth := cmd.Flags().Int("depth", 1, "levels of children to list")
	all := cmd.Flags().Bool("all", false, "give children their whole descriptions")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *depth < 0 {
			return errors.New("--depth must be 0 or more")
		}
		explanation, err := kubelore.Explain(cmd.Context(), args[0], kubelore.ExplainOptions{
			Specs: flags.specs, APIVersion: flags.apiVersion, Release: *target, Depth: cmp.Or(*depth, -1), Env: a.env(),
		})
		if err != nil {
			return err
		}
		return output.write(a.stdout, *explanation, report.Options{Color: a.colored(), All: *all})
	}
	return cmd
}
