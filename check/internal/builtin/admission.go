package builtin

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func admissionPolicy(v value) {
	spec := v.Get("spec")
	enumIfSet(spec.Get("failurePolicy"), "Fail", "Ignore")
	scope := &celScope{params: spec.Get("paramKind").Set()}
	if scope.params {
		paramKind(spec.Get("paramKind"))
	}
	if constraints := spec.Get("matchConstraints"); present(constraints) {
		required(constraints.Get("resourceRules"))
		matchResources(constraints)
	}
	matchConditions(spec.Get("matchConditions"), scope)
	if v.Judge().Kind == "MutatingAdmissionPolicy" {
		mutations(spec)
		return
	}
	for variable := range spec.Get("variables").Items() {
		if name := variable.Get("name"); required(name) && !isCELIdentifier(name.Str()) {
			name.Report(rule.InvalidName, "is %s, which is not a CEL identifier", name)
		}
		scope.variable(variable.Get("name").Str(), variable.Get("expression"))
	}
	validations, audits := spec.Get("validations"), spec.Get("auditAnnotations")
	if validations.Empty() && audits.Empty() {
		spec.Report(rule.MissingField, "needs validations or auditAnnotations")
	}
	for validation := range validations.Items() {
		policyValidation(validation, scope)
	}
	maxItems(audits, 20)
	var keys seen
	for audit := range audits.Items() {
		if key := audit.Get("key"); required(key) && !plainWord(key.Str()) {
			key.Report(rule.InvalidName,
				"is %s, which is not a name for an annotation", key).Explain("%s", labelValue.help)
		}
		keys.unique(audit.Get("key"))
		maxLength(audit.Get("valueExpression"), 5<<10)
		scope.expression(audit.Get("valueExpression"), stringOrNull)
	}
}

func paramKind(v value) {
	if version := v.Get("apiVersion"); required(version) {
		group, name, grouped := strings.Cut(version.Str(), "/")
		if !grouped {
			group, name = "", group
		}
		if !letterLabel.fits(name) || (group != "" && !dnsName.fits(group)) {
			version.Report(rule.InvalidValue, "is %s, which is not a version or a group/version", version)
		}
	}
	if kind := v.Get("kind"); required(kind) && !letterLabel.fits(strings.ToLower(kind.Str())) {
		kind.Report(rule.InvalidName, "is %s, which is not the name of a kind", kind)
	}
}

func policyValidation(v value, scope *celScope) {
	scope.expression(v.Get("expression"), boolean)
	if text := v.Get("messageExpression"); !text.Empty() {
		scope.expression(text, message)
	}
	if text := v.Get("message"); !text.Empty() {
		if line := strings.TrimSpace(text.Str()); line == "" || strings.ContainsAny(line, "\r\n") {
			text.Report(rule.InvalidValue, "must be one line that is not blank")
		}
	}
	enumIfSet(v.Get("reason"), "Forbidden", "Invalid", "RequestEntityTooLarge")
}

func mutations(spec value) {
	requiredEnum(spec.Get("reinvocationPolicy"), "Never", "IfNeeded")
	required(spec.Get("mutations"))
	for mutation := range spec.Get("mutations").Items() {
		kind := mutation.Get("patchType")
		requiredEnum(kind, "ApplyConfiguration", "JSONPatch")
		atMostOne(mutation, "applyConfiguration", "jsonPatch")
		switch kind.Str() {
		case "ApplyConfiguration":
			celSyntax(mutation.Get("applyConfiguration").Get("expression"))
		case "JSONPatch":
			celSyntax(mutation.Get("jsonPatch").Get("expression"))
		}
	}
}

func matchResources(v value) {
	enumIfSet(v.Get("matchPolicy"), "Equivalent", "Exact")
	selector(v.Get("namespaceSelector"))
	selector(v.Get("objectSelector"))
	for _, list := range []string{"resourceRules", "excludeResourceRules"} {
		for r := range v.Get(list).Items() {
			admissionRule(r)
			uniqueItems(r.Get("resourceNames"))
			for name := range r.Get("resourceNames").Items() {
				pathSegment.check(name)
			}
		}
	}
}

func matchConditions(list value, scope *celScope) {
	maxItems(list, 64)
	var names seen
	for condition := range list.Items() {
		qualifiedName.required(condition.Get("name"))
		names.unique(condition.Get("name"))
		scope.expression(condition.Get("expression"), boolean)
	}
}

func admissionPolicyBinding(v value) {
	spec := v.Get("spec")
	dnsName.required(spec.Get("policyName"))
	matchResources(spec.Get("matchResources"))
	if ref := spec.Get("paramRef"); ref.Set() {
		if ref.Get("name").Empty() != ref.Get("selector").Set() {
			ref.Report(rule.ConflictingFields, "needs exactly one of name and selector")
		}
		pathSegment.optional(ref.Get("name"))
		selector(ref.Get("selector"))
		if action := ref.Get("parameterNotFoundAction"); !strings.Contains(apiVersion(v), "alpha") || action.Set() {
			requiredEnum(action, "Allow", "Deny")
		}
	}
	if v.Judge().Kind != "ValidatingAdmissionPolicyBinding" {
		return
	}
	actions := spec.Get("validationActions")
	required(actions.From(since.ValidationActionsRequired))
	uniqueItems(actions)
	for action := range actions.Items() {
		enumIfSet(action, "Deny", "Warn", "Audit")
	}
	if contains(actions, "Deny") && contains(actions, "Warn") {
		actions.Report(rule.ConflictingFields, "may not hold both Deny and Warn")
	}
}
