package check

import (
	"slices"

	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// judgeAsOperator applies what the operator's webhook and controller refuse, whichever CRD has judged the object.
// With old, it judges the change from that object.
func (r *customResource) judgeAsOperator(old *tree.Node) {
	if r.crd == nil {
		return
	}
	// A series that cannot be read has been reported, or does not bear on the verdict.
	kinds, _ := r.kindsIn(slices.Concat(r.operators().Named(r.group), r.operators().Unnamed(r.group)))
	kind := firstOperator(kinds)
	if kind == nil {
		return
	}
	refusing := resource.ByOperator(r.j, kind, old)
	if kind.Series == r.series && old == nil {
		r.accepted, r.nearest = r.accepted.Without(refusing), r.nearest.Without(refusing)
	}
}
