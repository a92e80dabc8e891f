package stored

import (
	"maps"
	"reflect"
	"slices"
)

// Way is how an object reaches the server. Ways combine as bits, where it is not known which is used.
type Way uint8

// The ways.
const (
	Create Way = 1 << iota
	ServerSide
	ClientSide
	Replace // the whole object is sent in place of the stored one
)

// Merge applies a manifest to the stored object, which an earlier manifest made. What that one wrote and this one does
// not is removed. What neither wrote stays, such as a default. The type is nil for a custom resource.
func (w Way) Merge(kept, earlier, manifest Map, t reflect.Type) Map {
	if w == Replace {
		return manifest
	}
	return AsMap(w.merge(kept, earlier, manifest, member{typ: t}))
}

func (w Way) merge(kept, earlier, written any, m member) any {
	switch written := written.(type) {
	case Map:
		if w != ServerSide || !m.atomic {
			return w.mergeMap(AsMap(kept), AsMap(earlier), written, m)
		}
	case []any:
		if m.mergeKey != "" {
			return w.mergeList(AsList(kept), AsList(earlier), written, m)
		}
	}
	return written
}

func (w Way) mergeMap(kept, earlier, written Map, m member) Map {
	merged, members := Map{}, membersOf(m.typ)
	if w == ServerSide || !m.retainKeys || len(written) == 0 {
		maps.Copy(merged, kept)
	}
	for key := range earlier {
		delete(merged, key)
	}
	for key, value := range written {
		_, isMap := kept[key].(Map)
		switch {
		case value == nil && w == ClientSide:
			delete(merged, key)
		case value == nil && isMap && earlier[key] == nil:
			// To a server-side apply a null only says that the manifest owns nothing there.
		default:
			merged[key] = w.merge(kept[key], earlier[key], value, members[key])
		}
	}
	return merged
}

func (w Way) mergeList(kept, earlier, written []any, m member) []any {
	keyOf := func(item any) [2]any {
		key := [2]any{scalar(Get(item, m.mergeKey))}
		if protocol := Get(item, "protocol"); protocol != "TCP" && protocol != "" {
			key[1] = scalar(protocol)
		}
		return key
	}
	// Items that repeat a key are paired in their order.
	byKey := func(items []any) map[[2]any][]any {
		found := make(map[[2]any][]any, len(items))
		for _, item := range items {
			found[keyOf(item)] = append(found[keyOf(item)], item)
		}
		return found
	}
	take := func(from map[[2]any][]any, key [2]any) (item any) {
		if items := from[key]; len(items) > 0 {
			item, from[key] = items[0], items[1:]
		}
		return item
	}
	keptItems, earlierItems := byKey(kept), byKey(earlier)
	merged, element := make([]any, len(written)), member{typ: elementOf(m.typ), retainKeys: m.retainKeys}
	for i, item := range written {
		merged[i] = w.merge(take(keptItems, keyOf(item)), take(earlierItems, keyOf(item)), item, element)
	}
	return append(merged, slices.DeleteFunc(slices.Clone(kept), func(item any) bool {
		return take(keptItems, keyOf(item)) == nil || take(earlierItems, keyOf(item)) != nil
	})...)
}

// scalar is a value that can be the key of a map. A zero is as good as none.
func scalar(value any) any {
	if AsMap(value) != nil || AsList(value) != nil || isZero(value, nil) {
		return nil
	}
	return value
}
