package builtin

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// pod is what the parts of one pod, or pod template, need to know of each other.
type pod struct {
	spec       value
	standalone bool  // a Pod, not a template
	claims     value // a StatefulSet's claim templates, which its containers may mount

	byName map[string]value // its volumes, if they are many

	volumes, containers, resourceClaims seen
	hostPorts, ports, portNames         seen
}

func podObject(v value) {
	p := pod{spec: v.Get("spec"), standalone: true}
	p.check()
	p.annotations(v.Get("metadata").Get("annotations"))
	hostnameAdvice(v)
	if !p.spec.Get("schedulingGates").Empty() {
		mustBeEmpty(p.spec.Get("nodeName").Only(p.spec.Get("schedulingGates").SeenIn()),
			"until all schedulingGates are removed")
	}
}

func podTemplate(template value) {
	metadata := template.Get("metadata")
	labelsAndAnnotations(metadata)
	p := pod{spec: template.Get("spec")}
	p.check()
	p.annotations(metadata.Get("annotations"))
}

func (p *pod) check() {
	if !present(p.spec) {
		return
	}
	p.checkVolumes()
	p.checkResourceClaims()
	if containers := p.spec.Get("containers"); required(containers) {
		for c := range containers.Items() {
			p.container(c, false)
		}
	}
	for name, v := range p.spec.Fields() {
		p.field(name, v)
	}
}

func (p *pod) field(name string, v value) {
	switch name {
	case "initContainers":
		for c := range v.Items() {
			p.container(c, true)
		}
	case "ephemeralContainers":
		mustBeEmpty(v, "on create: they are added to a running pod")
	case "restartPolicy":
		enum(v, "Always", "OnFailure", "Never")
	case "dnsPolicy":
		enum(v, "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None")
		if v.Str() == "None" {
			requiredWhen(p.spec.Get("dnsConfig").Get("nameservers"), "when dnsPolicy is None")
		}
	case "dnsConfig":
		dnsConfig(v)
	case "serviceAccountName", "nodeName", "priorityClassName":
		dnsName.optional(v)
	case "serviceAccount":
		if p.spec.Get("serviceAccountName").Empty() {
			dnsName.optional(v)
		}
	case "runtimeClassName":
		dnsName.check(v)
	case "hostname", "subdomain":
		if v.Judge().Kind != "StatefulSet" { // Which sets both itself.
			dnsLabel.optional(v)
		}
	case "hostnameOverride":
		p.hostnameOverride(v)
	case "activeDeadlineSeconds":
		between(v, 1, 1<<31-1)
	case "terminationGracePeriodSeconds":
		if v.Int() < 0 {
			v.Report(rule.SuspiciousValue, "is negative, and is taken as 1")
		}
	case "preemptionPolicy":
		enumIfSet(v, "PreemptLowerPriority", "Never")
	case "securityContext":
		p.podSecurity(v)
	case "shareProcessNamespace":
		if v.True() && p.spec.Get("hostPID").True() {
			forbidden(v, "together with hostPID")
		}
	case "hostUsers":
		p.hostUsers(v)
	case "os":
		p.operatingSystem(v)
	case "overhead":
		resourceList(v)
	case "resources":
		p.podResources(v)
	default:
		podListField(name, v)
	}
}

func podListField(name string, v value) {
	switch name {
	case "nodeSelector":
		labels(v)
		for key, entry := range v.Entries() {
			deprecatedNodeLabel(entry.Key(), key)
		}
	case "affinity":
		affinity(v)
	case "tolerations":
		tolerations(v)
		masterTaint(v)
	case "topologySpreadConstraints":
		spreadConstraints(v)
	case "imagePullSecrets":
		imagePullSecrets(v)
	case "hostAliases":
		hostAliases(v)
	case "readinessGates":
		for gate := range v.Items() {
			qualifiedName.required(gate.Get("conditionType"))
		}
	case "schedulingGates":
		var names seen
		for gate := range v.Items() {
			qualifiedName.required(gate.Get("name"))
			names.unique(gate.Get("name"))
		}
	}
}

func hostAliases(list value) {
	var addresses seen
	for alias := range list.Items() {
		if ip := alias.Get("ip"); required(ip) && ipAddress(ip) != nil && addresses.add(ip.Str(), ip) != 0 {
			ip.Report(rule.SuspiciousValue, "lists %s twice, and kubectl apply keeps only one", ip)
		}
		for host := range alias.Get("hostnames").Items() {
			hostName(host, host.Str())
		}
	}
}

func imagePullSecrets(list value) {
	var names seen
	for item := range list.Items() {
		switch name := item.Get("name"); {
		case name.Empty():
			item.Report(rule.SuspiciousValue, "has no name, so it gives no credentials")
		case strings.TrimSpace(name.Str()) != name.Str():
			name.Report(rule.SuspiciousValue, "has white space around it, so it names no Secret")
		case names.add(name.Str(), name) != 0:
			name.Report(rule.SuspiciousValue, "lists %s twice", name)
		}
	}
}

func dnsConfig(v value) {
	maxItems(v.Get("nameservers"), 3)
	for server := range v.Get("nameservers").Items() {
		ipAddress(server)
	}
	searches, length := v.Get("searches"), -1
	for search := range searches.Items() {
		length += len(search.Str()) + 1
		searchDomain(search)
	}
	switch {
	case searches.Len() > 32 || length > 2048:
		searches.Report(rule.OutOfRange, "may have at most 32 domains and 2048 characters")
	case searches.Len() > 6 || length > 256:
		searches.NeedsGate("ExpandedDNSConfig", "has more than 6 domains or 256 characters")
	}
	for option := range v.Get("options").Items() {
		required(option.Get("name"))
	}
}

func searchDomain(v value) {
	name := strings.TrimSuffix(v.Str(), ".")
	if dnsName.fits(name) {
		return
	}
	// The relaxed form lets a part start with an underscore and hold more of them.
	relaxed := strings.ReplaceAll(strings.ReplaceAll("."+name, "._", "."), "_", "-")[1:]
	if v.Str() == "." || (len(name) <= 253 && dnsName.fits(relaxed)) {
		v.NeedsGate("RelaxedDNSSearchValidation", "is "+v.String())
		return
	}
	hostName(v, name)
}

func (p *pod) hostnameOverride(v value) {
	dnsName.check(v)
	maxLength(v, 64)
	for _, other := range []string{"hostNetwork", "setHostnameAsFQDN"} {
		if p.spec.Get(other).True() {
			forbidden(v, "together with "+other)
		}
	}
}

func (p *pod) checkResourceClaims() {
	for claim := range p.spec.Get("resourceClaims").Items() {
		dnsLabel.required(claim.Get("name"))
		p.resourceClaims.unique(claim.Get("name"))
		source := claim.From(since.ClaimSourceInlined)
		if claim.Get("source").Set() {
			source = claim.Get("source")
		}
		exactlyOne(source, "resourceClaimName", "resourceClaimTemplateName")
		dnsName.check(source.Get("resourceClaimName"))
		dnsName.check(source.Get("resourceClaimTemplateName"))
	}
}

// eachContainer visits the containers and the init containers.
func (p *pod) eachContainer(visit func(value)) {
	for _, list := range []string{"containers", "initContainers"} {
		for c := range p.spec.Get(list).Items() {
			visit(c)
		}
	}
}

func (p *pod) annotations(v value) {
	for key, entry := range v.Entries() {
		prefix, container, _ := strings.Cut(key, "/")
		switch {
		case key == "seccomp.security.alpha.kubernetes.io/pod":
			seccompAnnotation(entry, p.spec)
		case prefix == "container.seccomp.security.alpha.kubernetes.io":
			seccompAnnotation(entry, p.containerNamed(container))
		case prefix == "container.apparmor.security.beta.kubernetes.io":
			p.appArmorAnnotation(entry, container)
		case key == "kubernetes.io/config.mirror":
			requiredWhen(p.spec.Get("nodeName"), "in a mirror pod")
		case key == "controller.kubernetes.io/pod-deletion-cost":
			text := entry.Str()
			_, err := strconv.ParseInt(text, 10, 32)
			if err != nil || text[0] == '+' || (text[0] == '0' && text != "0") {
				entry.Only(entry.Gate("PodDeletionCost")).Report(rule.InvalidAnnotation,
					"must be a 32-bit integer, with no plus sign and no leading zero")
			}
		case key == "scheduler.alpha.kubernetes.io/tolerations":
			if !entry.Empty() && json.Unmarshal([]byte(entry.Str()), new([]map[string]json.RawMessage)) != nil {
				entry.Report(rule.InvalidAnnotation, "must be a JSON list of tolerations")
			}
			entry.Key().ReportSentence(rule.DeprecatedAnnotation,
				"the annotation %s has no effect; use tolerations", key)
		case key == "scheduler.alpha.kubernetes.io/critical-pod":
			ignoredAnnotation(entry.From(since.CriticalPodDeprecated), since.CriticalPodIgnored,
				"use priorityClassName")
		case key == "security.alpha.kubernetes.io/sysctls" || key == "security.alpha.kubernetes.io/unsafe-sysctls":
			ignoredAnnotation(entry.From(since.SysctlAnnotationIgnored), since.SysctlAnnotationIgnored,
				"use securityContext.sysctls")
		}
	}
}

// containerNamed is absent if there is none.
func (p *pod) containerNamed(name string) (found value) {
	found = p.spec.Get("")
	p.eachContainer(func(c value) {
		if c.Get("name").Str() == name {
			found = c
		}
	})
	return found
}
