package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/reference/explain"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

func (a *app) specsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "specs",
		Short: "List the known releases and operators, or pull their own wording",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.specsListCommand(), a.specsPullCommand())
	return cmd
}

func (a *app) specsListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list [OPERATOR]...", Short: "List the known releases and operators, or the releases of Kubernetes that some operators support",
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return startingWith(typed, operators.Names()), cobra.ShellCompDirectiveNoFileComp
		},
	}
	output := catalogOutput(cmd)
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		if len(names) == 0 {
			return a.listSpecs(catalog.Releases(), operators.All(), output, false)
		}
		var named []*operators.Operator
		for _, name := range names {
			pin, err := operators.ParsePin(name)
			if err != nil {
				return err
			}
			named = append(named, pin.Operator)
		}
		return a.listSpecs(0, named, output, true)
	}
	return cmd
}

func catalogOutput(cmd *cobra.Command) output[report.Catalog] {
	return outputFlag(cmd, format[report.Catalog]{"text", report.CatalogText}, jsonFormat[report.Catalog]())
}

func (a *app) listSpecs(releases finding.Releases, projects []*operators.Operator, output output[report.Catalog], withRanges bool) error {
	catalog, err := explain.Catalog(releases, projects...)
	if err != nil {
		return err
	}
	return output.write(a.stdout, catalog, report.Options{Color: a.colored(), All: withRanges})
}

// pullFlags are the flags of specs pull.
type pullFlags struct {
	mirror string
	force  bool
}

func (a *app) specsPullCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull RELEASES|OPERATOR[@VERSIONS]...",
		Short: "Download releases' OpenAPI files or operators' CRDs, for their own wording and rules",
		Example: `  kubelore specs pull 1.33-1.34
  kubelore specs pull keda@2.14 flux@2.5..2.7
  kubelore specs pull all --mirror 'https://mirror.example.com/k8s/v{release}.json.gz'`,
		ValidArgsFunction: completePull,
	}
	var f pullFlags
	output := catalogOutput(cmd)
	cmd.Flags().StringVar(&f.mirror, "mirror", "", "an address with {release} in it, or for operators {repository}, "+
		"in place of GitHub (or set KUBELORE_SPECS_MIRROR, KUBELORE_OPERATORS_MIRROR)")
	cmd.Flags().BoolVar(&f.force, "force", false, "download what the cache already has")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		releases, pins, err := parsePull(args)
		if err != nil {
			return err
		}
		cache, err := source.UserCache()
		if err != nil {
			return err
		}
		if err := a.pullReleases(cmd.Context(), f, cache, releases); err != nil {
			return err
		}
		var projects []*operators.Operator
		for _, pin := range pins {
			if err := a.pullOperator(cmd.Context(), f, cache.Operators(), pin); err != nil {
				return fmt.Errorf("pulling %w", err)
			}
			if !slices.Contains(projects, pin.Operator) {
				projects = append(projects, pin.Operator)
			}
		}
		return a.listSpecs(releases, projects, output, false)
	}
	return cmd
}

func parsePull(args []string) (releases finding.Releases, pins []operators.Pin, err error) {
	if len(args) == 0 {
		return 0, nil, errors.New("want the releases to pull, such as 1.34, 1.29-1.34 or all, or an operator's, like keda@2.14")
	}
	var named []string
	for _, arg := range args {
		_, notReleases := specs.ParseReleases(arg)
		meantAsPin := operators.IsPin(arg) || strings.Contains(arg, "@") || suggest.Closest(arg, operators.Names()) != ""
		if notReleases == nil || !meantAsPin {
			named = append(named, arg)
			continue
		}
		pin, err := operators.ParsePin(arg)
		if err != nil {
			return 0, nil, err
		}
		pins = append(pins, pin)
	}
	if len(named) > 0 {
		releases, err = specs.ParseReleases(strings.Join(named, ","))
	}
	return releases, pins, err
}

func (a *app) pullReleases(ctx context.Context, f pullFlags, cache source.Cache, releases finding.Releases) error {
	opener, done := &source.Opener{Notes: a.stderr}, 0
	for r := range releases.All() {
		done++
		progress := func(text string) { _, _ = fmt.Fprintf(a.stderr, "[%d/%d] %s: %s\n", done, releases.Len(), r, text) }
		if cache.Has(r) && !f.force {
			progress("already pulled")
			continue
		}
		progress("downloading")
		size, err := opener.Pull(ctx, cache, cmp.Or(f.mirror, os.Getenv("KUBELORE_SPECS_MIRROR")), r)
		if err != nil {
			return fmt.Errorf("pulling %s: %w", r, err)
		}
		progress(stored(size, cache.Path(r)))
	}
	return nil
}

func (a *app) pullOperator(ctx context.Context, f pullFlags, cache source.OperatorCache, pin operators.Pin) error {
	mirror := cmp.Or(f.mirror, os.Getenv("KUBELORE_OPERATORS_MIRROR"))
	pull := source.OperatorPull{Cache: cache, Mirror: mirror, Force: f.force, Done: func(version string, size int) {
		text := "already pulled"
		if size > 0 {
			text = stored(size, cache.Path(pin.Operator, version))
		}
		_, _ = fmt.Fprintf(a.stderr, "%s@%s: %s\n", pin.Operator.Name, version, text)
	}}
	return pull.Run(ctx, pin)
}

func stored(size int, path string) string { return fmt.Sprintf("%d KiB in %s", (size+1023)>>10, path) }
