// Package update holds the rules for changing an object of a built-in kind, and those of each way of applying.
//
// A rule compares the stored object with what an apply would make of it, both after defaults.
// What the rules say was learned from real servers; see docs/accuracy.md.
package update

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// refusal is one reason for which some ways of applying fail.
type refusal struct {
	rule          *rule.Rule
	path          fieldpath.Path
	message, help string
	in            map[stored.Way]finding.Releases
}

// trial is one way of applying, for releases that keep the same fields.
type trial struct {
	j         *judge.Judge
	way       stored.Way
	live      bool // the old object is a server's own
	hidden    bool // no value may be shown
	encrypted bool // by SOPS, on either side
	refusals  []*refusal
}

// Check judges the change from an old object to the judge's, in some releases. The shape walk has marked both.
func Check(j *judge.Judge, old *tree.Node, in finding.Releases, how Applying) {
	k := kindNamed(j.Kind)
	t := trial{
		j: j, hidden: j.MayBeSecret || secret.MayHold(old),
		encrypted: j.Root.At("sops", "mac") != nil || old.At("sops", "mac") != nil,
		live:      stored.IsLive(old) && !stored.IsLive(j.Root),
	}
	in &= finding.Releases(j.Root.Mark) & finding.Releases(old.Mark) & j.Targets
	if in == 0 {
		return
	}
	for _, class := range stored.Split(stored.Split([]finding.Releases{in}, old), j.Root) {
		earlier, manifest := k.read(old, class.Newest()), k.read(j.Root, class.Newest())
		kept := stored.Complete(earlier, k.typ)
		if t.live {
			earlier = stored.LastApplied(old)
		} else if k.created != nil {
			k.created(kept)
		}
		for _, way := range eachWay(how.Ways) {
			t.way = way
			updated := stored.Complete(way.Merge(kept, earlier, manifest, k.typ), k.typ)
			object := field{trial: &t, in: class, old: kept, new: updated}
			metadata(object.get("metadata"))
			if k.rules != nil {
				k.rules(object)
			}
		}
	}
	for _, r := range t.refusals {
		r.report(j, how)
	}
}

// report makes an error of what all the ways refuse, and says which way refuses the rest.
func (r *refusal) report(j *judge.Judge, how Applying) {
	always := j.Targets
	for _, way := range eachWay(how.Ways) {
		always &= r.in[way]
	}
	if r.rule != rule.ApplyRefused || len(eachWay(how.Ways)) > 1 {
		j.ReportAt(r.path, always, r.rule, r.message).Explain("%s", r.help)
	} else {
		always = 0
	}
	for _, way := range eachWay(how.Ways) {
		how.refuse(j, r.in[way]&^always, way, r.path, r.message, r.help)
	}
}

// read returns the parts of an object that its kind's rules look at.
func (k *kind) read(root *tree.Node, release finding.Release) stored.Map {
	object := stored.Map{}
	for _, path := range slices.Concat(metadataFields, k.reads) {
		n, parent := root, object
		steps := strings.Split(path, ".")
		for i, step := range steps {
			n = n.Get(step)
			if n == nil || !finding.Releases(n.Mark).Has(release) {
				break
			}
			if i == len(steps)-1 || n.Kind != tree.Map {
				parent[step] = stored.Read(n, release)
				break
			}
			if parent[step] == nil {
				parent[step] = stored.Map{}
			}
			parent = stored.AsMap(parent[step])
		}
	}
	return object
}

var seed = maphash.MakeSeed()

// Digest is equal for two objects of a built-in kind that are written alike wherever a rule looks.
func Digest(kindName string, root *tree.Node) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, paths := range [][]string{metadataFields, kindNamed(kindName).reads} {
		for _, path := range paths {
			n := root
			for step := range strings.SplitSeq(path, ".") {
				n = n.Get(step)
			}
			digest(&h, n, kindName == "Pod")
		}
	}
	return h.Sum64()
}

// DigestWhole is Digest for a custom resource, whose rules may look anywhere.
func DigestWhole(root *tree.Node) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	digest(&h, root, false)
	return h.Sum64()
}

// digest leaves out a Pod's images, which are all that changes in most updates.
func digest(h *maphash.Hash, n *tree.Node, isPod bool) {
	if n == nil || (isPod && n.Key == "image" && n.Kind == tree.String && isContainer(n.Parent)) {
		maphash.WriteComparable(h, -1)
		return
	}
	maphash.WriteComparable(h, [...]int{int(n.Kind), len(n.Key), len(n.Text), len(n.Items)})
	if isPod && strings.HasSuffix(n.Key, "atchLabelKeys") {
		maphash.WriteComparable(h, rand.Uint64()) // A server rewrites such a Pod, so even the same manifest is a change.
	}
	h.WriteString(n.Key)
	h.WriteString(n.Text)
	for i := range n.Items {
		digest(h, &n.Items[i], isPod)
	}
}

func isContainer(n *tree.Node) bool {
	return n.Parent.Is(tree.List) && (n.Parent.Key == "containers" || n.Parent.Key == "initContainers")
}
