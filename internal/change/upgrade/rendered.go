package upgrade

import "github.com/kubelore/kubelore/finding"

// TakeFixes gives the report on what some files deploy the fixes of the report on the files themselves.
func TakeFixes(deployed, files *finding.Upgrade) {
	type place struct {
		file, kind string
		index      int
	}
	fixed := map[place]*finding.Outlook{}
	for i := range files.Objects {
		if o := &files.Objects[i]; o.Fix != nil && o.Fix.Refused == "" {
			fixed[place{o.File, o.Kind, o.Index}] = o
		}
	}
	for i := range deployed.Objects {
		o := &deployed.Objects[i]
		if own := fixed[place{o.File, o.Kind, o.Index}]; own != nil && (own.Fix.Applied || o.Fix != nil) {
			o.Fix, o.StaysBroken = own.Fix, own.StaysBroken || own.Fix.Applied && o.BlockedFrom != 0
		}
	}
	deployed.Patch, deployed.Written = files.Patch, files.Written
}
