// Package plainschema validates a custom resource against a JSON Schema, as
// the catalogs made for kubeconform hold them.
//
// It does first what an API server would: it drops nulls and applies defaults.
package plainschema

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Schema is the compiled schema of one kind. It is safe for concurrent use.
type Schema struct{ root *jsonschema.Schema }

type noLoader struct{}

func (noLoader) Load(string) (any, error) {
	return nil, errors.New("references to other files are not followed; use a standalone schema")
}

// Compile reads a schema. One that names no draft is taken as draft 4, which is what a CRD's schema extends.
func Compile(data []byte) (*Schema, error) {
	docs, err := tree.ParseAll(data)
	if err != nil {
		return nil, err
	}
	if len(docs) != 1 || docs[0].Root.Kind != tree.Map {
		return nil, errors.New("it is not one JSON object")
	}
	document, _ := docs[0].Root.Value().(map[string]any)
	// Older converters name a draft that does not exist.
	draft, _ := document["$schema"].(string)
	if strings.HasSuffix(strings.TrimSuffix(draft, "#"), "json-schema.org/schema") {
		delete(document, "$schema")
	}
	const address = "https://kubelore.invalid/schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft4)
	compiler.UseLoader(noLoader{})
	// Kubernetes gives these names a meaning of its own.
	for _, name := range []string{"duration", "uri", "hostname", "email", "time"} {
		compiler.RegisterFormat(&jsonschema.Format{Name: name, Validate: func(any) error { return nil }})
	}
	if err := compiler.AddResource(address, document); err != nil {
		return nil, err
	}
	root, err := compiler.Compile(address)
	if err != nil {
		return nil, errors.New(strings.Join(strings.Fields(strings.ReplaceAll(err.Error(), address, "schema")), " "))
	}
	return &Schema{root}, nil
}

// Validate returns the problems of an object, in a fixed order. Its metadata is the caller's to check.
func (s *Schema) Validate(object *tree.Node, apiVersion, kind string) []Problem {
	value, _ := object.Value().(map[string]any)
	value["apiVersion"], value["kind"] = apiVersion, kind
	prepare(s.root, value, 0)
	fault, ok := errors.AsType[*jsonschema.ValidationError](s.root.Validate(value))
	if !ok {
		return nil
	}
	problems := slices.DeleteFunc(s.problems(nil, object, fault), func(p Problem) bool {
		// A server knows these three whether or not a CRD lists them.
		return p.Kind == Unknown && p.Node.Parent == object &&
			slices.Contains([]string{"apiVersion", "kind", "metadata"}, p.Node.Key)
	})
	slices.SortStableFunc(problems, func(a, b Problem) int { return strings.Compare(a.Detail, b.Detail) })
	return problems
}

// resolved follows references, which may go round in a circle.
func resolved(s *jsonschema.Schema) *jsonschema.Schema {
	for i := 0; s != nil && s.Ref != nil && i < 32; i++ {
		s = s.Ref
	}
	return s
}

// child is the schema of a map's entry or a list's item, or nil.
func child(s *jsonschema.Schema, key string, inList bool) *jsonschema.Schema {
	if s = resolved(s); s == nil {
		return nil
	}
	other := s.AdditionalProperties
	if inList {
		other = s.Items
		if s.Items2020 != nil {
			other = s.Items2020
		}
	} else if property := s.Properties[key]; property != nil {
		return resolved(property)
	}
	schema, _ := other.(*jsonschema.Schema)
	return resolved(schema)
}

func prepare(s *jsonschema.Schema, value any, depth int) {
	if s = resolved(s); s == nil || depth > tree.MaxDepth {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			prepare(child(s, "", true), item, depth+1)
		}
	case map[string]any:
		for key, entry := range value {
			if of := child(s, key, false); entry == nil && of != nil {
				delete(value, key)
			} else {
				prepare(of, entry, depth+1)
			}
		}
		// Only a default that satisfies "required" matters here. It is shared, so it is not walked.
		for _, key := range s.Required {
			property := resolved(s.Properties[key])
			if value[key] == nil && property != nil && property.Default != nil {
				value[key] = *property.Default
			}
		}
	}
}

// locate follows a path through an object and its schema. It is false where the path leads into a default.
func (s *Schema) locate(n *tree.Node, path []string) (*tree.Node, *jsonschema.Schema, bool) {
	schema := resolved(s.root)
	for _, step := range path {
		schema = child(schema, step, n.Kind == tree.List)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.List()) {
			n = &n.Items[i]
		} else if n = n.Get(step); n == nil {
			return nil, nil, false
		}
	}
	return n, schema, true
}

func propertyNames(s *jsonschema.Schema) []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.Properties))
}

func spell(values []any) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
		if value == nil {
			words[i] = "null"
		} else if text, ok := value.(string); ok {
			words[i] = strconv.Quote(text)
		}
	}
	return strings.Join(words, ", ")
}
