package pairs

import (
	"context"
	"maps"
	"slices"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/openapi"
)

// place is one step of a path, with its schema in each release, or nil.
type place struct {
	via  diff.Via
	name string
	in   []*openapi.Schema
}

// maxVisits limits how often one definition is entered, as diff does.
const maxVisits = 500

// walker goes through all the releases of one API version side by side.
type walker struct {
	Series
	ctx     context.Context
	kinds   []*openapi.Kind
	path    []place
	steps   []diff.Step // of the last pair that was looked at
	visits  map[*openapi.Schema]int
	changes []Change
}

func (s Series) ofFields(ctx context.Context, kinds []*openapi.Kind) []Change {
	root := place{via: diff.Root, in: make([]*openapi.Schema, len(kinds))}
	for i, k := range kinds {
		if k != nil {
			root.in[i] = k.Schema()
		}
	}
	all := Span{0, len(kinds)}
	w := walker{Series: s, ctx: ctx, kinds: kinds, visits: map[*openapi.Schema]int{}}
	w.visit(root, []Block{{all, all}})
	return w.changes
}

// visit compares a place and what lies beneath it, for the pairs whose comparison comes that far.
func (w *walker) visit(p place, reached []Block) {
	if len(reached) == 0 || w.ctx.Err() != nil {
		return
	}
	w.path = append(w.path, p)
	defer func() { w.path = w.path[:len(w.path)-1] }()
	states := w.states()
	var onward []Block
	for _, before := range states {
		for _, after := range states {
			blocks := clipped(reached, before, after)
			if len(blocks) > 0 && w.compare(blocks, before == after) {
				onward = append(onward, blocks...)
			}
		}
	}
	w.descend(p, Joined(onward))
}

// states are the runs of releases that say the same of the current place itself.
func (w *walker) states() []Span {
	p := w.path[len(w.path)-1]
	return Runs(len(p.in), func(i int) bool {
		before, after := p.in[i-1], p.in[i]
		if w.definitionAround(i-1) != w.definitionAround(i) { // A report counts the changes to one definition as one cause.
			return true
		}
		if before == nil || after == nil {
			return before != after
		}
		if p.via == diff.Property {
			if parent := w.path[len(w.path)-2]; parent.in[i-1].Requires(p.name) != parent.in[i].Requires(p.name) {
				return true
			}
		}
		if before == after {
			return false
		}
		// Between neighbours these may count for nothing, and still tell releases apart that are further off.
		b, a := before.Data(), after.Data()
		if !slices.Equal(b.Enum, a.Enum) || !slices.Equal(b.Required, a.Required) || (before.Default() == nil) != (after.Default() == nil) {
			return true
		}
		changes, _ := diff.At(w.stepsOf(i-1, i))
		return len(changes) > 0
	})
}

// definitionAround is the name of the innermost definition that holds the current place in a release, or "".
func (w *walker) definitionAround(release int) string {
	for _, above := range slices.Backward(w.path[:len(w.path)-1]) {
		if s := above.in[release]; s != nil && s.Name() != "" {
			return s.Name()
		}
	}
	return ""
}

func (w *walker) stepsOf(from, to int) []diff.Step {
	w.steps = w.steps[:0]
	for _, p := range w.path {
		w.steps = append(w.steps, diff.Step{Via: p.via, Name: p.name, Old: p.in[from], New: p.in[to]})
	}
	return w.steps
}

// compare states the changes between two states of the current place, and reports whether their fields are compared.
func (w *walker) compare(blocks []Block, same bool) (descends bool) {
	from, to := blocks[0].nearest()
	for _, b := range blocks[1:] {
		if f, t := b.nearest(); max(f-t, t-f) < max(from-to, to-from) {
			from, to = f, t
		}
	}
	p := w.path[len(w.path)-1]
	if same || p.via != diff.Property && (p.in[from] == nil || p.in[to] == nil) || p.in[from] == nil && p.in[to] == nil {
		return same && p.in[from] != nil
	}
	changes, descends := diff.At(w.stepsOf(from, to))
	for _, c := range changes {
		if c.Type == diff.Deprecated && p.via == diff.Root {
			continue // It is among the kind's settings.
		}
		c.APIVersion, c.Kind, c.OldKind, c.NewKind = w.kinds[from].APIVersion(), w.kinds[from].Name(), w.kinds[from], w.kinds[to]
		w.rate(Change{Change: c, From: from, To: to}, blocks)
	}
	return descends
}

// rate looks at each pair, since an impact depends on what surrounds a change. The search for a witness is too slow for
// that, and is made for the nearest pair alone.
func (w *walker) rate(stated Change, blocks []Block) {
	trial := compat.Trial{Trusting: stated.To != stated.From+1}
	ratings := []compat.Rating{w.Rater.Rate(w.ctx, w.Releases[stated.From], w.Releases[stated.To], stated.Change, &trial)}
	rated := [][]Block{nil}
	if stated.Type == diff.Description || stated.Type == diff.Annotation {
		rated[0], blocks = slices.Clone(blocks), nil
	}
	for _, b := range blocks {
		for from := b.From.First; from < b.From.End; from++ {
			for to, last := b.To.First, -1; to < b.To.End; to++ {
				c := stated.Change
				c.Steps, c.OldKind, c.NewKind = w.stepsOf(from, to), w.kinds[from], w.kinds[to]
				rating := w.Rater.Rate(w.ctx, w.Releases[from], w.Releases[to], c, &trial)
				if last >= 0 && rating == ratings[last] {
					rated[last][len(rated[last])-1].To.End++
					continue
				}
				if last = slices.Index(ratings, rating); last < 0 {
					last, ratings, rated = len(ratings), append(ratings, rating), append(rated, nil)
				}
				rated[last] = append(rated[last], single(from, to))
			}
		}
	}
	for i, rating := range ratings {
		stated.Rating, stated.Blocks = rating, slices.Clone(Joined(rated[i]))
		w.changes = append(w.changes, stated)
	}
}

func (w *walker) descend(p place, reached []Block) {
	present := slices.DeleteFunc(slices.Clone(p.in), func(s *openapi.Schema) bool { return s == nil })
	// An operator's releases share the nodes that they have in common.
	if present = slices.Compact(present); len(present) < 2 {
		return
	}
	if definition := present[len(present)-1].Definition(); definition != nil {
		w.visits[definition]++
		if w.visits[definition] > maxVisits {
			return
		}
		reached = w.withoutRecursion(reached)
	}
	beneath := func(via diff.Via, name string, of func(*openapi.Schema) *openapi.Schema) {
		child := place{via, name, make([]*openapi.Schema, len(p.in))}
		found := false
		for i, s := range p.in {
			if s != nil {
				child.in[i] = of(s)
				found = found || child.in[i] != nil
			}
		}
		if found {
			w.visit(child, reached)
		}
	}
	beneath(diff.Items, "", (*openapi.Schema).Items)
	beneath(diff.Values, "", (*openapi.Schema).Values)
	names := map[string]bool{}
	for _, s := range present {
		for name := range s.Properties() {
			names[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		beneath(diff.Property, name, func(s *openapi.Schema) *openapi.Schema { return s.Property(name) })
	}
}

// withoutRecursion leaves out the pairs in which, on both sides, the current place is a definition within itself.
func (w *walker) withoutRecursion(reached []Block) (left []Block) {
	p, above := w.path[len(w.path)-1], w.path[:len(w.path)-1]
	again := func(i int) bool {
		return p.in[i] != nil && p.in[i].Definition() != nil &&
			slices.ContainsFunc(above, func(a place) bool { return a.in[i].Definition() == p.in[i].Definition() })
	}
	runs := Runs(len(p.in), func(i int) bool { return again(i) != again(i-1) })
	for _, before := range runs {
		for _, after := range runs {
			if !again(before.First) || !again(after.First) {
				left = append(left, clipped(reached, before, after)...)
			}
		}
	}
	return Joined(left)
}
