package builtin

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/check/internal/rule"
)

// form is a syntax for a string. Kubernetes' library decides; plain only spares most strings its regular expressions.
type form struct {
	rule    *rule.Rule
	name    string
	help    string
	plain   func(string) bool
	library func(string) []string
}

var (
	dnsLabel = &form{
		rule.InvalidName, "a DNS label",
		"Use at most 63 lower-case letters, digits and dashes, with no dash at either end.",
		plainLabel, validation.IsDNS1123Label,
	}
	letterLabel = &form{
		rule.InvalidName, "a DNS label that starts with a letter",
		"Use at most 63 lower-case letters, digits and dashes, with a letter first and no dash last.",
		func(s string) bool { return plainLabel(s) && s[0] >= 'a' }, validation.IsDNS1035Label,
	}
	dnsName = &form{
		rule.InvalidName, "a DNS name",
		"Use at most 253 lower-case letters, digits, dashes and dots, with a letter or digit at each end of every part.",
		plainDNSName, validation.IsDNS1123Subdomain,
	}
	pathSegment = &form{
		rule.InvalidName, "usable in a URL path", `It may not be "." or "..", nor hold / or %.`,
		plainWord, content.IsPathSegmentName,
	}
	qualifiedName = &form{
		rule.InvalidName, "a qualified name", qualifiedHelp, plainQualified, validation.IsQualifiedName,
	}
	labelKey      = &form{rule.InvalidLabel, "a label key", qualifiedHelp, plainQualified, validation.IsQualifiedName}
	annotationKey = &form{
		rule.InvalidAnnotation, "an annotation key", qualifiedHelp,
		plainQualified, func(s string) []string { return validation.IsQualifiedName(strings.ToLower(s)) },
	}
	labelValue = &form{
		rule.InvalidLabel, "a label value",
		"Use at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end.",
		plainWord, validation.IsValidLabelValue,
	}
	dataKey = &form{
		rule.InvalidName, "a data key",
		`Use at most 253 letters, digits, dashes, underscores and dots, and do not start with "..".`,
		plainWord, validation.IsConfigMapKey,
	}
	portName = &form{
		rule.InvalidPort, "a port name",
		"Use at most 15 lower-case letters, digits and single dashes, with at least one letter. A port number takes no quotes.",
		func(s string) bool {
			return len(s) <= 15 && plainLabel(s) && s[0] >= 'a' && !strings.Contains(s, "--")
		}, validation.IsValidPortName,
	}
	headerName = &form{
		rule.InvalidName, "an HTTP header name",
		"Use letters, digits and dashes.", plainLabel, validation.IsHTTPHeaderName,
	}
)

const qualifiedHelp = "Use an optional DNS name and a slash, then at most 63 letters, digits, dashes, underscores and dots, with a letter or digit at each end."

func (f *form) fits(text string) bool { return f.plain(text) || len(f.library(text)) == 0 }

// check takes "" for a value like any other, where the field is there.
func (f *form) check(v value) {
	if v.Set() && !f.fits(v.Str()) {
		v.Report(f.rule, "is %s, which is not %s", v, f.name).Explain("%s", f.help)
	}
}

// optional lets "" mean unset.
func (f *form) optional(v value) {
	if !v.Empty() {
		f.check(v)
	}
}

func (f *form) required(v value) {
	if required(v) {
		f.check(v)
	}
}

// key checks the key of a map entry.
func (f *form) key(entry value) {
	if !f.fits(entry.Name()) {
		entry.Key().Report(f.rule, "is not %s", f.name).Explain("%s", f.help)
	}
}

func plainLabel(s string) bool {
	if s == "" || len(s) > 63 || s[0] == '-' || s[len(s)-1] == '-' {
		return false
	}
	for i := range len(s) {
		if c := s[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' {
			return false
		}
	}
	return true
}

func plainDNSName(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !plainLabel(part) {
			return false
		}
	}
	return len(s) <= 253
}

func plainWord(s string) bool {
	for i := range len(s) {
		c := s[i]
		alphanumeric := (c|0x20 >= 'a' && c|0x20 <= 'z') || (c >= '0' && c <= '9')
		if !alphanumeric && (i == 0 || i == len(s)-1 || (c != '-' && c != '_' && c != '.')) {
			return false
		}
	}
	return s != "" && len(s) <= 63
}

func plainQualified(s string) bool {
	if prefix, name, ok := strings.Cut(s, "/"); ok {
		return plainDNSName(prefix) && plainWord(name)
	}
	return plainWord(s)
}

// prefixedName is a qualified name that must have its domain.
func prefixedName(v value) {
	qualifiedName.check(v)
	if v.Set() && qualifiedName.fits(v.Str()) && !strings.Contains(v.Str(), "/") {
		v.Report(rule.InvalidName, "is %s, but needs a domain, like example.com/%s", v, v.Str())
	}
}

// driverName is the name of a CSI or device driver.
func driverName(v value) {
	if required(v) && (len(v.Str()) > 63 || !dnsName.fits(strings.ToLower(v.Str()))) {
		v.Report(rule.InvalidName, "is %s, but must be a DNS name of at most 63 characters", v)
	}
}

func portNumber(v value) {
	switch {
	case !v.Set():
		present(v)
	case v.Int() < 1 || v.Int() > 65535:
		v.Report(rule.InvalidPort, "is %s, but a port is from 1 to 65535", v)
	}
}

// optionalPort lets 0 mean unset.
func optionalPort(v value) {
	if v.Int() != 0 {
		portNumber(v)
	}
}

func portOrName(v value) {
	if v.IsString() {
		portName.check(v)
	} else {
		portNumber(v)
	}
}

func protocol(v value) {
	enum(v, "TCP", "UDP", "SCTP")
	if v.Str() == "SCTP" {
		v.NeedsGate("SCTPSupport", "is SCTP")
	}
}

func hasBacksteps(path string) bool { return strings.Contains("/"+path+"/", "/../") }

// noBacksteps refuses a path with a ".." in it.
func noBacksteps(v value) {
	if hasBacksteps(v.Str()) {
		v.Report(rule.InvalidPath, `is %s, but must not contain ".."`, v)
	}
}

// descendingPath is a path that stays inside its volume.
func descendingPath(v value) {
	if strings.HasPrefix(v.Str(), "/") {
		v.Report(rule.InvalidPath, "is %s, but must be relative", v)
	}
	noBacksteps(v)
}

// projectedPath is where a key is written in a volume, whose own bookkeeping starts with two dots.
func projectedPath(v value) {
	if !required(v) {
		return
	}
	descendingPath(v)
	if strings.HasPrefix(v.Str(), "..") && !strings.HasPrefix(v.Str()+"/", "../") {
		v.Report(rule.InvalidPath, `is %s, but must not start with ".."`, v)
	}
}

// percent reads a string like 25%.
func percent(text string) (n int64, ok bool) {
	digits, ok := strings.CutSuffix(text, "%")
	for i := range len(digits) {
		if digits[i] < '0' || digits[i] > '9' {
			return 0, false
		}
		n = min(n*10+int64(digits[i]-'0'), 1<<40)
	}
	return n, ok && digits != ""
}

// countOrPercent checks an int-or-string amount, and returns its number.
func countOrPercent(v value, upTo100 bool) int64 {
	if !v.IsString() {
		atLeast(v, 0)
		return v.Int()
	}
	n, ok := percent(v.Str())
	if !ok {
		v.Report(rule.InvalidValue, "is %s, but must be a number without quotes or a percentage like 25%%", v)
		return -1
	}
	if upTo100 && n > 100 {
		v.Report(rule.OutOfRange, "is %s, but must be at most 100%%", v)
	}
	return n
}
