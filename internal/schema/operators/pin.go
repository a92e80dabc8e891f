package operators

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
)

// Pin names versions of an operator: keda is all of them, keda@2.14 the newest patch of 2.14,
// keda@2.14.1 exactly that, and keda@2.10..2.17 all from the first of 2.10 to the last of 2.17.
type Pin struct {
	Operator *Operator
	from, to []int // equal for one version, and nil for all
	isRange  bool
}

// IsPin reports whether text starts with the name or alias of an operator, alone or before an @.
func IsPin(text string) bool {
	name, _, _ := strings.Cut(text, "@")
	return Named(name) != nil
}

// ParsePin reads a pin. It does not look whether the versions exist: Resolve does.
func ParsePin(text string) (Pin, error) {
	name, versions, pinned := strings.Cut(text, "@")
	p := Pin{Operator: Named(name)}
	if p.Operator == nil {
		return Pin{}, fmt.Errorf("no operator is named %q%s", name, suggest.Hint(name, Names()))
	}
	if !pinned {
		return p, nil
	}
	from, to, isRange := strings.Cut(versions, "..")
	if !isRange {
		to = from
	}
	p.from, p.to = versionParts(strings.TrimPrefix(from, "v")), versionParts(strings.TrimPrefix(to, "v"))
	p.isRange = isRange
	switch {
	case p.from == nil || p.to == nil:
		all := p.Operator.Versions()
		return Pin{}, fmt.Errorf("%s: want a stable version or a range of them, such as %s@%s or %s@%s",
			text, name, all.Newest(), name, all)
	case comparePrefix(p.from, p.to) > 0:
		return Pin{}, fmt.Errorf("%s: the range runs backwards", text)
	}
	return p, nil
}

// comparePrefix compares as far as both go, so that 2.14 equals 2.14.1.
func comparePrefix(a, b []int) int {
	n := min(len(a), len(b))
	return slices.Compare(a[:n], b[:n])
}

// Pinned reports whether versions were named.
func (p Pin) Pinned() bool { return p.from != nil }

// IsRange reports whether they were named as a range.
func (p Pin) IsRange() bool { return p.isRange }

// Covers reports whether a version lies within the pin. keda@2.14 covers every patch of 2.14, and names the newest.
func (p Pin) Covers(version string) bool {
	parts := versionParts(version)
	return comparePrefix(parts, p.from) >= 0 && comparePrefix(parts, p.to) <= 0
}

// String spells the pin with the operator's own name.
func (p Pin) String() string {
	switch {
	case !p.Pinned():
		return p.Operator.Name
	case !p.isRange:
		return p.Operator.Name + "@" + spellParts(p.from)
	}
	return p.Operator.Name + "@" + spellParts(p.from) + ".." + spellParts(p.to)
}

func spellParts(parts []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(parts), "[]"), " ", ".")
}

// Resolve finds the pin's versions in the catalog, and gives at least one. A pin is ahead of the catalog if it ends
// after the newest release, or after the last known patch of its minor version: it may name a release made since.
// The nearest older release then stands in. A pin to a version that the catalog has passed by is an error.
func (p Pin) Resolve() (versions Versions, ahead bool, err error) {
	list, ahead, err := p.Among(p.Operator.head().Releases)
	return p.Operator.Select(list...), ahead, err
}

// Among is Resolve for any list of the operator's versions, oldest first.
func (p Pin) Among(known []string) (versions []string, ahead bool, err error) {
	if len(known) == 0 {
		return nil, false, fmt.Errorf("%s: no release of %s is known", p, p.Operator.Name)
	}
	if !p.Pinned() {
		return known, false, nil
	}
	last := -1 // the newest that is not after the pin
	for i, version := range known {
		parts := versionParts(version)
		if comparePrefix(parts, p.to) > 0 {
			break
		}
		last = i
		if comparePrefix(parts, p.from) >= 0 {
			versions = append(versions, version)
		}
	}
	if last >= 0 {
		parts := versionParts(known[last])
		laterPatch := len(p.to) == 3 && slices.Equal(parts[:2], p.to[:2]) &&
			(last == len(known)-1 || !slices.Equal(versionParts(known[last+1])[:2], parts[:2]))
		ahead = comparePrefix(parts, p.to) < 0 && (last == len(known)-1 || laterPatch)
	}
	switch {
	case len(versions) == 0 && !ahead:
		return nil, false, p.absent(known, last)
	case len(versions) == 0 || !p.isRange:
		return known[last : last+1], ahead, nil
	}
	return versions, ahead, nil
}

func (p Pin) absent(known []string, before int) error {
	if before < 0 {
		return fmt.Errorf("%s: the oldest known release of %s is %s", p, p.Operator.Name, known[0])
	}
	return fmt.Errorf("%s: no such release is known; %s is followed by %s", p, known[before], known[before+1])
}
