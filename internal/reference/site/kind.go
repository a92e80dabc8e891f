package site

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/reference/example"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/openapi"
)

// kindData is one kind in every release. Most of it is the same from one release to the next,
// so texts, fields and objects are stored once, and referred to by their place in a table.
type kindData struct {
	Texts    []string          `json:"texts"`   // the first is ""
	Fields   []json.RawMessage `json:"fields"`  // each a field
	Objects  []json.RawMessage `json:"objects"` // each a list of fields; the first is empty
	Releases []*releaseData    `json:"releases"`
	Changes  [][]change        `json:"changes"` // by release
	Edits    map[string][]int  `json:"edits"`   // word diffs, by "before-after" texts
	Examples []Example         `json:"examples"`
}

// releaseData is a kind as one release has it.
type releaseData struct {
	Root  field       `json:"root"`
	Named map[int]int `json:"named"` // the object of each named type. Going by name keeps cycles out of the tables.

	Scope      string   `json:"scope,omitempty"`
	Names      []string `json:"names,omitempty"`
	Custom     bool     `json:"custom,omitempty"`
	Served     bool     `json:"served"`
	Storage    bool     `json:"storage,omitempty"`
	Deprecated bool     `json:"deprecated,omitempty"`
	Warning    string   `json:"warning,omitempty"`

	Example *example.Minimal `json:"example,omitempty"`
}

type field struct {
	Name       string        `json:"name,omitempty"`
	Type       string        `json:"type"`
	TypeName   string        `json:"typeName,omitempty"`
	Required   bool          `json:"required,omitempty"`
	Deprecated bool          `json:"deprecated,omitempty"`
	Text       int           `json:"text,omitempty"`
	From       string        `json:"from,omitempty"`   // the release whose wording stands in
	Digest     uint32        `json:"digest,omitempty"` // of its own description, which may not be the text shown
	Facts      []refdoc.Fact `json:"facts,omitempty"`
	Gates      []refdoc.Gate `json:"gates,omitempty"`
	Object     int           `json:"object,omitempty"` // its fields, if they are written in place
	Named      int           `json:"named,omitempty"`  // or the text that names their type
}

// table gives equal values one place.
type table struct {
	values []string
	places map[string]int
}

func newTable(first ...string) *table {
	t := &table{places: map[string]int{}}
	for _, value := range first {
		t.place(value)
	}
	return t
}

func (t *table) place(value string) int {
	place, ok := t.places[value]
	if !ok {
		place = len(t.values)
		t.places[value], t.values = place, append(t.values, value)
	}
	return place
}

func (t *table) raw() []json.RawMessage {
	raw := make([]json.RawMessage, len(t.values))
	for i, value := range t.values {
		raw[i] = json.RawMessage(value)
	}
	return raw
}

// kindBuilder gathers the data of one kind.
type kindBuilder struct {
	Project
	entry                  *kindEntry
	words                  *wordDiffs
	texts, fields, objects *table
	wordings               map[string][]int // the texts that each field of each type has had
	edits                  map[string][]int
	visits                 int             // the most paths that any release has
	entered                map[inPlace]int // the objects of CRDs, which an operator's releases share
}

// inPlace is an object that is no named type, at its path.
type inPlace struct {
	object *openapi.Schema
	path   string
}

func newKindBuilder(p Project, entry *kindEntry, words *wordDiffs) *kindBuilder {
	return &kindBuilder{
		Project: p, entry: entry, words: words, texts: newTable(""), fields: newTable(), objects: newTable("[]"),
		wordings: map[string][]int{}, edits: map[string][]int{}, entered: map[inPlace]int{},
	}
}

func (b *kindBuilder) build() *kindData {
	data := &kindData{Releases: make([]*releaseData, len(b.Series)), Examples: []Example{}}
	b.entry.paths = &pathTree{}
	for i, snapshot := range b.Series {
		state := "-"
		if k := snapshot.Spec.Kind(b.entry.newest.APIVersion(), b.entry.Kind); k != nil {
			data.Releases[i] = b.release(k, i)
			state = data.Releases[i].state()
		}
		b.entry.States += state
	}
	data.Changes = b.changes()
	for _, changes := range data.Changes {
		b.entry.Changes = append(b.entry.Changes, len(changes))
	}
	b.diffWordings()
	data.Texts, data.Fields, data.Objects, data.Edits = b.texts.values, b.fields.raw(), b.objects.raw(), b.edits
	return data
}

func (r *releaseData) state() string {
	switch {
	case r.Deprecated:
		return "d"
	case !r.Served:
		return "o"
	}
	return "s"
}

func (b *kindBuilder) release(k *openapi.Kind, at int) *releaseData {
	lore := b.Lore[at]
	status := lore.Status(k)
	r := &releaseData{
		Named: map[int]int{}, Scope: k.Scope(), Custom: k.Custom(), Storage: k.Storage(),
		Served: status.Served, Deprecated: status.Deprecated, Warning: status.Warning,
	}
	if k.Plural() != "" {
		r.Names = append([]string{k.Plural()}, k.ShortNames()...)
	}
	root, description := refdoc.Root(k), lore.Type(k.Schema())
	w := releaseWalker{b, lore, r.Named, root, k.Custom()}
	r.Root = field{Type: "object", Facts: new(refdoc.ConstraintsOf(root)).Facts(), Digest: k.Schema().DescriptionDigest(), Object: w.object(root, "")}
	b.describe(&r.Root, refdoc.WordingOf(description), "")
	b.entry.Summary = refdoc.Summary(description.Text)
	b.visits = max(b.visits, b.entry.paths.add(root, at))
	return r
}

func (b *kindBuilder) describe(f *field, text refdoc.Wording, slot string) {
	f.Text, f.From = b.texts.place(text.Description), text.From
	if text.From == "" {
		b.noteWording(slot, f.Text)
	}
}

// releaseWalker enters one release's schemas into the tables.
type releaseWalker struct {
	*kindBuilder
	lore   refdoc.Lore
	named  map[int]int
	root   *openapi.Schema
	custom bool
}

// object returns the place of an object's list of fields. owner is its type's name, or else its path.
func (w releaseWalker) object(object *openapi.Schema, owner string) int {
	var places []string
	for _, m := range w.lore.Members(object, object == w.root) {
		view := w.lore.View(object, m)
		f := field{
			Name: view.Name, Type: refdoc.PlainType(m.Schema), Required: view.Required, Deprecated: view.Deprecated,
			Digest: m.Schema.DescriptionDigest(), Facts: view.Facts(), Gates: view.Gates,
		}
		slot := owner + "." + m.Name
		w.describe(&f, view.Wording, slot)
		inner := m.Schema.Element()
		f.TypeName = refdoc.ShortName(inner)
		if inner.NumProperties() > 0 {
			w.enter(&f, m.Schema, slot)
		}
		encoded, _ := json.Marshal(f) // It holds only text and numbers.
		places = append(places, strconv.Itoa(w.fields.place(string(encoded))))
	}
	return w.objects.place("[" + strings.Join(places, ",") + "]")
}

func (w releaseWalker) enter(f *field, s *openapi.Schema, path string) {
	name := refdoc.DefinitionWithin(s)
	if name == "" {
		at := inPlace{s.Element(), path}
		if _, known := w.entered[at]; !known || !w.custom {
			w.entered[at] = w.object(at.object, path)
		}
		f.Object = w.entered[at]
		return
	}
	f.Named = w.texts.place(name)
	if _, entered := w.named[f.Named]; !entered {
		w.named[f.Named] = 0
		w.named[f.Named] = w.object(s.Element(), name)
	}
}
