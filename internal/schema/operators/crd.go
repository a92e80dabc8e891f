package operators

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

// CRD returns the definition as JSON, without descriptions, CEL rules and printer columns.
func (d *Definition) CRD() []byte {
	var versions []crdVersion
	for i, v := range d.settings.Versions {
		version, _ := d.version(i, nil)
		version.Storage, version.Deprecated = v.Storage, v.Deprecated
		for _, path := range v.Selectable {
			version.SelectableFields = append(version.SelectableFields, selectableField{path})
		}
		versions = append(versions, version)
	}
	return d.encode(d.settings.Names, d.settings.Conversion, versions)
}

// Projection is a CRD that judges one object exactly as some of a kind's CRDs do, apart from CEL.
type Projection struct {
	// CRD has the object's API version alone, and in it only the fields that the object sets or that have defaults.
	// Objects that set the same fields give the same bytes, so a caller can keep what it has compiled.
	CRD         []byte
	Versions    Versions      // the releases that it speaks for
	Definitions []*Definition // their whole CRDs, as Kind.Definitions orders them
	Rules       []RuleSite    // the CEL rules on the fields that are left
}

// Project reduces the CRDs that serve an object's version, like v1beta1, to those that differ for that object.
// It looks only at the releases in among. The projections are ordered by the first CRD of each.
func (k *Kind) Project(version string, object map[string]any, among Versions) []Projection {
	var projections []Projection
	type input struct{ settings, root ref }
	byInput, byCRD, rules := map[input]int{}, map[string]int{}, map[input][]RuleSite{}
	for _, d := range k.Definitions() {
		i, versions := d.index(version), d.Versions.And(among)
		if i < 0 || !d.settings.Versions[i].Served || versions.Empty() {
			continue
		}
		in := input{d.entry.settings, d.entry.roots[i]}
		at, ok := byInput[in]
		if !ok {
			only, sites := d.version(i, []any{object})
			only.Storage = true
			crd := d.encode(names{Kind: k.Name, Plural: k.Plural}, nil, []crdVersion{only})
			at, ok = byCRD[string(crd)]
			if !ok {
				at, projections = len(projections), append(projections, Projection{CRD: crd})
				byCRD[string(crd)] = at
			}
			byInput[in], rules[in] = at, sites
		}
		p := &projections[at]
		p.Versions, p.Definitions = p.Versions.Or(versions), append(p.Definitions, d)
		p.Rules = mergeSites(p.Rules, rules[in], versions)
	}
	return projections
}

type crdVersion struct {
	Name       string `json:"name"`
	Served     bool   `json:"served"`
	Storage    bool   `json:"storage"`
	Deprecated bool   `json:"deprecated,omitempty"`
	Schema     struct {
		Root json.RawMessage `json:"openAPIV3Schema"`
	} `json:"schema,omitzero"`
	Subresources struct {
		Status *struct{}       `json:"status,omitempty"`
		Scale  json.RawMessage `json:"scale,omitempty"`
	} `json:"subresources,omitzero"`
	SelectableFields []selectableField `json:"selectableFields,omitempty"`
}

type selectableField struct {
	Path string `json:"jsonPath"`
}

// version has what validation needs of a version: for the objects, or with nil for any.
func (d *Definition) version(i int, objects []any) (v crdVersion, rules []RuleSite) {
	s := d.settings.Versions[i]
	v = crdVersion{Name: s.Name, Served: s.Served}
	v.Subresources.Scale = s.Scale
	if s.Status {
		v.Subresources.Status = &struct{}{}
	}
	if root := d.entry.roots[i]; root != 0 {
		w := schemaWriter{store: d.kind.Operator.store()}
		w.write(root, objects, objects == nil)
		v.Schema.Root, rules = w.out, w.rules
	}
	return v, rules
}

func (d *Definition) encode(n names, conversion json.RawMessage, versions []crdVersion) []byte {
	type metadata struct {
		Name string `json:"name"`
	}
	type spec struct {
		Group        string          `json:"group"`
		Names        names           `json:"names"`
		Scope        string          `json:"scope"`
		KeepsUnknown bool            `json:"preserveUnknownFields"`
		Conversion   json.RawMessage `json:"conversion,omitempty"`
		Versions     []crdVersion    `json:"versions"`
	}
	apiVersion := "apiextensions.k8s.io/v1"
	if d.settings.Beta {
		apiVersion += "beta1"
	}
	return marshal(struct {
		APIVersion string   `json:"apiVersion"`
		Kind       string   `json:"kind"`
		Metadata   metadata `json:"metadata"`
		Spec       spec     `json:"spec"`
	}{
		apiVersion, "CustomResourceDefinition", metadata{n.Plural + "." + d.kind.Group},
		spec{d.kind.Group, n, d.settings.Scope, d.settings.KeepsUnknown, conversion, versions},
	})
}

// marshal spells values as package tree does, so that the catalog's compare equal to a real CRD's.
func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic("operators: " + err.Error()) // All of it came from JSON.
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// schemaWriter writes nodes as JSON straight from the heap.
type schemaWriter struct {
	*store
	out []byte

	steps []constraint.Step // to the node that is being written
	rules []RuleSite        // those met so far, unless the whole schema is written
}

func (w *schemaWriter) writeBelow(step constraint.Step, r ref, values []any, whole bool) {
	w.steps = append(w.steps, step)
	w.write(r, values, whole)
	w.steps = w.steps[:len(w.steps)-1]
}

// listKeys are the fields by which a server pairs the items of a list with the stored ones.
func (w *schemaWriter) listKeys(n node) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.own(n.parts[partKeywords]).ListMapKeys
}

// write leaves out the properties that none of the values at this place has, unless whole is set.
func (w *schemaWriter) write(r ref, values []any, whole bool) {
	n := w.node(r)
	if !whole {
		for _, digest := range w.ruleDigests(n) {
			w.rules = append(w.rules, RuleSite{Path: constraint.Path{Steps: slices.Clone(w.steps)}, Digest: digest})
		}
	}
	w.out = append(w.out, '{')
	if own := w.text(n.parts[partKeywords]); own != "" {
		w.out = append(w.out, own[1:len(own)-1]...)
	}
	if value := w.text(n.parts[partDefault]); value != "" {
		w.key(`"default"`)
		w.out = append(w.out, value...)
		// A server fills in the default, and then judges that too.
		if !whole && (value[0] == '{' || value[0] == '[') {
			var decoded any
			w.unmarshal(n.parts[partDefault], &decoded)
			values = append(slices.Clip(values), decoded)
		}
	}
	w.properties(n, values, whole)
	if child := n.parts[partItems]; child != 0 {
		w.key(`"items"`)
		w.writeBelow(constraint.Step{Each: true, PairBy: w.listKeys(n)}, child, itemsOf(values), whole)
	}
	if child := n.parts[partValues]; child != 0 {
		w.key(`"additionalProperties"`)
		w.writeBelow(constraint.Step{Each: true}, child, entriesOf(values), whole)
	}
	w.branches(`"allOf"`, n.parts[partAllOf])
	w.branches(`"anyOf"`, n.parts[partAnyOf])
	w.branches(`"oneOf"`, n.parts[partOneOf])
	if child := n.parts[partNot]; child != 0 {
		w.key(`"not"`)
		w.write(child, nil, true)
	}
	w.out = append(w.out, '}')
}

func (w *schemaWriter) properties(n node, values []any, whole bool) {
	if n.parts[partNames] == 0 || !whole && len(values) == 0 {
		return
	}
	w.key(`"properties"`)
	w.out = append(w.out, '{')
	names := w.list(n.parts[partNames])
	for i, child := range w.list(n.parts[partProperties]) {
		name := w.text(names[i])
		below := fieldOf(values, name)
		if whole || len(below) > 0 || w.node(child).parts[partDefault] != 0 {
			w.key(string(marshal(name)))
			w.writeBelow(constraint.Step{Name: name}, child, below, whole)
		}
	}
	w.out = append(w.out, '}')
}

func (w *schemaWriter) branches(key string, list ref) {
	if list == 0 {
		return
	}
	w.key(key)
	separator := byte('[')
	for _, branch := range w.list(list) {
		w.out, separator = append(w.out, separator), ','
		w.write(branch, nil, true)
	}
	w.out = append(w.out, ']')
}

func (w *schemaWriter) key(quoted string) {
	if w.out[len(w.out)-1] != '{' {
		w.out = append(w.out, ',')
	}
	w.out = append(append(w.out, quoted...), ':')
}

func fieldOf(values []any, name string) (found []any) {
	for _, value := range values {
		object, _ := value.(map[string]any)
		if field, ok := object[name]; ok {
			found = append(found, field)
		}
	}
	return found
}

func itemsOf(values []any) (found []any) {
	for _, value := range values {
		items, _ := value.([]any)
		found = append(found, items...)
	}
	return found
}

func entriesOf(values []any) (found []any) {
	for _, value := range values {
		object, _ := value.(map[string]any)
		for _, entry := range object {
			found = append(found, entry)
		}
	}
	return found
}
