package kubelore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/explain"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/source"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// ExplainOptions are those of kubelore explain. The zero value looks through the built-in releases,
// and for a kind that Kubernetes does not have, those of the built-in operators.
type ExplainOptions struct {
	Specs      string   // a SOURCE to read in their place
	CRDs       []string // SOURCEs to read beside them; they come before the built-in operators
	APIVersion string   // by default the most stable
	Release    string   // of Kubernetes, of the kind's operator, or of Specs; by default the newest that has the field
	Depth      int      // levels of children to list: one by default, and none if negative
	Recursive  bool     // all levels, unless Depth is set
	Env        Env
}

// Explain describes a kind or a field, named like job or pod.spec.containers.resources, with its past.
func Explain(ctx context.Context, subject string, o ExplainOptions) (*report.Explanation, error) {
	request, err := o.find(ctx, subject)
	if err != nil {
		return nil, err
	}
	request.Depth = cmp.Or(o.Depth, 1)
	if o.Recursive {
		request.Depth = cmp.Or(o.Depth, math.MaxInt)
	}
	return new(explain.Field(request)), nil
}

// Search finds fields by a name, or a pattern like *Policy or tls.secretName. It looks in the most stable version of each
// kind, or only within a subject that is named as for [Explain]. To find nothing is an error.
func Search(ctx context.Context, pattern, subject string, o ExplainOptions) (*report.FieldSearch, error) {
	search, err := explain.NewSearch(pattern)
	if err != nil {
		return nil, &OptionError{"search", err}
	}
	if subject == "" {
		err = o.searchAll(ctx, search)
	} else {
		var request explain.Request
		request, err = o.find(ctx, subject)
		if err == nil {
			search.In(request.Kind, request.Path, request.Lore)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(search.Matches) == 0 {
		return nil, fmt.Errorf("no field matches %q%s", pattern, search.Hint(pattern))
	}
	return &report.FieldSearch{Pattern: pattern, Matches: search.Matches}, nil
}

func (o ExplainOptions) searchAll(ctx context.Context, search *explain.Search) error {
	snapshots, err := o.searched(ctx)
	if err != nil {
		return err
	}
	seen := map[[2]string]bool{}
	for _, snapshot := range explain.AsServed(snapshots) {
		lore, err := refdoc.LoreOf(snapshot, source.Shelf{})
		if err != nil {
			return err
		}
		kinds := slices.DeleteFunc(slices.Collect(snapshot.Spec.Kinds()), func(k *openapi.Kind) bool { return !lookup.InVersion(k, o.APIVersion) })
		for _, k := range explain.Preferred(kinds) {
			if name := [2]string{k.Group(), k.Name()}; !seen[name] {
				seen[name] = true
				search.In(k, "", lore)
			}
		}
	}
	return nil
}

// searched is one release of each source: of Kubernetes or Specs, of the CRDs, and then of the built-in operators.
func (o ExplainOptions) searched(ctx context.Context) (snapshots []history.Snapshot, err error) {
	opener, crds := o.Env.opener(), o.CRDs
	if o.Specs == "" && source.OperatorOf(o.Release) != nil {
		crds, o.Release = append(slices.Clip(crds), o.Release), ""
	}
	through, label, err := o.release()
	if err != nil {
		return nil, err
	}
	series, err := opener.SeriesOrCatalog(ctx, o.Specs, through)
	if err != nil {
		return nil, err
	}
	at, err := lookup.Labelled(series, cmp.Or(label, "latest"))
	if err != nil {
		return nil, err
	}
	snapshots = []history.Snapshot{series[at]}
	for _, name := range slices.Backward(crds) { // As for check, a later one wins.
		newest, err := opener.Newest(ctx, name)
		if err != nil {
			return nil, &OptionError{"crds", err}
		}
		snapshots = append(snapshots, newest)
	}
	for _, op := range operators.All() {
		isNamed := slices.ContainsFunc(crds, func(name string) bool { return source.OperatorOf(name) == op })
		if o.Specs == "" && !isNamed {
			snapshots = append(snapshots, history.Snapshot{Label: op.Name, Spec: operators.DocumentOf(op.Kinds(), op.Versions().Newest())})
		}
	}
	return snapshots, nil
}

// release is the one of Kubernetes that is asked for, if any, and the label to look for in a series.
func (o ExplainOptions) release() (through finding.Release, label string, err error) {
	if o.Release == "" || o.Specs != "" {
		return 0, o.Release, nil
	}
	set, err := specs.ParseReleases(o.Release)
	if err != nil {
		return 0, "", err
	}
	if set.Len() != 1 {
		return 0, "", fmt.Errorf("explain takes one release, not %s; kubelore history covers many", set)
	}
	return set.Newest(), set.String(), nil
}

func (o ExplainOptions) find(ctx context.Context, subject string) (explain.Request, error) {
	through, label, notKubernetes := o.release()
	if o.Specs == "" && strings.Contains(o.Release, "@") {
		o.CRDs = append(slices.Clip(o.CRDs), o.Release[:strings.IndexByte(o.Release, '@')])
	}
	series, fromCRDs, err := o.seriesOf(ctx, subject, through)
	if err != nil {
		return explain.Request{}, err
	}
	if isOperator := fromCRDs || o.Specs == "" && !catalog.IsKubernetes(series[0].Spec); isOperator && o.Release != "" {
		label, err = o.operatorLabel(series, o.Specs != "" || notKubernetes == nil)
	} else {
		err = notKubernetes
	}
	if err != nil {
		return explain.Request{}, err
	}
	series = explain.AsServed(series)
	match, at, err := lookup.At(subject, o.APIVersion, series, label)
	if err != nil {
		return explain.Request{}, err
	}
	lore, err := refdoc.LoreOf(series[at], source.Shelf{})
	return explain.Request{Series: series, At: at, Kind: match.Kind, Path: match.Path, OneVersion: match.OneVersion, Lore: lore}, err
}

// operatorLabel reads Release as one of an operator's. One that the operator lacks may be meant for Kubernetes, and then says nothing.
func (o ExplainOptions) operatorLabel(series []history.Snapshot, mayBeOfKubernetes bool) (string, error) {
	switch at, err := lookup.Labelled(series, o.Release); {
	case err == nil && o.Release != "latest":
		return series[at].Label, nil
	case mayBeOfKubernetes:
		return "", nil
	default:
		return "", &OptionError{"kubernetes-version", err}
	}
}

// seriesOf opens the CRDs only for what the releases cannot answer, so that a built-in kind needs no cluster or download.
func (o ExplainOptions) seriesOf(ctx context.Context, subject string, through finding.Release) (_ []history.Snapshot, fromCRDs bool, _ error) {
	opener := o.Env.opener()
	if len(o.CRDs) == 0 {
		series, err := opener.SeriesWith(ctx, subject, o.APIVersion, o.Specs, through)
		return series, false, err
	}
	own, err := opener.SeriesOrCatalog(ctx, o.Specs, through)
	if err != nil {
		return nil, false, err
	}
	if _, _, err := lookup.Newest(subject, o.APIVersion, explain.AsServed(own)); err == nil {
		return own, false, nil
	}
	for _, name := range slices.Backward(o.CRDs) { // As for check, a later one wins.
		series, err := opener.Series(ctx, name)
		if err != nil {
			return nil, false, &OptionError{"crds", err}
		}
		if _, err := lookup.Find(subject, o.APIVersion, lookup.Documents(series)...); err == nil {
			return series, true, nil
		}
	}
	if o.Specs != "" {
		return own, false, nil
	}
	series, err := opener.SeriesWith(ctx, subject, o.APIVersion, "", through)
	return series, false, err
}
