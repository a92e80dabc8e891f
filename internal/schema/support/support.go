// Package support knows which releases of Kubernetes the project of each operator states for each of its releases,
// and which of its releases an upgrade may skip. The facts are in support.yaml, which is read on first use.
package support

import (
	"bytes"
	_ "embed" // for the facts
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

//go:embed support.yaml
var factsFile []byte

// Policy is what one operator's project states. A nil Policy states nothing, and every method accepts it.
type Policy struct {
	Operator *operators.Operator
	Basis    finding.Basis

	// Advance is how many minor releases one upgrade may advance. It is 0 if the project does not say.
	Advance int
	// Through lists releases of which a cluster must run one before it goes past them.
	Through []operators.Pin
	// PathSource is the page that states Advance and Through.
	PathSource string

	entries []entry
}

// AnyNumber is the Advance of an operator that may skip any number of releases.
const AnyNumber = 1 << 30

type entry struct {
	releases operators.Pin
	finding.Support
}

// Of returns the policy of an operator, or nil.
func Of(op *operators.Operator) *Policy { return policies()[op] }

var policies = sync.OnceValue(func() map[*operators.Operator]*Policy {
	all, err := parse(factsFile)
	if err != nil {
		panic("support: support.yaml: " + err.Error()) // It is embedded, and a test reads it.
	}
	return all
})

// written is a policy as support.yaml has it.
type written struct {
	Basis                 finding.Basis
	Source, Advance, Path string
	Through               []string
	Ranges                [][]string
}

func parse(text []byte) (map[*operators.Operator]*Policy, error) {
	var file struct {
		Version   int
		Operators map[string]written
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return nil, err
	}
	all := map[*operators.Operator]*Policy{}
	for name, w := range file.Operators {
		p, err := w.policy(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all[p.Operator] = p
	}
	return all, nil
}

func (w written) policy(name string) (p *Policy, err error) {
	p = &Policy{Operator: operators.Named(name), Basis: w.Basis, PathSource: w.Path}
	if !slices.Contains([]finding.Basis{finding.Required, finding.Supported, finding.Tested}, w.Basis) {
		return nil, fmt.Errorf("%q is not a basis", w.Basis)
	}
	switch w.Advance {
	case "":
	case "any":
		p.Advance = AnyNumber
	default:
		p.Advance, err = strconv.Atoi(w.Advance)
	}
	if err != nil {
		return nil, err
	}
	for _, releases := range w.Through {
		pin, err := operators.ParsePin(name + "@" + releases)
		if err != nil {
			return nil, err
		}
		p.Through = append(p.Through, pin)
	}
	for _, fields := range w.Ranges {
		if len(fields) < 2 {
			return nil, fmt.Errorf("%q lacks the releases of Kubernetes", fields)
		}
		e, err := parseEntry(name, fields[0], fields[1])
		if err != nil {
			return nil, err
		}
		e.Basis, e.Source = w.Basis, append(fields, w.Source)[2]
		p.entries = append(p.entries, e)
	}
	return p, nil
}

func parseEntry(name, releases, kubernetes string) (e entry, err error) {
	e.releases, err = operators.ParsePin(name + "@" + releases)
	if err != nil {
		return e, err
	}
	kubernetes, isOpen := strings.CutSuffix(kubernetes, "+")
	span, err := finding.ParseReleases(kubernetes)
	e.Releases, e.Oldest = releases, span.Oldest()
	if !isOpen {
		e.Newest = span.Newest()
	}
	return e, err
}

// For returns what is stated for a release like 1.2.3, or nil. A release like 1.2 stands for its newest patch.
func (p *Policy) For(version string) *finding.Support {
	if p == nil {
		return nil
	}
	newest := p.newestPatch(operators.Minor(version))
	if version == operators.Minor(version) {
		version = newest
	}
	i := slices.IndexFunc(p.entries, func(e entry) bool { return e.releases.Covers(version) })
	if i < 0 {
		return nil
	}
	stated := p.entries[i].Support
	stated.Source = strings.NewReplacer("{minor}", operators.Minor(version), "{version}", newest).Replace(stated.Source)
	return &stated
}

// Outgrown is for a release without a range. It returns the range of the next release that has one, if that range ends
// before a release of Kubernetes, which the older release is then not made for either. Otherwise it returns nil.
func (p *Policy) Outgrown(version string, kubernetes finding.Release) *finding.Support {
	for i := 0; p != nil && i < len(p.entries); i++ {
		first, _, _ := strings.Cut(p.entries[i].Releases, "..")
		if operators.CompareVersions(version, first) >= 0 {
			continue
		}
		if next := p.For(first); next.Newest != 0 && next.Newest < kubernetes {
			return next
		}
		break
	}
	return nil
}

func (p *Policy) newestPatch(minor string) string {
	for _, version := range slices.Backward(p.Operator.Versions().List()) {
		if operators.Minor(version) == minor {
			return version
		}
	}
	return minor + ".0"
}

// All lists the stated ranges, oldest first.
func (p *Policy) All() (all []finding.Support) {
	for i := 0; p != nil && i < len(p.entries); i++ {
		ends := strings.Split(p.entries[i].Releases, "..")
		all = append(all, *p.For(ends[len(ends)-1]))
	}
	return all
}

// FirstFor is the oldest release after one that is stated for a release of Kubernetes, or "".
func (p *Policy) FirstFor(kubernetes finding.Release, after string) string {
	for i := 0; p != nil && i < len(p.entries); i++ {
		if !p.entries[i].Has(kubernetes) {
			continue
		}
		for _, version := range p.Operator.Versions().List() {
			if p.entries[i].releases.Covers(version) && operators.CompareVersions(version, after) > 0 {
				return version
			}
		}
	}
	return ""
}

// Skipping says in a few words whether an upgrade may skip minor releases. It is "" if the project does not say.
func (p *Policy) Skipping() string {
	if p == nil {
		return ""
	}
	var parts []string
	switch p.Advance {
	case 0:
	case 1:
		parts = append(parts, "one minor release at a time")
	case AnyNumber:
		parts = append(parts, "may skip minor releases")
	default:
		parts = append(parts, fmt.Sprintf("up to %d minor releases at a time", p.Advance))
	}
	var stops []string
	for _, pin := range p.Through {
		stops = append(stops, strings.TrimPrefix(pin.String(), p.Operator.Name+"@"))
	}
	if len(stops) > 0 {
		parts = append(parts, "by way of "+strings.Join(stops, ", "))
	}
	return strings.Join(parts, "; ")
}

// Explain words the finding that a release of Kubernetes is outside the range of a release, or has outgrown it.
func (p *Policy) Explain(version string, kubernetes finding.Release) (message, help string) {
	stated := p.For(version)
	if stated != nil {
		message = fmt.Sprintf("%s %s %s", p.Operator.Name, version, stated)
	} else {
		stated = p.Outgrown(version, kubernetes)
		message = fmt.Sprintf("%s %s is older than %s, which %s", p.Operator.Name, version, stated.Releases, stated)
	}
	switch next := p.FirstFor(kubernetes, version); {
	case kubernetes < stated.Oldest:
		help = fmt.Sprintf("For %s, use an older release of %s.", kubernetes, p.Operator.Name)
	case next != "":
		help = fmt.Sprintf("Kubernetes %s needs %s %s or later.", kubernetes, p.Operator.Name, next)
	default:
		help = fmt.Sprintf("No release of %s in the catalog is stated for %s.", p.Operator.Name, kubernetes)
	}
	return message, help + " See " + stated.Source
}
