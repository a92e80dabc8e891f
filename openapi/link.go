package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
)

// linker collects the definitions of one file and then resolves the references between them.
type linker struct {
	definitions map[string]*Schema
	kinds       map[string][]groupVersionKind
	references  []reference
	current     string // the definition being read
}

type reference struct {
	site           *Schema
	target, within string
}

func (l *linker) refer(site *Schema, ref string) error {
	name, ok := strings.CutPrefix(ref, "#/definitions/")
	if !ok {
		name, ok = strings.CutPrefix(ref, "#/components/schemas/")
	}
	if !ok {
		return fmt.Errorf("the reference %q is not to a named schema of this file", ref)
	}
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	name = strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")
	l.references = append(l.references, reference{site, name, l.current})
	return nil
}

func (l *linker) link() error {
	aliases := map[string]string{} // definitions that only point at another
	for _, r := range l.references {
		if l.definitions[r.within] == r.site {
			aliases[r.within] = r.target
		}
	}
	for name, s := range l.definitions {
		if _, isAlias := aliases[name]; !isAlias {
			Define(name, s)
		}
	}
	for _, r := range l.references {
		name := r.target
		for hops := 0; aliases[name] != ""; hops++ {
			if hops > len(aliases) {
				return fmt.Errorf("definition %q: its references go round in a circle", r.within)
			}
			name = aliases[name]
		}
		target := l.definitions[name]
		if target == nil {
			return fmt.Errorf("definition %q refers to %q, which the file does not define", r.within, name)
		}
		r.site.Data().Inherit(target)
	}
	return nil
}

// extensions are the x-kubernetes keywords.
type extensions struct {
	ListType              string          `json:"x-kubernetes-list-type"`
	ListMapKeys           []string        `json:"x-kubernetes-list-map-keys"`
	MapType               string          `json:"x-kubernetes-map-type"`
	PatchStrategy         string          `json:"x-kubernetes-patch-strategy"`
	PatchMergeKey         string          `json:"x-kubernetes-patch-merge-key"`
	IntOrString           bool            `json:"x-kubernetes-int-or-string"`
	PreserveUnknownFields bool            `json:"x-kubernetes-preserve-unknown-fields"`
	EmbeddedResource      bool            `json:"x-kubernetes-embedded-resource"`
	Rules                 []Rule          `json:"x-kubernetes-validations"`
	Unions                []Union         `json:"x-kubernetes-unions"`
	Kinds                 json.RawMessage `json:"x-kubernetes-group-version-kind"`
}

// extend applies the extensions, which both libraries hand over untyped.
func (l *linker) extend(d *SchemaData, untyped map[string]any, top bool) error {
	if len(untyped) == 0 {
		return nil
	}
	var x extensions
	if err := json.Unmarshal([]byte(Canonical(untyped)), &x); err != nil {
		return err
	}
	d.ListType, d.ListMapKeys, d.MapType = x.ListType, x.ListMapKeys, x.MapType
	d.PatchStrategy, d.PatchMergeKey, d.IntOrString = x.PatchStrategy, x.PatchMergeKey, x.IntOrString
	d.Rare.PreserveUnknownFields, d.Rare.EmbeddedResource = x.PreserveUnknownFields, x.EmbeddedResource
	d.Rare.Rules, d.Rare.Unions = x.Rules, x.Unions
	if !top || x.Kinds == nil {
		return nil
	}
	if x.Kinds[0] == '{' {
		x.Kinds = slices.Concat([]byte("["), x.Kinds, []byte("]"))
	}
	var kinds []groupVersionKind
	if err := json.Unmarshal(x.Kinds, &kinds); err != nil {
		return fmt.Errorf("x-kubernetes-group-version-kind: %w", err)
	}
	l.kinds[l.current] = kinds
	return nil
}

// Canonical encodes a decoded JSON value with sorted keys.
func Canonical(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It came from JSON.
	return strings.TrimSuffix(out.String(), "\n")
}

func canonicalOrNone(value any) string {
	if value == nil {
		return ""
	}
	return Canonical(value)
}

// seal finishes a schema that a reader has filled.
func seal(d SchemaData) *Schema {
	slices.SortFunc(d.Properties, func(a, b Property) int { return strings.Compare(a.Name, b.Name) })
	if d.Type == "" && len(d.Properties) > 0 {
		d.Type = "object"
	}
	if d.Rare != nil && reflect.ValueOf(d.Rare).Elem().IsZero() {
		d.Rare = nil
	}
	return NewSchema(d)
}
