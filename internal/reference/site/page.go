package site

import (
	"context"
	"encoding/xml"
	"html"
	"html/template"
	"slices"
	"strings"
)

// page is the frame around a body.
type page struct {
	Dir, Title, Description string
	Body, Side              template.HTML
	Canonical               string // the directory of the page that this is a copy of, if it is one

	// For the script.
	Project, Frame string
	Release        int
	Label          string
	Kind           string
	Spans          []int // the releases that have the kind
	Data, Compare  string

	Site, Root, Index, Address string
	Mark                       template.HTML
	Assets                     map[string]string
}

func (pg page) of(p *project, release int) page {
	pg.Project, pg.Frame, pg.Release, pg.Label, pg.Side = p.id, p.frame, release, p.labels[release], p.side.in(release)
	return pg
}

// writePage makes the links relative, which templates write from the root, and fills in the label of the release.
// The script does the same with the pieces that it adds. Neither can meet a user's text, whose quotes are escaped.
func (b *builder) writePage(ctx context.Context, pg page) error {
	pg.Site, pg.Root, pg.Index, pg.Assets, pg.Mark = b.Title, rootFrom(pg.Dir), b.index, b.assets, "<!-- "+mark+" -->"
	if pg.Canonical == "" {
		pg.Canonical = pg.Dir
		b.mu.Lock()
		b.pages = append(b.pages, pg.Dir)
		b.mu.Unlock()
	}
	if b.BaseURL != "" {
		pg.Address = b.BaseURL + pg.Canonical
	}
	text := string(render("page", pg))
	for _, pair := range [][2]string{
		{`href="` + linkTo(pg.Canonical) + `" class="kind"`, `href="` + linkTo(pg.Canonical) + `" class="kind" aria-current="page"`},
		{`href="/`, `href="` + pg.Root},
		{`src="/`, `src="` + pg.Root},
		{`<span class="shown">`, `<span class="shown">` + html.EscapeString(pg.Label)},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return b.write(ctx, pg.Dir+"index.html", []byte(text))
}

func (b *builder) writeSitemap(ctx context.Context) error {
	if b.BaseURL == "" {
		return nil
	}
	type entry struct {
		Address string `xml:"loc"`
	}
	var sitemap struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		Entries []entry  `xml:"url"`
	}
	for _, dir := range slices.Sorted(slices.Values(b.pages)) {
		sitemap.Entries = append(sitemap.Entries, entry{b.BaseURL + dir})
	}
	encoded, err := xml.MarshalIndent(sitemap, "", " ")
	if err != nil {
		return err
	}
	return b.write(ctx, "sitemap.xml", []byte(xml.Header+"<!-- "+mark+" -->\n"+string(encoded)+"\n"))
}
