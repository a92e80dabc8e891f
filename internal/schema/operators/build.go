package operators

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/openapi"
)

// Builder makes an operator's data file.
type Builder struct {
	records     *heapWriter
	releases    map[string]map[kindName]ref
	provisional map[string]bool
}

type kindName struct{ group, name string }

// Facts is a CRD that a Builder has taken in. Two are equal if the catalog cannot tell them apart.
type Facts struct {
	kind  kindName
	entry ref
}

// NewBuilder starts from the releases that an operator already has, or with nil from none.
func NewBuilder(from *Operator) *Builder {
	b := &Builder{records: newHeapWriter(), releases: map[string]map[kindName]ref{}, provisional: map[string]bool{}}
	if from == nil {
		return b
	}
	c := copier{from.store().heap, b.records, map[ref]ref{}}
	for _, version := range from.head().Releases {
		var crds []Facts
		for _, k := range from.Kinds() {
			if d := k.In(version); d != nil {
				crds = append(crds, Facts{kindName{k.Group, k.Name}, c.entry(d.entry)})
			}
		}
		b.SetRelease(version, crds, slices.Contains(from.Provisional(), version))
	}
	return b
}

// SetRelease adds or replaces a release. Of two CRDs for one kind the later wins.
func (b *Builder) SetRelease(version string, crds []Facts, provisional bool) {
	b.releases[version], b.provisional[version] = map[kindName]ref{}, provisional
	for _, f := range crds {
		b.releases[version][f.kind] = f.entry
	}
}

// realSchema is a schema as a CRD has it.
type realSchema struct {
	keywords
	Description string                 `json:"description"`
	Title       string                 `json:"title"`
	Example     json.RawMessage        `json:"example"`
	Default     json.RawMessage        `json:"default"`
	Rules       []openapi.Rule         `json:"x-kubernetes-validations"`
	Properties  map[string]*realSchema `json:"properties"`
	Items       *realSchema            `json:"items"`
	Values      json.RawMessage        `json:"additionalProperties"`
	AllOf       []*realSchema          `json:"allOf"`
	AnyOf       []*realSchema          `json:"anyOf"`
	OneOf       []*realSchema          `json:"oneOf"`
	Not         *realSchema            `json:"not"`
}

// Add takes in the facts of a real CRD, given as all the versions of its kind.
func (b *Builder) Add(versions []*openapi.Kind) (Facts, error) {
	type validation struct {
		Root *realSchema `json:"openAPIV3Schema"`
	}
	var crd struct {
		APIVersion string `json:"apiVersion"`
		Spec       struct {
			Validation validation `json:"validation"`
			Versions   []struct {
				Name   string     `json:"name"`
				Schema validation `json:"schema"`
			} `json:"versions"`
		} `json:"spec"`
	}
	first := versions[0].Data()
	if err := kjson.Unmarshal(first.CRD(), &crd); err != nil {
		return Facts{}, fmt.Errorf("%s: %s: %w", first.File, first.Name, err)
	}
	roots := map[string]*realSchema{}
	for _, v := range crd.Spec.Versions {
		roots[v.Name] = v.Schema.Root
	}
	s := settings{
		Beta: strings.HasSuffix(crd.APIVersion, "beta1"), Names: namesOf(first), Scope: first.Scope,
		KeepsUnknown: first.KeepsUnknown, Conversion: json.RawMessage(first.Conversion),
	}
	var e entry
	for _, version := range versions {
		k, enc := version.Data(), encoder{heapWriter: b.records}
		e.roots = append(e.roots, enc.schema(cmp.Or(roots[k.Version], crd.Spec.Validation.Root)))
		if enc.err != nil {
			return Facts{}, fmt.Errorf("%s: %s: %w", k.File, k.Name, enc.err)
		}
		s.Versions = append(s.Versions, versionSettings{
			Name: k.Version, Served: k.Served, Storage: k.Storage, Deprecated: k.Deprecated,
			Status: slices.Contains(k.Subresources, "status"), Scale: json.RawMessage(k.Scale),
			Selectable: k.SelectableFields, Rules: enc.sawRules, Digests: k.Digested(),
		})
	}
	e.settings = b.records.text(string(marshal(s)))
	return Facts{kindName{first.Group, first.Name}, b.records.entry(e)}, nil
}

// namesOf leaves out the names that follow from the kind's.
func namesOf(k *openapi.KindData) names {
	n := names{Kind: k.Name, Plural: k.Plural, ShortNames: k.ShortNames, Categories: k.Categories}
	if k.Singular != strings.ToLower(k.Name) {
		n.Singular = k.Singular
	}
	if k.ListKind != k.Name+"List" {
		n.ListKind = k.ListKind
	}
	return n
}

// encoder turns one real schema into nodes.
type encoder struct {
	*heapWriter
	sawRules bool
	err      error
}

func (e *encoder) schema(s *realSchema) ref {
	if s == nil {
		return 0
	}
	var described openapi.SchemaData
	described.Describe(s.Description)
	n, own := node{digest: described.Digest, deprecated: described.Deprecated}, s.keywords
	switch values := orNone(s.Values); values {
	case "":
	case "true", "false":
		own.AnyValues = new(values == "true")
	default:
		var child realSchema
		e.err = cmp.Or(e.err, kjson.Unmarshal(s.Values, &child))
		n.parts[partValues] = e.schema(&child)
	}
	text := openapi.Rare{Title: s.Title, Example: orNone(s.Example), Rules: s.Rules}
	e.sawRules = e.sawRules || len(s.Rules) > 0
	n.parts[partKeywords], n.parts[partDigests] = e.object(own), e.object(text.Digested())
	n.parts[partDefault] = e.text(orNone(s.Default))
	var names, children []ref
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		names = append(names, e.text(name))
		children = append(children, e.schema(cmp.Or(s.Properties[name], &realSchema{})))
	}
	n.parts[partNames], n.parts[partProperties] = e.list(names), e.list(children)
	n.parts[partItems], n.parts[partNot] = e.schema(s.Items), e.schema(s.Not)
	n.parts[partAllOf], n.parts[partAnyOf] = e.branches(s.AllOf), e.branches(s.AnyOf)
	n.parts[partOneOf] = e.branches(s.OneOf)
	return e.node(n)
}

func orNone(value json.RawMessage) string {
	if string(value) == "null" {
		return ""
	}
	return string(value)
}

// object stores a struct as JSON, unless it is empty.
func (e *encoder) object(value any) ref {
	if encoded := string(marshal(value)); encoded != "{}" {
		return e.text(encoded)
	}
	return 0
}

func (e *encoder) branches(schemas []*realSchema) ref {
	var refs []ref
	for _, s := range schemas {
		refs = append(refs, e.schema(cmp.Or(s, &realSchema{})))
	}
	return e.list(refs)
}

// Alone returns a data file that has one CRD, in one release.
func (b *Builder) Alone(f Facts) []byte {
	only := Builder{records: b.records, releases: map[string]map[kindName]ref{"0.0.0": {f.kind: f.entry}}}
	return only.Bytes()
}

// Bytes returns the data file. It depends on the releases alone, and not on the order in which they were added.
func (b *Builder) Bytes() []byte {
	h := head{Releases: slices.SortedFunc(maps.Keys(b.releases), CompareVersions)}
	kinds := map[kindName]bool{}
	for _, version := range h.Releases {
		for k := range b.releases[version] {
			kinds[k] = true
		}
		if b.provisional[version] {
			h.Provisional = append(h.Provisional, version)
		}
	}
	c := copier{heap(b.records.data), newHeapWriter(), map[ref]ref{}}
	for _, k := range slices.SortedFunc(maps.Keys(kinds), func(a, b kindName) int {
		return cmp.Or(strings.Compare(a.group, b.group), strings.Compare(a.name, b.name))
	}) {
		timeline := make([]ref, len(h.Releases))
		var newest entry
		for i, version := range h.Releases {
			if r := b.releases[version][k]; r != 0 {
				newest = c.from.entry(r)
				timeline[i] = c.entry(newest)
			}
		}
		var s settings
		c.from.unmarshal(newest.settings, &s)
		h.Timelines = append(h.Timelines, c.to.list(timeline))
		h.Kinds = append(h.Kinds, &Kind{
			Group: k.group, Name: k.name, Plural: s.Names.Plural, ShortNames: s.Names.ShortNames,
			Gone: timeline[len(timeline)-1] == 0,
		})
	}
	return slices.Concat([]byte(magic), marshal(h), []byte("\n"), c.to.data)
}

// copier copies records to another heap, with all that they refer to.
type copier struct {
	from  heap
	to    *heapWriter
	nodes map[ref]ref
}

func (c copier) text(r ref) ref { return c.to.text(c.from.text(r)) }

func (c copier) each(refs []ref, duplicate func(ref) ref) []ref {
	copies := make([]ref, len(refs))
	for i, r := range refs {
		copies[i] = duplicate(r)
	}
	return copies
}

func (c copier) entry(e entry) ref {
	return c.to.entry(entry{c.text(e.settings), c.each(e.roots, c.node)})
}

func (c copier) node(r ref) ref {
	if r == 0 || c.nodes[r] != 0 {
		return c.nodes[r]
	}
	n := c.from.node(r)
	for part, child := range n.parts {
		switch part {
		case partKeywords, partDefault, partDigests:
			n.parts[part] = c.text(child)
		case partNames:
			n.parts[part] = c.to.list(c.each(c.from.list(child), c.text))
		case partItems, partValues, partNot:
			n.parts[part] = c.node(child)
		default:
			n.parts[part] = c.to.list(c.each(c.from.list(child), c.node))
		}
	}
	c.nodes[r] = c.to.node(n)
	return c.nodes[r]
}
