package helm

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/strvals"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/helm/chartvalues"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// checkValues reports the keys that are set in vain: those that no template can read, and those that a repeated key replaces.
func (r *renderer) checkValues(of *object.Chart, hasFailed bool) (faults []object.Fault) {
	set := []valueMap{r.values}
	if len(r.Defaults) > 0 {
		set = append(set, r.chart.Values)
	}
	reads := r.chartValues.Reads(set...)
	of.Values, of.PlacesOf = reads, placesOf(r.given, r.Set)
	check := func(l layer, isDefaults bool) {
		if l.node.Parent == nil {
			faults = append(faults, l.of.RepeatedKeys()...)
		}
		for _, u := range reads.Unused(l.node, r.merged) {
			// A default that nothing reads harms nobody, unless it was meant to set something. Beside a failure,
			// it is most likely the broken template that is wrong.
			if isMeant := u.Meant != nil || u.IsOfSubchart; isDefaults && (!isMeant || hasFailed) {
				continue
			}
			if place := l.of.Locate(object.Spot{Node: u.Node, AtKey: true}); !r.hasOtherPurpose(u, place) {
				u.IsDefault = u.IsDefault && !isDefaults
				faults = append(faults, r.unusedFault(u, of, l.of, place))
			}
		}
	}
	for _, l := range r.given {
		if l.of != nil {
			check(l, l.of == r.document(r.parts[0], ValuesFile))
		}
	}
	if own := r.document(r.parts[0], ValuesFile); own != nil && len(r.Defaults) == 0 {
		check(layer{of: own, node: own.Root()}, true)
	}
	for _, p := range r.Set {
		for _, u := range reads.Unused(p.tree(), r.merged) {
			if !object.IsUnknown(u.Path.Plain()) {
				u.Node = nil
				faults = append(faults, r.unusedFault(u, of, p.Of, r.placeOf(p.Of, p.Node)))
			}
		}
	}
	return faults
}

// placesOf gives a function that finds where layers and parameters set a path.
func placesOf(layers []layer, parameters []Parameter) func(finding.Path) []object.Place {
	trees := make([]func() *tree.Node, len(parameters))
	for i, p := range parameters {
		trees[i] = sync.OnceValue(p.tree)
	}
	return func(path finding.Path) (places []object.Place) {
		for _, l := range layers {
			if way := l.node.Follow(path); l.of != nil && len(way) == len(path) {
				places = append(places, l.of.Locate(object.Spot{Node: way[len(way)-1], AtKey: true}))
			}
		}
		for i, p := range parameters {
			if p.Of != nil && len(trees[i]().Follow(path)) == len(path) {
				places = append(places, p.Of.At(p.Node))
			}
		}
		return places
	}
}

// tree has the keys that a parameter sets. Helm has already parsed the parameter once, so no error is left to report.
func (p Parameter) tree() *tree.Node {
	values := valueMap{}
	switch {
	case p.IsJSON:
		_ = strvals.ParseJSON(p.argument(), values)
	case p.isFile():
		_ = strvals.ParseInto(p.Key+"=file", values)
	case p.IsLiteral:
		_ = strvals.ParseLiteralInto(p.argument(), values)
	default:
		_ = strvals.ParseInto(p.argument(), values)
	}
	data, _ := json.Marshal(values)
	if documents, _ := tree.ParseAll(data); len(documents) > 0 {
		return documents[0].Root
	}
	return &tree.Node{}
}

// hasOtherPurpose reports whether a key that no template reads may be there for something else than the chart.
func (r *renderer) hasOtherPurpose(u chartvalues.Unused, place object.Place) bool {
	isSOPS := len(u.Path) == 1 && u.Node.Key == "sops" && u.Node.Get("mac") != nil
	isForAnchors := len(u.Path) == 1 && (strings.HasPrefix(u.Node.Key, "_") || strings.HasPrefix(u.Node.Key, "x-")) // By convention.
	if isSOPS || isForAnchors || object.IsUnknown(u.Path.Plain()) {
		return true
	}
	written := r.keyAt(place, u.Node)
	isAnchor := func(n *tree.Node) bool { return n.Style&(tree.Anchored|tree.Aliased) == tree.Anchored }
	if object.Find(written, isAnchor) != nil {
		return true
	}
	// A null only takes a default away, and another user of an anchor may read what this one does not.
	isHarmless := u.Node.Kind == tree.Null
	for n := written.Parent; n != nil; n = n.Parent {
		isHarmless = isHarmless || n.Style&(tree.Anchored|tree.Aliased) != 0
	}
	isMerged := written.Style&tree.Aliased != 0 && !isWrittenIn(written)
	return (isHarmless || isMerged) && !u.IsMisspelt
}

// isWrittenIn reports whether a key stands in its own map, which one that comes from a merge does not.
func isWrittenIn(entry *tree.Node) bool { return entry.KeyLine >= entry.Parent.Line }

// keyAt finds the key at a place in the file that has it, since kustomize drops anchors. It falls back on the given node.
func (r *renderer) keyAt(place object.Place, rendered *tree.Node) *tree.Node {
	isAtPlace := func(n *tree.Node) bool {
		return int(n.KeyLine) == place.Line && int(n.KeyColumn) == place.Column && n.Key == rendered.Key
	}
	content, err := r.options.Files.Read(place.Path)
	if err != nil || isAtPlace(rendered) {
		return rendered
	}
	for _, document := range r.options.Files.Open(content).Objects() {
		if written := object.Find(document.Root(), isAtPlace); written != nil {
			return written
		}
	}
	return rendered
}

// unusedFault is for a key of a document, which is nil for the command line. The node of a parameter's key is nil.
func (r *renderer) unusedFault(u chartvalues.Unused, of *object.Chart, in *object.Object, place object.Place) object.Fault {
	fault := object.Fault{
		Place: place, Rule: finding.RuleUnusedValue, Path: u.Path, Value: &object.SetValue{Chart: of, Path: u.Path},
		Message: fmt.Sprintf("the chart %s never reads %s", of.Name, u.Path.Name()),
	}
	if in != nil && in == r.By {
		fault.Of = in
		if u.Node != nil {
			fault.Path = u.Node.PathFrom(in.Root())
		}
	}
	switch {
	case u.Meant != nil:
		fault.SuggestValue(u.Meant)
	case u.IsWrapper:
		fault.Help = "It does read the keys in " + u.Path.Name() + ". Move them up one level."
	case u.IsDefault:
		fault.Help = "The chart's values.yaml has the key, but none of its templates uses it."
	}
	return fault
}
