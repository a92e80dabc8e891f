package check

import (
	"bytes"
	"fmt"
	"maps"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/custom"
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
		groupKind: key, json: data, accepted: accepted, snippet: lines.at(e.Line(), int(e.Root.Column), 0),
		kinds: sync.OnceValues(func() (*openapi.Document, error) {
			return openapi.Parse("the CRD in the input", data)
		}),
		compiled: sync.OnceValues(func() (*custom.Definition, error) { return custom.Compile(data) }),
	}
}

// chooseDefinitions picks, for each kind, the last CRD of the input that the targets accept, or else the last.
func (r *run) chooseDefinitions() map[groupKind]*definition {
	chosen := map[groupKind]*outcome{}
	usable := func(o *outcome) bool { return r.options.Targets&^o.defines.accepted == 0 }
	for _, o := range r.definitions {
		if earlier := chosen[o.defines.groupKind]; earlier == nil || usable(o) || !usable(earlier) {
			chosen[o.defines.groupKind] = o
		}
	}
	definitions := map[groupKind]*definition{}
	for _, d := range r.besideCRDs {
		definitions[d.groupKind] = d
	}
	maps.Copy(definitions, r.given)
	for _, o := range r.definitions {
		winner := chosen[o.defines.groupKind]
		definitions[o.defines.groupKind] = winner.defines
		if !bytes.Equal(o.defines.json, winner.defines.json) {
			o.findings, r.redefined[o.id] = nil, true
			message := fmt.Sprintf("%s is defined again at %s:%d, and that definition is used",
				o.defines.kind, winner.input.Name, winner.object.Line)
			r.report(o, rule.DuplicateCRD, o.object.Line, 1, message).Snippet = o.defines.snippet
			r.keepFindings(o)
		}
	}
	return definitions
}
