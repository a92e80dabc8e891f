package wiring

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
)

// checkOwners finds an object that two renderings of a cluster apply.
func (s *Scope) checkOwners() {
	if !s.IsCluster {
		return
	}
	type identity struct {
		link.Kind
		namespace, name, root string
	}
	owners := map[identity]*Member{}
	for i := range s.Members {
		m := &s.Members[i]
		if m.In.By == nil || len(s.byName[m.Name]) == 1 || m.Name == "" || object.IsUnknown(m.namespace+m.Name) || !s.isOwned(m) {
			continue
		}
		key := identity{m.kind, m.namespace, m.Name, rootOf(m.In)}
		switch first := owners[key]; {
		case first == nil:
			owners[key] = m
		case first.In.By == m.In.By || first.In.By.Ref == m.In.By.Ref && m.In.By.Kind != "" || !overlap(first, m) || isShared(first) || isShared(m):
		case m.Kind == "Namespace":
			s.reportRenamed(m, first)
			s.reportRenamed(first, m)
		default:
			p := s.report(m, m.nameNode(), rule.DuplicateObject, "is %q, and both %s and %s deploy that %s", m.Name, ownerOf(first), ownerOf(m), m.Kind)
			p.Help = "They overwrite each other, and removing it from one deletes it for both."
			if m.In.Apply.Tool == object.Helm && first.In.Apply.Tool == object.Helm {
				p.Help = "Helm refuses to install the second, since the object belongs to the first."
			}
		}
	}
}

// rootOf tells apart the renderings that no one object leads to, and that may so be alternatives.
func rootOf(r *object.Rendering) string {
	for r.Parent != nil {
		r = r.Parent
	}
	if r.By == nil {
		return r.Name
	}
	return path.Dir(r.By.Home.File)
}

// isOwned is false where it is not known which object a member stands for, and for a CRD that Helm installs only if it is missing.
func (s *Scope) isOwned(m *Member) bool {
	isInstalledOnce := m.kind == definition && len(m.In.Charts) > 0 && !strings.Contains(m.Source, "templates")
	return !isInstalledOnce && (m.namespace != "" || s.isClusterScoped(m.Object))
}

// isShared reports whether a member comes and goes, or is only merged into what is there.
func isShared(m *Member) bool {
	return slices.ContainsFunc([]string{"helm.sh/hook", "argoproj.io/hook", "fluxcd.io/ssa", "ServerSideApply=true"}, func(word string) bool {
		return bytes.Contains(m.Text(), []byte(word))
	}) || m.In.By.Spec("suspend").True()
}

func ownerOf(m *Member) string {
	if m.In.By.Kind == "" {
		return "the Helm release " + m.In.By.Name
	}
	return "the " + m.In.By.Label()
}

// reportRenamed is for a Namespace that has only become one which another rendering owns. Sharing a Namespace is common otherwise.
func (s *Scope) reportRenamed(m, owner *Member) {
	written := m.Origin.Name
	isStandIn := slices.Contains([]string{"", "_", "not-used", "unused", "placeholder", "system", "default", "namespace"}, written)
	if written != m.Name && !isStandIn && !object.IsUnknown(written) && m.In.By.Spec("targetNamespace").Str() == m.Name {
		p := s.report(m, m.nameNode(), rule.DuplicateObject, "is written as %q, and the targetNamespace of %s turns it into %s, which %s owns too",
			written, ownerOf(m), m.Name, ownerOf(owner))
		p.Place = m.Home
		p.Help = "The namespace " + written + " is never made, and removing this file can delete " + m.Name + "."
	}
}
