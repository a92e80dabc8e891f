package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/change/pairs"
)

// piece is markup that some releases show.
type piece struct {
	HTML  template.HTML `json:"html"`
	In    []int         `json:"in"` // the first and the end of each span
	order int
}

// pieces is a part of a page, in every release.
type pieces []*piece

// add puts markup at a place in the order. Each place must be given its releases oldest first.
func (all *pieces) add(order int, in pairs.Span, html template.HTML) {
	if html == "" {
		return
	}
	at, _ := slices.BinarySearchFunc(*all, order, func(p *piece, order int) int { return p.order - order })
	for ; at < len(*all) && (*all)[at].order == order; at++ {
		switch p := (*all)[at]; {
		case p.HTML != html:
			continue
		case p.In[len(p.In)-1] == in.First:
			p.In[len(p.In)-1] = in.End
		default:
			p.In = append(p.In, in.First, in.End)
		}
		return
	}
	*all = slices.Insert(*all, at, &piece{html, []int{in.First, in.End}, order})
}

// in is the part as one release has it.
func (all pieces) in(release int) template.HTML {
	var out template.HTML
	for _, p := range all {
		for ends := range slices.Chunk(p.In, 2) {
			if ends[0] <= release && release < ends[1] {
				out += p.HTML
			}
		}
	}
	return out
}

func only(release int) pairs.Span { return pairs.Span{First: release, End: release + 1} }

func flatSpans(spans ...pairs.Span) []int {
	flat := []int{}
	for _, s := range spans {
		flat = append(flat, s.First, s.End)
	}
	return flat
}

func flatBlocks(blocks []pairs.Block) []int {
	flat := []int{}
	for _, b := range blocks {
		flat = append(flat, flatSpans(b.From, b.To)...)
	}
	return flat
}

// table gives equal values one place.
type table[Value comparable] struct {
	values []Value
	places map[Value]int
}

func (t *table[Value]) place(value Value) int {
	place, ok := t.places[value]
	if !ok {
		if t.places == nil {
			t.places = map[Value]int{}
		}
		place = len(t.values)
		t.places[value], t.values = place, append(t.values, value)
	}
	return place
}

// rootFrom is the way from a page's directory, like kubernetes/, to the root of the site.
func rootFrom(dir string) string { return "./" + strings.Repeat("../", strings.Count(dir, "/")) }
