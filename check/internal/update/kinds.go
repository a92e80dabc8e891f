package update

import (
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubelore/kubelore/check/internal/stored"
)

// kind is what is known about changing the objects of one kind, in any of its API versions.
type kind struct {
	typ     reflect.Type
	reads   []string // the rules see nothing else
	rules   func(object field)
	created func(object stored.Map) // adds what a server does to a new object, beyond its defaults
	wayOut  string
}

func kindNamed(name string) *kind {
	if k := kinds()[name]; k != nil {
		return k
	}
	return kinds()[""]
}

func newKind[T any](reads string, rules func(field), wayOut string) *kind {
	return &kind{typ: reflect.TypeFor[T](), reads: strings.Fields(reads), rules: rules, wayOut: wayOut}
}

// withFixed is a kind in which some fields never change, and all others may.
func withFixed[T any](paths, wayOut string) *kind {
	return newKind[T](paths, func(object field) {
		for path := range strings.FieldsSeq(paths) {
			f := object
			for step := range strings.SplitSeq(path, ".") {
				f = f.entry(step)
			}
			f.fixed()
		}
	}, wayOut)
}

// plain stands for the kinds whose rules need neither defaults nor types.
type plain = metav1.PartialObjectMetadata

const (
	recreatePods = "Keep the old value, or delete the object and create it again, which stops all its Pods at once. " +
		"A copy under a new name can take over without a gap."
	recreateSet = "Keep the old value, or delete the StatefulSet with --cascade=orphan and create it again. " +
		"Its Pods and claims then stay, and claims that exist keep their old settings."
	recreateJob = "Give the Job a new name, or delete it first, which stops its Pods and loses their logs. " +
		"Either way it runs again."
	recreatePod     = "Keep the old value, or delete the Pod and create it again, which loses its emptyDir volumes."
	recreateService = "Keep the old value, or delete the Service and create it again, " +
		"which gives up its address, its node ports and its load balancer."
	recreateData = "Use a new name, or delete the object and create it again. " +
		"Running Pods keep what they have read until they restart."
	recreateClaim = "Keep the old value, or copy the data to a new claim. " +
		"Deleting this one deletes its data, unless its volume's reclaim policy is Retain."
	recreateVolume = "Keep the old value, or make a new volume. " +
		"Deleting this one can delete its data, unless its reclaim policy is Retain."
	recreateClass = "Use a new name, or delete the class and create it again. What was made from it stays as it is."
	recreateGrant = "Use a new name, or delete the binding and create it again. Its subjects have no access in between."
	recreateCRD   = "Keep the old value. Deleting a CRD deletes every resource of its kind."
)

var kindsOnce struct {
	sync.Once
	table map[string]*kind
}

// kinds is built on first use, since the rules look kinds up in it.
func kinds() map[string]*kind {
	kindsOnce.Do(func() { kindsOnce.table = kindTable() })
	return kindsOnce.table
}

func kindTable() map[string]*kind {
	const volumes = " spec.template.spec.volumes"
	table := map[string]*kind{
		"": newKind[plain]("", nil, ""),

		"Pod":         newKind[corev1.Pod]("spec metadata.labels metadata.annotations", pod, recreatePod),
		"Deployment":  newKind[appsv1.Deployment]("spec.selector spec.strategy"+volumes, deployment, recreatePods),
		"DaemonSet":   newKind[appsv1.DaemonSet]("spec.selector"+volumes, selectingWorkload, recreatePods),
		"ReplicaSet":  newKind[appsv1.ReplicaSet]("spec.selector"+volumes, selectingWorkload, recreatePods),
		"StatefulSet": newKind[appsv1.StatefulSet](statefulSetFields+volumes, statefulSet, recreateSet),
		"Job":         newKind[batchv1.Job]("spec status.startTime", job, recreateJob),
		"CronJob":     newKind[batchv1.CronJob]("spec.jobTemplate.spec.template.spec.volumes", cronJob, ""),
		"PodTemplate": newKind[corev1.PodTemplate]("template.spec.volumes", podTemplate, ""),
		"ReplicationController": newKind[corev1.ReplicationController](
			"spec.selector spec.template.metadata.labels"+volumes, replicationController, recreatePods),
		"ControllerRevision":  withFixed[plain]("data", ""),
		"PodDisruptionBudget": newKind[plain]("spec", disruptionBudget, ""),

		"Service":       newKind[corev1.Service](serviceFields, service, recreateService),
		"EndpointSlice": withFixed[plain]("addressType", ""),
		"IngressClass":  withFixed[plain]("spec.controller", recreateClass),
		"IPAddress":     withFixed[networkingv1.IPAddress]("spec.parentRef", ""),
		"ServiceCIDR":   newKind[networkingv1.ServiceCIDR]("spec", serviceCIDR, ""),

		"ConfigMap": newKind[corev1.ConfigMap]("immutable data binaryData", configMap, recreateData),
		"Secret":    newKind[corev1.Secret]("immutable type data stringData", secretObject, recreateData),

		"PersistentVolumeClaim": newKind[corev1.PersistentVolumeClaim](
			"spec status metadata.annotations", claim, recreateClaim),
		"PersistentVolume": newKind[corev1.PersistentVolume]("spec", volume, recreateVolume),
		"StorageClass": withFixed[storagev1.StorageClass](
			"provisioner parameters reclaimPolicy volumeBindingMode", recreateClass),
		"VolumeAttributesClass": withFixed[storagev1.VolumeAttributesClass]("driverName parameters", recreateClass),
		"VolumeAttachment":      withFixed[storagev1.VolumeAttachment]("spec", ""),
		"CSIStorageCapacity":    withFixed[storagev1.CSIStorageCapacity]("nodeTopology storageClassName", ""),
		"CSIDriver":             newKind[storagev1.CSIDriver]("spec", csiDriver, ""),
		"CSINode":               newKind[storagev1.CSINode]("spec", csiNode, ""),

		"RoleBinding":        withFixed[rbacv1.RoleBinding]("roleRef", recreateGrant),
		"ClusterRoleBinding": withFixed[rbacv1.ClusterRoleBinding]("roleRef", recreateGrant),
		"PriorityClass":      withFixed[schedulingv1.PriorityClass]("value preemptionPolicy", recreateClass),
		"RuntimeClass":       withFixed[plain]("handler spec.runtimeHandler", recreateClass),
		"ResourceQuota":      newKind[corev1.ResourceQuota]("spec.scopes", quota, ""),
		"Node":               newKind[corev1.Node]("spec", node, ""),
		"Event":              newKind[eventsv1.Event](eventFields, event, ""),
		"ClusterTrustBundle": withFixed[plain]("spec.signerName", ""),
		"LeaseCandidate":     withFixed[plain]("spec.leaseName", ""),

		"ResourceClaim":         withFixed[resourcev1.ResourceClaim]("spec", ""),
		"ResourceClaimTemplate": withFixed[resourcev1.ResourceClaimTemplate]("spec", ""),
		"ResourceSlice":         withFixed[plain]("spec.driver spec.nodeName spec.pool.name", ""),

		"CustomResourceDefinition": newKind[plain](
			"spec.scope spec.names.kind spec.version spec.versions status.storedVersions", definition, recreateCRD),
	}
	table["Job"].created, table["Pod"].created, table["Service"].created = jobCreated, stored.PodCreated, serviceCreated
	return table
}
