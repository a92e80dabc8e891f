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
  kubelore explain backup.spec --crds config/crd --recursive
  kubelore explain --search '*Policy' pod`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, format[report.Explanation]{"text", report.ExplainText}, jsonFormat[report.Explanation]())
	target := cmd.Flags().StringP("kubernetes-version", "k", "",
		"the release of Kubernetes, of the kind's operator, or of --specs; by default the newest that has the field")
	depth := cmd.Flags().Int("depth", 1, "levels of children to list")
	recursive := cmd.Flags().Bool("recursive", false, "list the children at every level, by name and type")
	search := cmd.Flags().String("search", "", "list the fields that have this `NAME`, or match a pattern like '*Policy', in all kinds or in one")
	crds := cmd.Flags().StringArray("crds", nil, "a `SOURCE` of CRDs, to know beside the built-in kinds; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("crds", completeSource)
	all := cmd.Flags().Bool("all", false, "give children their whole descriptions")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	wantKind := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && *search != "" {
			return nil
		}
		return wantKind(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *depth < 0 {
			return errors.New("--depth must be 0 or more")
		}
		options := kubelore.ExplainOptions{
			Specs: flags.specs, CRDs: *crds, APIVersion: flags.apiVersion, Release: *target, Recursive: *recursive, Env: a.env(),
		}
		if cmd.Flags().Changed("depth") {
			options.Depth = cmp.Or(*depth, -1)
		}
		style := report.Options{Color: a.colored(), All: *all, Outline: *recursive}
		if *search != "" {
			return a.search(cmd, *search, cmp.Or(args...), options, output.chosen, style)
		}
		explanation, err := kubelore.Explain(cmd.Context(), args[0], options)
		if err != nil {
			return err
		}
		return output.write(a.stdout, *explanation, style)
	}
	return cmd
}

func (a *app) search(cmd *cobra.Command, pattern, subject string, options kubelore.ExplainOptions, chosen *string, style report.Options) error {
	found, err := kubelore.Search(cmd.Context(), pattern, subject, options)
	if err != nil {
		return err
	}
	formats := []format[report.FieldSearch]{{"text", report.FieldSearchText}, jsonFormat[report.FieldSearch]()}
	return output[report.FieldSearch]{chosen, formats}.write(a.stdout, *found, style)
}
