// Package tree reads YAML and JSON into values that know their position,
// giving each scalar, key, alias and merge the meaning that kubectl gives it.
package tree

import (
	"math"
	"slices"
	"strings"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value. A number without a fraction is an Int however it is spelt.
const (
	Null Kind = iota
	Bool
	Int
	Float
	String
	List
	Map
)

// String names the kind with its article, for use in a sentence.
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "an integer", "a number", "a string", "a list", "a map"}[k]
}

// TypeWords puts a choice of JSON Schema's types into the same words. It is "" if one of them is no such type.
func TypeWords(types []string) string {
	names := []string{"null", "boolean", "integer", "number", "string", "array", "object"}
	var words []string
	for _, name := range types {
		kind := slices.Index(names, name)
		if kind < 0 {
			return ""
		}
		if Kind(kind) != Null || len(types) == 1 {
			words = append(words, Kind(kind).String())
		}
	}
	return strings.Join(words, " or ")
}

// Style records how a value was written.
type Style uint8

// The styles. They combine.
const (
	Quoted   Style = 1 << iota // a scalar in quotes
	Block                      // a | or > scalar
	Flow                       // a collection in brackets or braces
	Anchored                   // carries an anchor
	Aliased                    // reached through an alias or a merge; its position is the anchor's
)

// Node is one value. Lines and columns count from 1, columns in characters.
type Node struct {
	Kind  Kind
	Style Style

	Line, Column       int32
	KeyLine, KeyColumn int32 // of the key, for a map entry

	Key    string // for a map entry
	Text   string // a string's value; any other scalar as it was written
	Items  []Node // a list's items, or a map's entries in order of first appearance
	Parent *Node

	// Mark is scratch space for the one walker that owns the tree.
	Mark uint64

	bits uint64
}

// Get returns a map's entry, or nil. It accepts a nil node.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for i := range n.Items {
		if n.Items[i].Key == key {
			return &n.Items[i]
		}
	}
	return nil
}

// At follows keys through nested maps, and returns nil where one is absent.
func (n *Node) At(keys ...string) *Node {
	for _, key := range keys {
		n = n.Get(key)
	}
	return n
}

// Is reports whether n exists and is of the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Str returns a string's value, and "" for anything else.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// True reports whether n is the boolean true.
func (n *Node) True() bool { return n.Is(Bool) && n.bits == 1 }

// Int returns an integer's value, and 0 for anything else.
func (n *Node) Int() int64 {
	if !n.Is(Int) {
		return 0
	}
	return int64(n.bits)
}

// Float returns any number's value, and 0 for anything else.
func (n *Node) Float() float64 {
	if n.Is(Float) {
		return math.Float64frombits(n.bits)
	}
	return float64(n.Int())
}

// List returns a list's items, and nil for anything else.
func (n *Node) List() []Node {
	if !n.Is(List) {
		return nil
	}
	return n.Items
}

// Entries returns a map's entries, and nil for anything else.
func (n *Node) Entries() []Node {
	if !n.Is(Map) {
		return nil
	}
	return n.Items
}

// Strings returns the strings of a list.
func (n *Node) Strings() []string {
	var out []string
	for _, item := range n.List() {
		if item.Kind == String {
			out = append(out, item.Text)
		}
	}
	return out
}

// Index returns the node's place among its parent's items.
func (n *Node) Index() int {
	for i := range n.Parent.Items {
		if &n.Parent.Items[i] == n {
			return i
		}
	}
	return -1
}

// adopt points every node below n at its parent, once all have their final address.
func (n *Node) adopt() {
	for i := range n.Items {
		child := &n.Items[i]
		child.Parent = n
		if child.Items != nil {
			child.adopt()
		}
	}
}

func (n *Node) setInt(i int64) { n.Kind, n.bits = Int, uint64(i) }

// setFloat makes whole numbers integers, as they are once kubectl has sent them as JSON.
func (n *Node) setFloat(f float64) {
	if f == math.Trunc(f) && math.Abs(f) < math.MaxInt64 {
		n.setInt(int64(f))
		return
	}
	n.Kind, n.bits = Float, math.Float64bits(f)
}

func (n *Node) setBool(b bool) {
	n.Kind, n.bits = Bool, 0
	if b {
		n.bits = 1
	}
}
