package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/report"
)

func (a *app) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [KIND[.field.path]]",
		Short: "Show what each release changed in a kind, a field or a whole project",
		Example: `  kubelore history job --since 1.32
  kubelore history pod.spec.containers.resources
  kubelore history scaledobject
  kubelore history backup --specs 'git:v*:config/crd'
  kubelore history --specs 'git:v*:config/crd' -o markdown > CHANGELOG-API.md`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, []format[history.History]{
		{"text", report.HistoryText}, jsonFormat[history.History](), {"markdown", report.HistoryMarkdown},
	}...)
	all := cmd.Flags().Bool("all", false, "list the rewordings that are folded or only counted, and a change to containers for each list of them")
	since := cmd.Flags().String("since", "", "leave out this `RELEASE` and the earlier ones")
	_ = cmd.RegisterFlagCompletionFunc("since", completeReleases)
	wantKind := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return wantKind(cmd, args)
		}
		return nil // A variable may yet supply --specs.
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := kubelore.HistoryOptions{Specs: flags.specs, APIVersion: flags.apiVersion, Since: *since, Env: a.env()}
		style := report.Options{Color: a.colored(), All: *all}
		if len(args) == 0 && flags.specs == "" {
			return fmt.Errorf("%w; or --specs alone, for a project's changelog", wantKind(cmd, args))
		} else if len(args) == 0 {
			return a.changelog(cmd, options, output.chosen, style)
		}
		h, err := kubelore.History(cmd.Context(), args[0], options)
		if err != nil {
			return err
		}
		return output.write(a.stdout, *h, style)
	}
	return cmd
}

func (a *app) changelog(cmd *cobra.Command, options kubelore.HistoryOptions, chosen *string, style report.Options) error {
	log, err := kubelore.Changelog(cmd.Context(), options)
	if err != nil {
		return err
	}
	return output[history.Changelog]{chosen, []format[history.Changelog]{
		{"text", report.ChangelogText}, jsonFormat[history.Changelog](), {"markdown", report.ChangelogMarkdown},
	}}.write(a.stdout, *log, style)
}
