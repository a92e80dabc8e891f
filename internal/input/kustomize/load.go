package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// maxReads ends a build whose bases include each other's twice over, which doubles the work at every level.
const maxReads = 2000

var errRefused = errors.New("the build was stopped")

// refuse keeps the first reason that the build was stopped for.
func (b *build) refuse(failure rendered.Failure) error {
	if failure.Place.File == "" {
		failure.Place = b.Home
	}
	b.refused = cmp.Or(b.refused, &failure)
	return errRefused
}

// CleanedAbs is how kustomize finds a directory, and follows the links in a file's name before it reads it.
func (b *build) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	path = filepath.Clean(path)
	if _, isMade := b.made[path]; isMade || b.Copies[path] != "" {
		return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
	}
	for copied := range b.Copies {
		if walk.Within(copied, path) {
			return filesys.ConfirmedDir(path), "", nil
		}
	}
	dir, name, err := b.FileSystem.CleanedAbs(path)
	switch {
	case err != nil && !IsFile(path):
		b.noteMissing(path)
	case err == nil && IsFile(path):
		b.kustomizations[dir.Join(name)] = true
	}
	return dir, name, err
}

// ReadFile is called for every file of the build.
func (b *build) ReadFile(path string) ([]byte, error) {
	if b.refused != nil {
		return nil, errRefused
	}
	if data, isMade := b.made[path]; isMade && IsFile(path) {
		return b.handOver(path, nil, data)
	} else if isMade {
		return data, nil
	}
	onDisk := cmp.Or(b.Copies[path], path)
	info, err := os.Stat(onDisk)
	if err != nil || info.IsDir() { // Kustomize tries names that need not be files.
		if errors.Is(err, fs.ErrNotExist) && !IsFile(path) {
			b.noteMissing(path)
		}
		return b.FileSystem.ReadFile(onDisk)
	}
	isKustomization := IsFile(path) || b.kustomizations[path]
	if IsFile(path) {
		b.within = b.within.WithBase(b.Dir, filepath.Dir(path))
	} else if b.resources[path] > 0 {
		b.within = b.within.WithBase(b.Dir, path)
	}
	file, err := b.read(onDisk)
	if err != nil {
		return nil, b.refuse(rendered.Failure{Place: b.referenceTo(path), Err: err})
	}
	if b.files[path] == nil {
		b.note(path, file, isKustomization)
	}
	if !isKustomization && b.resources[path] > 0 {
		b.resources[path]--
		return b.marked(file.Data, file.Documents), nil
	} else if !isKustomization {
		return file.Data, nil
	}
	if _, err := Parse(file.Data); err != nil && !errors.Is(err, ErrOther) {
		place := rendered.Start(file.Name)
		if fault, ok := errors.AsType[*tree.Error](err); ok {
			place.Line = fault.Line
		}
		return nil, b.refuse(rendered.Failure{Place: place, Err: fmt.Errorf("%s: %w", file.Name, err)})
	}
	return b.handOver(path, file, file.Data)
}

func (b *build) read(path string) (*rendered.File, error) {
	files, within := b.options.Files, b.within
	b.reads[path]++
	if b.reads[path] > maxReads {
		return nil, fmt.Errorf("%s is included more than the limit of %d times", files.Name(path), maxReads)
	}
	if b.options.FetchRemote && isCloned(walk.RealPath(path)) {
		within = fence.Fence{}
	}
	file, err := files.ReadWithin(within, path)
	return file, cmp.Or(b.ctx.Err(), err)
}

// note keeps what tracing needs of a file.
func (b *build) note(path string, file *rendered.File, isKustomization bool) {
	b.files[path], b.out.Read = file.Documents, append(b.out.Read, file.Real)
	if isKustomization && !b.started && b.Overlay != nil {
		b.addSetting(b.Overlay.From, b.Overlay.Node, filepath.Dir(path))
	}
	for _, doc := range file.Documents {
		if isKustomization || doc.APIVersion == "builtin" {
			b.addSetting(doc, doc.Root(), filepath.Dir(path))
		}
	}
}

// handOver gives kustomize a kustomization, with what we add to it, once it has been vetted as kustomize will read it.
// The file is nil for one that was made.
func (b *build) handOver(path string, file *rendered.File, data []byte) ([]byte, error) {
	isTop := !b.started
	b.started = true
	if isTop && file == nil && b.Overlay != nil {
		b.addSetting(b.Overlay.From, b.Overlay.Node, b.Dir)
	}
	var k types.Kustomization
	if k.Unmarshal(data) != nil {
		b.unreadable = file
		return data, nil //nolint:nilerr // Kustomize will fail in the same way, and say why.
	}
	changed := isTop && b.Overlay != nil || len(k.HelmCharts) > 0
	if isTop {
		b.Overlay.applyTo(&k)
	}
	if isTop && k.CheckEmpty() != nil && (file == nil || len(file.Root().Entries()) > 0) {
		k.BuildMetadata, changed = []string{types.OriginAnnotations}, true // As for Flux, all its resources may be commented out.
	}
	b.noteResources(&k, filepath.Dir(path))
	if failure := cmp.Or(b.inflate(&k, file, filepath.Dir(path)), b.vetRepositories(&k)); failure != nil {
		return nil, b.refuse(*failure)
	}
	if len(k.OpenAPI) > 0 {
		b.setsSchema = true
		if !b.alone {
			return nil, b.refuse(rendered.Failure{Err: errRefused})
		}
	}
	if !changed {
		return data, nil
	}
	return encode(k), nil
}

// noteResources says which files are to be marked when they are next read. Later one may be read again, for a ConfigMap.
func (b *build) noteResources(k *types.Kustomization, dir string) {
	for _, name := range k.Resources {
		b.resources[filepath.Join(dir, name)]++
	}
}

// inflate replaces a kustomization's helmCharts with what they render.
func (b *build) inflate(k *types.Kustomization, file *rendered.File, dir string) *rendered.Failure {
	if len(k.HelmCharts) == 0 || b.options.Inflate == nil || file == nil {
		return nil
	}
	entries := field(file.Root(), "helmCharts").List()
	for i := range entries {
		result := b.options.Inflate(b.ctx, file.Documents[0], &entries[i], dir)
		b.out.Read = append(b.out.Read, result.Read...)
		if len(result.Failures) > 0 {
			return &result.Failures[0]
		}
		k.Resources = append(k.Resources, b.makeFile(dir, result.Objects))
	}
	k.HelmCharts, k.HelmGlobals = nil, nil
	return nil
}

// referenceTo is where a setting names a file or directory, or else the build's own place.
func (b *build) referenceTo(path string) rendered.Place {
	for _, s := range slices.Backward(b.settings) {
		found := rendered.Find(s.node, func(n *tree.Node) bool {
			_, name, isPair := strings.Cut(n.Str(), "=")
			return n.Str() != "" && filepath.Join(s.dir, n.Text) == path || isPair && filepath.Join(s.dir, name) == path
		})
		if found != nil {
			return s.of.At(found)
		}
	}
	return b.Home
}
