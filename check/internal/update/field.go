package update

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// field is one place in the stored object and in its successor. Either value is nil where it is absent.
type field struct {
	*trial
	path     fieldpath.Path
	in       finding.Releases
	old, new any
}

func (f field) get(name string) field { return f.entry(name) }

// entry is get for a key that is the user's.
func (f field) entry(key string) field {
	f.path = append(slices.Clip(f.path), fieldpath.Key(key))
	f.old, f.new = stored.Get(f.old, key), stored.Get(f.new, key)
	return f
}

func (f field) item(i int) field {
	at := func(list any) any {
		if items := stored.AsList(list); i < len(items) {
			return items[i]
		}
		return nil
	}
	f.path = append(slices.Clip(f.path), fieldpath.Index(i))
	f.old, f.new = at(f.old), at(f.new)
	return f
}

// items lists the places that a list has on either side.
func (f field) items() []field {
	items := make([]field, max(len(stored.AsList(f.old)), len(stored.AsList(f.new))))
	for i := range items {
		items[i] = f.item(i)
	}
	return items
}

// keys lists those that a map has on either side.
func (f field) keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(stored.AsMap(f.old))), maps.Keys(stored.AsMap(f.new)))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (f field) only(in finding.Releases) field {
	f.in &= in
	return f
}

func (f field) unless(in finding.Releases) field { return f.only(^in) }

func (f field) before(r finding.Release) field { return f.unless(catalog.From(r)) }

func (f field) gate(name string) finding.Releases { return f.j.Gate(name).On }

func (f field) changed() bool { return !stored.Equal(f.old, f.new) }

// without leaves out, on both sides, what lies at paths like metadata.labels. A * stands for each item of a list.
func (f field) without(paths ...string) field {
	for _, path := range paths {
		steps := strings.Split(path, ".")
		f.old, f.new = cut(f.old, steps), cut(f.new, steps)
	}
	return f
}

// cut also removes the maps that it leaves empty.
func cut(value any, steps []string) any {
	if items := slices.Clone(stored.AsList(value)); items != nil && steps[0] == "*" {
		for i := range items {
			items[i] = cut(items[i], steps[1:])
		}
		return items
	}
	m := maps.Clone(stored.AsMap(value))
	if len(steps) > 1 && m[steps[0]] != nil {
		m[steps[0]] = cut(m[steps[0]], steps[1:])
	}
	if len(steps) == 1 || m[steps[0]] == nil {
		delete(m, steps[0])
	}
	if len(m) == 0 {
		return nil
	}
	return m
}

// difference is the first and deepest place at which the two sides differ.
func (f field) difference() field {
	var below []field
	if stored.AsMap(f.old) != nil && stored.AsMap(f.new) != nil {
		for _, key := range f.keys() {
			below = append(below, f.entry(key))
		}
	} else if stored.AsList(f.old) != nil && stored.AsList(f.new) != nil {
		below = f.items()
	}
	// A default that follows from the change is no place to point at.
	if i := slices.IndexFunc(below, func(b field) bool { return b.changed() && !b.isAlias() }); i >= 0 {
		return below[i].difference()
	}
	if i := slices.IndexFunc(below, field.changed); i >= 0 {
		return below[i].difference()
	}
	return f
}

func (f field) isAlias() bool { return f.path[len(f.path)-1].Key == "serviceAccount" }

// fixed refuses any change.
func (f field) fixed() { f.fixedAs("cannot change") }

// fixedOnceSet lets an absent field be given a value.
func (f field) fixedOnceSet() {
	if f.old != nil {
		f.fixedAs("cannot change once it is set")
	}
}

// fixedAs refuses any change. The words follow "but it".
func (f field) fixedAs(words string) {
	if f.in == 0 || !f.changed() {
		return
	}
	at, subject := f.difference(), "it"
	if len(at.path) > len(f.path) {
		subject = f.path.Name()
	}
	at.refuse(rule.ImmutableField, fmt.Sprintf("%s, but %s %s", at.change(), subject, words), wayOut(f.j.Kind))
}

// allFixed refuses a change in each field of a struct.
func (f field) allFixed() {
	for _, key := range f.keys() {
		f.entry(key).fixed()
	}
}

// invalid refuses this change of a field that can change in other ways.
func (f field) invalid(reason string) {
	f.refuse(rule.InvalidUpdate, f.change()+", but "+reason, wayOut(f.j.Kind))
}

func (f field) refuse(r *rule.Rule, message, help string) {
	if f.in == 0 || f.isUnknown(f.old) || f.isUnknown(f.new) {
		return
	}
	i := slices.IndexFunc(f.refusals, func(other *refusal) bool {
		return other.rule == r && other.message == message && slices.Equal(other.path, f.path)
	})
	if i < 0 {
		i = len(f.refusals)
		f.refusals = append(f.refusals, &refusal{r, f.path, message, help, map[stored.Way]finding.Releases{}})
	}
	f.refusals[i].in[f.way] |= f.in
}

// isUnknown reports whether a value is encrypted, or holds a variable that is substituted elsewhere.
func (f field) isUnknown(value any) bool {
	text := stored.AsText(value)
	return (f.encrypted && strings.HasPrefix(text, "ENC[")) || (f.j.PassPlaceholders && strings.Contains(text, "${"))
}

// change says what becomes of the value.
func (f field) change() string {
	old, updated := Show(f.old), Show(f.new)
	switch {
	case f.hidden && f.old == nil:
		return "is added"
	case f.hidden && f.new == nil:
		return "is removed"
	case f.hidden:
		return "changes"
	case f.old == nil:
		return "is added as " + updated
	case f.new == nil:
		return "was " + old + " and is removed"
	case old == updated: // They differ beyond what is shown.
		old, updated = fromDifference(spell(f.old), spell(f.new))
	}
	return "changes from " + old + " to " + updated
}

// Change says what becomes of a value, or of the first part of it that changes. The words follow the value's name.
func Change(path fieldpath.Path, old, updated any) string {
	at := field{trial: &trial{}, path: path, old: old, new: updated}.difference()
	if len(at.path) > len(path) {
		return "has " + at.path[len(path):].Name() + " that " + at.change()
	}
	return at.change()
}

const longestShown = 80

// Show spells a value for a message.
func Show(value any) string { return clip(spell(value)) }

func spell(value any) string {
	if amount, ok := value.(*resource.Quantity); ok {
		return amount.String()
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It was read from JSON or YAML.
	return strings.TrimSpace(out.String())
}

func clip(text string) string {
	if len(text) > longestShown {
		return strings.ToValidUTF8(text[:longestShown], "") + "…"
	}
	return text
}

func fromDifference(a, b string) (string, string) {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := max(0, same-longestShown/4)
	return "…" + clip(strings.ToValidUTF8(a[from:], "")), "…" + clip(strings.ToValidUTF8(b[from:], ""))
}

// wayOut says what to do about a change that is refused, and what that costs.
func wayOut(kind string) string {
	return cmp.Or(kindNamed(kind).wayOut, "Keep the old value, or delete the "+kind+" and create it again.")
}
