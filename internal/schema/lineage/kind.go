package lineage

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// Kind is one custom kind through a series.
type Kind struct {
	Series      *Series
	Group, Name string
	CRDs        []*CRD // the distinct ones

	inRelease map[string]*CRD
	catalog   *operators.Kind
	factual   operators.Versions // the releases, as the catalog counts them, for which no real CRD is at hand
	compiled  sync.Map           // from a projection to what compiles it
	byShape   sync.Map           // from the digest of an object's fields to what finds its variants
}

// CRD is a kind's definition in some releases.
type CRD struct {
	Versions operators.Versions
	APIs     []*openapi.Kind // its API versions, served or not, the most preferred first

	// Facts is the catalog's entry, which has constraints in place of CEL rules. It is nil for a real CRD.
	Facts *operators.Definition

	compiled func() (*custom.Definition, error)
}

// API finds a version of the group, like v1beta1, or returns nil.
func (c *CRD) API(version string) *openapi.Kind {
	for _, api := range c.APIs {
		if api.Version() == version {
			return api
		}
	}
	return nil
}

// Preferred is the served API version that kubectl would choose, or nil.
func (c *CRD) Preferred() *openapi.Kind {
	if i := slices.IndexFunc(c.APIs, (*openapi.Kind).Served); i >= 0 {
		return c.APIs[i]
	}
	return nil
}

// Kind finds a kind by its exact name. It returns nil if no release has it.
func (s *Series) Kind(group, name string) (*Kind, error) {
	load, _ := s.kinds.LoadOrStore([2]string{group, name}, sync.OnceValues(func() (*Kind, error) {
		return s.loadKind(group, name)
	}))
	return load.(func() (*Kind, error))()
}

func (s *Series) loadKind(group, name string) (*Kind, error) {
	k := &Kind{Series: s, Group: group, Name: name}
	if s.Operator != nil {
		k.catalog = s.Operator.Kind(group, name)
	}
	factual := s.All
	for _, release := range s.All.List() {
		if s.real[release] == nil {
			continue
		}
		doc, err := s.real[release]()
		if err != nil {
			return nil, err
		}
		factual = factual.Without(s.All.Only(release))
		k.addReal(s.All.Only(release), apisOf(doc, group, name))
	}
	if k.catalog != nil {
		k.factual = factual.Within(s.Operator.Versions())
		for _, d := range k.catalog.Definitions() {
			if versions := d.Versions.Within(factual); !versions.Empty() {
				k.CRDs = append(k.CRDs, &CRD{Versions: versions, APIs: apisOf(d.Document(), group, name), Facts: d})
			}
		}
	}
	if len(k.CRDs) == 0 {
		return nil, nil
	}
	k.inRelease = map[string]*CRD{}
	for _, c := range k.CRDs {
		for _, release := range c.Versions.List() {
			k.inRelease[release] = c
		}
	}
	return k, nil
}

func (k *Kind) addReal(release operators.Versions, apis []*openapi.Kind) {
	if len(apis) == 0 {
		return
	}
	text := apis[0].CRD()
	if n := len(k.CRDs); n > 0 && bytes.Equal(k.CRDs[n-1].APIs[0].CRD(), text) {
		k.CRDs[n-1].Versions = k.CRDs[n-1].Versions.Or(release)
		return
	}
	compiled := sync.OnceValues(func() (*custom.Definition, error) { return custom.Compile(text) })
	k.CRDs = append(k.CRDs, &CRD{Versions: release, APIs: apis, compiled: compiled})
}

func apisOf(doc *openapi.Document, group, name string) []*openapi.Kind {
	var apis []*openapi.Kind
	for api := range doc.Kinds() {
		if api.Custom() && api.Group() == group && api.Name() == name {
			apis = append(apis, api)
		}
	}
	slices.SortFunc(apis, func(a, b *openapi.Kind) int {
		return version.CompareKubeAwareVersionStrings(b.Version(), a.Version())
	})
	return apis
}

// In returns the kind's CRD in one release, or nil.
func (k *Kind) In(release string) *CRD { return k.inRelease[release] }

// Where is the releases whose CRD passes a test.
func (k *Kind) Where(test func(*CRD) bool) (releases operators.Versions) {
	for _, c := range k.CRDs {
		if test(c) {
			releases = releases.Or(c.Versions)
		}
	}
	return releases
}

// Serving is the releases that serve a version of the group.
func (k *Kind) Serving(version string) operators.Versions {
	return k.Where(func(c *CRD) bool { return c.API(version) != nil && c.API(version).Served() })
}

// Successor is the API that takes the place of the kind's others in a release, or nil. It may be in another group.
func (k *Kind) Successor(release string) *openapi.Kind {
	if c := k.In(release); c != nil && c.Preferred() != nil {
		return c.Preferred()
	}
	if k.Series.Operator == nil {
		return nil
	}
	for _, group := range k.Series.Operator.Groups {
		other, _ := k.Series.Kind(group, k.Name) // What could fail to load has loaded for k.
		if other == nil || other.In(release) == nil {
			continue
		}
		// A namesake that is as old as this kind is another kind.
		all := func(*CRD) bool { return true }
		if !k.Where(all).Before(other.Where(all).Oldest()).Empty() {
			return other.In(release).Preferred()
		}
	}
	return nil
}

// Variant judges one object as some releases do.
type Variant struct {
	Versions   operators.Versions
	Definition *custom.Definition
	Rules      []Rule // the CEL rules that a Definition from the catalog lacks, on the fields that the object has
}

// Rule is the facts of a CEL rule, at its place.
type Rule struct {
	operators.RuleSite
	*operators.Rule
}

// Refusals lists what the operator's own code refuses in a version of the group, in any release.
func (k *Kind) Refusals(version string) []*operators.Refusal {
	if k.catalog == nil {
		return nil
	}
	return k.catalog.Refusals(version)
}

// IsCompleted reports whether the operator's webhook fills in the kind's required fields.
func (k *Kind) IsCompleted() bool {
	return k.catalog != nil && slices.Contains(k.catalog.Operator.Written().Completed, k.Name)
}

// IsFreelyNamed reports whether the kind's names need not be DNS names.
func (k *Kind) IsFreelyNamed() bool {
	return k.catalog != nil && slices.Contains(k.catalog.Operator.Written().FreelyNamed, k.Name)
}

// Variants reduces the CRDs that serve an object's version to those that differ for that object.
func (k *Kind) Variants(version string, object map[string]any) ([]Variant, error) {
	key := sha256.Sum256(appendShape([]byte(version), object, true))
	load, _ := k.byShape.LoadOrStore(key, sync.OnceValues(func() ([]Variant, error) { return k.project(version, object) }))
	return load.(func() ([]Variant, error))()
}

// appendShape spells which fields a value sets, on which alone a projection depends. No CRD describes labels and the like.
func appendShape(out []byte, value any, isRoot bool) []byte {
	switch value := value.(type) {
	case []any:
		out = append(out, '[')
		for _, item := range value {
			out = appendShape(out, item, false)
		}
		return append(out, ']')
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			out = strconv.AppendQuote(out, key)
			if metadata, ok := value[key].(map[string]any); ok && isRoot && key == "metadata" {
				out = fmt.Appendf(out, "%q", slices.Sorted(maps.Keys(metadata)))
			} else {
				out = appendShape(out, value[key], false)
			}
		}
		return append(out, '}')
	}
	return append(out, '.')
}

func (k *Kind) project(version string, object map[string]any) ([]Variant, error) {
	var variants []Variant
	for _, c := range k.CRDs {
		if c.Facts != nil || c.API(version) == nil || !c.API(version).Served() {
			continue
		}
		definition, err := c.compiled()
		if err != nil {
			return nil, err
		}
		variants = append(variants, Variant{Versions: c.Versions, Definition: definition})
	}
	if k.catalog == nil {
		return variants, nil
	}
	for _, p := range k.catalog.Project(version, object, k.factual) {
		compile, _ := k.compiled.LoadOrStore(string(p.CRD), sync.OnceValues(func() (*custom.Definition, error) {
			return custom.Compile(p.CRD)
		}))
		definition, err := compile.(func() (*custom.Definition, error))()
		if err != nil {
			return nil, err
		}
		v := Variant{Versions: p.Versions.Within(k.Series.All), Definition: definition}
		for _, site := range p.Rules {
			site.Versions = site.Versions.Within(k.Series.All)
			v.Rules = append(v.Rules, Rule{site, k.Series.Operator.Rule(site.Digest)})
		}
		variants = append(variants, v)
	}
	return variants, nil
}
