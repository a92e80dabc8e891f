package operators

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/openapi"
)

// Kind is one custom kind through all of an operator's releases. Its names are those of the last release that has it.
type Kind struct {
	Operator   *Operator `json:"-"`
	Group      string    `json:"group"`
	Name       string    `json:"kind"`
	Plural     string    `json:"plural"`
	ShortNames []string  `json:"short,omitempty"`
	// Gone is set if the newest release does not have it.
	Gone bool `json:"gone,omitempty"`

	timeline    ref
	once        sync.Once
	definitions []*Definition
	inRelease   []*Definition
}

// Definition is one of a kind's distinct CRDs.
type Definition struct {
	Versions Versions // the releases that have it

	kind     *Kind
	entry    entry
	settings *settings
	kinds    func() []*openapi.Kind
}

// Definitions lists the kind's distinct CRDs, by the first release that has each.
func (k *Kind) Definitions() []*Definition {
	k.once.Do(k.load)
	return k.definitions
}

// In returns the kind's CRD in one release, or nil.
func (k *Kind) In(version string) *Definition {
	k.once.Do(k.load)
	if i, ok := k.Operator.head().position[version]; ok {
		return k.inRelease[i]
	}
	return nil
}

// Versions is the releases that have the kind.
func (k *Kind) Versions() Versions {
	var all Versions
	for _, d := range k.Definitions() {
		all = all.Or(d.Versions)
	}
	return all
}

// Serving is the releases that serve the kind in a version of its group, like v1beta1.
func (k *Kind) Serving(version string) Versions {
	var all Versions
	for _, d := range k.Definitions() {
		if i := d.index(version); i >= 0 && d.settings.Versions[i].Served {
			all = all.Or(d.Versions)
		}
	}
	return all
}

func (k *Kind) load() {
	s := k.Operator.store()
	byEntry, bySettings := map[ref]*Definition{}, map[ref]*settings{}
	for i, r := range s.list(k.timeline) {
		d := byEntry[r]
		if d == nil && r != 0 {
			d = &Definition{Versions: k.Operator.Select(), kind: k, entry: s.entry(r)}
			if bySettings[d.entry.settings] == nil {
				bySettings[d.entry.settings] = new(settings)
				s.unmarshal(d.entry.settings, bySettings[d.entry.settings])
			}
			d.settings, d.kinds = bySettings[d.entry.settings], sync.OnceValue(d.makeKinds)
			byEntry[r], k.definitions = d, append(k.definitions, d)
		}
		if d != nil {
			d.Versions.bits.SetBit(d.Versions.bits, i, 1)
		}
		k.inRelease = append(k.inRelease, d)
	}
}

func (d *Definition) index(version string) int {
	return slices.IndexFunc(d.settings.Versions, func(v versionSettings) bool { return v.Name == version })
}

// HasRules reports whether the real CRD has CEL rules in a version of its group, or with "" in any.
func (d *Definition) HasRules(version string) bool {
	return slices.ContainsFunc(d.settings.Versions, func(v versionSettings) bool {
		return v.Rules && (version == "" || v.Name == version)
	})
}

// Legacy reports whether it is a v1beta1 CRD, which Kubernetes has not taken since 1.22. Most such keep unknown fields.
func (d *Definition) Legacy() bool { return d.settings.Beta }

// Document has the CRD's API versions, served or not, as kinds. Their schemas are decoded on first use.
func (d *Definition) Document() *openapi.Document { return document(d.kinds()) }

// Document has all the kinds of a release, or is nil if the catalog lacks the release.
// All documents of an operator share the kinds and the schema nodes that are equal, as the same pointers.
func (o *Operator) Document(version string) *openapi.Document {
	if _, ok := o.head().position[version]; !ok {
		return nil
	}
	return DocumentOf(o.Kinds(), version)
}

// DocumentOf is Operator.Document for some of an operator's kinds. It is empty if the release has none of them.
func DocumentOf(kinds []*Kind, version string) *openapi.Document {
	var found []*openapi.Kind
	for _, k := range kinds {
		if d := k.In(version); d != nil {
			found = append(found, d.kinds()...)
		}
	}
	slices.SortFunc(found, openapi.CompareKinds)
	return document(found)
}

func document(kinds []*openapi.Kind) *openapi.Document {
	return openapi.NewDocument(openapi.DocumentData{
		Kinds:      kinds,
		Names:      func() []string { return nil },
		Definition: func(string) *openapi.Schema { return nil },
	})
}

// FactsOnly reports whether a kind comes from this catalog, and so lacks its descriptions and CEL rules.
func FactsOnly(k *openapi.Kind) bool { return k.Data().Digests != nil }

// PinOf spells the pin, like keda@2.14.1, of a kind from this catalog in the snapshot with that label.
// It is "" for any other kind.
func PinOf(k *openapi.Kind, label string) string {
	name := k.Data().Operator
	if name == "" {
		return ""
	}
	return name + "@" + strings.TrimPrefix(label, name+"@")
}

func (d *Definition) makeKinds() []*openapi.Kind {
	s, n := d.settings, d.settings.Names
	var kinds []*openapi.Kind
	for i, v := range s.Versions {
		data := openapi.KindData{
			Group: d.kind.Group, Version: v.Name, Name: n.Kind, Plural: n.Plural,
			Singular: cmp.Or(n.Singular, strings.ToLower(n.Kind)), ListKind: cmp.Or(n.ListKind, n.Kind+"List"),
			ShortNames: n.ShortNames, Categories: n.Categories, Scope: s.Scope,
			Served: v.Served, Storage: v.Storage, Deprecated: v.Deprecated, SelectableFields: v.Selectable,
			Scale: string(v.Scale), Conversion: string(s.Conversion), KeepsUnknown: s.KeepsUnknown,
			Operator: d.kind.Operator.Name, Digests: &v.Digests, CRD: d.CRD,
			Schema: func() *openapi.Schema { return d.kind.Operator.store().root(d.entry.roots[i], s.KeepsUnknown) },
		}
		if v.Scale != nil {
			data.Subresources = append(data.Subresources, "scale")
		}
		if v.Status {
			data.Subresources = append(data.Subresources, "status")
		}
		kinds = append(kinds, openapi.NewKind(data))
	}
	slices.SortFunc(kinds, openapi.CompareKinds)
	return kinds
}
