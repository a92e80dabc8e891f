package stored

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// member is a field of a Go struct.
type member struct {
	typ        reflect.Type // nil for a field that the linked version of the type lacks
	optional   bool         // a pointer, whose zero differs from its absence
	mergeKey   string
	atomic     bool // a server-side apply replaces it whole
	retainKeys bool // a client-side apply removes whatever the manifest does not name
}

var structs sync.Map // from a reflect.Type to its members

func membersOf(t reflect.Type) map[string]member {
	if t == nil || t.Kind() != reflect.Struct {
		return nil
	}
	if known, ok := structs.Load(t); ok {
		return known.(map[string]member)
	}
	members := map[string]member{}
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if _, taken := members[name]; name == "" || (len(f.Index) > 1 && (taken || !isInline(t, f.Index[0]))) {
			continue
		}
		m := member{
			typ: f.Type, optional: f.Type.Kind() == reflect.Pointer, mergeKey: f.Tag.Get("patchMergeKey"),
			retainKeys: strings.Contains(f.Tag.Get("patchStrategy"), "retainKeys"),
			atomic:     isAtomic(t, name, f.Type),
		}
		if m.optional {
			m.typ = f.Type.Elem()
		}
		members[name] = m
	}
	structs.Store(t, members)
	return members
}

// isAtomic reports whether a server-side apply replaces a field of a struct whole. The catalog has that with the field,
// or else with the field's type.
func isAtomic(owner reflect.Type, name string, t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	var shapes []catalog.Variant
	if known := catalogType(t); known != nil {
		shapes = known.Self.Shapes
	}
	if known := catalogType(owner); known != nil && known.Field(name) != nil {
		shapes = slices.Concat(shapes, known.Field(name).Shapes)
	}
	atomic := false
	for _, shape := range shapes {
		if _, mapType, has := strings.Cut(shape.Value, " map:"); has {
			atomic = strings.HasPrefix(mapType, "atomic")
		}
	}
	return atomic
}

// catalogType finds a Go type of Kubernetes by the group and version of its package, or returns nil.
func catalogType(t reflect.Type) *catalog.Type {
	group, version := path.Split(t.PkgPath())
	return catalog.Embedded().Type(path.Base(group) + "." + version + "." + t.Name())
}

// isInline tells a volume's source, whose fields are its owner's, from metadata, which Go embeds too.
func isInline(t reflect.Type, field int) bool {
	name, _, _ := strings.Cut(t.Field(field).Tag.Get("json"), ",")
	return name == ""
}

func elementOf(t reflect.Type) reflect.Type {
	if t == nil || (t.Kind() != reflect.Slice && t.Kind() != reflect.Map) {
		return nil
	}
	return t.Elem()
}

// lineBreaks mean nothing in base64.
var lineBreaks = strings.NewReplacer("\n", "", "\r", "")

func decode(value any, t reflect.Type) any {
	if t == reflect.TypeFor[resource.Quantity]() {
		return decodeQuantity(value)
	}
	switch value := value.(type) {
	case string:
		if t == reflect.TypeFor[[]byte]() {
			return lineBreaks.Replace(value)
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = decodeItem(item, elementOf(t))
		}
		return items
	case Map:
		if members := membersOf(t); len(members) > 0 {
			return decodeStruct(value, t, members)
		}
		entries := make(Map, len(value))
		for key, entry := range value {
			entries[key] = decodeItem(entry, elementOf(t))
			if amount, ok := entries[key].(*resource.Quantity); ok && t == reflect.TypeFor[corev1.ResourceList]() {
				amount.RoundUp(resource.Milli)
			}
		}
		return entries
	}
	return value
}

// decodeItem reads a null in a list or a map as the zero of its type.
func decodeItem(item any, t reflect.Type) any {
	switch {
	case item != nil || t == nil:
	case t == reflect.TypeFor[resource.Quantity](), t.Kind() == reflect.Int32, t.Kind() == reflect.Int64:
		item = int64(0)
	case t.Kind() == reflect.Struct:
		item = Map{}
	default:
		item = ""
	}
	return decode(item, t)
}

func decodeQuantity(value any) any {
	amount, err := resource.ParseQuantity(strings.TrimSpace(fmt.Sprint(value)))
	if err != nil {
		return value
	}
	return &amount
}

func decodeStruct(written Map, t reflect.Type, members map[string]member) Map {
	fields := make(Map, len(written))
	for name, value := range written {
		if value != nil && (members[name].optional || !isZero(value, members[name].typ)) {
			fields[name] = value
		}
	}
	setDefaults(fields, t.Name())
	for name, value := range fields {
		m := members[name]
		fields[name] = decode(value, m.typ)
		if !m.optional && isZero(fields[name], m.typ) {
			delete(fields, name)
		}
	}
	if t == reflect.TypeFor[corev1.Pod]() {
		completePod(AsMap(fields["spec"]))
	}
	return fields
}

func isZero(value any, t reflect.Type) bool {
	switch value := value.(type) {
	case Map:
		return len(value) == 0
	case []any:
		return len(value) == 0
	case *resource.Quantity:
		return value.IsZero()
	case string:
		return value == "" && (t == nil || t.Kind() != reflect.Struct) // As an int-or-string it differs from 0.
	}
	return value == false || value == int64(0)
}
