package related

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
)

// Member is an object as a part of one rendering.
type Member struct {
	*Facts
	ID        int              // the caller's name for it
	File      int              // among loose files; all that is rendered together has the same
	Namespace string           // that it is put in if it names none
	Releases  finding.Releases // for which it is there

	repeats int  // the later objects of its name
	vague   bool // some of them were not kept
}

func (m *Member) identity() Name {
	name := m.name
	name.Namespace = cmp.Or(name.Namespace, m.Namespace, "default")
	if m.clusterScoped {
		name.Namespace = ""
	}
	return name
}

func (m *Member) String() string { return m.name.Kind + " " + m.name.Name }

// Rendering gathers what is applied together, or the loose files of one directory. Those may be alternatives, so among
// them only a file can repeat an object, and an object's own file is asked first.
type Rendering struct {
	members []*Member
	byName  map[Name][]*Member
	repeats [][2]*Member // the first and the second of a name

	uncompared int

	byKind  map[Name][]*Member      // without the name
	byLabel map[podsLabel][]*Member // those that run Pods
	found   []Contradiction
}

type podsLabel struct {
	namespace string
	label
}

// mostCompared keeps the work linear where thousands of objects are alike. Nothing is said of those.
const mostCompared = 500

// MostMembers keeps memory flat. Of a rendering that has more distinct objects only the repeats among the first are found.
const MostMembers = 50_000

// Uncompared is the number of objects in a rendering that has too many, and otherwise 0.
func (r *Rendering) Uncompared() int { return r.uncompared }

// Add takes the objects in their order.
func (r *Rendering) Add(member Member) {
	if r.uncompared > 0 || len(r.members) == MostMembers {
		r.uncompared, r.members, r.byName = r.uncompared+len(r.members)+1, nil, nil
		return
	}
	if r.byName == nil {
		r.byName = map[Name][]*Member{}
	}
	name := member.identity()
	same := r.byName[name]
	i := slices.IndexFunc(same[:min(len(same), mostCompared)], func(first *Member) bool {
		return first.File == member.File && first.Releases&member.Releases != 0 && !first.hook && !member.hook
	})
	if i >= 0 {
		same[i].repeats++
		if same[i].repeats > 1 {
			same[i].vague = true
			return
		}
	}
	m := new(member)
	if i >= 0 {
		r.repeats = append(r.repeats, [2]*Member{same[i], m})
	}
	r.members, r.byName[name] = append(r.members, m), append(same, m)
}

// Resolve compares all that was added. If some objects are missing, a name that seems wrong may be right, so it finds only repeats.
func (r *Rendering) Resolve(hasGaps bool) []Contradiction {
	for _, pair := range r.repeats {
		first, second := pair[0], pair[1]
		help := "Only the last is left in the cluster, or the apply fails."
		if first.repeats > 1 {
			help = fmt.Sprintf("It is there %d times in all. %s", first.repeats+1, help)
		}
		r.add(second, first, first.Releases&second.Releases, Contradiction{
			Rule: rule.DuplicateObject, opening: "repeats " + first.String(), Help: help,
		})
	}
	if hasGaps {
		return r.found
	}
	for _, m := range r.members {
		for i, ref := range m.references {
			if ref.to.Kind != "" && !isUnknown(ref.to.Name) {
				r.follow(m, i)
			}
		}
		if len(m.selector) > 0 {
			r.followSelector(m)
		}
	}
	return r.found
}

func (r *Rendering) add(m, other *Member, in finding.Releases, c Contradiction) {
	c.Subject, c.Other, c.In = Party{m.ID, m.name}, Party{other.ID, other.name}, in
	r.found = append(r.found, c)
}

func (r *Rendering) follow(m *Member, i int) {
	to := m.references[i].to
	to.Namespace = cmp.Or(to.Namespace, m.identity().Namespace)
	if to.Kind == "ClusterRole" {
		to.Namespace = ""
	}
	if targets := r.byName[to]; len(targets) > 0 {
		r.findPart(m, i, targets)
		return
	}
	if i > 0 && m.references[i-1].to == m.references[i].to {
		return
	}
	r.index()
	// An operator's object of that name, such as an ExternalSecret, may well make it.
	if len(r.byKind[Name{Group: anyOperator, Namespace: to.Namespace, Name: to.Name}]) > 0 {
		return
	}
	alike := r.byKind[Name{Group: to.Group, Kind: to.Kind, Namespace: to.Namespace}]
	for _, near := range alike[:min(len(alike), mostCompared)] {
		if suggest.IsSlipInName(to.Name, near.name.Name) && near.Releases&m.Releases != 0 {
			if r.mayMean(m, to.Namespace, func(t *Member) bool { return t.is(to) }) {
				return
			}
			r.add(m, near, near.Releases&m.Releases, Contradiction{
				Rule: rule.BrokenReference, about: aboutName, item: i,
				opening: fmt.Sprintf("is %q, and no %s here has that name; did you mean %s", to.Name, to.Kind, near.name.Name), closing: "?",
				Suggestion: near.name.Name,
			})
			return
		}
	}
}

const anyOperator = "*"

func (r *Rendering) index() {
	if r.byKind != nil {
		return
	}
	r.byKind, r.byLabel = map[Name][]*Member{}, map[podsLabel][]*Member{}
	for _, m := range r.members {
		name := m.identity()
		keys := []Name{{Group: name.Group, Kind: name.Kind, Namespace: name.Namespace}}
		if name.Group != "" && name.Group != gatewayGroup && !m.runs && len(m.references) == 0 {
			keys = append(keys, Name{Group: anyOperator, Namespace: name.Namespace, Name: name.Name})
		}
		if m.runs {
			keys = append(keys, Name{Group: anyOperator, Kind: "Pod", Namespace: name.Namespace})
		}
		for _, key := range keys {
			r.byKind[key] = append(r.byKind[key], m)
		}
		for _, l := range m.labels {
			r.byLabel[podsLabel{name.Namespace, l}] = append(r.byLabel[podsLabel{name.Namespace, l}], m)
		}
	}
}

// findPart reports a port or a key that all of the targets lack.
func (r *Rendering) findPart(m *Member, i int, targets []*Member) {
	part := m.references[i].part
	if part == "" || isUnknown(part) || len(targets) > mostCompared {
		return
	}
	isBeside := func(t *Member) bool { return t.File == m.File }
	onlyBeside := slices.ContainsFunc(targets, isBeside) && m.references[i].to.Kind != ""
	var lacking, having finding.Releases
	var other *Member
	for _, t := range targets {
		switch {
		case onlyBeside && !isBeside(t) || t.Releases&m.Releases == 0:
		case t.open || t.vague || slices.Contains(t.offers, part):
			having |= t.Releases
		default:
			lacking, other = lacking|t.Releases, cmp.Or(other, t)
		}
	}
	isMeant := func(t *Member) bool {
		to := m.references[i].to
		return (t.is(to) || to.Kind == "" && t.runs && len(unmet(m, t)) == 0) && (t.open || slices.Contains(t.offers, part))
	}
	if in := m.Releases & lacking &^ having; in != 0 && !r.mayMean(m, other.identity().Namespace, isMeant) {
		r.add(m, other, in, lacks(other, part, i))
	}
}

func (m *Member) is(name Name) bool {
	return m.name.Group == name.Group && m.name.Kind == name.Kind && m.name.Name == name.Name
}

// mayMean looks in the other namespaces, where one of two objects names none and so may be applied to the other's.
func (r *Rendering) mayMean(m *Member, looked string, fits func(*Member) bool) bool {
	isUnplaced := func(m *Member) bool { return m.name.Namespace == "" && m.Namespace == "" }
	return slices.ContainsFunc(r.members[:min(len(r.members), 4*mostCompared)], func(t *Member) bool {
		return (isUnplaced(m) || isUnplaced(t)) && t.identity().Namespace != looked && fits(t)
	})
}

func lacks(other *Member, part string, item int) Contradiction {
	c := Contradiction{Rule: rule.BrokenReference, about: aboutPart, item: item}
	what, outcome := "port", "No traffic gets through."
	switch {
	case other.runs:
		what = "port of that name"
	case other.name.Kind == "Gateway":
		what = "listener"
	case other.name.Kind != "Service":
		what, outcome = "key", "The Pod cannot start."
	}
	if !other.runs {
		what = "such " + what
	}
	shown := part
	if strings.Trim(part, digits) != "" {
		shown = fmt.Sprintf("%q", part)
		c.closing, c.Suggestion = suggest.Hint(part, other.offers), suggest.Closest(part, other.offers)
	}
	c.opening, c.closing, c.Help = fmt.Sprintf("is %s, and %s", shown, other), " has no "+what+c.closing, outcome
	const mostListed = 8
	if n := len(other.offers); n > 0 && n <= mostListed {
		c.Help += " It has " + strings.Join(other.offers, ", ") + "."
	}
	return c
}

func (r *Rendering) followSelector(m *Member) {
	r.index()
	namespace := m.identity().Namespace
	fewest := r.byLabel[podsLabel{namespace, m.selector[0]}]
	for _, l := range m.selector[1:] {
		if with := r.byLabel[podsLabel{namespace, l}]; len(with) < len(fewest) {
			fewest = with
		}
	}
	if len(fewest) > mostCompared {
		return
	}
	selected := slices.DeleteFunc(slices.Clone(fewest), func(pods *Member) bool { return len(unmet(m, pods)) > 0 })
	for i, ref := range m.references {
		if ref.to.Kind == "" {
			r.findPart(m, i, selected)
		}
	}
	if all := r.byKind[Name{Group: anyOperator, Kind: "Pod", Namespace: namespace}]; len(selected) == 0 && len(all) <= mostCompared {
		r.findSlipInSelector(m, all)
	}
}

// unmet lists up to two of the entries of a selector that some Pods lack.
func unmet(m, pods *Member) (entries []int) {
	for i := 0; i < len(m.selector) && len(entries) < 2; i++ {
		if !slices.Contains(pods.labels, m.selector[i]) {
			entries = append(entries, i)
		}
	}
	return entries
}

func (r *Rendering) findSlipInSelector(m *Member, all []*Member) {
	for _, pods := range all {
		entries := unmet(m, pods)
		if len(entries) != 1 || pods.Releases&m.Releases == 0 {
			continue
		}
		wanted := m.selector[entries[0]]
		i := slices.IndexFunc(pods.labels, func(l label) bool {
			return l.key == wanted.key && suggest.IsSlipInName(l.value, wanted.value) || l.value == wanted.value && suggest.IsSlipInName(l.key, wanted.key)
		})
		isSelected := func(t *Member) bool { return t.runs && len(unmet(m, t)) == 0 }
		if i >= 0 && !r.mayMean(m, m.identity().Namespace, isSelected) {
			r.add(m, pods, pods.Releases&m.Releases, Contradiction{
				Rule: rule.BrokenReference, about: aboutLabel, item: entries[0], label: pods.labels[i].key,
				opening: fmt.Sprintf("selects no Pod here with %s=%s; those of %s", wanted.key, wanted.value, pods),
				closing: fmt.Sprintf(" have %s=%s", pods.labels[i].key, pods.labels[i].value),
			})
			return
		}
	}
}

const digits = "0123456789"
