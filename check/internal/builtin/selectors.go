package builtin

import (
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// selector checks a LabelSelector.
func selector(v value) { selectorFrom(v, since.SelectorValuesChecked) }

// selectorFrom is selector for the fields whose values were always checked, or never are.
func selectorFrom(v value, strict finding.Release) {
	labels(v.Get("matchLabels"))
	for e := range v.Get("matchExpressions").Items() {
		labelKey.required(e.Get("key"))
		requiredEnum(e.Get("operator"), "In", "NotIn", "Exists", "DoesNotExist")
		operands(e)
		for item := range e.Get("values").Items() {
			labelValue.optional(item.From(strict))
		}
	}
}

// operands matches the number of values to the operator.
func operands(requirement value) {
	values := requirement.Get("values")
	switch operator := requirement.Get("operator").Str(); operator {
	case "In", "NotIn":
		if values.Empty() {
			values.Report(rule.InvalidSelector, "needs at least one value for the operator %s", operator)
		}
	case "Exists", "DoesNotExist":
		if !values.Empty() {
			values.Report(rule.InvalidSelector, "must be empty for the operator %s", operator)
		}
	case "Gt", "Lt":
		if values.Len() != 1 {
			values.Report(rule.InvalidSelector, "needs exactly one value for the operator %s", operator)
		}
	}
}

func selectsAll(v value) bool {
	return v.Get("matchLabels").Empty() && v.Get("matchExpressions").Empty()
}

// matchesTemplate refuses a selector that the pod template's labels do not satisfy.
func matchesTemplate(selector, templateLabels value) {
	hasLabels(selector.Get("matchLabels"), templateLabels)
	for e := range selector.Get("matchExpressions").Items() {
		label := templateLabels.Entry(e.Get("key").Str())
		listed := label.Set() && contains(e.Get("values"), label.Str())
		operator := e.Get("operator").Str()
		if (operator == "In" && !listed && !e.Get("values").Empty()) || (operator == "NotIn" && listed) ||
			(operator == "Exists" && !label.Set()) || (operator == "DoesNotExist" && label.Set()) {
			e.Report(rule.SelectorMismatch, "is not met by the labels of the pod template")
		}
	}
}

func hasLabels(wanted, templateLabels value) {
	for key, want := range wanted.Entries() {
		switch label := templateLabels.Entry(key); {
		case !label.Readable() || !templateLabels.Readable():
		case !label.Set():
			want.Report(rule.SelectorMismatch, "is %s, but the pod template has no label %s", want, key)
		case label.Str() != want.Str():
			want.Report(rule.SelectorMismatch,
				"is %s, but the pod template's label on line %d is %s", want, label.Line(), label)
		}
	}
}

// nodeSelector checks a NodeSelector, which is not the map of that name in a pod.
func nodeSelector(v value, strictValues bool) {
	if terms := v.Get("nodeSelectorTerms"); required(terms) {
		for term := range terms.Items() {
			nodeSelectorTerm(term, strictValues)
		}
	}
}

func nodeSelectorTerm(term value, strictValues bool) {
	for e := range term.Get("matchExpressions").Items() {
		key := e.Get("key")
		labelKey.required(key)
		deprecatedNodeLabel(key, key.Str())
		requiredEnum(e.Get("operator"), "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		operands(e)
		for item := range e.Get("values").Items() {
			if strictValues {
				labelValue.optional(item.From(since.NodeSelectorValuesChecked))
				item = item.Before(since.NodeSelectorValuesChecked)
			}
			if !item.Empty() && !labelValue.fits(item.Str()) {
				item.Report(rule.SuspiciousValue, "is %s, which no label can hold", item)
			}
		}
	}
	for e := range term.Get("matchFields").Items() {
		requiredEnum(e.Get("key"), "metadata.name")
		requiredEnum(e.Get("operator"), "In", "NotIn")
		values := e.Get("values")
		if values.Len() != 1 {
			values.Report(rule.InvalidSelector, "needs exactly one node name")
		}
		for item := range values.Items() {
			dnsName.check(item)
		}
	}
}

func deprecatedNodeLabel(at value, key string) {
	var deprecated finding.Release
	var instead string
	switch key {
	case "beta.kubernetes.io/arch":
		deprecated, instead = since.BetaPlatformLabelsDeprecated, "kubernetes.io/arch"
	case "beta.kubernetes.io/os":
		deprecated, instead = since.BetaPlatformLabelsDeprecated, "kubernetes.io/os"
	case "beta.kubernetes.io/instance-type":
		deprecated, instead = since.BetaCloudLabelsDeprecated, "node.kubernetes.io/instance-type"
	case "failure-domain.beta.kubernetes.io/region":
		deprecated, instead = since.BetaCloudLabelsDeprecated, "topology.kubernetes.io/region"
	case "failure-domain.beta.kubernetes.io/zone":
		deprecated, instead = since.BetaCloudLabelsDeprecated, "topology.kubernetes.io/zone"
	case masterRole:
		deprecated, instead = since.MasterLabelDeprecated, controlPlaneRole
	default:
		return
	}
	f := at.From(deprecated).ReportSentence(rule.DeprecatedLabel,
		"the node label %s is deprecated since %s; use %s", key, deprecated, instead)
	if key == masterRole {
		masterLabel(f)
	}
}
