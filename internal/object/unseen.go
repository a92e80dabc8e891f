package object

import (
	"cmp"
	"slices"

	"github.com/kubelore/kubelore/finding"
)

// Unseen lists what would be deployed and was not rendered, for a reason that is not a fault of the input.
// What several environments lack alike is listed once.
func (d *Deployment) Unseen() []finding.Unseen {
	type key struct {
		Position
		name, reason string
	}
	unseen, places := []finding.Unseen{}, map[key]int{}
	for _, r := range d.Renderings {
		for _, f := range r.Failures {
			if r.Scope == ReportNone || d.IsExcluded(f.Place.Path) || f.Cause != Missing && f.Cause != Unknowable {
				continue
			}
			place, name := f.Place, ""
			if r.By != nil {
				place, name = r.By.Home, r.By.Name
			}
			at := key{place.Position(), name, f.Err.Error()}
			if _, known := places[at]; !known {
				places[at] = len(unseen)
				unseen = append(unseen, finding.Unseen{
					File: place.File, Line: place.Line, What: cmp.Or(r.Deployer, "file"), Name: name, Reason: at.reason,
					Flag: f.Remedy.Flag, Remedy: f.Remedy.Action,
				})
			}
			if names := &unseen[places[at]].Environments; !slices.Contains(*names, r.Environment.Name) {
				*names = append(*names, r.Environment.Name)
				slices.Sort(*names)
			}
		}
	}
	return unseen
}
