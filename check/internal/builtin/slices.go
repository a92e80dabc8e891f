package builtin

import (
	"regexp"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func resourceSlice(v value) {
	if strings.HasSuffix(apiVersion(v), "v1alpha2") {
		namedResourceSlice(v)
		return
	}
	spec := v.Get("spec")
	driverName(spec.Get("driver"))
	pool := spec.Get("pool")
	if required(pool.Get("name")) {
		poolName(pool.Get("name"))
	}
	notNegative(pool, "generation")
	positive(pool.Get("resourceSliceCount"))
	perDevice := spec.Get("perDeviceNodeSelection")
	oneWayToNodes(spec, "nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection")
	var sets, names seen
	for set := range spec.Get("sharedCounters").Items() {
		dnsLabel.required(set.Get("name"))
		sets.unique(set.Get("name"))
		counters(set.Get("counters"))
	}
	maxItems(spec.Get("devices"), 128)
	for d := range spec.Get("devices").Items() {
		dnsLabel.required(d.Get("name"))
		names.unique(d.Get("name"))
		if !strings.HasSuffix(apiVersion(v), "/v1") && !strings.HasSuffix(apiVersion(v), "v1beta2") {
			d = d.Get("basic")
			present(d.Before(since.BasicDeviceOptional))
		}
		slicedDevice(d, perDevice.True())
	}
}

func poolName(v value) {
	valid := len(v.Str()) <= 253
	for part := range strings.SplitSeq(v.Str(), "/") {
		valid = valid && dnsName.fits(part)
	}
	if v.Set() && !valid {
		v.Report(rule.InvalidName, "is %s, but must be DNS names joined by slashes, of at most 253 characters", v)
	}
}

// oneWayToNodes wants exactly one of the fields that say which nodes reach a device.
func oneWayToNodes(v value, fields ...string) {
	var set []string
	for _, name := range fields {
		field := v.Get(name)
		switch {
		case !field.Set():
		case !field.False() && (name != "nodeName" || !field.Empty()):
			set = append(set, name)
		case strings.HasSuffix(apiVersion(v), "/v1") || strings.HasSuffix(apiVersion(v), "v1beta2") || name == "perDeviceNodeSelection":
			field.Report(rule.InvalidValue, "is %s; leave it out instead", field)
		}
	}
	if len(set) != 1 {
		v.Report(rule.ConflictingFields, "needs exactly one of %s", strings.Join(fields, ", "))
	}
	dnsName.optional(v.Get("nodeName"))
	if nodes := v.Get("nodeSelector"); nodes.Set() {
		nodeSelector(nodes, true)
		maxItems(nodes.Get("nodeSelectorTerms"), 1)
	}
}

func slicedDevice(v value, selectsNodes bool) {
	if selectsNodes {
		oneWayToNodes(v, "nodeName", "nodeSelector", "allNodes")
	} else {
		for _, name := range []string{"nodeName", "nodeSelector", "allNodes"} {
			forbidden(v.Get(name), "unless perDeviceNodeSelection is true")
		}
	}
	attributes, capacity := v.Get("attributes"), v.Get("capacity")
	if n := attributes.Len() + capacity.Len(); n > 32 {
		v.Report(rule.OutOfRange, "has %d attributes and capacities, but may have at most 32", n)
	}
	for name, attribute := range attributes.Entries() {
		attributeKey(attribute.Key(), name)
		if attribute.Len() != 1 {
			attribute.Report(rule.ConflictingFields, "needs exactly one value")
		}
		maxLength(attribute.Get("string"), 64)
		maxLength(attribute.Get("version"), 64)
		semanticVersion(attribute.Get("version"))
	}
	for name, amount := range capacity.Entries() {
		attributeKey(amount.Key(), name)
	}
	var sets seen
	for use := range v.Get("consumesCounters").Items() {
		dnsLabel.required(use.Get("counterSet"))
		sets.unique(use.Get("counterSet"))
		counters(use.Get("counters"))
		sharedCounters(use.Before(since.CountersAcrossSlices))
	}
	for taint := range v.Get("taints").Items() {
		deviceTaint(taint)
	}
}

// sharedCounters wants what a device consumes to be in its own slice.
func sharedCounters(use value) {
	name := use.Get("counterSet")
	for set := range use.Judge().Object().Get("spec").Get("sharedCounters").Items() {
		if set.Get("name").Str() != name.Str() {
			continue
		}
		for key, counter := range use.Get("counters").Entries() {
			if !set.Get("counters").Entry(key).Set() {
				counter.Key().Report(rule.InvalidValue, "is not a counter of the set %s", name)
			}
		}
		return
	}
	if !name.Empty() {
		name.Report(rule.InvalidValue, "is %s, which is not among the sharedCounters", name)
	}
}

func counters(v value) {
	required(v)
	for _, counter := range v.Entries() {
		dnsLabel.key(counter)
	}
}

var (
	cIdentifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_]\w{0,31}$`) })
	semver      = sync.OnceValue(func() *regexp.Regexp {
		const number, word = `(0|[1-9]\d*)`, `(0|[1-9]\d*|\d*[A-Za-z-][\dA-Za-z-]*)`
		return regexp.MustCompile(`^` + number + `(\.` + number + `){2}(-` + word + `(\.` + word + `)*)?(\+[\dA-Za-z-]+(\.[\dA-Za-z-]+)*)?$`)
	})
)

// attributeKey is an identifier, with or without a domain.
func attributeKey(at value, name string) {
	parts := strings.Split(name, "/")
	domain := parts[0]
	validDomain := len(parts) == 1 || (len(domain) <= 63 && dnsName.fits(strings.ToLower(domain)))
	if len(parts) <= 2 && (!validDomain || !cIdentifier().MatchString(parts[len(parts)-1])) {
		at.Report(rule.InvalidName, "must be named by an identifier of at most 32 characters, like model or example.com/model")
	}
}

func semanticVersion(v value) {
	if v.Set() && !semver().MatchString(v.Str()) {
		v.Report(rule.InvalidValue, "is %s, which is not a semantic version like 1.2.3", v)
	}
}

func deviceTaint(v value) {
	labelKey.required(v.Get("key"))
	labelValue.optional(v.Get("value"))
	if effect := v.Get("effect"); effect.Str() == "None" {
		effect.NeedsRelease(since.TaintWithoutEffect, "is None")
	} else {
		requiredEnum(effect, "NoSchedule", "NoExecute")
	}
}

func deviceTaintRule(v value) {
	devices := v.Get("spec").Get("deviceSelector")
	dnsName.check(devices.Get("deviceClassName"))
	if devices.Get("driver").Set() {
		driverName(devices.Get("driver"))
	}
	poolName(devices.Get("pool"))
	dnsLabel.check(devices.Get("device"))
	deviceSelectors(devices.Get("selectors"))
	deviceTaint(v.Get("spec").Get("taint"))
}
