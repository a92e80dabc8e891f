// Package migration holds what an operator's schemas cannot tell about its upgrade: how fields convert between API
// versions, what a release breaks without changing a CRD, what must be done by hand, and which kinds replace others.
//
// Each operator has one file in data, which is read on first use. The types of this package are its format.
package migration

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed data
var dataFiles embed.FS

// Guide is the file of one operator.
type Guide struct {
	Version     int // of the format, which is 1
	Conversions []Conversion
	Changes     []Change
	Tasks       []Task

	// Successors names, for a kind that was removed, the kinds that take its place.
	Successors map[string][]string
}

// Conversion says how some kinds go from one version of their group to another. Listing a pair of versions also
// vouches for the moves and renames that the schemas suggest, which are then made without asking.
type Conversion struct {
	Kinds  []string
	From   []string
	To     string
	Source string // the address of the project's guide
	Edits  []Edit
}

// Change is something that a release does otherwise with an object that its CRD still takes.
type Change struct {
	Release string
	Kinds   []string
	In      []Path // the maps that the other paths start from; by default the object
	Guard   `yaml:",inline"`
	At      Path // the field that the finding points at
	Blocks  bool // the object stops working

	Message, Help, Source string

	Fix []Edit // keeps the old behavior
}

// Task is something to do by hand before a cluster runs a release or a later one.
type Task struct {
	Before       string
	Text, Source string
}

// Edit is one operation, or a group of them in Edits. Each of Move, Drop, Set, Replace, Same and Decide names a field.
type Edit struct {
	In    []Path // the maps that the other paths start from; by default that of the enclosing group
	Guard `yaml:",inline"`
	Edits []Edit

	Move, To Path
	As       Shape // what the moved value becomes
	Join     End   // the end of a list at To to which the moved items are added

	Drop Path // it has no effect any more

	Set   Path // unless it is set already
	Value yaml.Node

	Replace Path
	Values  map[string]string // the new value for each old one

	Same Path // its default is spelt otherwise, and means the same

	Decide Path   // only a person can convert it
	Text   string // for Decide what to do, and otherwise why the edit is right
}

// Shape is a conversion of a value.
type Shape string

// The shapes.
const (
	Seconds      Shape = "seconds"      // from a duration like 5m
	Milliseconds Shape = "milliseconds" // from a number of seconds
	Group        Shape = "group"        // from an API version
	List         Shape = "list"         // from its one item
	Names        Shape = "names"        // items with a name, from a list of strings
	Pairs        Shape = "pairs"        // items with a name and a value, from a map
	Patches      Shape = "patches"      // kustomize's patches, which are text, from patches that are written as YAML
)

// End is an end of a list.
type End string

// The ends.
const (
	First End = "first"
	Last  End = "last"
)

var guides sync.Map // from the name of an operator to what loads its Guide

// Of returns the guide of an operator, which is empty if the operator has no file. Nobody may change it.
func Of(operator string) *Guide {
	load, _ := guides.LoadOrStore(operator, sync.OnceValue(func() *Guide {
		guide, err := read(operator)
		if err != nil {
			panic(fmt.Sprintf("migration: %s.yaml: %v", operator, err)) // It is embedded, and a test reads it.
		}
		return guide
	}))
	return load.(func() *Guide)()
}

func read(operator string) (*Guide, error) {
	guide := &Guide{}
	text, err := dataFiles.ReadFile("data/" + operator + ".yaml")
	if errors.Is(err, fs.ErrNotExist) {
		return guide, nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return guide, errors.Join(err, decoder.Decode(guide))
}

// Conversion finds the conversion of a kind between two versions of its group, or returns nil.
func (g *Guide) Conversion(kind, from, to string) *Conversion {
	for i, c := range g.Conversions {
		if c.To == to && slices.Contains(c.From, from) && slices.Contains(c.Kinds, kind) {
			return &g.Conversions[i]
		}
	}
	return nil
}
