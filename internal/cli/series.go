package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

// sourceFlags adds --kubeconfig, and returns the opener that it sets up.
func (a *app) sourceFlags(cmd *cobra.Command) *source.Opener {
	opener := &source.Opener{Stdin: a.stdin, Notes: a.stderr}
	cmd.Flags().StringVar(&opener.Kubeconfig, "kubeconfig", "", "the kubeconfig for a cluster source")
	return opener
}

// kindFlags are the flags of the commands that take KIND[.field.path].
type kindFlags struct {
	opener            *source.Opener
	specs, apiVersion string
}

func (a *app) addKindFlags(cmd *cobra.Command) *kindFlags {
	f := &kindFlags{opener: a.sourceFlags(cmd)}
	cmd.Flags().StringVar(&f.specs, "specs", "", "a SOURCE to read in place of the built-in releases")
	cmd.Flags().StringVar(&f.apiVersion, "api-version", "", "the group and version of the kind; by default the most stable")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("want one KIND[.field.path], such as: " + cmd.CommandPath() + " job.spec.suspend")
		}
		return nil
	}
	cmd.ValidArgsFunction = f.completeKind
	_ = cmd.RegisterFlagCompletionFunc("api-version", f.completeAPIVersion)
	return f
}

// series is --specs, or the catalog up to the latest release or to a later one that was asked for.
func (f *kindFlags) series(ctx context.Context, through finding.Release) ([]history.Snapshot, error) {
	if f.specs != "" {
		return f.opener.Series(ctx, f.specs)
	}
	var series []history.Snapshot
	for r := range (specs.Releases() & finding.Span(0, max(specs.Latest(), through))).All() {
		doc, err := specs.Document(r)
		if err != nil {
			return nil, err
		}
		series = append(series, history.Snapshot{Label: r.String(), Spec: doc})
	}
	return series, nil
}

func documents(series []history.Snapshot) []*openapi.Document {
	var docs []*openapi.Document
	for _, snapshot := range series {
		docs = append(docs, snapshot.Spec)
	}
	return docs
}

// findKind is lookup.Find with the catalog's short names, which OpenAPI files lack.
func findKind(query, apiVersion string, docs ...*openapi.Document) (lookup.Match, error) {
	match, err := lookup.Find(query, apiVersion, docs...)
	unknown, ok := errors.AsType[*lookup.UnknownKindError](err)
	if !ok {
		return match, err
	}
	for r := range specs.Releases().All() {
		doc, docErr := specs.Document(r)
		if docErr != nil {
			return match, docErr
		}
		for k := range doc.Kinds() {
			if !slices.Contains(k.ShortNames(), strings.ToLower(unknown.Name)) {
				continue
			}
			if match, retryErr := lookup.Find(k.Name()+query[len(unknown.Name):], apiVersion, docs...); !errors.As(retryErr, new(*lookup.UnknownKindError)) {
				return match, retryErr
			}
		}
	}
	return match, err
}

// newestWith is the place of the last snapshot whose version of the kind has the path, or -1.
func newestWith(series []history.Snapshot, match lookup.Match) int {
	for i, snapshot := range slices.Backward(series) {
		if kind := snapshot.Spec.Kind(match.Kind.APIVersion(), match.Kind.Name()); kind != nil {
			if field, _, _ := kind.Schema().Find(match.Path); field != nil {
				return i
			}
		}
	}
	return -1
}

// pulled is the user's cache. Without a home directory nothing has been pulled, which only specs pull needs to say.
func pulled() source.Cache {
	cache, _ := source.UserCache()
	return cache
}
