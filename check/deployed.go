package check

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// identity is what makes two objects the same to a server.
type identity struct {
	groupKind
	namespace, name string
}

// deployed is the objects of Options.Against. Workers only read it.
type deployed struct {
	all        []*predecessor
	byIdentity map[identity][]*predecessor
	byPlace    map[place][]*predecessor
	unread     []outcome // what could not be parsed or rendered
	settings   []*setting
	inClusters bool // some of it is known to be in one of perhaps several clusters
	elsewhere  func(Site) bool
}

// place is an object within one rendering or file.
type place struct {
	identity
	within string
}

// predecessor is a deployed object, once for each rendering that has it. It is kept as text, which is a tenth the size
// of its tree, and is parsed again only if it has changed where a rule looks.
type predecessor struct {
	place
	input    *Input
	object   finding.Object
	releases finding.Releases
	digest   uint64
	chunk    tree.Chunk
	kept     bool // its annotations say that no tool prunes it

	closest int // the likeness of the closest object that may succeed it
	claimed bool
}

// unnamed stands for the namespace of an object that names none, until its site is known.
const unnamed = "/"

// at is the identity that an object has at one of its sites. The fallback is the namespace of a site that has none.
func (id identity) at(site Site, fallback string) identity {
	if id.namespace == unnamed {
		id.namespace = cmp.Or(site.Namespace, fallback)
	}
	return id
}

func (c *Checker) identify(e *manifest.Entry) (id identity, digest uint64) {
	group, _ := catalog.SplitAPIVersion(e.APIVersion)
	// The entry has the names as they may be shown, and a server goes by what is written.
	metadata := e.Root.Get("metadata")
	id = identity{groupKind{group, e.Kind}, cmp.Or(metadata.Get("namespace").Str(), unnamed), metadata.Get("name").Str()}
	if api := c.cluster.Catalog.API(e.APIVersion, e.Kind); api != nil {
		id.group = "" // Built-in kinds have moved between groups, and stayed the same objects.
		if !api.Namespaced {
			id.namespace = ""
		}
		return id, update.Digest(e.Kind, e.Root)
	}
	return id, update.DigestWhole(e.Root)
}

func (c *Checker) readDeployed(ctx context.Context) (*deployed, error) {
	if len(c.options.Against) == 0 {
		return nil, nil //nolint:nilnil // Nothing is deployed.
	}
	d := &deployed{byIdentity: map[identity][]*predecessor{}, byPlace: map[place][]*predecessor{}, elsewhere: c.options.Elsewhere}
	d.inClusters = slices.ContainsFunc(c.options.Against, func(in Input) bool {
		return in.hasSites() && in.Delivery.Sites[0].Cluster != ""
	})
	err := inBatches(ctx, c.options.Against, nil, c.indexBatch, func(b *batch) {
		d.unread, d.all = append(d.unread, b.outcomes...), append(d.all, b.predecessors...)
		for _, s := range b.settings {
			d.settings = append(d.settings, d.placed(s))
		}
		for _, p := range b.predecessors {
			d.byIdentity[p.identity], d.byPlace[p.place] = append(d.byIdentity[p.identity], p), append(d.byPlace[p.place], p)
		}
	})
	return d, err
}

func (d *deployed) placed(s *setting) *setting {
	s.deployed, s.everywhere, s.elsewhere = true, !d.inClusters, d.elsewhere
	return s
}

// allSettings accepts nil.
func (d *deployed) allSettings() []*setting {
	if d == nil {
		return nil
	}
	return d.settings
}

// each accepts nil.
func (d *deployed) each(yield func(*predecessor) bool) {
	if d != nil {
		slices.Values(d.all)(yield)
	}
}

func (c *Checker) indexBatch(b *batch) {
	for _, p := range b.pieces {
		switch {
		case p.input.Patch || p.input.Skip != "":
		case p.input.hasText():
			c.indexChunk(b, p)
		case p.input.Rendered.Err != nil:
			b.outcomes = append(b.outcomes, c.unopened(p))
		}
	}
}

func (c *Checker) indexChunk(b *batch, p piece) {
	for entries := range manifest.Groups(p.chunk) {
		for i := range entries {
			e := &entries[i]
			o := outcome{input: p.input, object: finding.Object{
				File: p.input.Name, Line: e.Line(), Status: finding.Unchecked,
				APIVersion: strings.Clone(e.APIVersion), Kind: strings.Clone(e.Kind), Namespace: e.Namespace, Name: e.Name,
			}}
			if (e.Class == manifest.Malformed || e.Class == manifest.Template) && !p.foreign() {
				lines := newSnippets(p.chunk)
				lines.secret = true // Its lines are not those of the file that has this name now.
				c.notAnObject(&o, e, &lines)
				b.outcomes = append(b.outcomes, o)
			}
			if e.Class != manifest.Object || e.Name == "" || namesKind(c.options.Skip, &o.object) {
				continue
			}
			id, digest := c.identify(e)
			id = identity{
				groupKind{strings.Clone(id.group), o.object.Kind}, strings.Clone(id.namespace), strings.Clone(id.name),
			}
			chunk := tree.Chunk{Line: 1}
			if len(entries) == 1 && e.Root.Parent == nil {
				chunk.Text = bytes.Clone(p.chunk.Text)
			} else {
				chunk.Text = e.Root.JSON()
			}
			if s := c.settingOf(&o, e); s != nil {
				b.settings = append(b.settings, s)
			}
			for _, site := range p.input.sites() {
				b.predecessors = append(b.predecessors, &predecessor{
					place: place{id.at(site, c.options.Namespace), site.Rendering}, input: p.input, object: o.object, releases: c.targets(&o),
					digest: digest, chunk: chunk, kept: isKept(e.Root),
				})
			}
		}
	}
}

// root parses the object again.
func (p *predecessor) root() *tree.Node { return manifest.Read(p.chunk)[0].Root }
