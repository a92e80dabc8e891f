package render

import (
	"bytes"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// compile loads the files of a source, and nothing else.
func compile(t *testing.T, name, file string, kinds ...string) *jsonschema.Schema {
	t.Helper()
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{})
	c.AssertFormat()
	for _, f := range files(t, Renderer{Format: JSONSchema}, build(t, name, JSONSchema, "", kinds...)) {
		if file != "index.json" && f.Name != file {
			continue
		}
		doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(f.Data))
		if err == nil {
			err = c.AddResource("file:///"+f.Name, doc)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	schema, err := c.Compile("file:///" + file)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func judge(t *testing.T, schema *jsonschema.Schema, head string, cases map[string]bool) {
	t.Helper()
	for body, want := range cases {
		parsed, err := tree.ParseAll([]byte(head + "\n" + body))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(parsed[0].Root.Value()); (err == nil) != want {
			t.Errorf("%s: want valid=%t, got %v", body, want, err)
		}
	}
}

func TestJSONSchemaOfACustomResource(t *testing.T) {
	for _, file := range []string{"example.com/widget_v1.json", "index.json"} {
		judge(t, compile(t, awkward, file), "apiVersion: example.com/v1\nkind: Widget", map[string]bool{
			"metadata: {name: w, labels: {a: b}}\nspec: {size: 1}":                 true, // mode is required, but has a default
			"metadata: {name: much-too-long-a-name}\nspec: {size: 1}":              false,
			"metadata: {nickname: w}\nspec: {size: 1}":                             false,
			"metadata: {}\nspec: {}":                                               false,
			"metadata: {}\nspec: {size: 0}":                                        false,
			"metadata: {}\nspec: {size: null}":                                     false,
			"metadata: {}\nspec: {size: 1, siez: 1}":                               false,
			"metadata: {}\nspec: {size: 1, mode: null, choice: null, code: null}":  true,
			"metadata: {}\nspec: {size: 1, mode: slow}":                            false,
			"metadata: {}\nspec: {size: 1, timeout: 1h10m, port: http, raw: [1]}":  true,
			"metadata: {}\nspec: {size: 1, address: {value: 10.0.0.1}}":            true, // its type defaults to IP
			"metadata: {}\nspec: {size: 1, address: {value: host}}":                false,
			"metadata: {}\nspec: {size: 1, address: {type: Name, value: host}}":    true,
			"metadata: {}\nspec: {size: 1, port: 1.5}":                             false,
			"metadata: {}\nspec: {size: 1, open: {known: 1, other: x}}":            true,
			"metadata: {}\nspec: {size: 1, open: {known: x}}":                      false,
			"metadata: {}\nspec: {size: 1, anything: {a: 1}, choice: {left: a}}":   true,
			"metadata: {}\nspec: {size: 1, choice: {left: a, right: b}}":           false,
			"metadata: {}\nspec: {size: 1, properties: {items: a, type: b}}":       true,
			"metadata: {}\nspec: {size: 1, properties: {additionalProperties: a}}": false,
		})
	}
}

func TestJSONSchemaOfBuiltInKinds(t *testing.T) {
	judge(t, compile(t, "latest", "v1/pod_v1.json", "Pod"), "apiVersion: v1\nkind: Pod\nmetadata: {name: p, creationTimestamp: null}", map[string]bool{
		"spec: {containers: [{name: a, resources: {limits: {cpu: 0.5, memory: 1Gi}}, livenessProbe: {httpGet: {port: 80}}}]}": true,
		"spec: {containers: [{name: a, imagePullPolicy: ''}], affinity: null}":                                                true,
		"spec: {containers: [{name: a, imagePullPolicy: Sometimes}]}":                                                         false,
		"spec: {containers: [{name: a, imag: b}]}":                                                                            false,
		"spec: {containers: [{image: b}]}":                                                                                    false,
	})
	judge(t, compile(t, recursive, "example.com/tree_v1.json"), "apiVersion: example.com/v1\nkind: Tree\nmetadata: {}", map[string]bool{
		"root: {children: [{children: [{label: a}]}]}\nnest: [[[]]]": true,
		"root: {children: [{children: [{label: 1}]}]}":               false,
	})
}

func TestIndexKnowsTheKindsOfItsAPIVersions(t *testing.T) {
	judge(t, compile(t, examples, "index.json"), "metadata: {}", map[string]bool{
		"apiVersion: example.com/v1\nkind: Backpu":     false,
		"apiVersion: example.com/v1\nkind: BackupList": true,
		"apiVersion: apps/v1\nkind: Deployment":        true,
	})
}
