package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// WithTypes returns a catalog in which a release has the document's definitions, in place of any that it had.
func (c *Catalog) WithTypes(r finding.Release, doc *openapi.Document) *Catalog {
	m := merger{in: r.Set(), types: map[string]*Type{}}
	for name, load := range c.types {
		if t := without(load(), m.in); len(t.Self.Shapes) > 0 {
			m.types[name] = t
		}
	}
	for _, name := range doc.DefinitionNames() {
		// A definition that only points at another has that one's name.
		if s := doc.Definition(name); s.Name() == name {
			m.define(ShortName(name), s.Data())
		}
	}
	merged := *c
	merged.types = map[string]func() *Type{}
	for name, t := range m.types {
		merged.types[name] = func() *Type { return t }
	}
	return &merged
}

func without(t *Type, in finding.Releases) *Type {
	strip := func(f Field) Field { return Field{f.Name, set(f.Shapes, "", in), set(f.Wordings, "", in)} }
	stripped := &Type{Name: t.Name, Self: strip(t.Self)}
	for _, f := range t.Fields {
		if f = strip(f); len(f.Shapes) > 0 {
			stripped.Fields = append(stripped.Fields, f)
		}
	}
	return stripped
}

type merger struct {
	in    finding.Releases
	types map[string]*Type
}

func (m *merger) define(name string, d *openapi.SchemaData) {
	t := m.types[name]
	if t == nil {
		t = &Type{Name: name, Self: Field{Name: "."}}
		m.types[name] = t
	}
	m.record(&t.Self, d, m.inline(name, d), false)
	for _, p := range d.Properties {
		child := p.Schema.Data()
		expr := m.expr(name+"."+p.Name, child)
		i, ok := t.search(p.Name)
		if !ok {
			t.Fields = slices.Insert(t.Fields, i, Field{Name: p.Name})
		}
		m.record(&t.Fields[i], child, expr, slices.Contains(d.Required, p.Name))
	}
}

func (m *merger) record(f *Field, d *openapi.SchemaData, expr string, required bool) {
	f.Shapes = set(f.Shapes, shapeOf(d, expr, required), m.in)
	if d.Digest != 0 {
		wording := fmt.Sprintf("%08x", d.Digest)
		if d.Deprecated {
			wording += "!"
		}
		f.Wordings = set(f.Wordings, wording, m.in)
	}
}

// expr spells a type. An object that is written in place becomes a definition named for its place.
func (m *merger) expr(place string, d *openapi.SchemaData) string {
	switch {
	case d.Name != "":
		return "@" + ShortName(d.Name)
	case len(d.Properties) > 0:
		m.define(place, d)
		return "@" + place
	}
	return m.inline(place, d)
}

func (m *merger) inline(place string, d *openapi.SchemaData) string {
	base := cmp.Or(d.Type, "any")
	switch {
	case d.Items != nil:
		return "[]" + m.expr(place+".items", d.Items.Data())
	case d.Values != nil && len(d.Properties) == 0:
		return "{}" + m.expr(place+".values", d.Values.Data())
	case d.IntOrString:
		base = "intstr"
	}
	return strings.TrimSuffix(base+"/"+d.Format, "/")
}

// WithRelease returns a catalog that also knows a release, from its OpenAPI file. An API is on by default
// if it is stable or was on in the release before, as has held since new betas began to start off.
func (c *Catalog) WithRelease(r finding.Release, doc *openapi.Document) *Catalog {
	merged := c.WithTypes(r, doc)
	merged.All, merged.FromGo, merged.Measured = c.All|r.Set(), c.FromGo&^r.Set(), c.Measured&^r.Set()
	previous := (c.All &^ From(r)).Newest()
	apis := map[key]*API{}
	for _, a := range c.APIs {
		kept := *a
		kept.On, kept.Off = a.On&^r.Set(), a.Off&^r.Set()
		apis[key{a.APIVersion, a.Kind}] = &kept
	}
	for k := range doc.Kinds() {
		if k.Schema().Name() == "" {
			continue // A CRD among the files is not part of the release.
		}
		a := apis[key{k.APIVersion(), k.Name()}]
		if a == nil {
			a = &API{APIVersion: k.APIVersion(), Kind: k.Name(), Plural: k.Plural(), Namespaced: k.Scope() != "Cluster"}
			apis[key{a.APIVersion, a.Kind}] = a
		}
		a.Definition = ShortName(k.Schema().Name())
		if a.On.Has(previous) || !strings.ContainsAny(k.Version(), "ab") {
			a.On |= r.Set()
		} else {
			a.Off |= r.Set()
		}
	}
	merged.APIs = slices.DeleteFunc(slices.SortedFunc(maps.Values(apis), compareAPIs), func(a *API) bool {
		return a.Present() == 0
	})
	return merged
}

// Generated returns the files of data/ that are written by program, by name.
func (c *Catalog) Generated() map[string][]byte {
	releases := []byte("release\ttypes\tverdicts\n")
	for r := range c.All.All() {
		types, verdicts := "openapi", "inferred"
		if c.FromGo.Has(r) {
			types = "go"
		}
		if c.Measured.Has(r) {
			verdicts = "measured"
		}
		releases = fmt.Appendf(releases, "%s\t%s\t%s\n", r, types, verdicts)
	}
	served := []byte("apiVersion\tkind\tplural\tscope\ton\toff\tdefinition\n")
	for _, a := range c.APIs {
		served = fmt.Appendf(served, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			a.APIVersion, a.Kind, a.Plural, a.Scope(), a.On, a.Off, a.Definition)
	}
	return map[string][]byte{"releases.tsv": releases, "served.tsv": served, "types.txt": c.encodeTypes()}
}
