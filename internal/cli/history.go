package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/report"
)

func (a *app) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history KIND[.field.path]",
		Short: "Show what each release changed in a kind or a field",
		Example: `  kubelore history job
  kubelore history pod.spec.containers.resources
  kubelore history scaledobject
  kubelore history backup --specs 'git:v*:config/crd'`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, []format[history.History]{
		{"text", report.HistoryText}, jsonFormat[history.History](), {"markdown", report.HistoryMarkdown},
	}...)
	all := cmd.Flags().Bool("all", false, "list the rewordings that are folded beneath another")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options := kubelore.HistoryOptions{Specs: flags.specs, APIVersion: flags.apiVersion, Env: a.env()}
		h, err := kubelore.History(cmd.Context(), args[0], options)
		if err != nil {
			return err
		}
		return output.write(a.stdout, *h, report.Options{Color: a.colored(), All: *all})
	}
	return cmd
}
