package diff_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/openapi"
)

func swagger(definitions string) *openapi.Document {
	doc, err := openapi.Parse("api.yaml", []byte("{swagger: '2.0', definitions: {"+definitions+"}}"))
	if err != nil {
		panic(err)
	}
	return doc
}

func ExampleSchemas() {
	before := swagger(`Widget: {properties: {size: {type: integer, maximum: 10}, colour: {type: string}}}`)
	after := swagger(`Widget: {required: [size], properties: {size: {type: integer, maximum: 5}}}`)
	for _, c := range diff.Schemas(before.Definition("Widget"), after.Definition("Widget")) {
		fmt.Printf("%s: %s\n", c.Path, c.Message)
	}
	// Output:
	// .colour: removed
	// .size: now required
	// .size: maximum changed from 10 to 5
}

func TestSchemas(t *testing.T) {
	const ref = `{$ref: '#/definitions/T'}`
	for _, c := range []struct {
		name, before, after string
		want                []string
	}{
		{"an addition is listed at its top", `R: {properties: {a: {}}}`, `R: {properties: {a: {}, b: {properties: {c: {}}}}}`, []string{".b added R.b"}},
		{"paths have no markers", `R: {properties: {l: {type: array, items: {additionalProperties: {properties: {a: {}, b: {}}}}}}}`,
			`R: {properties: {l: {type: array, items: {additionalProperties: {properties: {a: {}}}}}}}`, []string{".l.b removed R.l.b"}},
		{"a shared definition is named", `R: {properties: {a: ` + ref + `, b: ` + ref + `}}, T: {properties: {x: {}}}`,
			`R: {properties: {a: ` + ref + `, b: ` + ref + `}}, T: {properties: {x: {description: hi}}}`, []string{".a.x description T.x", ".b.x description T.x"}},
		{"a cycle ends", `R: ` + ref + `, T: {properties: {next: ` + ref + `}}`, `R: ` + ref + `, T: {properties: {next: ` + ref + `, z: {}}}`, []string{".z added T.z"}},
		{"a new type hides its keywords", `R: {properties: {a: {properties: {b: {}}}}}`, `R: {properties: {a: {type: string, maxLength: 1}}}`, []string{".a type R.a"}},
		{"order means nothing", `R: {enum: [a, b], required: [p, q], oneOf: [{required: [p]}, {required: [q]}]}`,
			`R: {enum: [b, a], required: [q, p], oneOf: [{required: [q]}, {required: [p]}]}`, nil},
	} {
		var got []string
		for _, change := range diff.Schemas(swagger(c.before).Definition("R"), swagger(c.after).Definition("R")) {
			got = append(got, fmt.Sprint(change.Path, " ", change.Type, " ", change.Definition, change.Field))
		}
		if d := cmp.Diff(c.want, got); d != "" {
			t.Errorf("%s: %s", c.name, d)
		}
	}
}

func TestDefinitionsThatMultiplyStayBounded(t *testing.T) {
	chain := func(leaf string) *openapi.Schema {
		definitions := []string{"D60: {properties: {" + leaf + ": {}}}"}
		for i := range 60 {
			definitions = append(definitions, fmt.Sprintf("D%d: {properties: {a: {$ref: '#/definitions/D%[2]d'}, b: {$ref: '#/definitions/D%[2]d'}}}", i, i+1))
		}
		return swagger(strings.Join(definitions, ",")).Definition("D0")
	}
	if n := len(diff.Schemas(chain("x"), chain("y"))); n == 0 || n > 1000 {
		t.Errorf("got %d changes", n)
	}
}

// TestEveryKeywordIsCompared fails when the model gains a keyword that the diff would pass over in silence.
func TestEveryKeywordIsCompared(t *testing.T) {
	branch := openapi.NewSchema(openapi.SchemaData{Required: []string{"a"}})
	values := []any{"1", true, new(1.0), new(int64(1)), branch, []*openapi.Schema{branch}, []openapi.Rule{{Rule: "true"}}, []openapi.Union{{Discriminator: "a"}},
		&openapi.Digests{Rules: []openapi.RuleDigest{{Rule: 1}}}}
	for field := range reflect.TypeFor[openapi.Rare]().Fields() {
		before, after := openapi.Rare{}, openapi.Rare{}
		if strings.HasPrefix(field.Name, "Exclusive") {
			before.Minimum, before.Maximum = new(0.0), new(0.0)
			after = before
		}
		for _, v := range values {
			if reflect.TypeOf(v) == field.Type {
				reflect.ValueOf(&after).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(v))
			}
		}
		schema := func(r *openapi.Rare) *openapi.Schema {
			return openapi.NewSchema(openapi.SchemaData{Rare: r})
		}
		if changes := diff.Schemas(schema(&before), schema(&after)); len(changes) != 1 {
			t.Errorf("%s gives %d changes", field.Name, len(changes))
		}
	}
}

func TestAChangedRuleHasBothItsTexts(t *testing.T) {
	withLimit := func(limit string) *openapi.Schema {
		return swagger(`R: {x-kubernetes-validations: [{rule: "self < ` + limit + `", message: small}, {rule: "self > 0", message: large}]}`).Definition("R")
	}
	changes := diff.Schemas(withLimit("3"), withLimit("5"))
	if len(changes) != 1 || changes[0].Before != "self < 3" || changes[0].After != "self < 5" {
		t.Errorf("got %+v", changes)
	}
}
