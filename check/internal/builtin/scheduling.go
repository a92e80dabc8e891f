package builtin

import (
	"strconv"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func affinity(v value) {
	for name, part := range v.Fields() {
		hard := part.Get(requiredTerms)
		if name != "nodeAffinity" {
			for term := range hard.Items() {
				affinityTerm(term)
			}
		} else if hard.Set() {
			nodeSelector(hard, true)
		}
		for soft := range part.Get(preferredTerms).Items() {
			if present(soft.Get("weight")) {
				between(soft.Get("weight"), 1, 100)
			}
			if name == "nodeAffinity" {
				nodeSelectorTerm(soft.Get("preference"), false)
			} else {
				affinityTerm(soft.Get("podAffinityTerm"))
			}
		}
	}
}

func affinityTerm(v value) {
	key := v.Get("topologyKey")
	labelKey.required(key)
	deprecatedNodeLabel(key, key.Str())
	selector(v.Get("labelSelector"))
	selector(v.Get("namespaceSelector"))
	selectsNoPod(v)
	for namespace := range v.Get("namespaces").Items() {
		dnsLabel.check(namespace)
	}
	match, mismatch := v.Get("matchLabelKeys"), v.Get("mismatchLabelKeys")
	labelKeys(match, v)
	labelKeys(mismatch, v)
	for key := range match.Items() {
		if contains(mismatch, key.Str()) {
			key.Report(rule.ConflictingFields, "is %s, which is also in mismatchLabelKeys", key)
		}
		notInSelector(key, v.Get("labelSelector"), true)
	}
}

func selectsNoPod(v value) {
	if v.Set() && !v.Get("labelSelector").Set() {
		v.Report(rule.SuspiciousValue, "has no labelSelector, so it matches no pod")
	}
}

func labelKeys(list, holder value) {
	if !list.Empty() && !holder.Get("labelSelector").Set() {
		forbidden(list, "without a labelSelector")
	}
	for key := range list.Items() {
		labelKey.check(key)
	}
}

// notInSelector refuses a key of matchLabelKeys that the selector uses. A server that
// merges a Pod's own label into the selector objects only if the key is then there twice.
func notInSelector(key, selector value, merges bool) {
	uses := 0
	if selector.Get("matchLabels").Entry(key.Str()).Set() {
		uses++
	}
	for e := range selector.Get("matchExpressions").Items() {
		if e.Get("key").Str() == key.Str() {
			uses++
		}
	}
	j := key.Judge()
	if !merges || (j.Kind == "Pod" && j.Object().Get("metadata").Get("labels").Entry(key.Str()).Set()) {
		uses++
	}
	if uses > 1 {
		key.Report(rule.ConflictingFields, "is %s, which the labelSelector already uses", key)
	}
}

func spreadConstraints(list value) {
	var pairs seen
	for v := range list.Items() {
		positive(v.Get("maxSkew"))
		key, when := v.Get("topologyKey"), v.Get("whenUnsatisfiable")
		required(key)
		deprecatedNodeLabel(key, key.Str())
		requiredEnum(when, "DoNotSchedule", "ScheduleAnyway")
		pairs.uniqueBy(key.Str()+" "+when.Str(), v, "topologyKey and whenUnsatisfiable")
		atLeast(v.Get("minDomains"), 1)
		if when.Str() == "ScheduleAnyway" {
			forbidden(v.Get("minDomains"), "unless whenUnsatisfiable is DoNotSchedule")
		}
		enumIfSet(v.Get("nodeAffinityPolicy"), "Honor", "Ignore")
		enumIfSet(v.Get("nodeTaintsPolicy"), "Honor", "Ignore")
		selector(v.Get("labelSelector").From(since.SpreadSelectorChecked))
		selectsNoPod(v)
		labelKeys(v.Get("matchLabelKeys"), v)
		for key := range v.Get("matchLabelKeys").Items() {
			merges := v.Gate("MatchLabelKeysInPodTopologySpreadSelectorMerge")
			notInSelector(key.Only(merges), v.Get("labelSelector"), true)
			notInSelector(key.Unless(merges), v.Get("labelSelector"), false)
		}
	}
}

func tolerations(list value) {
	for v := range list.Items() {
		key, operator, operand, effect := v.Get("key"), v.Get("operator"), v.Get("value"), v.Get("effect")
		labelKey.optional(key)
		enum(effect, "NoSchedule", "PreferNoSchedule", "NoExecute")
		if key.Empty() && operator.Str() != "Exists" {
			v.Report(rule.MissingField, "needs a key, or else operator: Exists to tolerate everything")
		}
		if effect.Str() != "NoExecute" {
			forbidden(v.Get("tolerationSeconds"), "unless effect is NoExecute")
		}
		switch operator.Str() {
		case "", "Equal":
			labelValue.optional(operand)
		case "Exists":
			mustBeEmpty(operand, "when operator is Exists")
		case "Gt", "Lt":
			operator.NeedsGate("TaintTolerationComparisonOperators", "is "+operator.Str())
			n, err := strconv.ParseInt(operand.Str(), 10, 64)
			if err != nil || strconv.FormatInt(n, 10) != operand.Str() {
				operand.Only(v.Gate("TaintTolerationComparisonOperators")).Report(rule.InvalidValue,
					"must be an integer for the operator %s", operator.Str())
			}
		default:
			enum(operator, "Equal", "Exists")
		}
	}
}
