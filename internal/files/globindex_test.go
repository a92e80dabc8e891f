package files

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestTheIndexFindsWhatTryingEveryGlobWould(t *testing.T) {
	random, matched := rand.New(rand.NewPCG(1, 2)), 0
	text := func(pieces string) (made string) {
		choices := strings.Fields(pieces)
		for range 1 + random.IntN(4) {
			made += choices[random.IntN(len(choices))]
		}
		return strings.Trim(made, "/")
	}
	for range 3000 {
		var x index
		var globs []string
		for len(globs) < 6 {
			if glob := text(`a b ab .x / * ? **/ /**/ [ab] \*`); glob != "" && doublestar.ValidatePattern(glob) {
				x.add(glob, len(globs))
				globs = append(globs, glob)
			}
		}
		subject, want := text("a b ab .x / *"), -1
		holds := func(i int) bool { return doublestar.MatchUnvalidated(globs[i], subject) }
		for i := range globs {
			if holds(i) {
				want, matched = i, matched+1
			}
		}
		if got := x.last(subject, holds); got != want {
			t.Fatalf("%q among %q: got %d, want %d", subject, globs, got, want)
		}
	}
	if matched < 1000 {
		t.Errorf("only %d globs matched", matched)
	}
}
