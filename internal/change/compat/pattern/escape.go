package pattern

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxStates ends the comparison of two patterns whose automata grow too large.
const maxStates = 20_000

// Escape looks for a shortest string that matches before and not after. If decided is true and found
// is false there is none, at any length. The empty pattern matches everything.
func Escape(before, after string) (text string, found, decided bool) {
	key := [2]string{before, after}
	known, ok := escapes.Load(key)
	if !ok {
		text, found, decided = escape(before, after)
		known = outcome{text, found, decided}
		escapes.Store(key, known)
	}
	out := known.(outcome)
	return out.text, out.found, out.decided
}

// escapes has the outcomes so far. A CRD has few patterns, and has each at many places.
var escapes sync.Map

type outcome struct {
	text           string
	found, decided bool
}

func escape(before, after string) (text string, found, decided bool) {
	a, errA := compile(before)
	b, errB := compile(after)
	if errA != nil || errB != nil {
		return "", false, false
	}
	type state struct {
		text string
		last rune
		a, b run
	}
	letters := alphabet(a, b)
	seen := map[string]bool{}
	for queue := []state{{last: -1}}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		if s.a.step(a, s.last, -1).matched && !s.b.step(b, s.last, -1).matched {
			return s.text, true, true
		}
		for _, r := range letters {
			next := state{s.text + string(r), r, s.a.step(a, s.last, r), s.b.step(b, s.last, r)}
			key := fmt.Sprint(next.a, next.b, r == '\n', syntax.IsWordChar(r))
			if !next.b.matched && !seen[key] {
				seen[key], queue = true, append(queue, next)
			}
		}
		if len(seen) > maxStates {
			return "", false, false
		}
	}
	return "", false, true
}

func compile(pattern string) (*syntax.Prog, error) {
	re, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(re.Simplify())
}

// run is where a search for a match stands after some characters. A match, once found, stays found.
type run struct {
	threads []uint32
	matched bool
}

// step takes one more character, or -1 for the end.
func (r run) step(prog *syntax.Prog, last, next rune) run {
	if r.matched {
		return r
	}
	var out run
	visited := make([]bool, len(prog.Inst))
	for todo := append(slices.Clone(r.threads), uint32(prog.Start)); len(todo) > 0; todo = todo[1:] {
		inst := &prog.Inst[todo[0]]
		if visited[todo[0]] {
			continue
		}
		visited[todo[0]] = true
		switch inst.Op {
		case syntax.InstMatch:
			return run{matched: true}
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^syntax.EmptyOpContext(last, next) == 0 {
				todo = append(todo, inst.Out)
			}
		default:
			if next >= 0 && takes(inst, next) {
				out.threads = append(out.threads, inst.Out)
			}
		}
	}
	slices.Sort(out.threads)
	out.threads = slices.Compact(out.threads)
	return out
}

func takes(inst *syntax.Inst, r rune) bool {
	switch inst.Op {
	case syntax.InstRuneAny:
		return true
	case syntax.InstRuneAnyNotNL:
		return r != '\n'
	case syntax.InstRune, syntax.InstRune1:
		return inst.MatchRune(r)
	}
	return false
}

// alphabet has one character for each set that the programs cannot tell apart, the plainest first.
func alphabet(a, b *syntax.Prog) []rune {
	instructions := slices.Concat(a.Inst, b.Inst)
	var edges []rune
	for _, inst := range instructions {
		for _, r := range inst.Rune {
			edges = append(edges, r-1, r, r+1)
			for folded := unicode.SimpleFold(r); folded != r; folded = unicode.SimpleFold(folded) {
				edges = append(edges, folded)
			}
		}
	}
	slices.Sort(edges)
	var letters []rune
	seen := map[string]bool{}
	for _, r := range slices.Concat([]rune(plainest+"é\n\t\ue000"), slices.Compact(edges)) {
		signature := fmt.Append(nil, r == '\n', syntax.IsWordChar(r))
		for i := range instructions {
			if takes(&instructions[i], r) {
				signature = fmt.Append(signature, ",", i)
			}
		}
		if utf8.ValidRune(r) && !seen[string(signature)] {
			seen[string(signature)], letters = true, append(letters, r)
		}
	}
	return letters
}
