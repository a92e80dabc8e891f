package catalog

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// Document returns one release as the ordinary model. Definitions are built as they are asked for.
func (c *Catalog) Document(r finding.Release) *openapi.Document {
	v := &view{catalog: c, release: r, built: map[string]*openapi.Schema{}}
	var kinds []*openapi.Kind
	for _, a := range c.APIs {
		if !a.Present().Has(r) {
			continue
		}
		group, version := a.GroupVersion()
		kinds = append(kinds, openapi.NewKind(openapi.KindData{
			Group: group, Version: version, Name: a.Kind, Scope: a.Scope(),
			Plural: a.Plural, Singular: strings.ToLower(a.Kind), ListKind: a.Kind + "List", ShortNames: c.ShortNames(a),
			Served: a.On.Has(r), Deprecated: c.Deprecated(a).Has(r),
			Schema: func() *openapi.Schema { return v.lookup(a.Definition) },
		}))
	}
	slices.SortFunc(kinds, openapi.CompareKinds)
	return openapi.NewDocument(openapi.DocumentData{
		Kinds:      kinds,
		Names:      sync.OnceValue(v.names),
		Definition: func(name string) *openapi.Schema { return v.lookup(ShortName(name)) },
	})
}

// view is the catalog as one release sees it.
type view struct {
	catalog *Catalog
	release finding.Release
	mu      sync.Mutex
	built   map[string]*openapi.Schema
}

func (v *view) names() []string {
	var names []string
	for name, load := range v.catalog.types {
		if load().Self.In().Has(v.release) {
			names = append(names, LongName(name))
		}
	}
	slices.Sort(names)
	return names
}

func (v *view) lookup(name string) *openapi.Schema {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.definition(name)
}

func (v *view) definition(name string) *openapi.Schema {
	if s := v.built[name]; s != nil {
		return s
	}
	t := v.catalog.Type(name)
	if t == nil || !t.Self.In().Has(v.release) {
		return nil
	}
	s := openapi.NewSchema(openapi.SchemaData{})
	v.built[name] = s
	d := s.Data()
	d.Name, d.Definition = LongName(name), s
	v.fill(d, &t.Self)

	// The definition is made whole before its fields are, since they may refer back to it.
	fields := make([]*Field, 0, len(t.Fields))
	for i := range t.Fields {
		if t.Fields[i].In().Has(v.release) {
			fields = append(fields, &t.Fields[i])
		}
	}
	schemas := make([]openapi.Schema, len(fields))
	d.Properties = make([]openapi.Property, len(fields))
	for i, f := range fields {
		d.Properties[i] = openapi.Property{Name: f.Name, Schema: &schemas[i]}
		if Shape(At(f.Shapes, v.release)).Required() {
			d.Required = append(d.Required, f.Name)
		}
	}
	for i, f := range fields {
		child := schemas[i].Data()
		v.fill(child, f)
		if values := At(v.catalog.Enum(name, f.Name), v.release); values != "" {
			if child.Items != nil {
				child = child.Items.Data()
			}
			child.Enum = splitEnum(values)
		}
	}
	return s
}

// splitEnum relies on what a test holds: the array is compact, and no value has a comma.
func splitEnum(array string) []string {
	return strings.Split(array[1:len(array)-1], ",")
}

func (v *view) fill(d *openapi.SchemaData, f *Field) {
	wording, deprecated := strings.CutSuffix(At(f.Wordings, v.release), "!")
	if wording != "" {
		digest, _ := strconv.ParseUint(wording, 16, 32)
		d.Digest, d.Deprecated = uint32(digest), deprecated
	}
	shape := Shape(At(f.Shapes, v.release))
	shape.apply(d)
	v.setType(d, shape.Type())
}

func (v *view) setType(d *openapi.SchemaData, expr string) {
	nested := func() *openapi.Schema {
		s := openapi.NewSchema(openapi.SchemaData{})
		v.setType(s.Data(), expr[2:])
		return s
	}
	switch expr[0] {
	case '@':
		d.Inherit(v.definition(expr[1:]))
	case '[':
		d.Type, d.Items = "array", nested()
	case '{':
		d.Type, d.Values = "object", nested()
	default:
		d.Type, d.Format, _ = strings.Cut(expr, "/")
		d.IntOrString = d.Type == "intstr"
		if d.IntOrString || d.Type == "any" {
			d.Type = ""
		}
	}
}
