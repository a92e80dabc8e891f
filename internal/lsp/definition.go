package lsp

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/object/link"
)

func (s *server) Definition(_ context.Context, p *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	locations := protocol.LocationSlice{}
	d := s.open(p.TextDocument.URI)
	if d == nil || d.checked == nil {
		return locations, nil
	}
	c, ok := d.cursorAt(d.point(p.Position))
	if !ok || c.node.Str() == "" {
		return locations, nil
	}
	for _, place := range d.targetsOf(c) {
		if at := startOfLine(place.Path, place.Line); !slices.Contains(locations, at) {
			locations = append(locations, at)
		}
	}
	return locations, nil
}

// startOfLine is a location in a file that need not be open. The line counts from 1.
func startOfLine(path string, line int) protocol.Location {
	start := protocol.Position{Line: uint32(max(line-1, 0))}
	return protocol.Location{URI: uri.File(path), Range: protocol.Range{Start: start, End: start}}
}

func (d *document) targetsOf(c cursor) []object.Place {
	for _, l := range link.In(c.root, link.KindOf(c.root.Get("apiVersion").Str(), c.root.Get("kind").Str())) {
		if l.Node == c.node || slices.Contains(l.Parts, c.node) {
			return d.objectsNamedBy(l, cmp.Or(l.Namespace, c.root.At("metadata", "namespace").Str()))
		}
	}
	if path := d.fileNamed(c.node.Text); path != "" {
		return []object.Place{{Path: path}}
	}
	return nil
}

// objectsNamedBy prefers those in the namespace, and goes by names as they are written, before any prefix or hash.
func (d *document) objectsNamedBy(l link.Link, namespace string) []object.Place {
	var near, far []object.Place
	for _, i := range d.checked.deployment.Instances() {
		if link.KindOf(i.APIVersion, i.Kind) != l.Kind || i.Name != l.Name && i.Origin.Name != l.Name && withoutHash(i.Name) != l.Name {
			continue
		}
		if i.Namespace == namespace || i.Namespace == "" {
			near = append(near, i.Home)
		}
		far = append(far, i.Home)
	}
	if near != nil {
		return near
	}
	return far
}

// withoutHash drops the ending that kustomize gives to what it generates.
func withoutHash(name string) string { return name[:max(len(name)-len("-0123456789"), 0)] }

// fileNamed resolves a path from the document's directory or from the top of its checkout. A directory stands for its
// kustomization or its chart, or else for its first file. It returns "" if there is none.
func (d *document) fileNamed(name string) string {
	fs, dir := d.checked.deployment.Files, filepath.Dir(d.path)
	name = regexp.MustCompile(`^(\$\w+/|[\w.-]+=|file://)`).ReplaceAllString(name, "") // A source, a generator's key or a dependency.
	for _, base := range []string{dir, cmp.Or(files.Checkout(dir), fs.WorkDir())} {
		path := filepath.Join(base, name)
		if fs.Admit(path) != nil {
			continue
		}
		candidates := []string{path, kustomize.Find(fs.FS, path), filepath.Join(path, helm.ChartFile)}
		entries, _ := fs.ReadDir(path) // It may be no directory.
		for i := 0; i < len(entries) && filepath.Base(name) != name; i++ {
			candidates = append(candidates, filepath.Join(path, entries[i].Name))
		}
		if i := slices.IndexFunc(candidates, func(path string) bool { return path != "" && fs.IsFile(path) }); i >= 0 {
			return fs.Path(candidates[i])
		}
	}
	return ""
}
