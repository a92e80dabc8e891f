package refdoc

import (
	"slices"
	"strings"
)

// distribute puts each section on the page of the one kind that uses it, or else on its API version's page of shared types.
func (g *goTypes) distribute(ref *Reference, b *builder, files names) {
	owners := map[*typeSection][]*Page{}
	var claim func(s *typeSection, page *Page)
	claim = func(s *typeSection, page *Page) {
		for _, used := range s.uses {
			if used.root == nil && !slices.Contains(owners[used], page) {
				owners[used] = append(owners[used], page)
				claim(used, page)
			}
		}
	}
	for _, s := range g.all {
		if s.root != nil {
			claim(s, s.root)
		}
	}
	byTitle := func(a, b *typeSection) int { return strings.Compare(a.Title, b.Title) }
	shared := map[[2]string]*Page{}
	for _, s := range slices.SortedStableFunc(slices.Values(g.all), byTitle) {
		slices.SortStableFunc(s.AppearsOn, func(a, b Link) int { return strings.Compare(a.Title, b.Title) })
		home := [2]string{s.group, s.version}
		switch {
		case s.root != nil:
		case len(owners[s]) == 1:
			owners[s][0].Sections = append(owners[s][0].Sections, s.Section)
		default:
			if shared[home] == nil {
				shared[home] = b.sharedPage(s.group, s.version, files)
				ref.addAfterItsGroup(shared[home])
			}
			shared[home].Sections = append(shared[home].Sections, s.Section)
		}
	}
}

// sharedPage is for the types of an API version that several kinds use. It has no kind.
func (b *builder) sharedPage(group, version string, files names) *Page {
	p := &Page{
		APIVersion: strings.TrimPrefix(group+"/"+version, "/"), Group: group, Version: version, Title: "Shared types", Served: true,
		Anchor: b.anchors.claim(b.packageAnchor(group, version)),
		File:   files.claim(SafeName(GroupName(group)) + "/shared-types_" + SafeName(version)),
	}
	p.Description = "The types that several kinds use."
	p.Sections = []*Section{{Title: p.Title, Anchor: p.Anchor, Fields: []*Field{}}}
	return p
}

func (r *Reference) addAfterItsGroup(page *Page) {
	at := slices.IndexFunc(r.Pages, func(p *Page) bool { return p.Group > page.Group })
	if at < 0 {
		at = len(r.Pages)
	}
	r.Pages = slices.Insert(r.Pages, at, page)
}
