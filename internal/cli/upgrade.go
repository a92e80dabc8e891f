package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

// currentContext is the value of a bare --cluster.
const currentContext = "(current)"

type upgradeFlags struct {
	kubelore.UpgradeOptions
	from, to []string
	judging  judgingFlags
	output   output[*finding.Upgrade]
	verbose  bool
}

func (a *app) upgradeCommand() *cobra.Command {
	var f upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade [PATH|-]... [--from RELEASE]... [--to RELEASE]...",
		Short: "Plan an upgrade of Kubernetes and its operators, and fix what it breaks",
		Long: `Upgrade prints the steps from what runs now to --to, in an order that keeps every
operator supported, and what stops working at each release on the way.
It reads whatever check reads or, with --cluster, what a cluster was given.

--from and --to repeat: once for Kubernetes, and once for each operator, like keda@2.14.
What --from leaves out is taken from the files or the cluster. If --to names only
operators, Kubernetes stays where it is and the report is on their objects alone.

--diff shows the fixes as a patch for git apply, and --write makes them. They keep
behaviour, comments and layout. Where no fix is safe, the report says what to decide.

The exit status is 0 when ready, 1 while anything blocks or was not checked,
and 2 when the run failed.`,
		Example: `  kubelore upgrade . --to 1.35
  kubelore upgrade . --from 1.29 --from karpenter@0.37 --to 1.35 --to karpenter@1.9
  kubelore upgrade deploy/ --from 1.21 --to 1.34 --diff
  kubelore upgrade deploy/ --from 1.21 --to 1.34 --write
  kubelore upgrade deploy/ --from external-secrets@0.9 --to external-secrets@0.17
  kubelore upgrade --cluster=prod --to 1.34 -o html > upgrade.html`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runUpgrade(cmd, &f, paths) },
	}
	f.judging.register(cmd)
	readingFlags(cmd, &f.Reading)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.from, "from", nil, "the `RELEASE` of Kubernetes that runs now, or an operator's like keda@2.10; may be repeated")
	flags.StringArrayVar(&f.to, "to", nil, "the `RELEASE` to reach, by default the latest; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("from", completeEnd)
	_ = cmd.RegisterFlagCompletionFunc("to", completeEnd)
	flags.BoolVar(&f.Diff, "diff", false, "print the fixes as a patch for git apply")
	flags.BoolVar(&f.Write, "write", false, "make the fixes in the files")
	flags.StringVar(&f.Context, "cluster", "", "read a cluster in place of files: the current `CONTEXT`, or the one named")
	flags.Lookup("cluster").NoOptDefVal = currentContext
	flags.StringVar(&a.kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` for --cluster")
	flags.BoolVar(&f.verbose, "verbose", false, "list every object of a long group, and what was skipped or not rendered")
	f.output = outputFlag(cmd, a.upgradeFormats(&f)...)
	return cmd
}

// completeEnd offers the releases of Kubernetes and, once a word is begun, operators and theirs.
func completeEnd(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	words, directive := completeReleases(cmd, args, typed)
	if pins := operatorWords(typed); typed != "" && len(pins) > 0 {
		return append(startingWith(typed, []string{"latest"}), pins...), directive
	}
	return words, directive
}

func (a *app) upgradeFormats(f *upgradeFlags) []format[*finding.Upgrade] {
	text := func(w io.Writer, result *finding.Upgrade, options report.Options) error {
		if !f.Diff {
			return report.UpgradeText(w, result, options)
		}
		_, err := io.WriteString(w, result.Patch)
		return cmp.Or(err, report.UpgradeRemainder(a.rawStderr, result, report.Options{All: options.All}))
	}
	return []format[*finding.Upgrade]{
		{"text", text}, jsonFormat[*finding.Upgrade](), {"markdown", report.UpgradeMarkdown}, plainFormat("html", report.UpgradeHTML),
	}
}

func (a *app) upgradeOptions(cmd *cobra.Command, f *upgradeFlags, paths []string) (o kubelore.UpgradeOptions, err error) {
	o = f.UpgradeOptions
	o.Paths, o.Cluster = paths, o.Context != ""
	if o.Context == currentContext {
		o.Context = ""
	}
	o.From, o.To, o.RequireFrom = strings.Join(f.from, ","), strings.Join(f.to, ","), true
	isRelease := func(word string) bool { return !strings.Contains(word, "@") }
	if a.typed(cmd, "from") && !a.typed(cmd, "to") && !slices.ContainsFunc(f.from, isRelease) {
		o.To = "" // The configuration's belongs to another upgrade.
	}
	switch {
	case o.Diff && !f.output.is("text", "json"):
		return o, fmt.Errorf("--diff prints a patch, which has no %s form", *f.output.chosen)
	case !o.Cluster:
		o.Paths, err = a.pathsOrStdin(paths)
		if err != nil {
			return o, err
		}
	case !a.typed(cmd, "from"):
		o.From = "" // The server knows better than the configuration.
	}
	a.completeReading(cmd, &o.Reading)
	o.Judging, err = a.judging(&f.judging)
	return o, err
}

func (a *app) runUpgrade(cmd *cobra.Command, f *upgradeFlags, paths []string) error {
	options, err := a.upgradeOptions(cmd, f, paths)
	if err != nil {
		return err
	}
	stop := a.showProgress(options.Paths, &options.Reading)
	options.Env = a.env()
	result, err := kubelore.Upgrade(cmd.Context(), options)
	stop()
	if result != nil {
		result.Command = a.upgradeCommandLine(cmd.Flags(), options, result)
		err = errors.Join(f.output.write(a.stdout, result, report.Options{Color: a.colored(), All: f.verbose}), err)
	}
	if err == nil && !result.Ready {
		return errFindings
	}
	return err
}
