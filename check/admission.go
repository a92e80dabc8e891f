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
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/secret"
)

// admitter has all that sets admission up. Workers only read it.
type admitter struct {
	*run
	crds *definitions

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

// ruling is the outcome of one claim in one rendering.
type ruling struct {
	claim
	closeness int
	outcome   *outcome // nil if it has no findings
}

// admit judges the objects that Pod Security or a policy concerns. In most runs there are none.
func (r *run) admit(ctx context.Context, crds *definitions) {
	a := r.newAdmitter(crds)
	if len(a.levelled)+len(a.bindings) == 0 {
		return
	}
	a.readParams(ctx)
	var rulings []ruling
	closest := map[claim]int{}
	r.revisitAll(r.subjectsOf(a.concerns, false), func(v *revisit) func() {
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

func (r *run) newAdmitter(crds *definitions) *admitter {
	a := &admitter{
		run: r, crds: crds, alike: []finding.Releases{r.options.Targets},
		namespaces: map[string][]*setting{}, policies: map[string][]*setting{}, params: map[class][][]*setting{}, levelled: map[string]bool{},
	}
	bindings := map[string][]*setting{}
	for _, s := range slices.Concat(r.settings, r.deployedSettings(func(c class) bool { return setsAdmissionUp(c.kind) })) {
		byName := map[string]map[string][]*setting{namespaceKind: a.namespaces, policyKind: a.policies, bindingKind: bindings}[s.kind]
		// Thousands of overlays may share one Namespace, but then it is one object with many renderings.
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

// subjectsOf lists the IDs of the objects of some classes: of all, or of those that are judged and that a server would take.
func (r *run) subjectsOf(isWanted func(class) bool, all bool) (ids []int) {
	answers := map[class]bool{}
	for id, s := range r.subjects {
		c := classOf(s.Object)
		if _, isKnown := answers[c]; !isKnown {
			answers[c] = isWanted(c)
		}
		if answers[c] && !s.source.Patch && (all || s.status == finding.Unchecked || s.accepted&r.options.Targets != 0) {
			ids = append(ids, id)
		}
	}
	return ids
}

// deployedSettings makes settings of the deployed objects of some classes.
func (r *run) deployedSettings(isWanted func(class) bool) (all []*setting) {
	if r.live.Deployed == nil {
		return nil
	}
	for _, i := range r.live.Deployed.Instances() {
		if !isWanted(classOf(i.Object)) {
			continue
		}
		from := &source{Role: i.In.Role, renderings: []*object.Rendering{i.In}, isLive: true}
		if i.IsRendered() {
			from.rendered = i.Object
		}
		s := r.settingOf(&outcome{source: from, of: i.Object}, i.Entry())
		if s == nil && !setsAdmissionUp(i.Kind) {
			s = newSetting(from, i.Object, r.releasesOf(i.Object))
		}
		if s != nil {
			all = append(all, s)
		}
	}
	return all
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
func (a *admitter) readParams(ctx context.Context) {
	byName := map[class]map[[2]string][]*setting{}
	for policy := range a.eachPolicy {
		if kind := policy.Spec.ParamKind; kind != nil {
			byName[class{apiVersion: kind.APIVersion, kind: kind.Kind}] = map[[2]string][]*setting{}
		}
	}
	kindOf := func(c class) map[[2]string][]*setting { return byName[class{apiVersion: c.apiVersion, kind: c.kind}] }
	add := func(s *setting) {
		s.asParam = sync.OnceValue(func() admission.Param { return a.paramOf(ctx, s) })
		name := [2]string{cmp.Or(s.namespace, s.source.renderings[0].Namespace, a.options.Namespace), s.name}
		kindOf(s.class)[name] = append(kindOf(s.class)[name], s)
	}
	isParam := func(c class) bool { return kindOf(c) != nil }
	for _, id := range a.subjectsOf(isParam, true) {
		add(newSetting(a.subjects[id].source, a.subjects[id].Object, a.releasesOf(a.subjects[id].Object)))
	}
	for _, s := range a.deployedSettings(isParam) {
		add(s)
	}
	for kind, all := range byName {
		for _, name := range slices.SortedFunc(maps.Keys(all), func(x, y [2]string) int { return slices.Compare(x[:], y[:]) }) {
			a.params[kind] = append(a.params[kind], all[name])
		}
	}
}

// paramOf has no object for one that cannot be read.
func (a *admitter) paramOf(ctx context.Context, s *setting) admission.Param {
	e := s.entry()
	in := s.source.renderings[0]
	param := a.typeOf(ctx, e, s.releases, in).read(ctx, e.Root, s.releases.Newest(), in)
	if !s.source.isWhole() || s.hasUnknown {
		param = nil
	}
	return admission.Param{Object: param, Secret: secret.MayHold(e.Root)}
}
