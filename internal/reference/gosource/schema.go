package gosource

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Schemas makes schemas for the types that are in no CRD, with what their usual markers say. Its zero value is ready for use.
type Schemas struct {
	definitions map[*Type]*openapi.Schema
	references  []reference // to definitions that may not be complete yet
}

type reference struct{ site, definition *openapi.Schema }

// Of is the schema of a type, without its hidden fields.
func (m *Schemas) Of(t *Type) *openapi.Schema {
	s := m.schema(t, Comment{}, 0)
	for _, r := range m.references {
		r.site.Data().Inherit(r.definition)
	}
	m.references = nil
	return s
}

// Kind describes a type that has an apiVersion and a kind.
func (m *Schemas) Kind(t *Type) *openapi.Kind {
	root := *m.Of(t).Data()
	root.Name, root.Definition = "", nil
	root.Describe(t.Doc)
	root.Properties, root.Required = slices.Clone(root.Properties), slices.Clone(root.Required)
	for name, value := range map[string]string{"apiVersion": t.Package.APIVersion(), "kind": t.Name} {
		field := openapi.NewSchema(openapi.SchemaData{Type: "string", Enum: []string{string(quoted(value))}})
		root.Properties, root.Required = append(root.Properties, openapi.Property{Name: name, Schema: field}), append(root.Required, name)
	}
	sortProperties(&root)
	return openapi.NewKind(openapi.KindData{
		Group: t.Package.Group, Version: t.Package.Version, Name: t.Name, Served: true,
		Schema: func() *openapi.Schema { return openapi.NewSchema(root) },
	})
}

// schema describes a type at a place that has a comment of its own.
func (m *Schemas) schema(t *Type, at Comment, depth int) *openapi.Schema {
	var d openapi.SchemaData
	comments := []Comment{at}
	for _, derived := range t.chain() {
		t, comments = derived, append(comments, derived.Comment)
		if t.Form != Derived {
			break
		}
	}
	switch {
	case depth > maxNesting:
	case t.Form == List:
		d.Type, d.Items = "array", m.schema(t.Element, Comment{}, depth+1)
	case t.Form == Map:
		d.Type, d.Values = "object", m.schema(t.Element, Comment{}, depth+1)
	case t.Form == Opaque:
		d = opaqueSchema(t)
	}
	d.Describe(at.Doc)
	for _, comment := range slices.Backward(comments) {
		applyMarkers(&d, comment)
	}
	s := openapi.NewSchema(d)
	if t.Form == Struct {
		m.references = append(m.references, reference{s, m.definition(t)})
	}
	return s
}

func (m *Schemas) definition(t *Type) *openapi.Schema {
	if known := m.definitions[t]; known != nil {
		return known
	}
	if m.definitions == nil {
		m.definitions = map[*Type]*openapi.Schema{}
	}
	s := openapi.NewSchema(openapi.SchemaData{Type: "object"})
	m.definitions[t] = s
	d := s.Data()
	d.Describe(t.Doc)
	for _, f := range t.Fields() {
		if f.Hidden || slices.ContainsFunc(d.Properties, func(p openapi.Property) bool { return p.Name == f.Name }) {
			continue
		}
		d.Properties = append(d.Properties, openapi.Property{Name: f.Name, Schema: m.schema(f.Type, f.Comment, 0)})
		_, isOptional := f.marker("optional", "kubebuilder:validation:Optional")
		if _, isRequired := f.marker("required", "kubebuilder:validation:Required"); isRequired || !isOptional && !f.OmitEmpty {
			d.Required = append(d.Required, f.Name)
		}
	}
	sortProperties(d)
	openapi.Define(t.ImportPath+"."+cmp.Or(t.Name, "Object"+strconv.Itoa(len(m.definitions))), s)
	return s
}

func sortProperties(d *openapi.SchemaData) {
	slices.SortFunc(d.Properties, func(a, b openapi.Property) int { return strings.Compare(a.Name, b.Name) })
	slices.Sort(d.Required)
}

// opaqueSchema knows the predeclared types, and those of Kubernetes that JSON has as scalars. Any other takes any value.
func opaqueSchema(t *Type) openapi.SchemaData {
	switch name := strings.TrimPrefix(t.ImportPath+"."+t.Name, "."); name {
	case "string", metaPackage + ".Duration":
		return openapi.SchemaData{Type: "string"}
	case metaPackage + ".Time", metaPackage + ".MicroTime":
		return openapi.SchemaData{Type: "string", Format: "date-time"}
	case "[]byte":
		return openapi.SchemaData{Type: "string", Format: "byte"}
	case "bool":
		return openapi.SchemaData{Type: "boolean"}
	case "int32", "int64", "uint32", "uint64":
		return openapi.SchemaData{Type: "integer", Format: name}
	case "int", "int8", "int16", "uint", "uint8", "uint16", "byte", "time.Duration":
		return openapi.SchemaData{Type: "integer"}
	case "float32", "float64":
		return openapi.SchemaData{Type: "number"}
	case "k8s.io/apimachinery/pkg/util/intstr.IntOrString", "k8s.io/apimachinery/pkg/api/resource.Quantity":
		return openapi.SchemaData{IntOrString: true}
	}
	return openapi.SchemaData{}
}

// applyMarkers adds the default, the values and the limits that kubebuilder's markers give.
func applyMarkers(d *openapi.SchemaData, c Comment) {
	const validation = "kubebuilder:validation:"
	if len(c.Markers) == 0 {
		return
	}
	if d.Rare == nil {
		d.Rare = &openapi.Rare{}
	}
	if text, found := c.marker("kubebuilder:default", "default"); found {
		d.Rare.Default = markerValue(text, d.Type)
	}
	if text, found := c.marker(validation + "Enum"); found {
		d.Enum = nil
		for value := range strings.FieldsFuncSeq(strings.Trim(text, "{}"), func(r rune) bool { return r == ';' || r == ',' }) {
			d.Enum = append(d.Enum, markerValue(strings.TrimSpace(value), d.Type))
		}
	}
	if text, found := c.marker(validation + "Pattern"); found {
		d.Rare.Pattern = unquoted(text)
	}
	for name, bound := range map[string]**float64{"Minimum": &d.Rare.Minimum, "Maximum": &d.Rare.Maximum} {
		text, _ := c.marker(validation + name)
		if number, err := strconv.ParseFloat(text, 64); err == nil && json.Valid([]byte(text)) {
			*bound = &number
		}
	}
	for name, limit := range map[string]**int64{
		"MinLength": &d.Rare.MinLength, "MaxLength": &d.Rare.MaxLength, "MinItems": &d.Rare.MinItems, "MaxItems": &d.Rare.MaxItems,
	} {
		text, _ := c.marker(validation + name)
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			*limit = &number
		}
	}
}

// markerValue spells a marker's value as JSON. In a marker a string needs no quotes, and a list is in braces.
func markerValue(text, schemaType string) string {
	if schemaType == "array" && strings.HasPrefix(text, "{") {
		text = "[" + strings.TrimSuffix(text[1:], "}") + "]"
	}
	if docs, err := tree.ParseAll([]byte("value: " + text)); schemaType != "string" && err == nil && len(docs) == 1 {
		return string(docs[0].Root.Get("value").JSON())
	}
	return string(quoted(unquoted(text)))
}

func unquoted(text string) string {
	if inner, err := strconv.Unquote(text); err == nil {
		return inner
	}
	return text
}
