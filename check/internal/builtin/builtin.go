// Package builtin holds the rules for built-in kinds, a topic to a file.
//
// A function is written for a type and serves every kind that holds it: container
// serves all workloads. It reads an absent field as the server's default.
// What the rules say was learned from real servers; see docs/accuracy.md.
package builtin

import (
	"context"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

type value = judge.Value

// Check applies the rules to an object whose nodes the shape walk has marked.
func Check(ctx context.Context, v value, api *catalog.API) {
	if api.Kind == "CustomResourceDefinition" {
		customResourceDefinition(ctx, v)
	} else if rules := rulesFor(api.Kind); rules != nil {
		rules(v)
	}
	if !strings.HasSuffix(api.Kind, "Review") { // A review is a question to the server, and has no name.
		Metadata(v, api.Kind, api.Namespaced)
	}
}

// Covers reports whether a kind has rules of its own.
func Covers(kind string) bool { return kind == "CustomResourceDefinition" || rulesFor(kind) != nil }

func rulesFor(kind string) func(value) {
	switch kind {
	case "Pod":
		return podObject
	case "PodTemplate":
		return func(v value) { podTemplate(v.Get("template")) }
	case "Deployment":
		return deployment
	case "ReplicaSet":
		return replicaSet
	case "DaemonSet":
		return daemonSet
	case "StatefulSet":
		return statefulSet
	case "ReplicationController":
		return replicationController
	case "ControllerRevision":
		return controllerRevision
	case "Job":
		return job
	case "CronJob":
		return cronJob
	case "Service":
		return service
	case "Endpoints":
		return endpoints
	case "EndpointSlice":
		return endpointSlice
	case "Ingress":
		return ingress
	case "IngressClass":
		return ingressClass
	case "NetworkPolicy":
		return networkPolicy
	case "IPAddress":
		return ipAddressObject
	case "ServiceCIDR":
		return serviceCIDR
	case "ConfigMap":
		return configMap
	case "Secret":
		return secret
	case "ServiceAccount":
		return serviceAccount
	case "Namespace":
		return namespace
	case "Node":
		return node
	case "Event":
		return event
	case "Binding":
		return binding
	case "Lease":
		return lease
	case "PriorityClass":
		return priorityClass
	case "RuntimeClass":
		return runtimeClass
	case "CertificateSigningRequest":
		return certificateSigningRequest
	case "PersistentVolume":
		return persistentVolume
	case "PersistentVolumeClaim":
		return persistentVolumeClaim
	case "StorageClass":
		return storageClass
	case "VolumeAttributesClass":
		return volumeAttributesClass
	case "VolumeAttachment":
		return volumeAttachment
	case "CSIDriver":
		return csiDriver
	case "CSINode":
		return csiNode
	case "CSIStorageCapacity":
		return csiStorageCapacity
	case "Role", "ClusterRole":
		return role
	case "RoleBinding", "ClusterRoleBinding":
		return roleBinding
	case "HorizontalPodAutoscaler":
		return autoscaler
	case "ResourceQuota":
		return resourceQuota
	case "LimitRange":
		return limitRange
	case "PodDisruptionBudget":
		return disruptionBudget
	case "PodSecurityPolicy":
		return podSecurityPolicy
	case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		return webhookConfiguration
	case "ValidatingAdmissionPolicy", "MutatingAdmissionPolicy":
		return admissionPolicy
	case "ValidatingAdmissionPolicyBinding", "MutatingAdmissionPolicyBinding":
		return admissionPolicyBinding
	case "APIService":
		return apiService
	case "FlowSchema":
		return flowSchema
	case "PriorityLevelConfiguration":
		return priorityLevel
	case "ResourceClaim":
		return func(v value) { deviceClaim(v.Get("spec").Get("devices")) }
	case "ResourceClaimTemplate":
		return resourceClaimTemplate
	case "SubjectAccessReview", "LocalSubjectAccessReview", "SelfSubjectAccessReview":
		return accessReview
	case "SelfSubjectRulesReview":
		return func(v value) { required(v.Get("spec").Get("namespace")) }
	case "TokenReview":
		return func(v value) { required(v.Get("spec").Get("token")) }
	case "DeviceClass":
		return deviceClass
	}
	return rareRulesFor(kind)
}

// rareRulesFor has the kinds that are off by default, or that only the control plane and its drivers write.
func rareRulesFor(kind string) func(value) {
	switch kind {
	case "ResourceSlice":
		return resourceSlice
	case "DeviceTaintRule":
		return deviceTaintRule
	case "ClusterTrustBundle":
		return trustBundle
	case "PodCertificateRequest":
		return podCertificateRequest
	case "LeaseCandidate":
		return leaseCandidate
	case "StorageVersion":
		return storageVersion
	case "StorageVersionMigration":
		return storageMigration
	case "ResourceClass":
		return resourceClass
	case "PodSchedulingContext":
		return schedulingContext
	case "ResourceClaimParameters":
		return claimParameters
	case "ResourceClassParameters":
		return classParameters
	case "ClusterCIDR":
		return clusterCIDR
	case "PodPreset":
		return podPreset
	case "AuditSink":
		return auditSink
	}
	return nil
}
