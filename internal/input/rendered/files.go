package rendered

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/kubelore/kubelore/internal/base/fence"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Files reads the files that renderings use, each once. It is safe for concurrent use.
type Files struct {
	Fence fence.Fence

	// Names has, by real path, what the user calls a file. Others are spelt from Base, a directory that the user named.
	Names map[string]string
	Base  string

	// Edited has, by real path, contents that stand in for those on the disk.
	Edited map[string][]byte

	read sync.Map // of func() (*File, error) by real path
}

// File is a file that is within the limits on input.
type File struct {
	Name, Real string
	Data       []byte
	Documents  []*Object
	Entries    []manifest.Entry // one for each document
}

// Name spells a real path as the user would.
func (f *Files) Name(path string) string {
	if name, ok := f.Names[path]; ok {
		return name
	}
	relative, err := filepath.Rel(walk.RealPath(f.Base), path)
	if name := filepath.Join(f.Base, relative); err == nil && walk.RealPath(name) == path {
		return name
	}
	return path // Under a link, .. is not where the name would suggest.
}

// Read reads a regular file within the fence.
func (f *Files) Read(path string) (*File, error) { return f.ReadWithin(f.Fence, path) }

// ReadWithin is Read with another fence.
func (f *Files) ReadWithin(within fence.Fence, path string) (*File, error) {
	path = walk.RealPath(path)
	cached, ok := f.read.Load(path)
	if !ok {
		if within.Admit(path) != nil { // A refusal is not cached, since another fence may admit the file.
			return nil, within.Admit(f.Name(path))
		}
		cached, _ = f.read.LoadOrStore(path, sync.OnceValues(func() (*File, error) { return f.load(path) }))
	}
	read, _ := cached.(func() (*File, error))
	return read()
}

func (f *Files) load(path string) (*File, error) {
	file := &File{Name: f.Name(path), Real: path}
	info, err := os.Stat(file.Name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", file.Name)
	case info.Size() > tree.MaxDocumentBytes:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", file.Name, tree.MaxDocumentBytes>>20)
	}
	file.Data, err = os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if edited, ok := f.Edited[path]; ok {
		file.Data = edited
	}
	file.Documents, file.Entries = Documents(file.Name, file.Data)
	hasInlineYAML := false
	for _, e := range file.Entries {
		if e.Class == manifest.Malformed && e.Err.Limit {
			return nil, fmt.Errorf("%s:%d: %s", file.Name, e.Err.Line, e.Err.Cause)
		}
		hasInlineYAML = hasInlineYAML || e.Class != manifest.Object || e.APIVersion == "builtin" || e.Kind == "Kustomization" || e.Kind == "Component"
	}
	if err := tree.CheckAliases(file.Data, hasInlineYAML); err != nil {
		return nil, fmt.Errorf("%s:%d: %s", file.Name, err.Line, err.Cause)
	}
	return file, nil
}

// Root is the tree of the first document, or nil.
func (f *File) Root() *tree.Node {
	if len(f.Documents) == 0 {
		return nil
	}
	return f.Documents[0].Root()
}
