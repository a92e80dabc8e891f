package shape

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// listKeys are what tells the items of a list apart for a server-side apply, in some releases.
type listKeys struct {
	in    finding.Releases
	names []string // none for a set, whose items are their own keys
}

// withKeys adds the keys that a field's shape gives it, if it is a keyed list or a set.
func withKeys(all []listKeys, shape string, in finding.Releases) []listKeys {
	if !strings.HasPrefix(shape, "[") || strings.Contains(shape, "list:atomic") ||
		(!strings.Contains(shape, "list:") && !strings.Contains(shape, "patch:merge")) {
		return all
	}
	keys := listKeys{in: in}
	for word := range strings.FieldsSeq(shape) {
		if label, names, _ := strings.Cut(word, ":"); label == "keys" || (label == "mergekey" && keys.names == nil) {
			keys.names = strings.Split(names, ",")
		}
	}
	if last := len(all) - 1; last >= 0 && slices.Equal(all[last].names, keys.names) {
		all[last].in |= in
		return all
	}
	return append(all, keys)
}

// repeats notes the items whose key an earlier one has, or that have none.
func (w *walker) repeats(list *tree.Node, keys listKeys, in finding.Releases) {
	const few = 16 // Up to here comparing costs less than a map.
	type key [2]string
	keyOf := func(item *tree.Node) (k key) {
		if keys.names == nil {
			k[0] = item.Text
		}
		for i, name := range keys.names {
			if n := item.Get(name); n != nil && n.Kind != tree.Null && (name != "protocol" || n.Text != "TCP") {
				k[min(i, 1)] += n.Text
			}
		}
		return k
	}
	var many map[key]int
	if len(list.Items) > few {
		many = make(map[key]int, len(list.Items))
	}
	seen := make([]key, 0, few)
	for i := range list.Items {
		k, first := keyOf(&list.Items[i]), -1
		if many == nil {
			first, seen = slices.Index(seen, k), append(seen, k)
		} else if earlier, ok := many[k]; ok {
			first = earlier
		} else {
			many[k] = i
		}
		if len(keys.names) == 1 && list.Items[i].Kind == tree.Map && list.Items[i].Get(keys.names[0]) == nil {
			w.j.Repeats = append(w.j.Repeats, judge.Repeat{Item: &list.Items[i], Keys: keys.names, In: in & keys.in})
		} else if first >= 0 {
			w.j.Repeats = append(w.j.Repeats, judge.Repeat{
				Item: &list.Items[i], First: &list.Items[first], Keys: keys.names, In: in & keys.in,
			})
		}
	}
}
