package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// review lists, in Markdown, what an OpenAPI file cannot settle about a release that was just added.
func review(c *catalog.Catalog, r finding.Release, doc *openapi.Document) string {
	previous := (c.All &^ catalog.From(r)).Newest()
	var out strings.Builder
	fmt.Fprintf(&out, "# Kubernetes %s: facts to review\n", r)
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "\n## %s\n\n- %s\n", title, strings.Join(lines, "\n- "))
		}
	}
	var gained, lost []string
	for _, a := range c.APIs {
		switch now, before := a.Present().Has(r), a.Present().Has(previous); {
		case now && !before:
			gained = append(gained, fmt.Sprintf("%s %s (%s, %s): assumed %s by default", a.APIVersion, a.Kind, a.Plural, a.Scope(), onOff(a.On.Has(r))))
		case before && !now:
			lost = append(lost, a.APIVersion+" "+a.Kind)
		}
	}
	section("New APIs: confirm served.tsv, and give those that are on their rules", gained)
	section("Removed APIs: confirm lifecycle.tsv, and that upgrade has a migration", lost)
	fields, gates := newFields(c, r, previous, doc)
	section("New fields: add those behind a gate to field-gates.tsv, and their values to enums.tsv", fields)
	section("Gates that guard a field and are assumed still off: confirm feature-gates.tsv", gates)
	return out.String()
}

func newFields(c *catalog.Catalog, r, previous finding.Release, doc *openapi.Document) (fields, gatesOff []string) {
	for _, name := range c.TypeNames() {
		t := c.Type(name)
		for _, f := range t.Fields {
			if !f.In().Has(r) {
				continue
			}
			gates := catalog.At(c.FieldGates(name, f.Name), r)
			for gate := range strings.FieldsFuncSeq(gates, func(r rune) bool { return r == ',' }) {
				if g, _ := c.Gate(gate); !g.On.Has(r) {
					gatesOff = append(gatesOff, gate)
				}
			}
			if t.Self.In().Has(previous) && !f.In().Has(previous) {
				fields = append(fields, name+"."+f.Name+gateNote(gates, doc.Definition(catalog.LongName(name)), f.Name))
			}
		}
	}
	slices.Sort(gatesOff)
	return fields, slices.Compact(gatesOff)
}

func gateNote(gates string, definition *openapi.Schema, field string) string {
	switch {
	case gates != "":
		return ": behind " + gates
	case definition != nil && strings.Contains(strings.ToLower(definition.Property(field).Description()), "feature"):
		return ": its description speaks of a feature gate"
	}
	return ""
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
