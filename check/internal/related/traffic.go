package related

import (
	"cmp"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const gatewayGroup = "gateway.networking.k8s.io"

func (r *reader) service(spec *tree.Node) {
	ports := spec.Get("ports").List()
	r.open = len(ports) == 0 || spec.Get("type").Str() == "ExternalName"
	if !r.open {
		r.selects(spec.Get("selector"))
	}
	r.offersAt(spec.Get("ports"))
	for i := range ports {
		r.offer(ports[i].Get("name").Str())
		r.offer(textOf(ports[i].Get("port")))
		// A container need not declare a port that is reached by its number.
		if target := ports[i].Get("targetPort"); target.Str() != "" && len(r.selector) > 0 {
			r.refer(Name{}, nil, target)
		}
	}
}

func (r *reader) ingress(spec *tree.Node) {
	backend := func(n *tree.Node) {
		service := n.Get("service")
		port := cmp.Or(service.At("port", "number"), service.At("port", "name"), n.Get("servicePort"))
		if port.Str() != "use-annotation" { // For AWS's controller the name is then that of an action.
			r.refer(Name{Kind: "Service"}, cmp.Or(service.Get("name"), n.Get("serviceName")), port)
		}
	}
	backend(cmp.Or(spec.Get("defaultBackend"), spec.Get("backend")))
	for _, rule := range spec.Get("rules").List() {
		for _, path := range rule.At("http", "paths").List() {
			backend(path.Get("backend"))
		}
	}
}

// route reads the routes of Gateway API, OpenShift and Traefik.
func (r *reader) route(spec *tree.Node) {
	// toKind follows a reference that is to one kind unless it names another.
	toKind := func(to Name, n, part *tree.Node) {
		if cmp.Or(n.Get("kind").Str(), to.Kind) == to.Kind && cmp.Or(n.Get("group").Str(), to.Group) == to.Group {
			to.Namespace = n.Get("namespace").Str()
			r.refer(to, n.Get("name"), part)
		}
	}
	toServices := func(rules *tree.Node, field string) {
		for _, rule := range rules.List() {
			for _, backend := range rule.Get(field).List() {
				toKind(Name{Kind: "Service"}, &backend, backend.Get("port"))
			}
		}
	}
	switch r.name.Group {
	case gatewayGroup:
		for _, listener := range spec.Get("listeners").List() {
			r.offer(listener.Get("name").Str())
		}
		r.offersAt(spec.Get("listeners"))
		for _, parent := range spec.Get("parentRefs").List() {
			toKind(Name{Group: gatewayGroup, Kind: "Gateway"}, &parent, parent.Get("sectionName"))
		}
		toServices(spec.Get("rules"), "backendRefs")
	case "traefik.io", "traefik.containo.us":
		toServices(spec.Get("routes"), "services")
	case "route.openshift.io":
		port := spec.At("port", "targetPort")
		if !port.Is(tree.String) { // A number is the Pod's own.
			port = nil
		}
		toKind(Name{Kind: "Service"}, spec.Get("to"), port)
	}
}
