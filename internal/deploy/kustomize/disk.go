package kustomize

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// maxReads ends a build whose bases include each other's twice over, which doubles the work at every level.
const maxReads = 2000

var errStopped = errors.New("the build was stopped")

// stop keeps the first reason that the build was stopped for.
func (b *build) stop(failure *object.Failure) error {
	b.stopped = cmp.Or(b.stopped, failure)
	return errStopped
}

// CleanedAbs is how kustomize finds a directory, and follows the links in a file's name before it reads the file.
func (b *build) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	path := filepath.Clean(name)
	if _, isMade := b.made[path]; !isMade {
		switch path = b.Files.Path(path); b.Files.Kind(path) {
		case files.Absent:
			return "", "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		case files.Directory:
			return filesys.ConfirmedDir(path), "", nil
		}
	}
	if IsFile(name) {
		b.kustomizations[path] = true
	}
	return filesys.ConfirmedDir(filepath.Dir(path)), filepath.Base(path), nil
}

// ReadFile is called for every file of the build.
func (b *build) ReadFile(path string) ([]byte, error) {
	data, isMade := b.made[path]
	switch {
	case b.stopped != nil:
		return nil, errStopped
	case isMade && IsFile(path) && filepath.Dir(path) == b.Dir:
		return b.handOver(path, nil, data)
	case isMade:
		return data, nil
	case b.Objects != nil: // They are all there is to build, whatever lies in the directory.
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	case b.Files.IsDir(path): // Kustomize tries each resource as a file first.
		return nil, fmt.Errorf("read %s: is a directory", path)
	case !b.Files.Exists(path):
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	file, err := b.load(path)
	if err != nil {
		return nil, b.stop(object.Failed(b.placeOfPath(path), err))
	}
	isKustomization := IsFile(path) || b.kustomizations[path]
	if _, known := b.documents[path]; !known {
		b.remember(path, file, isKustomization)
	}
	switch {
	case isKustomization:
		return b.readKustomization(path, file)
	case b.resources[path] > 0:
		b.resources[path]--
		return b.marked(b.withoutSchemas(file), file.Objects()), nil
	}
	return file.Data, nil
}

func (b *build) load(path string) (*object.File, error) {
	b.reads[path]++
	if b.reads[path] > maxReads {
		return nil, &object.LimitError{Message: fmt.Sprintf("%s is included more than the limit of %d times", b.Files.Name(path), maxReads)}
	}
	file, err := b.Files.Load(path)
	return file, cmp.Or(b.ctx.Err(), err)
}

// remember keeps what tracing needs of a file.
func (b *build) remember(path string, file *object.File, isKustomization bool) {
	b.documents[path], b.read = file.Objects(), append(b.read, file.Path)
	if isKustomization && !b.started && b.Overlay != nil {
		b.addSetting(b.Overlay.From, b.Overlay.Node, filepath.Dir(path))
	}
	if isKustomization && file.First() != nil {
		b.addSetting(file.First(), file.Root(), filepath.Dir(path))
		b.faults = append(b.faults, file.First().RepeatedKeys()...)
	}
}

func (b *build) readKustomization(path string, file *object.File) ([]byte, error) {
	if first := file.First(); first != nil && first.Entry().Root == nil {
		failure := object.Failed(first.Home, fmt.Errorf("%s: %w", file.Name, first.Entry().Err))
		failure.Unparsed = first.Entry().Class == manifest.Malformed
		return nil, b.stop(failure)
	}
	return b.handOver(path, file, file.Data)
}

// handOver gives kustomize a kustomization in which every reference is local and exists, so that kustomize never has
// cause to use the network or to run git. The file is nil for a kustomization that was made.
func (b *build) handOver(path string, file *object.File, data []byte) ([]byte, error) {
	isTop, dir := !b.started, filepath.Dir(path)
	b.started = true
	if isTop && file == nil && b.Overlay != nil {
		b.addSetting(b.Overlay.From, b.Overlay.Node, b.Dir)
	}
	var k types.Kustomization
	if k.Unmarshal(data) != nil && (!isTop || !b.Rewrites || !b.readLeniently(file, &k)) {
		b.undecodable = file
		return data, nil // Kustomize will fail in the same way, and say why.
	}
	isBlank := k.CheckEmpty() != nil && file != nil && len(file.Root().Entries()) == 0
	if isBlank && (!isTop || b.Overlay == nil) || !isTop && k.CheckEmpty() != nil {
		return data, nil //nolint:nilerr // Kustomize refuses it.
	}
	k.FixKustomization()
	if isTop {
		b.Overlay.applyTo(&k)
	}
	b.localizeReferences(&k, dir)
	b.localizePlugins(&k, dir)
	b.inflateCharts(&k, file, dir)
	b.leniency.relax(b, &k, dir)
	if len(k.OpenAPI) > 0 {
		b.setsSchema = true
		if !b.alone {
			return nil, b.stop(object.Failed(b.Home, errStopped))
		}
	}
	if k.CheckEmpty() != nil { // All its resources are commented out, as Flux allows, or are gaps.
		k.GeneratorOptions = &types.GeneratorOptions{}
	}
	return encode(k), nil
}

// readLeniently reads a kustomization that has keys which kustomize does not know, and warns that they are lost.
func (b *build) readLeniently(file *object.File, k *types.Kustomization) bool {
	*k = types.Kustomization{}
	if file == nil || !file.Root().Is(tree.Map) || json.Unmarshal(file.Root().JSON(), k) != nil {
		return false
	}
	entries := file.Root().Entries()
	for i := range entries {
		alone := fmt.Appendf(nil, "{%s: %s}", encode(entries[i].Key), entries[i].JSON())
		if new(types.Kustomization).Unmarshal(alone) != nil {
			b.warn(file.First().Locate(object.Spot{Node: &entries[i], AtKey: true}),
				"kustomize does not know the field "+entries[i].Key+", or a field within it",
				"Flux drops such a field from the kustomization at its path, but kustomize build refuses it.")
		}
	}
	return true
}
