package refdoc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

// typesLayout gives every named type a section.
type typesLayout struct {
	*builder
	structure *shapes // blind to wording
	taken     names
	usual     names // those that types would have had without new ones
	usualName map[*Section]string
	byObject  map[*openapi.Schema]*Section
	byShape   map[repeat]*Section
	byGoType  map[*gosource.Type]*Section
	queue     []unfilled
	typed     []typedField
}

type unfilled struct {
	section *Section
	at      place
}

type typedField struct {
	field  *Field
	schema *openapi.Schema
	name   string
}

func (b *builder) layOutTypes(root *Section, at place) {
	l := &typesLayout{builder: b, structure: newShapes(false), taken: names{}, byObject: map[*openapi.Schema]*Section{}, byShape: map[repeat]*Section{}}
	l.usual, l.usualName, l.byGoType = names{}, map[*Section]string{}, map[*gosource.Type]*Section{}
	object := at.schema.Element()
	if b.page.Whole {
		root.Title = l.usual.claim(Identifier(b.page.Title))
		l.byObject[identity(b.Kind.Schema())] = root
	} else {
		root.Title = l.claim(object, Identifier(b.page.Title))
		l.byObject[identity(object)] = root
	}
	l.usualName[root], root.Title = root.Title, l.rename(root.Title, root.Title)
	// Breadth first, so that a shared type is named for its shortest path.
	for l.queue = []unfilled{{root, at}}; len(l.queue) > 0; l.queue = l.queue[1:] {
		l.fill(l.queue[0].section, l.queue[0].at)
	}
	for _, t := range l.typed {
		t.field.Type = goType(t.schema, t.name)
		if b.Layout == Declarations {
			t.field.Type = typeScript{t.name, pick(l.taken["Record"], "globalThis.Record", "Record")}.spell(t.schema)
		}
	}
	slices.SortFunc(b.page.Sections[1:], func(a, b *Section) int { return strings.Compare(a.Title, b.Title) })
}

func (l *typesLayout) fill(section *Section, at place) {
	object := at.schema.Element()
	section.Open = object.PreserveUnknownFields() || object.EmbeddedResource() || object.Values() != nil
	for _, m := range l.members(at) {
		child := at.child(m)
		f := l.field(object, m, child)
		section.Fields = append(section.Fields, f)
		typed := typedField{field: f, schema: m.Schema}
		if known := l.known(object, m); known != (embedded.Type{}) {
			typed.name, f.URL = "Kubernetes "+known.String(), known.URL()
			if l.isStandardMetadata(object, m) {
				l.linkMetadata(f)
			}
		} else if m.Schema.Element().NumProperties() > 0 {
			f.target = l.typeOf(section, f, child, l.isRoot(object) && (m.Name == "spec" || m.Name == "status"))
			typed.name, f.Link = f.target.Title, f.target.Anchor
			if !slices.Contains(f.target.AppearsOn, section.link()) {
				f.target.AppearsOn = append(f.target.AppearsOn, section.link())
			}
		}
		l.typed = append(l.typed, typed)
	}
}

// typeOf returns the section for a field's object, making one if the type is new.
// The kind's own spec and status lend their names to any schema that repeats them.
func (l *typesLayout) typeOf(parent *Section, f *Field, at place, specOrStatus bool) *Section {
	object, declared := at.schema.Element(), at.goField.Type.Innermost()
	hasGoName := declared != nil && declared.Name != ""
	if section := l.byGoType[declared]; section != nil {
		return section
	}
	// What is written in place is a type of its own, also where the catalog of operators has one node for equal ones.
	if section := l.byObject[identity(object)]; section != nil && object.Definition() != nil {
		return section
	}
	shape := repeat{l.structure.of(object).number, at.marks.hiddenBelow()}
	if section := l.byShape[shape]; section != nil && !specOrStatus && !hasGoName && (object.Name() == "" || l.MergeTypes) {
		return section
	}
	own := cmp.Or(camel(f.Name), "Field")
	var usual, name string
	if hasGoName {
		usual = l.usual.claimWith(Identifier(declared.Name), "")
		name = l.rename(usual, usual)
	} else {
		usual = l.claim(object, l.usualName[parent]+own)
		name = l.rename(usual, pick(object.Name() == "" && parent.Title != l.usualName[parent], parent.Title+own, usual))
	}
	anchor := l.page.Anchor + "-" + strings.ToLower(name)
	if cmp.Or(l.Anchors, OwnAnchors) != OwnAnchors {
		anchor = l.typeAnchor(l.Kind.Group(), l.Kind.Version(), name)
	}
	section := l.section(name, l.anchors.claim(anchor))
	if hasGoName {
		l.byGoType[declared] = section
	}
	l.usualName[section] = usual
	section.Wording, section.Since = l.describeSection(object, f), at.since
	l.byObject[identity(object)] = section
	if l.byShape[shape] == nil && (specOrStatus || l.MergeTypes) {
		l.byShape[shape] = section
	}
	l.queue = append(l.queue, unfilled{section, at})
	return section
}

// claim names a type for its definition, or else for its path.
func (l *typesLayout) claim(object *openapi.Schema, fromPath string) string {
	if object.Name() == "" {
		return l.usual.claimWith(fromPath, "")
	}
	_, short := splitDefinition(object.Name())
	if name := Identifier(short); !l.usual[name] {
		return l.usual.claimWith(name, "")
	}
	return l.usual.claimWith(Identifier(object.Name()), "")
}

// rename gives a type the name that the options have for it, or else the one that follows from its parent's.
func (l *typesLayout) rename(usual, otherwise string) string {
	name, renamed := l.TypeNames[usual]
	l.used[usual] = l.used[usual] || renamed
	return l.taken.claimWith(cmp.Or(name, otherwise), "")
}
