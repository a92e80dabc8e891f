package wiring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const gatewayGroup = "gateway.networking.k8s.io"

// routeKinds are the kinds of route that a listener of each protocol takes by default.
var routeKinds = map[string][]string{
	"HTTP": {"HTTPRoute", "GRPCRoute"}, "HTTPS": {"HTTPRoute", "GRPCRoute"}, "TLS": {"TLSRoute", "TCPRoute"}, "TCP": {"TCPRoute"}, "UDP": {"UDPRoute"},
}

func (s *Scope) checkRoutes() {
	grants := map[string][]*Member{}
	for _, grant := range s.byKind[link.Kind{Group: gatewayGroup, Name: "ReferenceGrant"}] {
		grants[grant.namespace] = append(grants[grant.namespace], grant)
	}
	for i := range s.Members {
		m := &s.Members[i]
		if m.kind.Group != gatewayGroup || !m.IsWhole {
			continue
		}
		for _, l := range m.links() {
			switch target := s.target(m, l); {
			case target == nil || !target.IsWhole:
			case l.NeedsGrant:
				s.checkGrant(m, l, target, slices.Concat(grants[target.namespace], grants[""]))
			default:
				s.checkListeners(m, l, target)
			}
		}
	}
}

func areApart(a, b *Member) bool { return !a.mayBeIn(b.namespace) }

// checkListeners reports why the first of the listeners that a route may mean refuses it, if they all do.
func (s *Scope) checkListeners(route *Member, l link.Link, gateway *Member) {
	section, port, reason := l.Node.Parent.Get("sectionName"), l.Node.Parent.Get("port"), ""
	for i := range gateway.Spec("listeners").List() {
		listener := &gateway.Spec("listeners").Items[i]
		if section != nil && section.Text != listener.Get("name").Str() || port != nil && port.Text != object.TextOf(listener.Get("port")) {
			continue
		}
		refusal := s.refusal(route, gateway, listener)
		if refusal == "" {
			return
		}
		reason = cmp.Or(reason, "its listener "+listener.Get("name").Str()+" "+refusal)
	}
	isSaidInRendering := route.In == gateway.In || !s.IsCluster
	if reason == "" && section != nil && port == nil && !isSaidInRendering && !object.IsUnknown(section.Text) && !gateway.HasUnknowns {
		reason = "it has no listener " + section.Text
	}
	if reason != "" {
		s.report(route, l.Node, rule.BrokenReference, "is %s, which does not admit this route: %s", gateway, reason).Help = "No traffic gets through."
	}
}

// refusal says why a listener does not take a route, or is "".
func (s *Scope) refusal(route, gateway *Member, listener *tree.Node) string {
	allowed := listener.Get("allowedRoutes")
	kinds := routeKinds[listener.Get("protocol").Str()]
	if listed := allowed.Get("kinds").List(); len(listed) > 0 {
		kinds = nil
		for _, kind := range listed {
			kinds = append(kinds, kind.Get("kind").Str())
		}
	}
	hostname, hostnames := listener.Get("hostname").Str(), route.Spec("hostnames").Strings()
	switch from := cmp.Or(allowed.At("namespaces", "from").Str(), "Same"); {
	case kinds != nil && !slices.Contains(kinds, route.Kind):
		return "takes no " + route.Kind
	case from == "Same" && areApart(route, gateway):
		return "takes routes only from the namespace " + gateway.namespace
	case from == "Selector" && s.isUnselected(route.namespace, allowed.At("namespaces", "selector")):
		return "does not select the namespace " + route.namespace
	case hostname != "" && len(hostnames) > 0 && !slices.ContainsFunc(hostnames, func(own string) bool { return hostsMeet(own, hostname) }):
		return "is for the host " + hostname
	}
	return ""
}

// isUnselected reports whether a Namespace is in the scope, and lacks the labels that a selector asks for.
func (s *Scope) isUnselected(name string, n *tree.Node) bool {
	selector, namespaces := selectorIn(n), s.named(link.Kind{Name: "Namespace"}, name)
	return selector != nil && len(namespaces) > 0 && !slices.ContainsFunc(namespaces, func(m *Member) bool {
		own := labelsIn(m.Root().At("metadata", "labels"))
		own["kubernetes.io/metadata.name"] = name
		return selector.Matches(own) || m.HasUnknowns || !m.IsWhole
	})
}

// hostsMeet takes host names, which may start with a wildcard.
func hostsMeet(a, b string) bool {
	covers := func(wide, narrow string) bool {
		return strings.HasPrefix(wide, "*.") && strings.HasSuffix(narrow, wide[1:])
	}
	return a == b || covers(a, b) || covers(b, a) || strings.Contains(a+b, "{")
}

// checkGrant is for a target that is here, so that a grant for it should be too.
func (s *Scope) checkGrant(from *Member, l link.Link, target *Member, grants []*Member) {
	permits := func(grant *Member) bool {
		isFrom := func(n tree.Node) bool {
			return n.Get("kind").Str() == from.Kind && from.mayBeIn(n.Get("namespace").Str())
		}
		isTo := func(n tree.Node) bool {
			return n.Get("kind").Str() == target.Kind && cmp.Or(n.Get("name").Str(), l.Name) == l.Name
		}
		return slices.ContainsFunc(grant.Spec("from").List(), isFrom) && slices.ContainsFunc(grant.Spec("to").List(), isTo) || grant.HasUnknowns
	}
	if areApart(from, target) && !s.IsPartial && !s.lacksBuilds && !slices.ContainsFunc(grants, permits) {
		p := s.report(from, l.Node, rule.BrokenReference, "is %s in the namespace %s, and no ReferenceGrant there offers it", target, target.namespace)
		p.Help = "Add one in " + target.namespace + ", from the kind " + from.Kind + " in " + from.namespace + " to the kind " + target.Kind + "."
	}
}
