package update

import (
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const serviceFields = "spec.type spec.clusterIP spec.clusterIPs spec.ipFamilies spec.loadBalancerClass " +
	"spec.healthCheckNodePort spec.externalTrafficPolicy"

func serviceCreated(object stored.Map) {
	spec := ensure(object, "spec")
	if addresses := stored.AsList(spec["clusterIPs"]); spec["clusterIP"] == nil && len(addresses) > 0 {
		spec["clusterIP"] = addresses[0]
	}
	if spec["clusterIP"] == nil && spec["type"] != "ExternalName" {
		spec["clusterIP"] = generated
	}
	if spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local" && spec["healthCheckNodePort"] == nil {
		spec["healthCheckNodePort"] = generated
	}
}

func service(object field) {
	spec := object.get("spec")
	kind, address := spec.get("type"), spec.get("clusterIP")
	if kind.old == "ExternalName" || kind.new == "ExternalName" {
		return
	}
	allocated(address)
	if !address.changed() || address.new == nil {
		if second := spec.get("clusterIPs").item(1); second.new != nil {
			second.fixedOnceSet()
		}
		if address.old == "None" && (kind.new == "NodePort" || kind.new == "LoadBalancer") {
			kind.invalid("the Service stays headless, and a headless one cannot have that type")
		}
	}
	if family := spec.get("ipFamilies").item(0); family.new != nil && address.old != "None" {
		family.fixedOnceSet()
	}
	if kind.old != "LoadBalancer" || kind.new != "LoadBalancer" {
		return
	}
	spec.get("loadBalancerClass").fixed()
	if policy := spec.get("externalTrafficPolicy"); policy.old == "Local" && policy.new == "Local" {
		allocated(spec.get("healthCheckNodePort"))
	}
}

// allocated is for what a server hands out. It keeps that if the manifest stops naming it.
func allocated(f field) {
	switch {
	case !f.changed():
	case f.new == nil:
		f.before(since.AllocationsKept).refuse(rule.ImmutableField, "is emptied, but the server has one, which cannot change",
			"Write out the one that the Service has. "+recreateService)
	case f.old == generated && f.new == "None":
		f.refuse(rule.ImmutableField, "becomes None, but a Service that has an address cannot become headless",
			recreateService)
	case f.old == generated:
		f.refuse(rule.ImmutableField, "is added as "+Show(f.new)+", but the server has chosen one, which cannot change",
			"It passes only if it is the one that was chosen, which --against cluster can tell. "+recreateService)
	default:
		f.fixedOnceSet()
	}
}

// serviceCIDR lets a range of the other IP family be added.
func serviceCIDR(object field) {
	ranges := object.get("spec").get("cidrs")
	if len(stored.AsList(ranges.old)) == 1 && len(stored.AsList(ranges.new)) == 2 {
		ranges.item(0).fixed()
		ranges.item(1).before(since.ServiceRangeAdded).fixed()
	} else {
		ranges.fixed()
	}
}
