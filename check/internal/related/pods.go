package related

import "github.com/kubelore/kubelore/internal/yaml/tree"

func (r *reader) pods(template *tree.Node) {
	metadata, spec := template.Get("metadata"), template.Get("spec")
	r.runs, r.labels = true, r.labelsOf(metadata.Get("labels"))
	if r.at != nil {
		r.at.labels = metadata.Get("labels")
	}
	// An injected sidecar brings ports, and so may whatever completes an operator's template.
	r.open = r.name.Group != "" || hasKeyWith(metadata.Get("annotations"), "inject") || hasKeyWith(metadata.Get("labels"), "inject")
	for _, list := range []string{"containers", "initContainers"} {
		containers := spec.Get(list).List()
		for i := range containers {
			ports := containers[i].Get("ports")
			for k := range ports.List() {
				r.offer(ports.Items[k].Get("name").Str())
				r.offersAt(ports)
			}
		}
	}
	r.offersAt(spec.Get("containers"))
}
