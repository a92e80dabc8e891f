// Package shape walks an object along the catalog's merged types. It finds
// unknown, dropped and mistyped fields, and marks each node with the releases that keep it.
package shape

import (
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// Types compiles the definitions that a run touches, for one cluster.
type Types struct {
	cluster *catalog.Cluster
	named   sync.Map // name → func() *typ
}

// NewTypes returns Types that have compiled nothing yet.
func NewTypes(cluster *catalog.Cluster) *Types { return &Types{cluster: cluster} }

type class uint8

const (
	anything class = iota
	object
	list
	dictionary
	text
	boolean
	int32Value
	int64Value
	number
	intOrString
	quantity
	timestamp
	microTimestamp
	base64Value
	schemaOrList // the three unions of a CRD's schema
	schemaOrBool
	schemaOrStrings
)

type typ struct {
	class  class
	name   string
	elem   func() *typ
	fields map[string]*field
	source *catalog.Type
}

type field struct {
	name, owner       string
	in                finding.Releases // has the field
	kept, gateUnknown finding.Releases
	deprecated        finding.Releases
	required          finding.Releases
	variants          []variant
	keys              []listKeys
}

type variant struct {
	in  finding.Releases
	typ func() *typ
}

func (ts *Types) definition(name string) func() *typ {
	load, ok := ts.named.Load(name)
	if !ok {
		load, _ = ts.named.LoadOrStore(name, sync.OnceValue(func() *typ { return ts.compile(name) }))
	}
	return load.(func() *typ)
}

// special covers the types that decode themselves, which the OpenAPI files describe loosely or wrongly.
func special(name string) (class, bool) {
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "RawExtension", "FieldsV1", "Fields", "JSON":
		return anything, true
	case "MicroTime":
		return microTimestamp, true
	case "JSONSchemaPropsOrArray":
		return schemaOrList, true
	case "JSONSchemaPropsOrBool":
		return schemaOrBool, true
	case "JSONSchemaPropsOrStringArray":
		return schemaOrStrings, true
	}
	return 0, false
}

func (ts *Types) compile(name string) *typ {
	if class, ok := special(name); ok {
		schema, _, _ := strings.Cut(name, "Or")
		return &typ{class: class, name: name, elem: ts.definition(schema)}
	}
	source := ts.cluster.Catalog.Type(name)
	own := catalog.Shape(catalog.At(source.Self.Shapes, source.Self.In().Newest())).Type()
	if len(source.Fields) == 0 && own != "object" {
		return ts.expr(own)()
	}
	t := &typ{class: object, name: name, source: source, fields: make(map[string]*field, len(source.Fields))}
	for i := range source.Fields {
		t.fields[source.Fields[i].Name] = ts.field(name, &source.Fields[i])
	}
	return t
}

func (ts *Types) field(owner string, source *catalog.Field) *field {
	f := &field{name: source.Name, owner: owner, in: source.In()}
	exprs := make([]string, 0, 2)
next:
	for _, v := range source.Shapes {
		shape := catalog.Shape(v.Value)
		f.keys = withKeys(f.keys, v.Value, v.In)
		if shape.Required() {
			f.required |= v.In
		}
		for i, expr := range exprs {
			if expr == shape.Type() {
				f.variants[i].in |= v.In
				continue next
			}
		}
		exprs = append(exprs, shape.Type())
		f.variants = append(f.variants, variant{v.In, ts.expr(shape.Type())})
	}
	for _, v := range source.Wordings {
		if strings.HasSuffix(v.Value, "!") {
			f.deprecated |= v.In
		}
	}
	f.kept = f.in
	for _, v := range ts.cluster.Catalog.FieldGates(owner, f.name) {
		for name := range strings.SplitSeq(v.Value, ",") {
			gate := ts.cluster.Gate(name)
			f.kept &^= v.In &^ gate.On
			f.gateUnknown |= v.In & gate.Unknown
		}
	}
	return f
}

func (ts *Types) expr(expr string) func() *typ {
	t := &typ{}
	switch expr[0] {
	case '@':
		return ts.definition(expr[1:])
	case '[':
		t.class, t.elem = list, ts.expr(expr[2:])
	case '{':
		t.class, t.elem = dictionary, ts.expr(expr[2:])
	default:
		t.class = scalarClass(expr)
	}
	return func() *typ { return t }
}

func scalarClass(expr string) class {
	switch base, format, _ := strings.Cut(expr, "/"); {
	case format == "quantity":
		return quantity
	case format == "date-time":
		return timestamp
	case format == "byte":
		return base64Value
	case format == "int32":
		return int32Value
	case base == "integer":
		return int64Value
	case base == "number":
		return number
	case base == "string":
		return text
	case base == "boolean":
		return boolean
	case base == "intstr":
		return intOrString
	}
	return anything
}
