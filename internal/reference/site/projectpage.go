package site

import (
	"context"
	"html/template"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/support"
)

// apiGroup is the kinds of one group in one release, each in its best version.
type apiGroup struct {
	Name, Anchor string
	Tiles        []tile
	order        int
}

type tile struct {
	Name, Link, Versions, Summary string
	New, Deprecated, Off          bool
}

func groupAnchor(group string) string { return "_group-" + refdoc.SafeName(refdoc.GroupName(group)) }

func (p *project) groupsIn(release int) (groups []apiGroup) {
	order := 0
	for i, f := range p.families {
		if i > 0 && f.kinds[0].Group() != p.families[i-1].kinds[0].Group() {
			order = i
		}
		versions := f.versionsIn(release)
		if len(versions) == 0 {
			continue
		}
		best := versions[0]
		if name := refdoc.GroupName(best.Group()); len(groups) == 0 || groups[len(groups)-1].Anchor != groupAnchor(name) {
			groups = append(groups, apiGroup{Name: name, Anchor: groupAnchor(name), order: order})
			if !best.Custom() && !strings.Contains(name, ".") { // These are the groups that everybody uses.
				groups[len(groups)-1].order -= len(p.families)
			}
		}
		var names []string
		for _, k := range versions {
			names = append(names, k.Version())
		}
		status, group := p.Lore[release].Status(best.in[release]), &groups[len(groups)-1]
		group.Tiles = append(group.Tiles, tile{
			Name: best.Name(), Link: best.link(), Versions: strings.Join(names, " · "), Summary: best.summary(release),
			New: release > 0 && len(f.versionsIn(release-1)) == 0, Deprecated: status.Deprecated, Off: !status.Served,
		})
	}
	return groups
}

// byGroup renders the groups of every release.
func (p *project) byGroup(name string) (all pieces) {
	rendered := map[int]apiGroup{}
	markup := map[int]template.HTML{}
	for at := range p.labels {
		for _, group := range p.groupsIn(at) {
			if !slices.Equal(rendered[group.order].Tiles, group.Tiles) {
				rendered[group.order], markup[group.order] = group, render(name, group)
			}
			all.add(group.order, only(at), markup[group.order])
		}
	}
	return all
}

// sideHead is the links above a project's kinds.
type sideHead struct {
	Name, Link, Changelog string
	Among                 bool // other projects
}

func (b *builder) sideOf(p *project) pieces {
	head := sideHead{Name: p.Name, Link: linkTo(p.dir()), Among: len(b.projects) > 1}
	if len(p.labels) > 1 {
		head.Changelog = linkTo(p.changelogDir())
	}
	return append(pieces{{HTML: render("side head", head), In: []int{0, len(p.labels)}}}, p.byGroup("side group")...)
}

type projectBody struct {
	Name, Oldest, Newest, Changelog string
	Parts                           map[string]template.HTML
	Earlier                         []earlierKind

	Support []finding.Support // newest first
	Policy  *support.Policy
}

// earlierKind is an API version that the newest release lacks.
type earlierKind struct{ Name, APIVersion, Link, Last string }

// kindComparison is for which pairs of releases a kind has changes.
type kindComparison struct {
	Script   string `json:"script"`
	Changed  []int  `json:"changed"`
	Breaking []int  `json:"breaking"`
}

func (b *builder) writeProjects(ctx context.Context) error {
	return each(ctx, b.projects, b.writeProject)
}

func (b *builder) writeProject(ctx context.Context, p *project) (err error) {
	var count pieces
	for at := range p.labels {
		count.add(0, only(at), template.HTML(p.size(at))) //nolint:gosec // It has only numbers and our own words.
	}
	data := pageData{Parts: map[string]pieces{"count": count, "groups": p.byGroup("group")}}
	body := projectBody{Name: p.Name, Oldest: p.labels[0], Newest: p.labels[p.newest()], Parts: data.in(p.newest())}
	if len(p.labels) > 1 {
		body.Changelog = linkTo(p.changelogDir())
		if err := b.writeChangelog(ctx, p); err != nil {
			return err
		}
	}
	if p.Operator != nil {
		body.Policy = support.Of(p.Operator)
		body.Support = body.Policy.All()
		slices.Reverse(body.Support)
	}
	var kinds []kindComparison // in the order of the frame's
	for _, k := range p.kinds {
		kinds = append(kinds, kindComparison{k.family.comparisons, flatBlocks(k.changed), flatBlocks(k.breaking)})
		if k.last < p.newest() {
			body.Earlier = append(body.Earlier, earlierKind{k.Name(), k.APIVersion(), k.link(), p.labels[k.last]})
		}
	}
	pg := page{
		Dir: p.dir(), Title: p.Name, Body: render("project", body),
		Description: "The API reference of " + p.Name + ": " + p.size(p.newest()) + ", with each field and its history.",
	}.of(p, p.newest())
	pg.Data, err = writeData(ctx, b.files, p.id+"/overview", data)
	if err == nil {
		pg.Compare, err = writeData(ctx, b.files, p.id+"/overview.compare", kinds)
	}
	if err == nil {
		err = b.writePage(ctx, pg)
	}
	if err != nil || len(b.projects) > 1 {
		return err
	}
	pg.Dir, pg.Canonical = "", p.dir() // The only project is the home page too.
	return b.writePage(ctx, pg)
}

// size is like 2 kinds in 1 API group.
func (p *project) size(release int) string {
	groups, kinds := map[string]bool{}, 0
	for _, f := range p.families {
		if len(f.versionsIn(release)) > 0 {
			groups[f.kinds[0].Group()], kinds = true, kinds+1
		}
	}
	return phrase.Count(kinds, "kind") + " in " + phrase.Count(len(groups), "API group")
}

type homeBody struct {
	Title    string
	Projects []tile
}

func (b *builder) writeHome(ctx context.Context) error {
	if len(b.projects) == 1 {
		return nil
	}
	body := homeBody{Title: b.Title}
	for _, p := range b.projects {
		t := tile{Name: p.Name, Link: linkTo(p.dir()), Versions: p.labels[0], Summary: p.size(p.newest())}
		if len(p.labels) > 1 {
			t.Versions += " to " + p.labels[p.newest()]
		}
		body.Projects = append(body.Projects, t)
	}
	return b.writePage(ctx, page{
		Title: "Projects", Body: render("home", body), Side: render("side projects", body.Projects),
		Description: "The API references of " + phrase.Count(len(b.projects), "project") + ", with each field and its history.",
	})
}
