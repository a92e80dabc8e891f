// Package lineage knows which CRDs a cluster may have: an operator's through all its releases, with those that
// were pulled in place of the catalog's, or the CRDs of a directory's series. It is safe for concurrent use.
package lineage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// Pulled has the real CRDs of some releases.
type Pulled interface {
	Versions(*operators.Operator) []string
	Document(op *operators.Operator, version string) (*openapi.Document, error)
}

// Known is all the series of a run.
type Known struct {
	catalog bool
	cache   Pulled

	pins     []operators.Pin
	named    []*Series
	stated   []operators.Pin // what the repository says that it runs
	unpinned sync.Map        // from an operator to its Series
}

// New starts with no series named. With catalog, the operators that nobody names count too. The cache may be nil.
func New(catalog bool, cache Pulled) *Known { return &Known{catalog: catalog, cache: cache} }

// Series is the releases of one operator, or of one directory.
type Series struct {
	Name     string
	Operator *operators.Operator // nil for a directory
	All      operators.Versions

	// Targets are the releases that must all accept an object. If there are none, one of All is enough.
	Targets operators.Versions

	// Ahead is the pin, if it names a release newer than those known. The nearest older one is then the target.
	Ahead string

	// Overrides says that no other CRD of its kinds counts, not even one in the input.
	Overrides bool

	real  map[string]func() (*openapi.Document, error) // by release
	kinds sync.Map                                     // from a group and kind to what loads its Kind
}

// Pin names an operator. The releases of several pins add up. It reports whether the pin ends after the known releases.
func (k *Known) Pin(pin operators.Pin) (s *Series, ahead bool, err error) {
	known := k.Releases(pin.Operator)
	versions, ahead, err := pin.Among(known)
	if err != nil {
		return nil, false, err
	}
	k.pins = append(k.pins, pin)
	if i := slices.IndexFunc(k.named, func(s *Series) bool { return s.Operator == pin.Operator }); i >= 0 {
		s = k.named[i]
	} else {
		s = k.newSeries(pin.Operator)
		k.named = append(k.named, s)
	}
	if !pin.Pinned() {
		return s, false, nil
	}
	// A range that starts within the catalog has releases for which the answer is exact.
	if ahead && len(versions) == 1 && s.Targets.Empty() {
		s.Ahead = pin.String()
	} else {
		s.Ahead = ""
	}
	s.Targets = s.Targets.Or(s.All.Only(versions...))
	for _, version := range k.pulled(pin.Operator) {
		if s.Targets.Has(version) {
			k.useReal(s, version)
		}
	}
	return s, ahead, nil
}

// Reload takes in the releases that have been pulled since the series were made. Nothing else may use k meanwhile.
// The series of a route stays as it is.
func (k *Known) Reload() {
	pins := k.pins
	k.unpinned.Clear()
	k.pins, k.named = nil, slices.DeleteFunc(k.named, func(s *Series) bool { return s.Operator != nil && !s.Overrides })
	for _, pin := range pins {
		if !slices.ContainsFunc(k.named, func(s *Series) bool { return s.Operator == pin.Operator && s.Overrides }) {
			_, _, _ = k.Pin(pin) // It has been accepted before.
		}
	}
}

// WithStated is the series for a cluster that runs some releases. Such a release replaces a pin to older ones, which has
// gone stale, and adds to a pin that looks ahead.
func (k *Known) WithStated(stated []operators.Pin) *Known {
	with := &Known{catalog: k.catalog, cache: k.cache, pins: slices.Clip(k.pins), named: slices.Clone(k.named), stated: stated}
	for i, s := range with.named {
		own := with.statedSeries(s.Operator)
		if own == nil || s.Overrides || s.Covers(with.stated[with.indexOf(s.Operator)]) {
			continue
		}
		if s.Pinned() && operators.CompareVersions(s.Latest(), own.Latest()) > 0 {
			own.Targets, own.Ahead = own.Targets.Or(s.Targets.Within(own.All)), s.Ahead
			maps.Copy(own.real, s.real)
		}
		with.named[i] = own
	}
	return with
}

func (k *Known) indexOf(op *operators.Operator) int {
	return slices.IndexFunc(k.stated, func(pin operators.Pin) bool { return pin.Operator == op })
}

// statedSeries is nil unless a known or a later release of the operator is stated.
func (k *Known) statedSeries(op *operators.Operator) *Series {
	i := k.indexOf(op)
	if i < 0 {
		return nil
	}
	s, _, _ := New(false, k.cache).Pin(k.stated[i]) // A release that the catalog has passed by says nothing.
	return s
}

// Pinned lists the series of the operators that a pin names releases of. It accepts nil.
func (k *Known) Pinned() (pinned []*Series) {
	for i := 0; k != nil && i < len(k.named); i++ {
		if s := k.named[i]; s.Operator != nil && s.Pinned() && !s.Overrides {
			pinned = append(pinned, s)
		}
	}
	return pinned
}

// Covers reports whether a pin of one release names a minor version among the targets, or the one that the series is ahead to.
func (s *Series) Covers(pin operators.Pin) bool {
	minor := func(version string) string {
		return semver.MajorMinor("v" + version[strings.LastIndexAny(version, "@")+1:])
	}
	isSame := func(version string) bool { return minor(version) == minor(pin.String()) }
	return s.Ahead != "" && isSame(s.Ahead) || slices.ContainsFunc(s.Targets.List(), isSame)
}

// AddDirectory adds a series that is judged by its newest release.
func (k *Known) AddDirectory(name string, releases []history.Snapshot) {
	s := &Series{Name: name, real: map[string]func() (*openapi.Document, error){}}
	var labels []string
	for _, release := range releases {
		labels = append(labels, release.Label)
		s.real[release.Label] = loaded{release.Spec}.document
	}
	s.All = operators.Labels(labels)
	s.Targets = s.All.Only(s.All.Newest())
	k.named = append(k.named, s)
}

type loaded struct{ doc *openapi.Document }

func (l loaded) document() (*openapi.Document, error) { return l.doc, nil }

func (k *Known) pulled(op *operators.Operator) []string {
	if k.cache == nil {
		return nil
	}
	return k.cache.Versions(op)
}

// Releases lists those of an operator that the catalog has or that were pulled, oldest first.
func (k *Known) Releases(op *operators.Operator) []string {
	known := append(op.Versions().List(), k.pulled(op)...)
	slices.SortFunc(known, operators.CompareVersions)
	return slices.Compact(known)
}

// newSeries takes, of the pulled releases, the newest and those that the catalog lacks: each costs a parse of its file.
func (k *Known) newSeries(op *operators.Operator) *Series {
	s := &Series{
		Name: op.Name, Operator: op, All: operators.Labels(k.Releases(op)),
		real: map[string]func() (*openapi.Document, error){},
	}
	pulled := k.pulled(op)
	for i, version := range pulled {
		if i == len(pulled)-1 || !op.Versions().Has(version) {
			k.useReal(s, version)
		}
	}
	return s
}

func (k *Known) useReal(s *Series, version string) {
	s.real[version] = sync.OnceValues(func() (*openapi.Document, error) { return k.cache.Document(s.Operator, version) })
}

// Named lists the series that were named and may have kinds in a group, the last one first. It accepts nil.
func (k *Known) Named(group string) []*Series {
	if k == nil {
		return nil
	}
	var found []*Series
	for _, s := range slices.Backward(k.named) {
		if s.Operator == nil || slices.Contains(s.Operator.Groups, group) {
			found = append(found, s)
		}
	}
	return found
}

// Unnamed lists the catalog's other operators of a group, standard channels first. It accepts nil.
func (k *Known) Unnamed(group string) []*Series {
	if k == nil || !k.catalog {
		return nil
	}
	var found []*Series
	for _, op := range operators.OfGroup(group) {
		if slices.ContainsFunc(k.named, func(s *Series) bool { return s.Operator == op }) {
			continue
		}
		s, ok := k.unpinned.Load(op)
		if !ok {
			s, _ = k.unpinned.LoadOrStore(op, cmp.Or(k.statedSeries(op), k.newSeries(op)))
		}
		found = append(found, s.(*Series))
	}
	return found
}

// Operators lists the operators that count. It accepts nil.
func (k *Known) Operators() []*operators.Operator {
	if k == nil {
		return nil
	}
	if k.catalog {
		return operators.All()
	}
	var named []*operators.Operator
	for _, s := range k.named {
		if s.Operator != nil {
			named = append(named, s.Operator)
		}
	}
	return named
}

// Discovery lists the API versions, alone and with their kinds, that the newest target of each named operator serves.
func (k *Known) Discovery() []string {
	if k == nil {
		return nil
	}
	var names []string
	for _, s := range k.named {
		if s.Operator == nil {
			continue
		}
		inCatalog := s.Operator.Versions().Within(s.All)
		for kind := range s.Operator.Document(inCatalog.Without(s.All.After(s.Latest())).Newest()).Kinds() {
			if kind.Served() {
				names = append(names, kind.APIVersion(), kind.APIVersion()+"/"+kind.Name())
			}
		}
	}
	return names
}

// CurrentAPIs is Discovery for the newest release of a group's operator. It is nil if the group has none, or a named one.
func (k *Known) CurrentAPIs(group string) []string {
	unnamed := k.Unnamed(group)
	if len(unnamed) == 0 || len(k.Named(group)) > 0 {
		return nil
	}
	return (&Known{named: unnamed[:1]}).Discovery()
}

// Pinned reports whether the series has targets.
func (s *Series) Pinned() bool { return !s.Targets.Empty() }

// Latest is the newest target, or else the newest release.
func (s *Series) Latest() string {
	if s.Pinned() {
		return s.Targets.Newest()
	}
	return s.All.Newest()
}

// Lags reports whether a pin or the repository names a release that is newer than those known.
func (s *Series) Lags() bool { return s.Ahead != "" }

// IsChannelOf reports whether two series are channels of one operator.
func (s *Series) IsChannelOf(other *Series) bool {
	a, b := s.Operator, other.Operator
	return a != nil && b != nil && (a.ChannelOf == b.Name || b.ChannelOf == a.Name)
}

// Release finds the one known release that a pin names. If the pin is ahead of those known, the nearest older one stands in.
func (k *Known) Release(pin operators.Pin) (version string, ahead bool, err error) {
	versions, ahead, err := pin.Among(k.Releases(pin.Operator))
	switch {
	case err != nil:
		return "", false, err
	case pin.IsRange():
		return "", false, fmt.Errorf("want one release, and not the range %s", pin)
	}
	return versions[len(versions)-1], ahead, nil
}

// Route makes the releases from one to another the targets of their operator, in place of any other pin or CRD.
func (k *Known) Route(op *operators.Operator, from, to string) (*Series, error) {
	way, err := operators.ParsePin(op.Name + "@" + from + ".." + to)
	if err != nil {
		return nil, err
	}
	k.named = slices.DeleteFunc(k.named, func(s *Series) bool { return s.Operator == op })
	s, _, err := k.Pin(way)
	if err == nil {
		s.Overrides = true
	}
	return s, err
}
