package custom

import (
	"flag"
	"math/rand/v2"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/finding"
)

var plainSchemas = flag.Int("plain-schemas", 10000, "how many random schemas the quick walk is compared with the library on")

type object = map[string]any

// dice makes schemas, and values that mostly fit them.
type dice struct{ *rand.Rand }

func (d dice) of(choices ...any) any { return choices[d.IntN(len(choices))] }

func (d dice) maybe(times int, o object, key string, choices ...any) {
	if d.IntN(times) == 0 {
		o[key] = d.of(choices...)
	}
}

func (d dice) schema(depth int) object {
	s := object{"type": d.of("string", "integer", "boolean", "number", "array", "object", "object", "")}
	switch {
	case depth == 0 || s["type"] == "object" && depth < 3:
		s["type"] = "object"
		names := []any{"a", "b", "status", "metadata", "kind"}
		if d.IntN(5) == 0 {
			s["additionalProperties"] = d.of(d.schema(depth+1), d.schema(depth+1), true, false)
		} else {
			s["properties"] = object{d.of(names...).(string): d.schema(depth + 1), "a": d.schema(depth + 1)}
		}
		d.maybe(3, s, "required", []any{d.of(names...)})
		d.maybe(15, s, d.of("minProperties", "maxProperties").(string), 1, 2)
		d.maybe(15, s, "x-kubernetes-embedded-resource", true)
	case s["type"] == "array" && depth < 4:
		s["items"] = d.schema(depth + 1)
		d.maybe(3, s, d.of("minItems", "maxItems").(string), 1, 2)
		d.maybe(2, s, "x-kubernetes-list-type", "atomic", "set", "map")
		d.maybe(1, s, "x-kubernetes-list-map-keys", []any{"a"}, []any{"a", "b"})
	case s["type"] == "":
		delete(s, "type")
		s[d.of("x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields").(string)] = true
		d.maybe(2, s, "anyOf", []any{object{"type": "integer"}, object{"type": "string"}}, []any{object{"minimum": 2, "maxLength": 1}})
		fallthrough
	default:
		d.maybe(4, s, d.of("minimum", "maximum").(string), 0, 1, 1.5, -1, 4294967295)
		d.maybe(5, s, d.of("exclusiveMinimum", "exclusiveMaximum").(string), true)
		d.maybe(4, s, d.of("minLength", "maxLength").(string), 1, 2)
		d.maybe(5, s, "pattern", "^a", "é$", "(")
		d.maybe(5, s, "format", "int32", "int64", "date-time", "k8s-short-name")
		d.maybe(15, s, "multipleOf", 2)
	}
	d.maybe(10, s, "enum", []any{"a", "é"}, []any{1, true}, []any{object{}})
	d.maybe(10, s, "nullable", true)
	d.maybe(8, s, "x-kubernetes-preserve-unknown-fields", true)
	d.maybe(30, s, "not", object{"enum": []any{"a", 1}})
	d.maybe(5, s, "default", d.value(s))
	return s
}

func (d dice) value(s object) any {
	kind := s["type"]
	if kind == nil || d.IntN(12) == 0 {
		kind = d.of("string", "integer", "boolean", "object", "array", "null")
	}
	switch kind {
	case "string":
		return d.of("", "a", "é", "aé", "A_b")
	case "integer", "number":
		return d.of(0, 1, 2, -1, 1.5, 3000000000)
	case "boolean":
		return true
	case "array":
		items, _ := s["items"].(object)
		list := []any{}
		for range d.IntN(3) {
			list = append(list, d.value(items))
		}
		return list
	case "object":
		fields := object{}
		properties, _ := s["properties"].(object)
		for _, name := range []string{"a", "b", "status", "metadata", "kind"} {
			if property, ok := properties[name].(object); ok {
				d.maybe(2, fields, name, d.value(property))
			}
		}
		if values, ok := s["additionalProperties"].(object); ok {
			fields["key"] = d.value(values)
		}
		d.maybe(8, fields, "other", "a", nil)
		return fields
	}
	return nil
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestWhatIsPlainlyTakenTheLibraryTakes(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	taken, left := 0, 0
	for range *plainSchemas {
		schema := d.schema(0)
		spec := object{"preserveUnknownFields": d.IntN(6) == 0, "versions": []any{object{
			"name": "v1", "schema": object{"openAPIV3Schema": schema},
			"subresources": d.of(nil, nil, object{"status": object{}}, object{"scale": object{"specReplicasPath": ".a", "statusReplicasPath": ".b"}}),
		}}}
		crd := encode(t, object{"apiVersion": "apiextensions.k8s.io/v1", "spec": spec})
		definition, err := Compile(crd)
		if err != nil {
			t.Fatal(err)
		}
		v, err := definition.version("v1")
		if err != nil {
			continue // Not every random schema is one.
		}
		for range 10 {
			sent := object{"apiVersion": "example.com/v1", "kind": "Thing", "metadata": d.of(object{"name": "a"}, object{"generateName": "a", "x": "y"})}
			if fields, ok := d.value(schema).(object); ok {
				if err := json.Unmarshal(encode(t, fields), &sent); err != nil {
					t.Fatal(err)
				}
			}
			if !v.plainlyTakes(sent) {
				left++
				continue
			}
			taken++
			out, err := definition.ValidateIn(t.Context(), "v1", sent, finding.Span(10, 37))
			if err != nil || len(out.Problems)+len(out.Pruned) > 0 {
				t.Fatalf("%s\nplainly takes %s,\nbut the library says %v %v %v", crd, encode(t, sent), out.Problems, out.Pruned, err)
			}
		}
	}
	if min(taken, left) < *plainSchemas/2 {
		t.Errorf("%d objects were taken, and %d left to the library", taken, left)
	}
}
