package object

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/render"
)

// fieldDiff gathers the differences between two forms of an object.
type fieldDiff struct {
	before, after *Object
	fields        []render.Field
	images        [][2]string
}

// compareFields lists what differs, in the order of the later object, and the images that are replaced.
func compareFields(before, after *Object) (fields []render.Field, images [][2]string) {
	if bytes.Equal(before.Text(), after.Text()) {
		return nil, nil
	}
	d := fieldDiff{before: before, after: after}
	d.compare("", before.Root(), after.Root())
	return d.fields, d.images
}

// isAbsent takes a null for absent, as a server does.
func isAbsent(n *tree.Node) bool { return n == nil || n.Kind == tree.Null }

func (d *fieldDiff) compare(path string, before, after *tree.Node) {
	switch {
	case isAbsent(before) && isAbsent(after):
	case before.Is(tree.Map) && after.Is(tree.Map), isSecretMap(before) && isAbsent(after), isAbsent(before) && isSecretMap(after):
		d.compareMaps(path, before, after)
	case before.Is(tree.List) && after.Is(tree.List):
		d.compareLists(path, before, after)
	case isAbsent(before):
		d.add(path, render.Added, nil, after)
	case isAbsent(after):
		d.add(path, render.Removed, before, nil)
	case !isEqual(before, after):
		d.add(path, render.Modified, before, after)
	}
}

// isSecretMap picks the maps that are compared key by key even if one side lacks them, so that their keys can be named.
func isSecretMap(n *tree.Node) bool { return n.Is(tree.Map) && len(n.Items) > 0 && hasSecret(n) }

func hasSecret(n *tree.Node) bool { return Find(n, secret.Hides) != nil }

func isEqual(a, b *tree.Node) bool { return canonical(a) == canonical(b) }

// canonical is a node's JSON with sorted keys.
func canonical(n *tree.Node) string {
	text, _ := json.Marshal(n.Value()) // It is a JSON value.
	return string(text)
}

func (d *fieldDiff) compareMaps(path string, before, after *tree.Node) {
	below := func(n *tree.Node) string { return path + fieldpath.Path{fieldpath.Key(secret.Key(n))}.String() }
	earlier := map[string]*tree.Node{}
	for i := range before.Entries() {
		earlier[before.Items[i].Key] = &before.Items[i]
	}
	for i := range after.Entries() {
		entry := &after.Items[i]
		d.compare(below(entry), earlier[entry.Key], entry)
		delete(earlier, entry.Key)
	}
	for i := range before.Entries() {
		if entry := &before.Items[i]; earlier[entry.Key] != nil {
			d.compare(below(entry), entry, nil)
		}
	}
}

// listKeys are the fields by which the items of lists are told apart, the best first.
var listKeys = [][]string{
	{"mountPath"}, {"name"}, {"containerPort"}, {"containerPort", "protocol"}, {"port"}, {"port", "protocol"}, {"kind", "name"},
	{"kind", "namespace", "name"}, {"key"}, {"type"}, {"host"}, {"path"}, {"secretKey"}, {"secretName"}, {"alert"}, {"record"},
	{"topologyKey"}, {"ip"}, {"id"}, {"uid"},
}

// keysOf names each item of a list by some of its fields, or returns nil if those do not tell all the items apart.
func keysOf(list *tree.Node, fields []string) []string {
	keys, seen := make([]string, len(list.Items)), map[string]bool{}
	for i := range list.Items {
		var parts []string
		for _, field := range fields {
			if value := list.Items[i].Get(field); IsScalar(value) && !secret.Hides(value) {
				parts = append(parts, field+"="+value.Text)
			}
		}
		keys[i] = strings.Join(parts, ",")
		if list.Items[i].Get(fields[0]) == nil || keys[i] == "" || seen[keys[i]] {
			return nil
		}
		seen[keys[i]] = true
	}
	return keys
}

func (d *fieldDiff) compareLists(path string, before, after *tree.Node) {
	for _, fields := range listKeys {
		if old, next := keysOf(before, fields), keysOf(after, fields); old != nil && next != nil {
			d.compareByKeys(path, before, after, old, next)
			return
		}
	}
	d.compareByContent(path, before, after)
}

func (d *fieldDiff) compareByKeys(path string, before, after *tree.Node, old, next []string) {
	places := map[string]int{}
	for i, key := range old {
		places[key] = i
	}
	var order []int
	for i, key := range next {
		var earlier *tree.Node
		if at, isKept := places[key]; isKept {
			earlier, order = &before.Items[at], append(order, at)
		}
		d.compare(path+"["+key+"]", earlier, &after.Items[i])
		delete(places, key)
	}
	for i, key := range old {
		if _, isGone := places[key]; isGone {
			d.compare(path+"["+key+"]", &before.Items[i], nil)
		}
	}
	if !slices.IsSorted(order) {
		d.add(path, render.Reordered, before, after)
	}
}

// compareByContent sets aside the items that both lists have. If as many are left on each side, they are compared in turn.
func (d *fieldDiff) compareByContent(path string, before, after *tree.Node) {
	places := map[string][]int{}
	for i := range before.Items {
		text := canonical(&before.Items[i])
		places[text] = append(places[text], i)
	}
	var order, added, removed []int
	for i := range after.Items {
		if text := canonical(&after.Items[i]); len(places[text]) > 0 {
			order, places[text] = append(order, places[text][0]), places[text][1:]
		} else {
			added = append(added, i)
		}
	}
	for _, left := range places {
		removed = append(removed, left...)
	}
	slices.Sort(removed)
	at := func(i int) string { return path + "[" + strconv.Itoa(i) + "]" }
	for n, i := range removed {
		if len(added) == len(removed) {
			d.compare(at(added[n]), &before.Items[i], &after.Items[added[n]])
		} else {
			d.compare(at(i), &before.Items[i], nil)
		}
	}
	for n := 0; n < len(added) && len(added) != len(removed); n++ {
		d.compare(at(added[n]), nil, &after.Items[added[n]])
	}
	if !slices.IsSorted(order) {
		d.add(path, render.Reordered, before, after)
	}
}

// add takes nil for a side that lacks the field. A value that is only a stand-in has not changed.
func (d *fieldDiff) add(path string, change render.ChangeType, before, after *tree.Node) {
	isVolatile := func(o *Object, n *tree.Node) bool { return n != nil && o.IsVolatile(n.PathFrom(o.Root())) }
	if change == render.Modified && (isVolatile(d.before, before) || isVolatile(d.after, after)) {
		return
	}
	f := render.Field{Path: strings.TrimPrefix(path, "."), Type: change, Hidden: hasSecret(before) || hasSecret(after)}
	if !f.Hidden && change != render.Reordered {
		if before != nil {
			f.Before = before.JSON()
		}
		if after != nil {
			f.After = after.JSON()
		}
	}
	d.fields = append(d.fields, f)
	if !f.Hidden && before.Str() != "" && after.Str() != "" && (after.Key == "image" || after.Key == "imageName") {
		d.images = append(d.images, [2]string{before.Text, after.Text})
	}
}
