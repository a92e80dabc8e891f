package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// The kinds that set admission up, whatever the policies' parameters are.
const (
	namespaceKind = "Namespace"
	policyKind    = "ValidatingAdmissionPolicy"
	bindingKind   = "ValidatingAdmissionPolicyBinding"
)

// setting is an object that bears on the admission of others: a Namespace, a policy, a binding or a parameter.
type setting struct {
	class
	name     string
	json     []byte
	input    *Input
	releases finding.Releases // in which it is there

	hasLevel   bool // of Pod Security
	hasUnknown bool // a variable
	deployed   bool // it is not in the input, and so yields to one that is
	everywhere bool // nothing says which cluster it is in

	elsewhere func(Site) bool // for one that is deployed: the sites that go to another cluster

	asNamespace func() *corev1.Namespace
	asPolicy    func() *admission.Policy
	asBinding   func() *admission.Binding
	asParam     func() admission.Param
}

// settingOf is nil for an entry that is of no kind that sets admission up.
func (c *Checker) settingOf(o *outcome, e *manifest.Entry) *setting {
	if e.Kind != namespaceKind && e.Kind != policyKind && e.Kind != bindingKind || o.input.Patch {
		return nil
	}
	api := c.cluster.Catalog.API(e.APIVersion, e.Kind)
	if api == nil {
		return nil
	}
	s := newSetting(o.input, e, c.targets(o)&c.cluster.Served(api))
	if o.object.Accepted != nil && !o.input.Unfinished {
		s.releases &= *o.object.Accepted
	}
	s.hasLevel = e.Kind == namespaceKind && admission.HasLevel(e.Root)
	return s
}

// newSetting decodes nothing until it is used. What does not decode has had its findings, and is nil.
func newSetting(in *Input, e *manifest.Entry, releases finding.Releases) *setting {
	s := &setting{
		class: class{strings.Clone(e.APIVersion), strings.Clone(e.Kind), e.Namespace},
		name:  e.Name, json: e.Root.JSON(), input: in, releases: releases, hasUnknown: holdsUnknown(in, e.Root),
	}
	switch e.Kind {
	case namespaceKind:
		s.asNamespace = sync.OnceValue(func() *corev1.Namespace {
			object, _ := stored.Admitted(stored.AsMap(s.entry().Root.Value()), "v1", namespaceKind)
			namespace, _ := object.(*corev1.Namespace)
			return namespace
		})
	case policyKind:
		s.asPolicy = sync.OnceValue(func() *admission.Policy {
			if policy, err := admission.NewPolicy(s.json); err == nil {
				return policy
			}
			return nil
		})
	case bindingKind:
		s.asBinding = sync.OnceValue(func() (binding *admission.Binding) {
			if json.Unmarshal(s.json, &binding) != nil {
				return nil
			}
			return binding
		})
	}
	return s
}

// entry parses the object again.
func (s *setting) entry() *manifest.Entry {
	e := &manifest.ReadAll(s.json)[0]
	e.APIVersion, e.Kind = s.apiVersion, s.kind
	return e
}

// closeness says how surely a setting is in the same cluster as an object at some site. At 0 it is not.
func (s *setting) closeness(at Site) (closest int) {
	if s.deployed && s.elsewhere(at) {
		return 0
	}
	for _, own := range s.input.sites() {
		shared, apart := comparePaths(own.Rendering, at.Rendering)
		switch {
		case own.Cluster == at.Cluster && !apart:
			closest = max(closest, 2+shared)
		case s.everywhere && (!apart || own.Cluster != at.Cluster):
			closest = max(closest, 1)
		}
	}
	return closest
}

// comparePaths counts the elements with which two paths both start, and says whether they part as those of two clusters do.
func comparePaths(a, b string) (shared int, apart bool) {
	isSeparator := func(r rune) bool { return r == '/' || r == '\\' }
	x, y := strings.FieldsFunc(a, isSeparator), strings.FieldsFunc(b, isSeparator)
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	ownX, ownY := clusterIn(x), clusterIn(y)
	return shared, ownX != "" && ownY != "" && ownX != ownY
}

// clusterIn is the first directory of a path that is named as one of several clusters is, or "".
func clusterIn(path []string) string {
	for i, name := range path[:max(len(path)-1, 0)] {
		name = strings.ToLower(name)
		isShared := slices.Contains([]string{"base", "common", "shared", "all"}, name)
		if i > 0 && !isShared && slices.Contains([]string{"clusters", "environments", "envs", "overlays"}, strings.ToLower(path[i-1])) ||
			slices.Contains([]string{"dev", "development", "qa", "stage", "staging", "prod", "production"}, name) {
			return name
		}
	}
	return ""
}

// nearest picks, of the settings of one name, that which holds at a site in a release. It is nil if there is none, or
// if several that differ are equally near, since no finding is better than a false one.
func nearest(candidates []*setting, at Site, release finding.Release) (best *setting, isOpen bool) {
	closest := 0
	for _, s := range candidates {
		closeness := s.closeness(at)
		if closeness == 0 || !s.releases.Has(release) {
			continue
		}
		order := 1
		if best != nil {
			order = cmp.Or(rank(best.deployed)-rank(s.deployed), closeness-closest)
		}
		if order > 0 {
			best, closest, isOpen = s, closeness, false
		} else if order == 0 && !s.equals(best) {
			isOpen = true
		}
	}
	if isOpen {
		return nil, true
	}
	return best, false
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

// equals compares Namespaces by their labels, since many renderings of one cluster may each have theirs.
func (s *setting) equals(other *setting) bool {
	if s.kind == namespaceKind && s.asNamespace() != nil && other.asNamespace() != nil {
		return maps.Equal(s.asNamespace().Labels, other.asNamespace().Labels)
	}
	return bytes.Equal(s.json, other.json)
}
