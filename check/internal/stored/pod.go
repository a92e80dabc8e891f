package stored

import "slices"

// completePod adds what a Pod gets and a template does not. The spec is decoded, and is the caller's own.
func completePod(spec Map) {
	if spec == nil {
		return
	}
	fill(spec, "enableServiceLinks", true)
	if seconds, _ := spec["terminationGracePeriodSeconds"].(int64); seconds < 0 {
		spec["terminationGracePeriodSeconds"] = int64(1)
	}
	for _, container := range slices.Concat(AsList(spec["containers"]), AsList(spec["initContainers"])) {
		resources := AsMap(Get(container, "resources"))
		for name, limit := range AsMap(resources["limits"]) {
			fill(resources, "requests", Map{})
			fill(AsMap(resources["requests"]), name, limit)
		}
		for _, port := range AsList(Get(container, "ports")) {
			if spec["hostNetwork"] == true {
				fill(AsMap(port), "hostPort", Get(port, "containerPort"))
			}
		}
	}
	// A default cluster's admission adds these, on an update too.
	for _, taint := range []string{"node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"} {
		covers := func(toleration any) bool {
			key, effect := Get(toleration, "key"), Get(toleration, "effect")
			return (key == nil || key == taint) && (effect == nil || effect == "NoExecute")
		}
		if tolerations := AsList(spec["tolerations"]); !slices.ContainsFunc(tolerations, covers) {
			spec["tolerations"] = append(tolerations,
				Map{"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": int64(300)})
		}
	}
}

// PodCreated writes the label keys of a Pod's affinity into its selectors. A later apply takes them out again.
func PodCreated(object Map) {
	for _, affinity := range AsMap(Get(object, "spec", "affinity")) {
		terms := slices.Clone(AsList(Get(affinity, "requiredDuringSchedulingIgnoredDuringExecution")))
		for _, weighted := range AsList(Get(affinity, "preferredDuringSchedulingIgnoredDuringExecution")) {
			terms = append(terms, Get(weighted, "podAffinityTerm"))
		}
		for _, term := range terms {
			mergeLabelKeys(object, term)
		}
	}
}

func mergeLabelKeys(pod Map, term any) {
	selector := AsMap(Get(term, "labelSelector"))
	for _, keys := range [][2]string{{"matchLabelKeys", "In"}, {"mismatchLabelKeys", "NotIn"}} {
		for _, key := range AsList(Get(term, keys[0])) {
			if label := Get(pod, "metadata", "labels", AsText(key)); label != nil && selector != nil {
				selector["matchExpressions"] = append(AsList(selector["matchExpressions"]),
					Map{"key": key, "operator": keys[1], "values": []any{label}})
			}
		}
	}
}
