package kubelore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/specs"
)

// end is From or To, taken apart.
type end struct {
	spelt   string          // the release of Kubernetes as it was given, perhaps with a patch; "" if it was not
	release finding.Release // 0 if it was not given
	pins    []operators.Pin
}

// ends is what the user has said of an upgrade.
type ends struct {
	from, to      end
	onlyOperators bool // Kubernetes stays where it is
	keepOperators bool // so do the operators that To does not name
}

func (o UpgradeOptions) ends() (e ends, err error) {
	e.from, err = parseEnd(o.From)
	if err != nil {
		return e, &OptionError{"from", err}
	}
	to := o.To
	if onlyNamesOperators := e.from.spelt == "" && len(e.from.pins) > 0; onlyNamesOperators {
		to = asOperators(to, e.from.pins)
	}
	e.to, err = parseEnd(to)
	if err != nil {
		return e, &OptionError{"to", err}
	}
	for _, pin := range e.from.pins {
		if !pin.Pinned() {
			return e, lacksFrom(pin.Operator)
		}
	}
	e.onlyOperators = e.to.spelt == "" && len(e.to.pins) > 0
	e.keepOperators = e.onlyOperators || o.KeepOperators
	if !e.onlyOperators {
		e.to.release = cmp.Or(e.to.release, catalog.Latest())
	}
	return e, nil
}

// spelt lists the releases of Kubernetes as they were given.
func (e ends) spelt() string { return e.from.spelt + "," + e.to.spelt }

func lacksFrom(op *operators.Operator) error {
	return &OptionError{"from", fmt.Errorf("want the release of %s that runs now, as %[1]s@VERSION", op.Name)}
}

// asOperators reads To where From names only operators. It is then by default their newest releases,
// and may leave out the name of a single operator if that has such a release.
func asOperators(to string, from []operators.Pin) string {
	if to == "" || to == "latest" {
		var names []string
		for _, pin := range from {
			names = append(names, pin.Operator.Name)
		}
		return strings.Join(names, ",")
	}
	pin, err := operators.ParsePin(from[0].Operator.Name + "@" + to)
	if err != nil || len(from) > 1 {
		return to
	}
	_, ahead, err := pin.Resolve()
	if _, notKubernetes := oneRelease(to); err == nil && !ahead || notKubernetes != nil {
		return pin.String()
	}
	return to
}

func parseEnd(text string) (e end, err error) {
	for word := range strings.SplitSeq(text, ",") {
		switch word = strings.TrimSpace(word); {
		case word == "":
		case namesOperator(word):
			pin, err := operators.ParsePin(word)
			if err != nil {
				return e, err
			}
			if e.pinOf(pin.Operator) != nil {
				return e, fmt.Errorf("%s is named twice", pin.Operator.Name)
			}
			e.pins = append(e.pins, pin)
		case e.spelt != "":
			return e, fmt.Errorf("want one release of Kubernetes, and not both %s and %s", e.spelt, word)
		default:
			e.release, err = oneRelease(word)
			if err != nil {
				return e, err
			}
			e.spelt = word
		}
	}
	return e, nil
}

func namesOperator(text string) bool {
	if _, err := finding.ParseRelease(text); err == nil || text == "latest" {
		return false
	}
	return strings.Contains(text, "@") || operators.IsPin(text) || suggest.Closest(text, operators.Names()) != ""
}

func (e end) pinOf(op *operators.Operator) *operators.Pin {
	if i := slices.IndexFunc(e.pins, func(pin operators.Pin) bool { return pin.Operator == op }); i >= 0 {
		return &e.pins[i]
	}
	return nil
}

// knownRelease finds the release that one of the user's pins names.
func knownRelease(known *lineage.Known, pin operators.Pin) (string, error) {
	version, ahead, err := known.Release(pin)
	if err == nil && ahead {
		err = fmt.Errorf("%s is newer than the catalog; fetch it with kubelore specs pull %[1]s", pin)
	}
	return version, err
}

func oneRelease(text string) (finding.Release, error) {
	releases, err := specs.ParseReleases(text)
	if err == nil && releases.Len() != 1 {
		err = fmt.Errorf("want one release, like 1.34, and not %q", text)
	}
	return releases.Oldest(), err
}
