package files

import (
	"slices"
	"strings"
)

// index finds the few globs that can match a text, by the letters with which each must start or end.
type index struct {
	byEdge  map[edge][]int
	lengths []span // of the edges
}

// edge is a text at the start or at the end. A glob without either has the empty one, which all texts have.
type edge struct {
	text  string
	atEnd bool
}

type span struct {
	length int
	atEnd  bool
}

func (x *index) add(glob string, place int) {
	const special = `*?[]{}\`
	key := edge{text: glob}
	if first := strings.IndexAny(glob, special); first >= 0 {
		// The slash beside ** may match nothing.
		start, end := strings.TrimSuffix(glob[:first], "/"), strings.TrimPrefix(glob[strings.LastIndexAny(glob, special)+1:], "/")
		key = edge{text: start}
		if len(end) > len(start) {
			key = edge{end, true}
		}
	}
	if x.byEdge == nil {
		x.byEdge = map[edge][]int{}
	}
	x.byEdge[key] = append(x.byEdge[key], place)
	if length := (span{len(key.text), key.atEnd}); !slices.Contains(x.lengths, length) {
		x.lengths = append(x.lengths, length)
	}
}

// last is the greatest place of a glob for which a test holds, or -1.
func (x *index) last(text string, holds func(place int) bool) int {
	last := -1
	for _, s := range x.lengths {
		if s.length > len(text) {
			continue
		}
		key := edge{text: text[:s.length]}
		if s.atEnd {
			key = edge{text[len(text)-s.length:], true}
		}
		for _, place := range slices.Backward(x.byEdge[key]) {
			if place < last || holds(place) {
				last = max(last, place)
				break
			}
		}
	}
	return last
}
