package related

import (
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
