package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/cluster"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/change/upgrade/live"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// currentContext is the value of a bare --cluster.
const currentContext = "(current)"

type upgradeFlags struct {
	cluster                          clusterFlags
	input                            inputFlags
	from, to, context, kubeconfig    string
	output                           *string
	diff, write, verbose, allowEmpty bool
}

func (a *app) upgradeCommand() *cobra.Command {
	var f upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade [PATH|-]... --from RELEASE --to RELEASE",
		Short: "Say what breaks on the way from one release to another, and fix it",
		Long: `Upgrade reports, release by release, what stops working between --from and --to.
It reads whatever check reads or, with --cluster, what a cluster was given.

--diff shows the fixes as a patch for git apply, and --write makes them. They keep
behaviour, comments and layout. Where no fix is safe, the report says what to decide.

The exit status is 0 when ready, 1 while anything blocks or was not checked,
and 2 when the run failed.`,
		Example: `  kubelore upgrade deploy/ --from 1.21 --to 1.34
  kubelore upgrade deploy/ --from 1.21 --to 1.34 --diff
  kubelore upgrade deploy/ --from 1.21 --to 1.34 --write
  kubelore upgrade --cluster=prod --to 1.34 -o html > upgrade.html`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runUpgrade(cmd, &f, paths) },
	}
	f.cluster.register(cmd)
	f.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "the `RELEASE` that runs now; with --cluster, the server's")
	flags.StringVar(&f.to, "to", "latest", "the `RELEASE` to reach")
	_ = cmd.RegisterFlagCompletionFunc("from", completeReleases)
	_ = cmd.RegisterFlagCompletionFunc("to", completeReleases)
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a patch for git apply")
	flags.BoolVar(&f.write, "write", false, "make the fixes in the files")
	flags.StringVar(&f.context, "cluster", "", "read a cluster in place of files: the current `CONTEXT`, or the one named")
	flags.Lookup("cluster").NoOptDefVal = currentContext
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` for --cluster")
	flags.BoolVar(&f.verbose, "verbose", false, "list every object of a long group, and what was skipped")
	flags.BoolVar(&f.allowEmpty, "allow-empty", false, "succeed when there is nothing to check")
	f.output = outputFlag(cmd, "text", "json", "markdown", "html")
	return cmd
}

func (f *upgradeFlags) conflict(paths []string) error {
	switch {
	case f.diff && f.write:
		return errors.New("choose one of --diff and --write")
	case f.diff && *f.output != "text" && *f.output != "json":
		return fmt.Errorf("--diff prints a patch, which has no %s form", *f.output)
	case f.context != "" && (f.diff || f.write):
		return errors.New("--cluster only reads; use --diff or --write on the files that the objects came from")
	case f.context != "" && len(paths) > 0:
		return fmt.Errorf("--cluster reads no files; to name a context, write --cluster=%s", paths[0])
	case f.context == "" && f.from == "":
		return errors.New("--from is needed: the release that runs now, like --from 1.21")
	case f.write && readsStdin(paths):
		return errors.New("--write needs files or directories; standard input cannot be rewritten")
	}
	return nil
}

func (a *app) runUpgrade(cmd *cobra.Command, f *upgradeFlags, paths []string) error {
	if err := f.conflict(paths); err != nil {
		return err
	}
	var client *cluster.Client
	var err error
	if f.context != "" {
		if client, err = a.connect(cmd, f); err != nil {
			return fmt.Errorf("--cluster: %w", err)
		}
	}
	route, options, err := a.route(cmd, f)
	if err != nil {
		return err
	}
	var survey *live.Survey
	if client != nil {
		survey, err = live.Read(cmd.Context(), client, route.From)
	} else {
		survey = &live.Survey{}
		survey.Inputs, err = a.upgradeInputs(cmd, f, paths, options)
	}
	if err != nil {
		return err
	}
	plan, err := route.Plan(cmd.Context(), survey.Inputs)
	if err == nil && !f.allowEmpty && client == nil {
		err = nothingChecked(&plan.Report.Result)
	}
	if err != nil {
		return err
	}
	plan.Report.Unlisted = append(plan.Report.Unlisted, survey.Unlisted...)
	plan.Report.Ready = plan.Report.Ready && len(survey.Unlisted) == 0
	return a.finishUpgrade(cmd, f, plan)
}

// connect also sets --from, or makes sure that it is the server's release.
func (a *app) connect(cmd *cobra.Command, f *upgradeFlags) (*cluster.Client, error) {
	options := cluster.Options{Kubeconfig: f.kubeconfig}
	if f.context != currentContext {
		options.Context = f.context
	}
	client, err := cluster.Connect(options)
	if err != nil {
		return nil, err
	}
	release, err := live.Release(cmd.Context(), client)
	if err != nil {
		return nil, err
	}
	if given, _ := finding.ParseRelease(f.from); a.typed(cmd, "from") && given != release {
		return nil, fmt.Errorf("the server runs %s, and --from says %s; leave --from out", release, f.from)
	}
	// An upgrade changes no custom kind, and a Helm release may hold any.
	f.from, f.cluster.ignoreMissingSchemas = release.String(), true
	return client, nil
}

func (a *app) route(cmd *cobra.Command, f *upgradeFlags) (route upgrade.Route, options check.Options, err error) {
	if route.From, err = oneRelease(f.from); err != nil {
		return route, options, a.blame("from", err)
	}
	if route.To, err = oneRelease(f.to); err != nil {
		return route, options, a.blame("to", err)
	}
	if route.To < route.From {
		return route, options, fmt.Errorf("--to %s is before --from %s; to see whether an older release takes these objects, use check -k %s", route.To, route.From, route.To)
	}
	if options, err = a.checkOptions(cmd, &f.cluster, finding.Span(route.From, route.To)); err == nil {
		route.Checker, err = check.New(options)
	}
	return route, options, err
}

func oneRelease(text string) (finding.Release, error) {
	releases, err := specs.ParseReleases(text)
	if err == nil && releases.Len() != 1 {
		err = fmt.Errorf("want one release, like 1.34, and not %q", text)
	}
	return releases.Oldest(), err
}

func (a *app) finishUpgrade(cmd *cobra.Command, f *upgradeFlags, plan *upgrade.Plan) (err error) {
	result, out := plan.Report, a.stdout
	var incomplete error
	switch {
	case f.write:
		// An interrupt ends the run between files, and takes the temporary ones away.
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		result, err = plan.Write(ctx)
		stop()
	case f.diff:
		if result.Patch, incomplete = a.patch(plan); *f.output == "text" {
			_, err = io.WriteString(a.stdout, result.Patch)
			out = a.stderr
		}
	}
	if err != nil {
		return err
	}
	options := report.Options{Color: a.colored() && !f.diff, All: f.verbose}
	switch {
	case *f.output == "json":
		err = report.JSON(out, result)
	case *f.output == "markdown":
		err = report.UpgradeMarkdown(out, result, options)
	case *f.output == "html":
		err = report.UpgradeHTML(out, result)
	case f.diff:
		err = report.UpgradeRemainder(out, result, options)
	default:
		err = report.UpgradeText(out, result, options)
	}
	if len(result.Unlisted) > 0 {
		incomplete = errors.New("part of the cluster could not be listed, so the report is incomplete")
	}
	if err = errors.Join(err, incomplete); err == nil && !result.Ready {
		return errFindings
	}
	return err
}
