package refdoc

import "github.com/kubelore/kubelore/openapi"

// maxUnfoldedRows is how long a flat list may be before its repeats are folded.
// The point of the layout is that every path can be searched for, so short lists stay whole.
const maxUnfoldedRows = 2000

// flatLayout lists every field in one section.
type flatLayout struct {
	*builder
	root  *Section
	fold  bool
	open  map[*openapi.Schema]flatRow // the ancestors, to which a recursive field links
	shown map[repeat]flatRow
}

// flatRow is a row, and the anchor that it gets if something links to it. The root has no field.
type flatRow struct {
	field  *Field
	anchor string
}

func (b *builder) layOutFlat(root *Section, at place) {
	fold := b.Fold && countPaths(at.schema.Element(), map[*openapi.Schema]bool{}, maxUnfoldedRows) > maxUnfoldedRows
	l := flatLayout{b, root, fold, map[*openapi.Schema]flatRow{}, map[repeat]flatRow{}}
	top := flatRow{anchor: root.Anchor}
	if b.page.Whole {
		l.open[identity(b.Kind.Schema())] = top
	}
	l.list(top, "", at)
}

// countPaths counts the fields beneath an object, giving up once there are more than limit.
func countPaths(object *openapi.Schema, open map[*openapi.Schema]bool, limit int) int {
	if open[identity(object)] {
		return 0
	}
	open[identity(object)] = true
	defer delete(open, identity(object))
	n := 0
	for _, s := range object.Properties() {
		n++
		if n > limit {
			break
		}
		n += countPaths(s.Element(), open, limit-n)
	}
	return n
}

func (l flatLayout) list(parent flatRow, prefix string, at place) {
	object := at.schema.Element()
	l.open[identity(object)] = parent
	defer delete(l.open, identity(object))
	for _, m := range l.members(at) {
		if l.rows > maxFields {
			return
		}
		child := at.child(m)
		f := l.field(object, m, child)
		f.Name, f.Type = prefix+Segment(m.Name), typeScript{object: "object", record: "Record"}.spell(m.Schema)
		l.root.Fields = append(l.root.Fields, f)
		row := flatRow{f, childAnchor(parent.anchor, m.Name)}
		if f.Sensitive {
			l.linkTo(row)
		}
		if l.isStandardMetadata(object, m) {
			l.linkMetadata(f)
		} else if !l.linkKnown(f, object, m) && m.Schema.Element().NumProperties() > 0 {
			l.descend(row, child)
		}
	}
}

func (l flatLayout) descend(row flatRow, at place) {
	object := at.schema.Element()
	if ancestor, ok := l.open[identity(object)]; ok {
		row.field.SameAs = l.linkTo(ancestor)
		return
	}
	if l.fold {
		key, large := l.repeatOf(object, at)
		if original, ok := l.shown[key]; ok && large {
			row.field.SameAs = l.linkTo(original)
			return
		}
		l.shown[key] = row
	}
	l.list(row, row.field.Name+".", at)
}

func (l flatLayout) linkTo(row flatRow) *Link {
	if row.field == nil {
		return new(l.root.link())
	}
	if row.field.Anchor == "" {
		row.field.Anchor = l.anchors.claim(row.anchor)
	}
	return &Link{row.field.Name, row.field.Anchor}
}
