package builtin

import (
	"net"
	"net/netip"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/kubelore/kubelore/check/internal/rule"
)

const strictAddresses = "StrictIPCIDRValidation"

// ipAddress checks an address in one of the older fields, which took leading zeros until the strict gate.
func ipAddress(v value) net.IP {
	if !v.Readable() {
		return nil
	}
	ip := netutils.ParseIPSloppy(v.Str())
	if ip == nil {
		v.Report(rule.InvalidAddress, "is %s, which is not an IP address", v)
	} else if addr, err := netip.ParseAddr(v.Str()); err != nil || addr.Is4In6() {
		ambiguous(v, ip.String())
	}
	return ip
}

// ipRange checks a range in one of the older fields. The text is the value, tidied as the server does.
func ipRange(v value, text string) *net.IPNet {
	ip, block, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		v.Report(rule.InvalidAddress, "is %s, which is not a range like 10.0.0.0/16", v)
		return nil
	}
	if prefix, err := netip.ParsePrefix(text); err != nil || prefix.Addr().Is4In6() || !ip.Equal(block.IP) {
		ambiguous(v, block.String())
	}
	return block
}

func ambiguous(v value, better string) {
	strict := v.Gate(strictAddresses)
	v.Only(strict).Report(rule.InvalidAddress, "is %s, which is ambiguous; write %s", v, better)
	v.Unless(strict).Report(rule.SuspiciousValue,
		"is %s, which is ambiguous and is refused by later releases; write %s", v, better)
}

// routableIP is an address that traffic may be sent to.
func routableIP(v value) {
	ip := ipAddress(v)
	if ip != nil && (ip.IsUnspecified() || ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast()) {
		v.Report(rule.InvalidAddress, "is %s, but may not be an unspecified, loopback or link-local address", v)
	}
}

// hostName is a DNS name in a field about networking.
func hostName(v value, name string) {
	if v.Readable() && !dnsName.fits(name) {
		v.Report(rule.InvalidAddress, "is %s, which is not a host name", v).Explain("%s", dnsName.help)
	}
}

// wildcardHost also takes *.example.com.
func wildcardHost(v value) {
	name := strings.TrimPrefix(v.Str(), "*.")
	if len(v.Str()) > 253 {
		name = v.Str()
	}
	hostName(v, name)
}
