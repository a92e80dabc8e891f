package stored

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Object is one of any kind.
type Object interface {
	runtime.Object
	metav1.Object
}

// Admitted returns an object of a built-in kind as validating admission sees it: after defaults, and after what a server
// does to a new object. Where the server would choose a value, it has a stand-in. A kind whose defaults are not known is
// returned as it was written. The error says that the object does not fit its type.
func Admitted(written Map, apiVersion, kind string) (Object, error) {
	object := newTyped(apiVersion, kind)
	if object == nil {
		return &unstructured.Unstructured{Object: written}, nil
	}
	complete := Complete(written, reflect.TypeOf(object).Elem())
	complete["apiVersion"], complete["kind"] = apiVersion, kind
	if kind == "Pod" {
		PodCreated(complete)
		for _, constraint := range AsList(Get(complete, "spec", "topologySpreadConstraints")) {
			mergeLabelKeys(complete, constraint)
		}
	}
	for _, name := range []string{"completionMode", "completions", "parallelism"} { // A Job gets these, and its template does not.
		if Get(written, "spec", "jobTemplate", "spec", name) == nil {
			delete(AsMap(Get(complete, "spec", "jobTemplate", "spec")), name)
		}
	}
	data, err := json.Marshal(complete)
	if err == nil {
		err = json.Unmarshal(data, object)
	}
	if err != nil {
		return nil, err
	}
	completeWorkload(object)
	completeOther(object)
	return object, nil
}

// Stamp adds what a server writes into the metadata of every new object.
func Stamp(object Object) {
	if object.GetName() == "" {
		object.SetName(object.GetGenerateName() + "bcdfg")
	}
	if object.GetUID() == "" {
		object.SetUID(standInUID)
		object.SetCreationTimestamp(metav1.NewTime(time.Unix(0, 0).UTC()))
	}
}

const standInUID = "00000000-0000-4000-8000-000000000000"

func newTyped(apiVersion, kind string) Object {
	return map[string]Object{
		"v1 Pod": &corev1.Pod{}, "v1 PodTemplate": &corev1.PodTemplate{}, "v1 ReplicationController": &corev1.ReplicationController{},
		"v1 Service": &corev1.Service{}, "v1 ServiceAccount": &corev1.ServiceAccount{},
		"v1 ConfigMap": &corev1.ConfigMap{}, "v1 Secret": &corev1.Secret{}, "v1 Namespace": &corev1.Namespace{},
		"v1 PersistentVolume": &corev1.PersistentVolume{}, "v1 PersistentVolumeClaim": &corev1.PersistentVolumeClaim{},
		"v1 LimitRange": &corev1.LimitRange{}, "v1 ResourceQuota": &corev1.ResourceQuota{},

		"apps/v1 Deployment": &appsv1.Deployment{}, "apps/v1 StatefulSet": &appsv1.StatefulSet{},
		"apps/v1 DaemonSet": &appsv1.DaemonSet{}, "apps/v1 ReplicaSet": &appsv1.ReplicaSet{},
		"batch/v1 Job": &batchv1.Job{}, "batch/v1 CronJob": &batchv1.CronJob{},

		"autoscaling/v1 HorizontalPodAutoscaler": &autoscalingv1.HorizontalPodAutoscaler{},
		"autoscaling/v2 HorizontalPodAutoscaler": &autoscalingv2.HorizontalPodAutoscaler{},
		"policy/v1 PodDisruptionBudget":          &policyv1.PodDisruptionBudget{},
		"networking.k8s.io/v1 Ingress":           &networkingv1.Ingress{},
		"networking.k8s.io/v1 IngressClass":      &networkingv1.IngressClass{},
		"networking.k8s.io/v1 NetworkPolicy":     &networkingv1.NetworkPolicy{},
		"discovery.k8s.io/v1 EndpointSlice":      &discoveryv1.EndpointSlice{},
		"scheduling.k8s.io/v1 PriorityClass":     &schedulingv1.PriorityClass{},
		"storage.k8s.io/v1 StorageClass":         &storagev1.StorageClass{},
		"storage.k8s.io/v1 CSIDriver":            &storagev1.CSIDriver{},

		"rbac.authorization.k8s.io/v1 Role":               &rbacv1.Role{},
		"rbac.authorization.k8s.io/v1 ClusterRole":        &rbacv1.ClusterRole{},
		"rbac.authorization.k8s.io/v1 RoleBinding":        &rbacv1.RoleBinding{},
		"rbac.authorization.k8s.io/v1 ClusterRoleBinding": &rbacv1.ClusterRoleBinding{},
	}[apiVersion+" "+kind]
}

// unlessSet gives an optional field its default, and returns the field.
func unlessSet[T any](field **T, value T) *T {
	if *field == nil {
		*field = &value
	}
	return *field
}

func completeWorkload(object Object) {
	switch o := object.(type) {
	case *corev1.Pod:
		o.Status = corev1.PodStatus{Phase: corev1.PodPending}
		copyProfiles(o)
	case *corev1.ReplicationController:
		unlessSet(&o.Spec.Replicas, 1)
		if len(o.Labels) == 0 && o.Spec.Template != nil {
			o.Labels = o.Spec.Template.Labels
		}
	case *appsv1.ReplicaSet:
		unlessSet(&o.Spec.Replicas, 1)
	case *appsv1.Deployment:
		unlessSet(&o.Spec.Replicas, 1)
		unlessSet(&o.Spec.RevisionHistoryLimit, 10)
		unlessSet(&o.Spec.ProgressDeadlineSeconds, 600)
		if rolling := o.Spec.Strategy.RollingUpdate; rolling != nil {
			unlessSet(&rolling.MaxUnavailable, intstr.FromString("25%"))
			unlessSet(&rolling.MaxSurge, intstr.FromString("25%"))
		}
	case *appsv1.StatefulSet:
		completeStatefulSet(&o.Spec)
	case *appsv1.DaemonSet:
		unlessSet(&o.Spec.RevisionHistoryLimit, 10)
		strategy := &o.Spec.UpdateStrategy
		strategy.Type = cmp.Or(strategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
		if strategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
			rolling := unlessSet(&strategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
			unlessSet(&rolling.MaxUnavailable, intstr.FromInt32(1))
			unlessSet(&rolling.MaxSurge, intstr.FromInt32(0))
		}
		metav1.SetMetaDataAnnotation(&o.ObjectMeta, appsv1.DeprecatedTemplateGeneration, "1")
	case *batchv1.Job:
		completeJob(o)
	case *batchv1.CronJob:
		o.Spec.ConcurrencyPolicy = cmp.Or(o.Spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
		unlessSet(&o.Spec.Suspend, false)
		unlessSet(&o.Spec.SuccessfulJobsHistoryLimit, 3)
		unlessSet(&o.Spec.FailedJobsHistoryLimit, 1)
	case *corev1.PodTemplate, *policyv1.PodDisruptionBudget, *networkingv1.Ingress, *networkingv1.IngressClass,
		*networkingv1.NetworkPolicy, *discoveryv1.EndpointSlice, *schedulingv1.PriorityClass:
	default:
		return
	}
	object.SetGeneration(max(object.GetGeneration(), 1))
}

// copyProfiles gives each container the AppArmor profile that an annotation names, unless it has that already.
func copyProfiles(pod *corev1.Pod) {
	for _, list := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range list {
			name := pod.Annotations[corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix+list[i].Name]
			profile := corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeUnconfined}
			if local, isLocal := strings.CutPrefix(name, corev1.DeprecatedAppArmorBetaProfileNamePrefix); isLocal {
				profile = corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeLocalhost, LocalhostProfile: &local}
			} else if name == corev1.DeprecatedAppArmorBetaProfileRuntimeDefault {
				profile.Type = corev1.AppArmorProfileTypeRuntimeDefault
			}
			if name != "" && pod.Spec.SecurityContext != nil && !reflect.DeepEqual(pod.Spec.SecurityContext.AppArmorProfile, &profile) {
				unlessSet(&unlessSet(&list[i].SecurityContext, corev1.SecurityContext{}).AppArmorProfile, profile)
			}
		}
	}
}

func completeStatefulSet(spec *appsv1.StatefulSetSpec) {
	unlessSet(&spec.Replicas, 1)
	retention := unlessSet(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
	retention.WhenDeleted = cmp.Or(retention.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	retention.WhenScaled = cmp.Or(retention.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	if rolling := spec.UpdateStrategy.RollingUpdate; rolling != nil {
		unlessSet(&rolling.Partition, 0)
	}
	for i := range spec.VolumeClaimTemplates {
		spec.VolumeClaimTemplates[i].TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"}
	}
}

func completeJob(job *batchv1.Job) {
	spec := &job.Spec
	unlessSet(&spec.Suspend, false)
	if spec.BackoffLimitPerIndex != nil {
		unlessSet(&spec.BackoffLimit, 1<<31-1)
	}
	unlessSet(&spec.BackoffLimit, 6)
	if spec.PodFailurePolicy != nil {
		unlessSet(&spec.PodReplacementPolicy, batchv1.Failed)
	}
	unlessSet(&spec.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	inherits := len(job.Labels) == 0
	if !*unlessSet(&spec.ManualSelector, false) && job.UID == "" {
		for key, value := range map[string]string{
			batchv1.JobNameLabel: job.Name, "job-name": job.Name, batchv1.ControllerUidLabel: standInUID, "controller-uid": standInUID,
		} {
			metav1.SetMetaDataLabel(&spec.Template.ObjectMeta, key, value)
		}
		spec.Selector = metav1.AddLabelToSelector(unlessSet(&spec.Selector, metav1.LabelSelector{}), batchv1.ControllerUidLabel, standInUID)
	}
	if inherits {
		job.Labels = maps.Clone(spec.Template.Labels)
	}
}

func completeOther(object Object) {
	switch o := object.(type) {
	case *corev1.Service:
		completeService(&o.Spec)
	case *corev1.Namespace:
		metav1.SetMetaDataLabel(&o.ObjectMeta, corev1.LabelMetadataName, o.Name)
		o.Status = corev1.NamespaceStatus{Phase: corev1.NamespaceActive}
		if !slices.Contains(o.Spec.Finalizers, corev1.FinalizerKubernetes) {
			o.Spec.Finalizers = append(o.Spec.Finalizers, corev1.FinalizerKubernetes)
		}
	case *corev1.PersistentVolume:
		o.Spec.PersistentVolumeReclaimPolicy = cmp.Or(o.Spec.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
		o.Status.Phase = cmp.Or(o.Status.Phase, corev1.VolumePending)
		addFinalizer(o, "kubernetes.io/pv-protection")
	case *corev1.PersistentVolumeClaim:
		addFinalizer(o, "kubernetes.io/pvc-protection")
		if from := o.Spec.DataSource; from != nil {
			unlessSet(&o.Spec.DataSourceRef, corev1.TypedObjectReference{APIGroup: from.APIGroup, Kind: from.Kind, Name: from.Name})
		} else if from := o.Spec.DataSourceRef; from != nil && from.Namespace == nil {
			o.Spec.DataSource = &corev1.TypedLocalObjectReference{APIGroup: from.APIGroup, Kind: from.Kind, Name: from.Name}
		}
	case *storagev1.CSIDriver:
		unlessSet(&o.Spec.RequiresRepublish, false)
		unlessSet(&o.Spec.SELinuxMount, false)
	case *autoscalingv1.HorizontalPodAutoscaler:
		unlessSet(&o.Spec.MinReplicas, 1)
	case *autoscalingv2.HorizontalPodAutoscaler:
		completeAutoscaler(&o.Spec)
	case *networkingv1.NetworkPolicy:
		if len(o.Spec.PolicyTypes) == 0 {
			o.Spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress}[:1+min(len(o.Spec.Egress), 1)]
		}
	case *rbacv1.RoleBinding:
		completeSubjects(o.Subjects)
	case *rbacv1.ClusterRoleBinding:
		completeSubjects(o.Subjects)
	case *corev1.LimitRange:
		for i := range o.Spec.Limits {
			if limit := &o.Spec.Limits[i]; limit.Type == corev1.LimitTypeContainer {
				limit.Default = overlaid(limit.Max, limit.Default)
				limit.DefaultRequest = overlaid(limit.Min, limit.Default, limit.DefaultRequest)
			}
		}
	}
}

func overlaid(lists ...corev1.ResourceList) corev1.ResourceList {
	all := corev1.ResourceList{}
	for _, list := range lists {
		maps.Copy(all, list)
	}
	return all
}

func addFinalizer(object Object, name string) {
	if !slices.Contains(object.GetFinalizers(), name) {
		object.SetFinalizers(append(object.GetFinalizers(), name))
	}
}

func completeSubjects(subjects []rbacv1.Subject) {
	for i := range subjects {
		if s := &subjects[i]; s.Kind != rbacv1.ServiceAccountKind {
			s.APIGroup = cmp.Or(s.APIGroup, rbacv1.GroupName)
		}
	}
}

func completeService(spec *corev1.ServiceSpec) {
	spec.SessionAffinity = cmp.Or(spec.SessionAffinity, corev1.ServiceAffinityNone)
	if spec.SessionAffinity == corev1.ServiceAffinityClientIP {
		config := unlessSet(&spec.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		unlessSet(&unlessSet(&config.ClientIP, corev1.ClientIPConfig{}).TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	} else {
		spec.SessionAffinityConfig = nil
	}
	onNodes := spec.Type == corev1.ServiceTypeNodePort ||
		spec.Type == corev1.ServiceTypeLoadBalancer && *unlessSet(&spec.AllocateLoadBalancerNodePorts, true)
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.TargetPort.IntVal == 0 && port.TargetPort.StrVal == "" {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
		if onNodes {
			port.NodePort = cmp.Or(port.NodePort, 30000+int32(i))
		}
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	if spec.Type != corev1.ServiceTypeClusterIP || len(spec.ExternalIPs) > 0 {
		spec.ExternalTrafficPolicy = cmp.Or(spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		spec.HealthCheckNodePort = cmp.Or(spec.HealthCheckNodePort, 32000)
	}
	unlessSet(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	if len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{cmp.Or(spec.ClusterIP, "10.0.0.10")}
	}
	spec.ClusterIP = spec.ClusterIPs[0]
	families := []corev1.IPFamily{corev1.IPv4Protocol}
	if spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0 &&
		*unlessSet(&spec.IPFamilyPolicy, corev1.IPFamilyPolicyRequireDualStack) != corev1.IPFamilyPolicySingleStack {
		families = append(families, corev1.IPv6Protocol)
	}
	unlessSet(&spec.IPFamilyPolicy, corev1.IPFamilyPolicySingleStack)
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = families
	}
}

func completeAutoscaler(spec *autoscalingv2.HorizontalPodAutoscalerSpec) {
	unlessSet(&spec.MinReplicas, 1)
	if len(spec.Metrics) == 0 {
		target := autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: new(int32(80))}
		spec.Metrics = []autoscalingv2.MetricSpec{{
			Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{Name: corev1.ResourceCPU, Target: target},
		}}
	}
	if spec.Behavior == nil {
		return
	}
	complete := func(field **autoscalingv2.HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) *autoscalingv2.HPAScalingRules {
		rules := unlessSet(field, autoscalingv2.HPAScalingRules{})
		unlessSet(&rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
		if rules.Policies == nil {
			rules.Policies = policies
		}
		return rules
	}
	double := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15}
	fourMore := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15}
	unlessSet(&complete(&spec.Behavior.ScaleUp, fourMore, double).StabilizationWindowSeconds, 0)
	complete(&spec.Behavior.ScaleDown, double)
}
