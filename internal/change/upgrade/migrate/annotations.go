package migrate

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// annotation is nil unless the object is of one of the kinds.
func (m *migration) annotation(key string, kinds ...string) *edit.Value {
	if !slices.Contains(kinds, m.old.Kind) {
		return nil
	}
	return m.root.Get("metadata", "annotations", key)
}

// retire removes an annotation of an object or a template, for which a field now stands.
func (m *migration) retire(holder *edit.Value, key, field string) {
	holder.Get("metadata", "annotations").Take(key)
	dropIfEmpty(holder.Get("metadata"), "annotations")
	m.did("the annotation %s becomes %s", key, field)
}

// toField moves an annotation into the spec, unless a field there says something else.
func (m *migration) toField(old *edit.Value, field string, value *edit.Value) {
	spec := m.root.Get("spec")
	switch set := spec.Get(field); {
	case !spec.Exists():
		return
	case !set.Exists():
		spec.Put(field, value)
	case !set.Equals(value):
		m.leave("Both %s and the annotation %s are set. Decide which is right, and remove the annotation.",
			field, old.Key())
		return
	}
	m.retire(m.root, old.Key(), field)
}

// storageAnnotations leaves the claim templates of a StatefulSet, which cannot be changed once it exists.
func storageAnnotations(m *migration) {
	class := m.annotation("volume.beta.kubernetes.io/storage-class", "PersistentVolumeClaim", "PersistentVolume")
	if class.Exists() {
		m.toField(class, "storageClassName", class.Copy())
	}
	if options := m.annotation("volume.beta.kubernetes.io/mount-options", "PersistentVolume"); options.Str() != "" {
		var list []*edit.Value
		for option := range strings.SplitSeq(options.Str(), ",") {
			list = append(list, edit.String(strings.TrimSpace(option)))
		}
		m.toField(options, "mountOptions", edit.List(list...))
	}
}

func unreadyEndpoints(m *migration) {
	old := m.annotation("service.alpha.kubernetes.io/tolerate-unready-endpoints", "Service")
	if strings.EqualFold(old.Str(), "true") || strings.EqualFold(old.Str(), "false") {
		m.toField(old, "publishNotReadyAddresses", edit.Bool(strings.EqualFold(old.Str(), "true")))
	}
}

func topologyHints(m *migration) {
	const old, current = "service.kubernetes.io/topology-aware-hints", "service.kubernetes.io/topology-mode"
	if hints := m.annotation(old, "Service"); hints.Equals(m.annotation(current, "Service")) {
		m.retire(m.root, old, current)
	} else if hints != nil && m.annotation(current, "Service") == nil {
		m.rename(m.root.Get("metadata", "annotations"), old, current)
	}
}

func ingressClass(m *migration) {
	if m.annotation("kubernetes.io/ingress.class", "Ingress") != nil &&
		!m.root.Get("spec", "ingressClassName").Exists() {
		m.leave("The annotation kubernetes.io/ingress.class stays, and still works. ingressClassName needs an IngressClass of that name and a controller that reads it: check both before you switch.")
	}
}

func seccomp(m *migration) {
	profiles(m, "seccomp.security.alpha.kubernetes.io/pod",
		"container.seccomp.security.alpha.kubernetes.io/", "seccompProfile")
}

func appArmor(m *migration) {
	profiles(m, "", "container.apparmor.security.beta.kubernetes.io/", "appArmorProfile")
}

// profiles moves the annotations that name a profile for the pod, or for one container, into their security contexts.
func profiles(m *migration, podKey, containerPrefix, field string) {
	pod := m.pod()
	for _, annotation := range pod.Get("metadata", "annotations").Items() {
		key, holder, next := annotation.Key(), pod.Get("spec"), "containers"
		if name, ok := strings.CutPrefix(key, containerPrefix); ok {
			holder, next = container(holder, name), ""
		} else if key != podKey {
			continue
		}
		profile := profileOf(annotation.Str())
		if profile != nil && holder.Exists() && !holder.Get("securityContext", field).Exists() {
			mapAt(holder, next, "securityContext").Put(field, profile)
			m.retire(pod, key, "securityContext."+field)
		}
	}
}

func container(spec *edit.Value, name string) *edit.Value {
	for _, c := range slices.Concat(spec.Get("containers").Items(), spec.Get("initContainers").Items()) {
		if c.Get("name").Str() == name {
			return c
		}
	}
	return nil
}

func profileOf(annotation string) *edit.Value {
	profile := edit.Map()
	switch name, local := strings.CutPrefix(annotation, "localhost/"); {
	case local:
		profile.Put("type", edit.String("Localhost"))
		profile.Put("localhostProfile", edit.String(name))
	case annotation == "runtime/default" || annotation == "docker/default":
		profile.Put("type", edit.String("RuntimeDefault"))
	case annotation == "unconfined":
		profile.Put("type", edit.String("Unconfined"))
	default:
		return nil
	}
	return profile
}
