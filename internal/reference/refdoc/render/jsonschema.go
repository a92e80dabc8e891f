package render

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// jsonSchema is a schema of draft 7, the newest that both yaml-language-server and kubeconform have always read.
type jsonSchema struct {
	Schema      string `json:"$schema,omitempty"`
	Comment     string `json:"$comment,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Deprecation string `json:"deprecationMessage,omitempty"` // editors strike the field through

	Type    typeList          `json:"type,omitempty"`
	Format  string            `json:"format,omitempty"`
	Enum    []json.RawMessage `json:"enum,omitempty"`
	Default json.RawMessage   `json:"default,omitempty"`
	Pattern string            `json:"pattern,omitempty"`

	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum,omitempty"`
	MultipleOf       *float64 `json:"multipleOf,omitempty"`
	MinLength        *int64   `json:"minLength,omitempty"`
	MaxLength        *int64   `json:"maxLength,omitempty"`
	MinItems         *int64   `json:"minItems,omitempty"`
	MaxItems         *int64   `json:"maxItems,omitempty"`
	MinProperties    *int64   `json:"minProperties,omitempty"`
	MaxProperties    *int64   `json:"maxProperties,omitempty"`
	UniqueItems      bool     `json:"uniqueItems,omitempty"`

	Required   []string               `json:"required,omitempty"`
	Properties map[string]*jsonSchema `json:"properties,omitempty"`
	Additional *additional            `json:"additionalProperties,omitempty"`
	Items      *jsonSchema            `json:"items,omitempty"`

	AllOf []*jsonSchema `json:"allOf,omitempty"`
	AnyOf []*jsonSchema `json:"anyOf,omitempty"`
	OneOf []*jsonSchema `json:"oneOf,omitempty"`
	Not   *jsonSchema   `json:"not,omitempty"`
	If    *jsonSchema   `json:"if,omitempty"`
	Then  *jsonSchema   `json:"then,omitempty"`
	Else  *jsonSchema   `json:"else,omitempty"`

	Rules       []refdoc.Rule          `json:"x-kubernetes-validations,omitempty"`
	Definitions map[string]*jsonSchema `json:"definitions,omitempty"`
}

// typeList is written as a bare name where it has only one.
type typeList []string

func (t typeList) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return json.Marshal(t[0])
	}
	return json.Marshal([]string(t))
}

// additional is the schema of a map's values, or false.
type additional struct{ values *jsonSchema }

func (a *additional) MarshalJSON() ([]byte, error) {
	if a.values == nil {
		return []byte("false"), nil
	}
	return encode(a.values)
}

const draft = "http://json-schema.org/draft-07/schema#"

// schemaOfPages is the schema of one kind, or one that picks among several by apiVersion and kind.
func schemaOfPages(ref *refdoc.Reference) *jsonSchema {
	pages := ref.Pages
	c := converter{names: map[*openapi.Schema]string{}, definitions: map[string]*jsonSchema{}}
	var out *jsonSchema
	if len(pages) == 1 {
		out = c.page(pages[0])
	} else {
		out = dispatch(ref, c.page)
	}
	out.Schema, out.Comment, out.Definitions = draft, Mark, c.definitions
	return out
}

// converter says in JSON Schema what a server with strict field validation does:
// it refuses unknown fields, and drops nulls and applies defaults before it judges.
type converter struct {
	current     *refdoc.Page
	names       map[*openapi.Schema]string
	definitions map[string]*jsonSchema
	leftOut     int // counts the patterns that could not be written
}

func (c *converter) page(p *refdoc.Page) *jsonSchema {
	c.current = p
	out := c.inPlace(p.Schema, false)
	out.Title, out.Description = p.Title, p.Description
	if p.Whole && len(p.NameLimits) > 0 {
		limits := &jsonSchema{Properties: map[string]*jsonSchema{}}
		for name, s := range p.NameLimits {
			limits.Properties[name] = c.branch(s, s)
		}
		out.Properties["metadata"].AllOf = append(out.Properties["metadata"].AllOf, limits)
	}
	return out
}

// convert refers to a named object or container, and writes anything else in place.
func (c *converter) convert(s *openapi.Schema, nullable bool) *jsonSchema {
	definition := s.Definition()
	if definition == nil || s.NumProperties() == 0 && s.Items() == nil && s.Values() == nil {
		return c.inPlace(s, nullable)
	}
	// Draft 7 ignores whatever stands beside a reference.
	out := &jsonSchema{AllOf: []*jsonSchema{c.refer(definition)}}
	if !nullable && !s.Nullable() {
		out.Not = &jsonSchema{Type: typeList{"null"}}
	}
	return out
}

func (c *converter) refer(definition *openapi.Schema) *jsonSchema {
	name, ok := c.names[definition]
	if !ok {
		base := refdoc.SafeName(definition.Name())
		name = base
		for i := 2; c.definitions[name] != nil; i++ {
			name = base + "-" + strconv.Itoa(i)
		}
		out := &jsonSchema{}
		c.names[definition], c.definitions[name] = name, out
		*out = *c.inPlace(definition, true)
		out.Description = c.current.Lore.Type(definition).Text
	}
	return &jsonSchema{Ref: "#/definitions/" + name}
}

func (c *converter) inPlace(s *openapi.Schema, nullable bool) *jsonSchema {
	out := c.keywords(s, s)
	out.Default, out.Rules = s.Default(), refdoc.ConstraintsOf(s).Rules
	// Go decodes a null into an empty value; in a custom resource only a map's null is dropped.
	if items := s.Items(); items != nil {
		out.Items = c.convert(items, !c.current.Custom || items.Default() != nil)
	}
	if values := s.Values(); values != nil {
		out.Additional = &additional{c.convert(values, true)}
	} else if s.Closed() || !s.PreserveUnknownFields() && s.Type() == "object" && (s.NumProperties() > 0 || c.current.Custom && s.Name() == "") {
		out.Additional = &additional{}
	}
	c.properties(out, s)
	if nullable || s.Nullable() {
		allowNull(out)
	}
	return out
}

func (c *converter) properties(out *jsonSchema, s *openapi.Schema) {
	out.Required, out.Properties = nil, map[string]*jsonSchema{}
	for _, name := range s.Required() {
		if field := s.Property(name); field == nil || field.Default() == nil || !c.current.Custom {
			out.Required = append(out.Required, name)
		}
	}
	for name, field := range s.Properties() {
		optional := !slices.Contains(out.Required, name)
		// The server fills in some fields that its OpenAPI files call required, so a null is left to it.
		property := c.convert(field, optional || !c.current.Custom && field.Enum() == nil)
		property.Description = c.current.Lore.Field(s, name).Text
		if field.Deprecated() {
			property.Deprecation = "This field is deprecated."
		}
		if optional && !c.current.Custom && field.Type() == "string" && property.Enum != nil {
			property.Enum = addValue(property.Enum, `""`) // To Go, the same as leaving it out.
		}
		out.Properties[name] = property
	}
	if s.EmbeddedResource() {
		for name, kind := range map[string]string{"apiVersion": "string", "kind": "string", "metadata": "object"} {
			if name == "metadata" || out.Properties[name] == nil {
				out.Properties[name] = &jsonSchema{Type: typeList{kind}}
			}
		}
	}
}

// keywords converts what a schema says about the value itself. host is the schema, or the one that it is a branch of.
func (c *converter) keywords(s, host *openapi.Schema) *jsonSchema {
	b := s.Bounds()
	out := &jsonSchema{
		Enum: s.Enum(), Required: s.Required(),
		Minimum: b.Minimum, Maximum: b.Maximum, MultipleOf: b.MultipleOf, MinLength: b.MinLength, MaxLength: b.MaxLength,
		MinItems: b.MinItems, MaxItems: b.MaxItems, MinProperties: b.MinProperties, MaxProperties: b.MaxProperties,
		UniqueItems: b.UniqueItems || c.current.Custom && s.ListType() == "set",
	}
	if pattern, ok := portable(s.Pattern()); ok {
		out.Pattern = pattern
	} else {
		out.Comment, c.leftOut = "JavaScript has no pattern for "+s.Pattern(), c.leftOut+1
	}
	if b.ExclusiveMinimum {
		out.Minimum, out.ExclusiveMinimum = nil, b.Minimum
	}
	if b.ExclusiveMaximum {
		out.Maximum, out.ExclusiveMaximum = nil, b.Maximum
	}
	// Other formats, such as duration, mean something else in JSON Schema.
	if slices.Contains([]string{"date", "date-time", "ipv4", "ipv6"}, s.Format()) {
		out.Format = s.Format()
	}
	switch {
	case s.Format() == "quantity":
		out.Type = typeList{"number", "string"}
	case s.IntOrString():
		out.Type = typeList{"integer", "string"}
	case slices.Contains([]string{"object", "array", "string", "integer", "number", "boolean"}, s.Type()):
		out.Type = typeList{s.Type()}
	}
	// A branch that has lost its pattern matches too much, which in these two would refuse what is valid.
	leftOut := c.leftOut
	out.OneOf = c.branches(s.OneOf(), host)
	if c.leftOut > leftOut {
		out.AllOf, out.OneOf = []*jsonSchema{{AnyOf: out.OneOf}}, nil
	}
	leftOut = c.leftOut
	if s.Not() != nil {
		out.Not = c.branch(s.Not(), host)
	}
	if c.leftOut > leftOut {
		out.Not = nil
	}
	out.AllOf = append(out.AllOf, c.branches(s.AllOf(), host)...)
	if !s.IntOrString() || slices.ContainsFunc(s.AnyOf(), func(b *openapi.Schema) bool { return b.Type() == "" }) {
		out.AnyOf = c.branches(s.AnyOf(), host)
	}
	return out
}

func (c *converter) branches(schemas []*openapi.Schema, host *openapi.Schema) []*jsonSchema {
	var out []*jsonSchema
	for _, s := range schemas {
		out = append(out, c.branch(s, host))
	}
	return out
}

// branch converts part of a junctor, which constrains some fields and says nothing of the rest.
func (c *converter) branch(s, host *openapi.Schema) *jsonSchema {
	if definition := s.Definition(); definition != nil {
		return c.refer(definition)
	}
	out := c.keywords(s, host)
	out.Properties = map[string]*jsonSchema{}
	for name, field := range s.Properties() {
		out.Properties[name] = c.branch(field, cmp.Or(host.Property(name), field))
	}
	if s.Items() != nil {
		out.Items = c.branch(s.Items(), cmp.Or(host.Items(), s.Items()))
	}
	// To leave out a field that has a default is to choose the default, which the branch may or may not take.
	for name, field := range host.Properties() {
		if field.Default() == nil {
			continue
		}
		out.Required = slices.DeleteFunc(out.Required, func(required string) bool { return required == name })
		if asked := s.Property(name); asked != nil && excludes(asked, field.Default()) {
			out.Required = append(out.Required, name)
		}
	}
	return out
}

// excludes reports whether a schema rules a value out by an enum, or by the negation of one.
func excludes(s *openapi.Schema, value json.RawMessage) bool {
	return s.Enum() != nil && !hasValue(s.Enum(), string(value)) || s.Not() != nil && hasValue(s.Not().Enum(), string(value))
}

func hasValue(enum []json.RawMessage, value string) bool {
	return slices.ContainsFunc(enum, func(v json.RawMessage) bool { return string(v) == value })
}

func allowNull(s *jsonSchema) {
	if s.Type != nil {
		s.Type = append(s.Type, "null")
	}
	if s.Enum != nil {
		s.Enum = addValue(s.Enum, "null")
	}
	// A null meets every branch that only asks for fields, and so would fail oneOf and not.
	if s.AllOf != nil || s.AnyOf != nil || s.OneOf != nil || s.Not != nil {
		s.If, s.Else = &jsonSchema{Type: typeList{"null"}}, &jsonSchema{AllOf: s.AllOf, AnyOf: s.AnyOf, OneOf: s.OneOf, Not: s.Not}
		s.AllOf, s.AnyOf, s.OneOf, s.Not = nil, nil, nil, nil
	}
}

func addValue(enum []json.RawMessage, value string) []json.RawMessage {
	if hasValue(enum, value) {
		return enum
	}
	return append(enum, json.RawMessage(value))
}
