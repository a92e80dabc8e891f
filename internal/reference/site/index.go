package site

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/internal/reference/refdoc"
)

// indexEntry is what search needs to find a project.
type indexEntry struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Aliases []string `json:"aliases"` // for search
	Frame   string   `json:"frame"`
	Search  string   `json:"search"`
}

// frame is what all the pages of a project load.
type frame struct {
	Releases []string    `json:"releases"`
	Kinds    []frameKind `json:"kinds"`
	Side     pieces      `json:"side"`
}

type frameKind struct {
	Group      string   `json:"group"` // core for the core group
	Anchor     string   `json:"anchor"`
	Version    string   `json:"version"`
	APIVersion string   `json:"apiVersion"`
	Kind       string   `json:"kind"`
	Aliases    []string `json:"aliases"`
	Dir        string   `json:"dir"`
	In         []int    `json:"in"`
}

func (b *builder) writeIndex(ctx context.Context) error {
	index := make([]indexEntry, len(b.projects))
	err := each(ctx, b.projects, func(ctx context.Context, p *project) (err error) {
		for _, f := range p.families {
			f.findEras()
		}
		p.side = b.sideOf(p)
		data := frame{Releases: p.labels, Side: p.side, Kinds: []frameKind{}}
		for _, k := range p.kinds {
			data.Kinds = append(data.Kinds, frameKind{
				Group: refdoc.GroupName(k.Group()), Anchor: groupAnchor(k.Group()), Version: k.Version(), APIVersion: k.APIVersion(),
				Kind: k.Name(), Aliases: append(k.ShortNames(), k.Plural()), Dir: k.dir, In: flatSpans(k.spans()...),
			})
		}
		p.frame, err = writeData(ctx, b.files, p.id+"/frame", data)
		if err != nil {
			return err
		}
		entry := &index[slices.Index(b.projects, p)]
		*entry = indexEntry{ID: p.id, Name: p.Name, Frame: p.frame, Aliases: []string{}}
		if p.Operator != nil {
			entry.Aliases = append(entry.Aliases, p.Operator.Aliases...)
		}
		entry.Search, err = writeData(ctx, b.files, p.id+"/search", searchIndex(p))
		return err
	})
	if err == nil {
		b.index, err = writeData(ctx, b.files, "index", index)
	}
	return err
}
