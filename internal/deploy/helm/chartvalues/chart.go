// Package chartvalues derives the values that a chart takes, from its templates, its values.yaml and its
// values.schema.json. It says which keys no template can read, and gives the values as a schema.
//
// The templates are not executed. They are interpreted with terms in place of data, and both sides of every branch are
// followed, so the result holds for all values. Whatever cannot be followed counts as read.
package chartvalues

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	chart "helm.sh/helm/v4/pkg/chart/v2"

	"github.com/kubelore/kubelore/openapi"
)

// valueMap is values in the form that Helm's libraries take.
type valueMap = map[string]any

// Chart is the values of a chart and of its subcharts. It derives each result once, and is safe for concurrent use.
type Chart struct {
	top       *unit
	units     []*unit // each chart comes after its subcharts
	defaults  func() valueMap
	templates func() *templateSet
	analysis  func() *analysis
	described func() *analysis // it also knows where values are printed, which takes longer
	schema    func() *openapi.Schema
}

// Facts are what Helm's own form of a chart does not say.
type Facts struct {
	IsMissing bool                      // an empty chart stands in for one that could not be downloaded
	Schema    func() *jsonschema.Schema // its values.schema.json; the result is nil if there is none that compiles
}

// unit is a chart, or a subchart under one of its aliases.
type unit struct {
	Facts
	name      string   // the alias, if it has one
	path      string   // what Helm puts before the names of its files
	scope     []string // the keys of its values among those of the top chart
	isLibrary bool
	files     map[string][]byte
	defaults  valueMap
	declared  []chart.Dependency
	subcharts []*unit
}

// New takes a chart with all its subcharts, before Helm has processed its dependencies. It keeps nothing that Helm changes.
func New(top *chart.Chart, factsOf func(*chart.Chart) Facts) *Chart {
	c := &Chart{}
	c.top = c.addUnit(top, &unit{name: top.Name(), path: top.Name()}, factsOf)
	c.defaults = sync.OnceValue(c.top.mergedDefaults)
	c.templates = sync.OnceValue(func() *templateSet { return parseTemplates(c.units) })
	c.analysis = sync.OnceValue(func() *analysis { return analyze(c, false) })
	c.described = sync.OnceValue(func() *analysis { return analyze(c, true) })
	c.schema = sync.OnceValue(c.deriveSchema)
	return c
}

// IsUnderstood is false if the chart has no template that Helm executes, or if one does not parse or is too costly to follow.
func (c *Chart) IsUnderstood() bool { return !c.described().root.isUnknown }

func (c *Chart) addUnit(from *chart.Chart, u *unit, factsOf func(*chart.Chart) Facts) *unit {
	u.Facts, u.isLibrary, u.defaults, u.files = factsOf(from), from.Metadata.Type == "library", from.Values, map[string][]byte{}
	for _, file := range from.Raw {
		u.files[file.Name] = file.Data
	}
	for _, d := range from.Metadata.Dependencies {
		u.declared = append(u.declared, *d)
	}
	for _, sub := range from.Dependencies() {
		for _, name := range u.namesOf(sub.Name()) {
			below := &unit{name: name, path: path.Join(u.path, "charts", name), scope: append(slices.Clip(u.scope), name)}
			u.subcharts = append(u.subcharts, c.addUnit(sub, below, factsOf))
		}
	}
	c.units = append(c.units, u)
	return u
}

// namesOf lists the keys under which a subchart gets its values.
func (u *unit) namesOf(subchart string) (names []string) {
	for _, d := range u.declared {
		if d.Name == subchart {
			names = append(names, nameOf(d))
		}
	}
	if names == nil {
		return []string{subchart}
	}
	return names
}

func nameOf(d chart.Dependency) string { return cmp.Or(d.Alias, d.Name) }

func (u *unit) subchart(name string) *unit {
	if i := slices.IndexFunc(u.subcharts, func(sub *unit) bool { return sub.name == name }); i >= 0 {
		return u.subcharts[i]
	}
	return nil
}

// imported is one entry of import-values. Both paths start at the values of the chart that declares it.
type imported struct{ from, to []string }

func (u *unit) imports() (all []imported) {
	for _, d := range u.declared {
		name := nameOf(d)
		for _, entry := range d.ImportValues {
			switch entry := entry.(type) {
			case string:
				all = append(all, imported{from: splitPath(name + ".exports." + entry)})
			case valueMap:
				child, _ := entry["child"].(string)
				parent, _ := entry["parent"].(string)
				all = append(all, imported{splitPath(name + "." + child), splitPath(parent)})
			}
		}
	}
	return all
}

func splitPath(path string) []string {
	return strings.FieldsFunc(strings.TrimSpace(path), func(r rune) bool { return r == '.' })
}

// mergedDefaults are the chart's defaults over those of its subcharts, whether these are switched on or not.
func (u *unit) mergedDefaults() valueMap {
	merged := u.defaults
	for _, sub := range u.subcharts {
		merged = overlaid(valueMap{sub.name: sub.mergedDefaults()}, merged)
	}
	for _, i := range u.imports() {
		table := tableAt(merged, i.from)
		if table == nil {
			continue
		}
		for _, key := range slices.Backward(i.to) {
			table = valueMap{key: table}
		}
		merged = overlaid(table, merged)
	}
	return merged
}

// overlaid merges two maps at every depth, and changes neither.
func overlaid(weak, strong valueMap) valueMap {
	merged := make(valueMap, len(weak)+len(strong))
	for key, entry := range weak {
		merged[key] = entry
	}
	for key, entry := range strong {
		below, wasMap := merged[key].(valueMap)
		if above, isMap := entry.(valueMap); wasMap && (isMap || entry == nil) {
			entry = overlaid(below, above)
		}
		merged[key] = entry
	}
	return merged
}

// tableAt is the map at a path, or nil.
func tableAt(values valueMap, path []string) valueMap {
	for _, key := range path {
		values, _ = values[key].(valueMap)
	}
	return values
}
