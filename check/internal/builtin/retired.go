package builtin

import (
	netutils "k8s.io/utils/net"

	"github.com/kubelore/kubelore/check/internal/rule"
)

// These are the alpha kinds that were given up.

func resourceClass(v value) {
	driverName(v.Get("driverName"))
	parametersReference(v.Get("parametersRef"))
	if nodes := v.Get("suitableNodes"); nodes.Set() {
		nodeSelector(nodes, false)
	}
}

func parametersReference(v value) {
	if v.Set() {
		requiredFields(v, "kind", "name")
		dnsLabel.optional(v.Get("namespace"))
	}
}

func schedulingContext(v value) {
	nodes := v.Get("spec").Get("potentialNodes")
	maxItems(nodes, 128)
	uniqueItems(nodes)
	for node := range nodes.Items() {
		dnsName.check(node)
	}
}

func namedResourceSlice(v value) {
	driverName(v.Get("driverName"))
	dnsName.optional(v.Get("nodeName"))
	present(v.Get("namedResources"))
	var instances seen
	for instance := range v.Get("namedResources").Get("instances").Items() {
		dnsName.required(instance.Get("name"))
		instances.unique(instance.Get("name"))
		var attributes seen
		for attribute := range instance.Get("attributes").Items() {
			dnsName.required(attribute.Get("name"))
			attributes.unique(attribute.Get("name"))
			exactlyOne(attribute, "quantity", "bool", "int", "intSlice", "string", "stringSlice", "version")
			semanticVersion(attribute.Get("version"))
		}
	}
}

// byDriver checks a list with an entry for each driver.
func byDriver(list value, each func(value)) {
	var drivers seen
	for entry := range list.Items() {
		driverName(entry.Get("driverName"))
		drivers.unique(entry.Get("driverName"))
		each(entry)
	}
}

func namedResources(v value) {
	if named := v.Get("namedResources"); present(named) {
		selectorExpression(named.Get("selector"), namedEnvironment)
	}
}

func claimParameters(v value) {
	parametersReference(v.Get("generatedFrom"))
	byDriver(v.Get("driverRequests"), func(entry value) {
		required(entry.Get("requests"))
		for request := range entry.Get("requests").Items() {
			namedResources(request)
		}
	})
}

func classParameters(v value) {
	parametersReference(v.Get("generatedFrom"))
	byDriver(v.Get("vendorParameters"), func(value) {})
	byDriver(v.Get("filters"), namedResources)
}

func clusterCIDR(v value) {
	spec := v.Get("spec")
	if nodes := spec.Get("nodeSelector"); nodes.Set() {
		nodeSelector(nodes, false)
	}
	if spec.Get("ipv4").Empty() && spec.Get("ipv6").Empty() {
		spec.Report(rule.MissingField, "needs ipv4 or ipv6")
	}
	for _, family := range []string{"ipv4", "ipv6"} {
		text := spec.Get(family)
		if text.Empty() {
			continue
		}
		_, block, err := netutils.ParseCIDRSloppy(text.Str())
		if err != nil || netutils.IsIPv6CIDR(block) != (family == "ipv6") {
			text.Report(rule.InvalidAddress, "is %s, which is not a range of that IP family", text)
		} else if present(spec.Get("perNodeHostBits")) {
			prefix, bits := block.Mask.Size()
			between(spec.Get("perNodeHostBits"), 4, int64(bits-prefix))
		}
	}
}

func podPreset(v value) {
	spec := v.Get("spec")
	selector(spec.Get("selector"))
	if !spec.Get("env").Set() && !spec.Get("envFrom").Set() && !spec.Get("volumes").Set() && !spec.Get("volumeMounts").Set() {
		spec.Report(rule.MissingField, "needs one of env, envFrom, volumes, volumeMounts")
	}
	p := pod{spec: spec}
	p.checkVolumes()
	p.environment(spec.Get("env"))
	environmentSources(spec.Get("envFrom"))
	p.volumeMounts(spec.Get("volumeMounts"), spec)
}

func auditSink(v value) {
	policy, webhook := v.Get("spec").Get("policy"), v.Get("spec").Get("webhook")
	requiredEnum(policy.Get("level"), "None", "Metadata", "Request", "RequestResponse")
	if policy.Get("level").Str() != "None" {
		required(policy.Get("stages"))
	}
	for stage := range policy.Get("stages").Items() {
		enumIfSet(stage, "RequestReceived", "ResponseStarted", "ResponseComplete", "Panic")
	}
	atLeast(webhook.Get("throttle").Get("qps"), 1)
	atLeast(webhook.Get("throttle").Get("burst"), 1)
	webhookClient(webhook.Get("clientConfig"))
}
