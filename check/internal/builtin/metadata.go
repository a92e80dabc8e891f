package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// FreelyNamed stands for a custom kind whose own API server takes any name that fits in a URL's path.
const FreelyNamed = "freely named"

// Metadata checks the metadata of an object of any kind, built-in or custom.
func Metadata(object value, kind string, namespaced bool) {
	v := object.Get("metadata")
	builtIn := object.Judge().Catalog.API(apiVersion(v), kind) != nil
	if !builtIn && kind != FreelyNamed {
		kind = ""
	}
	objectName(v, kind)
	for name, field := range v.Fields() {
		switch name {
		case "namespace":
			if namespaced {
				dnsLabel.optional(field)
			}
		case "labels":
			labels(field)
		case "annotations":
			annotations(field)
		case "ownerReferences":
			ownerReferences(field)
		case "finalizers":
			finalizers(field, builtIn && checksFinalizerDomain(v, kind))
		case "generation":
			if builtIn && !setsGeneration(kind) {
				atLeast(field, 0)
			} else if kind == "Pod" {
				atLeast(field.Before(since.PodGenerationReset), 0)
			}
		}
	}
}

// generatedName is the name that an object will have, with a stand-in for any random ending.
func generatedName(metadata value) (name string, from value) {
	from = metadata.Get("name")
	if prefix := metadata.Get("generateName"); from.Empty() && !prefix.Empty() {
		return prefix.Str()[:min(len(prefix.Str()), 58)] + "bcdfg", prefix
	}
	return from.Str(), from
}

func objectName(metadata value, kind string) {
	name, prefix := metadata.Get("name"), metadata.Get("generateName")
	if name.Empty() && prefix.Empty() {
		if kind != "LimitRange" { // For which the server makes one up.
			name.ReportSentence(rule.MissingField, "metadata needs a name or a generateName")
		}
		return
	}
	check := func(f *form, in func(value) value) {
		f.optional(in(name))
		if text := prefix.Str(); text != "" {
			text = maskDash(text)
			if f == pathSegment {
				text = prefix.Str() + "a"
			}
			if generated, _ := generatedName(metadata); !f.fits(text) || (name.Empty() && !f.fits(generated)) {
				in(prefix).Report(f.rule, "is %s, which does not make %s", prefix, f.name).Explain("%s", f.help)
			}
		}
	}
	always := func(v value) value { return v }
	switch kind {
	case "Namespace", "ClusterCIDR":
		check(dnsLabel, always)
	case "LeaseCandidate":
		check(dataKey, always)
	case "Service":
		if letterLabel.plain(name.Str()) && !prefix.Set() {
			return
		}
		relaxed := metadata.Gate("RelaxedServiceNameValidation")
		check(letterLabel, func(v value) value { return v.Unless(relaxed) })
		check(dnsLabel, func(v value) value { return v.Only(relaxed) })
	case "StatefulSet":
		check(dnsName, func(v value) value { return v.Before(since.StatefulSetNameIsLabel) })
		check(dnsLabel, func(v value) value { return v.From(since.StatefulSetNameIsLabel) })
	default:
		if hasLooseName(metadata, kind) {
			check(pathSegment, always)
		} else {
			check(dnsName, always)
		}
	}
}

// fixedName is for the kinds whose name follows from their spec.
func fixedName(metadata value, want, what string) {
	if name := metadata.Get("name"); name.Empty() {
		mustBeEmpty(metadata.Get("generateName"), "here: the name must be "+what)
	}
	for _, field := range []string{"name", "generateName"} {
		if at := metadata.Get(field); !at.Empty() && at.Str() != want {
			at.Report(rule.InvalidName, "is %s, but must be %s: %s", at, what, want)
		}
	}
}

// maskDash lets a prefix end in a dash. The server then overlooks the character before it too.
func maskDash(prefix string) string {
	if len(prefix) > 1 && strings.HasSuffix(prefix, "-") {
		return prefix[:len(prefix)-2] + "a"
	}
	return prefix
}

func hasLooseName(v value, kind string) bool {
	switch kind {
	case FreelyNamed, "Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding", "APIService", "PodDisruptionBudget",
		"CertificateSigningRequest", "ClusterTrustBundle", "IPAddress", "Binding":
		return true
	case "Event":
		return apiVersion(v) != "events.k8s.io/v1"
	}
	return false
}

// setsGeneration picks the kinds whose generation the server overwrites.
func setsGeneration(kind string) bool {
	switch kind {
	case "Deployment", "ReplicaSet", "DaemonSet", "StatefulSet",
		"ReplicationController", "Job", "CronJob", "Pod", "PodTemplate",
		"Ingress", "IngressClass", "NetworkPolicy", "EndpointSlice",
		"PodDisruptionBudget", "PriorityClass", "CustomResourceDefinition",
		"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration",
		"FlowSchema", "PriorityLevelConfiguration", "DeviceClass", "ResourceSlice", "DeviceTaintRule", "PodPreset", "AuditSink",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding":
		return true
	}
	return false
}

// checksFinalizerDomain picks the kinds that refuse a finalizer without a domain.
func checksFinalizerDomain(v value, kind string) bool {
	switch group, _ := catalog.SplitAPIVersion(apiVersion(v)); group {
	case "apiextensions.k8s.io", "apiregistration.k8s.io",
		"admissionregistration.k8s.io", "coordination.k8s.io", "node.k8s.io", "auditregistration.k8s.io":
		return false
	}
	return kind != "PodDisruptionBudget" && (kind != "Event" || apiVersion(v) == "events.k8s.io/v1")
}

func labels(v value) {
	for _, entry := range v.Entries() {
		labelKey.key(entry)
		labelValue.optional(entry)
	}
}

func annotations(v value) {
	size := 0
	for key, entry := range v.Entries() {
		annotationKey.key(entry)
		size += len(key) + len(entry.Str())
	}
	if size > 256<<10 {
		v.Report(rule.TooLarge, "hold %d bytes, but may hold at most 256 KiB", size)
	}
}

func ownerReferences(list value) {
	var controllers, uids seen
	for owner := range list.Items() {
		requiredFields(owner, "apiVersion", "kind", "name", "uid")
		version := owner.Get("apiVersion")
		if strings.Count(version.Str(), "/") > 1 || strings.HasSuffix(version.Str(), "/") {
			version.Report(rule.InvalidValue, "is %s, which is not a version or a group/version", version)
		} else if version.Str() == "v1" && owner.Get("kind").Str() == "Event" {
			owner.Report(rule.InvalidValue, "names an Event, which cannot be an owner")
		}
		// Servers remove exact repeats before they look for a second controller.
		if line := uids.add(string(owner.Node().JSON()), owner); line != 0 {
			owner.From(since.RepeatedOwnersDropped).Report(rule.SuspiciousValue, "repeats the owner on line %d", line)
			owner = owner.Before(since.RepeatedOwnersDropped)
		}
		if controller := owner.Get("controller"); controller.True() {
			if line := controllers.add("", controller); line != 0 {
				controller.Report(rule.ConflictingFields,
					"is true, but the owner on line %d is already the controller", line)
			}
		}
	}
}

func isStandardFinalizer(name string) bool {
	return name == "kubernetes" || name == "orphan" || name == "foregroundDeletion"
}

func finalizers(list value, needDomain bool) {
	for item := range list.Items() {
		if needDomain && !isStandardFinalizer(item.Str()) {
			prefixedName(item)
		} else {
			qualifiedName.check(item)
		}
	}
	if contains(list, "orphan") && contains(list, "foregroundDeletion") {
		list.Report(rule.ConflictingFields, "may not hold both orphan and foregroundDeletion")
	}
}

// labelsAndAnnotations is all that is checked of the metadata in a template.
func labelsAndAnnotations(metadata value) {
	labels(metadata.Get("labels"))
	annotations(metadata.Get("annotations"))
}

// hostnameAdvice warns of a workload's name that its pods' host names will mangle.
func hostnameAdvice(object value) {
	if name := object.Get("metadata").Get("name"); len(name.Str()) > 63 || strings.Contains(name.Str(), ".") {
		if dnsName.fits(name.Str()) {
			name.Report(rule.SuspiciousValue,
				"becomes part of pod host names, so it is better without dots and at most 63 characters long")
		}
	}
}

// deprecatedAnnotation warns of an annotation that still works.
func deprecatedAnnotation(v value, from finding.Release, advice string) {
	at := v.Key().From(from)
	at.ReportSentence(rule.DeprecatedAnnotation, "the annotation %s is deprecated since %s; %s", v.Name(), from, advice)
}

// ignoredAnnotation warns of an annotation on which nothing acts from some release.
func ignoredAnnotation(v value, from finding.Release, advice string) {
	const format = "the annotation %s has no effect since %s; %s"
	v.Key().ReportSentence(rule.DeprecatedAnnotation, format, v.Name(), from, advice).EndsIn(from)
}
