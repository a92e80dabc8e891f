package builtin

import (
	"net/url"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
)

func webhookConfiguration(v value) {
	var names seen
	for hook := range v.Get("webhooks").Items() {
		name := hook.Get("name")
		if required(name) && (!dnsName.fits(name.Str()) || strings.Count(name.Str(), ".") < 2) {
			fullyQualified(name, name.Str(), 3)
		}
		versions := hook.Get("admissionReviewVersions")
		if isBeta(v) {
			enumIfSet(hook.Get("sideEffects"), "None", "NoneOnDryRun", "Some", "Unknown")
		} else {
			names.unique(hook.Get("name"))
			requiredEnum(hook.Get("sideEffects"), "None", "NoneOnDryRun")
			required(versions)
		}
		reviewVersions(versions)
		enumIfSet(hook.Get("failurePolicy"), "Fail", "Ignore")
		enumIfSet(hook.Get("matchPolicy"), "Equivalent", "Exact")
		enumIfSet(hook.Get("reinvocationPolicy"), "Never", "IfNeeded")
		between(hook.Get("timeoutSeconds"), 1, 30)
		selector(hook.Get("namespaceSelector"))
		selector(hook.Get("objectSelector"))
		for r := range hook.Get("rules").Items() {
			admissionRule(r)
		}
		webhookClient(hook.Get("clientConfig"))
		matchConditions(hook.Get("matchConditions"), &celScope{})
	}
}

func reviewVersions(list value) {
	uniqueItems(list)
	for version := range list.Items() {
		letterLabel.check(version)
	}
	if !list.Empty() && !contains(list, "v1") && !contains(list, "v1beta1") {
		list.Report(rule.InvalidValue, "must include v1 or v1beta1")
	}
}

// wildcardList is a list that is required, and in which * stands alone.
func wildcardList(list value) {
	if required(list) && list.Len() > 1 && contains(list, "*") {
		list.Report(rule.ConflictingFields, "may hold nothing else beside *")
	}
}

func admissionRule(r value) {
	wildcardList(r.Get("operations"))
	wildcardList(r.Get("apiGroups"))
	wildcardList(r.Get("apiVersions"))
	for operation := range r.Get("operations").Items() {
		enumIfSet(operation, "CREATE", "UPDATE", "DELETE", "CONNECT", "*")
	}
	for version := range r.Get("apiVersions").Items() {
		required(version)
	}
	enumIfSet(r.Get("scope"), "Cluster", "Namespaced", "*")
	resources := r.Get("resources")
	required(resources)
	var earlier seen
	var lastPlain value
	for item := range resources.Items() {
		resource, sub, nested := strings.Cut(item.Str(), "/")
		switch {
		case !required(item):
		case item.Str() == "*/*" && resources.Len() > 1:
			item.Report(rule.ConflictingFields, "is */*, which must stand alone")
		case nested && (earlier.has(resource+"/*") || earlier.has("*/"+sub)):
			item.Report(rule.DuplicateEntry, "is %s, which an earlier wildcard already covers", item)
		case !nested:
			lastPlain = item
		}
		earlier.add(item.Str(), item)
	}
	// Servers weigh only the last resource without a subresource against a *.
	if earlier.has("*") && lastPlain.Set() && lastPlain.Str() != "*" {
		lastPlain.Report(rule.DuplicateEntry, "is %s, which * already covers", lastPlain)
	}
}

func webhookClient(v value) {
	exactlyOne(v, "url", "service")
	if address := v.Get("url"); address.Set() {
		u, err := url.Parse(address.Str())
		if err != nil || u.Scheme != "https" || u.Host == "" || u.User != nil || u.Fragment != "" || u.RawQuery != "" {
			address.Report(rule.InvalidAddress, "must be an https URL with a host, and with no user, query or fragment")
		}
	}
	service := v.Get("service")
	if !service.Set() {
		return
	}
	requiredFields(service, "name", "namespace")
	if service.Get("port").Set() {
		portNumber(service.Get("port"))
	}
	path := service.Get("path")
	if path.Str() == "" || path.Str() == "/" {
		return
	}
	valid := strings.HasPrefix(path.Str(), "/")
	for step := range strings.SplitSeq(strings.TrimSuffix(path.Str()[1:], "/"), "/") {
		valid = valid && dnsName.fits(step)
	}
	if !valid {
		path.Report(rule.InvalidPath,
			"is %s, but must start with a slash, and each step must be a lower-case DNS name", path)
	}
}

func apiService(v value) {
	spec := v.Get("spec")
	group, version := spec.Get("group"), spec.Get("version")
	fixedName(v.Get("metadata"), version.Str()+"."+group.Str(), "the version and the group")
	dnsName.optional(group)
	if version.Str() != "v1" {
		required(group)
	}
	letterLabel.required(version)
	for name, most := range map[string]int64{"groupPriorityMinimum": 20000, "versionPriority": 1000} {
		if present(spec.Get(name)) {
			between(spec.Get(name), 1, most)
		}
	}
	service, skip, bundle := spec.Get("service"), spec.Get("insecureSkipTLSVerify"), spec.Get("caBundle")
	if !service.Set() {
		mustBeEmpty(bundle, "without a service")
		if skip.True() {
			forbidden(skip, "without a service")
		}
		return
	}
	requiredFields(service, "name", "namespace")
	if service.Get("port").Set() {
		portNumber(service.Get("port"))
	}
	if skip.True() && !bundle.Empty() {
		forbidden(skip, "together with caBundle")
	}
}
