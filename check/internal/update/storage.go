package update

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// claim takes a claim to be bound, at the size that it asked for, unless it was read from a server.
func claim(object field) {
	spec, status := object.get("spec"), object.get("status")
	spec.without("resources.requests.storage", "volumeName", "storageClassName", "volumeAttributesClassName",
		"dataSource", "dataSourceRef").allFixed()
	spec.get("volumeName").fixedOnceSet()
	dataSource(spec)
	storageClass(spec.get("storageClassName"),
		object.get("metadata").get("annotations").get("volume.beta.kubernetes.io/storage-class"))

	size, attributes := spec.get("resources").get("requests").entry("storage"), spec.get("volumeAttributesClassName")
	if object.live && status.get("phase").old != "Bound" {
		size.fixedAs("cannot change until the claim is bound")
		attributes.fixedAs("cannot change until the claim is bound")
		return
	}
	if attributes.changed() && stored.AsText(attributes.new) == "" && stored.AsText(attributes.old) != "" {
		if object.live && status.get("currentVolumeAttributesClassName").old == nil {
			attributes = attributes.before(since.AttributesClassUndone)
		}
		attributes.invalid("a claim cannot go back to having no such class")
	}
	if isLess(size.new, size.old) {
		// A growth that has failed can be taken back, though not all the way.
		if object.live && isLess(status.get("capacity").entry("storage").old, size.new) {
			size = size.unless(size.gate("RecoverVolumeExpansionFailure"))
		}
		size.invalid("a claim cannot shrink")
	}
}

func isLess(a, b any) bool {
	x, okX := a.(*resource.Quantity)
	y, okY := b.(*resource.Quantity)
	return okX && okY && x.Cmp(*y) < 0
}

// dataSource allows for the server, which copies each of the two fields into the other if that is absent.
func dataSource(spec field) {
	source, reference := spec.get("dataSource"), spec.get("dataSourceRef")
	// On its own, the older field is dropped unless it names a claim or a snapshot.
	isDropped := func(source, reference any) bool {
		kind := stored.Get(source, "kind")
		return reference == nil && kind != "PersistentVolumeClaim" && kind != "VolumeSnapshot"
	}
	if isDropped(source.old, reference.old) {
		source.old = nil
		if isDropped(source.new, reference.new) {
			source.new = nil
		}
	}
	if source.old == nil && reference.old == nil {
		source.fixed()
		if source.new == nil {
			reference.fixed()
		}
		return
	}
	for _, pair := range [][2]field{{source, reference}, {reference, source}} {
		if f := pair[0]; f.new != nil {
			if f.old == nil {
				f.old = pair[1].old
			}
			f.fixed()
		}
	}
	// The copy stays, so the field can go unless the manifest had both.
	if source.new == nil && reference.new == nil && source.old != nil && reference.old != nil {
		source.fixed()
	} else if source.new == nil && reference.new == nil {
		source.unless(spec.gate("AnyVolumeDataSource")).fixed()
	}
}

func storageClass(class, annotation field) {
	moved := class.old == nil && annotation.old != nil && class.new == annotation.old
	if moved && (annotation.new == nil || !annotation.changed()) {
		return
	}
	if stored.AsText(annotation.old) != stored.AsText(annotation.new) {
		annotation.fixed()
	}
	if class.old == nil && annotation.old == nil {
		class = class.before(since.ClassSetLater)
	}
	class.fixed()
}

func volume(object field) {
	spec := object.get("spec")
	source := spec.without("capacity", "accessModes", "claimRef", "persistentVolumeReclaimPolicy", "storageClassName",
		"mountOptions", "nodeAffinity", "volumeAttributesClassName")
	if spec.get("csi").get("controllerExpandSecretRef").old == nil {
		source = source.without("csi.controllerExpandSecretRef")
	}
	source.allFixed()
	spec.get("nodeAffinity").unless(spec.gate("MutablePVNodeAffinity")).fixedOnceSet()
	if attributes := spec.get("volumeAttributesClassName"); attributes.old != nil && attributes.new == nil {
		attributes.invalid("a volume cannot go back to having no such class")
	}
}

func csiDriver(object field) {
	spec := object.get("spec")
	spec.get("attachRequired").fixed()
	spec.get("volumeLifecycleModes").fixed()
	spec.get("podInfoOnMount").before(since.DriverPolicyMutable).fixed()
	spec.get("fsGroupPolicy").before(since.DriverPolicyMutable).fixed()
	spec.get("storageCapacity").before(since.DriverCapacityMutable).fixed()
}

// csiNode lets drivers come and go.
func csiNode(object field) {
	drivers := object.get("spec").get("drivers")
	earlier := stored.AsList(drivers.old)
	for _, driver := range drivers.items() {
		i := slices.IndexFunc(earlier, func(old any) bool { return stored.Get(old, "name") == driver.get("name").new })
		if i >= 0 {
			driver.old = earlier[i]
			resizable := driver.gate("MutableCSINodeAllocatableCount")
			driver.unless(resizable).fixed()
			driver.only(resizable).without("allocatable").fixed()
		}
	}
}
