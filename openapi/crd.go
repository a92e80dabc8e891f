package openapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// crdReader reads a CRD straight from the tree, which keeps its lines. It remembers the first fault.
type crdReader struct {
	root *tree.Node
	err  error
}

func (r *crdReader) fail(n *tree.Node, format string, args ...any) {
	if r.err == nil {
		place := cmp.Or(n.PathFrom(r.root).Name(), "the CustomResourceDefinition")
		r.err = fmt.Errorf("line %d: %s %s", n.Line, place, fmt.Sprintf(format, args...))
	}
}

// as returns n if it is of the kind. Anything else but null is a fault.
func (r *crdReader) as(n *tree.Node, kind tree.Kind) *tree.Node {
	if n == nil || n.Kind == tree.Null {
		return nil
	}
	if n.Kind != kind && (kind != tree.Float || n.Kind != tree.Int) {
		r.fail(n, "must be %s, not %s", kind, n.Kind)
		return nil
	}
	return n
}

// str copies, so that a name does not keep the whole text in memory.
func (r *crdReader) str(n *tree.Node) string { return strings.Clone(r.as(n, tree.String).Str()) }
func (r *crdReader) flag(n *tree.Node) bool  { return r.as(n, tree.Bool).True() }

func (r *crdReader) strs(n *tree.Node) []string {
	var out []string
	items := r.as(n, tree.List).List()
	for i := range items {
		out = append(out, r.str(&items[i]))
	}
	return out
}

func readCRD(file string, root *tree.Node) (*Document, error) {
	r := crdReader{root: root}
	apiVersion := root.Get("apiVersion").Str()
	if apiVersion == "" && root.Parent != nil {
		apiVersion = root.Parent.Parent.Get("apiVersion").Str()
	}
	beta := apiVersion == "apiextensions.k8s.io/v1beta1"
	if !beta && apiVersion != "apiextensions.k8s.io/v1" {
		r.fail(root, "has the apiVersion %q: want apiextensions.k8s.io/v1 or v1beta1", apiVersion)
	}
	spec := r.as(root.Get("spec"), tree.Map)
	names := r.as(spec.Get("names"), tree.Map)
	base := KindData{
		Group: r.str(spec.Get("group")), Name: r.str(names.Get("kind")), Plural: r.str(names.Get("plural")),
		ShortNames: r.strs(names.Get("shortNames")), Categories: r.strs(names.Get("categories")),
		Scope: r.str(spec.Get("scope")), File: file,
		CRD: func() []byte { return crdJSON(root, apiVersion) },
	}
	base.Singular = cmp.Or(r.str(names.Get("singular")), strings.ToLower(base.Name))
	base.ListKind = cmp.Or(r.str(names.Get("listKind")), base.Name+"List")
	if beta {
		base.Scope = cmp.Or(base.Scope, "Namespaced")
	}
	if base.Scope != "" && base.Scope != "Namespaced" && base.Scope != "Cluster" {
		r.fail(spec.Get("scope"), "is %q, but must be Namespaced or Cluster", base.Scope)
	}
	if base.Group == "" || base.Name == "" {
		r.fail(root, "needs spec.group and spec.names.kind")
	}
	kinds := r.versions(base, spec, beta)
	if len(kinds) == 0 {
		r.fail(root, "declares no version")
	}
	if r.err != nil {
		return nil, r.err
	}
	slices.SortFunc(kinds, CompareKinds)
	return NewDocument(DocumentData{
		Kinds:      kinds,
		Names:      func() []string { return nil },
		Definition: func(string) *Schema { return nil },
	}), nil
}

// crdJSON adds the type that an item of a server's list leaves out.
func crdJSON(root *tree.Node, apiVersion string) []byte {
	encoded := root.JSON()
	if root.Get("kind") != nil || root.Get("apiVersion") != nil {
		return encoded
	}
	return append(fmt.Appendf(nil, `{"apiVersion":%q,"kind":"CustomResourceDefinition",`, apiVersion), encoded[1:]...)
}

func (r *crdReader) versions(base KindData, spec *tree.Node, beta bool) []*Kind {
	// A v1beta1 CRD keeps unknown fields unless it says otherwise.
	keepsUnknown := beta
	if n := r.as(spec.Get("preserveUnknownFields"), tree.Bool); n != nil {
		keepsUnknown = n.True()
	}
	base.KeepsUnknown, base.StoredVersions = keepsUnknown, r.root.At("status", "storedVersions").Strings()
	if conversion := spec.Get("conversion"); conversion.Get("strategy").Str() == "Webhook" {
		base.Conversion = string(conversion.JSON())
	}
	var kinds []*Kind
	add := func(data KindData, version *tree.Node) {
		schema := r.rootSchema(cmp.Or(version.At("schema", "openAPIV3Schema"), spec.At("validation", "openAPIV3Schema")), keepsUnknown)
		data.Schema = func() *Schema { return schema }
		for _, sub := range cmp.Or(version.Get("subresources"), spec.Get("subresources")).Entries() {
			data.Subresources = append(data.Subresources, strings.Clone(sub.Key))
		}
		slices.Sort(data.Subresources)
		if scale := cmp.Or(version.Get("subresources"), spec.Get("subresources")).Get("scale"); scale != nil {
			data.Scale = string(scale.JSON())
		}
		if columns := cmp.Or(version.Get("additionalPrinterColumns"), spec.Get("additionalPrinterColumns")); len(columns.List()) > 0 {
			data.Columns = string(columns.JSON())
		}
		for _, field := range cmp.Or(version.Get("selectableFields"), spec.Get("selectableFields")).List() {
			data.SelectableFields = append(data.SelectableFields, field.Get("jsonPath").Str())
		}
		kinds = append(kinds, NewKind(data))
	}
	versions := r.as(spec.Get("versions"), tree.List).List()
	seen := map[string]bool{}
	for i := range versions {
		version, data := &versions[i], base
		data.Version, data.Line = r.str(version.Get("name")), int(version.Line)
		if data.Version == "" || seen[data.Version] {
			r.fail(version, "needs a name of its own")
		}
		seen[data.Version] = true
		data.Served, data.Storage = r.flag(version.Get("served")), r.flag(version.Get("storage"))
		data.Deprecated, data.DeprecationWarning = r.flag(version.Get("deprecated")), r.str(version.Get("deprecationWarning"))
		add(data, version)
	}
	if only := spec.Get("version"); len(versions) == 0 && r.str(only) != "" {
		base.Version, base.Line, base.Served, base.Storage = only.Str(), int(only.Line), true, true
		add(base, nil)
	}
	return kinds
}

func (r *crdReader) rootSchema(n *tree.Node, keepsUnknown bool) *Schema {
	if r.as(n, tree.Map) == nil {
		return NewSchema(SchemaData{Type: "object", Rare: &Rare{PreserveUnknownFields: true}})
	}
	s := r.schema(n)
	d := s.Data()
	if keepsUnknown {
		d.Rare = cmp.Or(d.Rare, &Rare{})
		d.Rare.PreserveUnknownFields = true
	}
	return s
}

func (r *crdReader) schema(n *tree.Node) *Schema {
	d := SchemaData{Line: cmp.Or(n.KeyLine, n.Line)}
	var rare Rare
	keywords := r.as(n, tree.Map).Entries()
	for i := range keywords {
		if k := &keywords[i]; k.Kind != tree.Null && !r.structure(&d, k) {
			d.Rare = &rare
			r.constraint(&d, k)
		}
	}
	return seal(d)
}

// structure reads a keyword that gives a value its shape, and reports whether k was one.
func (r *crdReader) structure(d *SchemaData, k *tree.Node) bool {
	switch k.Key {
	case "description":
		d.Describe(r.as(k, tree.String).Str())
	case "type":
		d.Type = r.str(k)
	case "format":
		d.Format = r.str(k)
	case "required":
		d.Required = r.strs(k)
	case "properties":
		properties := r.as(k, tree.Map).Entries()
		for i := range properties {
			d.Properties = append(d.Properties, Property{Name: strings.Clone(properties[i].Key), Schema: r.schema(&properties[i])})
		}
	case "items":
		d.Items = r.schema(k)
	case "enum":
		for _, v := range r.as(k, tree.List).List() {
			d.Enum = append(d.Enum, string(v.JSON()))
		}
	case "x-kubernetes-list-type":
		d.ListType = r.str(k)
	case "x-kubernetes-list-map-keys":
		d.ListMapKeys = r.strs(k)
	case "x-kubernetes-map-type":
		d.MapType = r.str(k)
	case "x-kubernetes-patch-strategy":
		d.PatchStrategy = r.str(k)
	case "x-kubernetes-patch-merge-key":
		d.PatchMergeKey = r.str(k)
	case "x-kubernetes-int-or-string":
		d.IntOrString = r.flag(k)
	case "$ref":
		r.fail(k, "is not allowed in a CustomResourceDefinition")
	default:
		return false
	}
	return true
}

func (r *crdReader) constraint(d *SchemaData, k *tree.Node) {
	rare := d.Rare
	switch k.Key {
	case "additionalProperties":
		if k.Kind == tree.Bool {
			allowExtra(d, k.True())
		} else {
			d.Values = r.schema(k)
		}
	case "title":
		rare.Title = r.str(k)
	case "externalDocs":
		rare.ExternalDocs = r.str(k.Get("url"))
	case "default":
		rare.Default = string(k.JSON())
	case "example":
		rare.Example = string(k.JSON())
	case "pattern":
		rare.Pattern = r.str(k)
	case "minimum":
		rare.Minimum = new(r.as(k, tree.Float).Float())
	case "maximum":
		rare.Maximum = new(r.as(k, tree.Float).Float())
	case "multipleOf":
		rare.MultipleOf = new(r.as(k, tree.Float).Float())
	case "exclusiveMinimum":
		rare.ExclusiveMinimum = r.flag(k)
	case "exclusiveMaximum":
		rare.ExclusiveMaximum = r.flag(k)
	case "minLength":
		rare.MinLength = r.count(k)
	case "maxLength":
		rare.MaxLength = r.count(k)
	case "minItems":
		rare.MinItems = r.count(k)
	case "maxItems":
		rare.MaxItems = r.count(k)
	case "minProperties":
		rare.MinProperties = r.count(k)
	case "maxProperties":
		rare.MaxProperties = r.count(k)
	case "uniqueItems":
		rare.UniqueItems = r.flag(k)
	case "nullable":
		rare.Nullable = r.flag(k)
	case "allOf":
		rare.AllOf = r.schemas(k)
	case "anyOf":
		rare.AnyOf = r.schemas(k)
	case "oneOf":
		rare.OneOf = r.schemas(k)
	case "not":
		rare.Not = r.schema(k)
	case "x-kubernetes-preserve-unknown-fields":
		rare.PreserveUnknownFields = r.flag(k)
	case "x-kubernetes-embedded-resource":
		rare.EmbeddedResource = r.flag(k)
	case "x-kubernetes-validations":
		if json.Unmarshal(k.JSON(), &rare.Rules) != nil {
			r.fail(k, "must be a list of rules, each with a rule and perhaps a message as strings")
		}
	case "x-kubernetes-unions":
		if json.Unmarshal(k.JSON(), &rare.Unions) != nil {
			r.fail(k, "must be a list of unions")
		}
	}
}

func (r *crdReader) count(n *tree.Node) *int64 { return new(r.as(n, tree.Int).Int()) }

func (r *crdReader) schemas(n *tree.Node) []*Schema {
	var out []*Schema
	items := r.as(n, tree.List).List()
	for i := range items {
		out = append(out, r.schema(&items[i]))
	}
	return out
}
