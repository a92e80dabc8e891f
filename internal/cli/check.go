package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore"
	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/report"
)

type checkFlags struct {
	kubelore.CheckOptions
	judging judgingFlags
	output  output[*finding.Result]
	failOn  *string
	apply   *string
	verbose bool
}

func (a *app) checkCommand() *cobra.Command { return a.checkCommandWith(&checkFlags{}) }

func (a *app) checkCommandWith(f *checkFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH|-]...",
		Short: "Say whether these releases would accept these manifests",
		Long: `Check gives the API server's verdict on manifests, offline: what
kubectl create --dry-run=server --validate=strict would answer on a default cluster.
With --against it also judges each change to what is already deployed.

It reads files, directories and, for - or no paths, standard input. What Flux, Argo CD,
Helm and kustomize would deploy is rendered first. What needs a download is an error
until kubelore fetch has run. What only a live cluster can tell is listed as unseen.

Flags win over KUBELORE_* variables, which win over the nearest .kubelore.yaml.
The exit status is 0 when clean, 1 for findings, and 2 when nothing could be checked.`,
		Example: `  kubelore check deploy/
  kubelore check deploy/ -k 1.29-1.34 --crds config/crd
  kubelore check charts/shop --values prod.yaml -k 1.32-1.34
  kubelore check . --baseline .kubelore-baseline.json -o github
  kubelore check . --against git:origin/main --apply server-side
  helm template ./chart | kubelore check -k 1.34 -o json`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runCheck(cmd, f, paths) },
	}
	f.judging.register(cmd)
	readingFlags(cmd, &f.Reading)
	a.kubeconfigFlag(cmd)
	flags := cmd.Flags()
	releasesFlag(cmd, &f.Releases)
	flags.StringVar(&f.Specs, "specs", "",
		"the OpenAPI `SOURCE` of a release that the catalog lacks; -k names it, by default the one after the latest")
	flags.StringVar(&f.Against, "against", "",
		"also judge each object as an update of what is deployed: the `SOURCE` git:REF, a file or directory, or cluster")
	flags.BoolVar(&f.NewOnly, "new-only", false, "leave out the findings that --against has too")
	f.apply = choiceFlag(cmd, "apply", "", "how objects reach the server",
		string(check.Create), string(check.ServerSide), string(check.ClientSide))
	*f.apply, flags.Lookup("apply").DefValue = "", "" // It is not known.
	flags.BoolVar(&f.Reading.SkipOthers, "skip-other-files", false, "skip a named file that holds no manifest, as in a directory")
	flags.BoolVar(&f.verbose, "verbose", false, "list every object, all that was skipped or not rendered, and the releases of operators that the input needs")
	flags.StringVar(&f.Baseline, "baseline", "", "a `FILE` of known findings, which are left out")
	flags.BoolVar(&f.WriteBaseline, "write-baseline", false, "record this run's findings in the --baseline file")
	f.output = outputFlag(cmd, a.checkFormats(f)...)
	f.failOn = choiceFlag(cmd, "fail-on", "", "exit with status 1 on findings at or above this severity", "error", "warning", "never")
	return cmd
}

func (a *app) checkFormats(f *checkFlags) []format[*finding.Result] {
	return []format[*finding.Result]{
		{"text", report.CheckText},
		jsonFormat[*finding.Result](),
		plainFormat("sarif", func(w io.Writer, r *finding.Result) error { return report.CheckSARIF(w, r, check.Rules()) }),
		plainFormat("junit", func(w io.Writer, r *finding.Result) error {
			return report.CheckJUnit(w, r, min(f.threshold(), finding.Error))
		}),
		githubFormat(a, plainFormat("github", report.CheckGitHub).write, report.CheckMarkdown,
			func(r *finding.Result) int { return len(r.Findings) }),
		plainFormat("gitlab", func(w io.Writer, r *finding.Result) error {
			return cmp.Or(report.CheckGitLab(w, r), report.UnseenText(a.rawStderr, r))
		}),
		{"markdown", report.CheckMarkdown},
	}
}

func (f *checkFlags) threshold() finding.Severity {
	threshold := finding.Error + 1
	_ = threshold.UnmarshalText([]byte(*f.failOn)) // "never" leaves it above all.
	return threshold
}

func (f *checkFlags) fails(findings []finding.Finding) bool {
	threshold := f.threshold()
	return slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity >= threshold })
}

// completeCheck fills in the options that follow from the flags.
func (a *app) completeCheck(cmd *cobra.Command, f *checkFlags) (err error) {
	a.completeReading(cmd, &f.Reading)
	f.Apply = check.Way(*f.apply)
	if !cmd.Flags().Changed("kubernetes-version") {
		f.Releases = "" // The latest release, though no cluster is known to run it.
	}
	f.Judging, err = a.judging(&f.judging)
	return err
}

func (a *app) runCheck(cmd *cobra.Command, f *checkFlags, paths []string) (err error) {
	if err := a.completeCheck(cmd, f); err != nil {
		return err
	}
	f.Paths, err = a.pathsOrStdin(paths)
	if err != nil {
		return err
	}
	options := report.Options{Color: a.colored(), All: f.verbose}
	stop := a.showProgress(f.Paths, &f.Reading)
	f.Env, f.OmitObjects = a.env(), !f.output.is("json", "junit") && !f.verbose
	var failed bool
	var writeErr error
	if f.output.is("text") {
		f.Overflow = func(findings []finding.Finding, targets finding.Releases) {
			failed = failed || f.fails(findings)
			writeErr = cmp.Or(writeErr, report.FindingsText(a.stdout, findings, targets, options))
		}
	}
	result, err := kubelore.Check(cmd.Context(), f.CheckOptions)
	stop()
	if err = cmp.Or(err, writeErr); err != nil {
		return err
	}
	if err := f.output.write(a.stdout, result, options); err != nil {
		return err
	}
	if failed || f.fails(result.Findings) {
		return errFindings
	}
	return nil
}
