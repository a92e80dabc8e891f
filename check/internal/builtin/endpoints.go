package builtin

import (
	"net/netip"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/schema/since"
)

func endpoints(v value) {
	for subset := range v.Get("subsets").Items() {
		ready, notReady := subset.Get("addresses"), subset.Get("notReadyAddresses")
		if ready.Empty() && notReady.Empty() {
			subset.Report(rule.MissingField, "needs addresses or notReadyAddresses")
		}
		for _, list := range []value{ready, notReady} {
			for address := range list.Items() {
				if required(address.Get("ip")) {
					routableIP(address.Get("ip"))
				}
				dnsLabel.optional(address.Get("hostname"))
				dnsName.check(address.Get("nodeName"))
			}
		}
		ports := subset.Get("ports")
		for port := range ports.Items() {
			dnsLabel.optional(port.Get("name"))
			if ports.Len() > 1 {
				requiredWhen(port.Get("name"), "when there is more than one port")
			}
			portNumber(port.Get("port"))
			protocol(port.Get("protocol"))
			appProtocol(port.Get("appProtocol"))
		}
	}
}

func endpointSlice(v value) {
	kind := v.Get("addressType")
	requiredEnum(kind, "IPv4", "IPv6", "FQDN")
	if kind.Str() == "FQDN" {
		kind.From(since.FQDNEndpointsDeprecated).Report(rule.DeprecatedField,
			"is FQDN, which is deprecated; use an ExternalName Service")
	}
	maxItems(v.Get("endpoints"), 1000)
	for e := range v.Get("endpoints").Items() {
		addresses := e.Get("addresses")
		required(addresses)
		maxItems(addresses, 100)
		for address := range addresses.Items() {
			sliceAddress(address, kind.Str())
		}
		dnsLabel.check(e.Get("hostname"))
		dnsName.check(e.Get("nodeName"))
		if old := e.Get("deprecatedTopology"); !old.Empty() {
			old.Report(rule.FieldDropped, "is silently dropped in v1; use zone and nodeName")
		}
		labels(e.Get("topology"))
		maxItems(e.Get("topology"), 16)
		for name, hints := range e.Get("hints").Fields() {
			maxItems(hints, 8)
			var names seen
			for hint := range hints.Items() {
				names.uniqueBy(hint.Get("name").Str(), hint, "name")
				if name == "forZones" {
					labelValue.optional(hint.Get("name"))
				} else {
					dnsName.required(hint.Get("name"))
				}
			}
		}
	}
	var names seen
	for port := range v.Get("ports").Items() {
		dnsLabel.optional(port.Get("name"))
		names.uniqueBy(port.Get("name").Str(), port, "name")
		enumIfSet(port.Get("protocol"), "TCP", "UDP", "SCTP")
		qualifiedName.check(port.Get("appProtocol"))
	}
}

func sliceAddress(v value, kind string) {
	switch kind {
	case "FQDN":
		fullyQualified(v, strings.TrimSuffix(v.Str(), "."), 2)
	case "IPv4", "IPv6":
		if ip := ipAddress(v); ip != nil && family(ip) != kind {
			v.Report(rule.InvalidAddress, "is %s, but the slice's addressType is %s", v, kind)
		} else if ip != nil {
			routableIP(v.From(since.RoutableEndpoints))
			if kind == "IPv6" && ip.String() != v.Str() {
				v.From(since.CanonicalIPv6).Report(rule.InvalidAddress, "is %s, but must be written %s", v, ip)
			}
		}
	}
}

// fullyQualified checks a DNS name that needs some number of parts.
func fullyQualified(v value, name string, parts int) {
	if !plainDNSName(name) || strings.Count(name, ".") < parts-1 {
		v.Report(rule.InvalidName, "is %s, but must be a lower-case DNS name of at least %d parts", v, parts)
	}
}

// domainPath is a name like example.com/controller.
func domainPath(v value) {
	domain, path, _ := strings.Cut(v.Str(), "/")
	odd := strings.ContainsFunc(path, func(r rune) bool {
		return !plainWord(string(r)) && !strings.ContainsRune("/-._~%!$&'()*+,;=:", r)
	})
	if required(v) && (!dnsName.fits(domain) || path == "" || odd) {
		v.Report(rule.InvalidName, "is %s, but must be a domain and a path, like example.com/controller", v)
	}
}

func ipAddressObject(v value) {
	name := v.Get("metadata").Get("name")
	if addr, err := netip.ParseAddr(name.Str()); name.Set() && (err != nil || addr.String() != name.Str()) {
		name.Report(rule.InvalidName, "is %s, but must be an IP address in its canonical form", name)
	}
	if name.Empty() {
		mustBeEmpty(v.Get("metadata").Get("generateName"), "for an IPAddress")
	}
	if parent := v.Get("spec").Get("parentRef"); present(parent) {
		dnsName.optional(parent.Get("group"))
		pathSegment.required(parent.Get("resource"))
		pathSegment.required(parent.Get("name"))
		pathSegment.optional(parent.Get("namespace"))
	}
}

func serviceCIDR(v value) {
	list := v.Get("spec").Get("cidrs")
	required(list)
	maxItems(list, 2)
	var families seen
	for item := range list.Items() {
		prefix, err := netip.ParsePrefix(item.Str())
		if err != nil || prefix.Masked().String() != item.Str() || prefix.Addr().Is4In6() {
			item.Report(rule.InvalidAddress, "is %s, but must be a range in its canonical form, like 10.0.0.0/16", item)
			continue
		}
		families.uniqueBy(family(prefix.Addr().AsSlice()), item, "IP family")
	}
}
