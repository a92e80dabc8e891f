package object

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// Identity is what makes two objects the same to a server.
type Identity struct{ Group, Kind, Namespace, Name string }

// Pairing says how the objects of two deployments are paired.
type Pairing struct {
	// BuiltIn reports whether a kind is one of Kubernetes' own, and if so whether it has a namespace.
	BuiltIn func(apiVersion, kind string) (isBuiltIn, isNamespaced bool)

	// Namespace is that of the objects for which neither they nor their rendering name one.
	Namespace string

	// ByEnvironment keeps an object that has moved into or out of the default environment from being paired.
	ByEnvironment bool

	// Excludes picks the renderings of the later side that are paired with nothing. It may be nil.
	Excludes func(*Rendering) bool
}

// Pairs is the outcome of pairing.
type Pairs struct {
	After []Instance

	// Before has the predecessors of each instance of After that has any. There are several only where a chart makes
	// another object for each release of Kubernetes. The list is empty where it is not certain which is meant.
	Before map[Instance][]Instance

	Removed []Instance // those of the earlier side that nothing succeeds
}

// IdentityOf is the identity of an instance.
func (p Pairing) IdentityOf(i Instance) Identity { return p.identityIn(i.Object, i.In.Namespace) }

func (p Pairing) identityIn(o *Object, namespace string) Identity {
	id := Identity{o.Group(), o.Kind, cmp.Or(o.Namespace, namespace, p.Namespace, "default"), o.Name}
	if isBuiltIn, isNamespaced := p.BuiltIn(o.APIVersion, o.Kind); isBuiltIn {
		id.Group = "" // Built-in kinds have moved between groups, and stayed the same objects.
		if !isNamespaced {
			id.Namespace = ""
		}
	}
	return id
}

// predecessor is an instance of the earlier side.
type predecessor struct {
	Instance
	closest   int // the likeness of the closest instance that may succeed it
	isClaimed bool
}

// site is an identity within one rendering.
type site struct {
	Identity
	environment, rendering string
}

// pairer has the earlier side, indexed.
type pairer struct {
	Pairing
	all        []*predecessor
	byIdentity map[Identity][]*predecessor
	bySite     map[site][]*predecessor
	onBoth     map[string]bool // the names of the environments that both sides have
}

// Pair gives each object its predecessors: those in the same rendering, or else in the rendering whose name is most alike.
// A predecessor goes only to the objects that are closest to it, so a new overlay does not succeed another overlay.
func (p Pairing) Pair(before, after *Deployment) Pairs {
	x := p.index(before, after)
	pairs := Pairs{After: after.Instances(), Before: map[Instance][]Instance{}}
	candidates := make([][]*predecessor, len(pairs.After))
	for n, i := range pairs.After {
		candidates[n] = x.candidatesFor(i)
		for _, old := range candidates[n] {
			old.closest = max(old.closest, likeness(i.In, old.In))
		}
	}
	for n, i := range pairs.After {
		if closest := closestOf(i, candidates[n]); len(closest) > 0 {
			pairs.Before[i] = choose(i, closest)
		}
	}
	for _, old := range x.all {
		if !old.isClaimed {
			pairs.Removed = append(pairs.Removed, old.Instance)
		}
	}
	return pairs
}

func (p Pairing) index(before, after *Deployment) *pairer {
	x := &pairer{Pairing: p, byIdentity: map[Identity][]*predecessor{}, bySite: map[site][]*predecessor{}, onBoth: map[string]bool{}}
	for _, i := range before.Instances() {
		if i.Name == "" {
			continue
		}
		old, id := &predecessor{Instance: i}, p.IdentityOf(i)
		at := site{id, i.In.Environment.Name, i.In.Name}
		x.all, x.byIdentity[id], x.bySite[at] = append(x.all, old), append(x.byIdentity[id], old), append(x.bySite[at], old)
	}
	isEarlier := map[string]bool{}
	for _, e := range before.Environments {
		isEarlier[e.Name] = true
	}
	for _, e := range after.Environments {
		x.onBoth[e.Name] = isEarlier[e.Name]
	}
	return x
}

func (x *pairer) candidatesFor(i Instance) []*predecessor {
	if x.Excludes != nil && x.Excludes(i.In) {
		return nil
	}
	id := x.IdentityOf(i)
	if same := x.bySite[site{id, i.In.Environment.Name, i.In.Name}]; len(same) > 0 {
		return same
	}
	candidates := x.byIdentity[id]
	if len(candidates) == 0 { // The other side may not know the rendering's namespace, or the kind may have none.
		candidates = x.byIdentity[x.identityIn(i.Object, "")]
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(old *predecessor) bool { return !x.mayMove(old.In.Environment, i.In.Environment) })
}

// mayMove reports whether an object of one environment can be succeeded in another.
func (x *pairer) mayMove(from, to *Environment) bool {
	isRenamed := !x.onBoth[from.Name] && !x.onBoth[to.Name]
	if x.ByEnvironment {
		return from.Name == to.Name || isRenamed
	}
	isDefault := from.Name == DefaultEnvironment || to.Name == DefaultEnvironment
	return from.Name == to.Name || from.IsTest == to.IsTest && (isDefault || !x.onBoth[from.Name] || !x.onBoth[to.Name])
}

// closestOf keeps the candidates to which no other instance is closer, and of those the closest.
func closestOf(i Instance, candidates []*predecessor) (best []*predecessor) {
	for _, old := range candidates {
		switch {
		case !overlap(old.Releases, i.Releases) || likeness(i.In, old.In) < old.closest:
		case len(best) == 0 || old.closest > best[0].closest:
			best = []*predecessor{old}
		case old.closest == best[0].closest:
			best = append(best, old)
		}
	}
	return best
}

// choose claims the closest candidates. If they differ, it stays open which is meant, and no answer is better than a false one.
func choose(i Instance, closest []*predecessor) []Instance {
	isOpen := slices.ContainsFunc(closest, func(old *predecessor) bool {
		return overlap(old.Releases, closest[0].Releases) && !bytes.Equal(old.Text(), closest[0].Text())
	})
	chosen := []Instance{}
	var covered finding.Releases
	for _, old := range slices.Backward(closest) {
		old.isClaimed = true
		if releases := cmp.Or(old.Releases, ^finding.Releases(0)); releases&^covered != 0 && (!isOpen || bytes.Equal(old.Text(), i.Text())) {
			chosen, covered = append(chosen, old.Instance), covered|releases
		}
	}
	return chosen
}

func overlap(a, b finding.Releases) bool { return a == 0 || b == 0 || a&b != 0 }

// likeness is the number of path elements that the names of two renderings share. Their environment counts for more.
func likeness(a, b *Rendering) (shared int) {
	const sameEnvironment = 1000
	if a.Environment.Name == b.Environment.Name {
		if a.Name == b.Name {
			return math.MaxInt
		}
		shared = sameEnvironment
	}
	others := strings.FieldsFunc(b.Name, isSeparator)
	for element := range strings.FieldsFuncSeq(a.Name, isSeparator) {
		if slices.Contains(others, element) {
			shared++
		}
	}
	return shared
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }
