package refdoc

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/kubelore/kubelore/openapi"
)

// shapes numbers objects so that those with the same fields, all the way down, have the same number.
type shapes struct {
	wording  bool // whether descriptions must be the same too
	numbers  map[string]int
	ofObject map[*openapi.Schema]shape
}

type shape struct {
	number int
	fields int // beneath it at any depth, taking any named object to be large
}

func newShapes(wording bool) *shapes {
	return &shapes{wording: wording, numbers: map[string]int{}, ofObject: map[*openapi.Schema]shape{}}
}

func (h *shapes) of(object *openapi.Schema) shape {
	object = identity(object)
	if known, ok := h.ofObject[object]; ok {
		return known
	}
	var key []byte
	fields := object.NumProperties()
	for name, s := range object.Properties() {
		key = strconv.AppendQuote(key, name)
		key = strconv.AppendBool(key, object.Requires(name))
		key = strconv.AppendBool(key, s.Deprecated())
		key = append(key, PlainType(s)...)
		if h.wording {
			key = fmt.Appendf(key, "%q%x %q%x ", // The catalog of operators has only the digests.
				s.Description(), s.DescriptionDigest(), s.Element().Description(), s.Element().DescriptionDigest())
		}
		if c := ConstraintsOf(s); !c.empty() {
			encoded, _ := json.Marshal(c) // It holds only what came from JSON.
			key = append(key, encoded...)
		}
		// Within one document a name stands for its fields, which also ends every cycle.
		if inner, name := s.Element(), DefinitionWithin(s); name != "" {
			key = strconv.AppendQuote(key, name)
			if inner.NumProperties() > 0 {
				fields += minFolded
			}
		} else if inner.NumProperties() > 0 {
			below := h.of(inner)
			key = strconv.AppendInt(append(key, '#'), int64(below.number), 10)
			fields += below.fields
		}
	}
	number, ok := h.numbers[string(key)]
	if !ok {
		number = len(h.numbers) + 1
		h.numbers[string(key)] = number
	}
	h.ofObject[object] = shape{number, fields}
	return h.ofObject[object]
}

// DefinitionWithin is the name of a field's type, or of the first named type inside its lists and maps.
func DefinitionWithin(s *openapi.Schema) string {
	for ; s != nil; s, _ = wrapped(s) {
		if s.Name() != "" {
			return s.Name()
		}
	}
	return ""
}

// identity is the same pointer for every reference to one object.
func identity(object *openapi.Schema) *openapi.Schema {
	if d := object.Definition(); d != nil {
		return d
	}
	return object
}

// repeat identifies subtrees that would read the same.
type repeat struct {
	shape int
	marks string
}

// minFolded is the size below which a repeat is quicker to read than a link is to follow.
const minFolded = 8

// repeatOf returns the key of an object, and whether it is large enough to fold.
func (b *builder) repeatOf(object *openapi.Schema, at place) (repeat, bool) {
	s := b.shapes.of(object)
	return repeat{s.number, at.marks.below()}, s.fields >= minFolded
}
