package migrate

import (
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func ingress(m *migration) {
	if m.new.APIVersion != "networking.k8s.io/v1" {
		return
	}
	spec := m.root.Get("spec")
	m.rename(spec, "backend", "defaultBackend")
	backend(m, spec.Get("defaultBackend"))
	for _, rule := range spec.Get("rules").Items() {
		for _, path := range rule.Get("http", "paths").Items() {
			// A patch replaces the whole list of rules, so it needs this too.
			if !path.Get("pathType").Exists() {
				path.PutAfter("path", "pathType", edit.String("ImplementationSpecific"))
				m.did("write out the old default pathType: ImplementationSpecific")
			}
			backend(m, path.Get("backend"))
		}
	}
}

func backend(m *migration, in *edit.Value) {
	first := firstOf(in, "serviceName", "servicePort")
	if first == "" {
		return
	}
	if in.Get("resource").Exists() && in.Get("serviceName").Str() == "" { // Some exports spell out the empty fields.
		in.Take("serviceName")
		in.Take("servicePort")
		return
	}
	key := "number"
	if port := in.Get("servicePort"); port.Is(tree.String) {
		key = "name"
		if strings.Contains(port.Str(), "{{") || strings.Contains(port.Str(), "$") {
			m.stop("servicePort is filled in by a template, and %s has one field for a number and another for a name. Decide which it is.", m.new.APIVersion)
		}
	}
	service := in.PutBefore(first, "service", edit.Map())
	service.Put("name", in.Take("serviceName"))
	if port := in.Take("servicePort"); port != nil {
		service.Put("port", edit.Map()).Put(key, port)
	}
	m.did("serviceName and servicePort become service.name and service.port")
}

func endpointSlice(m *migration) {
	for _, endpoint := range m.root.Get("endpoints").Items() {
		topology := endpoint.Get("topology")
		for _, label := range topology.Items() {
			key, field := label.Key(), "zone"
			if key == "kubernetes.io/hostname" {
				field = "nodeName"
			} else if key != "topology.kubernetes.io/zone" {
				m.stop("%s has no place for the topology label %q. Decide whether anything reads it, remove it, and run again.", m.new.APIVersion, key)
			}
			if set := endpoint.Get(field); !set.Exists() {
				endpoint.PutBefore("topology", field, topology.Take(key))
			} else if !set.Equals(label) {
				m.stop("An endpoint's %s differs from its topology label %q. Decide which is right.", field, key)
			}
			m.did("the topology label %s becomes %s", key, field)
		}
		endpoint.Take("topology")
	}
}
