package gather

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// kustomization is one that was met, or that lies above a named file; then it has no item.
type kustomization struct {
	*kustomize.Kustomization
	item *item
	dir  string // real
}

func (k kustomization) resolve(reference string) string {
	return walk.RealPath(filepath.Join(k.dir, reference))
}

func (g *gathering) kustomizations(ctx context.Context) error {
	all, err := g.readKustomizations()
	if len(all) == 0 || err != nil {
		return err
	}
	includes, referred, built := includesOf(all), map[string]bool{}, map[string]bool{}
	for _, k := range all {
		for _, path := range includes[k.dir] {
			referred[path] = referred[path] || k.item != nil && !k.Component
		}
	}
	for _, k := range all {
		if k.item != nil && !k.Component && g.renders(k.item, !referred[k.dir]) {
			g.build(ctx, k.item)
			includes.reach(k.dir, built)
		}
	}
	// Those that include each other have no root, and only a build says what is wrong with them.
	for _, k := range all {
		if k.item.open() && g.Render != None && !built[k.dir] && includes.reach(k.dir, map[string]bool{})[k.dir] {
			g.build(ctx, k.item)
			includes.reach(k.dir, built)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	resources := map[string]bool{}
	for _, k := range all {
		for _, reference := range k.Resources {
			resources[k.resolve(reference)] = true
		}
	}
	for _, k := range all {
		g.assignRoles(k, resources)
	}
	g.strayPatches(all, resources)
	return nil
}

// includes has, for the directory of each kustomization, the real paths that it refers to.
type includes map[string][]string

func includesOf(all []kustomization) includes {
	graph := includes{}
	for _, k := range all {
		for _, reference := range slices.Concat(k.Resources, k.Support) {
			graph[k.dir] = append(graph[k.dir], k.resolve(reference))
		}
	}
	return graph
}

// reach adds to a set all that a directory includes, at any depth, and returns the set.
func (graph includes) reach(dir string, reached map[string]bool) map[string]bool {
	for _, next := range graph[dir] {
		if !reached[next] {
			reached[next] = true
			graph.reach(next, reached)
		}
	}
	return reached
}

func (g *gathering) readKustomizations() ([]kustomization, error) {
	var all []kustomization
	searched := map[string]bool{}
	for _, it := range g.items {
		if !it.open() {
			continue
		}
		if kustomize.IsFile(it.Path) {
			data, err := os.ReadFile(it.Path)
			if err != nil {
				return nil, err
			}
			// One that does not parse is checked as any file is, and so gets its finding.
			if k, err := kustomize.Parse(data); err == nil {
				all = append(all, kustomization{k, it, walk.RealPath(filepath.Dir(it.Path))})
			}
			continue
		}
		// A file that is named, or whose directory is, may be a patch of a kustomization just above it.
		for dir, up := filepath.Dir(it.Real), 0; up < 3 && !searched[dir]; dir, up = filepath.Dir(dir), up+1 {
			searched[dir] = true
			if path := g.kustomizationOutside(dir); path != "" {
				data, _ := os.ReadFile(path)
				if k, err := kustomize.Parse(data); err == nil {
					all = append(all, kustomization{k, nil, dir})
				}
			}
		}
	}
	return all, nil
}

// kustomizationOutside finds the kustomization of a directory that no walk has entered.
func (g *gathering) kustomizationOutside(dir string) string {
	if g.Walker.Entered(dir) {
		return ""
	}
	if path := kustomize.Find(dir); path != "" && g.byReal[walk.RealPath(path)] == nil && g.Fence.Admit(path) == nil {
		return path
	}
	return ""
}

func (g *gathering) build(ctx context.Context, it *item) {
	built := kustomize.Build(ctx, it.Path, g.Kustomize)
	for i := range built.Streams {
		if stream := &built.Streams[i]; g.Walker.Exclude.Cover(stream.Name) {
			stream.Skip = "excluded"
		}
	}
	for _, path := range built.Read {
		if used := g.byReal[path]; used.open() {
			used.role = rendered
		}
	}
	it.role, it.replace = rendered, built.Streams
}

// assignRoles says what the files of a kustomization are, where no build has taken them.
func (g *gathering) assignRoles(k kustomization, resources map[string]bool) {
	for _, reference := range k.Support {
		if it := g.byReal[k.resolve(reference)]; it.open() && !resources[it.Real] {
			it.Skipped = "read by a kustomization, and not an object"
			data, _ := os.ReadFile(it.Path)
			docs, _ := tree.ParseAll(data)
			for _, doc := range docs {
				k.AddPlugin(doc.Root)
			}
		}
	}
	var inline []input.Stream
	for _, p := range k.Patches {
		if p.Text != nil && k.item != nil && !namesNoKind(p, p.Text) {
			stream := input.Bytes(k.item.Path, p.Text)
			stream.Patch = true
			inline = append(inline, stream)
		}
		if it := g.byReal[k.resolve(p.Path)]; p.Path != "" && it.open() && !resources[it.Real] {
			it.role = patch
			if p.Targeted {
				if data, _ := os.ReadFile(it.Path); namesNoKind(p, data) {
					it.Skipped = "a patch that only a build can check"
				}
			}
		}
	}
	if k.item.open() {
		g.Unbuilt++
		inline = append(inline, input.Stream{Name: k.item.Path, Skip: "a kustomization that was not built"})
		k.item.role, k.item.replace = rendered, inline
	}
}

// namesNoKind reports whether a patch leaves it to its target to say what it applies to, and has only a stand-in.
func namesNoKind(p kustomize.Patch, text []byte) bool {
	docs, err := tree.ParseAll(text)
	if !p.Targeted || len(docs) == 0 || err != nil {
		return false
	}
	apiVersion, kind := docs[0].Root.Get("apiVersion").Str(), docs[0].Root.Get("kind").Str()
	if apiVersion == "" || (p.TargetKind != "" && p.TargetKind != kind) {
		return true
	}
	return kind == "" || (p.TargetKind == "" && catalog.Embedded().API(apiVersion, kind) == nil)
}

// strayPatches knows by name the patches that lie beside a kustomization which has them commented out.
func (g *gathering) strayPatches(all []kustomization, resources map[string]bool) {
	dirs := map[string]bool{}
	for _, k := range all {
		dirs[k.dir] = true
	}
	for _, it := range g.items {
		dir, name := filepath.Dir(it.Real), strings.ToLower(filepath.Base(it.Real))
		words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
		stray := (dirs[dir] && slices.Contains(words, "patch")) || (filepath.Base(dir) == "patches" && dirs[filepath.Dir(dir)])
		if stray && it.open() && !resources[it.Real] {
			it.role = patch
		}
	}
}
