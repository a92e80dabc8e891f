package refdoc

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

// Root is a kind's schema as a manifest must follow it: apiVersion, kind and metadata are
// there and required, whatever the file says, and the first two have their one value.
func Root(k *openapi.Kind) *openapi.Schema {
	if k.IsValues() {
		return k.Schema()
	}
	root := dataOf(k.Schema())
	root.Definition, root.Type = nil, cmp.Or(root.Type, "object")
	root.Properties, root.Required = slices.Clone(root.Properties), slices.Clone(root.Required)
	set := func(name string, d openapi.SchemaData, fallback string) {
		if own := k.Schema().Property(name); own != nil {
			d.Description = own.Description()
		}
		d.Describe(cmp.Or(d.Description, fallback))
		root.Properties = slices.DeleteFunc(root.Properties, func(p openapi.Property) bool { return p.Name == name })
		root.Properties = append(root.Properties, openapi.Property{Name: name, Schema: openapi.NewSchema(d)})
		if !slices.Contains(root.Required, name) {
			root.Required = append(root.Required, name)
		}
	}
	set("apiVersion", openapi.SchemaData{Type: "string", Enum: []string{quote(k.APIVersion())}}, "The API group and version of the object.")
	set("kind", openapi.SchemaData{Type: "string", Enum: []string{quote(k.Name())}}, "The kind of the object.")
	metadata := k.Schema().Property("metadata")
	if k.Custom() || metadata == nil {
		metadata = embedded.Metadata()
	}
	set("metadata", dataOf(metadata), "The name, namespace, labels and annotations that every object has.")
	slices.SortFunc(root.Properties, func(a, b openapi.Property) int { return strings.Compare(a.Name, b.Name) })
	return openapi.NewSchema(root)
}

// Published is a custom kind's schema with the standard metadata, which has the limits that its CRD puts on names.
// Unlike Root, it leaves what the CRD itself says of the other fields as it is.
func Published(k *openapi.Kind) *openapi.Schema {
	whole, root := Root(k), dataOf(k.Schema())
	root.Properties = slices.Clone(dataOf(whole).Properties)
	for i, p := range root.Properties {
		if own := k.Schema().Property(p.Name); own != nil && p.Name != "metadata" {
			root.Properties[i].Schema = own
		}
		if p.Name == "metadata" {
			root.Properties[i].Schema = withLimits(whole.Property(p.Name), nameLimits(k))
		}
	}
	return openapi.NewSchema(root)
}

func withLimits(metadata *openapi.Schema, limits map[string]*openapi.Schema) *openapi.Schema {
	data := dataOf(metadata)
	data.Properties = slices.Clone(data.Properties)
	for i, p := range data.Properties {
		if own := limits[p.Name]; own != nil {
			field := *p.Schema.Data()
			field.Rare, field.Enum = dataOf(own).Rare, dataOf(own).Enum
			data.Properties[i].Schema = openapi.NewSchema(field)
		}
	}
	return openapi.NewSchema(data)
}

// nameLimits are the constraints that a CRD puts on metadata.name and metadata.generateName.
func nameLimits(k *openapi.Kind) map[string]*openapi.Schema {
	metadata := k.Schema().Property("metadata")
	if metadata == nil {
		return nil
	}
	limits := map[string]*openapi.Schema{}
	for _, name := range []string{"generateName", "name"} {
		if s := metadata.Property(name); s != nil && constraintsOrNil(s, 0) != nil {
			limits[name] = s
		}
	}
	return limits
}

func dataOf(s *openapi.Schema) openapi.SchemaData { return *s.Data() }

func quote(text string) string {
	encoded, _ := json.Marshal(text) // A string always encodes.
	return string(encoded)
}
