package upgrade

import (
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
)

// TakeFixes gives the report on what some files deploy the fixes of the report on the files themselves.
func TakeFixes(deployed, files *finding.Upgrade) {
	type place struct {
		file, kind string
		index      int
	}
	fixed := map[place]*finding.Outlook{}
	for i := range files.Objects {
		if o := &files.Objects[i]; o.Fix != nil {
			fixed[place{o.File, o.Kind, o.Index}] = o
		}
	}
	for i := range deployed.Objects {
		o := &deployed.Objects[i]
		if own := fixed[place{o.File, o.Kind, o.Index}]; own != nil && (own.Fix.Applied || o.Fix != nil) {
			o.Fix, o.Guide, o.StaysBroken = own.Fix, own.Guide, own.StaysBroken || own.Fix.Applied && o.BlockedFrom != 0
		}
	}
	deployed.Patch, deployed.Written = files.Patch, files.Written
}

// HasRenderedFixes reports whether something was rendered, and any object has a fix, which what was rendered may refer to.
func (p *Plan) HasRenderedFixes() bool {
	return slices.ContainsFunc(p.Deployment.Renderings, func(r *object.Rendering) bool { return len(r.Objects)+len(r.Failures) > 0 }) &&
		slices.ContainsFunc(p.Report.Objects, func(o finding.Outlook) bool { return o.Fix != nil })
}
