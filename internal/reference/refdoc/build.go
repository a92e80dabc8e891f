package refdoc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/reference/gosource"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/prose"
	"github.com/kubelore/kubelore/openapi"
)

// Subject is one kind to document, with what is known about it beyond its schema.
type Subject struct {
	Kind   *openapi.Kind
	Start  []string           // the field at which to start, if not the root
	Series []history.Snapshot // oldest first, ending with the one that Kind is from; it may be empty
	Lore   Lore

	GoType *gosource.Type // that the kind was generated from, if that is known
	NoCRD  bool           // the kind's schema was made from that type

	Example  string    // a minimal manifest to show, if any
	Examples []Example // the user's own
}

// Options shape a reference. The zero value gives the paths layout in full.
type Options struct {
	Layout     Layout
	Fold       bool // replace a subtree that a page has already shown with a link
	MergeTypes bool // give all look-alike types one name
	Sensitive  []fieldpath.Pattern

	Hide                  map[string]fieldpath.Pattern // the fields to leave out, by how each pattern was written
	TypeNames             map[string]string            // new names for types, by the names that they would have
	LinkKnown             bool                         // link Kubernetes' own types in every layout
	Columns, Subresources bool                         // show them

	GoSource  *gosource.Source // that the subjects' Go types are from, or nil
	TypeLinks TypeLinks
	Anchors   AnchorStyle
}

// maxFields limits a page. Definitions that refer to each other can double its size at every level.
const maxFields = 250_000

var errTooLarge = fmt.Errorf("has more than %d field paths: start at a field with --kind, or use --layout types", maxFields)

// Build makes a page for each subject.
func Build(subjects []Subject, options Options) (*Reference, error) {
	options.Layout = cmp.Or(options.Layout, Paths)
	subjects = slices.Clone(subjects)
	slices.SortStableFunc(subjects, func(a, b Subject) int { return CompareKinds(a.Kind, b.Kind) })
	ref := &Reference{Layout: options.Layout, Pages: []*Page{}}
	anchors, files, used := names{}, names{}, names{}
	builders, types := make([]*builder, len(subjects)), newGoTypes()
	for i, subject := range subjects {
		builders[i] = &builder{Subject: subject, Options: options, anchors: anchors, used: used, shapes: newShapes(true), goTypes: types}
	}
	// Every page has its anchor before any is laid out, since one kind may link to another.
	for _, step := range []func(*builder) error{func(b *builder) error { return b.open(files) }, (*builder).layOut} {
		for _, b := range builders {
			if err := step(b); err != nil {
				return nil, fmt.Errorf("%s %s %w", b.Kind.APIVersion(), b.Kind.Name(), err)
			}
		}
	}
	for _, b := range builders {
		ref.Pages = append(ref.Pages, b.page)
	}
	types.distribute(ref, &builder{Options: options, anchors: anchors}, files)
	for _, text := range slices.Concat(slices.Sorted(maps.Keys(options.Hide)), slices.Sorted(maps.Keys(options.TypeNames))) {
		if !used[text] {
			ref.Unused = append(ref.Unused, text)
		}
	}
	return ref, nil
}

// CompareKinds orders by group and name, and then puts the most stable version first.
func CompareKinds(a, b *openapi.Kind) int {
	return cmp.Or(strings.Compare(a.Group(), b.Group()), strings.Compare(a.Name(), b.Name()),
		version.CompareKubeAwareVersionStrings(b.Version(), a.Version()))
}

// builder makes one page.
type builder struct {
	Subject
	Options
	anchors names
	used    names // the keys of Hide and TypeNames that have applied
	shapes  *shapes
	goTypes *goTypes // of all the pages
	page    *Page
	start   place
	goRoot  *typeSection // if the page is laid out by its Go types
	rows    int
}

// place is a schema with what is known about the path that led to it.
type place struct {
	schema *openapi.Schema
	marks  *marks
	since  string // when it or its nearest marked ancestor arrived

	goField gosource.Field // the zero Field without Go source
}

func (p place) child(m Member) place {
	marks := p.marks.child(m.Name)
	return place{m.Schema, marks, cmp.Or(marks.arrived(), p.since), p.goField.Type.Field(m.Name)}
}

// open finds where the page starts, and fills in all that does not depend on the layout.
func (b *builder) open(files names) error {
	k := b.Kind
	past := pastOf(b.Series, k.APIVersion(), k.Name(), b.Start, b.hides)
	at := place{schema: k.Schema(), marks: past.marks, goField: b.goField(nil)}
	if !b.NoCRD {
		at.schema = Root(k)
	}
	description := b.Lore.Type(k.Schema())
	for i, name := range b.Start {
		object := at.schema.Element()
		if object.Property(name) == nil {
			return fmt.Errorf("has no field %s", dotted(b.Start[:i+1]))
		}
		marks := at.marks.make(name)
		at, description = place{object.Property(name), marks, cmp.Or(marks.since, at.since), b.goField(b.Start[:i+1])}, b.Lore.Field(object, name)
	}
	if b.GoType != nil && len(b.Start) == 0 {
		description.Text = cmp.Or(description.Text, b.GoType.Doc)
	}
	status := b.Lore.Status(k)
	b.page = &Page{
		APIVersion: k.APIVersion(), Kind: k.Name(), Group: k.Group(), Version: k.Version(),
		Title:  strings.TrimSuffix(k.Name()+"."+dotted(b.Start), "."),
		Anchor: b.anchors.claim(b.pageAnchor()), File: files.claim(pageFile(k, b.Start)),
		Scope: k.Scope(), Plural: k.Plural(), ShortNames: k.ShortNames(), Wording: WordingOf(description),
		Served: status.Served, NoCRD: b.NoCRD, Storage: k.Storage(), Deprecated: status.Deprecated, Warning: status.Warning,
		Since: cmp.Or(at.since, past.since), Sections: []*Section{}, History: past.releases,
		NameLimits: nameLimits(k), Schema: at.schema, Lore: b.Lore, Custom: k.Custom(), Whole: len(b.Start) == 0,
	}
	b.page.SensitiveAnchor, b.page.HistoryAnchor = b.anchors.claim(b.page.Anchor+"--sensitive"), b.anchors.claim(b.page.Anchor+"--history")
	if !b.page.Whole {
		b.page.Type = PlainType(at.schema)
	}
	if n := len(b.Series); n > 1 {
		b.page.Release = b.Series[n-1].Label
	} else if b.Lore.Release != 0 {
		b.page.Release = b.Lore.Release.String()
	}
	if n := len(b.Series); n > 0 && operators.FactsOnly(k) {
		b.page.TextURL = TextURL(k, b.Series[n-1].Label, k.Schema())
	}
	b.start = at
	if b.Layout == Outline {
		return nil
	}
	root := b.section(b.page.Title, b.page.Anchor)
	root.Constraints = ConstraintsOf(at.schema)
	if b.Layout == Types && b.GoType != nil {
		b.goRoot = b.goTypes.addRoot(b, root, at)
	}
	return nil
}

func (b *builder) layOut() error {
	if b.Layout == Outline {
		return nil
	}
	at, root := b.start, b.page.Sections[0]
	b.addExtras()
	if err := b.hide(at); err != nil {
		return err
	}
	sensitive, err := b.findSensitive(at)
	if err != nil {
		return err
	}
	switch {
	case b.goRoot != nil:
		b.goTypes.fill(b, b.goRoot, at, false)
	case b.Layout == Flat:
		b.layOutFlat(root, at)
	case b.Layout == Types || b.Layout == Declarations:
		b.layOutTypes(root, at)
	default:
		b.layOutPaths(root, at)
	}
	if b.rows > maxFields {
		return errTooLarge
	}
	b.listSensitive(sensitive)
	return nil
}

func (b *builder) section(title, anchor string) *Section {
	s := &Section{Title: title, Anchor: anchor, Fields: []*Field{}}
	b.page.Sections = append(b.page.Sections, s)
	return s
}

// field makes the row for a member of object, all but its type and links.
func (b *builder) field(object *openapi.Schema, m Member, at place) *Field {
	b.rows++
	f := b.Lore.View(object, m)
	f.Since, f.Sensitive = at.marks.arrived(), at.marks != nil && at.marks.sensitive
	addGoComments(f, m, at)
	return f
}

// members lists the fields of the object at a place that are not hidden, in the order of the page.
func (b *builder) members(at place) []Member {
	object := at.schema.Element()
	return slices.DeleteFunc(Members(object, b.isRoot(object)), func(m Member) bool { return at.marks.child(m.Name).isHidden() })
}

func (b *builder) isRoot(object *openapi.Schema) bool { return b.page.Whole && object == b.page.Schema }

// isStandardMetadata reports whether m is the metadata of a custom resource, which its CRD cannot change.
func (b *builder) isStandardMetadata(object *openapi.Schema, m Member) bool {
	return m.Name == "metadata" && b.page.Custom && b.isRoot(object)
}

// linkMetadata stands in for the fields of standard metadata, keeping the limits that a CRD may put on names.
func (b *builder) linkMetadata(f *Field) {
	f.URL = embedded.ObjectMeta.URL()
	f.Properties = map[string]*Constraints{}
	for name, s := range b.page.NameLimits {
		f.Properties[name] = new(ConstraintsOf(s))
	}
}

// WordingOf is a description as it is shown.
func WordingOf(text prose.Text) Wording {
	if text.From == 0 {
		return Wording{Description: text.Text}
	}
	return Wording{text.Text, text.From.String()}
}

// describeSection prefers what an object's type says about itself to what the field that holds it says.
func (b *builder) describeSection(object *openapi.Schema, f *Field) Wording {
	return cmp.Or(WordingOf(b.Lore.Type(object)), f.Wording)
}
