package builtin

import (
	"cmp"
	"math"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
)

func flowSchema(v value) {
	spec := v.Get("spec")
	precedence := spec.Get("matchingPrecedence")
	if precedence.Int() != 0 && v.Get("metadata").Get("name").Str() != "exempt" {
		between(precedence, 2, 10000)
	}
	if method := spec.Get("distinguisherMethod"); method.Set() {
		requiredEnum(method.Get("type"), "ByUser", "ByNamespace")
	}
	dnsName.required(spec.Get("priorityLevelConfiguration").Get("name"))
	for r := range spec.Get("rules").Items() {
		required(r.Get("subjects"))
		for subject := range r.Get("subjects").Items() {
			flowSubject(subject)
		}
		if r.Get("resourceRules").Empty() && r.Get("nonResourceRules").Empty() {
			r.Report(rule.MissingField, "needs resourceRules or nonResourceRules")
		}
		for resources := range r.Get("resourceRules").Items() {
			flowResourceRule(resources)
		}
		for other := range r.Get("nonResourceRules").Items() {
			flowVerbs(other.Get("verbs"))
			wildcardList(other.Get("nonResourceURLs"))
			for path := range other.Get("nonResourceURLs").Items() {
				text := strings.TrimSuffix(path.Str(), "/*")
				malformed := !strings.HasPrefix(path.Str(), "/") ||
					strings.ContainsAny(text, " *") || strings.Contains(path.Str(), "//")
				if path.Str() != "*" && malformed {
					path.Report(rule.InvalidPath, "is %s, but must be * or a path like /healthz or /debug/*", path)
				}
			}
		}
	}
}

func flowSubject(v value) {
	kind := v.Get("kind")
	requiredEnum(kind, "ServiceAccount", "User", "Group")
	atMostOne(v, "serviceAccount", "user", "group")
	switch kind.Str() {
	case "ServiceAccount":
		account := v.Get("serviceAccount")
		dnsLabel.required(account.Get("namespace"))
		if account.Get("name").Str() != "*" {
			dnsName.required(account.Get("name"))
		}
	case "User", "Group":
		required(v.Get(strings.ToLower(kind.Str())).Get("name"))
	}
}

func flowVerbs(list value) {
	wildcardList(list)
	for verb := range list.Items() {
		enumIfSet(verb, "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy", "*")
	}
}

func flowResourceRule(v value) {
	flowVerbs(v.Get("verbs"))
	wildcardList(v.Get("apiGroups"))
	wildcardList(v.Get("resources"))
	namespaces := v.Get("namespaces")
	if !v.Get("clusterScope").True() || !namespaces.Empty() {
		wildcardList(namespaces)
	}
	for name := range namespaces.Items() {
		if name.Str() != "*" {
			dnsLabel.check(name)
		}
	}
}

func priorityLevel(v value) {
	spec := v.Get("spec")
	kind, limited := spec.Get("type"), spec.Get("limited")
	requiredEnum(kind, "Limited", "Exempt")
	if (kind.Str() == "Exempt") != (v.Get("metadata").Get("name").Str() == "exempt") {
		kind.Report(rule.ConflictingFields, "must be Exempt for the level named exempt, and for no other")
	}
	if kind.Str() != "Limited" {
		forbidden(limited, "unless type is Limited")
		return
	}
	forbidden(spec.Get("exempt"), "when type is Limited")
	if !presentWhen(limited, "when type is Limited") {
		return
	}
	notNegative(limited, "assuredConcurrencyShares", "nominalConcurrencyShares", "borrowingLimitPercent")
	if shares := limited.Get("nominalConcurrencyShares"); shares.Set() && shares.Int() == 0 && !isBeta(v) {
		shares.NeedsGate("ZeroLimitedNominalConcurrencyShares", "is 0")
	}
	between(limited.Get("lendablePercent"), 0, 100)
	response := limited.Get("limitResponse")
	queuing := response.Get("queuing")
	requiredEnum(response.Get("type"), "Queue", "Reject")
	if response.Get("type").Str() != "Queue" {
		forbidden(queuing, "unless type is Queue")
	} else if presentWhen(queuing, "when type is Queue") {
		queues(queuing)
	}
}

func queues(v value) {
	notNegative(v, "handSize", "queueLengthLimit")
	between(v.Get("queues"), 0, 10_000_000)
	count, hand := cmp.Or(v.Get("queues").Int(), 64), cmp.Or(v.Get("handSize").Int(), 8)
	if count > 0 && hand > count {
		v.Report(rule.OutOfRange, "has a handSize of %d, which is more than its %d queues", hand, count)
	} else if count > 0 && math.Ceil(math.Log2(float64(count))*float64(hand)) > 60 {
		v.Report(rule.OutOfRange, "needs more than 60 bits to deal a hand of %d from %d queues", hand, count)
	}
}
