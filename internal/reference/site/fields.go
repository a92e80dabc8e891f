package site

import (
	"encoding/json"
	"html/template"
	"reflect"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/pairs"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// fieldTable is the fields of one kind in every release. Most are the same in many, so markup and objects are stored once.
type fieldTable struct {
	Markup  []template.HTML `json:"markup"`
	Objects [][]fieldRow    `json:"objects"` // the first has no fields
	Root    int             `json:"root"`
}

type fieldRow struct {
	Name   string `json:"name"`
	Object int    `json:"object,omitempty"`
	// Each look is a span of releases, and the places of the markup for the field's line, its description and its facts.
	Looks [][5]int `json:"looks"`
}

func (r fieldRow) in(release int) (look [5]int, ok bool) {
	i := slices.IndexFunc(r.Looks, func(look [5]int) bool { return look[0] <= release && release < look[1] })
	if i < 0 {
		return look, false
	}
	return r.Looks[i], true
}

// fieldLine is what a closed field shows.
type fieldLine struct {
	Name, Preview              string
	Type                       typeBadge
	Leaf, Required, Deprecated bool
	Since, WorksFrom           string
	Gates                      []refdoc.Gate // that guard it now
}

// fieldFacts is what an open field shows below its description.
type fieldFacts struct {
	Facts                    []refdoc.Fact
	Gates                    []refdoc.Gate
	Dropped, WorksFrom       string
	Since, Deprecated, Until *releaseLink
}

// releaseLink leads to a release's line in the history, if it has one.
type releaseLink struct {
	Label, Anchor string
	Oldest        bool
}

// fieldMaker makes a kind's table.
type fieldMaker struct {
	*kind
	changedIn func(release int) bool
	table     fieldTable
	markup    table[template.HTML]
	places    map[*object]int // 0 for one that is being entered, until a cycle needs its place
	equal     map[string]int
}

func fieldsOf(k *kind, changedIn func(release int) bool) fieldTable {
	m := fieldMaker{kind: k, changedIn: changedIn, places: map[*object]int{}, equal: map[string]int{}}
	m.table.Objects = [][]fieldRow{{}}
	m.table.Root = m.enter(graphOf(k))
	m.table.Markup = m.markup.values
	return m.table
}

func (m *fieldMaker) enter(o *object) int {
	if o == nil {
		return 0
	}
	reserve := func() {
		m.places[o], m.table.Objects = len(m.table.Objects), append(m.table.Objects, nil)
	}
	if place, met := m.places[o]; met {
		if place == 0 {
			reserve()
		}
		return m.places[o]
	}
	m.places[o] = 0
	var rows []fieldRow
	for _, f := range o.fields {
		rows = append(rows, fieldRow{f.name, m.enter(f.object), m.looks(o, f)})
	}
	if m.places[o] == 0 {
		key, _ := json.Marshal(rows) // It holds only text and numbers.
		m.places[o] = m.equal[string(key)]
		if m.places[o] == 0 {
			reserve()
			m.equal[string(key)] = m.places[o]
		}
	}
	m.table.Objects[m.places[o]] = rows
	return m.places[o]
}

func (m *fieldMaker) looks(o *object, f *field) (looks [][5]int) {
	var line fieldLine
	var wording refdoc.Wording
	var facts fieldFacts
	for _, i := range f.eras(m.kind) {
		era, follows := m.family.eras[i], i > 0 && f.in[i-1] != nil && m.isIn(i-1)
		if follows && f.in[i] == f.in[i-1] && m.Custom() && o.in[i].Requires(f.name) == line.Required {
			looks[len(looks)-1][1] = era.End
			continue
		}
		newLine, newWording, newFacts := m.view(o, f, i)
		look := [5]int{era.First, era.End}
		if follows {
			copy(look[2:], looks[len(looks)-1][2:])
		}
		if !follows || !reflect.DeepEqual(line, newLine) {
			look[2] = m.markup.place(render("line", newLine))
		}
		if !follows || wording != newWording {
			look[3] = m.markup.place(render("wording", newWording))
		}
		if !follows || !reflect.DeepEqual(facts, newFacts) {
			look[4] = m.markup.place(render("facts", newFacts))
		}
		line, wording, facts = newLine, newWording, newFacts
		if follows && slices.Equal(look[2:], looks[len(looks)-1][2:]) {
			looks[len(looks)-1][1] = era.End
		} else {
			looks = append(looks, look)
		}
	}
	return looks
}

func (m *fieldMaker) view(o *object, f *field, era int) (fieldLine, refdoc.Wording, fieldFacts) {
	eras := m.family.eras
	lore := m.family.Lore[eras[era].End-1]
	view := lore.View(o.in[era], refdoc.MemberOf(o.in[era], f.name))
	line := fieldLine{
		Name: view.Name, Preview: preview(view.Description), Type: badgeOf(f.in[era]), Gates: view.Gates,
		Leaf: f.in[era].Element().NumProperties() == 0, Required: view.Required, Deprecated: view.Deprecated,
	}
	facts := fieldFacts{Facts: view.Facts(), Gates: lore.Holding(o.in[era], f.name)}

	first, end := runAround(era, len(eras), func(i int) bool { return f.in[i] != nil })
	late := first > 0 && o.in[first-1] != nil
	if late {
		line.Since = m.family.labels[eras[first].First]
	}
	if (late || line.Leaf) && len(m.family.labels) > 1 {
		facts.Since = m.releaseLink(eras[first])
	}
	if view.Deprecated {
		if from, _ := runAround(era, 0, func(i int) bool { return f.in[i] != nil && f.in[i].Deprecated() }); from > first {
			facts.Deprecated = m.releaseLink(eras[from])
		}
	}
	if end < len(eras) {
		facts.Until = m.releaseLink(eras[end])
	}
	facts.Dropped, facts.WorksFrom = m.whenItWorks(f, lore.DroppedIn(o.in[era], f.name))
	line.WorksFrom = facts.WorksFrom
	return line, view.Wording, facts
}

func (m *fieldMaker) releaseLink(era pairs.Span) *releaseLink {
	link := &releaseLink{Label: m.family.labels[era.First], Oldest: era.First == 0}
	if m.changedIn(era.First) {
		link.Anchor = releaseAnchor(link.Label)
	}
	return link
}

// whenItWorks names the releases whose default is to drop a field, and the one from which on none does, if that still has the field.
func (m *fieldMaker) whenItWorks(f *field, off finding.Releases) (dropped, from string) {
	if off == 0 {
		return "", ""
	}
	hasFieldLater := func(era int) bool { return m.family.Lore[m.family.eras[era].First].Release > off.Newest() }
	if next := off.Newest() + 1; slices.ContainsFunc(f.eras(m.kind), hasFieldLater) && !catalog.Inferred().Has(next) {
		from = next.String()
	}
	return off.String(), from
}

// preview is as much of a description as fits on a field's line.
func preview(text string) string {
	const most = 120
	text = strings.Join(strings.Fields(text[:min(len(text), 2*most)]), " ")
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
