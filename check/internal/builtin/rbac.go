package builtin

import (
	"github.com/kubelore/kubelore/check/internal/rule"
)

const rbacGroup = "rbac.authorization.k8s.io"

func role(v value) {
	for r := range v.Get("rules").Items() {
		required(r.Get("verbs"))
		urls := r.Get("nonResourceURLs")
		switch {
		case urls.Empty():
			requiredWhen(r.Get("apiGroups"), `in a rule about resources; the core group is ""`)
			requiredWhen(r.Get("resources"), "in a rule without nonResourceURLs")
		case v.Judge().Kind == "Role":
			forbidden(urls, "in a Role; use a ClusterRole")
		case !r.Get("apiGroups").Empty() || !r.Get("resources").Empty() || !r.Get("resourceNames").Empty():
			forbidden(urls, "in a rule that is also about resources")
		}
	}
	if aggregation := v.Get("aggregationRule"); aggregation.Set() && required(aggregation.Get("clusterRoleSelectors")) {
		for s := range aggregation.Get("clusterRoleSelectors").Items() {
			selectorFrom(s, 0)
		}
	}
}

func roleBinding(v value) {
	namespaced := v.Judge().Kind == "RoleBinding"
	if ref := v.Get("roleRef"); present(ref) {
		enum(ref.Get("apiGroup"), rbacGroup)
		pathSegment.required(ref.Get("name"))
		if namespaced {
			requiredEnum(ref.Get("kind"), "Role", "ClusterRole")
		} else {
			requiredEnum(ref.Get("kind"), "ClusterRole")
		}
	}
	for subject := range v.Get("subjects").Items() {
		kind, name, group := subject.Get("kind"), subject.Get("name"), subject.Get("apiGroup")
		requiredEnum(kind, "ServiceAccount", "User", "Group")
		required(name)
		if kind.Str() != "ServiceAccount" {
			enum(group, rbacGroup)
			continue
		}
		dnsName.optional(name)
		if !group.Empty() {
			group.Report(rule.InvalidValue, "is %s, but must be empty for a ServiceAccount", group)
		}
		if !namespaced {
			requiredWhen(subject.Get("namespace"), "for a ServiceAccount in a ClusterRoleBinding")
		}
	}
}

func accessReview(v value) {
	spec := v.Get("spec")
	exactlyOne(spec, "resourceAttributes", "nonResourceAttributes")
	for name, field := range v.Get("metadata").Fields() {
		if name != "namespace" {
			mustBeEmpty(field, "in a review, which is not stored")
		}
	}
	for _, name := range []string{"fieldSelector", "labelSelector"} {
		s := spec.Get("resourceAttributes").Get(name)
		if s.Set() && s.Get("rawSelector").Empty() == s.Get("requirements").Empty() {
			s.Report(rule.ConflictingFields, "needs exactly one of rawSelector and requirements")
		}
	}
	if v.Judge().Kind != "SelfSubjectAccessReview" && spec.Get("groups").Empty() && spec.Get("group").Empty() {
		requiredWhen(spec.Get("user"), "without groups")
	}
}
