package judge

import (
	"iter"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Value is a place in an object, present or not. An absent one reads as the zero
// value, as it does once a server has decoded the object, and so does a null.
type Value struct {
	j     *Judge
	n     *tree.Node // nil if absent
	near  *tree.Node // n, or the closest ancestor that is there
	key   string     // the name of an absent field
	in    finding.Releases
	atKey bool
}

// Judge is the judge of the value's object.
func (v Value) Judge() *Judge { return v.j }

// Node is the value's node, or nil.
func (v Value) Node() *tree.Node { return v.n }

func (v Value) child(n *tree.Node) Value {
	in := v.in & finding.Releases(n.Mark)
	if n.Mark&unreadable != 0 {
		in = 0
	}
	return Value{j: v.j, n: n, near: n, in: in}
}

// Get is a field. One that no release knows is absent.
func (v Value) Get(key string) Value {
	if n := v.n.Get(key); n != nil && n.Kind != tree.Null && n.Mark != 0 {
		return v.child(n)
	}
	if v.key != "" {
		return Value{j: v.j, near: v.near, key: v.key, in: v.in} // The first absent field is the one to name.
	}
	return Value{j: v.j, near: v.near, key: key, in: v.in}
}

// Items yields a list's items.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		items := v.n.List()
		for i := range items {
			if !yield(v.child(&items[i])) {
				return
			}
		}
	}
}

// Entries yields a map's entries, or a struct's fields.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		entries := v.n.Entries()
		for i := range entries {
			if !yield(entries[i].Key, v.child(&entries[i])) {
				return
			}
		}
	}
}

// Fields yields the fields of a struct that are set. Rules switch on the name, to spend nothing on absent ones.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		entries := v.n.Entries()
		for i := range entries {
			if n := &entries[i]; n.Kind != tree.Null && n.Mark != 0 && !yield(n.Key, v.child(n)) {
				return
			}
		}
	}
}

// Entry is a map's entry even if its value is null.
func (v Value) Entry(key string) Value {
	if n := v.n.Get(key); n != nil {
		return v.child(n)
	}
	return v.Get(key)
}

// Set reports whether the value is there.
func (v Value) Set() bool { return v.n != nil }

// Readable is false for a value that already has a fault of type, whose content rules should not build on.
func (v Value) Readable() bool { return v.n == nil || v.n.Mark&unreadable == 0 }

// SeenIn is the releases in which the server sees the value.
func (v Value) SeenIn() finding.Releases {
	if v.n == nil {
		return 0
	}
	return finding.Releases(v.n.Mark &^ unreadable)
}

// ReportedIn is the releases for which a fault here would be reported.
func (v Value) ReportedIn() finding.Releases { return v.in }

// Len is the number of items or entries.
func (v Value) Len() int {
	if v.n == nil {
		return 0
	}
	return len(v.n.Items)
}

// Str is a string's value.
func (v Value) Str() string { return v.n.Str() }

// IsString tells the two sides of an int-or-string apart.
func (v Value) IsString() bool { return v.n.Is(tree.String) }

// Int is an integer's value.
func (v Value) Int() int64 { return v.n.Int() }

// True reports whether the value is the boolean true.
func (v Value) True() bool { return v.n.True() }

// False reports whether the value is there and is the boolean false.
func (v Value) False() bool { return v.n.Is(tree.Bool) && !v.n.True() }

// Empty reports whether the value is absent, "", or a list or map with nothing in it.
func (v Value) Empty() bool {
	if v.n == nil || v.n.Kind == tree.Null {
		return true
	}
	return v.n.Kind >= tree.String && v.n.Text == "" && len(v.n.Items) == 0 && v.Readable()
}

// Only narrows reports to some releases.
func (v Value) Only(in finding.Releases) Value {
	v.in &= in
	return v
}

// Unless leaves some releases out of reports.
func (v Value) Unless(in finding.Releases) Value { return v.Only(^in) }

// From narrows reports to a release and those after it.
func (v Value) From(r finding.Release) Value { return v.Only(catalog.From(r)) }

// Before narrows reports to the releases before one.
func (v Value) Before(r finding.Release) Value { return v.Unless(catalog.From(r)) }

// Gate is the releases in which a feature gate is on.
func (v Value) Gate(name string) finding.Releases { return v.j.Gate(name).On }

// Key makes reports point at the entry's key.
func (v Value) Key() Value {
	v.atKey = true
	return v
}

// Name is the value's key in its parent.
func (v Value) Name() string {
	if v.n == nil {
		return v.key
	}
	return v.n.Key
}

// Path is the way to the value from the top of the object.
func (v Value) Path() fieldpath.Path {
	if v.key != "" {
		return append(v.near.PathFrom(v.j.Root), fieldpath.Key(v.key))
	}
	return v.near.PathFrom(v.j.Root)
}

// Line is where the value is written.
func (v Value) Line() int { return int(v.near.Line) }

// IsSecret reports whether no message may quote the value.
func (v Value) IsSecret() bool { return v.j.MayBeSecret && secret.Hides(v.n) }

// String spells a scalar for a message, unless it is secret.
func (v Value) String() string {
	if v.n == nil {
		return `""`
	}
	if v.IsSecret() {
		return secret.Hidden
	}
	const longest = 80
	text := v.n.Text
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	switch v.n.Kind {
	case tree.String:
		return strconv.Quote(text)
	case tree.Bool, tree.Int, tree.Float:
		return text
	default:
		return v.n.Kind.String()
	}
}
