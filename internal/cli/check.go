package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/policy/baseline"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

type checkFlags struct {
	cluster                            clusterFlags
	input                              inputFlags
	releases, specs, baseline          string
	output, failOn                     *string
	verbose, allowEmpty, writeBaseline bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH|-]...",
		Short: "Say whether these releases would accept these manifests",
		Long: `Check gives the API server's verdict on manifests, offline: what
kubectl create --dry-run=server --validate=strict would answer on a default cluster.

It reads files, directories and, for - or no paths, standard input. A Helm chart or
a kustomization is rendered when you name it, and with --render wherever it is found.

Flags win over KUBELORE_* variables, which win over the nearest .kubelore.yaml.
The exit status is 0 when clean, 1 for findings, and 2 when nothing could be checked.`,
		Example: `  kubelore check deploy/
  kubelore check deploy/ -k 1.29-1.34 --crds config/crd
  kubelore check charts/shop --values prod.yaml -k 1.32-1.34
  kubelore check . --render --baseline .kubelore-baseline.json -o github
  helm template ./chart | kubelore check -k 1.34 -o json`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runCheck(cmd, &f, paths) },
	}
	f.cluster.register(cmd)
	f.input.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.releases, "kubernetes-version", "k", "latest", "the target `RELEASES`: 1.31, 1.29-1.34, a comma list, latest or all")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	flags.StringVar(&f.specs, "specs", "", "the OpenAPI `SOURCE` of a release that the catalog lacks; -k names it, by default the one after the latest")
	flags.BoolVar(&f.verbose, "verbose", false, "list every object and all that was skipped")
	flags.BoolVar(&f.allowEmpty, "allow-empty", false, "succeed when there is nothing to check")
	flags.StringVar(&f.baseline, "baseline", "", "a `FILE` of known findings, which are left out")
	flags.BoolVar(&f.writeBaseline, "write-baseline", false, "record this run's findings in the --baseline file")
	f.output = outputFlag(cmd, "text", "json", "sarif", "junit", "github", "gitlab", "markdown")
	f.failOn = choiceFlag(cmd, "fail-on", "", "exit with status 1 on findings at or above this severity", "error", "warning", "never")
	return cmd
}

func (a *app) runCheck(cmd *cobra.Command, f *checkFlags, paths []string) error {
	if f.writeBaseline && f.baseline == "" {
		return errors.New("--write-baseline needs the file's name: add --baseline .kubelore-baseline.json")
	}
	options, err := a.targetedOptions(cmd, f)
	if err != nil {
		return err
	}
	options.OmitObjects = *f.output != "json" && *f.output != "junit" && !f.verbose
	threshold := finding.Error + 1
	_ = threshold.UnmarshalText([]byte(*f.failOn)) // "never" leaves it above all.
	var failed, wantsBuild bool
	weigh := func(findings []finding.Finding) {
		failed = failed || slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Severity >= threshold })
		wantsBuild = wantsBuild || slices.ContainsFunc(findings, mayNeedBuild)
	}
	var writeErr error
	if *f.output == "text" && f.baseline == "" {
		options.Overflow = func(findings []finding.Finding) {
			weigh(findings)
			writeErr = cmp.Or(writeErr, report.FindingsText(a.stdout, findings, options.Targets, report.Options{Color: a.colored()}))
		}
	}
	checker, err := check.New(options)
	if err != nil {
		return err
	}
	found, err := a.inputs(cmd, &f.input, paths, options)
	if err != nil {
		return err
	}
	result, err := checker.Check(cmd.Context(), found.Inputs...)
	if err = cmp.Or(err, writeErr); err != nil {
		return err
	}
	if !f.allowEmpty {
		if err := nothingChecked(result); err != nil {
			return err
		}
	}
	if f.baseline != "" {
		if err := a.applyBaseline(f, result, found.Inputs); err != nil {
			return err
		}
	}
	if err := a.writeCheck(f, result, threshold); err != nil {
		return err
	}
	if weigh(result.Findings); !failed {
		return nil
	}
	if found.Unbuilt > 0 && !f.input.noRender && wantsBuild {
		a.remark("the files of kustomizations were checked one by one; if they only make sense together, pass --render")
	}
	return errFindings
}

// mayNeedBuild reports whether a finding is of a kind that kustomize's labels and patches often mend.
func mayNeedBuild(f finding.Finding) bool {
	return f.Rule == "missing-field" || f.Rule == "selector-mismatch" || f.Rule == "invalid-selector" || f.Rule == "unknown-volume"
}

func (a *app) remark(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, "kubelore: "+format+"\n", args...)
}

// nothingChecked is an error if a run met no object. One that was skipped on request counts.
func nothingChecked(result *finding.Result) error {
	if result.Summary.Objects > 0 || slices.ContainsFunc(result.Skipped, func(s finding.Skip) bool { return s.Kind != "" }) {
		return nil
	}
	skipped := ""
	if n := len(result.Skipped); n > 0 {
		skipped = fmt.Sprintf(" (skipped %d, such as %q: %s)", n, result.Skipped[0].File, result.Skipped[0].Reason)
	}
	return fmt.Errorf("found no manifest to check%s; pass --allow-empty if that is expected", skipped)
}

func (a *app) applyBaseline(f *checkFlags, result *finding.Result, inputs []check.Input) (err error) {
	var known *baseline.Baseline
	if f.writeBaseline {
		known, err = baseline.Write(f.baseline, result.Findings)
	} else {
		known, err = baseline.Read(f.baseline)
	}
	if err != nil {
		return err
	}
	var read []string
	for i := range inputs {
		if inputs[i].Skip == "" {
			read = append(read, inputs[i].Name)
		}
	}
	if fixed := known.Apply(result, read); f.writeBaseline {
		a.remark("wrote %s; known findings: %d", f.baseline, known.Len())
	} else if fixed > 0 {
		a.remark("findings in %s that no longer occur: %d; drop them with --write-baseline", f.baseline, fixed)
	}
	return nil
}

func (a *app) writeCheck(f *checkFlags, result *finding.Result, threshold finding.Severity) error {
	options := report.Options{Color: a.colored(), All: f.verbose}
	switch *f.output {
	case "json":
		return report.JSON(a.stdout, result)
	case "sarif":
		return report.CheckSARIF(a.stdout, result, check.Rules())
	case "junit":
		return report.CheckJUnit(a.stdout, result, min(threshold, finding.Error))
	case "github":
		return report.CheckGitHub(a.stdout, result)
	case "gitlab":
		return report.CheckGitLab(a.stdout, result)
	case "markdown":
		return report.CheckMarkdown(a.stdout, result, options)
	}
	return report.CheckText(a.stdout, result, options)
}

// targetedOptions reads -k. With --specs it may name a release that the catalog lacks: the newest that it names is the file's.
func (a *app) targetedOptions(cmd *cobra.Command, f *checkFlags) (options check.Options, err error) {
	var targets finding.Releases
	switch {
	case f.specs == "":
		targets, err = specs.ParseReleases(f.releases)
	case f.releases == "latest":
		targets = (specs.Latest() + 1).Set()
	default:
		targets, err = finding.ParseReleases(f.releases)
	}
	if err != nil {
		return options, a.blame("kubernetes-version", err)
	}
	if options, err = a.checkOptions(cmd, &f.cluster, targets); err != nil || f.specs == "" {
		return options, err
	}
	options.SpecsRelease = targets.Newest()
	if options.Specs, err = (&source.Opener{Stdin: a.stdin, Notes: a.stderr}).Open(cmd.Context(), f.specs); err != nil {
		return options, a.blame("specs", err)
	}
	return options, nil
}
