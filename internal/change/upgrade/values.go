package upgrade

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/operators"
	sources "github.com/kubelore/kubelore/internal/source"
)

// addLostValues gives each value that is set for an operator's chart to the first step whose chart, if that is in the
// cache, no longer reads it.
func (s *schedule) addLostValues(ctx context.Context, o *Operator) {
	if o.problem.From == o.problem.To {
		return
	}
	var reported []finding.LostValue
	for _, chart := range o.Charts {
		if chart.Values == nil {
			continue
		}
		readerFor := sources.CachedValues(ctx, chart.Name)
		for i := range s.Steps {
			step := &s.Steps[i]
			if step.Moves != o.Operator.Name {
				continue
			}
			for _, lost := range lostValues(chart, readerFor(operators.Minor(step.To))) {
				isCovered := func(other finding.LostValue) bool { return other.File == lost.File && other.Path.Overlaps(lost.Path) }
				if !slices.ContainsFunc(reported, isCovered) {
					step.LostValues, reported = append(step.LostValues, lost), append(reported, lost)
				}
			}
		}
	}
}

// lostValues lists what is set for a chart and read by it, and not by a later chart, which may be nil.
func lostValues(chart *object.Chart, later object.ValueReader) (lost []finding.LostValue) {
	if later == nil {
		return nil
	}
	for path := range chart.Values.Paths() {
		if later.MayHave(path) {
			continue
		}
		for _, place := range chart.PlacesOf(path) {
			lost = append(lost, finding.LostValue{Chart: chart.Name, Path: path, File: place.File, Line: place.Line})
		}
	}
	return lost
}
