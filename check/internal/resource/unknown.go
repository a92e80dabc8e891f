package resource

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
)

var wellFormedVersion = regexp.MustCompile(`^v[1-9]\d*((alpha|beta)[1-9]\d*)?$`)

// ReportUnserved is for an API version that no known release serves. It reports nothing, and
// returns false, if that is no misspelling and a release newer than those known may serve it.
func (s *Survey) ReportUnserved() bool {
	var known, served []string
	for _, c := range slices.Backward(s.Kind.CRDs) {
		for _, api := range c.APIs {
			known = append(known, api.Version())
			if api.Served() && c.Versions.Has(s.series.Latest()) {
				served = append(served, api.Version())
			}
		}
	}
	isNext := wellFormedVersion.MatchString(s.version) && !slices.ContainsFunc(known, func(other string) bool {
		return !isLater(s.version, other)
	})
	meant := suggest.Closest(s.version, slices.Concat(served, known))
	if s.series.Lags() && (isNext || (meant == "" && wellFormedVersion.MatchString(s.version))) {
		return false
	}
	fault := s.j.TypeField("apiVersion").ReportSentence(rule.APIUnknown,
		"no release of %s serves %s in %s", s.series.Name, s.j.Kind, s.j.APIVersion)
	if fault != nil {
		fault.Affects = s.series.Targets.String()
		if len(served) > 0 {
			fault.Message += "; " + s.series.Latest() + " serves " + strings.Join(served, ", ")
		}
	}
	return true
}

// isLater orders API versions as they are brought out, where v2alpha1 follows v1.
func isLater(a, b string) bool {
	major := func(v string) string {
		return strings.FieldsFunc(v+"a", func(r rune) bool { return r == 'a' || r == 'b' })[0]
	}
	if wellFormedVersion.MatchString(b) && major(a) != major(b) {
		a, b = major(a), major(b)
	}
	return version.CompareKubeAwareVersionStrings(a, b) > 0
}
