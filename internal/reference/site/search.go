package site

import (
	"maps"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// maxSearchPaths limits what one release of one kind adds to the search index.
const maxSearchPaths = 50_000

// pathTree is every field path that a kind has ever had.
type pathTree struct {
	first, last int // the releases that have it
	children    map[string]*pathTree
}

// add enters the paths of one release, and returns how many it met. Releases come oldest first.
func (t *pathTree) add(root *openapi.Schema, release int) (visits int) {
	open := map[string]bool{root.Name(): true}
	var walk func(t *pathTree, object *openapi.Schema)
	walk = func(t *pathTree, object *openapi.Schema) {
		for name, s := range object.Properties() {
			visits++
			if visits > maxSearchPaths {
				return
			}
			if t.children == nil {
				t.children = map[string]*pathTree{}
			}
			if t.children[name] == nil {
				t.children[name] = &pathTree{first: release}
			}
			t.children[name].last = release
			if definition := refdoc.DefinitionWithin(s); definition == "" || !open[definition] {
				open[definition] = true
				walk(t.children[name], s.Element())
				delete(open, definition)
			}
		}
	}
	walk(t, root)
	return visits
}

// searchData lists the paths of a project's kinds.
type searchData struct {
	Names []string `json:"names"`
	// Kinds has, for each kind in the order of the index, four numbers for each path in the
	// order of a walk: its depth, its last name, and the first and last releases that have it.
	Kinds [][]int `json:"kinds"`
}

func searchIndex(kinds []*kindEntry) searchData {
	names := newTable("")
	data := searchData{Kinds: [][]int{}}
	for _, k := range kinds {
		numbers := []int{}
		var walk func(t *pathTree, depth int)
		walk = func(t *pathTree, depth int) {
			for _, name := range slices.Sorted(maps.Keys(t.children)) {
				child := t.children[name]
				numbers = append(numbers, depth, names.place(name), child.first, child.last)
				walk(child, depth+1)
			}
		}
		walk(k.paths, 0)
		data.Kinds = append(data.Kinds, numbers)
	}
	data.Names = names.values
	return data
}
