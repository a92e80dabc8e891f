package builtin

import (
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func persistentVolumeClaim(v value) {
	claimSpec(v.Get("spec"))
	storageAnnotations(v)
}

func storageAnnotations(object value) {
	for key, entry := range object.Get("metadata").Get("annotations").Entries() {
		switch key {
		case "volume.beta.kubernetes.io/storage-class":
			entry.Key().ReportSentence(rule.DeprecatedAnnotation,
				"the annotation %s is deprecated; use storageClassName", key)
		case "volume.beta.kubernetes.io/mount-options":
			entry.Key().ReportSentence(rule.DeprecatedAnnotation,
				"the annotation %s is deprecated; use mountOptions", key)
		}
	}
}

func accessModes(list value) {
	required(list)
	for mode := range list.Items() {
		enumIfSet(mode, "ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
		if mode.Str() != "ReadWriteOncePod" {
			continue
		}
		mode.NeedsGate("ReadWriteOncePod", "is ReadWriteOncePod")
		if contains(list, "ReadWriteOnce") || contains(list, "ReadOnlyMany") || contains(list, "ReadWriteMany") {
			mode.Report(rule.ConflictingFields, "is ReadWriteOncePod, which may not be combined with another mode")
		}
	}
}

func claimSpec(spec value) {
	accessModes(spec.Get("accessModes"))
	selector(spec.Get("selector"))
	size := spec.Get("resources").Get("requests").Entry("storage")
	if present(size) {
		positiveQuantity(size)
		if q, ok := quantity(size); ok && q.Sign() > 0 {
			resourceAmount("storage", size, false)
		}
	}
	dnsName.optional(spec.Get("storageClassName"))
	if class := spec.Get("volumeAttributesClassName"); class.Set() {
		dnsName.optional(class.Only(class.Gate("VolumeAttributesClass")))
	}
	enumIfSet(spec.Get("volumeMode"), "Filesystem", "Block")
	dataSources(spec.Get("dataSource"), spec.Get("dataSourceRef"))
}

func dataSources(old, ref value) {
	group, kind := old.Get("apiGroup").Str(), old.Get("kind").Str()
	// In a claim of its own, any other dataSource is dropped unless dataSourceRef is there too.
	usual := (group == "" && kind == "PersistentVolumeClaim") ||
		(group == "snapshot.storage.k8s.io" && kind == "VolumeSnapshot")
	if old.Set() && !usual && old.Judge().Kind == "PersistentVolumeClaim" {
		old.Unless(ref.SeenIn()).Report(rule.FieldDropped,
			"is silently dropped unless it is a PersistentVolumeClaim or a VolumeSnapshot; use dataSourceRef")
		old = old.Only(ref.SeenIn())
	}
	if namespace := ref.Get("namespace"); !namespace.Empty() {
		ref = ref.Only(namespace.SeenIn()) // Elsewhere the whole reference is dropped.
	}
	for _, source := range []value{old, ref} {
		if !source.Set() {
			continue
		}
		requiredFields(source, "name", "kind")
		dnsName.optional(source.Get("apiGroup").From(since.DataSourceGroupChecked))
		at := source.Get("kind")
		if source.Get("apiGroup").Empty() && !at.Empty() && at.Str() != "PersistentVolumeClaim" {
			at.Report(rule.InvalidValue, "is %s, but without an apiGroup it must be PersistentVolumeClaim", at)
		}
	}
	dnsLabel.optional(ref.Get("namespace"))
	if !old.Set() || !ref.Set() {
		return
	}
	forbidden(ref.Get("namespace"), "together with dataSource")
	for _, name := range []string{"apiGroup", "kind", "name"} {
		if a, b := old.Get(name), ref.Get(name); a.Str() != b.Str() || a.Set() != b.Set() {
			ref.Report(rule.ConflictingFields, "must be the same as dataSource")
		}
	}
}

func persistentVolume(v value) {
	spec := v.Get("spec")
	storageAnnotations(v)
	capacity := spec.Get("capacity")
	for name, amount := range capacity.Entries() {
		if name != "storage" {
			amount.Key().Report(rule.InvalidResources, "is not allowed: a volume's capacity is only storage")
		} else {
			positiveQuantity(amount)
			if amount.Readable() && !strings.HasPrefix(amount.Node().Text, "-") {
				resourceAmount(name, amount, false)
			}
		}
	}
	present(capacity.Entry("storage"))
	dnsName.optional(spec.Get("storageClassName"))
	enumIfSet(spec.Get("volumeMode"), "Filesystem", "Block")
	policy := spec.Get("persistentVolumeReclaimPolicy")
	enum(policy, "Retain", "Delete", "Recycle")
	if policy.Str() == "Recycle" {
		policy.Report(rule.DeprecatedField, "is Recycle, which is deprecated; use dynamic provisioning")
		if path.Clean(spec.Get("hostPath").Get("path").Str()) == "/" {
			policy.Report(rule.ConflictingFields, "may not be Recycle for the host's root directory")
		}
	}
	if class := spec.Get("volumeAttributesClassName"); class.Set() {
		dnsName.required(class)
		if !spec.Get("csi").Set() {
			forbidden(class, "unless the volume is a csi one")
		}
	}
	if affinity := spec.Get("nodeAffinity"); affinity.Set() && present(affinity.Get("required")) {
		nodeSelector(affinity.Get("required"), true)
	} else if spec.Get("local").Set() {
		presentWhen(affinity, "for a local volume")
	}
	volumeSpec(spec, v.Get("metadata").Get("name").Str())
}

// volumeSpec checks the access modes and the one source of a PersistentVolumeSpec.
func volumeSpec(spec value, owner string) {
	accessModes(spec.Get("accessModes"))
	first := ""
	for name, source := range spec.Fields() {
		switch name {
		case "accessModes", "capacity", "claimRef", "mountOptions", "nodeAffinity", "persistentVolumeReclaimPolicy",
			"storageClassName", "volumeAttributesClassName", "volumeMode":
			continue
		case "csi":
			csiVolume(source)
		case "local":
			if required(source.Get("path")) {
				noBacksteps(source.Get("path"))
			}
		default:
			storageSource(name, source, owner)
		}
		if first != "" && !hidesBehindFlex(first, name) && !hidesBehindFlex(name, first) {
			forbidden(source, "together with "+first+": a volume has one source")
		} else if first != "" {
			source.Key().Report(rule.SuspiciousValue, "and %s are both set, but a volume has one source", first)
		}
		first = name
	}
	if first == "" {
		spec.Report(rule.MissingField, "needs a volume source, such as csi, nfs or hostPath")
	}
}

// hidesBehindFlex picks the pairs of sources that servers fail to notice.
func hidesBehindFlex(flex, other string) bool {
	return flex == "flexVolume" && slices.Contains([]string{
		"hostPath", "gcePersistentDisk", "awsElasticBlockStore", "glusterfs",
		"flocker", "nfs", "rbd", "quobyte", "cephfs", "iscsi", "cinder", "fc",
	}, other)
}

func csiVolume(v value) {
	driverName(v.Get("driver"))
	required(v.Get("volumeHandle"))
	for name, ref := range v.Fields() {
		if !strings.HasSuffix(name, "SecretRef") || name == "nodeStageSecretRef" {
			continue
		}
		dnsLabel.required(ref.Get("name").Before(since.CSISecretNameRelaxed))
		dnsName.required(ref.Get("name").From(since.CSISecretNameRelaxed))
		dnsLabel.required(ref.Get("namespace"))
	}
}

func storageClass(v value) {
	provisioner := v.Get("provisioner")
	if required(provisioner) && !qualifiedName.fits(strings.ToLower(provisioner.Str())) {
		qualifiedName.check(provisioner)
	}
	driverParameters(v.Get("parameters"))
	enum(v.Get("reclaimPolicy"), "Delete", "Retain")
	enumIfSet(v.Get("volumeBindingMode"), "Immediate", "WaitForFirstConsumer")
	var terms seen
	for term := range v.Get("allowedTopologies").Items() {
		var keys seen
		for e := range term.Get("matchLabelExpressions").Items() {
			key := e.Get("key")
			labelKey.required(key)
			keys.unique(key)
			deprecatedNodeLabel(key, key.Str())
			required(e.Get("values"))
			uniqueItems(e.Get("values"))
		}
		required(term.Get("matchLabelExpressions"))
		terms.uniqueBy(string(term.Node().JSON()), term, "expressions")
	}
}

func driverParameters(v value) {
	maxItems(v, 512)
	size := 0
	for key, entry := range v.Entries() {
		size += len(key) + len(entry.Str())
		if key == "" {
			entry.Key().Report(rule.InvalidName, "has an empty key")
		}
	}
	if size > 256<<10 {
		v.Report(rule.TooLarge, "hold %d bytes, but may hold at most 256 KiB", size)
	}
}

func volumeAttributesClass(v value) {
	driverName(v.Get("driverName"))
	required(v.Get("parameters"))
	driverParameters(v.Get("parameters"))
}

func volumeAttachment(v value) {
	spec := v.Get("spec")
	driverName(spec.Get("attacher"))
	dnsName.required(spec.Get("nodeName"))
	source := spec.Get("source")
	exactlyOne(source, "persistentVolumeName", "inlineVolumeSpec")
	dnsName.check(source.Get("persistentVolumeName"))
	if inline := source.Get("inlineVolumeSpec"); inline.Set() {
		const when = "in an inline volume"
		volumeSpec(inline, "")
		presentWhen(inline.Get("csi"), when)
		forbidden(inline.Get("claimRef"), when)
		forbidden(inline.Get("nodeAffinity"), when)
		mustBeEmpty(inline.Get("capacity"), when)
		mustBeEmpty(inline.Get("storageClassName"), when)
		enum(inline.Get("persistentVolumeReclaimPolicy"), "Retain")
		enumIfSet(inline.Get("volumeMode"), "Filesystem")
	}
}

func csiDriver(v value) {
	spec := v.Get("spec")
	maxLength(v.Get("metadata").Get("name").Before(since.LongDriverName), 63)
	enumIfSet(spec.Get("fsGroupPolicy"), "ReadWriteOnceWithFSType", "File", "None")
	atLeast(spec.Get("nodeAllocatableUpdatePeriodSeconds"), 10)
	for mode := range spec.Get("volumeLifecycleModes").Items() {
		enumIfSet(mode, "Persistent", "Ephemeral")
	}
	var audiences seen
	for request := range spec.Get("tokenRequests").Items() {
		audiences.uniqueBy(request.Get("audience").Str(), request, "audience")
		between(request.Get("expirationSeconds"), 600, 1<<32)
	}
}

func csiNode(v value) {
	var names seen
	for driver := range v.Get("spec").Get("drivers").Items() {
		driverName(driver.Get("name"))
		names.unique(driver.Get("name"))
		required(driver.Get("nodeID"))
		maxLength(driver.Get("nodeID").Before(since.LongNodeID), 192)
		maxLength(driver.Get("nodeID").From(since.LongNodeID), 256)
		notNegative(driver.Get("allocatable"), "count")
		uniqueItems(driver.Get("topologyKeys"))
		for key := range driver.Get("topologyKeys").Items() {
			labelKey.check(key)
		}
	}
}

func csiStorageCapacity(v value) {
	selector(v.Get("nodeTopology"))
	dnsName.required(v.Get("storageClassName"))
	notNegativeQuantity(v.Get("capacity"))
}
