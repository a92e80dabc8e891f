package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/reference/explain"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

func (a *app) specsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "specs",
		Short: "List the known releases, or pull their own wording",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.specsListCommand(), a.specsPullCommand())
	return cmd
}

func (a *app) specsListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the known releases", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	output := catalogOutput(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return a.listReleases(specs.Releases(), output) }
	return cmd
}

func catalogOutput(cmd *cobra.Command) output[report.Catalog] {
	return outputFlag(cmd, format[report.Catalog]{"text", report.CatalogText}, jsonFormat[report.Catalog]())
}

func (a *app) listReleases(releases finding.Releases, output output[report.Catalog]) error {
	catalog, err := explain.Catalog(releases)
	if err != nil {
		return err
	}
	return output.write(a.stdout, catalog, report.Options{Color: a.colored()})
}

func (a *app) specsPullCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull RELEASES",
		Short: "Download releases' OpenAPI files, for their own wording in explain, history and site",
		Example: `  kubelore specs pull 1.33-1.34
  kubelore specs pull all --mirror 'https://mirror.example.com/k8s/v{release}.json.gz'`,
		ValidArgsFunction: completeReleases,
	}
	output := catalogOutput(cmd)
	mirror := cmd.Flags().String("mirror", "", "an address with {release} in it, in place of GitHub (or set KUBELORE_SPECS_MIRROR)")
	force := cmd.Flags().Bool("force", false, "download what the cache already has")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("want the releases to pull, such as 1.34, 1.29-1.34 or all")
		}
		releases, err := specs.ParseReleases(strings.Join(args, ","))
		if err != nil {
			return err
		}
		cache, err := source.UserCache()
		if err != nil {
			return err
		}
		opener, done := &source.Opener{Notes: a.stderr}, 0
		for r := range releases.All() {
			done++
			progress := func(text string) { _, _ = fmt.Fprintf(a.stderr, "[%d/%d] %s: %s\n", done, releases.Len(), r, text) }
			if cache.Has(r) && !*force {
				progress("already pulled")
				continue
			}
			progress("downloading")
			size, err := opener.Pull(cmd.Context(), cache, cmp.Or(*mirror, os.Getenv("KUBELORE_SPECS_MIRROR")), r)
			if err != nil {
				return fmt.Errorf("pulling %s: %w", r, err)
			}
			progress(fmt.Sprintf("%d KiB in %s", (size+1023)>>10, cache.Path(r)))
		}
		return a.listReleases(releases, output)
	}
	return cmd
}
