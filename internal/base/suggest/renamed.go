package suggest

import (
	"slices"
	"strings"
	"unicode"
)

// stems splits a name like podLabels or pod_labels into its words, in lower case and without a plural ending.
func stems(name string) (words []string) {
	var spaced strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		endsAcronym := i > 0 && i+2 < len(letters) && unicode.IsLower(letters[i+1])
		if unicode.IsUpper(r) && (endsAcronym || i > 0 && !unicode.IsUpper(letters[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return strings.ContainsRune(" -_.", r) }) {
		words = append(words, strings.TrimSuffix(word, "s"))
	}
	return words
}

// overlap is 1 for two lists with the same words, and 0 for two that share none.
func overlap(a, b []string) float64 {
	shared, rest := 0, slices.Clone(b)
	for _, word := range a {
		isAlike := func(other string) bool {
			return word == other || min(len(word), len(other)) >= 5 && (strings.HasPrefix(word, other) || strings.HasPrefix(other, word))
		}
		if i := slices.IndexFunc(rest, isAlike); i >= 0 {
			shared, rest = shared+1, slices.Delete(rest, i, i+1)
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}

// SameStem returns the one candidate that has most of its words in common with a name, as replicas has with replicaCount, or "".
func SameStem(name string, candidates []string) string {
	if i := mostAlike(candidates, func(other string) float64 { return overlap(stems(name), stems(other)) }); i >= 0 {
		return candidates[i]
	}
	return ""
}

// mostAlike is the index of the candidate with the highest score, or -1 if none scores enough or the best two tie.
func mostAlike[T any](candidates []T, scoreOf func(T) float64) int {
	best, bestScore := -1, 0.6
	for i, candidate := range candidates {
		switch score := scoreOf(candidate); {
		case score > bestScore:
			best, bestScore = i, score
		case score == bestScore:
			best = -1
		}
	}
	return best
}

// Renamed picks the path of keys that an old one has probably become. It returns -1 if none is alike, or if the best two are equally so.
func Renamed(old []string, candidates [][]string) int {
	oldName, oldWords := old[len(old)-1], stems(strings.Join(old, " "))
	return mostAlike(candidates, func(path []string) float64 {
		name := path[len(path)-1]
		ofNames, ofPaths := overlap(stems(oldName), stems(name)), overlap(oldWords, stems(strings.Join(path, " ")))
		if Closest(oldName, []string{name}) != "" {
			ofNames = max(ofNames, 0.9)
		}
		switch {
		case slices.Equal(old[:len(old)-1], path[:len(path)-1]):
			return ofNames + 0.15 // A new name in the same map needs only half of the old words.
		case slices.Contains(commonNames, name) && ofPaths < 0.75:
			return 0
		}
		return (ofNames + ofPaths) / 2
	})
}

// commonNames are found all over a chart's values, so only a path that is much alike makes one a successor.
var commonNames = []string{"enabled", "create", "name", "type", "port", "annotations", "labels"}
