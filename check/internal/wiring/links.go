package wiring

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
)

// use is a link with the member that has it.
type use struct {
	from *Member
	link.Link
}

// checkLinks looks for something like each target that is not there.
func (s *Scope) checkLinks() {
	var lost []use
	isUsed := map[*Member]bool{}
	for i := range s.Members {
		m := &s.Members[i]
		if !link.Has(m.kind) || m.kind.Name == "StatefulSet" || m.kind.Name == "Ingress" {
			continue
		}
		for _, l := range m.links() {
			if l.Doubts == 0 && !l.Waits || object.IsUnknown(l.Name+l.Namespace) || len(s.byName[l.Name]) > 20*mostAlike {
				continue
			}
			isFound := false
			for _, target := range s.named(l.Kind, l.Name) {
				if target.mayBeIn(m.namespaceOf(l)) {
					isFound, isUsed[target] = true, true
				}
			}
			if !isFound && !l.IsOptional && m.IsWhole {
				lost = append(lost, use{m, l})
			}
		}
	}
	for _, u := range lost {
		if u.Waits {
			s.reportWaiting(u)
		} else {
			s.reportLost(u, rule.BrokenReference, u.Doubts, isUsed)
		}
	}
}

// reportLost reports whether there is something that the link was probably meant for.
func (s *Scope) reportLost(u use, r *rule.Rule, doubts link.Doubts, isUsed map[*Member]bool) bool {
	namespace := u.from.namespaceOf(u.Link)
	mayMake := func(m *Member) bool {
		return m.kind.Group != "" && m.namespace == namespace && !strings.Contains(m.kind.Group, "fluxcd")
	}
	if u.Kind.Name == "Secret" && slices.ContainsFunc(s.byName[u.Name], mayMake) { // An ExternalSecret or a Certificate makes it.
		return false
	}
	for _, m := range s.byName[u.Name] {
		isOtherKind := m.kind != u.Kind && slices.Contains(u.To, m.kind) && m.mayBeIn(namespace) && m != u.from
		switch {
		case isOtherKind && doubts&link.WrongKind != 0 && (doubts&link.IfUnused == 0 || !isUsed[m]) && s.isSureOf(u, m):
			s.report(u.from, u.Node, r, "is %q, and no %s here has that name; %s does", u.Name, u.Kind.Name, m).Help = helpForKind(u, m)
			return true
		case m.kind == u.Kind && doubts&link.WrongNamespace != 0 && !isUsed[m] && !isCopied(m) && s.isSureOf(u, m):
			p := s.report(u.from, u.Node, r, "is looked up in the namespace %s, and %s is in %s", namespace, m, m.namespace)
			p.Help = "Name that namespace in the reference if it takes one, or else move one of the two."
			return true
		}
	}
	alike := s.byKind[u.Kind]
	for _, m := range alike[:min(len(alike), mostAlike)] {
		if doubts&link.Typo != 0 && m != u.from && m.mayBeIn(namespace) && suggest.IsSlipInName(u.Name, m.Name) {
			s.report(u.from, u.Node, r, "is %q, and no %s here has that name", u.Name, u.Kind.Name).suggest(m.Name)
			return true
		}
	}
	return false
}

func helpForKind(u use, m *Member) string {
	if u.IsTyped {
		return "Set kind to " + m.Kind + " if that is meant."
	}
	return "A " + u.Kind.Name + " can wait only for another " + u.Kind.Name + "."
}

// isSureOf reports whether a near miss is evidence enough. Where a gap may hide the real target, it must be in the same rendering.
func (s *Scope) isSureOf(u use, near *Member) bool {
	chartsMayHide := s.hasGaps && !strings.Contains(u.from.kind.Group, "fluxcd") && !near.kind.IsClusterScoped()
	buildsMayHide := s.lacksBuilds && (!u.Waits || near.Name != u.Name) // A second dependency of the very same name is unlikely.
	return near.In == u.from.In && !near.In.HasGaps || !s.IsPartial && !buildsMayHide && !chartsMayHide
}

// isCopied reports whether a member asks a controller to copy it to other namespaces.
func isCopied(m *Member) bool {
	text := string(m.Root().Get("metadata").JSON())
	return strings.Contains(text, "reflect") || strings.Contains(text, "replicat") || strings.Contains(text, "kubed") || strings.Contains(text, "/sync")
}
