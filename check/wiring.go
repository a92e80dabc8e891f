package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/embedded"
	"github.com/kubelore/kubelore/check/internal/related"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/wiring"
	"github.com/kubelore/kubelore/internal/object"
)

// reportWiring adds the findings that only an object's whole environment can show.
func (r *run) reportWiring() {
	scopes := r.wiringScopes()
	problems := make([][]wiring.Problem, len(scopes))
	inParallel(len(scopes), func(i int) { problems[i] = r.checkScope(scopes[i]) })
	for _, p := range slices.Concat(problems...) {
		if subject := &r.subjects[p.Member.ID]; subject.status != "" && r.deployment.Reports(p.Member.In, p.Place.Path) {
			r.reportFault(&source{order: subject.source.order, environments: []string{p.Member.In.Environment.Name}}, p.Fault, p.Member.ID)
		}
	}
}

// checkScope frees the trees that it had to parse again, unless another scope may be looking at them.
func (r *run) checkScope(s *wiring.Scope) []wiring.Problem {
	var unparsed []*object.Object
	for _, m := range s.Members {
		if len(r.subjects[m.ID].source.renderings) == 1 && m.In.Deployer == "" && !m.IsParsed() {
			unparsed = append(unparsed, m.Object)
		}
	}
	problems := s.Check()
	for _, o := range unparsed {
		o.FreeTree()
	}
	*s = wiring.Scope{} // Its indexes hold nodes too.
	return problems
}

// wiringScopes has one for each cluster, and outside the clusters one for each rendering or directory of loose files.
func (r *run) wiringScopes() (all []*wiring.Scope) {
	type key struct {
		scope
		cluster string
	}
	byKey, byDeployer := map[key]*wiring.Scope{}, map[*object.Object][]*object.Rendering{}
	scopeFor := func(in *object.Rendering) *wiring.Scope {
		k := key{scope: scopeOf(in)}
		if in.Environment.IsCluster {
			k = key{cluster: in.Environment.Name}
		}
		if byKey[k] == nil {
			byKey[k] = &wiring.Scope{
				Catalog: r.cluster.Catalog, IsCluster: k.cluster != "", IsPartial: in.Environment.IsPartial,
				RenderingsOf: func(by *object.Object) []*object.Rendering { return byDeployer[by] },
			}
			all = append(all, byKey[k])
		}
		return byKey[k]
	}
	for _, in := range r.deployment.Renderings {
		if in.Deployer != "" {
			scopeFor(in).NoteGaps(in)
			byDeployer[in.By] = append(byDeployer[in.By], in)
		}
	}
	for id := range r.subjects {
		s := &r.subjects[id]
		if s.source.isLive || s.source.Patch {
			continue
		}
		for _, i := range s.source.instancesOf(s.Object) {
			if scope := scopeFor(i.In); len(scope.Members) < related.MostMembers {
				scope.Members = append(scope.Members, wiring.Member{Instance: i, ID: id, IsWhole: s.source.isWhole()})
			} else {
				scope.IsPartial = true
			}
		}
	}
	return all
}

// reportEmbedded adds the findings about the syntax within strings.
func (r *run) reportEmbedded() {
	var ids []int
	otherDialects := map[string]bool{} // by environment
	for id := range r.subjects {
		s := &r.subjects[id]
		if s.status != "" && embedded.MayHave(s.Object) {
			ids = append(ids, id)
		}
		for i := 0; i < len(s.source.environments) && strings.Contains(s.APIVersion+s.Name, "victoria"); i++ {
			otherDialects[s.source.environments[i]] = true // Its operator also takes PrometheusRules, in a wider language.
		}
	}
	r.revisitAll(ids, func(v *revisit) func() {
		faults := embedded.Faults(v.of, slices.ContainsFunc(v.source.environments, func(name string) bool { return otherDialects[name] }))
		return func() {
			for _, f := range faults {
				if slices.ContainsFunc(v.source.renderings, func(in *object.Rendering) bool { return r.deployment.Reports(in, f.Place.Path) }) {
					r.reportFault(v.source, f, v.id)
				}
			}
		}
	})
}

// reportPolicies says once that the policies of Kyverno and Gatekeeper are not run.
func (r *run) reportPolicies() {
	var first *subject
	count := 0
	for i := range r.subjects {
		s := &r.subjects[i]
		isKyverno := strings.HasSuffix(s.Group(), "kyverno.io") && strings.HasSuffix(s.Kind, "Policy") && !strings.Contains(s.Kind, "Cleanup") && !strings.Contains(s.Kind, "Deleting")
		if s.status != "" && !s.source.Patch && (isKyverno || s.Group() == "constraints.gatekeeper.sh") {
			first, count = cmp.Or(first, s), count+1
		}
	}
	if first != nil {
		r.reportFault(first.source, object.Fault{
			Place: first.Home, Rule: rule.RuleNotRun.ID, Of: first.Object,
			Message: fmt.Sprintf("the policies of Kyverno and Gatekeeper in the input were not run: %d", count),
			Help:    "They may refuse or change what passes here. Pipe kubelore render into kyverno apply or gator test.",
		})
	}
}
