package stored

import (
	"encoding/base64"
	"maps"
	"strings"
)

// constants are the defaults that depend on nothing, by Go type. Those that no update rule can see are in admitted.go.
var constants = map[string]Map{
	"PodSpec": {
		"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": "default-scheduler",
		"securityContext": Map{}, "terminationGracePeriodSeconds": int64(30),
	},
	"Container":         {"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"},
	"ContainerPort":     {"protocol": "TCP"},
	"ServicePort":       {"protocol": "TCP"},
	"EndpointPort":      {"protocol": "TCP"},
	"NetworkPolicyPort": {"protocol": "TCP"},
	"Probe": {
		"timeoutSeconds": int64(1), "periodSeconds": int64(10), "successThreshold": int64(1), "failureThreshold": int64(3),
	},
	"HTTPGetAction":       {"path": "/", "scheme": "HTTP"},
	"GRPCAction":          {"service": ""},
	"ObjectFieldSelector": {"apiVersion": "v1"},
	"FileKeySelector":     {"optional": false},

	"SecretVolumeSource":            {"defaultMode": int64(0o644)},
	"ConfigMapVolumeSource":         {"defaultMode": int64(0o644)},
	"DownwardAPIVolumeSource":       {"defaultMode": int64(0o644)},
	"ProjectedVolumeSource":         {"defaultMode": int64(0o644)},
	"ServiceAccountTokenProjection": {"expirationSeconds": int64(3600)},
	"HostPathVolumeSource":          {"type": ""},
	"ISCSIVolumeSource":             {"iscsiInterface": "default"},
	"ISCSIPersistentVolumeSource":   {"iscsiInterface": "default"},
	"RBDVolumeSource":               {"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"},
	"RBDPersistentVolumeSource":     {"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"},
	"ScaleIOVolumeSource":           {"storageMode": "ThinProvisioned", "fsType": "xfs"},
	"ScaleIOPersistentVolumeSource": {"storageMode": "ThinProvisioned", "fsType": "xfs"},
	"AzureDiskVolumeSource":         {"cachingMode": "ReadWrite", "fsType": "ext4", "readOnly": false, "kind": "Shared"},

	"PersistentVolumeClaim":       {"spec": Map{}, "status": Map{}},
	"PersistentVolumeClaimSpec":   {"volumeMode": "Filesystem"},
	"PersistentVolumeClaimStatus": {"phase": "Pending"},
	"PersistentVolumeSpec":        {"volumeMode": "Filesystem"},
	"StorageClass":                {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
	"CSIDriver":                   {"spec": Map{}},
	"CSIDriverSpec": {
		"attachRequired": true, "podInfoOnMount": false, "storageCapacity": false,
		"fsGroupPolicy": "ReadWriteOnceWithFSType", "volumeLifecycleModes": []any{"Persistent"},
	},

	"DeploymentSpec": {"strategy": Map{}},
	"StatefulSetSpec": {
		"podManagementPolicy": "OrderedReady", "revisionHistoryLimit": int64(10), "updateStrategy": Map{},
	},
	"JobSpec":                                {"completionMode": "NonIndexed"},
	"PodFailurePolicyOnPodConditionsPattern": {"status": "True"},

	"Secret":        {"type": "Opaque"},
	"ServiceSpec":   {"type": "ClusterIP"},
	"PriorityClass": {"preemptionPolicy": "PreemptLowerPriority"},
	"RoleRef":       {"apiGroup": "rbac.authorization.k8s.io"},

	"DeviceToleration": {"operator": "Equal"},
}

// setDefaults fills in a struct, whose fields are not decoded yet. It changes nothing that lies below them.
func setDefaults(m Map, typeName string) {
	for name, value := range constants[typeName] {
		fill(m, name, value)
	}
	switch typeName {
	case "PodSpec":
		fill(m, "serviceAccountName", m["serviceAccount"])
		delete(m, "serviceAccount")
		fill(m, "serviceAccount", m["serviceAccountName"])
	case "Container":
		fill(m, "imagePullPolicy", pullPolicy(AsText(m["image"])))
	case "ImageVolumeSource":
		fill(m, "pullPolicy", pullPolicy(AsText(m["reference"])))
	case "Volume":
		if len(m) == 1 {
			m["emptyDir"] = Map{}
		}
	case "PersistentVolumeClaim":
		delete(m, "apiVersion") // A StatefulSet's claim templates lose both.
		delete(m, "kind")
	case "DeploymentStrategy":
		fill(m, "type", "RollingUpdate")
		if m["type"] == "RollingUpdate" {
			fill(m, "rollingUpdate", Map{})
		}
	case "StatefulSetUpdateStrategy":
		if m["type"] == nil {
			m["type"] = "RollingUpdate"
			fill(m, "rollingUpdate", Map{})
		}
	case "ReplicationControllerSpec":
		fill(m, "selector", Get(m, "template", "metadata", "labels"))
	case "JobSpec":
		if m["parallelism"] == nil {
			fill(m, "completions", int64(1))
			m["parallelism"] = int64(1)
		}
	case "Secret":
		moveStringData(m)
	case "ExactDeviceRequest", "DeviceSubRequest":
		fill(m, "allocationMode", "ExactCount")
		if m["allocationMode"] == "ExactCount" {
			fill(m, "count", int64(1))
		}
	}
}

func fill(m Map, name string, value any) {
	if m != nil && m[name] == nil && value != nil {
		m[name] = value
	}
}

func pullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":")
	repository := strings.TrimSuffix(name, ":"+tag)
	if _, path, hasHost := strings.Cut(repository, "/"); hasHost {
		repository = path
	}
	readable := repository != "" && !strings.ContainsFunc(repository, func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789._-/", r)
	})
	if readable && (tag == "latest" || (!hasTag && !hasDigest)) {
		return "Always"
	}
	return "IfNotPresent"
}

// moveStringData writes stringData into data. A server keeps only the latter.
func moveStringData(secret Map) {
	data := Map{}
	maps.Copy(data, AsMap(secret["data"]))
	for key, text := range AsMap(secret["stringData"]) {
		data[key] = base64.StdEncoding.EncodeToString([]byte(AsText(text)))
	}
	secret["data"] = data
	delete(secret, "stringData")
}
