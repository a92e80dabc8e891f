package witness

import (
	"iter"
	"maps"
	"slices"
	"strconv"
)

// place is the way to a value in an object: keys, and indexes spelt as numbers.
type place []string

func (p place) child(step string) place { return append(slices.Clip(p), step) }

// absent, as a value, takes out the key or the item at a place.
type absent struct{}

func (p place) get(value any) (any, bool) {
	for _, step := range p {
		found := false
		switch v := value.(type) {
		case map[string]any:
			value, found = v[step]
		case []any:
			if i, err := strconv.Atoi(step); err == nil && i < len(v) {
				value, found = v[i], true
			}
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}

// set returns a changed copy, which shares all that it can. Values are never changed in place.
func (p place) set(in, value any) any {
	if len(p) == 0 {
		return value
	}
	_, remove := value.(absent)
	remove = remove && len(p) == 1
	switch v := in.(type) {
	case map[string]any:
		v = maps.Clone(v)
		if remove {
			delete(v, p[0])
		} else if child, ok := v[p[0]]; ok || len(p) == 1 {
			v[p[0]] = p[1:].set(child, value)
		}
		return v
	case []any:
		i, err := strconv.Atoi(p[0])
		if err != nil || i >= len(v) {
			return v
		}
		v = slices.Clone(v)
		if remove {
			return slices.Delete(v, i, i+1)
		}
		v[i] = p[1:].set(v[i], value)
		return v
	}
	return in
}

// later is a value that is costly to make, and so is made only if its edit is chosen.
type later func() any

// edit is a value for a place.
type edit struct {
	at    place
	value any
}

func (e edit) on(in any) any {
	if build, ok := e.value.(later); ok {
		return e.at.set(in, build())
	}
	return e.at.set(in, e.value)
}

func (e edit) apply(object map[string]any) map[string]any {
	if changed, ok := e.on(object).(map[string]any); ok {
		return changed
	}
	return object
}

// choices are the values worth trying at one place.
type choices struct {
	at     place
	values []any
	find   func() []any // in their place, where finding them means walking a large schema
}

func (c choices) all() []any {
	if c.find != nil {
		return c.find()
	}
	return c.values
}

func each(groups []choices) iter.Seq[edit] {
	return func(yield func(edit) bool) {
		for _, group := range groups {
			for _, value := range group.all() {
				if !yield(edit{group.at, value}) {
					return
				}
			}
		}
	}
}
