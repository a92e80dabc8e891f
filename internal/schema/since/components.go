package since

import "github.com/kubelore/kubelore/finding"

// ComponentAPI is a version of the files that configure a component of Kubernetes, and the release that no longer reads it.
type ComponentAPI struct {
	APIVersion, Kind string // any kind, if that is ""
	Reader           string
	Removed          finding.Release
	Instead          string
}

// ComponentAPIs are from the notes of the release that removed each. The older forms of AdmissionConfiguration and
// EncryptionConfiguration are deprecated, and the linked library still reads them.
var ComponentAPIs = []ComponentAPI{
	{"kubeletconfig/v1alpha1", "", "the kubelet", 10, "kubelet.config.k8s.io/v1beta1"},
	{"componentconfig/v1alpha1", "KubeSchedulerConfiguration", "the scheduler", 13, "kubescheduler.config.k8s.io/v1alpha1"},
	{"kubescheduler.config.k8s.io/v1alpha1", "", "the scheduler", 19, "kubescheduler.config.k8s.io/v1beta1"},
	{"kubescheduler.config.k8s.io/v1alpha2", "", "the scheduler", 19, "kubescheduler.config.k8s.io/v1beta1"},
	{"kubescheduler.config.k8s.io/v1beta1", "", "the scheduler", 23, "kubescheduler.config.k8s.io/v1beta3"},
	{"kubescheduler.config.k8s.io/v1beta2", "", "the scheduler", 28, "kubescheduler.config.k8s.io/v1"},
	{"kubescheduler.config.k8s.io/v1beta3", "", "the scheduler", 29, "kubescheduler.config.k8s.io/v1"},
	{"kubeadm.k8s.io/v1alpha1", "", "kubeadm", 12, "kubeadm.k8s.io/v1alpha3"},
	{"kubeadm.k8s.io/v1alpha3", "", "kubeadm", 14, "kubeadm.k8s.io/v1beta1"},
	{"kubeadm.k8s.io/v1beta1", "", "kubeadm", 22, "kubeadm.k8s.io/v1beta3"},
	{"kubeadm.k8s.io/v1beta2", "", "kubeadm", 27, "kubeadm.k8s.io/v1beta3"},
	{"kubeadm.k8s.io/v1beta3", "", "kubeadm", 37, "kubeadm.k8s.io/v1beta4"},
	{"audit.k8s.io/v1alpha1", "Policy", "the API server", 24, "audit.k8s.io/v1"},
	{"audit.k8s.io/v1beta1", "Policy", "the API server", 24, "audit.k8s.io/v1"},
	{"apiserver.config.k8s.io/v1alpha1", "WebhookAdmission", "the API server", 36, "apiserver.config.k8s.io/v1 WebhookAdmissionConfiguration"},
}

// KMSv1Off is the first release whose API server starts with a KMS v1 provider only if the KMSv1 gate is set.
const KMSv1Off finding.Release = 29
