package refdoc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

// goTypes is the types layout for kinds that have Go source. A Go type has one section in the whole reference, however many
// kinds use it. The CRD gives each row its constraints, and the source gives the names.
type goTypes struct {
	sections map[*gosource.Type]*typeSection
	all      []*typeSection
	schemas  gosource.Schemas
	entered  map[enteredObject]bool
}

// typeSection is a section before it is known which page it goes on.
type typeSection struct {
	*Section
	group, version string
	root           *Page // for a kind's own type
	uses           []*typeSection
	unnamed        map[string]*typeSection // the objects of its fields that have no Go type, by field
}

type enteredObject struct {
	section *typeSection
	object  *openapi.Schema
}

func newGoTypes() *goTypes {
	return &goTypes{sections: map[*gosource.Type]*typeSection{}, entered: map[enteredObject]bool{}}
}

// addRoot gives a page's own type its section. All roots come first, since one kind may hold another.
func (g *goTypes) addRoot(b *builder, root *Section, at place) *typeSection {
	s := &typeSection{Section: root, group: b.Kind.Group(), version: b.Kind.Version(), root: b.page}
	g.all = append(g.all, s)
	if b.page.Whole {
		g.sections[at.goField.Type] = s
	}
	return s
}

// fill adds the fields that a place has to its type's section. If ownOnly is set, the place also has those of another type.
func (g *goTypes) fill(b *builder, s *typeSection, at place, ownOnly bool) {
	object, t := at.schema.Element(), at.goField.Type
	// Places with the same schema differ only in their marks, and a definition may hold itself.
	entered := enteredObject{s, identity(object)}
	if g.entered[entered] && (object.Definition() != nil || at.marks == nil) {
		return
	}
	g.entered[entered] = true
	for _, m := range inGoOrder(b.members(at), t) {
		child := at.child(m)
		if ownOnly && child.goField.Type == nil {
			continue
		}
		row := findRow(s.Section, m.Name)
		if row == nil {
			row = b.field(object, m, child)
			s.Fields = append(s.Fields, row)
		}
		row.Since = cmp.Or(row.Since, child.marks.arrived())
		if b.isStandardMetadata(object, m) {
			row.Type = "ObjectMeta"
			b.linkMetadata(row)
			row.URL = b.TypeLinks.addressOf(&gosource.Type{ImportPath: "k8s.io/apimachinery/pkg/apis/meta/v1", Name: "ObjectMeta"})
			continue
		}
		g.typeRow(b, s, row, object, m, child)
	}
	if t.Innermost() != nil {
		g.addInlined(b, s, at)
	}
}

// inGoOrder puts the fields in the order of the source, after those that only the CRD has.
func inGoOrder(members []Member, t *gosource.Type) []Member {
	places := map[string]int{}
	for i, f := range t.Fields() {
		places[f.Name] = i + 1
	}
	slices.SortStableFunc(members, func(a, b Member) int { return places[a.Name] - places[b.Name] })
	return members
}

// typeRow spells the type of a row, and links it.
func (g *goTypes) typeRow(b *builder, parent *typeSection, row *Field, object *openapi.Schema, m Member, at place) {
	wrappers, named := at.goField.Type.Named()
	hasFields := m.Schema.Element().NumProperties() > 0
	g.addKeys(b, parent, at.goField.Type)
	if named != nil && named.ImportPath != "" {
		reference := g.refer(b, parent, named, at)
		row.Type, row.URL, row.Link, row.target = wrappers+reference.Name, reference.URL, reference.Link, reference.target
		if row.target != nil {
			row.EnumValues = nil // The type's section has them.
		}
		return
	}
	if named == nil && hasFields {
		if known := embedded.Recognise(object, m.Name, m.Schema); known != (embedded.Type{}) {
			row.Type, row.URL = goType(m.Schema, known.Name), known.URL()
			return
		}
	}
	row.Type = goType(m.Schema, "")
	if !hasFields {
		if strings.Contains(wrappers, "map[") {
			row.Type = wrappers + goType(m.Schema.Element(), "")
		}
		return
	}
	s := parent.unnamed[m.Name]
	if s == nil {
		s = g.newSection(b, parent.group, parent.version, Identifier(parent.Title)+cmp.Or(camel(m.Name), "Field"))
		s.Wording = row.Wording
		if parent.unnamed == nil {
			parent.unnamed = map[string]*typeSection{}
		}
		parent.unnamed[m.Name] = s
	}
	parent.use(s)
	row.Type, row.Link, row.target = goType(m.Schema, s.Title), s.Anchor, s.Section
	g.fill(b, s, at, false)
}

// addKeys gives a section to the named types of a map's keys, of which a CRD says nothing.
func (g *goTypes) addKeys(b *builder, from *typeSection, t *gosource.Type) {
	for _, key := range t.Keys() {
		if key.Package != nil {
			g.refer(b, from, key, place{schema: g.schemas.Of(key)})
		}
	}
}

// refer links to a named type, whose schema is at a place, and gives the type a section unless it is described elsewhere.
func (g *goTypes) refer(b *builder, from *typeSection, t *gosource.Type, at place) TypeReference {
	if t.IsExternal() {
		address := b.TypeLinks.addressOf(t)
		if address != "" || at.schema.Element().NumProperties() == 0 {
			return TypeReference{Name: t.Name, URL: cmp.Or(address, filledAddress(goDocumentation, t))}
		}
	}
	s := g.sectionOf(b, from, t)
	from.use(s)
	if s.root == nil { // A kind's page says what its own CRD does.
		g.describe(b, s, t, at)
	}
	return TypeReference{Name: s.Title, Link: s.Anchor, target: s.Section}
}

func (g *goTypes) sectionOf(b *builder, from *typeSection, t *gosource.Type) *typeSection {
	if g.sections[t] == nil {
		group, version := from.group, from.version
		if t.Package != nil && t.Package.Group != "" && t.Package.Version != "" {
			group, version = t.Package.Group, t.Package.Version
		}
		g.sections[t] = g.newSection(b, group, version, t.Name)
		g.sections[t].Description = t.Doc
	}
	return g.sections[t]
}

func (g *goTypes) newSection(b *builder, group, version, name string) *typeSection {
	title, renamed := b.TypeNames[name]
	b.used[name], title = b.used[name] || renamed, cmp.Or(title, name)
	s := &typeSection{Section: &Section{Title: title, Anchor: b.anchors.claim(b.typeAnchor(group, version, title)), Fields: []*Field{}}}
	s.group, s.version, g.all = group, version, append(g.all, s)
	return s
}

func (s *typeSection) use(other *typeSection) {
	if !slices.Contains(s.uses, other) {
		s.uses, other.AppearsOn = append(s.uses, other), append(other.AppearsOn, s.link())
	}
}

// describe adds to a type's section what one of the places that have the type says.
func (g *goTypes) describe(b *builder, s *typeSection, t *gosource.Type, at place) {
	at.goField = gosource.Field{Type: t}
	element := at.schema.Element()
	isFreeForm := element.NumProperties() == 0 && (element.Type() == "" || element.Type() == "object") && !element.IntOrString()
	if isFreeForm && len(t.Fields()) > 0 { // The CRD keeps whatever is written there, and only the source says what that is.
		at = place{schema: g.schemas.Of(t), goField: at.goField}
		element = at.schema.Element()
	}
	if t.Element != nil && s.Underlying == nil {
		s.Underlying = &TypeReference{} // It may be a list of itself.
		*s.Underlying = g.underlying(b, s, t, at)
	} else if _, inner := t.Element.Named(); inner != nil && inner.Package != nil && inner != t && len(element.Enum()) > 0 {
		g.refer(b, s, inner, at)
	}
	switch {
	case s.Underlying != nil && (s.Underlying.Link != "" || s.Underlying.URL != "") && element.NumProperties() > 0:
	case element.NumProperties() > 0:
		g.fill(b, s, at, false)
	case t.Form == gosource.Struct && !isFreeForm: // It has a JSON form of its own.
		s.Underlying = &TypeReference{Name: goType(element, "")}
	case t.Form == gosource.Struct:
		g.addInlined(b, s, at)
	case t.Form == gosource.Derived && (len(t.Constants) > 0 || s.Underlying.Link == ""):
		for _, value := range enumValues(element.Enum(), t.Constants) {
			s.EnumValues = withValue(s.EnumValues, value)
		}
	}
}

// underlying spells what a named scalar, list or map is made of.
func (g *goTypes) underlying(b *builder, s *typeSection, t *gosource.Type, at place) TypeReference {
	wrappers, inner := t.Body().Named()
	g.addKeys(b, s, t.Body())
	if inner.ImportPath == "" {
		return TypeReference{Name: wrappers + cmp.Or(inner.Name, "object")}
	}
	reference := g.refer(b, s, inner, at)
	reference.Name = wrappers + reference.Name
	return reference
}

// addInlined gives a section to each struct whose fields a type takes as its own. The type's own table has those fields too.
func (g *goTypes) addInlined(b *builder, s *typeSection, at place) {
	for _, t := range at.goField.Type.Inlined() {
		reference := TypeReference{Name: t.Name}
		if t.IsExternal() {
			reference.URL = cmp.Or(b.TypeLinks.addressOf(t), filledAddress(goDocumentation, t))
		} else if t.Package != nil && !t.Hidden {
			inlined := g.sectionOf(b, s, t)
			s.use(inlined)
			reference.Name, reference.Link = inlined.Title, inlined.Anchor
			if inlined.root == nil {
				g.fill(b, inlined, place{at.schema, at.marks, at.since, gosource.Field{Type: t}}, true)
			}
		}
		if !slices.Contains(s.Inlines, reference) {
			s.Inlines = append(s.Inlines, reference)
		}
	}
}
