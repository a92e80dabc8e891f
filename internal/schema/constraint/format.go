package constraint

import (
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Format names a syntax that a value may have.
type Format string

var formats = map[Format]struct {
	words string
	fits  func(value any) bool
}{
	"string":    {"a string", ofText(func(string) bool { return true })},
	"integer":   {"an integer", func(value any) bool { _, ok := value.(int64); return ok }},
	"lowercase": {"in lower case", ofText(func(text string) bool { return text == strings.ToLower(text) })},
	"ip":        {"an IP address", ofText(isIP)},
	"cidr":      {"an address range such as 10.0.0.0/8", parsedBy(netip.ParsePrefix)},
	"url":       {"a URL", parsedBy(url.ParseRequestURI)},
	"url-without-scheme": {"a URL, whose scheme may be left out", parsedBy(func(text string) (*url.URL, error) {
		return url.ParseRequestURI("http://" + text)
	})},
	"email":          {"an email address", parsedBy(mail.ParseAddress)},
	"regexp":         {"a regular expression in RE2 syntax", parsedBy(regexp.Compile)},
	"duration":       {"a duration such as 90s or 1h30m, with no unit above h", parsedBy(time.ParseDuration)},
	"quantity":       {"a quantity such as 500m or 10Gi", func(value any) bool { return convert(value, Quantity) != nil }},
	"dns-label":      {"a DNS label: at most 63 lower-case letters, digits and inner hyphens", passing(validation.IsDNS1123Label)},
	"dns-1035-label": {"a DNS label that starts with a letter", passing(validation.IsDNS1035Label)},
	"dns-name":       {"a DNS name in lower case", passing(validation.IsDNS1123Subdomain)},
	"qualified-name": {"a name such as example.com/role, of at most 63 characters after the slash", passing(validation.IsQualifiedName)},
	"label-value":    {"a label value: at most 63 letters, digits and inner -, _ or .", passing(validation.IsValidLabelValue)},
	"cron":           {"a cron schedule of five fields, with weekdays from 0 to 6", schedule(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow)},
	"cron-seconds": {
		"a cron schedule that starts with the seconds, with weekdays from 0 to 6",
		schedule(cron.Second | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.DowOptional),
	},
}

func ofText(fits func(string) bool) func(any) bool {
	return func(value any) bool {
		text, isText := value.(string)
		return isText && fits(text)
	}
}

func parsedBy[T any](parse func(string) (T, error)) func(any) bool {
	return ofText(func(text string) bool {
		_, err := parse(text)
		return err == nil
	})
}

func passing(problems func(string) []string) func(any) bool {
	return ofText(func(text string) bool { return len(problems(text)) == 0 })
}

func isIP(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Zone() == "" && !address.Is4In6()
}

func schedule(fields cron.ParseOption) func(any) bool {
	return ofText(func(text string) bool {
		// The zone is left out: whether it is known depends on the machine, and the parser panics if nothing follows it.
		if strings.HasPrefix(text, "TZ=") || strings.HasPrefix(text, "CRON_TZ=") {
			_, text, _ = strings.Cut(text, " ")
		}
		if strings.Contains(text, "TZ=") {
			return false
		}
		_, err := cron.NewParser(fields | cron.Descriptor).Parse(strings.TrimSpace(text))
		return err == nil
	})
}
