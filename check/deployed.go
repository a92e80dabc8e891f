package check

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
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

func (c *Checker) identify(e *manifest.Entry) (id identity, digest uint64) {
	group, _ := catalog.SplitAPIVersion(e.APIVersion)
	// The entry has the names as they may be shown, and a server goes by what is written.
	metadata := e.Root.Get("metadata")
	id = identity{groupKind{group, e.Kind}, cmp.Or(metadata.Get("namespace").Str(), "default"), metadata.Get("name").Str()}
	if api := c.cluster.Catalog.API(e.APIVersion, e.Kind); api != nil {
		id.group = "" // Built-in kinds have moved between groups, and stayed the same objects.
		if !api.Namespaced {
			id.namespace = ""
		}
		return id, update.Digest(e.Kind, e.Root)
	}
	return id, update.DigestWhole(e.Root)
}

func (in *Input) within() []string {
	if in.Delivery != nil && len(in.Delivery.Within) > 0 {
		return in.Delivery.Within
	}
	return []string{filepath.Clean(in.Name)}
}

func (c *Checker) readDeployed(ctx context.Context) (*deployed, error) {
	if len(c.options.Against) == 0 {
		return nil, nil //nolint:nilnil // Nothing is deployed.
	}
	d := &deployed{byIdentity: map[identity][]*predecessor{}, byPlace: map[place][]*predecessor{}}
	err := inBatches(ctx, c.options.Against, c.indexBatch, func(b *batch) {
		d.unread, d.all = append(d.unread, b.outcomes...), append(d.all, b.predecessors...)
		for _, p := range b.predecessors {
			d.byIdentity[p.identity], d.byPlace[p.place] = append(d.byIdentity[p.identity], p), append(d.byPlace[p.place], p)
		}
	})
	return d, err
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
			for _, within := range p.input.within() {
				b.predecessors = append(b.predecessors, &predecessor{
					place: place{id, within}, input: p.input, object: o.object, releases: c.targets(&o),
					digest: digest, chunk: chunk, kept: isKept(e.Root),
				})
			}
		}
	}
}

// root parses the object again.
func (p *predecessor) root() *tree.Node { return manifest.Read(p.chunk)[0].Root }
