package render

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// dispatch applies each page's schema to the objects of its kind, and says nothing about those of other API versions.
func dispatch(ref *refdoc.Reference, schemaOf func(*refdoc.Page) *jsonSchema) *jsonSchema {
	out := &jsonSchema{Schema: draft, Comment: Mark}
	when := func(values map[string]*jsonSchema, required ...string) *jsonSchema {
		return &jsonSchema{Type: typeList{"object"}, Required: required, Properties: values}
	}
	var apiVersions, all []string
	kinds := map[string][]string{}
	for _, p := range ref.Pages {
		if !p.Whole {
			continue
		}
		out.AllOf = append(out.AllOf, &jsonSchema{Then: schemaOf(p), If: when(
			map[string]*jsonSchema{"apiVersion": oneOf(p.APIVersion), "kind": oneOf(p.Kind)}, "apiVersion", "kind")})
		apiVersions, all, kinds[p.APIVersion] = append(apiVersions, p.APIVersion), append(all, p.Kind), append(kinds[p.APIVersion], p.Kind)
	}
	if len(all) == 0 {
		return out
	}
	// An editor offers the values of the first branch, and the second lets a file hold other objects too.
	offer := func(values []string) *jsonSchema {
		return &jsonSchema{AnyOf: []*jsonSchema{oneOf(values...), {Type: typeList{"string"}}}}
	}
	out.Properties = map[string]*jsonSchema{"apiVersion": offer(apiVersions), "kind": offer(all)}
	if ref.Partial {
		return out
	}
	for _, apiVersion := range slices.Sorted(maps.Keys(kinds)) {
		out.AllOf = append(out.AllOf, &jsonSchema{
			If: when(map[string]*jsonSchema{"apiVersion": oneOf(apiVersion)}, "apiVersion"),
			Then: &jsonSchema{Properties: map[string]*jsonSchema{
				"kind": {AnyOf: []*jsonSchema{oneOf(kinds[apiVersion]...), {Pattern: "List$"}}},
			}},
		})
	}
	return out
}

func oneOf(values ...string) *jsonSchema {
	out := &jsonSchema{}
	for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
		quoted, _ := json.Marshal(value) // A string always encodes.
		out.Enum = append(out.Enum, quoted)
	}
	return out
}
