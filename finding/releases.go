package finding

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"
)

// Release is a Kubernetes release, by its minor number: 34 is 1.34.
type Release uint8

const maxRelease = 63

func (r Release) String() string { return "1." + strconv.Itoa(int(r)) }

// Set is the set that holds only r.
func (r Release) Set() Releases { return 1 << r }

// MarshalText spells the release like 1.34.
func (r Release) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what ParseRelease does.
func (r *Release) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRelease(string(text))
	return err
}

// ParseRelease reads 1.31, v1.31.4 or v1.31.4-eks-a1b2c3, which all mean 1.31.
func ParseRelease(text string) (Release, error) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(text, "v"), "1.")
	end := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	minor, err := strconv.Atoi(rest[:end])
	if ok && err == nil && minor <= maxRelease && isPatch(rest[end:]) {
		return Release(minor), nil
	}
	return 0, fmt.Errorf("%q is not a Kubernetes release like 1.34", text)
}

// isPatch accepts what may follow the minor number: nothing, a +, or a patch number and a vendor's suffix.
func isPatch(text string) bool {
	if text == "" || text == "+" || text == ".x" {
		return true
	}
	rest, ok := strings.CutPrefix(text, ".")
	suffix := strings.TrimLeft(rest, "0123456789")
	return ok && suffix != rest && (suffix == "" || suffix[0] == '-' || suffix[0] == '+')
}

// Releases is a set of releases, one bit each: | is union, & is intersection and &^ is difference.
type Releases uint64

// Span is the releases from first to last, both included.
func Span(first, last Release) Releases {
	return (^Releases(0) << first) & (^Releases(0) >> (maxRelease - min(last, maxRelease)))
}

// Has reports whether r is in the set.
func (s Releases) Has(r Release) bool { return s&r.Set() != 0 }

// Len is the number of releases in the set.
func (s Releases) Len() int { return bits.OnesCount64(uint64(s)) }

// Oldest is the first release of the set, or 0 if it is empty.
func (s Releases) Oldest() Release { return Release(bits.TrailingZeros64(uint64(s)) % 64) }

// Newest is the last release of the set, or 0 if it is empty.
func (s Releases) Newest() Release { return Release(max(bits.Len64(uint64(s))-1, 0)) }

// All yields the releases, oldest first.
func (s Releases) All() iter.Seq[Release] {
	return func(yield func(Release) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.Oldest()) {
				return
			}
		}
	}
}

// String spells the set with single releases and ranges, like 1.10-1.15,1.21. The empty set is "".
func (s Releases) String() string {
	var parts []string
	for s != 0 {
		first := s.Oldest()
		last := first + Release(bits.TrailingZeros64(^uint64(s>>first))) - 1
		part := first.String()
		if last > first {
			part += "-" + last.String()
		}
		parts = append(parts, part)
		s &^= Span(first, last)
	}
	return strings.Join(parts, ",")
}

// MarshalText spells the set as String does.
func (s Releases) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what ParseReleases does.
func (s *Releases) UnmarshalText(text []byte) (err error) {
	*s, err = ParseReleases(string(text))
	return err
}

// ParseReleases reads a comma-separated list of releases and ranges. It does not know
// which releases exist: specs.ParseReleases does, and also takes latest and all.
func ParseReleases(text string) (Releases, error) {
	var set Releases
	if text == "" {
		return 0, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		span, err := parseSpan(strings.TrimSpace(part))
		if err != nil {
			return 0, err
		}
		set |= span
	}
	return set, nil
}

func parseSpan(text string) (Releases, error) {
	// A dash may also start a vendor's suffix, so it makes a range only before another release.
	for i := range len(text) {
		if text[i] != '-' {
			continue
		}
		first, firstErr := ParseRelease(text[:i])
		last, lastErr := ParseRelease(text[i+1:])
		if firstErr != nil || lastErr != nil {
			continue
		}
		if first > last {
			return 0, fmt.Errorf("the range %q runs backwards", text)
		}
		return Span(first, last), nil
	}
	r, err := ParseRelease(text)
	if err != nil {
		return 0, err
	}
	return r.Set(), nil
}
