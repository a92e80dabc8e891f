package diff

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// Schemas compares two schemas, parents before children and siblings by name.
// A definition that contains itself is compared where it first appears on each path.
func Schemas(before, after *openapi.Schema) []Change { return newWalker().schemas(before, after) }

// maxPlaces limits how often one kind restates one definition's changes. Definitions that
// refer to each other can have exponentially many paths; no real kind comes near the limit.
const maxPlaces = 500

type pair struct{ before, after *openapi.Schema }

type walker struct {
	steps   []Step
	changes []Change
	open    map[pair]bool // definitions on the way to the current place
	visits  map[pair]int
	same    map[pair]bool // definitions known to have no change beneath them
	cuts    int           // how often the walk has turned back
}

func newWalker() *walker {
	return &walker{open: map[pair]bool{}, visits: map[pair]int{}, same: map[pair]bool{}}
}

func (w *walker) schemas(before, after *openapi.Schema) []Change {
	w.changes = nil
	clear(w.visits)
	w.visit(Step{Via: Root, Old: before, New: after})
	return w.changes
}

func (w *walker) visit(step Step) {
	w.steps = append(w.steps, step)
	defer func() { w.steps = w.steps[:len(w.steps)-1] }()
	w.compare()
	// An operator's versions share the nodes that they have in common.
	if step.Old != nil && step.New != nil && step.Old != step.New {
		w.descend(step.Old, step.New)
	}
}

// At compares only the place that the steps lead to, as [Schemas] does when it comes there.
// It also reports whether Schemas would go on to that place's properties.
func At(steps []Step) (changes []Change, descends bool) {
	if len(steps) == 0 {
		return nil, false
	}
	w, place := walker{steps: steps}, steps[len(steps)-1]
	w.compare()
	return w.changes, place.Old != nil && place.New != nil && !retyped(place.Old, place.New)
}

// compare records the changes at the current place itself.
func (w *walker) compare() {
	step := w.steps[len(w.steps)-1]
	var parent Step
	if step.Via == Property {
		parent = w.steps[len(w.steps)-2]
	}
	var l list
	switch {
	case step.Old == nil && parent.New.Requires(step.Name):
		l.add(Added, "", "", "", "added, and required")
	case step.Old == nil:
		l.add(Added, "", "", "", "added")
	case step.New == nil:
		l.add(Removed, "", "", "", "removed")
	default:
		if step.Via == Property {
			l.flag(Required, "", parent.Old.Requires(step.Name), parent.New.Requires(step.Name), "now required", "no longer required")
		}
		if step.Old != step.New {
			l.keywords(step.Old, step.New, w.builtIn())
		}
	}
	w.record(l)
}

// builtIn reports whether the current place is in one of Kubernetes' own definitions.
func (w *walker) builtIn() bool {
	for _, step := range slices.Backward(w.steps) {
		if name := step.New.Name(); name != "" {
			return strings.HasPrefix(name, "io.k8s.api") || strings.HasPrefix(name, "io.k8s.kube")
		}
	}
	return false
}

func (w *walker) descend(before, after *openapi.Schema) {
	definitions := pair{before.Definition(), after.Definition()}
	if definitions.before == nil && definitions.after == nil {
		w.children(before, after)
		return
	}
	// One side may be written in place, which ends by itself but is not the same place twice.
	if definitions.before == nil {
		definitions.before = before
	} else if definitions.after == nil {
		definitions.after = after
	}
	if w.same[definitions] {
		return
	}
	if w.open[definitions] || w.visits[definitions] >= maxPlaces {
		w.cuts++
		return
	}
	w.visits[definitions]++
	w.open[definitions] = true
	changes, cuts := len(w.changes), w.cuts
	w.children(before, after)
	delete(w.open, definitions)
	if len(w.changes) == changes && w.cuts == cuts {
		w.same[definitions] = true
	}
}

func (w *walker) children(before, after *openapi.Schema) {
	if before.Items() != nil && after.Items() != nil {
		w.visit(Step{Via: Items, Old: before.Items(), New: after.Items()})
	}
	if before.Values() != nil && after.Values() != nil {
		w.visit(Step{Via: Values, Old: before.Values(), New: after.Values()})
	}
	if retyped(before, after) {
		return // The change of type says it all.
	}
	b, a := before.Data().Properties, after.Data().Properties
	for len(b) > 0 || len(a) > 0 {
		step := Step{Via: Property}
		takeOld := len(a) == 0 || len(b) > 0 && b[0].Name <= a[0].Name
		takeNew := len(b) == 0 || len(a) > 0 && a[0].Name <= b[0].Name
		if takeOld {
			step.Name, step.Old, b = b[0].Name, b[0].Schema, b[1:]
		}
		if takeNew {
			step.Name, step.New, a = a[0].Name, a[0].Schema, a[1:]
		}
		w.visit(step)
	}
}

// retyped reports whether the sides hold different sorts of value, so that their other keywords do not compare.
func retyped(before, after *openapi.Schema) bool {
	sort := func(s *openapi.Schema) string {
		if s.Type() == "object" || s.Type() == "array" || s.Type() == "" && !s.IntOrString() {
			return s.Type()
		}
		return "scalar"
	}
	b, a := sort(before), sort(after)
	return b != a && b != "" && a != ""
}

// record places the changes at the current step.
func (w *walker) record(l list) {
	if len(l) == 0 {
		return
	}
	steps := slices.Clone(w.steps)
	var path strings.Builder
	definition, start := "", 0
	for i, step := range steps {
		if step.Via != Property {
			continue
		}
		if name := steps[i-1].New.Name(); name != "" {
			definition, start = name, path.Len()
		}
		path.WriteString("." + step.Name)
	}
	prefix := ""
	switch steps[len(steps)-1].Via {
	case Items:
		prefix = "items: "
	case Values:
		prefix = "values: "
	}
	for _, c := range l {
		c.Path, c.Steps, c.Message = path.String(), steps, prefix+c.Message
		if definition != "" {
			c.Definition, c.Field = definition, c.Path[start:]
		}
		w.changes = append(w.changes, c)
	}
}
