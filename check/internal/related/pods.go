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
	for i := range spec.Items {
		switch field := &spec.Items[i]; field.Key {
		case "containers", "initContainers":
			for k := range field.List() {
				r.container(&field.Items[k])
			}
		case "volumes":
			for k := range field.List() {
				r.volume(&field.Items[k])
			}
		case "serviceAccountName":
			r.refer(Name{Kind: "ServiceAccount"}, field, nil)
		}
	}
	r.offersAt(spec.Get("containers"))
}

func (r *reader) container(c *tree.Node) {
	for i := range c.Entries() {
		field := &c.Items[i]
		for k := range field.List() {
			switch item := &field.Items[k]; field.Key {
			case "ports":
				r.offer(item.Get("name").Str())
				r.offersAt(field)
			case "env":
				from := item.Get("valueFrom")
				r.uses("ConfigMap", from.Get("configMapKeyRef"), "name")
				r.uses("Secret", from.Get("secretKeyRef"), "name")
			case "envFrom":
				r.uses("ConfigMap", item.Get("configMapRef"), "name")
				r.uses("Secret", item.Get("secretRef"), "name")
			}
		}
	}
}

func (r *reader) volume(v *tree.Node) {
	r.uses("ConfigMap", v.Get("configMap"), "name")
	r.uses("Secret", v.Get("secret"), "secretName")
	r.refer(Name{Kind: "PersistentVolumeClaim"}, v.At("persistentVolumeClaim", "claimName"), nil)
	for _, source := range v.At("projected", "sources").List() {
		r.uses("ConfigMap", source.Get("configMap"), "name")
		r.uses("Secret", source.Get("secret"), "name")
	}
}

// uses reads a source that names an object, and perhaps one key of it or several.
func (r *reader) uses(kind string, source *tree.Node, nameField string) {
	if source == nil || source.Get("optional").True() {
		return
	}
	items := source.Get("items").List()
	if len(items) == 0 {
		r.refer(Name{Kind: kind}, source.Get(nameField), source.Get("key"))
	}
	for i := range items {
		r.refer(Name{Kind: kind}, source.Get(nameField), items[i].Get("key"))
	}
}
