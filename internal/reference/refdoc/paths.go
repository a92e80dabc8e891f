package refdoc

import "github.com/kubelore/kubelore/openapi"

// pathsLayout gives every object a section, in the order of a walk.
type pathsLayout struct {
	*builder
	open  map[*openapi.Schema]*Section // the ancestors, to which a recursive field links
	shown map[repeat]*Section
}

func (b *builder) layOutPaths(root *Section, at place) {
	markers, _ := unwrap(at.schema, "[index]", "[key]")
	root.Title += markers
	l := pathsLayout{b, map[*openapi.Schema]*Section{}, map[repeat]*Section{}}
	if b.page.Whole {
		l.open[identity(b.Kind.Schema())] = root
	}
	l.fill(root, at)
}

func (l pathsLayout) fill(section *Section, at place) {
	object := at.schema.Element()
	l.open[identity(object)] = section
	defer delete(l.open, identity(object))
	for _, m := range l.members(at) {
		if l.rows > maxFields {
			return
		}
		child := at.child(m)
		f := l.field(object, m, child)
		f.Type = PlainType(m.Schema)
		section.Fields = append(section.Fields, f)
		if l.isStandardMetadata(object, m) {
			l.linkMetadata(f)
		} else if !l.linkKnown(f, object, m) && m.Schema.Element().NumProperties() > 0 {
			f.target = l.descend(section, f, child)
			f.Link = f.target.Anchor
		}
	}
}

func (l pathsLayout) descend(parent *Section, f *Field, at place) *Section {
	markers, object := unwrap(at.schema, "[index]", "[key]")
	if ancestor := l.open[identity(object)]; ancestor != nil {
		return ancestor
	}
	section := l.section(parent.Title+"."+Segment(f.Name)+markers, l.anchors.claim(childAnchor(parent.Anchor, f.Name)))
	section.Parent, section.Since = new(parent.link()), at.since
	section.Wording = l.describeSection(object, f)
	if l.Fold {
		key, large := l.repeatOf(object, at)
		if original := l.shown[key]; original != nil && large {
			section.original, section.SameAs = original, new(original.link())
			return section
		}
		l.shown[key] = section
	}
	l.fill(section, at)
	return section
}
