package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/explain"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain KIND[.field.path]",
		Short: "Describe a kind or a field, with its past",
		Example: `  kubelore explain pod.spec.containers.restartPolicy
  kubelore explain deploy.spec.strategy -k 1.29 --depth 2
  kubelore explain backup.spec --specs config/crd`,
	}
	flags := a.addKindFlags(cmd)
	output := outputFlag(cmd, "text", "json")
	target := cmd.Flags().StringP("kubernetes-version", "k", "", "the release, or with --specs one of the series; by default the newest that has the field")
	depth := cmd.Flags().Int("depth", 1, "levels of children to list")
	all := cmd.Flags().Bool("all", false, "give children their whole descriptions")
	_ = cmd.RegisterFlagCompletionFunc("kubernetes-version", completeReleases)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *depth < 0 {
			return errors.New("--depth must be 0 or more")
		}
		request, err := flags.locate(cmd.Context(), args[0], *target)
		if err != nil {
			return err
		}
		if request.Depth = *depth; request.Kind.File() == "" {
			if request.Wording, err = (wordingShelf{}).book(request.Series[request.At].Label); err != nil {
				return err
			}
		}
		if *output == "json" {
			return report.JSON(a.stdout, explain.Field(request))
		}
		return report.ExplainText(a.stdout, explain.Field(request), report.Options{Color: a.colored(), All: *all})
	}
	return cmd
}

// locate finds a field in the target release, or in the newest that has it.
func (f *kindFlags) locate(ctx context.Context, query, target string) (explain.Request, error) {
	var release finding.Release
	if target != "" && f.specs == "" {
		set, err := specs.ParseReleases(target)
		if err != nil {
			return explain.Request{}, err
		}
		if set.Len() != 1 {
			return explain.Request{}, fmt.Errorf("explain takes one release, not %s; kubelore history covers many", set)
		}
		release, target = set.Newest(), set.String()
	}
	series, err := f.series(ctx, release)
	if err != nil {
		return explain.Request{}, err
	}
	if target != "" {
		return f.locateIn(series, query, target)
	}
	match, err := findKind(query, f.apiVersion, documents(series)...)
	if err != nil {
		return explain.Request{}, err
	}
	at := newestWith(series, match)
	if at < 0 {
		_, err := lookup.Field(match.Kind, match.Path)
		return explain.Request{}, err
	}
	return explain.Request{Series: series, At: at, Kind: series[at].Spec.Kind(match.Kind.APIVersion(), match.Kind.Name()), Path: match.Path}, nil
}

func (f *kindFlags) locateIn(series []history.Snapshot, query, target string) (explain.Request, error) {
	at, err := snapshotNamed(series, target)
	if err != nil {
		return explain.Request{}, err
	}
	match, err := findKind(query, f.apiVersion, series[at].Spec)
	if err == nil {
		if _, err = lookup.Field(match.Kind, match.Path); err == nil {
			return explain.Request{Series: series, At: at, Kind: match.Kind, Path: match.Path}, nil
		}
	} else if elsewhere, otherErr := findKind(query, f.apiVersion, documents(series)...); otherErr == nil {
		match = elsewhere
	}
	// It may be spelt right, and belong to other releases.
	if match.Kind == nil || newestWith(series, match) < 0 || newestWith(series[at:at+1], match) == 0 {
		return explain.Request{}, err
	}
	h := history.Of(series, match.Kind.APIVersion(), match.Kind.Name(), match.Path)
	life := "it first appears in " + h.Since
	if newestWith(series, match) < at {
		life = "it was removed in " + h.Removed
	} else if newestWith(series[:at], match) >= 0 {
		life = "it is in earlier and later ones"
	}
	return explain.Request{}, fmt.Errorf("%s %s%s is not in %s; %s", h.APIVersion, h.Kind, h.Path, series[at].Label, life)
}

func snapshotNamed(series []history.Snapshot, target string) (int, error) {
	if target == "latest" {
		return len(series) - 1, nil
	}
	var labels []string
	for i, snapshot := range series {
		if strings.TrimPrefix(snapshot.Label, "v") == strings.TrimPrefix(target, "v") {
			return i, nil
		}
		labels = append(labels, snapshot.Label)
	}
	if release, err := finding.ParseRelease(target); err == nil && slices.Contains(labels, release.String()) {
		return slices.Index(labels, release.String()), nil
	}
	return 0, fmt.Errorf("--specs has no release %q; it has %s", target, strings.Join(labels, ", "))
}
