package shape

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// unknown reports a field that no release has in this type.
func (w *walker) unknown(n *tree.Node, t, parent *typ, in finding.Releases) {
	if (w.j.Partial && isPatchDirective(n.Key)) || (w.encrypted && n.Key == "sops" && n.Parent == w.j.Root) {
		return
	}
	var fault *judge.Fault
	if w.lenient {
		fault = w.j.At(n, in).Report(rule.FieldDropped,
			"is not a field of %s, and is silently dropped here", shortName(t.name))
	} else {
		fault = w.j.At(n, in).Report(rule.UnknownField, "is not a field of %s", shortName(t.name))
	}
	if fault == nil {
		return
	}
	names := slices.Sorted(maps.Keys(t.fields))
	near := suggest.Closest(n.Key, names)
	if strings.EqualFold(near, n.Key) {
		fault.Suggest(near)
		fault.Explain("Field names are case-sensitive.")
		return
	}
	if parent != nil && parent.fields[n.Key] != nil {
		fault.Explain("%s, one level up, has it: check the indentation.", shortName(parent.name))
		return
	}
	if other := w.otherVersion(t, n.Key); other != "" {
		fault.Explain("%s has it, but this API version does not.", other)
		return
	}
	if near != "" {
		fault.Suggest(near)
	} else if under := childrenWith(t, names, n.Key); len(under) > 0 && len(under) <= 3 {
		fault.Explain("It may belong under %s.", strings.Join(under, " or "))
	}
}

func childrenWith(t *typ, names []string, key string) (found []string) {
	for _, name := range names {
		variants := t.fields[name].variants
		child := variants[len(variants)-1].typ()
		if child.class == list {
			child = child.elem()
		}
		if child.fields[key] != nil {
			found = append(found, name)
		}
	}
	return found
}

// otherVersion finds the field in the same type of another API version.
func (w *walker) otherVersion(t *typ, key string) string {
	for _, a := range w.j.Catalog.APIs {
		if a.Kind != w.j.Kind || a.APIVersion == w.j.APIVersion {
			continue
		}
		name := strings.TrimSuffix(a.Definition, a.Kind) + shortName(t.name)
		if other := w.j.Catalog.Type(name); other != nil && other.Field(key) != nil {
			return a.APIVersion
		}
	}
	return ""
}

func shortName(definition string) string {
	return definition[strings.LastIndexByte(definition, '.')+1:]
}

// unavailable reports a field that some releases lack or drop.
func (w *walker) unavailable(n *tree.Node, f *field, in, kept finding.Releases) {
	later := catalog.From(f.in.Oldest())
	tooNew, removed := in&^later, in&later&^f.in
	dropped := kept & f.in &^ f.kept
	if w.inStatus || saysNothing(n) {
		dropped = 0
	} else {
		w.j.At(n, kept&f.gateUnknown).Report(rule.GateUnknown,
			"needs the %s feature gate; whether that is on is not known", w.gates(f, f.gateUnknown))
	}
	if w.lenient {
		w.j.At(n, kept&(tooNew|removed)).Report(rule.FieldDropped,
			"is unknown to these releases, and is silently dropped here")
		tooNew, removed = 0, 0
	}
	if removed != 0 {
		last := (f.in &^ catalog.From(removed.Newest())).Newest()
		w.j.At(n, removed).Report(rule.FieldRemoved, "was removed in Kubernetes %s", last+1)
	}
	usable := f.kept &^ f.gateUnknown
	first := usable.Oldest()
	if usable == 0 {
		first = f.in.Oldest()
	}
	fault := w.j.At(n, tooNew).Report(rule.FieldTooNew, "needs Kubernetes %s or later", first)
	if fault != nil {
		fault.Explain("Unknown up to %s.", f.in.Oldest()-1)
		if off := f.in &^ f.kept; off != 0 {
			fault.Explain("In %s it is dropped unless the %s gate is on.", off, w.gates(f, off))
		}
		fault.In |= dropped & w.j.Targets
		w.j.Dropped |= dropped
		return
	}
	if dropped&w.j.Targets == 0 {
		w.j.Dropped |= dropped
		return
	}
	fault = w.j.At(n, dropped).Report(rule.FieldDropped,
		"is silently dropped unless the %s feature gate is on", w.gates(f, dropped&w.j.Targets))
	if usable != 0 {
		fault.Explain("It is kept in %s.", usable)
	}
	gates := catalog.At(w.j.Catalog.FieldGates(f.owner, f.name), (dropped & w.j.Targets).Newest())
	fault.Explain("%s", w.j.PatchNote(gates, dropped&w.j.Targets))
}

// saysNothing reports whether a server would store the same with or without the field.
func saysNothing(n *tree.Node) bool {
	zeroIsDefault := n.Key == "maxSurge" || n.Key == "minReadySeconds"
	return n.Kind == tree.Null || (n.Kind == tree.List && len(n.Items) == 0) ||
		(zeroIsDefault && n.Kind == tree.Int && n.Int() == 0)
}

func (w *walker) gates(f *field, in finding.Releases) string {
	return strings.ReplaceAll(catalog.At(w.j.Catalog.FieldGates(f.owner, f.name), in.Newest()), ",", " and ")
}

func (w *walker) bySchema(n *tree.Node, t *typ, kept finding.Releases) {
	if strings.HasPrefix(t.name, "meta.") {
		return // The metadata rules run on every kind.
	}
	v := w.j.At(n, kept)
	for i := range t.source.Fields {
		f := t.fields[t.source.Fields[i].Name]
		child := v.Get(f.name)
		if n.Get(f.name) == nil {
			child.Only(f.required).Report(rule.MissingField, "is required")
		}
		for _, enum := range w.j.Catalog.Enum(t.name, f.name) {
			var allowed []string
			_ = json.Unmarshal([]byte(enum.Value), &allowed) // A test reads every row.
			for _, item := range append(slices.Collect(child.Items()), child) {
				if item.Str() != "" && !slices.Contains(allowed, item.Str()) {
					item.Only(enum.In).Report(rule.InvalidEnum,
						"is %s, but must be one of %s", item, strings.Join(allowed, ", "))
				}
			}
		}
	}
}
