// Package wiring finds what a server accepts and what cannot work, because of the other objects of its environment.
//
// It reports only what the environment contradicts. What is merely absent may come from elsewhere. Objects are indexed by
// their names alone, and only those that a check looks into are parsed.
package wiring

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Member is an object as one rendering has it.
type Member struct {
	object.Instance
	ID      int  // the caller's name for it
	IsWhole bool // it has all the fields that it will be deployed with

	kind      link.Kind
	namespace string // that it ends up in; "" if it has none, or if nothing says which
}

// Scope is the objects that surely share a cluster: those of a cluster's environment, of one rendering, or of one
// directory of loose files.
type Scope struct {
	Members []Member
	Catalog *catalog.Catalog

	IsCluster bool
	IsPartial bool // some of its renderings were left out, since the user did not ask about them

	// RenderingsOf lists what an object deploys, in any environment.
	RenderingsOf func(*object.Object) []*object.Rendering

	hasGaps, lacksBuilds bool // some objects are missing; not only those of charts
	byKind               map[link.Kind][]*Member
	byName               map[string][]*Member
	problems             []Problem
}

// Problem is a fault of one member.
type Problem struct {
	object.Fault
	Member *Member
}

// checks are all that is asked of a scope.
var checks = []func(*Scope){
	(*Scope).checkLinks, (*Scope).checkCycles, (*Scope).checkHooks, (*Scope).checkDefinitionsComeFirst,
	(*Scope).checkOwners, (*Scope).checkProjects,
	(*Scope).checkMonitors, (*Scope).checkRoutes, (*Scope).checkScalers, (*Scope).checkRoles,
}

// Check lists the scope's problems.
func (s *Scope) Check() []Problem {
	s.byKind, s.byName = map[link.Kind][]*Member{}, make(map[string][]*Member, len(s.Members))
	for i := range s.Members {
		m := &s.Members[i]
		m.kind = link.KindOf(m.APIVersion, m.Kind)
		if !s.isClusterScoped(m.Object) {
			m.namespace = cmp.Or(m.Namespace, m.In.Namespace)
		}
		s.byKind[m.kind], s.byName[m.Name] = append(s.byKind[m.kind], m), append(s.byName[m.Name], m)
	}
	for _, check := range checks {
		check(s)
	}
	return s.problems
}

// NoteGaps takes in one of the scope's renderings, which may have no members.
func (s *Scope) NoteGaps(r *object.Rendering) {
	s.hasGaps = s.hasGaps || r.HasGaps || r.Role.Unfinished
	s.lacksBuilds = s.lacksBuilds || r.HasGaps && r.Apply.Tool != object.Helm
}

func (s *Scope) isClusterScoped(o *object.Object) bool {
	if api := s.Catalog.API(o.APIVersion, o.Kind); api != nil {
		return !api.Namespaced
	}
	return link.KindOf(o.APIVersion, o.Kind).IsClusterScoped()
}

// mostAlike keeps the work linear where thousands of objects are alike. Nothing is said of those.
const mostAlike = 500

// named lists the members of a kind and a name, in any namespace. It gives up on a name that very many have.
func (s *Scope) named(kind link.Kind, name string) (found []*Member) {
	for _, m := range s.byName[name][:min(len(s.byName[name]), 20*mostAlike)] {
		if m.kind == kind {
			found = append(found, m)
		}
	}
	return found
}

// mayBeIn is true for a member whose namespace is not known, and for the namespace "".
func (m *Member) mayBeIn(namespace string) bool {
	return m.namespace == namespace || m.namespace == "" || namespace == "" || object.IsUnknown(m.namespace+namespace)
}

// target is the one member that a link leads to, or nil.
func (s *Scope) target(from *Member, l link.Link) *Member {
	found := slices.DeleteFunc(s.named(l.Kind, l.Name), func(m *Member) bool { return !m.mayBeIn(from.namespaceOf(l)) })
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// namespaceOf is where a link looks for its target.
func (m *Member) namespaceOf(l link.Link) string { return cmp.Or(l.Namespace, m.namespace) }

func (m *Member) links() []link.Link { return link.In(m.Root(), m.kind) }

// String names the member with its place.
func (m *Member) String() string {
	return fmt.Sprintf("%s (%s:%d)", m.Label(), filepath.ToSlash(m.Home.File), max(m.Home.Line, 1))
}

// report adds a problem at a node of a member. The message follows the name of the field.
func (s *Scope) report(m *Member, n *tree.Node, r *rule.Rule, format string, args ...any) *Problem {
	path := n.PathFrom(m.Root())
	s.problems = append(s.problems, Problem{Member: m, Fault: object.Fault{
		Place: m.At(n), Rule: r.ID, Of: m.Object, Path: path, Releases: m.Releases, Message: path.Name() + " " + fmt.Sprintf(format, args...),
	}})
	return &s.problems[len(s.problems)-1]
}

func (p *Problem) suggest(meant string) {
	if meant != "" {
		p.Message, p.Suggestion = p.Message+"; did you mean "+meant+"?", meant
	}
}

func (m *Member) nameNode() *tree.Node { return cmp.Or(m.Root().At("metadata", "name"), m.Root()) }

func (m *Member) annotation(key string) string {
	return object.TextOf(m.Root().At("metadata", "annotations", key))
}

// overlap reports whether two members are there for the same release of Kubernetes.
func overlap(a, b *Member) bool {
	return cmp.Or(a.Releases, ^finding.Releases(0))&cmp.Or(b.Releases, ^finding.Releases(0)) != 0
}
