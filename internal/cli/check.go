package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// clusterFlags describe the cluster beyond its release. They are shared by check and upgrade.
type clusterFlags struct {
	crds, featureGates, runtimeConfig []string
	ignoreMissingSchemas              bool
}

func (f *clusterFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.crds, "crds", nil, "a `SOURCE` of CRDs for custom resources; may be repeated")
	flags.StringSliceVar(&f.featureGates, "feature-gates", nil, "`Gate=true|false` pairs, as on kube-apiserver")
	flags.StringSliceVar(&f.runtimeConfig, "runtime-config", nil, "`group/version=true|false` pairs, as on kube-apiserver")
	flags.BoolVar(&f.ignoreMissingSchemas, "ignore-missing-schemas", false, "count custom resources without a CRD as not checked, and do not fail on them")
}

func (a *app) checkOptions(cmd *cobra.Command, f *clusterFlags) (options check.Options, err error) {
	options.IgnoreMissingSchemas = f.ignoreMissingSchemas
	if options.FeatureGates, err = switches("--feature-gates", f.featureGates, false); err != nil {
		return options, err
	}
	if options.RuntimeConfig, err = switches("--runtime-config", f.runtimeConfig, true); err != nil {
		return options, err
	}
	opener := source.Opener{Stdin: a.stdin, Notes: a.stderr}
	var docs []*openapi.Document
	for _, name := range f.crds {
		doc, err := opener.Open(cmd.Context(), name)
		if err != nil {
			return options, fmt.Errorf("--crds: %w", err)
		}
		if !slices.ContainsFunc(slices.Collect(doc.Kinds()), (*openapi.Kind).Custom) {
			return options, fmt.Errorf("--crds: %s holds no CustomResourceDefinition", name)
		}
		docs = append(docs, doc)
	}
	options.CRDs = openapi.Merge(docs...)
	return options, nil
}

// switches reads key=true|false pairs. Where bare is allowed, a key alone means true.
func switches(flag string, pairs []string, bare bool) (map[string]bool, error) {
	settings := map[string]bool{}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if bare && value == "" {
			on, err = true, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %q must end in =true or =false", flag, pair)
		}
		settings[strings.TrimSpace(key)] = on
	}
	return settings, nil
}

type checkFlags struct {
	clusterFlags
	releases, specs     string
	output, failOn      *string
	verbose, allowEmpty bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH|-]...",
		Short: "Say whether these releases would accept these manifests",
		Long: `Check gives the API server's verdict on manifests, offline: what
kubectl create --dry-run=server --validate=strict would answer on a default cluster.

It reads files, directories and, for - or no paths, standard input.`,
		Example: `  kubelore check deploy/
  kubelore check deploy/ -k 1.29-1.34 --crds config/crd
  helm template ./chart | kubelore check -k 1.34 -o json`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.runCheck(cmd, &f, paths) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.releases, "kubernetes-version", "k", "latest", "the target `RELEASES`: 1.31, 1.29-1.34, a comma list, latest or all")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	flags.StringVar(&f.specs, "specs", "", "the OpenAPI `SOURCE` of a release that the catalog lacks; -k names it, by default the one after the latest")
	flags.BoolVar(&f.verbose, "verbose", false, "list every object and every skipped document")
	flags.BoolVar(&f.allowEmpty, "allow-empty", false, "succeed when there is nothing to check")
	f.output = outputFlag(cmd, "text", "json")
	f.failOn = choiceFlag(cmd, "fail-on", "", "exit with status 1 on findings at or above this severity", "error", "warning", "never")
	return cmd
}

func (a *app) runCheck(cmd *cobra.Command, f *checkFlags, paths []string) error {
	options, err := a.checkOptions(cmd, &f.clusterFlags)
	if err != nil {
		return err
	}
	if err := a.chooseTargets(cmd, f, &options); err != nil {
		return err
	}
	options.OmitObjects = *f.output == "text" && !f.verbose
	checker, err := check.New(options)
	if err != nil {
		return err
	}
	inputs, err := a.inputs(paths)
	if err != nil {
		return err
	}
	result, err := checker.Check(cmd.Context(), inputs...)
	if err != nil {
		return err
	}
	if result.Summary.Objects == 0 && !f.allowEmpty {
		return errors.New("found no manifest to check; pass --allow-empty if that is expected")
	}
	if *f.output == "json" {
		err = report.JSON(a.stdout, result)
	} else {
		err = report.CheckText(a.stdout, result, report.Options{Color: a.colored(), All: f.verbose})
	}
	var threshold finding.Severity
	if err == nil && threshold.UnmarshalText([]byte(*f.failOn)) == nil &&
		slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.Severity >= threshold }) {
		return errFindings
	}
	return err
}

// chooseTargets reads -k. With --specs it may name a release that the catalog lacks: the newest that it names is the file's.
func (a *app) chooseTargets(cmd *cobra.Command, f *checkFlags, options *check.Options) (err error) {
	if f.specs == "" {
		options.Targets, err = specs.ParseReleases(f.releases)
		return err
	}
	if options.Specs, err = (&source.Opener{Stdin: a.stdin, Notes: a.stderr}).Open(cmd.Context(), f.specs); err != nil {
		return fmt.Errorf("--specs: %w", err)
	}
	if f.releases != "latest" {
		options.Targets, err = finding.ParseReleases(f.releases)
		options.SpecsRelease = options.Targets.Newest()
	}
	return err
}
