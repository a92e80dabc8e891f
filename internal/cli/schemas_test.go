package cli_test

import (
	"bytes"
	"encoding"
	"encoding/json"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/cli"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/policy/baseline"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/report"
)

// TestJSONSchemas makes each published schema from the Go type of its document, and holds real output to it.
func TestJSONSchemas(t *testing.T) {
	t.Chdir(testenv.Root(t))
	for name, document := range map[string]struct {
		shape    reflect.Type
		commands []string
	}{
		"check":     {reflect.TypeFor[finding.Result](), []string{"check examples/broken examples/kustomize/prod examples/adopt -k 1.27-1.29", "check examples/crds/v1.0.0 examples/deploy --skip Service"}},
		"upgrade":   {reflect.TypeFor[finding.Upgrade](), []string{"upgrade examples/legacy examples/broken --from 1.19 --to 1.34 --diff", "upgrade examples/deploy --from 1.33 --to 1.34"}},
		"history":   {reflect.TypeFor[history.History](), []string{"history job", "history backup --specs examples/crds"}},
		"changelog": {reflect.TypeFor[history.Changelog](), []string{"history --specs examples/crds"}},
		"search":    {reflect.TypeFor[report.FieldSearch](), []string{"explain --search retention --crds examples/crds"}},
		"explain":   {reflect.TypeFor[report.Explanation](), []string{"explain pod.spec.initContainers.restartPolicy", "explain backup --specs examples/crds --depth 3"}},
		"diff":      {reflect.TypeFor[diff.Result](), []string{"diff examples/crds/v1.0.0 examples/crds/v2.0.0", "diff 1.33 1.34 --kind job", "diff 1.34 1.34"}},
		"rules": {reflect.TypeFor[struct {
			Rules []finding.Rule `json:"rules"`
		}](), []string{"rules"}},
		"specs": {reflect.TypeFor[report.Catalog](), []string{"specs list"}},
		"docs":  {reflect.TypeFor[refdoc.Reference](), []string{"docs examples/crds --show example,columns,subresources", "docs latest --kind job --layout types"}},
	} {
		t.Run(name, func(t *testing.T) {
			testenv.Golden(t, "docs/schemas/"+name+".json", schemaOf(t, "The output of kubelore "+strings.NewReplacer("changelog", "history --specs SOURCE", "search", "explain --search NAME").Replace(name)+" -o json", document.shape, false))
			closed := schemaOf(t, name, document.shape, true)
			for _, command := range document.commands {
				validateJSON(t, closed, output(t, command+" -o json"))
			}
		})
	}
	t.Run("baseline", func(t *testing.T) {
		shape := reflect.TypeFor[struct {
			Known []baseline.Entry `json:"known"`
		}]()
		testenv.Golden(t, "docs/schemas/baseline.json", schemaOf(t, "The file that kubelore check --write-baseline writes", shape, false))
		t.Setenv("KUBELORE_BASELINE", t.TempDir()+"/known.json")
		output(t, "check examples/broken --write-baseline")
		written, err := os.ReadFile(os.Getenv("KUBELORE_BASELINE"))
		if err != nil {
			t.Fatal(err)
		}
		validateJSON(t, schemaOf(t, "baseline", shape, true), written)
	})
}

func TestSARIFIsValid(t *testing.T) {
	schema, err := os.ReadFile(os.Getenv("KUBELORE_TEST_SARIF_SCHEMA"))
	if err != nil {
		testenv.Missing(t, "needs the JSON Schema of SARIF 2.1.0 in the file that KUBELORE_TEST_SARIF_SCHEMA names")
	}
	t.Chdir(testenv.Root(t))
	for _, paths := range []string{"examples/deploy", "examples/broken examples/kustomize/prod -k 1.29", testenv.Root(t, "examples", "broken")} {
		validateJSON(t, schema, output(t, "check -o sarif "+paths))
	}
}

func output(t *testing.T, command string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), strings.Fields(command), strings.NewReader(""), &stdout, &stderr); status > 1 {
		t.Fatalf("kubelore %s: %s", command, stderr.Bytes())
	}
	return stdout.Bytes()
}

func validateJSON(t *testing.T, schema, document []byte) {
	t.Helper()
	decode := func(data []byte) any {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", decode(schema)); err != nil {
		t.Fatal(err)
	}
	if err := compiler.MustCompile("schema.json").Validate(decode(document)); err != nil {
		t.Error(err)
	}
}

type jsonSchema struct {
	Schema      string                 `json:"$schema,omitempty"`
	Title       string                 `json:"title,omitempty"`
	Description string                 `json:"description,omitempty"`
	Ref         string                 `json:"$ref,omitempty"`
	Type        string                 `json:"type,omitempty"`
	Const       int                    `json:"const,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Pattern     string                 `json:"pattern,omitempty"`
	Items       *jsonSchema            `json:"items,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*jsonSchema `json:"properties,omitempty"`
	Values      *jsonSchema            `json:"additionalProperties,omitempty"`
	Not         *jsonSchema            `json:"not,omitempty"`
	Definitions map[string]*jsonSchema `json:"$defs,omitempty"`
}

type schemaMaker struct {
	closed      bool // Published schemas allow other keys, since later versions add some.
	definitions map[string]*jsonSchema
}

func schemaOf(t *testing.T, title string, shape reflect.Type, closed bool) []byte {
	m := schemaMaker{closed, map[string]*jsonSchema{}}
	root := m.object(shape)
	root.Schema, root.Title, root.Definitions = "https://json-schema.org/draft/2020-12/schema", title, m.definitions
	root.Properties["version"], root.Required = &jsonSchema{Const: 1}, append([]string{"version"}, root.Required...)
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return append(text, '\n')
}

func (m schemaMaker) of(shape reflect.Type) *jsonSchema {
	switch shape {
	case reflect.TypeFor[json.RawMessage]():
		return &jsonSchema{}
	case reflect.TypeFor[finding.Releases]():
		return &jsonSchema{Type: "string", Description: "Releases and ranges, like 1.10-1.15,1.21; empty for none", Pattern: `^(1\.\d+([-,]1\.\d+)*)?$`}
	case reflect.TypeFor[finding.Severity]():
		return &jsonSchema{Enum: []string{"error", "warning", "note"}}
	case reflect.TypeFor[finding.Status]():
		return &jsonSchema{Enum: []string{string(finding.Valid), string(finding.Invalid), string(finding.Unchecked)}}
	}
	switch kind := shape.Kind(); {
	case kind == reflect.Pointer:
		return m.of(shape.Elem())
	case kind == reflect.String || shape.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return &jsonSchema{Type: "string"}
	case kind == reflect.Bool:
		return &jsonSchema{Type: "boolean"}
	case kind == reflect.Float64:
		return &jsonSchema{Type: "number"}
	case kind == reflect.Slice:
		return &jsonSchema{Type: "array", Items: m.of(shape.Elem())}
	case kind == reflect.Map:
		return &jsonSchema{Type: "object", Values: m.of(shape.Elem())}
	case kind != reflect.Struct:
		return &jsonSchema{Type: "integer"}
	case shape.Name() == "":
		return m.object(shape)
	}
	name := path.Base(shape.PkgPath()) + "." + shape.Name()
	if m.definitions[name] == nil {
		m.definitions[name] = &jsonSchema{} // It may contain itself.
		m.definitions[name] = m.object(shape)
	}
	return &jsonSchema{Ref: "#/$defs/" + name}
}

func (m schemaMaker) object(shape reflect.Type) *jsonSchema {
	object := &jsonSchema{Type: "object", Properties: map[string]*jsonSchema{}}
	if m.closed {
		object.Values = &jsonSchema{Not: &jsonSchema{}}
	}
	for _, field := range reflect.VisibleFields(shape) {
		if name, options, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			object.Properties[name] = m.of(field.Type)
			if !strings.Contains(options, "omit") {
				object.Required = append(object.Required, name)
			}
		}
	}
	return object
}
