package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	// The generator reads this package's source, so it must stay a dependency.
	_ "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// inference makes a release from the Go modules, for want of its OpenAPI file.
type inference struct {
	catalog           *catalog.Catalog
	release, previous finding.Release
	generated         map[string]spec.Schema
	types             map[string]*goType

	file struct {
		Swagger     string                 `json:"swagger"`
		Definitions map[string]spec.Schema `json:"definitions"`
		Paths       map[string]pathItem    `json:"paths"`
	}
	facts []string // rows of markers.tsv
}

type pathItem struct {
	Post struct {
		Kind groupVersionKind `json:"x-kubernetes-group-version-kind"`
	} `json:"post"`
}

type groupVersionKind struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
}

// fromGo returns the release's OpenAPI file, and rows for the facts in its markers.
func fromGo(ctx context.Context, c *catalog.Catalog, r finding.Release) (*openapi.Document, []byte, error) {
	version, err := goCommand(ctx, "list", "-m", "-f", "{{.Version}}", "k8s.io/api")
	if err != nil {
		return nil, nil, err
	}
	if !strings.HasPrefix(string(version), fmt.Sprintf("v0.%d.", uint8(r))) {
		return nil, nil, fmt.Errorf("k8s.io/api is at %s, which is not Kubernetes %s", strings.TrimSpace(string(version)), r)
	}
	packages, err := listPackages(ctx)
	if err != nil {
		return nil, nil, err
	}
	in := inference{catalog: c, release: r, previous: (c.All &^ catalog.From(r)).Newest()}
	in.types, err = readTypes(packages)
	if err != nil {
		return nil, nil, err
	}
	in.generated, err = generateDefinitions(ctx, packages)
	if err != nil {
		return nil, nil, err
	}
	in.file.Swagger, in.file.Definitions, in.file.Paths = "2.0", map[string]spec.Schema{}, map[string]pathItem{}
	for _, name := range slices.Sorted(maps.Keys(in.generated)) {
		in.consider(name)
	}
	encoded, err := json.Marshal(in.file)
	if err != nil {
		return nil, nil, err
	}
	doc, err := openapi.Parse("the Go modules", encoded)
	slices.Sort(in.facts)
	return doc, []byte(strings.Join(in.facts, "")), err
}

// consider takes a definition if it is a resource that the release has. The
// modules keep old API versions long after servers have stopped serving them.
func (in *inference) consider(name string) {
	t := in.types[name]
	if t == nil {
		return
	}
	apiVersion := strings.TrimPrefix(t.group+"/"+t.version, "/")
	introduced, deprecated, removed := t.lifecycle()
	api := in.catalog.API(apiVersion, t.name)
	if api != nil && api.Present()&^catalog.From(in.release) == 0 {
		api = nil // From an earlier run.
	}
	switch {
	case removed != 0 && removed <= in.release:
		return
	case api == nil && t.markers.has("genclient") && !t.markers.has("genclient:noVerbs") && (introduced == in.release || introduced == 0):
		api = &catalog.API{Plural: plural(t.name), Namespaced: !t.markers.has("genclient:nonNamespaced")}
	case api == nil || !api.Present().Has(in.previous):
		return
	}
	var item pathItem
	item.Post.Kind = groupVersionKind{t.group, t.version, t.name}
	path := "/apis/" + apiVersion + "/"
	if api.Namespaced {
		path += "namespaces/{namespace}/"
	}
	in.file.Paths[path+api.Plural] = item
	in.include(name)
	in.include(name + "List")
	schema := in.file.Definitions[name]
	schema.AddExtension("x-kubernetes-group-version-kind", []groupVersionKind{item.Post.Kind})
	in.file.Definitions[name] = schema

	if deprecated == in.release {
		replacement := "-"
		if parts := strings.Split(t.markers[lifecycleMarker+"replacement"], ","); len(parts) == 3 {
			replacement = parts[0] + "/" + parts[1] + " " + parts[2]
		}
		in.fact("lifecycle", apiVersion, t.name, replacement)
	}
}

func plural(kind string) string {
	kind = strings.ToLower(kind)
	switch {
	case strings.HasSuffix(kind, "s"):
		return kind + "es"
	case strings.HasSuffix(kind, "y"):
		return strings.TrimSuffix(kind, "y") + "ies"
	}
	return kind + "s"
}

func (in *inference) fact(table, subject, detail, value string) {
	in.facts = append(in.facts, fmt.Sprintf("%s\t%s\t%s\t%s-\t%s\ta marker in the Go types\n", table, subject, detail, in.release, value))
}

// include takes a definition and all that it refers to.
func (in *inference) include(name string) {
	schema, exists := in.generated[name]
	if _, done := in.file.Definitions[name]; done || !exists {
		return
	}
	in.file.Definitions[name] = schema
	short := catalog.ShortName(name)
	for field, property := range schema.Properties {
		in.enum(short, field, &property)
		in.gates(name, field)
		// The official files are made with enums switched off, and so without the text that lists them.
		if text, _, listed := strings.Cut(property.Description, "\nPossible enum values:"); listed {
			property.Description = strings.TrimRight(text, "\n")
		}
		schema.Properties[field] = property
		for inner := &property; inner != nil; inner = element(inner) {
			in.include(strings.TrimPrefix(inner.Ref.String(), "#/definitions/"))
		}
	}
}

func element(s *spec.Schema) *spec.Schema {
	switch {
	case s.Items != nil:
		return s.Items.Schema
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	}
	return nil
}

// isNew reports whether the release before lacked the field.
func (in *inference) isNew(definition, field string) bool {
	t := in.catalog.Type(definition)
	return t == nil || t.Field(field) == nil || !t.Field(field).In().Has(in.previous)
}

// enum records the values of a new field, and new values of a field whose values were known.
// Giving an old field its first enum would show in history as a change that did not happen.
func (in *inference) enum(definition, field string, property *spec.Schema) {
	if property.Items != nil {
		property = property.Items.Schema
	}
	var values, known []string
	for _, v := range property.Enum {
		values = append(values, fmt.Sprint(v))
	}
	before := catalog.At(in.catalog.Enum(definition, field), in.previous)
	if before != "" && json.Unmarshal([]byte(before), &known) != nil {
		return
	}
	grew := before != "" && slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(known, v) })
	if len(values) > 0 && (in.isNew(definition, field) || grew) {
		encoded, _ := json.Marshal(values) // Only strings.
		in.fact("enums", definition, field, string(encoded))
	}
}

func (in *inference) gates(name, field string) {
	// An ephemeral container takes its fields from an embedded struct.
	t := in.types[strings.Replace(name, ".EphemeralContainer", ".EphemeralContainerCommon", 1)]
	if short := catalog.ShortName(name); t != nil && t.fields[field]["featureGate"] != "" && in.isNew(short, field) {
		in.fact("field-gates", short, field, t.fields[field]["featureGate"])
	}
}
