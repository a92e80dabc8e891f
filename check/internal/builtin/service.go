package builtin

import (
	"cmp"
	"net"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func service(v value) {
	spec := v.Get("spec")
	enum(spec.Get("type"), "ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
	kind := orDefault(spec.Get("type"), "ClusterIP")
	clusterIP := spec.Get("clusterIP")
	headless := clusterIP.Str() == "None"
	if kind == "ExternalName" {
		externalName(spec)
	} else {
		clusterAddresses(spec, kind)
		if !headless {
			requiredWhen(spec.Get("ports"), "unless the Service is headless or an ExternalName")
		}
	}
	servicePorts(spec.Get("ports"), kind, headless)
	for name, field := range spec.Fields() {
		serviceField(name, field, spec, kind)
	}
	for key, entry := range v.Get("metadata").Get("annotations").Entries() {
		serviceAnnotation(key, entry, v, kind)
	}
}

func serviceField(name string, v, spec value, kind string) {
	switch name {
	case "selector":
		labels(v)
	case "sessionAffinity":
		enum(v, "None", "ClientIP")
	case "sessionAffinityConfig":
		if spec.Get("sessionAffinity").Str() == "ClientIP" {
			between(v.Get("clientIP").Get("timeoutSeconds"), 1, 86400)
		} else if !v.Empty() {
			v.Report(rule.FieldDropped, "is silently dropped unless sessionAffinity is ClientIP")
		}
	case "externalIPs":
		for ip := range v.Items() {
			routableIP(ip)
		}
		if !v.Empty() && kind != "ExternalName" {
			v.From(since.ExternalIPsDeprecated).Report(rule.DeprecatedField,
				"is deprecated since 1.36; use a load balancer or a Gateway")
		}
	case "externalName":
		if kind != "ExternalName" && !v.Empty() {
			v.Report(rule.IgnoredField, "is ignored unless type is ExternalName")
		}
	case "externalTrafficPolicy":
		enum(v, "Cluster", "Local")
		if kind != "NodePort" && kind != "LoadBalancer" {
			if kind == "ClusterIP" && !spec.Get("externalIPs").Empty() {
				v = v.Before(since.ExternalIPsTakePolicy)
			}
			mustBeEmpty(v, "unless the Service can be reached from outside: a NodePort, a LoadBalancer or, from 1.28, one with externalIPs")
		}
	case "internalTrafficPolicy":
		enumIfSet(v, "Cluster", "Local")
		if kind == "ExternalName" {
			v.From(since.ExternalNameDropsPolicy).Report(rule.FieldDropped,
				"is silently dropped when type is ExternalName")
		}
	case "healthCheckNodePort":
		optionalPort(v)
		if v.Int() != 0 && (kind != "LoadBalancer" || spec.Get("externalTrafficPolicy").Str() != "Local") {
			forbidden(v, "unless type is LoadBalancer and externalTrafficPolicy is Local")
		} else {
			nodePortRange(v)
		}
	case "trafficDistribution":
		enumIfSet(v, "PreferClose", "PreferSameZone", "PreferSameNode")
		if strings.HasPrefix(v.Str(), "PreferSame") {
			v.NeedsGate("PreferSameTrafficDistribution", "is "+v.Str())
		} else if v.Str() == "PreferClose" {
			v.From(since.PreferCloseDeprecated).Report(rule.DeprecatedField,
				"is PreferClose, which is deprecated; use PreferSameZone")
		}
	default:
		loadBalancerField(name, v, kind)
	}
}

func loadBalancerField(name string, v value, kind string) {
	switch name {
	case "loadBalancerSourceRanges":
		if v.Empty() {
			return
		}
		for item := range v.Items() {
			ipRange(item, strings.TrimSpace(item.Str()))
		}
	case "loadBalancerClass":
		qualifiedName.check(v)
	case "allocateLoadBalancerNodePorts":
	default:
		return
	}
	if kind != "LoadBalancer" {
		forbidden(v, "unless type is LoadBalancer")
	}
}

func serviceAnnotation(key string, v, object value, kind string) {
	switch key {
	case "service.beta.kubernetes.io/load-balancer-source-ranges":
		if !object.Get("spec").Get("loadBalancerSourceRanges").Empty() {
			return
		}
		if kind != "LoadBalancer" {
			forbidden(v, "unless type is LoadBalancer")
		}
		for part := range strings.SplitSeq(v.Str(), ",") {
			if strings.TrimSpace(v.Str()) != "" {
				ipRange(v, strings.TrimSpace(part))
			}
		}
	case "service.kubernetes.io/topology-aware-hints":
		const current = "service.kubernetes.io/topology-mode"
		if mode := object.Get("metadata").Get("annotations").Entry(current); mode.Set() && mode.Str() != v.Str() {
			v.From(since.TopologyMode).Report(rule.InvalidAnnotation, "must have the same value as %s", current)
		}
		deprecatedAnnotation(v, since.TopologyMode, "use "+current)
	case "service.alpha.kubernetes.io/tolerate-unready-endpoints":
		ignoredAnnotation(v.From(since.UnreadyAnnotationDeprecated), since.UnreadyAnnotationIgnored,
			"use publishNotReadyAddresses")
	}
}

func externalName(spec value) {
	if name := spec.Get("externalName"); requiredWhen(name, "when type is ExternalName") {
		hostName(name, strings.TrimSuffix(name.Str(), "."))
	}
	for _, name := range []string{"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"} {
		mustBeEmpty(spec.Get(name), "when type is ExternalName")
	}
	if ips := spec.Get("externalIPs"); !ips.Empty() {
		ips.Report(rule.IgnoredField, "is ignored when type is ExternalName")
	}
}

func clusterAddresses(spec value, kind string) {
	first, all := spec.Get("clusterIP"), spec.Get("clusterIPs")
	var primary net.IP
	switch {
	case first.Str() == "None" && (kind == "NodePort" || kind == "LoadBalancer"):
		first.Report(rule.ConflictingFields, "may not be None when type is %s", kind)
	case first.Str() != "None" && !first.Empty():
		primary = ipAddress(first)
	}
	maxItems(all, 2)
	ips := []net.IP{primary}
	for item := range all.Items() {
		switch {
		case item.Node().Index() == 0:
			if item.Str() != first.Str() || first.Empty() {
				item.Report(rule.ConflictingFields, "is %s, but must repeat clusterIP", item)
			}
		case first.Str() == "None":
			forbidden(item, "after None")
		default:
			ip := ipAddress(item)
			ips = append(ips, ip)
			if ip != nil && primary != nil && family(ip) == family(primary) {
				item.Report(rule.InvalidAddress, "must be of the other IP family than the first")
			}
		}
	}
	families, policy := spec.Get("ipFamilies"), spec.Get("ipFamilyPolicy")
	enumIfSet(policy, "SingleStack", "PreferDualStack", "RequireDualStack")
	uniqueItems(families)
	for item := range families.Items() {
		enumIfSet(item, "IPv4", "IPv6")
		if i := item.Node().Index(); i < len(ips) && ips[i] != nil && family(ips[i]) != item.Str() {
			item.Report(rule.ConflictingFields, "is %s, but the cluster IP in that place is %s", item, family(ips[i]))
		}
	}
	if policy.Str() == "SingleStack" && (families.Len() > 1 || all.Len() > 1) {
		policy.Report(rule.ConflictingFields, "may not be SingleStack with two families or two cluster IPs")
	}
}

func family(ip net.IP) string {
	if ip.To4() != nil {
		return "IPv4"
	}
	return "IPv6"
}

func servicePorts(list value, kind string, headless bool) {
	var names, numbers, nodePorts seen
	firstProtocol := ""
	for port := range list.Items() {
		name, target, node := port.Get("name"), port.Get("targetPort"), port.Get("nodePort")
		dnsLabel.optional(name)
		portNumber(port.Get("port"))
		protocol(port.Get("protocol"))
		appProtocol(port.Get("appProtocol"))
		if target.Str() != "" || target.Int() != 0 {
			portOrName(target)
		}
		transport := orDefault(port.Get("protocol"), "TCP")
		if node.Int() != 0 {
			if kind == "ClusterIP" {
				forbidden(node, "when type is ClusterIP")
			} else if kind != "ExternalName" && !headless {
				portNumber(node)
				nodePortRange(node)
			}
			nodePorts.uniqueBy(transport+strconv.FormatInt(node.Int(), 10), port, "nodePort and protocol")
		}
		if kind == "LoadBalancer" && port.Get("port").Int() == 10250 {
			port.Get("port").Before(since.KubeletPortAllowed).Report(rule.InvalidPort,
				"is the kubelet's port, which a LoadBalancer may not expose")
		}
		if list.Len() == 1 {
			return
		}
		requiredWhen(name, "when a Service has more than one port")
		names.unique(name)
		if port.Get("port").Readable() {
			numbers.uniqueBy(transport+strconv.FormatInt(port.Get("port").Int(), 10), port, "port and protocol")
		}
		if firstProtocol = cmp.Or(firstProtocol, transport); kind == "LoadBalancer" && transport != firstProtocol {
			port.NeedsGate("MixedProtocolLBService", "mixes protocols in one LoadBalancer")
		}
	}
}

// appProtocol is one of the few gated fields that servers refuse rather than drop.
func appProtocol(v value) {
	qualifiedName.check(v)
	if v.Set() {
		v.NeedsGate("ServiceAppProtocol", "is set")
	}
}
