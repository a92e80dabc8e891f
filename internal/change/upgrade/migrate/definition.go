package migrate

import (
	"slices"

	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const preserve = "x-kubernetes-preserve-unknown-fields"

func definition(m *migration) {
	spec := m.root.Get("spec")
	if m.Partial {
		if firstOf(spec, "version", "validation", "subresources", "additionalPrinterColumns", "conversion") != "" {
			m.stop("It patches fields of a CRD that %s keeps elsewhere. Write the patch anew against the converted CRD.", m.new.APIVersion)
		}
		return
	}
	m.keepDefault(spec, "names", "scope", edit.String("Namespaced"), "scope: Namespaced")
	keepsUnknown := !spec.Get("preserveUnknownFields").Equals(edit.Bool(false))
	if keepsUnknown {
		spec.Take("preserveUnknownFields")
		m.did("keep unknown fields, as before, with %s", preserve)
	}
	versions := versionList(m, spec)
	for _, holder := range append([]*edit.Value{spec}, versions...) {
		for _, column := range holder.Get("additionalPrinterColumns").Items() {
			m.rename(column, "JSONPath", "jsonPath")
		}
		schema := holder.Get(firstOf(holder, "validation", "schema"), "openAPIV3Schema")
		if keepsUnknown && schema.Exists() {
			rootSchema(m, schema)
		}
	}
	for _, field := range [][2]string{
		{"additionalPrinterColumns", "additionalPrinterColumns"}, {"selectableFields", "selectableFields"},
		{"subresources", "subresources"}, {"validation", "schema"},
	} {
		if shared := spec.Take(field[0]); len(shared.Items()) > 0 {
			for _, version := range versions {
				version.Put(field[1], shared.Clone())
			}
			m.did("%s moves into each version", field[0])
		}
	}
	for _, version := range versions {
		if !version.Get("schema", "openAPIV3Schema").Exists() {
			open := mapAt(version, "", "schema").Put("openAPIV3Schema", edit.Map())
			open.Put("type", edit.String("object"))
			open.Put(preserve, edit.Bool(true))
			m.did("add a schema that takes anything, as having none did")
		}
	}
	conversionWebhook(m, spec.Get("conversion"))
}

func versionList(m *migration, spec *edit.Value) []*edit.Value {
	if spec.Get("version") == nil {
		return spec.Get("versions").Items()
	}
	m.did("version gives way to versions")
	if versions := spec.Get("versions").Items(); len(versions) > 0 {
		spec.Take("version")
		return versions
	}
	spec.Take("versions")
	version := edit.Map()
	spec.PutBefore("version", "versions", edit.List(version))
	version.Put("name", spec.Take("version"))
	version.Put("served", edit.Bool(true))
	version.Put("storage", edit.Bool(true))
	return []*edit.Value{version}
}

func conversionWebhook(m *migration, conversion *edit.Value) {
	if conversion.Get("strategy").Str() != "Webhook" {
		if len(conversion.Get("conversionReviewVersions").Items()) == 0 {
			conversion.Take("conversionReviewVersions")
		}
		return
	}
	webhook := conversion.PutAfter("strategy", "webhook", edit.Map())
	webhook.Put("clientConfig", conversion.Take("webhookClientConfig"))
	if versions := conversion.Take("conversionReviewVersions"); len(versions.Items()) > 0 {
		webhook.Put("conversionReviewVersions", versions)
	}
	m.did("the conversion webhook's settings move under conversion.webhook")
	m.keepDefault(webhook, "", "conversionReviewVersions", edit.List(edit.String("v1beta1")),
		"conversionReviewVersions: v1beta1")
}

// rootSchema makes a schema structural without changing which objects it takes or what is kept of them.
func rootSchema(m *migration, schema *edit.Value) {
	if !schema.Get("type").Exists() {
		schema.PutBefore("properties", "type", edit.String("object"))
	}
	keepUnknown(schema)
	for _, property := range schema.Get("properties").Items() {
		switch key := property.Key(); {
		case key == "metadata":
			metadataSchema(m, property)
		case (key == "apiVersion" || key == "kind") && !property.Get("type").Exists():
			property.Put("type", edit.String("string"))
		default:
			nestedSchema(m, property)
		}
	}
}

// nestedSchema marks every level, since pruning starts again below each property that a schema names.
// A level without a type is given none: the mark lets it stay as open as it was.
func nestedSchema(m *migration, schema *edit.Value) {
	if !schema.Is(tree.Map) || intOrString(m, schema) {
		return
	}
	kind := schema.Get("type").Str()
	if kind == "array" && !schema.Get("items").Exists() {
		schema.PutAfter("type", "items", edit.Map())
	}
	if schema.Get("additionalProperties").Equals(edit.Bool(true)) {
		schema.Take("additionalProperties") // It would let the values be pruned.
	}
	if kind == "" || (kind == "object" && !schema.Get("additionalProperties").Exists()) {
		keepUnknown(schema)
	}
	for _, child := range append(schema.Get("properties").Items(),
		schema.Get("items"), schema.Get("additionalProperties")) {
		nestedSchema(m, child)
	}
}

func keepUnknown(schema *edit.Value) {
	if !schema.Get(preserve).Exists() {
		schema.PutAfter("type", preserve, edit.Bool(true))
	}
}

// intOrString replaces the choice between an integer and a string, which a structural schema has a word for.
func intOrString(m *migration, schema *edit.Value) bool {
	const mark = "x-kubernetes-int-or-string"
	if schema.Get(mark).Equals(edit.Bool(true)) {
		return true
	}
	key := firstOf(schema, "anyOf", "oneOf")
	var types []string
	for _, branch := range schema.Get(key).Items() {
		types = append(types, branch.Get("type").Str())
		if len(branch.Items()) != 1 {
			return false
		}
	}
	slices.Sort(types)
	if !slices.Equal(types, []string{"integer", "string"}) || schema.Get("type").Exists() {
		return false
	}
	schema.PutBefore(key, mark, edit.Bool(true))
	schema.Take(key)
	m.did("a choice of integer or string becomes %s", mark)
	return true
}

// metadataSchema keeps what a structural schema may say of metadata. The rest may
// go only if it repeats what the server checks anyway.
func metadataSchema(m *migration, schema *edit.Value) {
	restated := func() { m.did("remove the schema's account of metadata, which the server checks by itself") }
	properties := schema.Get("properties")
	for _, property := range properties.Items() {
		if key := property.Key(); key == "name" || key == "generateName" {
			if !property.Get("type").Exists() {
				property.Put("type", edit.String("string"))
			}
		} else if restricts(property) {
			m.stop("Its schema restricts metadata.%s, which %s does not allow. Decide whether to drop that, or to enforce it with an admission policy.", key, m.new.APIVersion)
		} else {
			properties.Take(key)
			restated()
		}
	}
	if !schema.Get("type").Exists() {
		schema.Put("type", edit.String("object"))
	}
	if schema.Take("description") != nil {
		restated()
	}
	dropIfEmpty(schema, "properties")
}

// restricts reports whether the schema of a field of metadata says more than its type.
func restricts(schema *edit.Value) bool {
	if key := schema.Key(); key != "labels" && key != "annotations" && key != "namespace" && key != "finalizers" {
		return false // The server's own bookkeeping.
	}
	return slices.ContainsFunc(schema.Items(), func(keyword *edit.Value) bool {
		if key := keyword.Key(); key == "items" || key == "additionalProperties" {
			return len(keyword.Items()) > 1
		}
		return keyword.Key() != "type" && keyword.Key() != "description"
	})
}
