package update

import (
	"slices"

	"strings"

	"github.com/kubelore/kubelore/check/internal/stored"
)

func pod(object field) {
	spec := object.get("spec")
	rest := spec.without("containers.*.image", "initContainers.*.image",
		"activeDeadlineSeconds", "tolerations", "schedulingGates")
	if spec.get("schedulingGates").old != nil {
		rest = rest.without("nodeSelector", "affinity.nodeAffinity")
		narrowing(spec)
	}
	rest.fixedAs("cannot change in a Pod, apart from its images, tolerations and deadline")

	deadline := spec.get("activeDeadlineSeconds")
	if limit, ok := deadline.old.(int64); ok {
		if seconds, set := deadline.new.(int64); !set || seconds > limit {
			deadline.invalid("a Pod's deadline can only be shortened")
		}
	}
	tolerations := spec.get("tolerations")
	if gone := tolerations.without("*.tolerationSeconds").missing(); gone != nil {
		tolerations.old, tolerations.new = gone, nil
		tolerations.invalid("a Pod's tolerations can only be added to")
	}
	gates := spec.get("schedulingGates")
	if added := (field{old: gates.new, new: gates.old}).missing(); added != nil {
		gates.old, gates.new = nil, added
		gates.invalid("a Pod's scheduling gates can only be removed")
	}
	annotations := object.get("metadata").get("annotations")
	for _, key := range annotations.keys() {
		if strings.HasPrefix(key, "container.apparmor.security.beta.kubernetes.io/") || key == "kubernetes.io/config.mirror" {
			annotations.entry(key).fixed()
		}
	}
}

// missing is the first item of the old list that the new one lacks, or nil.
func (f field) missing() any {
	for _, item := range stored.AsList(f.old) {
		if !slices.ContainsFunc(stored.AsList(f.new), func(other any) bool { return stored.Equal(item, other) }) {
			return item
		}
	}
	return nil
}

// narrowing lets a Pod that waits at a scheduling gate ask more of its node, and never less.
func narrowing(spec field) {
	selector := spec.get("nodeSelector")
	for _, key := range selector.keys() {
		selector.entry(key).fixedOnceSet()
	}
	terms := spec.get("affinity").get("nodeAffinity").
		get("requiredDuringSchedulingIgnoredDuringExecution").get("nodeSelectorTerms")
	if terms.old == nil {
		return
	}
	if len(stored.AsList(terms.old)) != len(stored.AsList(terms.new)) {
		terms.invalid("a waiting Pod's terms can only be narrowed")
		return
	}
	for _, term := range terms.items() {
		for _, requirement := range slices.Concat(term.get("matchExpressions").items(), term.get("matchFields").items()) {
			requirement.fixedOnceSet()
		}
	}
}
