package constraint

import (
	"maps"
	"reflect"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Place is a value in a decoded object, with its counterpart in the stored object. Either is nil if it is absent.
type Place struct {
	value, old any
	parent     *Place
	step       fieldpath.Step // from the parent
}

// Root is the place of a whole object. For a create, old is nil.
func Root(value, old any) *Place { return &Place{value: value, old: old} }

// Unchanged reports whether the stored object has the same value here.
func (p *Place) Unchanged() bool { return reflect.DeepEqual(p.value, p.old) }

// Path is the way from the top of the object.
func (p *Place) Path() fieldpath.Path {
	if p.parent == nil {
		return nil
	}
	return append(p.parent.Path(), p.step)
}

// Find lists the values that are set at the end of some steps.
func (p *Place) Find(steps []Step) []*Place {
	if p.value == nil {
		return nil
	}
	if len(steps) == 0 {
		return []*Place{p}
	}
	if !steps[0].Each {
		return p.child(steps[0]).Find(steps[1:])
	}
	var found []*Place
	for _, item := range p.items(steps[0].PairBy) {
		found = append(found, item.Find(steps[1:])...)
	}
	return found
}

// follow goes down steps that name one value, whether that is set or not.
func (p *Place) follow(steps []Step) *Place {
	for _, step := range steps {
		p = p.child(step)
	}
	return p
}

func (p *Place) child(step Step) *Place {
	return &Place{
		value: below(p.value, step), old: below(p.old, step),
		parent: p, step: fieldpath.Step{Key: step.Name, Index: step.Index, IsIndex: step.IsIndex},
	}
}

func below(value any, step Step) any {
	if !step.IsIndex {
		fields, _ := value.(map[string]any)
		return fields[step.Name]
	}
	if items, _ := value.([]any); step.Index < len(items) {
		return items[step.Index]
	}
	return nil
}

// items lists the items of a list, or the entries of a map. Items have a stored counterpart only if they have keys.
func (p *Place) items(keys []string) (items []*Place) {
	switch value := p.value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, p.child(Step{Name: key}))
		}
	case []any:
		stored, _ := p.old.([]any)
		for i, item := range value {
			place := &Place{value: item, parent: p, step: fieldpath.Step{Index: i, IsIndex: true}}
			if at := slices.IndexFunc(stored, func(old any) bool { return sameKeys(item, old, keys) }); at >= 0 {
				place.old = stored[at]
			}
			items = append(items, place)
		}
	}
	return items
}

func sameKeys(a, b any, keys []string) bool {
	differs := func(key string) bool {
		return !reflect.DeepEqual(below(a, Step{Name: key}), below(b, Step{Name: key}))
	}
	return len(keys) > 0 && !slices.ContainsFunc(keys, differs)
}
