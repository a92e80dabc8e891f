package suggest

import "strings"

// IsSlipInName reports whether one name is probably a misspelling of another. It is stricter than for the names of fields,
// since objects come in series: db-1 and db-2, zone-a and zone-b, api and app are all meant.
func IsSlipInName(a, b string) bool {
	if a == b || len(a) > len(b)+1 || len(b) > len(a)+1 {
		return false
	}
	start, end := 0, 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	x, y := a[start:len(a)-end], b[start:len(b)-end]
	isSwap := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	switch {
	case len(x) == len(y) && strings.EqualFold(x, y):
		return true
	case !isSwap && max(len(x), len(y)) > 1, strings.ContainsAny(x, digits), strings.ContainsAny(y, digits), strings.ContainsAny(a+b, "${"):
		return false
	}
	// What differs must lie in a word that is long enough to be recognised.
	before, after := a[:start], a[len(a)-end:]
	word := len(before) - 1 - strings.LastIndexAny(before, separators) + strings.IndexAny(after+"-", separators)
	if strings.ContainsAny(x+y, separators) {
		word = start + end
	}
	return word >= 3 || word >= 1 && isSwap || word == 2 && len(x) != len(y)
}

const (
	digits     = "0123456789"
	separators = "-._/:"
)
