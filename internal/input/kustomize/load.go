package kustomize

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// maxReads ends a build whose bases include each other's twice over, which doubles the work at every level.
const maxReads = 2000

// refuse keeps the first reason that the build was stopped for.
func (b *build) refuse(err error) error {
	b.refused = cmp.Or(b.refused, err)
	return err
}

// CleanedAbs is how kustomize follows the links in a name, before it reads the file.
func (b *build) CleanedAbs(path string) (filesys.ConfirmedDir, string, error) {
	dir, name, err := b.FileSystem.CleanedAbs(path)
	if err == nil && IsFile(path) {
		b.kustomizations[dir.Join(name)] = true
	}
	return dir, name, err
}

// ReadFile is called for every file of the build.
func (b *build) ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return b.FileSystem.ReadFile(path) // Kustomize tries names that need not be files.
	}
	name := b.nameOf(path)
	if err := cmp.Or(b.refused, b.cancelled(), b.mayRead(name, path, info)); err != nil {
		return nil, b.refuse(err)
	}
	data, err := b.FileSystem.ReadFile(path)
	if err != nil {
		return nil, err
	}
	isKustomization := IsFile(path) || b.kustomizations[path]
	if b.sources[path] == nil {
		if err := b.admit(name, path, data, isKustomization); err != nil {
			return nil, b.refuse(err)
		}
	}
	if !isKustomization {
		return data, nil
	}
	if !b.started {
		b.started, data = true, b.askForOrigins(data)
	}
	var k types.Kustomization
	if k.Unmarshal(data) != nil {
		return data, nil //nolint:nilerr // Kustomize will fail in the same way, and say why.
	}
	b.setsSchema = b.setsSchema || len(k.OpenAPI) > 0
	if err := b.vetRepositories(name, &k); err != nil {
		return nil, b.refuse(err)
	}
	return data, nil
}

// nameOf spells a real path from where the kustomization was named.
func (b *build) nameOf(path string) string {
	relative, err := filepath.Rel(b.dir, path)
	if name := filepath.Join(filepath.Dir(b.path), relative); err == nil && walk.RealPath(name) == path {
		return name
	}
	return path // Under a link, .. is not where the name would suggest.
}

func (b *build) mayRead(name, path string, info fs.FileInfo) error {
	b.reads[path]++
	switch {
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	case info.Size() > tree.MaxDocumentBytes:
		return fmt.Errorf("%s is larger than the limit of %d MiB", name, tree.MaxDocumentBytes>>20)
	case b.reads[path] > maxReads:
		return fmt.Errorf("%s is included more than the limit of %d times", name, maxReads)
	case b.options.FetchRemote && isCloned(walk.RealPath(path)):
		return nil
	}
	return b.options.Fence.Admit(name)
}

// admit holds a file to the limits on input, and notes what tracing needs of it.
func (b *build) admit(name, path string, data []byte, isKustomization bool) error {
	s := newSource(name, data)
	k, hasInlineYAML := &Kustomization{}, isKustomization
	for _, doc := range s.documents {
		if doc.Class == manifest.Malformed && doc.Err.Limit {
			return fmt.Errorf("%s:%d: %s", name, doc.Err.Line, doc.Err.Cause)
		}
		k.AddPlugin(doc.Root)
		hasInlineYAML = hasInlineYAML || doc.Class != manifest.Object || doc.APIVersion == "builtin"
	}
	if err := tree.CheckAliases(data, hasInlineYAML); err != nil {
		return fmt.Errorf("%s:%d: %s", name, err.Line, err.Cause)
	}
	if isKustomization {
		own, err := Parse(data)
		if err != nil && !errors.Is(err, ErrOther) {
			return fmt.Errorf("%s: %w", name, err)
		} else if err == nil {
			k = own
		}
	}
	for _, patch := range slices.Backward(k.Patches) {
		applied := appliedPatch{Patch: patch, file: walk.RealPath(filepath.Join(filepath.Dir(path), patch.Path))}
		if patch.Text != nil {
			applied.inline = newSource(name, patch.Text)
			if i := slices.IndexFunc(applied.inline.documents, func(d document) bool { return d.Err != nil && d.Err.Limit }); i >= 0 {
				return fmt.Errorf("%s: %w", name, applied.inline.documents[i].Err)
			}
		}
		b.patches = append(b.patches, applied)
	}
	b.sources[path], b.read = s, append(b.read, path)
	return nil
}
