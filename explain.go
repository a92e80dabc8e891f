package kubelore

import (
	"cmp"
	"context"
	"fmt"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input/source"
	"github.com/kubelore/kubelore/internal/reference/explain"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/report"
	"github.com/kubelore/kubelore/specs"
)

// ExplainOptions are those of kubelore explain. The zero value looks through the built-in releases,
// and for a kind that Kubernetes does not have, those of the built-in operators.
type ExplainOptions struct {
	Specs      string // a SOURCE to read in their place
	APIVersion string // by default the most stable
	Release    string // one of the series; by default the newest that has the field
	Depth      int    // levels of children to list: one by default, and none if negative
	Env        Env
}

// Explain describes a kind or a field, named like job or pod.spec.containers.resources, with its past.
func Explain(ctx context.Context, subject string, o ExplainOptions) (*report.Explanation, error) {
	var through finding.Release
	if o.Release != "" && o.Specs == "" {
		set, err := specs.ParseReleases(o.Release)
		if err != nil {
			return nil, err
		}
		if set.Len() != 1 {
			return nil, fmt.Errorf("explain takes one release, not %s; kubelore history covers many", set)
		}
		through, o.Release = set.Newest(), set.String()
	}
	series, err := o.Env.opener().SeriesWith(ctx, subject, o.APIVersion, o.Specs, through)
	if err != nil {
		return nil, err
	}
	if o.Specs == "" && !catalog.IsKubernetes(series[0].Spec) {
		o.Release = "" // One of Kubernetes says nothing about an operator.
	}
	match, at, err := lookup.At(subject, o.APIVersion, series, o.Release)
	if err != nil {
		return nil, err
	}
	lore, err := refdoc.LoreOf(series[at], source.Shelf{})
	if err != nil {
		return nil, err
	}
	request := explain.Request{Series: series, At: at, Kind: match.Kind, Path: match.Path, Depth: cmp.Or(o.Depth, 1), Lore: lore}
	return new(explain.Field(request)), nil
}
