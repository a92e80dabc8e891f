package check

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// Operators says which releases of which operators a cluster may run.
type Operators lineage.Known

// NewOperators is the built-in catalog, with pins like keda@2.14 or keda@2.10..2.17. Every release of a pin must
// accept an object. For any other operator one release is enough.
func NewOperators(pins ...string) (*Operators, error) {
	known := lineage.New(true, nil)
	for _, text := range pins {
		pin, err := operators.ParsePin(text)
		if err == nil {
			_, _, err = known.Pin(pin)
		}
		if err != nil {
			return nil, err
		}
	}
	return (*Operators)(known), nil
}

func (c *Checker) operators() *lineage.Known { return (*lineage.Known)(c.options.Operators) }

// kindsIn finds the object's kind in each of the series that has it.
func (r *customResource) kindsIn(all []*lineage.Series) (kinds []*lineage.Kind, err error) {
	for _, series := range all {
		kind, err := series.Kind(r.group, r.kind)
		if err != nil {
			return nil, r.unusable(err)
		}
		if kind != nil {
			kinds = append(kinds, kind)
		}
	}
	return kinds, nil
}

func firstOperator(kinds []*lineage.Kind) *lineage.Kind {
	if i := slices.IndexFunc(kinds, func(k *lineage.Kind) bool { return k.Series.Operator != nil }); i >= 0 {
		return kinds[i]
	}
	return nil
}

// byNamedOperator keeps to the channel that was named, and only points at another that would do.
func (r *customResource) byNamedOperator(ctx context.Context, kind *lineage.Kind) (checked bool, err error) {
	survey, err := resource.NewSurvey(ctx, r.j, kind)
	if err != nil {
		return false, r.unusable(err)
	}
	checked = r.bySurvey(survey)
	if checked && kind.Series.Overrides {
		resource.ReportChanges(r.j, kind.Series)
	}
	if survey.Clean() || survey.BreaksRules() {
		return checked, nil
	}
	channels, _ := r.kindsIn(r.operators().Unnamed(r.group)) // It is only for a hint.
	for _, channel := range channels {
		other, err := resource.NewSurvey(ctx, r.j, channel)
		if err != nil || !channel.Series.IsChannelOf(kind.Series) || !other.Accepted.Has(kind.Series.Latest()) {
			continue
		}
		for _, f := range r.j.Faults {
			if f.Affects != "" {
				f.Explain("%s@%s takes the object.", channel.Series.Name, kind.Series.Latest())
			}
		}
	}
	return checked, nil
}

// byCatalog judges by the standard channel, unless the object is more at home in another.
func (r *customResource) byCatalog(ctx context.Context, channels []*lineage.Kind) (checked bool, err error) {
	for _, named := range r.operators().Named(r.group) {
		if other := channels[0].Series; named.IsChannelOf(other) {
			typeField(r.j, "kind").ReportSentence(rule.APIUnknown,
				"%s has no %s; it is in %s", named.Name, r.kind, other.Name)
			return true, nil
		}
	}
	var best *resource.Survey
	for _, kind := range channels {
		survey, err := resource.NewSurvey(ctx, r.j, kind)
		if err != nil {
			return false, r.unusable(err)
		}
		if best == nil || survey.Beats(best) {
			best = survey
		}
		if best.Clean() {
			break
		}
	}
	return r.bySurvey(best), nil
}

func (r *customResource) bySurvey(survey *resource.Survey) (checked bool) {
	r.note(survey)
	if !survey.Served() {
		checked = survey.ReportUnserved()
		if !checked {
			r.reportNewerThan(r.series)
		}
		return checked
	}
	survey.Report()
	r.crd = survey.Current
	r.isNamespaced = survey.Namespaced()
	kind := r.kind
	if survey.Kind.IsFreelyNamed() {
		kind = builtin.FreelyNamed
	}
	r.judgeMetadata(r.j, kind, r.isNamespaced)
	r.transitions, r.missing = survey.RulesNotRun()
	return true
}

// noteRange adds, for a CRD that is the newest of a directory's series, which of its releases take the object.
func (r *customResource) noteRange(ctx context.Context, d *definition, named []*lineage.Kind) {
	doc, _ := d.kinds() // It has been read.
	for _, kind := range named {
		newest := kind.In(kind.Series.Latest())
		if newest == nil || kind.Series.Operator != nil || doc.Kind(newest.APIs[0].APIVersion(), r.kind) != newest.APIs[0] {
			continue
		}
		// An old CRD that cannot be used does not bear on the verdict.
		if survey, err := resource.NewSurvey(ctx, r.j, kind); err == nil {
			r.note(survey)
		}
		return
	}
}
