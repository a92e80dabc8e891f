package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func resourceClaimTemplate(v value) {
	templateMetadata(v.Get("spec").Get("metadata"))
	deviceClaim(v.Get("spec").Get("spec").Get("devices"))
}

func deviceClaim(devices value) {
	for _, list := range devices.Fields() {
		maxItems(list, 32)
	}
	var names seen
	for request := range devices.Get("requests").Items() {
		name := request.Get("name")
		dnsLabel.required(name)
		names.unique(name)
		choices := request.Get("firstAvailable")
		maxItems(choices, 8)
		for choice := range choices.Items() {
			dnsLabel.required(choice.Get("name"))
			names.uniqueBy(name.Str()+"/"+choice.Get("name").Str(), choice, "name")
			deviceRequest(choice)
		}
		switch exactly := request.Get("exactly"); {
		case strings.HasSuffix(apiVersion(devices), "v1beta1") || strings.Contains(apiVersion(devices), "alpha"):
			if choices.Empty() {
				deviceRequest(request)
			}
		case exactly.Set() != choices.Empty():
			request.Report(rule.ConflictingFields, "needs exactly one of exactly and firstAvailable")
		case exactly.Set():
			deviceRequest(exactly)
		}
	}
	for constraint := range devices.Get("constraints").Items() {
		requestNames(constraint.Get("requests"), &names)
		exactlyOne(constraint, "matchAttribute", "distinctAttribute")
		attributeName(constraint.Get("matchAttribute"))
		attributeName(constraint.Get("distinctAttribute"))
	}
	for config := range devices.Get("config").Items() {
		requestNames(config.Get("requests"), &names)
		opaqueConfiguration(config.Get("opaque"))
	}
}

func deviceRequest(v value) {
	dnsName.required(v.Get("deviceClassName"))
	deviceSelectors(v.Get("selectors"))
	mode, count := v.Get("allocationMode"), v.Get("count")
	enum(mode, "ExactCount", "All")
	if mode.Str() == "All" && count.Int() != 0 {
		forbidden(count, "when allocationMode is All")
	}
	atLeast(count, 0)
	maxItems(v.Get("tolerations"), 16)
	for t := range v.Get("tolerations").Items() {
		labelKey.optional(t.Get("key"))
		enum(t.Get("effect"), "NoSchedule", "NoExecute", "None")
		enum(t.Get("operator"), "Equal", "Exists")
		if t.Get("operator").Str() == "Exists" {
			mustBeEmpty(t.Get("value"), "when operator is Exists")
		} else {
			labelValue.optional(t.Get("value"))
		}
	}
}

func deviceSelectors(list value) {
	maxItems(list, 32)
	for s := range list.Items() {
		expression := s.Get("cel").Get("expression")
		selectorExpression(expression, deviceEnvironment)
		maxLength(expression, 10<<10)
	}
}

func requestNames(list value, known *seen) {
	maxItems(list, 32)
	uniqueItems(list)
	for name := range list.Items() {
		if !known.has(name.Str()) {
			name.Report(rule.InvalidValue, "is %s, which is not a request of the claim", name)
		}
	}
}

func attributeName(v value) {
	domain, name, _ := strings.Cut(v.Str(), "/")
	identifier := name != "" && len(name) <= 32 && name[0] > '9' &&
		plainWord("a"+name+"a") && !strings.ContainsAny(name, "-.")
	if v.Set() && (!identifier || len(domain) > 63 || !dnsName.fits(strings.ToLower(domain))) {
		v.Report(rule.InvalidName, "is %s, but must be a domain and an identifier, like example.com/model", v)
	}
}

func opaqueConfiguration(v value) {
	if !present(v) {
		return
	}
	driverName(v.Get("driver"))
	if parameters := v.Get("parameters"); present(parameters) && !parameters.Node().Is(tree.Map) {
		parameters.Report(rule.WrongType, "must be a map")
	}
}

func deviceClass(v value) {
	spec := v.Get("spec")
	deviceSelectors(spec.Get("selectors"))
	maxItems(spec.Get("config"), 32)
	for config := range spec.Get("config").Items() {
		opaqueConfiguration(config.Get("opaque"))
	}
	if name := spec.Get("extendedResourceName"); name.Set() && !isExtended(name.Str()) {
		name.Report(rule.InvalidName, "is %s, which is not an extended resource like example.com/gpu", name)
	}
}
