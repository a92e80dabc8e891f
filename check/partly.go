package check

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// recordPartlyChecked names an object that meets CEL rules which the catalog cannot state.
func (r *run) recordPartlyChecked(o *outcome) {
	missing := o.custom.missing
	if len(missing.Fields) == 0 {
		return
	}
	r.result.Summary.PartlyChecked++
	r.result.PartlyChecked = append(r.result.PartlyChecked, finding.PartlyChecked{
		File: o.object.File, Line: o.object.Line, Kind: o.object.Kind, Namespace: o.object.Namespace, Name: o.object.Name,
		Fields: slices.Sorted(slices.Values(missing.Fields)), Pull: missing.Pull,
	})
}
