package openapi

import (
	"iter"
	"slices"
)

// Document is a set of kinds, with the named definitions that they share.
type Document struct{ data DocumentData }

// Kinds yields the kinds by group, name and version. Lists and other types that
// are not resources are left out, unless the file has no paths to tell them by.
func (d *Document) Kinds() iter.Seq[*Kind] { return slices.Values(d.data.Kinds) }

// Kind returns one kind in one API version, or nil.
func (d *Document) Kind(apiVersion, name string) *Kind {
	for k := range d.Kinds() {
		if k.Name() == name && k.APIVersion() == apiVersion {
			return k
		}
	}
	return nil
}

// DefinitionNames lists the named definitions in order. CRDs have none.
func (d *Document) DefinitionNames() []string { return slices.Clone(d.Data().Names()) }

// Definition returns a named definition, or nil.
func (d *Document) Definition(name string) *Schema { return d.Data().Definition(name) }

// Merge joins documents. Of two kinds or definitions with one name the later wins,
// and a later CRD replaces every version of an earlier one.
func Merge(docs ...*Document) *Document {
	docs = slices.Clone(docs)
	slices.Reverse(docs)
	type key struct{ group, version, name string }
	var kinds []*Kind
	taken := map[key]bool{}
	for _, doc := range docs {
		from := len(kinds)
		for k := range doc.Kinds() {
			if !taken[key{k.Group(), k.Version(), k.Name()}] && !taken[key{k.Group(), "", k.Name()}] {
				kinds = append(kinds, k)
			}
		}
		for _, k := range kinds[from:] {
			data := k.Data()
			taken[key{data.Group, data.Version, data.Name}] = true
			if data.CRD != nil {
				taken[key{data.Group, "", data.Name}] = true
			}
		}
	}
	slices.SortFunc(kinds, CompareKinds)
	return NewDocument(DocumentData{
		Kinds: kinds,
		Names: func() []string {
			var names []string
			for _, doc := range docs {
				names = append(names, doc.Data().Names()...)
			}
			slices.Sort(names)
			return slices.Compact(names)
		},
		Definition: func(name string) *Schema {
			for _, doc := range docs {
				if s := doc.Data().Definition(name); s != nil {
					return s
				}
			}
			return nil
		},
	})
}

// Kind is one kind in one API version.
type Kind struct{ data KindData }

// Group is the API group, "" for the core group.
func (k *Kind) Group() string { return k.Data().Group }

// Version is the version within the group.
func (k *Kind) Version() string { return k.Data().Version }

// APIVersion is the group and version as a manifest spells them.
func (k *Kind) APIVersion() string {
	if k.Group() == "" {
		return k.Version()
	}
	return k.Group() + "/" + k.Version()
}

// Name is the kind as a manifest spells it.
func (k *Kind) Name() string { return k.Data().Name }

// Plural is the resource's name, or "" if the file does not say.
func (k *Kind) Plural() string { return k.Data().Plural }

// Singular is the lower-case name.
func (k *Kind) Singular() string { return k.Data().Singular }

// ListKind is the kind of a list of these.
func (k *Kind) ListKind() string { return k.Data().ListKind }

// ShortNames lists the abbreviations that kubectl takes. OpenAPI files do not have them.
func (k *Kind) ShortNames() []string { return slices.Clone(k.Data().ShortNames) }

// Categories lists a CRD's categories.
func (k *Kind) Categories() []string { return slices.Clone(k.Data().Categories) }

// Scope is Namespaced or Cluster, or "" if the file does not say.
func (k *Kind) Scope() string { return k.Data().Scope }

// Served is false for a CRD version that is not served, and for a catalog kind that is off by default.
func (k *Kind) Served() bool { return k.Data().Served }

// Storage reports whether this is a CRD's storage version.
func (k *Kind) Storage() bool { return k.Data().Storage }

// Deprecated reports whether this version of the kind is deprecated.
func (k *Kind) Deprecated() bool { return k.Data().Deprecated }

// DeprecationWarning is a CRD's own text for a deprecated version.
func (k *Kind) DeprecationWarning() string { return k.Data().DeprecationWarning }

// Subresources lists a CRD's subresources: scale, status.
func (k *Kind) Subresources() []string { return slices.Clone(k.Data().Subresources) }

// SelectableFields lists the paths that a CRD offers to field selectors.
func (k *Kind) SelectableFields() []string { return slices.Clone(k.Data().SelectableFields) }

// Schema is the schema of a whole object. It is never nil.
func (k *Kind) Schema() *Schema { return k.Data().Schema() }

// Custom reports whether a CustomResourceDefinition defines the kind.
func (k *Kind) Custom() bool { return k.Data().CRD != nil }

// IsValues reports whether the kind stands for the values of a chart, which have no apiVersion, kind or metadata.
func (k *Kind) IsValues() bool { return k.Data().IsValues }

// CRD returns that whole definition as JSON, or nil.
func (k *Kind) CRD() []byte {
	if !k.Custom() {
		return nil
	}
	return k.Data().CRD()
}

// File is the name given to Parse, and "" in the catalog.
func (k *Kind) File() string { return k.Data().File }

// Line is where a CRD declares this version, and 0 otherwise.
func (k *Kind) Line() int { return k.Data().Line }
