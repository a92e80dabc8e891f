package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubelore/kubelore/check/internal/admission"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// The kinds that set admission up, whatever the policies' parameters are.
const (
	namespaceKind = "Namespace"
	policyKind    = "ValidatingAdmissionPolicy"
	bindingKind   = "ValidatingAdmissionPolicyBinding"
)

// class is what tells whether admission concerns an object.
type class struct {
	apiVersion, kind string
	namespace        string // as it is written
}

func classOf(o *object.Object) class { return class{o.APIVersion, o.Kind, o.Namespace} }

// setting is an object that bears on the admission of others: a Namespace, a policy, a binding or a parameter.
type setting struct {
	class
	name     string
	object   *object.Object
	json     []byte
	source   *source
	releases finding.Releases // in which it is there

	hasLevel   bool // of Pod Security
	hasUnknown bool // a variable
	deployed   bool // it is not in the input, and so yields to one that is

	asNamespace func() *corev1.Namespace
	asPolicy    func() *admission.Policy
	asBinding   func() *admission.Binding
	asParam     func() admission.Param
}

func setsAdmissionUp(kind string) bool {
	return kind == namespaceKind || kind == policyKind || kind == bindingKind
}

// settingOf is nil for an entry that is of no kind that sets admission up.
func (c *Checker) settingOf(o *outcome, e *manifest.Entry) *setting {
	if !setsAdmissionUp(e.Kind) || o.source.Patch {
		return nil
	}
	api := c.cluster.Catalog.API(e.APIVersion, e.Kind)
	if api == nil {
		return nil
	}
	s := newSetting(o.source, o.of, c.targets(o)&c.cluster.Served(api))
	if o.object.Accepted != nil && !o.source.Unfinished {
		s.releases &= *o.object.Accepted
	}
	s.hasLevel = e.Kind == namespaceKind && admission.HasLevel(e.Root)
	return s
}

// newSetting decodes nothing until it is used. What does not decode has had its findings, and is nil.
func newSetting(in *source, o *object.Object, releases finding.Releases) *setting {
	s := &setting{
		class: classOf(o), name: o.Name, object: o, json: o.Root().JSON(), source: in, releases: releases,
		hasUnknown: holdsUnknown(in, o.Root()), deployed: in.isLive,
	}
	switch o.Kind {
	case namespaceKind:
		s.asNamespace = sync.OnceValue(func() *corev1.Namespace {
			admitted, _ := stored.Admitted(stored.AsMap(o.Root().Value()), "v1", namespaceKind)
			namespace, _ := admitted.(*corev1.Namespace)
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

// entry has a copy of the object's tree, which its caller may mark.
func (s *setting) entry() *manifest.Entry {
	e := *s.object.Entry()
	e.Root = e.Root.Clone()
	return &e
}

// closeness says how surely a setting is in the same cluster as the objects of a rendering. At 0 it is not.
func (r *run) closeness(s *setting, at *object.Rendering) (closest int) {
	if s.deployed && r.live.Elsewhere(at) {
		return 0
	}
	for _, own := range s.source.renderings {
		switch {
		case own.Environment.MayShareCluster(at.Environment):
			closest = max(closest, 2+files.SharedElements(own.Name, at.Name))
		case s.deployed && own.Environment.Name == object.DefaultEnvironment: // Nothing says which cluster it is in.
			closest = max(closest, 1)
		}
	}
	return closest
}

// nearest picks, of the settings of one name, that which holds for a rendering in a release. It is nil if there is none, or
// if several that differ are equally near, since no finding is better than a false one.
func (r *run) nearest(candidates []*setting, at *object.Rendering, release finding.Release) (best *setting, isOpen bool) {
	closest := 0
	for _, s := range candidates {
		closeness := r.closeness(s, at)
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
