package migrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/edit"
)

// conversion returns what must change besides the apiVersion, or nil for a kind whose versions were not compared.
func conversion(kind string) func(*migration) {
	switch kind {
	case "Deployment", "DaemonSet", "StatefulSet", "ReplicaSet":
		return workload
	case "Ingress":
		return ingress
	case "EndpointSlice":
		return endpointSlice
	case "HorizontalPodAutoscaler":
		return autoscaler
	case "CustomResourceDefinition":
		return definition
	case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		return webhooks
	case "PodDisruptionBudget":
		return disruptionBudget
	case "PriorityLevelConfiguration":
		return priorityLevel
	case "CertificateSigningRequest":
		return signingRequest
	case "SubjectAccessReview", "LocalSubjectAccessReview":
		return func(m *migration) { m.rename(m.root.Get("spec"), "group", "groups") }
	case "RoleBinding", "ClusterRoleBinding":
		return binding
	case "RuntimeClass":
		return runtimeClass
	case "APIService", "CSIDriver", "CSINode", "CSIStorageCapacity",
		"ClusterRole", "ControllerRevision", "CronJob", "Event",
		"FlowSchema", "IPAddress", "IngressClass", "Lease",
		"NetworkPolicy", "PodSecurityPolicy", "PriorityClass", "Role",
		"SelfSubjectAccessReview", "SelfSubjectReview", "SelfSubjectRulesReview",
		"ServiceCIDR", "StorageClass", "TokenReview",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "VolumeAttachment", "VolumeAttributesClass":
		return func(*migration) {} // The same fields, with the same defaults.
	}
	return nil
}

// Successor is the API to which objects of another can be moved for a release, or else the reason that there is none.
func Successor(old *catalog.API, to finding.Release) (next *catalog.API, reason string) {
	next = catalog.Embedded().Replacement(old, to.Set())
	switch {
	case old.Kind == "PodSecurityPolicy" && (next == nil || !next.On.Has(to)):
		return nil, "Nothing takes the place of a PodSecurityPolicy field for field. Choose a Pod Security Admission level for each namespace, or an admission policy, and then delete it."
	case next == nil || !next.On.Has(to):
		return nil, fmt.Sprintf("%s serves nothing by default that replaces %s %s. Decide how to do without it.",
			to, old.APIVersion, old.Kind)
	case next.Kind != old.Kind || conversion(old.Kind) == nil:
		return nil, fmt.Sprintf("%s %s is not the same object in another form. Write it anew.",
			next.APIVersion, next.Kind)
	}
	return next, ""
}

// apiSteps moves an object off an API that is gone, or off a deprecated one if that costs the cluster of today nothing.
func apiSteps(old *catalog.API, o Options) []step {
	gone := !old.On.Has(o.To) && slices.Contains(o.Rules, "api-removed")
	next, reason := Successor(old, o.To)
	switch {
	case gone && next == nil:
		return []step{{required: true, run: func(m *migration) { m.stop("%s", reason) }}}
	case !gone && (next == nil || !slices.Contains(o.Rules, "api-deprecated") ||
		!next.On.Has(o.From) || catalog.Embedded().Deprecated(next).Has(o.To)):
		return nil
	}
	return []step{{required: gone, run: func(m *migration) {
		m.new, m.APIVersion = next, next.APIVersion
		m.did("%s becomes %s", old.APIVersion, next.APIVersion)
		SetType(m.root, next.APIVersion, next.Kind)
		conversion(old.Kind)(m)
	}}}
}

func disruptionBudget(m *migration) {
	selector := m.root.Get("spec", "selector")
	if selector.Exists() &&
		len(selector.Get("matchLabels").Items())+len(selector.Get("matchExpressions").Items()) == 0 {
		m.stop("Its empty selector matches no pod in %s, and every pod of the namespace in %s. Decide which pods it should protect, or delete it.",
			m.old.APIVersion, m.new.APIVersion)
	}
}

func priorityLevel(m *migration) {
	if !strings.HasSuffix(m.new.APIVersion, "/v1") && !strings.HasSuffix(m.new.APIVersion, "/v1beta3") {
		return
	}
	const shares, zeroIsMeant = "nominalConcurrencyShares", "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares"
	limited, metadata := m.root.Get("spec", "limited"), m.root.Get("metadata")
	m.rename(limited, "assuredConcurrencyShares", shares)
	if metadata.Get("annotations").Take(zeroIsMeant) != nil {
		dropIfEmpty(metadata, "annotations")
		m.did("remove the annotation %s, as 0 now means 0", zeroIsMeant)
		m.keepDefault(limited, "", shares, edit.Int(0), shares+": 0")
	} else if limited.Get(shares).Equals(edit.Int(0)) {
		limited.Take(shares)
		limited.Put(shares, edit.Int(30))
		m.did("%s: 0 becomes 30, which is what it meant", shares)
	}
}

func signingRequest(m *migration) {
	spec := m.root.Get("spec")
	if signer := spec.Get("signerName"); m.unset(signer) || signer.Str() == "kubernetes.io/legacy-unknown" {
		m.stop("%s needs a signerName other than kubernetes.io/legacy-unknown. Decide who is to sign this request.",
			m.new.APIVersion)
	}
	usages := edit.List(edit.String("digital signature"), edit.String("key encipherment"))
	m.keepDefault(spec, "", "usages", usages, "usages: digital signature, key encipherment")
}

func binding(m *migration) {
	if !strings.HasSuffix(m.old.APIVersion, "/v1alpha1") {
		return
	}
	for _, subject := range m.root.Get("subjects").Items() {
		if subject.Get("kind").Str() == "User" && subject.Get("name").Str() == "*" {
			m.stop("The user * stood for everyone who is authenticated, and is now only a name. Decide whether to bind the group system:authenticated.")
		}
		if subject.Take("apiVersion") != nil {
			m.did("remove the apiVersion of subjects, which follows from their kind")
		}
	}
}

func runtimeClass(m *migration) {
	spec := m.root.Get("spec")
	if spec == nil || !strings.HasSuffix(m.old.APIVersion, "/v1alpha1") {
		return
	}
	m.rename(spec, "runtimeHandler", "handler")
	for _, entry := range spec.Items() {
		m.root.PutBefore("spec", entry.Key(), spec.Take(entry.Key()))
	}
	m.root.Take("spec")
	m.did("the fields of spec move up one level")
}

func webhooks(m *migration) {
	for _, hook := range m.root.Get("webhooks").Items() {
		effects := hook.Get("sideEffects")
		if m.unset(effects) || effects.Str() == "Unknown" || effects.Str() == "Some" {
			m.stop("The webhook %q does not rule out side effects, and %s takes only sideEffects None or NoneOnDryRun. Find out which is true, set it, and run again.",
				hook.Get("name").Str(), m.new.APIVersion)
		}
		m.keepDefault(hook, "", "admissionReviewVersions", edit.List(edit.String("v1beta1")),
			"admissionReviewVersions: v1beta1")
		m.keepDefault(hook, "", "failurePolicy", edit.String("Ignore"), "failurePolicy: Ignore")
		m.keepDefault(hook, "", "matchPolicy", edit.String("Exact"), "matchPolicy: Exact")
		m.keepDefault(hook, "", "timeoutSeconds", edit.Int(30), "timeoutSeconds: 30")
	}
}

// SetType gives an object another API version.
func SetType(root *edit.Value, apiVersion, kind string) {
	if root.Get("apiVersion").Str() == "" { // An item of a typed list took these from the list.
		root.PutBefore("metadata", "apiVersion", edit.String(apiVersion))
		root.PutAfter("apiVersion", "kind", edit.String(kind))
	}
	root.Get("apiVersion").SetString(apiVersion)
}
