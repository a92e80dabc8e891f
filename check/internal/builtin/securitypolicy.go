package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
)

func podSecurityPolicy(v value) {
	spec := v.Get("spec")
	requiredEnum(spec.Get("runAsUser").Get("rule"), "MustRunAs", "MustRunAsNonRoot", "RunAsAny")
	requiredEnum(spec.Get("seLinux").Get("rule"), "MustRunAs", "RunAsAny")
	for _, name := range []string{"fsGroup", "supplementalGroups"} {
		requiredEnum(spec.Get(name).Get("rule"), "MustRunAs", "MayRunAs", "RunAsAny")
	}
	for name, field := range spec.Fields() {
		switch name {
		case "runAsUser", "fsGroup", "supplementalGroups":
			idRanges(field)
		case "runAsGroup":
			idRanges(field)
			requiredEnum(field.Get("rule"), "MustRunAs", "MayRunAs", "RunAsAny")
			if field.Get("rule").Str() == "RunAsAny" {
				mustBeEmpty(field.Get("ranges"), "when the rule is RunAsAny")
			} else {
				required(field.Get("ranges"))
			}
		case "runtimeClass":
			runtimeClassOptions(field)
		case "defaultAllowPrivilegeEscalation":
			if field.True() && spec.Get("allowPrivilegeEscalation").False() {
				field.Report(rule.ConflictingFields, "cannot be true when allowPrivilegeEscalation is false")
			}
		default:
			for item := range field.Items() {
				securityPolicyItem(name, item, spec)
			}
		}
	}
}

func runtimeClassOptions(v value) {
	allowed, fallback := v.Get("allowedRuntimeClassNames"), v.Get("defaultRuntimeClassName")
	uniqueItems(allowed)
	if contains(allowed, "*") {
		wildcardList(allowed)
	} else if fallback.Set() && !contains(allowed, fallback.Str()) {
		fallback.Report(rule.ConflictingFields, "is %s, which is not among allowedRuntimeClassNames", fallback)
	}
	dnsName.check(fallback)
	for name := range allowed.Items() {
		if name.Str() != "*" {
			dnsName.check(name)
		}
	}
}

func idRanges(strategy value) {
	for r := range strategy.Get("ranges").Items() {
		notNegative(r, "min", "max")
		if r.Get("min").Int() > r.Get("max").Int() {
			r.Report(rule.OutOfRange, "has a min above its max")
		}
	}
}

func securityPolicyItem(list string, v, spec value) {
	switch list {
	case "volumes":
		volume := v.Judge().Catalog.Type("core.v1.Volume")
		name := strings.Replace(v.Str(), "cephFS", "cephfs", 1)
		if name != "*" && (volume.Field(name) == nil || name == "name" || v.Str() == "cephfs") {
			v.Report(rule.InvalidEnum, "is %s, which is not a type of volume", v)
		}
	case "allowedHostPaths":
		if required(v.Get("pathPrefix")) {
			noBacksteps(v.Get("pathPrefix"))
		}
	case "allowedFlexVolumes":
		required(v.Get("driver"))
	case "allowedCSIDrivers":
		driverName(v.Get("name"))
	case "allowedProcMountTypes":
		enumIfSet(v, "Default", "Unmasked")
	case "allowedCapabilities", "defaultAddCapabilities":
		dropped := spec.Get("requiredDropCapabilities")
		if contains(dropped, v.Str()) || (v.Str() == "*" && list == "allowedCapabilities" && !dropped.Empty()) {
			v.Report(rule.ConflictingFields, "is %s, which requiredDropCapabilities takes away", v)
		}
	case "allowedUnsafeSysctls", "forbiddenSysctls":
		pattern := v.Str()
		if start, open := strings.CutSuffix(pattern, "*"); open {
			pattern = start + "a"
		}
		if !isSysctlName(pattern) {
			v.Report(rule.InvalidName, "is %s, which is not a sysctl name, or the start of one and a *", v)
		}
	}
}
