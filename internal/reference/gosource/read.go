package gosource

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
)

// Options say how source is read.
type Options struct {
	Admit       func(path string) error // refuses a file that must not be read
	HideMarkers []string                // that hide a field or a type, beside those with "hide" in their name
}

// Source is the API packages in some directories.
type Source struct {
	Packages []*Package // by group and version

	options  Options
	byDir    map[string]*Package
	modules  map[string]string // from a module's path to its directory
	external map[[2]string]*Type
	err      error // the first in a package that is read only because another imports it
}

// Read reads the packages in and below some directories that declare an API version.
// Other packages of their modules are read if those import them.
func Read(dirs []string, options Options) (*Source, error) {
	s := &Source{options: options, byDir: map[string]*Package{}, modules: map[string]string{}, external: map[[2]string]*Type{}}
	for _, dir := range dirs {
		found, err := s.readTree(dir)
		if err != nil {
			return nil, err
		}
		if !found {
			return nil, fmt.Errorf("%s has no Go package of an API version, such as api/v1", dir)
		}
	}
	slices.SortStableFunc(s.Packages, func(a, b *Package) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Version, b.Version))
	})
	for _, p := range s.Packages {
		for _, name := range slices.Sorted(maps.Keys(p.specs)) {
			if token.IsExported(name) {
				p.Types = append(p.Types, s.declared(p, name))
			}
		}
	}
	return s, s.err
}

// Kind finds the type of a kind, or returns nil. A package that declares no group may be that of any.
func (s *Source) Kind(group, version, kind string) *Type {
	for _, wanted := range []string{group, ""} {
		for _, p := range s.Packages {
			if t := p.resolved[kind]; t != nil && p.Group == wanted && p.Version == version && t.Innermost().Form == Struct {
				return t
			}
		}
	}
	return nil
}

var apiVersionName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`) })

func (s *Source) readTree(root string) (found bool, err error) {
	if info, err := os.Stat(root); err != nil {
		return false, err
	} else if !info.IsDir() {
		return false, fmt.Errorf("%s is a file; name the directory of its package", root)
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name != "." && isLeftOut(entry.Name()) {
			return fs.SkipDir
		}
		dir := filepath.Join(root, name)
		if name != "." && !apiVersionName().MatchString(entry.Name()) && !hasAnyFile(dir, "groupversion_info.go", "register.go") {
			return nil
		}
		p, err := s.readPackage(dir)
		if p != nil && p.Version != "" && len(p.specs) > 0 {
			found = true
			if !slices.Contains(s.Packages, p) {
				s.Packages = append(s.Packages, p)
			}
		}
		return err
	})
	return found, err
}

// isLeftOut knows the directories that Go passes over, and those of other people's code.
func isLeftOut(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || slices.Contains([]string{"vendor", "testdata", "node_modules"}, name)
}

func hasAnyFile(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}

// readPackage parses a directory once. It returns nil if there is no package.
func (s *Source) readPackage(dir string) (*Package, error) {
	absolute, err := filepath.Abs(dir)
	if p, known := s.byDir[absolute]; known || err != nil {
		return p, err
	}
	s.byDir[absolute] = nil
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	p := &Package{ImportPath: s.importPath(absolute), declarations: newDeclarations()}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "zz_generated") || isLeftOut(name) {
			continue
		}
		file, positions, err := s.parse(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		if file.Name.Name != "main" {
			p.add(file, positions, s.options.HideMarkers)
		}
	}
	if p.name == "" {
		return nil, nil //nolint:nilnil // The directory has no package.
	}
	p.Doc, p.Group, p.Version = p.doc, p.group(), p.version(filepath.Base(absolute))
	s.byDir[absolute] = p
	return p, nil
}

func (s *Source) parse(name string) (*ast.File, *token.FileSet, error) {
	data, err := s.readFile(name)
	if err != nil {
		return nil, nil, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, data, parser.ParseComments|parser.SkipObjectResolution)
	return file, positions, err
}

func (s *Source) readFile(name string) ([]byte, error) {
	if err := s.options.Admit(name); err != nil {
		return nil, err
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	return os.ReadFile(name)
}

// importPath goes by the nearest go.mod. It also notes the modules further up, since an API is often a module within another.
func (s *Source) importPath(dir string) (importPath string) {
	for above := dir; ; above = filepath.Dir(above) {
		data, _ := s.readFile(filepath.Join(above, "go.mod")) // Most directories have none.
		if module := modfile.ModulePath(data); module != "" {
			relative, _ := filepath.Rel(above, dir) // One lies in the other.
			s.modules[module], importPath = above, cmp.Or(importPath, path.Join(module, filepath.ToSlash(relative)))
		}
		if above == filepath.Dir(above) {
			return cmp.Or(importPath, filepath.Base(dir))
		}
	}
}

// imported returns the package of an import path, or nil if it lies in another module.
func (s *Source) imported(importPath string) *Package {
	for module := importPath; module != "." && module != "/"; module = path.Dir(module) {
		if s.modules[module] == "" || !fs.ValidPath(importPath) {
			continue
		}
		p, err := s.readPackage(filepath.Join(s.modules[module], filepath.FromSlash(importPath[len(module):])))
		if !errors.Is(err, fs.ErrNotExist) { // A module may be named like a folder of another.
			s.err = cmp.Or(s.err, err)
		}
		return p
	}
	return nil
}
