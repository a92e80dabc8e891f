package update

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
)

var metadataFields = []string{"metadata.uid", "metadata.deletionTimestamp", "metadata.deletionGracePeriodSeconds"}

// metadata refuses what only the server may set. A create passes over it.
func metadata(f field) {
	for _, name := range []string{"uid", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		if owned := f.get(name); owned.new != nil && owned.changed() {
			owned.refuse(rule.ImmutableField, "is the server's to set, and an update cannot change it", "Remove it.")
		}
	}
}

func quota(object field) {
	scopes := object.get("spec").get("scopes")
	if scopes.missing() != nil || (field{old: scopes.new, new: scopes.old}).missing() != nil {
		scopes.fixed()
	}
}

func node(object field) {
	spec := object.get("spec")
	spec.get("providerID").fixedOnceSet()
	spec.get("externalID").fixed()
	// The server fills in each of the two from the other, and the single range wins.
	single, list := spec.get("podCIDR"), spec.get("podCIDRs")
	ranges := func(single, list any) any {
		if items := stored.AsList(list); single != nil && (len(items) == 0 || items[0] != single) {
			return []any{single}
		}
		return list
	}
	list.old, list.new = ranges(single.old, list.old), ranges(single.new, list.new)
	if items := stored.AsList(list.old); single.old == nil && single.new == nil && len(items) > 0 {
		list.new = ranges(items[0], list.new)
	} else if list.new == nil && spec.get("podCIDRs").old == nil {
		return
	}
	list.fixedOnceSet()
}

const eventFields = "regarding related reason note type action eventTime reportingController reportingInstance " +
	"deprecatedSource deprecatedFirstTimestamp deprecatedLastTimestamp deprecatedCount"

func event(object field) {
	if object.j.APIVersion == "events.k8s.io/v1" {
		for name := range strings.FieldsSeq(eventFields) {
			object.entry(name).only(catalog.From(since.EventsFixed)).fixed()
		}
	}
}

// definition takes a CRD to be established.
func definition(object field) {
	spec := object.get("spec")
	if scope := spec.get("scope"); (scope.old == "Cluster") != (scope.new == "Cluster") {
		scope.fixed()
	}
	spec.get("names").get("kind").fixed()

	versions := spec.get("versions")
	inUse, names := []any{}, []any{spec.get("version").new}
	if object.live {
		inUse = stored.AsList(object.get("status").get("storedVersions").old)
	} else if versions.old == nil {
		inUse = append(inUse, spec.get("version").old)
	}
	for _, version := range versions.items() {
		names = append(names, version.get("name").new)
		if version.get("storage").old == true && !object.live {
			inUse = append(inUse, version.get("name").old)
		}
	}
	for _, name := range inUse {
		if !slices.ContainsFunc(names, func(other any) bool { return stored.Equal(name, other) }) {
			versions.refuse(rule.InvalidUpdate, "no longer has "+Show(name)+", in which resources are stored",
				"Keep it, with served: false if need be, until all resources are rewritten and status.storedVersions drops it.")
		}
	}
}
