package chartvalues

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/openapi"
)

// Schema describes the chart's values: all that its templates read, its values.yaml sets or its values.schema.json names.
// A map that takes any keys preserves unknown fields. Line counts in the top chart's values.yaml.
func (c *Chart) Schema() *openapi.Schema { return c.schema() }

// schemaBuilder joins the three sources of a schema.
type schemaBuilder struct {
	comments map[*unit]*comments
	open     []*jsonschema.Schema // the declarations on the way to the current place, to which it may refer back
	places   int
}

// mostPlaces limits a schema, which references and aliases can multiply. Past it, maps are open and have no properties.
const mostPlaces = 200_000

// place is one place in the values, as each source has it.
type place struct {
	path       []string // it is nil below a list or an entry that has no name
	units      []*unit  // the charts whose values it lies in, the top one first
	usages     cursor
	declared   declaration
	byDefault  any
	hasDefault bool
	isPassedOn bool            // something above it is read whole
	landing    *openapi.Schema // what Kubernetes has where the value is printed, or nil
}

func (c *Chart) deriveSchema() *openapi.Schema {
	b := &schemaBuilder{comments: map[*unit]*comments{}}
	for _, u := range c.units {
		b.comments[u] = readComments(u.files["values.yaml"])
	}
	top := place{path: []string{}, units: []*unit{c.top}, usages: cursor{c.described().root}, byDefault: overlaid(c.defaults(), nil)}
	top.declared.add(c.top.Schema(), true)
	return b.schemaOf(top)
}

func (p place) property(name string) place {
	next := place{units: p.units, usages: p.usages.step(fieldpath.Key(name)), declared: p.declared.property(name), isPassedOn: p.isOpen()}
	next.landing = entryOf(p.landing, name)
	defaults, _ := p.byDefault.(valueMap)
	next.byDefault, next.hasDefault = defaults[name]
	if p.path == nil {
		return next
	}
	next.path = append(slices.Clip(p.path), name)
	owner := p.units[len(p.units)-1]
	if sub := owner.subchart(name); sub != nil && len(p.path) == len(owner.scope) {
		next.units = append(slices.Clip(p.units), sub)
		next.declared.add(sub.Schema(), true)
	}
	return next
}

func (p place) element(declared declaration) place {
	return place{usages: p.usages.step(fieldpath.Index(0)), declared: declared, isPassedOn: p.isOpen()}
}

func (p place) isOpen() bool { return p.isPassedOn || p.usages.isOpen() }

// names leaves out a key that templates only look at in order to refuse it.
func (p place) names() []string {
	names := slices.DeleteFunc(p.usages.names(), func(name string) bool { return !p.usages.step(fieldpath.Key(name)).isNeeded() })
	defaults, _ := p.byDefault.(valueMap)
	names = slices.AppendSeq(append(names, p.declared.names()...), maps.Keys(defaults))
	slices.Sort(names)
	return slices.Compact(names)
}

func (b *schemaBuilder) schemaOf(p place) *openapi.Schema {
	data := openapi.SchemaData{Rare: &openapi.Rare{Unread: len(p.usages) == 0 && !p.isPassedOn}}
	written := b.commentOf(p, &data)
	p.landing = cmp.Or(p.ownLanding(written.typeName), p.landing)
	p.declared.constrain(&data)
	setType(&data, p, written.typeName)
	defaults, _ := p.byDefault.(valueMap)
	data.Required = slices.DeleteFunc(data.Required, func(name string) bool { return defaults[name] != nil }) // Nobody has to set them.
	if p.hasDefault && p.byDefault != nil && len(defaults) == 0 {
		data.Rare.Default = openapi.Canonical(p.byDefault)
	}
	isRecursive := slices.ContainsFunc(p.declared.all(), func(s *jsonschema.Schema) bool { return slices.Contains(b.open, s) })
	if isRecursive {
		p.declared = declaration{}
	}
	b.places++
	if b.places < mostPlaces {
		b.open = append(b.open, p.declared.all()...)
		b.addContents(&data, p)
		b.open = b.open[:len(b.open)-len(p.declared.all())]
	}
	isFree := p.isOpen() || isRecursive || data.Rare.Unread || b.places >= mostPlaces
	mayBeMap := data.Type == "object" || data.Type == "" && !data.IntOrString
	data.Rare.PreserveUnknownFields = isFree && mayBeMap && !data.Rare.Closed

	paragraphs := []string{cmp.Or(written.text, p.declared.description())}
	if name := nameOfType(p.landing); name != "" {
		paragraphs = append(paragraphs, "The chart passes it on as "+name+".")
	}
	if data.Rare.Unread {
		paragraphs = append(paragraphs, "No template reads it.")
	}
	data.Describe(strings.TrimSpace(strings.Join(paragraphs, "\n\n")))
	return openapi.NewSchema(data)
}

// commentOf prefers what a chart says of a value to what its subchart says. It also gives the schema its line.
func (b *schemaBuilder) commentOf(p place, data *openapi.SchemaData) (found comment) {
	for i := 0; i < len(p.units) && p.path != nil; i++ {
		c, line := b.comments[p.units[i]].at(p.path[len(p.units[i].scope):])
		if i == 0 {
			data.Line = line
		}
		found = comment{cmp.Or(found.text, c.text), cmp.Or(found.typeName, c.typeName)}
	}
	return found
}

// setType goes by values.schema.json, or else by the default, or else by a comment's hint, or else by what templates do with the value.
func setType(data *openapi.SchemaData, p place, hint string) {
	switch declared := p.declared.types(); {
	case len(declared) == 1:
		data.Type = declared[0]
	case slices.Equal(declared, []string{"integer", "string"}):
		data.IntOrString = true
	case len(declared) > 1:
	case p.landing != nil && p.landing.IntOrString():
		data.IntOrString, data.Format = true, p.landing.Format()
	case p.byDefault != nil:
		data.Type = typeOf(p.byDefault)
	case hint != "":
		data.Type = hint
	case p.landing != nil && p.landing.Type() != "string": // A template may quote a number.
		data.Type = p.landing.Type()
	case len(p.usages.names()) > 0:
		data.Type = "object"
	}
}

func typeOf(v any) string {
	switch v := v.(type) {
	case valueMap:
		return "object"
	case []any:
		return "array"
	case bool:
		return "boolean"
	case float64:
		if v == math.Trunc(v) {
			return "integer"
		}
		return "number"
	}
	return "string"
}

func (b *schemaBuilder) addContents(data *openapi.SchemaData, p place) {
	isRanged := len(p.usages.step(fieldpath.Index(0))) > 0
	hasNames := slices.ContainsFunc(p.usages, func(u *usage) bool { return u.hasNames })
	if data.Type == "array" || data.Type == "" && isRanged && !hasNames {
		items := p.element(p.declared.items())
		items.isPassedOn = items.isPassedOn || len(items.usages) == 0
		data.Items = b.schemaOf(items)
		return
	}
	if data.Type != "object" && data.Type != "" {
		return
	}
	for _, name := range p.names() {
		data.Properties = append(data.Properties, openapi.Property{Name: name, Schema: b.schemaOf(p.property(name))})
	}
	if entries := p.declared.anyEntry(); !data.Rare.Closed && (isRanged || len(entries.all()) > 0) {
		data.Values = b.schemaOf(p.element(entries))
	}
}

// ownLanding is what Kubernetes has where templates print the value. It is nil unless all the known places agree.
func (p place) ownLanding(hint string) (found *openapi.Schema) {
	if p.byDefault != nil {
		hint = typeOf(p.byDefault)
	}
	isCollection := func(jsonType string) bool { return jsonType == "object" || jsonType == "array" }
	for _, u := range p.usages {
		for _, place := range u.landings {
			for _, s := range kubernetesSchemasAt(place) {
				switch {
				case hint != "" && hint != s.Type() && (isCollection(hint) || isCollection(s.Type())):
				case found != nil && (nameOfType(s) != nameOfType(found) || s.Type() != found.Type()):
					return nil
				default:
					found = s
				}
			}
		}
	}
	return found
}

// nameOfType gives words like "a Kubernetes core/v1.Affinity". It is "" for nil, and for a type without a name, such as a map of strings.
func nameOfType(s *openapi.Schema) string {
	if s == nil {
		return ""
	}
	prefix := "a Kubernetes "
	if s.Items() != nil {
		s, prefix = s.Items(), "a list of Kubernetes "
	}
	parts := strings.Split(s.Name(), ".") // like io.k8s.api.core.v1.Affinity
	if len(parts) < 3 || s.Type() != "object" {
		return ""
	}
	parts = parts[len(parts)-3:]
	return prefix + parts[0] + "/" + parts[1] + "." + parts[2]
}
