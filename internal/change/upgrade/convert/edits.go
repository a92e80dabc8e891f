package convert

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/migration"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// apply makes an edit of the guide wherever its guard holds.
func (c *conversion) apply(from place, e migration.Edit) {
	scopes := []place{from}
	if len(e.In) > 0 {
		scopes = nil
		for _, path := range e.In {
			scopes = append(scopes, from.follow(path)...)
		}
	}
	for _, in := range scopes {
		read := func(keys ...string) (string, bool) { return in.Get(keys...).Text(), in.Get(keys...).Exists() }
		if !in.Is(tree.Map) || !e.Holds(read) {
			continue
		}
		c.operate(in, e)
		for _, inner := range e.Edits {
			c.apply(in, inner)
		}
	}
}

func (p place) follow(path migration.Path) (found []place) {
	switch {
	case len(path) == 0:
		return []place{p}
	case !path[0].IsIndex:
		return p.at(path[0].Key).follow(path[1:])
	case p.Is(tree.List):
		for _, item := range p.children() {
			found = append(found, item.follow(path[1:])...)
		}
	}
	return found
}

func (c *conversion) operate(in place, e migration.Edit) {
	because := ""
	if e.Text != "" {
		because = ": " + e.Text
	}
	field := in.at(slices.Concat(e.Move, e.Drop, e.Set, e.Replace, e.Same, e.Decide).Keys()...)
	switch {
	case e.Same != nil:
		c.sameDefault = append(c.sameDefault, field.String())
	case e.Set != nil:
		if !field.Exists() && !c.Partial {
			put(in.Value, e.Set.Keys(), valueOf(&e.Value))
			c.did("%s is set to %s%s", field, spell(in.Get(e.Set.Keys()...)), because)
		}
	case field.Value == nil:
	case e.Move != nil:
		if change := c.move(in, e); change != "" {
			c.did("%s", change)
		}
	case e.Drop != nil:
		take(in.Value, e.Drop.Keys())
		c.did("%s is removed%s", field, because)
	case e.Replace != nil:
		if old, next := field.Str(), e.Values[field.Str()]; next != "" {
			field.SetString(next)
			c.did("%s: %s becomes %s", field, old, next)
		}
	case e.Decide != nil:
		if !isEmpty(field.Value) {
			c.leave("%s", e.Text)
		}
		take(in.Value, e.Decide.Keys())
	}
}

// move carries out the Move of an edit, and words it. If the value cannot be converted, it leaves the edit to a person.
func (c *conversion) move(in place, e migration.Edit) (change string) {
	fromKeys, toKeys := e.Move.Keys(), e.To.Keys()
	from, to := in.at(fromKeys...), in.at(toKeys...)
	if !from.Exists() {
		take(in.Value, fromKeys)
		return ""
	}
	next, isConverted := reshape(from.Value, e.As)
	last := len(fromKeys) - 1
	staysInMap := slices.Equal(fromKeys[:last], toKeys[:len(toKeys)-1])
	change = describe(from, to, e.As, staysInMap)
	switch {
	case !isConverted:
		take(in.Value, fromKeys)
		c.leave("%s; its value could not be converted", change)
		return ""
	case e.Join != "" && to.Is(tree.List):
		map[migration.End]func(...*edit.Value){migration.First: to.Prepend, migration.Last: to.Append}[e.Join](next.Items()...)
		take(in.Value, fromKeys)
	case staysInMap && e.As == "":
		in.Get(fromKeys[:last]...).Rename(fromKeys[last], toKeys[last])
	case staysInMap:
		replace(in.Get(fromKeys[:last]...), fromKeys[last], toKeys[last], next)
	default:
		shared := 0
		for shared < min(last, len(toKeys)-1) && fromKeys[shared] == toKeys[shared] {
			shared++
		}
		common := in.Get(fromKeys[:shared]...)
		parent := makeMaps(common, toKeys[shared:len(toKeys)-1], fromKeys[shared])
		old := in.Get(fromKeys[:last]...).Take(fromKeys[last])
		if e.As == "" {
			next = old
		}
		parent.PutBefore(fromKeys[shared], toKeys[len(toKeys)-1], next)
		dropEmptied(common, fromKeys[shared:last])
	}
	return change
}

func describe(from, to place, shape migration.Shape, staysInMap bool) string {
	form := map[migration.Shape]string{
		migration.Seconds: "a number of seconds", migration.Milliseconds: "a number of milliseconds",
		migration.Group: "the API group alone", migration.List: "a list", migration.Names: "a list of items with a name",
		migration.Pairs: "a list, with a name and a value for each entry", migration.Patches: "a list of patches as text",
	}[shape]
	text := from.String() + " moves to " + to.String()
	switch {
	case from.String() == to.String():
		return from.String() + " becomes " + form
	case staysInMap:
		text = from.String() + " becomes " + to.path[len(to.path)-1].Key
	}
	if form != "" {
		text += ", as " + form
	}
	return text
}

// replace puts a new entry in the place of another.
func replace(in *edit.Value, key, to string, next *edit.Value) {
	entries, following := in.Items(), ""
	if i := slices.IndexFunc(entries, func(entry *edit.Value) bool { return entry.Key() == key }); i+1 < len(entries) {
		following = entries[i+1].Key()
	}
	in.Take(key)
	in.PutBefore(following, to, next)
}

// put adds a value, and the maps on the way to it. It goes before a text of several lines, which reads best at the end
// and would gain a line break if it ended a file that has none.
func put(in *edit.Value, keys []string, value *edit.Value) {
	for len(keys) > 1 && in.Get(keys[0]).Exists() {
		in, keys = in.Get(keys[0]), keys[1:]
	}
	before := ""
	if i := slices.IndexFunc(in.Items(), func(entry *edit.Value) bool { return strings.Contains(entry.Str(), "\n") }); i >= 0 {
		before = in.Items()[i].Key()
	}
	makeMaps(in, keys[:len(keys)-1], before).PutBefore(before, keys[len(keys)-1], value)
}

// makeMaps follows keys, and adds the maps that are missing. The first goes before a key, if that is there.
func makeMaps(in *edit.Value, keys []string, before string) *edit.Value {
	for _, key := range keys {
		if !in.Get(key).Exists() {
			in.PutBefore(before, key, edit.Map())
		}
		in, before = in.Get(key), ""
	}
	return in
}

// take removes a field. The maps that held it stay, since an empty one may switch something on.
func take(in *edit.Value, keys []string) { in.Get(keys[:len(keys)-1]...).Take(keys[len(keys)-1]) }

// dropEmptied removes the maps along a path that have nothing left.
func dropEmptied(in *edit.Value, keys []string) {
	for ; len(keys) > 0 && len(in.Get(keys...).Items()) == 0; keys = keys[:len(keys)-1] {
		take(in, keys)
	}
}

func isEmpty(v *edit.Value) bool { return v.Text() == "" && len(v.Items()) == 0 }

func spell(v *edit.Value) string {
	if v.Is(tree.String) || v == nil {
		return v.Str()
	}
	return string(v.JSON())
}
