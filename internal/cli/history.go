package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

func (a *app) historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history KIND[.field.path]",
		Short: "Show what each release changed in a kind or a field",
		Example: `  kubelore history job
  kubelore history pod.spec.containers.resources
  kubelore history backup --specs 'git:v*:config/crd'`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, "text", "json", "markdown")
	all := cmd.Flags().Bool("all", false, "list the rewordings that are folded beneath another")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		series, err := flags.series(cmd.Context(), specs.Releases().Newest())
		if err != nil {
			return err
		}
		match, err := findKind(args[0], flags.apiVersion, documents(series)...)
		if err != nil {
			return err
		}
		if newestWith(series, match) < 0 {
			_, err := lookup.Field(match.Kind, match.Path)
			return err
		}
		h := history.Of(series, match.Kind.APIVersion(), match.Kind.Name(), match.Path)
		if match.Kind.File() == "" {
			if err := addPulledWording(h, series); err != nil {
				return err
			}
		}
		opts := report.Options{Color: a.colored(), All: *all}
		switch *output {
		case "json":
			return report.JSON(a.stdout, h)
		case "markdown":
			return report.HistoryMarkdown(a.stdout, h, opts)
		}
		return report.HistoryText(a.stdout, h, opts)
	}
	return cmd
}

// addPulledWording gives the catalog's rewordings their text, where both releases have been pulled.
func addPulledWording(h history.History, series []history.Snapshot) error {
	previous := map[string]string{}
	for i := 1; i < len(series); i++ {
		previous[series[i].Label] = series[i-1].Label
	}
	shelf := wordingShelf{}
	for _, release := range h.Releases {
		for i := range release.Changes {
			if err := shelf.reword(&release.Changes[i].Change, previous[release.Label], release.Label); err != nil {
				return err
			}
		}
	}
	return nil
}

// wordingShelf holds pulled wording by release, each read once. A release that has not been pulled is nil.
type wordingShelf map[string]prose.Book

func (s wordingShelf) book(label string) (book prose.Book, err error) {
	book, known := s[label]
	if release, parseErr := finding.ParseRelease(label); !known && parseErr == nil {
		book, err = pulled().Wording(release)
		s[label] = book
	}
	return book, err
}

// reword fills in the text of a rewording between two releases of the catalog.
func (s wordingShelf) reword(c *diff.Change, oldLabel, newLabel string) error {
	if c.Type != diff.Description {
		return nil
	}
	before, err := s.book(oldLabel)
	if err != nil || before == nil {
		return err
	}
	after, err := s.book(newLabel)
	if err != nil || after == nil {
		return err
	}
	holder, name := c.Steps[max(len(c.Steps)-2, 0)], c.Place().Name
	// The pulled files can be of another patch release than the catalog's, and then agree.
	if was, is := before.Own(holder.Old.Name(), name), after.Own(holder.New.Name(), name); was != is {
		c.Before, c.After = was, is
	}
	return nil
}
