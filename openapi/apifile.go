package openapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// apiFile is the outline that Swagger 2 and OpenAPI 3 share.
type apiFile struct {
	Swagger     json.RawMessage            `json:"swagger"`
	OpenAPI     json.RawMessage            `json:"openapi"`
	Definitions map[string]json.RawMessage `json:"definitions"`
	Components  struct {
		Schemas map[string]json.RawMessage `json:"schemas"`
	} `json:"components"`
	Paths map[string]struct {
		Get  *operation `json:"get"`
		Post *operation `json:"post"`
	} `json:"paths"`
}

type operation struct {
	Kind *groupVersionKind `json:"x-kubernetes-group-version-kind"`
}

type groupVersionKind struct {
	Group   string `json:"group"`
	Version string `json:"version"`
	Kind    string `json:"kind"`
}

func (f *apiFile) isSpec() bool { return f.Swagger != nil || f.OpenAPI != nil }

func (f *apiFile) read(file string) (*Document, error) {
	version := string(bytes.Trim(f.Swagger, `"`)) + string(bytes.Trim(f.OpenAPI, `"`))
	l := linker{definitions: map[string]*Schema{}, kinds: map[string][]groupVersionKind{}}
	raw, read := f.Definitions, l.readSwagger
	switch {
	case f.Swagger != nil && strings.HasPrefix(version, "2"):
	case f.OpenAPI != nil && strings.HasPrefix(version, "3"):
		raw, read = f.Components.Schemas, l.readOpenAPI3
	default:
		return nil, fmt.Errorf("OpenAPI version %.20q is not supported: want Swagger 2 or OpenAPI 3", version)
	}
	if len(raw) == 0 {
		return nil, errors.New("the OpenAPI document defines no schemas")
	}
	names := slices.Sorted(maps.Keys(raw))
	for _, name := range names {
		l.current = name
		s, err := read(raw[name])
		if err != nil {
			return nil, fmt.Errorf("definition %q: %w", name, err)
		}
		l.definitions[name] = s
	}
	if err := l.link(); err != nil {
		return nil, err
	}
	return NewDocument(DocumentData{
		Kinds:      f.kinds(file, names, &l),
		Names:      func() []string { return names },
		Definition: func(name string) *Schema { return l.definitions[name] },
	}), nil
}

type resource struct{ plural, scope string }

// resources reads plurals and scopes from the collection paths.
func (f *apiFile) resources() map[groupVersionKind]resource {
	found := map[groupVersionKind]resource{}
	for _, path := range slices.Sorted(maps.Keys(f.Paths)) {
		item := f.Paths[path]
		for _, op := range []*operation{item.Get, item.Post} {
			if op == nil || op.Kind == nil {
				continue
			}
			_, rest, _ := strings.Cut(path, "/"+op.Kind.Version+"/")
			plural, namespaced := strings.CutPrefix(rest, "namespaces/{namespace}/")
			switch {
			case plural == "" || strings.ContainsAny(plural, "/{"):
			case namespaced:
				found[*op.Kind] = resource{plural, "Namespaced"}
			case found[*op.Kind].plural == "":
				found[*op.Kind] = resource{plural, "Cluster"}
			}
		}
	}
	return found
}

func (f *apiFile) kinds(file string, names []string, l *linker) []*Kind {
	resources := f.resources()
	var kinds []*Kind
	seen := map[groupVersionKind]bool{}
	for _, name := range names {
		s := l.definitions[name]
		for _, gvk := range l.kinds[name] {
			r, hasPath := resources[gvk]
			if seen[gvk] || (!hasPath && (len(resources) > 0 || !looksLikeResource(s))) {
				continue
			}
			seen[gvk] = true
			kinds = append(kinds, NewKind(KindData{
				Group: gvk.Group, Version: gvk.Version, Name: gvk.Kind,
				Plural: r.plural, Singular: strings.ToLower(gvk.Kind), ListKind: gvk.Kind + "List", Scope: r.scope,
				Served: true, Deprecated: s.Data().Deprecated, File: file,
				Schema: func() *Schema { return s },
			}))
		}
	}
	slices.SortFunc(kinds, CompareKinds)
	return kinds
}

// looksLikeResource tells objects from lists and options where there are no paths.
func looksLikeResource(s *Schema) bool {
	metadata := s.Property("metadata")
	if metadata == nil {
		return !strings.HasPrefix(s.Name(), "io.k8s.apimachinery.")
	}
	return !strings.HasSuffix(metadata.Name(), ".ListMeta")
}
