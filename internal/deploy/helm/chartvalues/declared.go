package chartvalues

import (
	"maps"
	"math/big"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/openapi"
)

// declaration is what values.schema.json says of one place.
type declaration struct {
	certain  []*jsonschema.Schema // each of them holds
	possible []*jsonschema.Schema // these are alternatives, or hold under a condition
}

func (d declaration) all() []*jsonschema.Schema { return slices.Concat(d.certain, d.possible) }

// add takes a schema, which may be nil, with those that it refers to or combines.
func (d *declaration) add(s *jsonschema.Schema, isCertain bool) {
	if s == nil || slices.Contains(d.certain, s) || slices.Contains(d.possible, s) {
		return
	}
	if isCertain {
		d.certain = append(d.certain, s)
	} else {
		d.possible = append(d.possible, s)
	}
	for _, part := range append([]*jsonschema.Schema{s.Ref}, s.AllOf...) {
		d.add(part, isCertain)
	}
	for _, part := range slices.Concat(s.AnyOf, s.OneOf, []*jsonschema.Schema{s.Then, s.Else}) {
		d.add(part, false)
	}
}

func (d declaration) below(parts func(*jsonschema.Schema) []*jsonschema.Schema) (next declaration) {
	for i, s := range d.all() {
		for _, part := range parts(s) {
			next.add(part, i < len(d.certain))
		}
	}
	return next
}

func (d declaration) property(name string) declaration {
	return d.below(func(s *jsonschema.Schema) []*jsonschema.Schema {
		if own := s.Properties[name]; own != nil {
			return []*jsonschema.Schema{own}
		}
		additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
		return []*jsonschema.Schema{additional}
	})
}

// anyEntry is what it says of the entries of a map that it does not name.
func (d declaration) anyEntry() declaration {
	next := d.property(hole)
	for _, s := range d.all() {
		byLocation := func(a, b *jsonschema.Schema) int { return slices.Compare([]byte(a.Location), []byte(b.Location)) }
		for _, part := range slices.SortedFunc(maps.Values(s.PatternProperties), byLocation) {
			next.add(part, false)
		}
	}
	return next
}

func (d declaration) items() declaration {
	return d.below(func(s *jsonschema.Schema) []*jsonschema.Schema {
		items, _ := s.Items.(*jsonschema.Schema)
		return []*jsonschema.Schema{items, s.Items2020}
	})
}

func (d declaration) names() (names []string) {
	for _, s := range d.all() {
		names = slices.AppendSeq(names, maps.Keys(s.Properties))
	}
	return names
}

// types lists the JSON types that it allows besides null. It is empty if any is allowed.
func (d declaration) types() (types []string) {
	for _, group := range [][]*jsonschema.Schema{d.certain, d.possible} {
		for _, s := range group {
			if s.Types != nil {
				types = append(types, s.Types.ToStrings()...)
			}
		}
		if types != nil {
			break
		}
	}
	slices.Sort(types)
	return slices.DeleteFunc(slices.Compact(types), func(name string) bool { return name == "null" })
}

func (d declaration) description() string {
	for _, s := range d.all() {
		if s.Description != "" {
			return s.Description
		}
	}
	return ""
}

// constrain adds the limits that certainly hold to a schema.
func (d declaration) constrain(data *openapi.SchemaData) {
	rare := data.Rare
	for _, s := range d.certain {
		data.Required = append(data.Required, s.Required...)
		if s.Enum != nil && data.Enum == nil {
			for _, allowed := range s.Enum.Values {
				data.Enum = append(data.Enum, openapi.Canonical(allowed))
			}
		}
		if s.Pattern != nil {
			rare.Pattern = s.Pattern.String()
		}
		data.Deprecated = data.Deprecated || s.Deprecated
		rare.Closed = rare.Closed || s.AdditionalProperties == false && len(s.PatternProperties) == 0
		rare.UniqueItems = rare.UniqueItems || s.UniqueItems
		setBound(&rare.Minimum, s.Minimum)
		setBound(&rare.Maximum, s.Maximum)
		rare.ExclusiveMinimum = setBound(&rare.Minimum, s.ExclusiveMinimum) || rare.ExclusiveMinimum
		rare.ExclusiveMaximum = setBound(&rare.Maximum, s.ExclusiveMaximum) || rare.ExclusiveMaximum
		setCount(&rare.MinLength, s.MinLength)
		setCount(&rare.MaxLength, s.MaxLength)
		setCount(&rare.MinItems, s.MinItems)
		setCount(&rare.MaxItems, s.MaxItems)
	}
	slices.Sort(data.Required)
	data.Required = slices.Compact(data.Required)
}

func setBound(to **float64, bound *big.Rat) (isSet bool) {
	if bound != nil {
		nearest, _ := bound.Float64()
		*to = &nearest
	}
	return bound != nil
}

func setCount(to **int64, count *int) {
	if count != nil {
		*to = new(int64(*count))
	}
}

// requires reports whether a values.schema.json may refuse values that lack a path, so that it has to be set.
func (c *Chart) requires(path fieldpath.Path) bool {
	var d declaration
	u, isRequired := c.top, false
	for _, step := range path {
		if u != nil {
			d.add(u.Schema(), true)
			u = u.subchart(step.Key)
		}
		isRequired = slices.ContainsFunc(d.all(), func(s *jsonschema.Schema) bool { return slices.Contains(s.Required, step.Key) })
		if step.IsIndex {
			d = d.items()
		} else {
			d = d.property(step.Key)
		}
	}
	return isRequired
}
