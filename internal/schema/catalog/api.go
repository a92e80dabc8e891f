package catalog

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/finding"
)

// API is one kind in one API version.
type API struct {
	APIVersion, Kind string
	Plural           string
	Namespaced       bool
	On, Off          finding.Releases // served by default; present but not
	Definition       string
}

// Present is the releases that have the API at all.
func (a *API) Present() finding.Releases { return a.On | a.Off }

// Scope is Namespaced or Cluster.
func (a *API) Scope() string {
	if a.Namespaced {
		return "Namespaced"
	}
	return "Cluster"
}

// GroupVersion splits the API version.
func (a *API) GroupVersion() (group, version string) { return SplitAPIVersion(a.APIVersion) }

// SplitAPIVersion returns the group, "" for the core group, and the version.
func SplitAPIVersion(apiVersion string) (group, version string) {
	if group, version, ok := strings.Cut(apiVersion, "/"); ok {
		return group, version
	}
	return "", apiVersion
}

func (c *Catalog) readAPI(row []string) error {
	on, onErr := finding.ParseReleases(row[4])
	off, offErr := finding.ParseReleases(row[5])
	a := &API{row[0], row[1], row[2], row[3] == "Namespaced", on, off, row[6]}
	if len(c.APIs) > 0 && compareAPIs(c.APIs[len(c.APIs)-1], a) >= 0 {
		return errors.New("the rows must be sorted by apiVersion and kind")
	}
	c.APIs = append(c.APIs, a)
	return errors.Join(onErr, offErr)
}

func compareAPIs(a, b *API) int {
	return cmp.Or(strings.Compare(a.APIVersion, b.APIVersion), strings.Compare(a.Kind, b.Kind))
}

// API returns one kind in one API version, or nil.
func (c *Catalog) API(apiVersion, kind string) *API {
	if i, ok := slices.BinarySearchFunc(c.APIs, key{apiVersion, kind}, func(a *API, want key) int {
		if order := strings.Compare(a.APIVersion, want.subject); order != 0 {
			return order
		}
		return strings.Compare(a.Kind, want.detail)
	}); ok {
		return c.APIs[i]
	}
	return nil
}

// ShortNames lists kubectl's abbreviations for an API.
func (c *Catalog) ShortNames(a *API) []string {
	return strings.FieldsFunc(c.shortNames[a.Plural], func(r rune) bool { return r == ',' })
}

// Deprecated is the releases that have the API and call it deprecated.
func (c *Catalog) Deprecated(a *API) finding.Releases {
	var in finding.Releases
	for _, v := range c.lifecycle[key{a.APIVersion, a.Kind}] {
		in |= v.In
	}
	return in & a.Present()
}

// Successors lists what can replace an API, best first: the chain that its
// lifecycle names, and the more stable versions of each link in its own group.
func (c *Catalog) Successors(a *API) []*API {
	found, ok := c.successors.Load(a)
	if !ok {
		found, _ = c.successors.LoadOrStore(a, c.findSuccessors(a))
	}
	return slices.Clone(found.([]*API))
}

func (c *Catalog) findSuccessors(a *API) []*API {
	found := []*API{a}
	for i := 0; i < len(found); i++ {
		link := found[i]
		group, v := link.GroupVersion()
		for _, other := range c.APIs {
			otherGroup, otherVersion := other.GroupVersion()
			named := slices.ContainsFunc(c.lifecycle[key{link.APIVersion, link.Kind}], func(v Variant) bool {
				return v.Value == other.APIVersion+" "+other.Kind
			})
			newer := other.Kind == link.Kind && otherGroup == group && replaces(otherVersion, v)
			if (named || newer) && !slices.Contains(found, other) {
				found = append(found, other)
			}
		}
	}
	found = found[1:]
	slices.SortStableFunc(found, func(x, y *API) int {
		_, vx := x.GroupVersion()
		_, vy := y.GroupVersion()
		return version.CompareKubeAwareVersionStrings(vy, vx)
	})
	return found
}

// replaces reports whether a version is more stable than another without going back a major version:
// autoscaling/v1 does not replace v2beta1. An alpha promises nothing, so anything stabler replaces it.
func replaces(newer, older string) bool {
	if version.CompareKubeAwareVersionStrings(newer, older) <= 0 {
		return false
	}
	return strings.Contains(older, "alpha") || version.CompareKubeAwareVersionStrings(major(newer), major(older)) >= 0
}

// major is v2 for v2beta1.
func major(name string) string {
	name, _, _ = strings.Cut(name, "alpha")
	name, _, _ = strings.Cut(name, "beta")
	return name
}

// Replacement is the best successor that all the targets serve by default, failing that the
// best that the newest of them serves, and failing that the best. It is nil if there is none.
func (c *Catalog) Replacement(a *API, targets finding.Releases) *API {
	successors := c.Successors(a)
	for _, need := range []finding.Releases{targets, targets.Newest().Set(), 0} {
		for _, s := range successors {
			if s.On&need == need && (need != 0 || s.Present()&From(targets.Newest()) != 0) {
				return s
			}
		}
	}
	return nil
}
