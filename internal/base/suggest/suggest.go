// Package suggest finds the word that a misspelling was meant to be.
package suggest

import (
	"strings"
	"unicode/utf8"
)

// Closest returns the candidate nearest to word, ignoring case, or "" when none is near.
// Of equally near candidates the first wins, unless another differs from it only in case, and is nearer in that.
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	best, limit := "", min(max(len(typed)/3, 1), 3)
	if len(typed) < 3 {
		limit = 0
	}
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - len(typed); max(gap, -gap) > limit && !strings.EqualFold(best, candidate) {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(candidate))); d <= limit {
			best, limit = candidate, d-1
		} else if strings.EqualFold(best, candidate) && distance([]rune(word), []rune(candidate)) < distance([]rune(word), []rune(best)) {
			best = candidate
		}
	}
	return best
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			substitute := above[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Hint is "; did you mean X?" for the closest candidate, or "".
func Hint(word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return "; did you mean " + closest + "?"
	}
	return ""
}

// IsSlip is stricter than a suggestion, since networking.gke.io is a real group: what differs
// between the two, apart from case, is at most one character, or two that are swapped.
func IsSlip(written, known string) bool {
	a, b := []rune(strings.ToLower(written)), []rune(strings.ToLower(known))
	return len(a)-len(b) <= 1 && len(b)-len(a) <= 1 && distance(a, b) <= 1
}
