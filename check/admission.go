package check

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/secret"
)

// admitter has all that sets admission up. Workers only read it.
type admitter struct {
	*run
	definitions map[groupKind]*definition
	matchOf     map[int]*match // by the ID of the object

	namespaces, policies map[string][]*setting // by name
	bindings             [][]*setting          // those of each name
	params               map[class][][]*setting
	levelled             map[string]bool    // the namespaces of which some version has a level of Pod Security
	alike                []finding.Releases // of the targets: within one, the same settings are there
}

// claim is the judging of an object by a setting that may be meant for another of its name, in a rendering beside it.
type claim struct {
	kind, name string
	by         *setting
}

// ruling is the outcome of one claim at one site.
type ruling struct {
	claim
	closeness int
	outcome   *outcome // nil if it has no findings
}

// admit judges the objects that Pod Security or a policy concerns. In most runs there are none, and nothing is read again.
func (r *run) admit(ctx context.Context, d *deployed, definitions map[groupKind]*definition) {
	a := r.newAdmitter(d, definitions)
	if len(a.levelled)+len(a.bindings) == 0 {
		return
	}
	a.readParams(ctx, d)
	var rulings []ruling
	closest := map[claim]int{}
	lost := r.reread(ctx, r.recordsOf(a.concerns, false), func(v *revisit) func() {
		o := admitted{admitter: a, revisit: v}
		o.judge(ctx)
		ruled, unknown := o.rulings, o.unknown
		return func() {
			for _, reason := range unknown {
				r.notRun.add(reason, 1)
			}
			for _, one := range ruled {
				closest[one.claim] = max(closest[one.claim], one.closeness)
				if one.outcome != nil {
					rulings = append(rulings, one)
				}
			}
		}
	})
	r.notRun.add(needsRereading, lost)
	type said struct {
		id      int
		message string
		in      finding.Releases
	}
	seen := map[said]bool{}
	for _, one := range rulings {
		if key := (said{one.outcome.id, one.outcome.findings[0].Message, one.outcome.findings[0].Releases}); !seen[key] &&
			(one.by == nil || one.closeness == closest[one.claim]) {
			seen[key] = true
			r.amend(one.outcome)
		}
	}
}

func (r *run) newAdmitter(d *deployed, definitions map[groupKind]*definition) *admitter {
	a := &admitter{
		run: r, definitions: definitions, matchOf: map[int]*match{}, alike: []finding.Releases{r.options.Targets},
		namespaces: map[string][]*setting{}, policies: map[string][]*setting{}, params: map[class][][]*setting{}, levelled: map[string]bool{},
	}
	for _, m := range r.matches {
		a.matchOf[m.id] = m
	}
	bindings := map[string][]*setting{}
	for _, s := range slices.Concat(r.settings, d.allSettings()) {
		byName := map[string]map[string][]*setting{namespaceKind: a.namespaces, policyKind: a.policies, bindingKind: bindings}[s.kind]
		// Thousands of overlays may share one Namespace, but then it is one object with many sites.
		if s.releases != 0 && len(byName[s.name]) < mostSettings {
			byName[s.name] = append(byName[s.name], s)
			a.alike = stored.SplitBy(a.alike, s.releases)
		}
		if s.hasLevel {
			a.levelled[s.name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		a.bindings = append(a.bindings, bindings[name])
	}
	return a
}

// mostSettings limits the objects of one name that each other object is compared with.
const mostSettings = 1000

// recordsOf lists the IDs of the objects of some classes: of all, or of those that a server would take.
func (r *run) recordsOf(wanted func(class) bool, all bool) (ids []int) {
	isWanted := make([]bool, len(r.classes))
	for i, c := range r.classes {
		isWanted[i] = wanted(c)
	}
	for id, entered := range r.records {
		if isWanted[entered.class] && !r.inputs[entered.file].Patch &&
			(all || entered.verdict == unchecked || entered.accepted&r.options.Targets != 0) {
			ids = append(ids, id)
		}
	}
	return ids
}

// eachPolicy yields the policies that some binding names.
func (a *admitter) eachPolicy(yield func(*admission.Policy) bool) {
	for _, binding := range slices.Concat(a.bindings...) {
		for i := 0; binding.asBinding() != nil && i < len(a.policies[binding.asBinding().Spec.PolicyName]); i++ {
			if policy := a.policies[binding.asBinding().Spec.PolicyName][i].asPolicy(); policy != nil && !yield(policy) {
				return
			}
		}
	}
}

func (a *admitter) concerns(c class) bool {
	api := a.cluster.Catalog.API(c.apiVersion, c.kind)
	if api != nil && len(a.levelled) > 0 && (c.kind == namespaceKind || admission.RunsPods(c.kind) && (c.namespace == "" || a.levelled[c.namespace])) {
		return true
	}
	group, _ := catalog.SplitAPIVersion(c.apiVersion)
	plural := ""
	if api != nil {
		plural = api.Plural
	}
	for policy := range a.eachPolicy {
		if policy.MayMatch(group, plural) {
			return true
		}
	}
	return false
}

// readParams finds the objects of the policies' paramKinds, which could not be known as they went by.
func (a *admitter) readParams(ctx context.Context, d *deployed) {
	byName := map[class]map[[2]string][]*setting{}
	for policy := range a.eachPolicy {
		if kind := policy.Spec.ParamKind; kind != nil {
			byName[class{apiVersion: kind.APIVersion, kind: kind.Kind}] = map[[2]string][]*setting{}
		}
	}
	kindOf := func(c class) map[[2]string][]*setting { return byName[class{apiVersion: c.apiVersion, kind: c.kind}] }
	add := func(s *setting) {
		s.asParam = sync.OnceValue(func() admission.Param { return a.paramOf(ctx, s) })
		name := [2]string{cmp.Or(s.namespace, s.input.sites()[0].Namespace, a.options.Namespace), s.name}
		kindOf(s.class)[name] = append(kindOf(s.class)[name], s)
	}
	a.reread(ctx, a.recordsOf(func(c class) bool { return kindOf(c) != nil }, true), func(v *revisit) func() {
		s := newSetting(v.input, v.entry, a.targets(&v.outcome))
		return func() { add(a.placed(s, v.file)) }
	})
	for p := range d.each {
		if kindOf(class{apiVersion: p.object.APIVersion, kind: p.object.Kind}) != nil {
			e := &manifest.Entry{Root: p.root(), APIVersion: p.object.APIVersion, Kind: p.object.Kind, Namespace: p.object.Namespace, Name: p.object.Name}
			add(d.placed(newSetting(p.input, e, p.releases)))
		}
	}
	for kind, all := range byName {
		for _, name := range slices.SortedFunc(maps.Keys(all), func(x, y [2]string) int { return slices.Compare(x[:], y[:]) }) {
			a.params[kind] = append(a.params[kind], all[name])
		}
	}
}

// placed notes that a setting of Options.Beside is deployed, unless it is known to be rendered with the input.
func (r *run) placed(s *setting, file int) *setting {
	s.deployed = file >= r.judged && !s.input.hasSites()
	s.everywhere = s.deployed
	if s.deployed {
		s.elsewhere = r.options.Elsewhere
	}
	return s
}

// paramOf has no object for one that cannot be read.
func (a *admitter) paramOf(ctx context.Context, s *setting) admission.Param {
	e := s.entry()
	t := a.typeOf(ctx, e, s.releases)
	object := t.read(ctx, e.Root, s.releases.Newest(), s.input.sites()[0])
	if !s.input.isWhole() || s.hasUnknown {
		object = nil
	}
	return admission.Param{Object: object, Secret: secret.MayHold(e.Root)}
}
