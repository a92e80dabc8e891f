package site

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"net/url"
	"strings"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/change/compat"
	"github.com/kubelore/kubelore/internal/change/pairs"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/embedded"
)

// familyWriter writes the pages of one kind's API versions.
type familyWriter struct {
	*family
	site   *builder
	files  *files
	series []history.Snapshot // with the family alone
	rater  *compat.Rater
	tracer embedded.Tracer

	past    *past
	details map[detailView]template.HTML
	anchors map[*kind]map[string]bool // of the fields that each page comes with
}

func (b *builder) writeFamily(ctx context.Context, f *family) error {
	w := &familyWriter{
		family: f, site: b, files: b.files, rater: compat.NewRater(), tracer: embedded.Tracer{},
		details: map[detailView]template.HTML{}, anchors: map[*kind]map[string]bool{},
	}
	for i, era := range f.eras {
		for _, label := range f.labels[era.First:era.End] {
			w.series = append(w.series, history.Snapshot{Label: label, Spec: f.docs[i]})
		}
	}
	changes, err := pairs.Series{Releases: f.docs, Rater: w.rater, Checker: b.checker}.Compare(ctx)
	if err == nil {
		err = w.writeComparisons(ctx, changes)
	}
	if err != nil {
		return err
	}
	w.past = w.readPast(ctx)
	fields, trees := make([]fieldTable, len(f.kinds)), make([]template.HTML, len(f.kinds))
	for i, k := range f.kinds { // A history links to the fields of all the versions.
		fields[i] = fieldsOf(k, w.past.changedIn)
		trees[i], w.anchors[k] = fields[i].tree(k.last)
	}
	for i, k := range f.kinds {
		if err := w.writeKind(ctx, k, &fields[i], trees[i]); err != nil {
			return fmt.Errorf("%s %s: %w", k.APIVersion(), k.Name(), err)
		}
	}
	w.keepChangelog()
	return nil
}

// pageData is what a page needs to show its other releases.
type pageData struct {
	Parts  map[string]pieces `json:"parts"`
	Fields *fieldTable       `json:"fields,omitempty"`
}

type kindBody struct {
	Name, Group          string
	Project, ProjectLink string
	Parts                map[string]template.HTML
	Tree                 template.HTML
	Timeline             *timeline // nil for a lone release
	History              []historyLine
	Sorts                []changeSort
}

func (w *familyWriter) writeKind(ctx context.Context, k *kind, fields *fieldTable, tree template.HTML) error {
	examples, err := w.examples(ctx, k)
	if err != nil {
		return err
	}
	data := pageData{Parts: w.kindParts(k), Fields: fields}
	data.Parts["examples"] = examples
	body := kindBody{
		Name: k.Name(), Group: refdoc.GroupName(k.Group()), Project: w.Name, ProjectLink: linkTo(w.dir()),
		Parts: data.in(k.last), Sorts: sorts[:], Tree: tree,
	}
	if len(w.labels) > 1 {
		body.Timeline, body.History = w.past.timeline(k), w.historyLines(k)
	}
	pg := page{
		Dir: k.dir, Title: k.Name() + " · " + k.APIVersion() + " · " + w.Name, Body: render("kind", body),
		Description: cmp.Or(k.summary(k.last), "The fields and the change history of "+k.Name()+" ("+k.APIVersion()+") in "+w.Name+"."),
		Kind:        k.Name(), Spans: flatSpans(k.spans()...), Compare: w.comparisons,
	}
	pg.Data, err = writeData(ctx, w.files, k.dataName(), data)
	if err != nil {
		return err
	}
	return w.site.writePage(ctx, pg.of(w.project, k.last))
}

func (d pageData) in(release int) map[string]template.HTML {
	parts := map[string]template.HTML{}
	for name, part := range d.Parts {
		parts[name] = part.in(release)
	}
	return parts
}

// summary is the first sentence of its description in a release.
func (k *kind) summary(release int) string {
	return refdoc.Summary(k.family.Lore[release].Type(k.in[release].Schema()).Text)
}

type link struct {
	Text, Address string
	Current       bool
}

// kindChips is a kind's standing in one release.
type kindChips struct {
	Versions                 []link
	Scope, Names, Since, Off string
	VersionSince             string // if the API version came later than the kind
	Storage, Deprecated      bool
}

type kindIntro struct {
	Wording          refdoc.Wording
	Facts            fieldFacts
	Warning, Removed string
	TextURL          string // where the project has the text, if the build lacks it
	IsOperator       bool
}

type absence struct {
	Subject     string
	First, Last link
	Others      []link
}

type latestChanges struct {
	Label, Anchor string
	Tally         tally
}

func (w *familyWriter) kindParts(k *kind) map[string]pieces {
	var chips, intro, latest pieces
	for _, era := range w.eras {
		chips.add(0, era, render("chips", k.chips(era.End-1, w.past.since)))
		if k.in[era.First] != nil {
			intro.add(0, era, render("intro", k.intro(era.End-1)))
		}
	}
	for at, label := range w.labels {
		if k.in[at] == nil {
			intro.add(0, only(at), render("absence", k.absence(at)))
		} else if w.past.changedIn(at) {
			latest.add(at, only(at), render("latest", latestChanges{label, releaseAnchor(label), w.past.releases[at].tally()}))
		}
	}
	return map[string]pieces{"chips": chips, "intro": intro, "latest": latest}
}

// chips takes the first release that has the kind in any API version.
func (k *kind) chips(release int, since string) (c kindChips) {
	for _, version := range k.family.kinds {
		if version == k || version.in[release] != nil {
			c.Versions = append(c.Versions, link{version.Version(), version.link(), version == k})
		}
	}
	own := k.in[release]
	if own == nil {
		return c
	}
	status := k.family.Lore[release].Status(own)
	c.Scope, c.Storage, c.Deprecated = own.Scope(), own.Storage(), status.Deprecated
	if own.Plural() != "" {
		c.Names = strings.Join(append([]string{own.Plural()}, own.ShortNames()...), ", ")
	}
	if since != k.family.labels[0] {
		c.Since = since
	}
	if own := k.family.labels[k.spans()[0].First]; own != since {
		c.Since, c.VersionSince = cmp.Or(c.Since, since+" or earlier"), k.Version()+" since "+own
	}
	if !status.Served && own.Custom() {
		c.Off = "not served"
	} else if !status.Served {
		c.Off = "off by default"
	}
	return c
}

func (k *kind) intro(release int) kindIntro {
	own, lore := k.in[release], k.family.Lore[release]
	intro := kindIntro{
		Wording: refdoc.WordingOf(lore.Type(own.Schema())), Warning: lore.Status(own).Warning,
		Facts: fieldFacts{Facts: new(refdoc.ConstraintsOf(refdoc.Root(own))).Facts()},
	}
	if k.last < k.family.newest() {
		intro.Removed = k.family.labels[k.last+1]
	}
	intro.TextURL, intro.IsOperator = k.family.textURL(own, release, own.Schema()), own.Custom()
	return intro
}

func (k *kind) absence(release int) absence {
	to := func(release int) link {
		return link{Text: k.family.labels[release], Address: "?release=" + url.QueryEscape(k.family.labels[release])}
	}
	a := absence{Subject: k.APIVersion() + " " + k.Name(), First: to(k.spans()[0].First), Last: to(k.last)}
	for _, namesake := range k.family.project.kinds {
		if namesake.in[release] != nil && namesake.Name() == k.Name() {
			a.Others = append(a.Others, link{Text: namesake.APIVersion(), Address: namesake.link()})
		}
	}
	return a
}
