package site

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// object is a place in a kind that has fields, through all eras. Places that have had the same schemas are one object,
// so a type that holds itself makes a cycle.
type object struct {
	in     []*openapi.Schema // by era; nil where that lacks the place
	fields []*field          // that any era has
}

type field struct {
	name   string
	in     []*openapi.Schema
	object *object // nil if it never has fields
}

// eras lists those in which the kind's own API version has the field.
func (f *field) eras(k *kind) (eras []int) {
	for era, s := range f.in {
		if s != nil && k.isIn(era) {
			eras = append(eras, era)
		}
	}
	return eras
}

// graphOf lays a kind's eras over each other. Where an era lacks its API version, the one that history follows stands in,
// so that a field is as old and lasts as long as history says.
func graphOf(k *kind) *object {
	roots := make([]*openapi.Schema, len(k.family.eras))
	for i, era := range k.family.eras {
		if own := cmp.Or(k.in[era.End-1], history.Followed(k.family.docs[i], k.Group(), k.Name(), "")); own != nil {
			roots[i] = refdoc.Root(own)
		}
	}
	root := (&grapher{kind: k, objects: map[string]*object{}}).object(roots)
	slices.SortStableFunc(root.fields, func(a, b *field) int { return refdoc.CompareAtRoot(a.name, b.name) })
	return root
}

type grapher struct {
	kind    *kind
	schemas table[*openapi.Schema]
	objects map[string]*object
}

// object is nil if none of the schemas has fields.
func (g *grapher) object(schemas []*openapi.Schema) *object {
	if !slices.ContainsFunc(schemas, func(s *openapi.Schema) bool { return s != nil && s.Element().NumProperties() > 0 }) {
		return nil
	}
	o := &object{in: make([]*openapi.Schema, len(schemas))}
	var key []byte
	for i, s := range schemas {
		if s != nil {
			o.in[i] = s.Element()
			if s = o.in[i]; s.Definition() != nil {
				s = s.Definition()
			}
		}
		key = binary.AppendUvarint(key, uint64(g.schemas.place(s))) //nolint:gosec // A place is not negative.
	}
	if known := g.objects[string(key)]; known != nil {
		return known
	}
	g.objects[string(key)] = o
	fields := map[string]*field{}
	for i, s := range o.in {
		if s == nil {
			continue
		}
		for name, own := range s.Properties() {
			if fields[name] == nil {
				fields[name] = &field{name: name, in: make([]*openapi.Schema, len(schemas))}
			}
			fields[name].in[i] = own
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if len(fields[name].eras(g.kind)) == 0 {
			continue
		}
		fields[name].object = g.object(fields[name].in)
		o.fields = append(o.fields, fields[name])
	}
	if len(o.fields) == 0 { // Only another API version has fields here.
		delete(g.objects, string(key))
		return nil
	}
	return o
}

// runAround is the unbroken run of eras, around one, for which something holds.
func runAround(era, eras int, holds func(era int) bool) (first, end int) {
	for first = era; first > 0 && holds(first-1); {
		first--
	}
	for end = era + 1; end < eras && holds(end); {
		end++
	}
	return first, end
}
