package object

import (
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Trace moves a finding from a position in the object's text to the place where its cause was written.
// It returns false if a comment ignores the finding, or if the finding could go away once what is unknown is known.
func (o *Object) Trace(f *finding.Finding) (place Place, keep bool) {
	if o.document.ignores(f.Rule, f.Line) {
		return o.Home, false
	}
	if !o.made {
		f.Source = manifest.CommentsOf(o.document.chunk).Source()
		return o.Home, true
	}
	spot := o.spotOf(f)
	if o.mayBeResolved(f, spot) {
		return o.Home, false
	}
	place = o.Locate(spot)
	f.Origin, f.Origin.Shared, f.Source, f.Snippet.Rendered = o.Origin, place.Shared, o.Source, true
	place.Move(f)
	return place, !place.Ignores(f.Rule) && !o.Home.document.ignores(f.Rule, 0)
}

func (o *Object) spotOf(f *finding.Finding) Spot {
	way := o.Root().Follow(f.Path)
	spot := Spot{Node: o.Root(), Missing: f.Path[len(way):]}
	if len(way) > 0 {
		spot.Node = way[len(way)-1]
		spot.AtKey = int(spot.Node.KeyLine) == f.Line && int(spot.Node.KeyColumn) == f.Column
	}
	return spot
}

// mayBeResolved reports whether a finding is about a field that an unknown part may supply, or about an unknown value.
func (o *Object) mayBeResolved(f *finding.Finding, spot Spot) bool {
	switch {
	case len(spot.Missing) > 0, o.Incomplete && f.Rule == finding.RuleMissingField:
		return o.Incomplete
	case !o.HasUnknowns || len(f.Path) == 0:
		return false
	case IsUnknown(spot.Node.Key):
		return true
	}
	isAboutTheKey := f.Cause != 0 || f.Rule == finding.RuleUnknownField
	return !isAboutTheKey && Find(spot.Node, func(n *tree.Node) bool { return IsUnknown(n.Str()) }) != nil
}
