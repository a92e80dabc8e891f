package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/policy/config"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/report"
)

// diffFlags are the flags of diff that decide what is compared.
type diffFlags struct {
	opener           *source.Opener
	kinds, manifests []string
	apiVersion       string
}

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Compare two releases or two sets of CRDs, and prove what breaks",
		Long: `Compare two releases or two sets of CRDs, and prove what breaks.

OLD and NEW are each a release (1.34), a file, a directory, - for stdin, a URL,
git:REF:PATH or cluster[:CONTEXT].`,
		Example: `  kubelore diff 1.33 1.34 --kind job
  kubelore diff git:main:config/crd config/crd --fail-on breaking
  kubelore diff cluster config/crd --kind backup --manifests deploy/`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("want OLD and NEW, such as: kubelore diff 1.33 1.34")
			}
			return nil
		},
		ValidArgsFunction: completeSource,
	}
	flags := &diffFlags{opener: a.sourceFlags(cmd)}
	cmd.Flags().StringSliceVar(&flags.kinds, "kind", nil, "compare only these kinds")
	cmd.Flags().StringVar(&flags.apiVersion, "api-version", "", "compare only this group and version")
	cmd.Flags().StringArrayVar(&flags.manifests, "manifests", nil, "a file or directory of objects to try against both sides")
	failOn := choiceFlag(cmd, "fail-on", "", "exit with 1 at or above this impact", "none", "breaking", "review")
	output := outputFlag(cmd, "text", "json", "markdown", "sarif", "github")
	all := cmd.Flags().Bool("all", false, "list changes of wording, and cut nothing short")
	_ = cmd.RegisterFlagCompletionFunc("kind", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		from := kindFlags{opener: flags.opener}
		if len(args) > 0 {
			from.specs = args[len(args)-1]
		}
		return kindNames(from.completionDocuments(cmd), typed), cobra.ShellCompDirectiveNoFileComp
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("fail-on") {
			*failOn = cmp.Or(a.config.Diff.FailOn, *failOn)
		}
		result, err := flags.compare(cmd.Context(), args[0], args[1], a.config)
		if err != nil {
			return err
		}
		if err := a.writeDiff(result, *output, report.Options{Color: a.colored(), All: *all}); err != nil {
			return err
		}
		broken := result.Count(diff.Breaking) > 0 ||
			result.Manifests != nil && slices.ContainsFunc(result.Manifests.Casualties, func(c diff.Casualty) bool { return !c.Accepted })
		if *failOn != "none" && broken || *failOn == "review" && result.Count(diff.Review) > 0 {
			return errFindings
		}
		return nil
	}
	return cmd
}

func (f *diffFlags) compare(ctx context.Context, oldSource, newSource string, settings config.Config) (diff.Result, error) {
	before, err := f.opener.Newest(ctx, oldSource)
	if err != nil {
		return diff.Result{}, err
	}
	after, err := f.opener.Newest(ctx, newSource)
	if err != nil {
		return diff.Result{}, err
	}
	chosen, err := f.selection(before, after)
	if err != nil {
		return diff.Result{}, err
	}
	changes := slices.DeleteFunc(diff.Documents(before.Spec, after.Spec), func(c diff.Change) bool {
		return !chosen[[2]string{c.APIVersion, c.Kind}] && (c.NewKind == nil || !chosen[[2]string{c.APIVersion, c.NewKind.Name()}])
	})
	if source.IsRelease(oldSource) && source.IsRelease(newSource) {
		shelf := wordingShelf{}
		for i := range changes {
			if err := shelf.reword(&changes[i], before.Label, after.Label); err != nil {
				return diff.Result{}, err
			}
		}
	}
	judge := &compat.Judge{Before: before.Spec, After: after.Spec}
	result := diff.Result{Old: before.Label, New: after.Label}
	if result.Changes, err = judge.Verdicts(ctx, changes); err != nil {
		return result, err
	}
	result.Stale = compat.Accept(result.Changes, settings, func(kind string) bool { return f.covers(kind, chosen, before, after) })
	if len(f.manifests) > 0 {
		result.Manifests, err = f.tryManifests(ctx, judge, chosen, result.Changes)
	}
	return result, err
}

// selection is the API versions and kinds to compare.
func (f *diffFlags) selection(before, after history.Snapshot) (map[[2]string]bool, error) {
	chosen := map[[2]string]bool{}
	var names []lookup.Match
	for _, name := range f.kinds {
		match, err := findKind(name, f.apiVersion, before.Spec, after.Spec)
		if err != nil {
			return nil, err
		}
		if match.Path != "" {
			return nil, fmt.Errorf("--kind %s: want a kind, without a field path", name)
		}
		names = append(names, match)
	}
	for _, side := range []history.Snapshot{before, after} {
		for k := range side.Spec.Kinds() {
			named := slices.ContainsFunc(names, func(m lookup.Match) bool { return m.Kind.Name() == k.Name() && m.Kind.Group() == k.Group() })
			if (named || len(names) == 0) && (f.apiVersion == "" || f.apiVersion == k.APIVersion() || f.apiVersion == k.Version()) {
				chosen[[2]string{k.APIVersion(), k.Name()}] = true
			}
		}
	}
	if len(chosen) == 0 && f.apiVersion != "" {
		return nil, fmt.Errorf("neither side has the API version %q", f.apiVersion)
	}
	if len(chosen) == 0 {
		return nil, errors.New("neither side defines a kind, so there is nothing to compare")
	}
	return chosen, nil
}

// covers reports whether this comparison would have met the breaks of a kind. One that is nowhere is covered by any
// whole comparison of CRDs, so that a misspelt or retired entry shows.
func (f *diffFlags) covers(kind string, chosen map[[2]string]bool, before, after history.Snapshot) bool {
	if f.apiVersion != "" {
		return false
	}
	for _, side := range []history.Snapshot{before, after} {
		for k := range side.Spec.Kinds() {
			if k.Name() == kind && chosen[[2]string{k.APIVersion(), kind}] || k.Custom() && len(f.kinds) == 0 {
				return true
			}
		}
	}
	return false
}

func (a *app) writeDiff(result diff.Result, format string, opts report.Options) error {
	switch format {
	case "json":
		return report.JSON(a.stdout, result)
	case "markdown":
		return report.DiffMarkdown(a.stdout, result, opts)
	case "text":
		return report.DiffText(a.stdout, result, opts)
	}
	for i := range result.Changes {
		result.Changes[i].File = source.WorkTreePath(result.Changes[i].File)
	}
	if format == "sarif" {
		return report.DiffSARIF(a.stdout, result, opts)
	}
	return report.DiffGitHub(a.stdout, result, opts)
}
