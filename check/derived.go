package check

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// jsonMap is a part of a CRD that is being put together.
type jsonMap = map[string]any

// derivedDefinitions lists the CRDs that an operator makes of an object: of a Crossplane definition or a Gatekeeper template.
func derivedDefinitions(of *object.Object, accepted finding.Releases, lines *snippets) (all []*definition) {
	var specs []jsonMap
	switch {
	case of.Is("apiextensions.crossplane.io", "CompositeResourceDefinition"):
		specs = compositeSpecs(of)
	case of.Is("templates.gatekeeper.sh", "ConstraintTemplate"):
		specs = []jsonMap{constraintSpec(of)}
	}
	for _, spec := range specs {
		data, _ := json.Marshal(jsonMap{"apiVersion": "apiextensions.k8s.io/v1", "kind": crdKind, "spec": spec}) // They are JSON values.
		crd := manifest.ReadAll(data)[0]
		if crd.Root == nil {
			continue
		}
		if d := inputDefinition(&crd, accepted, &snippets{secret: true}); d != nil {
			d.snippet, all = lines.at(of.Entry().Line(), 1, 0), append(all, d)
		}
	}
	return all
}

// The fields that Crossplane adds to the spec of each composite resource and claim.
const compositeFields = `crossplane compositionRef compositionSelector compositionRevisionRef compositionRevisionSelector
	compositionUpdatePolicy compositeDeletePolicy claimRef resourceRef resourceRefs environmentConfigRefs
	writeConnectionSecretToRef publishConnectionDetailsTo`

// compositeSpecs has one for the composite resource, and one for its claim if it offers that.
func compositeSpecs(o *object.Object) (specs []jsonMap) {
	var versions []jsonMap
	for _, version := range o.Spec("versions").List() {
		schema := schemaOrOpen(version.At("schema", "openAPIV3Schema"))
		spec := property(schema, "spec")
		for name := range strings.FieldsSeq(compositeFields) {
			properties(spec)[name] = anything()
		}
		properties(schema)["status"] = anything()
		versions = append(versions, crdVersion(version.Get("name").Str(), version.Get("served").True(), len(versions) == 0, schema))
	}
	scope := "Cluster"
	if o.Spec("scope").Str() == "Namespaced" || o.Spec("scope") == nil && !strings.HasSuffix(o.APIVersion, "/v1") {
		scope = "Namespaced"
	}
	specs = append(specs, crdSpec(o.Spec("group").Str(), o.Spec("names", "kind").Str(), scope, versions))
	if claim := o.Spec("claimNames", "kind").Str(); claim != "" {
		specs = append(specs, crdSpec(o.Spec("group").Str(), claim, "Namespaced", versions))
	}
	return specs
}

func constraintSpec(o *object.Object) jsonMap {
	validation := o.Spec("crd", "spec", "validation")
	parameters := anything()
	isLegacy := validation.Get("legacySchema").True() || validation.Get("legacySchema") == nil && !strings.HasSuffix(o.APIVersion, "/v1")
	if !isLegacy {
		parameters = schemaOrOpen(validation.Get("openAPIV3Schema"))
	}
	schema := jsonMap{"type": "object", "properties": jsonMap{"status": anything(), "spec": jsonMap{"type": "object", "properties": jsonMap{
		"match": anything(), "enforcementAction": jsonMap{"type": "string"}, "scopedEnforcementActions": anything(), "parameters": parameters,
	}}}}
	var versions []jsonMap
	for _, name := range []string{"v1beta1", "v1", "v1alpha1"} {
		versions = append(versions, crdVersion(name, true, len(versions) == 0, schema))
	}
	return crdSpec("constraints.gatekeeper.sh", o.Spec("crd", "spec", "names", "kind").Str(), "Cluster", versions)
}

func crdSpec(group, kind, scope string, versions []jsonMap) jsonMap {
	return jsonMap{"group": group, "scope": scope, "names": jsonMap{"kind": kind, "plural": strings.ToLower(kind)}, "versions": versions}
}

func crdVersion(name string, isServed, isStored bool, schema jsonMap) jsonMap {
	return jsonMap{"name": name, "served": isServed, "storage": isStored, "schema": jsonMap{"openAPIV3Schema": schema}}
}

func anything() jsonMap { return jsonMap{"x-kubernetes-preserve-unknown-fields": true} }

// schemaOrOpen accepts nil, for which any map fits.
func schemaOrOpen(n *tree.Node) jsonMap {
	schema := anything()
	if n.Is(tree.Map) {
		schema, _ = n.Value().(jsonMap)
	}
	schema["type"] = cmp.Or(n.Get("type").Str(), "object")
	return schema
}

// properties makes the map of a schema's properties if there is none.
func properties(schema jsonMap) jsonMap {
	if _, has := schema["properties"].(jsonMap); !has {
		schema["properties"] = jsonMap{}
	}
	return schema["properties"].(jsonMap)
}

// property makes the schema of a map if a schema has no such property.
func property(schema jsonMap, name string) jsonMap {
	if _, has := properties(schema)[name].(jsonMap); !has {
		properties(schema)[name] = jsonMap{"type": "object"}
	}
	return properties(schema)[name].(jsonMap)
}
