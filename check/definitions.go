package check

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/openapi"
)

type groupKind struct{ group, kind string }

// definition is one CRD, from the input or from the options. Nothing is read or compiled until a resource needs it.
type definition struct {
	groupKind
	kinds    func() (*openapi.Document, error)
	compiled func() (*custom.Definition, error)

	// For one in the input.
	json     []byte
	accepted finding.Releases
	snippet  finding.Snippet
	isStub   bool // it is the input of a test, and may have no more than the test needs
	isStale  bool // it is the one that is deployed, which Helm will not upgrade
}

func givenDefinitions(doc *openapi.Document) map[groupKind]*definition {
	given := map[groupKind]*definition{}
	if doc == nil {
		return given
	}
	for k := range doc.Kinds() {
		if key := (groupKind{k.Group(), k.Name()}); k.Custom() && given[key] == nil {
			given[key] = &definition{
				groupKind: key,
				kinds: func() (*openapi.Document, error) {
					if fault := k.Data().Fault; fault != nil {
						return doc, fault()
					}
					return doc, nil
				},
				compiled: sync.OnceValues(func() (*custom.Definition, error) { return custom.Compile(k.CRD()) }),
			}
		}
	}
	return given
}

func inputDefinition(e *manifest.Entry, accepted finding.Releases, lines *snippets) *definition {
	key := groupKind{e.Root.At("spec", "group").Str(), e.Root.At("spec", "names", "kind").Str()}
	if key.group == "" || key.kind == "" {
		return nil
	}
	data := fmt.Appendf(nil, `{"apiVersion":%q,"kind":%q,"spec":%s}`, e.APIVersion, e.Kind, e.Root.Get("spec").JSON())
	return &definition{
		groupKind: groupKind{strings.Clone(key.group), strings.Clone(key.kind)}, json: data, accepted: accepted,
		snippet: lines.at(e.Line(), int(e.Root.Column), 0),
		kinds: sync.OnceValues(func() (*openapi.Document, error) {
			return openapi.Parse("the CRD in the input", data)
		}),
		compiled: sync.OnceValues(func() (*custom.Definition, error) { return custom.Compile(data) }),
	}
}

type byKind = map[groupKind]*definition

// definitions has the CRDs of a run, by where they hold. Workers only read it.
type definitions struct {
	ofRendering   map[*object.Rendering]byKind
	ofEnvironment map[string]*crdScope // by name
}

// crdScope is the CRDs for the custom resources of one environment.
type crdScope struct {
	// known are its own, or else those of the default environment, or else those of the options.
	known byKind
	// borrowed are those of other environments that may be the same cluster. They come after the catalog of operators.
	borrowed byKind

	operators   *lineage.Known // with the releases that the environment says it runs; it may be nil
	lacksCharts bool           // something was not downloaded that may bring more CRDs
}

// crdChoice is the CRDs that may judge one custom resource in one rendering. Either may be nil.
type crdChoice struct{ own, borrowed *definition }

func (all *definitions) choose(in *object.Rendering, kind groupKind) (crdChoice, *crdScope) {
	scope := all.ofEnvironment[in.Environment.Name]
	choice := crdChoice{scope.known[kind], scope.borrowed[kind]}
	if beside := all.ofRendering[in][kind]; beside != nil && !beside.isStub {
		choice.own = beside
	}
	if choice.own != nil {
		choice.borrowed = nil
	}
	return choice, scope
}

// chooseDefinitions picks, for each kind in each environment, the last CRD that the targets accept, or else the last.
func (r *run) chooseDefinitions() *definitions {
	all := &definitions{ofRendering: map[*object.Rendering]byKind{}, ofEnvironment: map[string]*crdScope{}}
	winners := map[string]map[groupKind]*outcome{}
	isUsable := func(o *outcome) bool { return r.options.Targets&^o.defines.accepted == 0 }
	r.shareEqualDefinitions()
	for _, o := range r.definitions {
		for _, in := range o.source.renderings {
			name := in.Environment.Name
			if winners[name] == nil {
				winners[name] = map[groupKind]*outcome{}
			}
			if earlier := winners[name][o.defines.groupKind]; earlier == nil || isUsable(o) || !isUsable(earlier) {
				winners[name][o.defines.groupKind] = o
			}
			if in.Deployer != "" && isUsable(o) {
				if all.ofRendering[in] == nil {
					all.ofRendering[in] = byKind{}
				}
				all.ofRendering[in][o.defines.groupKind] = o.defines
			}
		}
	}
	environments := append(slices.Clone(r.deployment.Environments), &object.Environment{Name: object.DefaultEnvironment})
	for _, e := range environments {
		all.ofEnvironment[e.Name] = r.scopeOf(e, environments, winners)
	}
	for _, o := range r.definitions {
		r.reportRedefinition(o, winners)
	}
	return all
}

// shareEqualDefinitions has each distinct CRD compiled once, however many renderings have it.
func (r *run) shareEqualDefinitions() {
	earlier := map[groupKind][]*definition{}
	for _, o := range r.definitions {
		d := o.defines
		d.isStub = !slices.ContainsFunc(o.source.renderings, func(in *object.Rendering) bool { return !in.Environment.IsTest || len(in.Charts) > 0 })
		same := earlier[d.groupKind]
		if i := slices.IndexFunc(same, func(other *definition) bool { return bytes.Equal(other.json, d.json) }); i >= 0 {
			d.json, d.kinds, d.compiled = same[i].json, same[i].kinds, same[i].compiled
		} else {
			earlier[d.groupKind] = append(same, d)
		}
	}
}

func (r *run) scopeOf(e *object.Environment, environments []*object.Environment, winners map[string]map[groupKind]*outcome) *crdScope {
	scope := &crdScope{known: maps.Clone(r.given), borrowed: byKind{}}
	for _, name := range []string{object.DefaultEnvironment, e.Name} {
		for kind, o := range winners[name] {
			if !o.defines.isStub || scope.known[kind] == nil {
				scope.known[kind] = o.defines
			}
		}
	}
	for _, other := range environments {
		scope.lacksCharts = scope.lacksCharts || e.MayShareCluster(other) && slices.ContainsFunc(other.Renderings, lacksDownload)
		if other.IsTest || other.IsCluster && e.IsCluster {
			continue
		}
		for kind, o := range winners[other.Name] {
			scope.borrowed[kind] = cmp.Or(scope.borrowed[kind], o.defines)
		}
	}
	return scope
}

func lacksDownload(r *object.Rendering) bool {
	return slices.ContainsFunc(r.Failures, func(f object.Failure) bool { return f.Remedy == object.Download })
}

// reportRedefinition is for a CRD that another one replaces within an environment.
func (r *run) reportRedefinition(o *outcome, winners map[string]map[groupKind]*outcome) {
	for _, in := range o.source.renderings {
		winner := winners[in.Environment.Name][o.defines.groupKind]
		isAlternative := in.Deployer != "" && !in.Environment.IsCluster && !slices.Contains(winner.source.renderings, in)
		isForOthers := o.of.Releases != 0 && o.of.Releases&winner.of.Releases == 0
		if o.source.isBeside || isAlternative || isForOthers || bytes.Equal(o.defines.json, winner.defines.json) {
			continue
		}
		o.findings, o.unhidden, r.redefined[o.id] = nil, nil, true
		message := fmt.Sprintf("%s is defined again at %s:%d, and that definition is used", o.defines.kind, winner.object.File, winner.object.Line)
		r.report(o, rule.DuplicateCRD, o.of.Entry().Line(), 1, message).Snippet = o.defines.snippet
		r.keepFindings(o)
		return
	}
}
