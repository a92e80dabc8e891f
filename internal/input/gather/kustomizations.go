package gather

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/deploy"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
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

// assignRoles says what the files of kustomizations are, where no build has taken them. The result may be nil.
func (g *gathering) assignRoles(all []kustomization, result *deploy.Result) {
	resources := map[string]bool{}
	for _, k := range all {
		for _, reference := range k.Resources {
			resources[k.resolve(reference)] = true
		}
	}
	for _, k := range all {
		g.assignParts(k, resources)
	}
	g.strayPatches(all, resources)
	if result != nil {
		g.leftOvers(all, result)
	}
}

// leftOvers takes for fragments the resources of components that nothing uses. A file that no kustomization names may be
// one too: if it lies among patches, has variables, or has an object that a rendering has too, or would patch.
func (g *gathering) leftOvers(all []kustomization, result *deploy.Result) {
	referred, holdsPatches := map[string]bool{}, map[string]bool{}
	for _, k := range all {
		for _, p := range k.Patches {
			if p.Path != "" {
				holdsPatches[filepath.Dir(k.resolve(p.Path))] = true
			}
		}
		for _, reference := range k.Resources {
			referred[k.resolve(reference)] = true
			if it := g.byReal[k.resolve(reference)]; k.Component && it.open() {
				it.role = patch
			}
		}
	}
	for _, it := range g.items {
		if !it.open() || referred[it.Real] || len(all) == 0 {
			continue
		}
		file, err := g.files.Read(it.Real)
		isRendered := func(o *rendered.Object) bool {
			return result.Names[[2]string{o.Kind, o.Name}] || result.Patched[o.Kind]
		}
		hasVariables := err == nil && result.Substitutes && bytes.Contains(file.Data, []byte("${"))
		if err == nil && (holdsPatches[filepath.Dir(it.Real)] || hasVariables || slices.ContainsFunc(file.Documents, isRendered)) {
			it.unfinished = true
		}
	}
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

func (g *gathering) assignParts(k kustomization, resources map[string]bool) {
	for _, reference := range k.Support {
		if it := g.byReal[k.resolve(reference)]; it.open() && !resources[it.Real] {
			it.Skipped = OfABuild
			data, _ := os.ReadFile(it.Path)
			docs, _ := tree.ParseAll(data)
			for _, doc := range docs {
				k.AddPlugin(doc.Root)
			}
		}
	}
	var inline []input.Stream
	for _, p := range k.Patches {
		if p.Text != nil && k.item.open() && !namesNoKind(p, p.Text) {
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
		inline = append(inline, input.Stream{Name: k.item.Path, Skip: NotBuilt})
		k.item.role, k.item.before = used, append(k.item.before, inline...)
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
