package edit

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Value is a value of a draft. Every method accepts nil, which stands for an absent value and ignores changes.
type Value struct {
	draft  *Draft // nil in a new value that has not been put anywhere
	parent *Value
	node   *tree.Node // what was read; nil for a new value
	slot   *slot      // where it was written; known once its parent has changed
	role   role

	kind   tree.Kind
	key    string
	text   string
	items  []*Value
	loaded bool

	changed bool // its text cannot be taken as it is
	fresh   bool // it is written anew, whatever it was read from
	moved   bool
}

type role uint8

const (
	live    role = iota
	merged       // an entry that has no text of its own here
	foreign      // text that is no entry: a merge, or a duplicate key that lost
	removed      // the place of an entry that is gone, where its comments stay
)

// String is a new string.
func String(text string) *Value { return &Value{kind: tree.String, text: text, fresh: true} }

// Int is a new integer.
func Int(n int64) *Value { return &Value{kind: tree.Int, text: strconv.FormatInt(n, 10), fresh: true} }

// Bool is a new boolean.
func Bool(b bool) *Value { return &Value{kind: tree.Bool, text: strconv.FormatBool(b), fresh: true} }

// Map is a new, empty map.
func Map() *Value { return &Value{kind: tree.Map, fresh: true} }

// List is a new list of new values.
func List(items ...*Value) *Value {
	list := &Value{kind: tree.List, fresh: true, items: items}
	for _, item := range items {
		item.parent = list
	}
	return list
}

func read(d *Draft, parent *Value, n *tree.Node) *Value {
	return &Value{draft: d, parent: parent, node: n, kind: n.Kind, key: n.Key, text: n.Text}
}

func (v *Value) children() []*Value {
	if !v.loaded && v.node != nil {
		for i := range v.node.Items {
			v.items = append(v.items, read(v.draft, v, &v.node.Items[i]))
		}
	}
	v.loaded = true
	return v.items
}

func (v *Value) present() bool { return v.role == live || v.role == merged }

// Is reports whether v exists and is of the kind.
func (v *Value) Is(kind tree.Kind) bool { return v != nil && v.kind == kind }

// Exists reports whether v is there and is not null.
func (v *Value) Exists() bool { return v != nil && v.kind != tree.Null }

// Key is the key of a map's entry.
func (v *Value) Key() string {
	if v == nil {
		return ""
	}
	return v.key
}

// Str returns a string's value, and "" for anything else.
func (v *Value) Str() string {
	if !v.Is(tree.String) {
		return ""
	}
	return v.text
}

// Text spells a scalar. It is "" for anything else.
func (v *Value) Text() string {
	if !v.Exists() || v.kind >= tree.List {
		return ""
	}
	return v.text
}

// JSON is the value as it would be.
func (v *Value) JSON() []byte {
	data, _ := json.Marshal(v.data()) // The reader admits no value that JSON cannot hold.
	return data
}

// Equals reports whether v is the same scalar as another.
func (v *Value) Equals(other *Value) bool {
	return v != nil && other.Is(v.kind) && v.kind < tree.List && v.data() == other.data()
}

// Items returns a list's items or a map's entries. Changing v does not change the slice.
func (v *Value) Items() []*Value {
	if v == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.children()), func(item *Value) bool { return !item.present() })
}

// Get follows keys through nested maps.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		i := v.index(key)
		if i < 0 {
			return nil
		}
		v = v.items[i]
	}
	return v
}

func (v *Value) index(key string) int {
	if !v.Is(tree.Map) {
		return -1
	}
	return slices.IndexFunc(v.children(), func(entry *Value) bool { return entry.present() && entry.key == key })
}

// data is the value in the form of Kubernetes' unstructured objects.
func (v *Value) data() any {
	switch {
	case v.kind == tree.String:
		return v.text
	case v.node != nil && (!v.loaded || v.kind < tree.List):
		return v.node.Value()
	case v.kind == tree.Bool:
		return v.text == "true"
	case v.kind == tree.Int:
		n, _ := strconv.ParseInt(v.text, 10, 64) // Int wrote it.
		return n
	case v.kind == tree.List:
		list := []any{}
		for _, item := range v.Items() {
			list = append(list, item.data())
		}
		return list
	}
	entries := map[string]any{}
	for _, entry := range v.Items() {
		entries[entry.key] = entry.data()
	}
	return entries
}

// Copy is a new value with the same data, and none of the comments.
func (v *Value) Copy() *Value {
	if v == nil {
		return nil
	}
	copied := &Value{node: v.node, kind: v.kind, key: v.key, text: v.text, loaded: true, fresh: true}
	for _, item := range v.Items() {
		item = item.Copy()
		item.parent, copied.items = copied, append(copied.items, item)
	}
	return copied
}

// Clone is a second copy of what Take returned, which is written as the first is.
func (v *Value) Clone() *Value {
	if v == nil {
		return nil
	}
	cloned := *v
	cloned.parent, cloned.items = nil, nil
	for _, item := range v.items {
		item = item.Clone()
		item.parent, cloned.items = &cloned, append(cloned.items, item)
	}
	return &cloned
}

// SetString changes a string in place, keeping its quotes.
func (v *Value) SetString(text string) {
	if !v.Is(tree.String) || v.text == text {
		return
	}
	v.touch()
	v.text = text
}

// Rename changes the key of an entry, if the map has it.
func (v *Value) Rename(key, to string) {
	if entry := v.Get(key); entry != nil && key != to {
		v.claim(entry)
		v.vacate(to)
		entry.key = to
	}
}

// Take removes an entry and returns it. Its comments go where it is put, or else stay behind.
func (v *Value) Take(key string) *Value {
	entry := v.Get(key)
	if entry == nil {
		return nil
	}
	v.claim(entry)
	i := v.index(key)
	if entry.slot == nil || entry.fresh {
		v.items = slices.Delete(v.items, i, i+1)
	} else {
		v.items[i] = &Value{role: removed, slot: entry.slot, moved: entry.moved}
	}
	entry.parent, entry.moved = nil, true
	return entry
}

// Put adds an entry at the end of a map, or in the place of one that is null. It returns the entry.
func (v *Value) Put(key string, entry *Value) *Value { return v.insert(key, entry, "", 0) }

// PutBefore is Put at the place of another key, if the map has that.
func (v *Value) PutBefore(other, key string, entry *Value) *Value {
	return v.insert(key, entry, other, 0)
}

// PutAfter is Put just after another key, if the map has that.
func (v *Value) PutAfter(other, key string, entry *Value) *Value {
	return v.insert(key, entry, other, 1)
}

func (v *Value) insert(key string, entry *Value, beside string, offset int) *Value {
	if !v.Is(tree.Map) || entry == nil {
		return nil
	}
	v.touch()
	at := v.vacate(key)
	if i := v.index(beside); at < 0 && beside != "" && i >= 0 && v.items[i].role == live {
		at = i + offset
	} else if at < 0 {
		at = len(v.items)
	}
	entry.parent, entry.key = v, key
	v.items = slices.Insert(v.items, at, entry)
	return entry
}

// Prepend adds new items at the start of a list.
func (v *Value) Prepend(items ...*Value) { v.insertItems(items, false) }

// Append adds new items at the end of a list.
func (v *Value) Append(items ...*Value) { v.insertItems(items, true) }

func (v *Value) insertItems(items []*Value, atEnd bool) {
	if !v.Is(tree.List) {
		return
	}
	v.touch()
	at := 0
	if atEnd {
		at = len(v.children())
	}
	for _, item := range items {
		item.parent, item.key = v, ""
	}
	v.items = slices.Insert(v.children(), at, items...)
}

// vacate frees a key whose value is null, and returns the place after it, or -1. No other value is ever overwritten.
func (v *Value) vacate(key string) int {
	i := v.index(key)
	if i < 0 {
		return -1
	}
	if v.items[i].Exists() {
		v.refuse("%s is already set", v.items[i].path())
	}
	v.Take(key)
	return min(i+1, len(v.items))
}
