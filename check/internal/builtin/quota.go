package builtin

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// isCounted picks the quota resources that are numbers of objects.
func isCounted(name string) bool {
	return slices.Contains([]string{
		"pods", "services", "replicationcontrollers", "resourcequotas", "secrets", "configmaps",
		"persistentvolumeclaims", "services.nodeports", "services.loadbalancers",
	}, name)
}

// isQuotaResource picks the names that a quota takes without a domain.
func isQuotaResource(name string) bool {
	if rest, ok := strings.CutPrefix(name, "limits."); ok {
		return isContainerResource(rest) && !strings.HasPrefix(rest, hugePages)
	}
	return isCounted(name) || isContainerResource(strings.TrimPrefix(name, "requests.")) || name == "requests.storage"
}

func resourceQuota(v value) {
	spec := v.Get("spec")
	hard := spec.Get("hard")
	for name, amount := range hard.Entries() {
		if !qualifiedName.fits(name) || (!strings.Contains(name, "/") && !isQuotaResource(name)) {
			amount.Key().Report(rule.InvalidResources, "is not a resource that a quota can limit").
				Explain("Use a name like requests.cpu, limits.memory, pods, or count/deployments.apps.")
		}
		resourceAmount(name, amount, isCounted(name))
	}
	var listed, selected seen
	for scope := range spec.Get("scopes").Items() {
		quotaScope(scope, hard, &listed)
	}
	for e := range spec.Get("scopeSelector").Get("matchExpressions").Items() {
		scope, operator := e.Get("scopeName"), e.Get("operator")
		if required(scope) {
			quotaScope(scope, hard, &selected)
		}
		if scope.Str() == "PriorityClass" || scope.Str() == "VolumeAttributesClass" {
			requiredEnum(operator, "In", "NotIn", "Exists", "DoesNotExist")
		} else {
			requiredEnum(operator, "Exists")
		}
		operands(e)
	}
}

func quotaScope(v, hard value, earlier *seen) {
	scope := v.Str()
	catalogEnumOf(v, "core.v1.ResourceQuotaSpec", "scopes")
	if scope == "CrossNamespacePodAffinity" {
		v.From(since.CrossNamespaceScope).NeedsGate("PodAffinityNamespaceSelector", "is "+scope)
	}
	opposite, negated := strings.CutPrefix(scope, "Not")
	if !negated {
		opposite = "Not" + scope
	}
	earlier.add(scope, v)
	if earlier.has(opposite) {
		v.Report(rule.ConflictingFields, "is %s, which contradicts %s", scope, opposite)
	}
	for name := range hard.Entries() {
		bare := strings.TrimPrefix(strings.TrimPrefix(name, "limits."), "requests.")
		compute := bare == "cpu" || bare == "memory"
		applies := name == "pods" || (compute && scope != "BestEffort")
		if scope == "VolumeAttributesClass" {
			applies = name == "persistentvolumeclaims" || name == "requests.storage"
		}
		if isQuotaResource(name) && !applies {
			v.Report(rule.ConflictingFields, "is %s, a scope that does not apply to %s", v, name)
		}
	}
}

func limitRange(v value) {
	var kinds seen
	for limit := range v.Get("spec").Get("limits").Items() {
		kind := limit.Get("type")
		qualifiedName.required(kind)
		if !strings.Contains(kind.Str(), "/") {
			enum(kind, "Container", "Pod", "PersistentVolumeClaim")
		}
		kinds.unique(kind)
		switch kind.Str() {
		case "Pod":
			mustBeEmpty(limit.Get("default"), "for the type Pod")
			mustBeEmpty(limit.Get("defaultRequest"), "for the type Pod")
		case "PersistentVolumeClaim":
			if !limit.Get("min").Entry("storage").Set() && !limit.Get("max").Entry("storage").Set() {
				limit.Report(rule.MissingField, "needs a min or a max for storage")
			}
		}
		var names seen
		for _, list := range limit.Fields() {
			for name, amount := range list.Entries() {
				if kind.Str() == "Pod" || kind.Str() == "Container" {
					containerResourceName(amount.Key(), name)
				} else if !qualifiedName.fits(name) ||
					(!strings.Contains(name, "/") && name != "storage" && !isQuotaResource(name)) {
					amount.Key().Report(rule.InvalidResources, "is not a resource name")
				}
				if names.add(name, amount) == 0 {
					limitOrder(limit, name)
				}
			}
		}
	}
}

// limitOrder holds one resource to min ≤ defaultRequest ≤ default ≤ max.
func limitOrder(limit value, name string) {
	order := []string{"min", "defaultRequest", "default", "max"}
	amounts := make([]value, len(order))
	for i, field := range order {
		amounts[i] = limit.Get(field).Entry(name)
		for j, lower := range amounts[:i] {
			if exceeds(lower, amounts[i]) {
				lower.Report(rule.InvalidResources,
					"is %s, which is more than the %s of %s", lower, order[i], amounts[i])
				amounts[j] = limit.Get("")
			}
		}
	}
	least, request, fallback, most := amounts[0], amounts[1], amounts[2], amounts[3]
	if !fallback.Set() && limit.Get("type").Str() == "Container" {
		fallback = most
	}
	if (!isNative(name) || strings.HasPrefix(name, hugePages)) && exceeds(fallback, request) {
		request.Report(rule.InvalidResources, "must equal the default limit, since %s cannot be overcommitted", name)
	}
	at := limit.Get("maxLimitRequestRatio").Entry(name)
	ratio, ok := quantity(at)
	if !ok {
		return
	}
	low, hasLow := quantity(least)
	high, hasHigh := quantity(most)
	if ratio.Cmp(*resource.NewQuantity(1, resource.DecimalSI)) < 0 {
		at.Report(rule.OutOfRange, "is %s, but must be at least 1", at)
	} else if hasLow && hasHigh &&
		ratio.AsApproximateFloat64() > high.AsApproximateFloat64()/low.AsApproximateFloat64() {
		at.Report(rule.InvalidResources, "is %s, which is more than max divided by min", at)
	}
}

func disruptionBudget(v value) {
	spec := v.Get("spec")
	atMostOne(spec, "minAvailable", "maxUnavailable")
	if spec.Get("selector").Set() && !spec.Get("minAvailable").Set() && !spec.Get("maxUnavailable").Set() {
		spec.Report(rule.CannotWork, "has neither minAvailable nor maxUnavailable, so it allows no eviction of the Pods that it selects").
			Explain("Draining their nodes hangs. Set one of the two.")
	}
	countOrPercent(spec.Get("minAvailable"), true)
	countOrPercent(spec.Get("maxUnavailable"), true)
	selector(spec.Get("selector"))
	enumIfSet(spec.Get("unhealthyPodEvictionPolicy"), "IfHealthyBudget", "AlwaysAllow")
}
