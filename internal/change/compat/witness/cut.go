package witness

import (
	"crypto/sha256"
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"
	"sync"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/openapi"
)

// A real CRD has thousands of fields, and an object of a search sets a few. Compiling and running the validator costs
// what the schema does, so each object is judged by a schema without the fields that cannot bear on it.

// part is what has been worked out about one place in a schema.
type part struct {
	own       *v1.JSONSchemaProps // its keywords, without its rules and what lies beneath
	rules     v1.ValidationRules
	defaulted []string // the properties that an object has even where it leaves them out

	digest      [sha256.Size]byte        // of own
	wholeDigest func() [sha256.Size]byte // of it with its rules and all that lies beneath
}

type parts struct {
	known sync.Map // of *part by *openapi.Schema
	owns  sync.Map // of *v1.JSONSchemaProps by their digest: they are large, and most are alike
	typed sync.Map // of what gives a structural schema, by a whole digest
}

func (all *parts) of(s *openapi.Schema) *part {
	if known, ok := all.known.Load(s); ok {
		return known.(*part)
	}
	p := &part{own: new(keywords(s))}
	for _, r := range s.Rules() {
		p.rules = append(p.rules, v1.ValidationRule{
			Rule: r.Rule, Message: r.Message, MessageExpression: r.MessageExpression, FieldPath: r.FieldPath,
			Reason: ifSet(v1.FieldValueErrorReason(r.Reason)), OptionalOldSelf: ifSet(r.OptionalOldSelf),
		})
	}
	encoded, _ := json.Marshal(p.own) // It holds only what came from JSON.
	p.digest = sha256.Sum256(encoded)
	shared, _ := all.owns.LoadOrStore(p.digest, p.own)
	p.own = shared.(*v1.JSONSchemaProps)
	for name, child := range s.Properties() {
		if child.Default() != nil {
			p.defaulted = append(p.defaulted, name)
		}
	}
	p.wholeDigest = sync.OnceValue(func() [sha256.Size]byte {
		key, _ := json.Marshal(p.rules) // Strings always encode.
		key = append(key, p.digest[:]...)
		for name, child := range beneath(s) {
			digest := all.of(child).wholeDigest()
			key = append(strconv.AppendQuote(key, name), digest[:]...)
		}
		return sha256.Sum256(key)
	})
	known, _ := all.known.LoadOrStore(s, p)
	return known.(*part)
}

// The names under which beneath yields what is no property.
const itemsName, valuesName = "\x00items", "\x00values"

// beneath yields the children of a place.
func beneath(s *openapi.Schema) iter.Seq2[string, *openapi.Schema] {
	return func(yield func(string, *openapi.Schema) bool) {
		if s.Items() != nil && !yield(itemsName, s.Items()) || s.Values() != nil && !yield(valuesName, s.Values()) {
			return
		}
		s.Properties()(yield)
	}
}

// cut is a schema with only some of its properties.
type cut struct {
	schema        *openapi.Schema
	whole         bool // nothing beneath is left out
	properties    map[string]*cut
	items, values *cut
}

func (all *parts) newCut(s *openapi.Schema) *cut {
	if s == nil {
		return nil
	}
	p := all.of(s)
	c := &cut{schema: s, whole: p.own.Default != nil}
	if c.whole {
		return c
	}
	c.properties, c.items, c.values = map[string]*cut{}, all.newCut(s.Items()), all.newCut(s.Values())
	for _, name := range p.defaulted {
		c.properties[name] = all.newCut(s.Property(name))
	}
	return c
}

// admit adds the properties that a value sets.
func (all *parts) admit(c *cut, value any) {
	if c == nil || c.whole {
		return
	}
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			all.admit(c.items, item)
		}
	case map[string]any:
		for name, entry := range v {
			declared := c.schema.Property(name)
			if declared == nil {
				all.admit(c.values, entry)
				continue
			}
			if c.properties[name] == nil {
				c.properties[name] = all.newCut(declared)
			}
			all.admit(c.properties[name], entry)
		}
	}
}

// appendKey adds what is equal for cuts that judge alike, whichever CRD they are from.
func (all *parts) appendKey(key []byte, c *cut) []byte {
	if c == nil {
		return append(key, '-')
	}
	p := all.of(c.schema)
	if c.whole {
		digest := p.wholeDigest()
		return append(append(key, '='), digest[:]...)
	}
	key = append(append(key, '('), p.digest[:]...)
	key = all.appendKey(all.appendKey(key, c.items), c.values)
	for _, name := range slices.Sorted(maps.Keys(c.properties)) {
		key = all.appendKey(strconv.AppendQuote(key, name), c.properties[name])
	}
	return append(key, ')')
}

// props spells a cut as a CRD does.
func (all *parts) props(c *cut) *v1.JSONSchemaProps {
	if c.whole {
		return wholeProps(c.schema)
	}
	out := *all.of(c.schema).own
	out.Properties = map[string]v1.JSONSchemaProps{}
	for name, child := range c.properties {
		out.Properties[name] = *all.props(child)
	}
	if c.items != nil {
		out.Items = &v1.JSONSchemaPropsOrArray{Schema: all.props(c.items)}
	}
	if c.values != nil {
		out.AdditionalProperties = &v1.JSONSchemaPropsOrBool{Allows: true, Schema: all.props(c.values)}
	}
	return &out
}

func wholeProps(s *openapi.Schema) *v1.JSONSchemaProps {
	if s == nil {
		return nil
	}
	out := keywords(s)
	out.Properties = map[string]v1.JSONSchemaProps{}
	for name, child := range s.Properties() {
		out.Properties[name] = *wholeProps(child)
	}
	if s.Items() != nil {
		out.Items = &v1.JSONSchemaPropsOrArray{Schema: wholeProps(s.Items())}
	}
	if s.Values() != nil {
		out.AdditionalProperties = &v1.JSONSchemaPropsOrBool{Allows: true, Schema: wholeProps(s.Values())}
	}
	return &out
}

// keywords are those of a place that bear on a verdict, without its rules, properties, items and values.
func keywords(s *openapi.Schema) v1.JSONSchemaProps {
	d, b := s.Data(), s.Bounds()
	each := func(schemas []*openapi.Schema) (out []v1.JSONSchemaProps) {
		for _, branch := range schemas {
			out = append(out, *wholeProps(branch))
		}
		return out
	}
	out := v1.JSONSchemaProps{
		Type: d.Type, Format: d.Format, Required: d.Required, Pattern: s.Pattern(), Nullable: s.Nullable(),
		Minimum: b.Minimum, Maximum: b.Maximum, ExclusiveMinimum: b.ExclusiveMinimum, ExclusiveMaximum: b.ExclusiveMaximum,
		MultipleOf: b.MultipleOf, MinLength: b.MinLength, MaxLength: b.MaxLength, MinItems: b.MinItems, MaxItems: b.MaxItems,
		MinProperties: b.MinProperties, MaxProperties: b.MaxProperties, UniqueItems: b.UniqueItems,
		AllOf: each(s.AllOf()), AnyOf: each(s.AnyOf()), OneOf: each(s.OneOf()), Not: wholeProps(s.Not()),
		XIntOrString: d.IntOrString, XEmbeddedResource: s.EmbeddedResource(), XListMapKeys: d.ListMapKeys,
		XPreserveUnknownFields: ifSet(s.PreserveUnknownFields()), XListType: ifSet(d.ListType), XMapType: ifSet(d.MapType),
	}
	for _, value := range s.Enum() {
		out.Enum = append(out.Enum, v1.JSON{Raw: value})
	}
	if value := s.Default(); value != nil {
		out.Default = &v1.JSON{Raw: value}
	}
	if s.Closed() {
		out.AdditionalProperties = &v1.JSONSchemaPropsOrBool{}
	}
	return out
}

func ifSet[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
