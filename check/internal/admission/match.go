package admission

import (
	"cmp"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	serveradmission "k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"
)

// MayMatch reports whether some rule of the policy is for a group, and for a resource unless that is "".
func (p *Policy) MayMatch(group, plural string) bool {
	has := func(list []string, name string) bool {
		return name == "" && plural == "" || slices.Contains(list, name) || slices.Contains(list, "*") || slices.Contains(list, "*/*") ||
			slices.Contains(list, name+"/*")
	}
	return p.Spec.MatchConstraints != nil && slices.ContainsFunc(p.Spec.MatchConstraints.ResourceRules, func(r admissionv1.NamedRuleWithOperations) bool {
		return has(r.APIGroups, group) && has(r.Resources, plural)
	})
}

// matches says whether a request is among some resources. Where that cannot be told, it is true, with the reason.
func matches(wanted *admissionv1.MatchResources, r *Request) (bool, Unknown) {
	if wanted == nil {
		return true, ""
	}
	equivalent := wanted.MatchPolicy == nil || *wanted.MatchPolicy == admissionv1.Equivalent
	attributes := r.attributes()
	var unknown Unknown
	switch {
	case !selects(wanted.ObjectSelector, r.Object.GetLabels()) && (r.Old == nil || !selects(wanted.ObjectSelector, r.Old.GetLabels())):
		return false, ""
	case matchesRule(wanted.ExcludeResourceRules, attributes, false):
		return false, ""
	case len(wanted.ResourceRules) == 0 || matchesRule(wanted.ResourceRules, attributes, false):
	case equivalent && r.hasOtherVersions() && matchesRule(wanted.ResourceRules, attributes, true):
		unknown = NeedsVersion
	default:
		return false, ""
	}
	if equivalent && r.hasOtherVersions() && matchesRule(wanted.ExcludeResourceRules, attributes, true) {
		unknown = NeedsVersion
	}
	inNamespace, unknownNamespace := matchesNamespace(wanted.NamespaceSelector, r)
	return inNamespace, cmp.Or(unknown, unknownNamespace)
}

// hasOtherVersions is false for the groups that have served only one version since policies came.
func (r *Request) hasOtherVersions() bool {
	return !slices.Contains([]string{"", "apps", "batch", "policy", "rbac.authorization.k8s.io"}, r.Kind.Group)
}

func matchesRule(all []admissionv1.NamedRuleWithOperations, attributes serveradmission.Attributes, anyVersion bool) bool {
	return slices.ContainsFunc(all, func(named admissionv1.NamedRuleWithOperations) bool {
		matcher := rules.Matcher{Rule: named.RuleWithOperations, Attr: attributes}
		if anyVersion {
			matcher.Rule.APIVersions = []string{"*"}
		}
		return matcher.Matches() && (len(named.ResourceNames) == 0 || slices.Contains(named.ResourceNames, attributes.GetName()))
	})
}

// selects takes an absent selector to select all.
func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	if selector == nil {
		return true
	}
	compiled, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && compiled.Matches(set)
}

func matchesNamespace(selector *metav1.LabelSelector, r *Request) (bool, Unknown) {
	switch {
	case r.isNamespace():
		return selects(selector, r.Object.GetLabels()), ""
	case r.Object.GetNamespace() == "" || selector == nil:
		return true, ""
	case r.Namespace != nil:
		return selects(selector, r.Namespace.Labels), ""
	}
	// Of a namespace that is not in the input, only the label with its name is known.
	compiled, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return false, ""
	}
	requirements, _ := compiled.Requirements()
	var unknown Unknown
	for _, requirement := range requirements {
		if requirement.Key() != corev1.LabelMetadataName {
			unknown = NeedsNamespace
		} else if !requirement.Matches(labels.Set{corev1.LabelMetadataName: r.Object.GetNamespace()}) {
			return false, ""
		}
	}
	return true, unknown
}
