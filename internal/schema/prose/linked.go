package prose

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	extensions "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apimachinery/pkg/runtime"
	aggregator "k8s.io/kube-aggregator/pkg/generated/openapi"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// linked is the text that the linked modules have for a property, or for the definition itself if property is "".
func linked(definition, property string) string {
	if t := goTypes()[definition]; t != nil {
		if text := swaggerDoc(t, property); text != "" {
			return text
		}
	}
	schema := generated()[definition].Schema
	if property == "" {
		return schema.Description
	}
	return schema.Properties[property].Description
}

// swaggerDoc also looks in the structs whose fields a type takes as its own.
func swaggerDoc(t reflect.Type, property string) string {
	if documented, ok := reflect.Zero(t).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		if text := documented.SwaggerDoc()[property]; text != "" {
			return text
		}
	}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if property != "" && field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct {
			if text := swaggerDoc(field.Type, property); text != "" {
				return text
			}
		}
	}
	return ""
}

// goTypes has every struct that a kind of k8s.io/api reaches, by its name in the OpenAPI files.
var goTypes = sync.OnceValue(func() map[string]reflect.Type {
	scheme := runtime.NewScheme()
	for _, add := range groups() {
		_ = add(scheme) // Only a clash of registrations fails, and a test would show the missing text.
	}
	types, seen := map[string]reflect.Type{}, map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
		}
		path, ok := strings.CutPrefix(t.PkgPath(), "k8s.io/")
		if !ok || t.Kind() != reflect.Struct || seen[t] {
			return
		}
		seen[t], types["io.k8s."+strings.ReplaceAll(path, "/", ".")+"."+t.Name()] = true, t
		for field := range t.Fields() {
			visit(field.Type)
		}
	}
	for _, t := range scheme.AllKnownTypes() {
		visit(t)
	}
	return types
})

// generated covers CustomResourceDefinition, APIService and Quantity, whose types have no SwaggerDoc.
var generated = sync.OnceValue(func() map[string]common.OpenAPIDefinition {
	noRef := func(string) spec.Ref { return spec.Ref{} }
	definitions := extensions.GetOpenAPIDefinitions(noRef)
	maps.Copy(definitions, aggregator.GetOpenAPIDefinitions(noRef))
	return definitions
})
