// Package pattern reasons about the regular expressions of schemas: what they imply, and strings that fit them.
package pattern

import (
	"math"
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// Unbounded is the greatest length where there is none.
const Unbounded = math.MaxInt32

// Lengths bounds the characters in a string that matches. A pattern that does not parse bounds nothing.
func Lengths(pattern string) (least, most int) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0, Unbounded
	}
	least, most = lengths(re)
	if n := len(re.Sub); re.Op != syntax.OpConcat || re.Sub[0].Op != syntax.OpBeginText || re.Sub[n-1].Op != syntax.OpEndText {
		most = Unbounded
	}
	return least, most
}

func lengths(re *syntax.Regexp) (least, most int) {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune), len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1, 1
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			l, m := lengths(sub)
			least, most = least+l, min(most+m, Unbounded)
		}
	case syntax.OpAlternate:
		least = Unbounded
		for _, sub := range re.Sub {
			l, m := lengths(sub)
			least, most = min(least, l), max(most, m)
		}
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		from, to := repeats(re)
		l, m := lengths(re.Sub[0])
		return l * from, int(min(int64(m)*int64(to), Unbounded))
	}
	return least, most
}

func repeats(re *syntax.Regexp) (from, to int) {
	switch {
	case re.Op == syntax.OpStar:
		return 0, Unbounded
	case re.Op == syntax.OpPlus:
		return 1, Unbounded
	case re.Op == syntax.OpQuest:
		return 0, 1
	case re.Max < 0:
		return re.Min, Unbounded
	}
	return re.Min, re.Max
}

// Example makes a string that should match and be about that long; the caller checks both.
// Variant 0 is the plainest, and each other variant makes its own repeatable choices.
func Example(pattern string, length, variant int) string {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	least, _ := lengths(re)
	g := generator{spare: length - least, plain: map[*syntax.Regexp][]rune{}}
	if variant > 0 {
		g.random = rand.New(rand.NewPCG(uint64(variant), 0))
	}
	g.write(re)
	if short := length - utf8.RuneCountInString(g.String()); short > 0 && !strings.HasSuffix(pattern, "$") {
		g.WriteString(strings.Repeat("a", short))
	}
	return g.String()
}

type generator struct {
	strings.Builder
	spare  int // characters still to be spent beyond the shortest match
	random *rand.Rand
	plain  map[*syntax.Regexp][]rune // the plain characters that each class allows
}

func (g *generator) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		g.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		g.WriteRune(g.pick(re, re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		g.WriteRune(g.pick(re, []rune{' ', '~'}))
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			g.write(sub)
		}
	case syntax.OpAlternate:
		least, _ := lengths(re)
		branch := g.branch(re.Sub)
		own, _ := lengths(branch)
		g.spare -= own - least
		g.write(branch)
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		from, to := repeats(re)
		for range from {
			g.write(re.Sub[0])
		}
		each, _ := lengths(re.Sub[0])
		for n := from; n < to && g.spare >= max(each, 1) && (g.random == nil || g.random.IntN(g.spare+2) > 0); n++ {
			g.spare -= each
			before := g.Len()
			g.write(re.Sub[0])
			if g.Len() == before {
				break
			}
		}
	}
}

// branch is the first that can take up the most of the spare characters, or the shortest.
func (g *generator) branch(branches []*syntax.Regexp) *syntax.Regexp {
	if g.random != nil {
		return branches[g.random.IntN(len(branches))]
	}
	best, bestScore := branches[0], math.MinInt
	for _, b := range branches {
		least, most := lengths(b)
		score := -least
		if g.spare > 0 {
			score = min(most, g.spare)
		}
		if score > bestScore {
			best, bestScore = b, score
		}
	}
	return best
}

// plainest orders the printable ASCII characters by how well they read in an example.
const plainest = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:*@+=,;!#$%&'()<>?[]^`{|}~\"\\ "

func (g *generator) pick(class *syntax.Regexp, ranges []rune) rune {
	allowed, known := g.plain[class]
	if !known {
		for _, r := range plainest {
			for i := 0; i < len(ranges); i += 2 {
				if ranges[i] <= r && r <= ranges[i+1] {
					allowed = append(allowed, r)
				}
			}
		}
		g.plain[class] = allowed
	}
	switch {
	case len(allowed) > 0 && g.random == nil:
		return allowed[0]
	case len(allowed) > 0:
		return allowed[g.random.IntN(min(len(allowed), 36))]
	case len(ranges) > 0:
		return ranges[0]
	}
	return 'a'
}
