package wiring

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
)

var (
	fluxKustomization = link.Kind{Group: "kustomize.toolkit.fluxcd.io", Name: "Kustomization"}
	helmRelease       = link.Kind{Group: "helm.toolkit.fluxcd.io", Name: "HelmRelease"}
	definition        = link.Kind{Group: "apiextensions.k8s.io", Name: "CustomResourceDefinition"}
)

// reportWaiting is for a dependency that is not there. Without anything like it, that is a fault only in a whole cluster.
func (s *Scope) reportWaiting(u use) {
	isReported := s.reportLost(u, rule.DeployOrder, link.WrongKind|link.WrongNamespace|link.Typo, nil)
	if !isReported && !s.IsPartial && !s.lacksBuilds && s.isBootstrapped() {
		s.report(u.from, u.Node, rule.DeployOrder, "is %q, and the cluster has no %s of that name", u.Name, u.Kind.Name)
		isReported = true
	}
	if isReported {
		last := &s.problems[len(s.problems)-1]
		last.Help = strings.TrimSpace(u.from.Label() + " waits for it for ever. " + last.Help)
	}
}

// isBootstrapped reports whether the scope has the Kustomization that deploys itself, and so all that Flux is given.
func (s *Scope) isBootstrapped() bool {
	makesInstance := func(m *Member) bool { // Its chart may not have been downloaded.
		return cmp.Or(m.Spec("chart", "spec", "chart"), m.Spec("chartRef", "name")).Str() == "flux-instance"
	}
	return len(s.byKind[link.Kind{Group: "fluxcd.controlplane.io", Name: "FluxInstance"}]) > 0 || slices.ContainsFunc(s.byKind[helmRelease], makesInstance) ||
		slices.ContainsFunc(s.byKind[fluxKustomization], func(m *Member) bool { return m.In.By != nil && m.In.By.Ref == m.Ref })
}

// checkCycles reports each cycle of dependsOn once, at the entry that closes it.
func (s *Scope) checkCycles() {
	isDone, onWay := map[*Member]bool{}, map[*Member]int{}
	var way []string
	var visit func(m *Member)
	visit = func(m *Member) {
		way = append(way, m.Name)
		onWay[m] = len(way)
		for _, l := range m.links() {
			switch next := s.target(m, l); {
			case !l.Waits || next == nil || isDone[next]:
			case onWay[next] > 0:
				cycle := strings.Join(append(slices.Clone(way[onWay[next]-1:]), next.Name), ", which waits for ")
				s.report(m, l.Node, rule.DeployOrder, "closes a cycle: %s", strings.Replace(cycle, ", which", "", 1)).Help = "None of them is ever applied."
			default:
				visit(next)
			}
		}
		way, isDone[m] = way[:len(way)-1], true
	}
	for _, m := range slices.Concat(s.byKind[fluxKustomization], s.byKind[helmRelease]) {
		if !isDone[m] {
			visit(m)
		}
	}
}

// turn is when an object is applied during a first installation. A tool waits for a Job before it goes on to a later turn.
type turn struct{ phase, wave int }

// The phases.
const (
	beforeSync = -1
	duringSync = 0
	afterSync  = 1
	never      = 2
)

func turnOf(m *Member) turn {
	helmHook, argoHook := m.annotation("helm.sh/hook"), m.annotation("argocd.argoproj.io/hook")
	weight, _ := strconv.Atoi(m.annotation("helm.sh/hook-weight"))                // The tools take what is no number for 0.
	wave, hasNoWave := strconv.Atoi(m.annotation("argocd.argoproj.io/sync-wave")) // The same.
	isArgo := m.In.Apply.Tool == object.ArgoCD
	if !isArgo || hasNoWave != nil {
		wave = weight
	}
	hook := helmHook
	if isArgo {
		hook = strings.NewReplacer("pre-upgrade", "pre-install", "PreSync", "pre-install", "PostSync", "post-install").Replace(cmp.Or(argoHook, helmHook))
	}
	switch {
	case strings.Contains(hook, "pre-install"):
		return turn{beforeSync, wave}
	case isArgo && (hook == "" || hook == "Sync"):
		return turn{duringSync, wave}
	case hook == "":
		return turn{}
	case strings.Contains(hook, "post-install"):
		return turn{afterSync, wave}
	}
	return turn{phase: never}
}

// checkHooks finds a Job or a Pod that needs an object which its own tool applies only once it has finished.
func (s *Scope) checkHooks() {
	for _, m := range slices.Concat(s.byKind[link.Kind{Name: "Job"}], s.byKind[link.Kind{Name: "Pod"}]) {
		hasTurns := m.In.Apply.Tool == object.ArgoCD || len(m.In.Charts) > 0 && m.In.Apply.Tool != object.Flux
		if !hasTurns || !bytes.Contains(m.Text(), []byte("/hook")) && !bytes.Contains(m.Text(), []byte("/sync-wave")) {
			continue
		}
		own, isReported := turnOf(m), map[*Member]bool{}
		for _, l := range m.links() {
			target := s.target(m, l)
			if target == nil || target.In != m.In || l.IsOptional || isReported[target] || l.Name == "default" {
				continue
			}
			if later := turnOf(target); own.phase < afterSync && cmp.Or(later.phase-own.phase, later.wave-own.wave) > 0 {
				isReported[target] = true
				p := s.report(m, l.Node, rule.DeployOrder, "names %s, which is applied only after this %s has finished", target, m.Kind)
				p.Help = "A first installation hangs. Make the " + target.Kind + " a hook that comes earlier, or run the " + m.Kind + " later."
			}
		}
	}
}

// checkDefinitionsComeFirst finds a custom resource that is applied in one go with what would bring its CRD.
func (s *Scope) checkDefinitionsComeFirst() {
	byName := map[string][]*Member{}
	for _, crd := range s.byKind[definition] {
		byName[crd.Name] = append(byName[crd.Name], crd)
	}
	for _, crd := range s.byKind[definition] {
		from := crd.In
		byFlux := from.Parent != nil && from.Parent.Apply.Tool == object.Flux && from.Apply.Tool == object.Helm
		inTemplates := from.Apply.Tool == object.Helm && strings.Contains(crd.Source, "templates")
		if len(byName[crd.Name]) > 1 || !byFlux && !inTemplates || s.IsPartial || s.lacksBuilds {
			continue
		}
		for _, m := range s.byKind[link.Kind{Group: crd.Spec("group").Str(), Name: crd.Spec("names", "kind").Str()}] {
			kind := cmp.Or(m.Root().Get("kind"), m.Root())
			if byFlux && m.In == from.Parent {
				p := s.report(m, kind, rule.DeployOrder, "is %s, whose CRD comes with the HelmRelease %s that is applied together with it", m.Kind, from.By.Name)
				p.Help = "On a new cluster the dry run fails, so Flux applies neither. Move it to a Kustomization that depends on this one."
			} else if inTemplates && m.In == from && turnOf(m) == (turn{}) && turnOf(crd) == (turn{}) {
				p := s.report(m, kind, rule.DeployOrder, "is %s, whose CRD is a template of the same Helm release", m.Kind)
				p.Help = "A first installation fails, since Helm looks up every kind before it applies anything. Move the CRD to the chart's crds directory."
			}
		}
	}
}
