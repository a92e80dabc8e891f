package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/report"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two releases or two sets of CRDs, and prove what breaks",
		Long: `Compare two releases or two sets of CRDs, and prove what breaks.

OLD and NEW are each a release (1.34), a file, a directory, - for stdin, a URL,
git:REF:PATH, cluster[:CONTEXT], or values:CHART for the values of a chart.`,
		Example: `  kubelore diff 1.33 1.34 --kind job
  kubelore diff git:main:config/crd config/crd --fail-on breaking -k 1.30-1.34
  kubelore diff git:v1.4.0:config/crd config/crd -o markdown --no-witnesses
  kubelore diff cluster config/crd --kind backup --manifests deploy/`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || slices.Contains(args, "") {
				return errors.New("want OLD and NEW, such as: kubelore diff 1.33 1.34")
			}
			return nil
		},
		ValidArgsFunction: completeSource,
	}
	var options kubelore.DiffOptions
	a.kubeconfigFlag(cmd)
	cmd.Flags().StringSliceVar(&options.Kinds, "kind", nil, "compare only these kinds")
	cmd.Flags().StringVar(&options.APIVersion, "api-version", "", "compare only this group and version")
	cmd.Flags().StringArrayVar(&options.Manifests, "manifests", nil, "a file or directory of objects to try against both sides, read as check does")
	cmd.Flags().StringVarP(&options.Releases, "kubernetes-version", "k", "", "the `RELEASES` of Kubernetes that must be able to install the new CRDs")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	readingFlags(cmd, &options.Reading)
	noWitnesses := cmd.Flags().Bool("no-witnesses", false, "leave out the objects that prove the breaks; -o json still has them")
	failOn := choiceFlag(cmd, "fail-on", "", "exit with 1 at or above this impact, which for -o github and sarif is breaking by default", "none", "breaking", "review")
	output := outputFlag(cmd, []format[diff.Result]{
		{"text", report.DiffText}, jsonFormat[diff.Result](), {"markdown", report.DiffMarkdown},
		{"sarif", inWorkTree(report.DiffSARIF)},
		githubFormat(a, inWorkTree(report.DiffGitHub), report.DiffMarkdown, annotatedChanges),
	}...)
	all := cmd.Flags().Bool("all", false, "list changes of wording and every place, and cut nothing short")
	_ = cmd.RegisterFlagCompletionFunc("kind", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		from := kindFlags{app: a}
		if len(args) > 0 {
			from.specs = args[len(args)-1]
		}
		return kindNames(from.completionDocuments(cmd, ""), typed), cobra.ShellCompDirectiveNoFileComp
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("fail-on") {
			if output.is("github", "sarif") { // These are made for CI, where an error must not pass.
				*failOn = "breaking"
			}
			*failOn = cmp.Or(a.config.Diff.FailOn, *failOn)
		}
		options.Old, options.New, options.Config, options.Env = args[0], args[1], a.configuration(), a.env()
		a.completeReading(cmd, &options.Reading)
		result, err := kubelore.Diff(cmd.Context(), options)
		if err != nil {
			return err
		}
		if err := output.write(a.stdout, *result, report.Options{Color: a.colored(), All: *all, NoWitnesses: *noWitnesses}); err != nil {
			return err
		}
		if *failOn != "none" && isBroken(result) || *failOn == "review" && result.Count(diff.Review) > 0 {
			return errFindings
		}
		return nil
	}
	return cmd
}

func isBroken(result *diff.Result) bool {
	refused := func(c diff.Casualty) bool { return !c.Accepted }
	return result.Count(diff.Breaking) > 0 || result.Manifests != nil && slices.ContainsFunc(result.Manifests.Casualties, refused)
}

func annotatedChanges(result diff.Result) int {
	casualties := cmp.Or(result.Manifests, &diff.Trial{}).Casualties
	return result.Count(diff.Breaking) + result.Count(diff.Review) + len(casualties) + len(result.Stale) + len(result.Warnings)
}

// inWorkTree names files as a checkout does, which is where annotations are shown.
func inWorkTree(write writer[diff.Result]) writer[diff.Result] {
	return func(w io.Writer, result diff.Result, options report.Options) error {
		for i := range result.Changes {
			result.Changes[i].File = source.WorkTreePath(result.Changes[i].File)
		}
		return write(w, result, options)
	}
}
