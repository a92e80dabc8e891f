package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// markers are the "+name=value" lines of a comment.
type markers map[string]string

func readMarkers(into markers, comments ...*ast.CommentGroup) markers {
	for _, comment := range comments {
		for line := range strings.Lines(comment.Text()) {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				name, value, _ := strings.Cut(marker, "=")
				if earlier := into[name]; earlier != "" {
					value = earlier + "," + value
				}
				into[name] = value
			}
		}
	}
	return into
}

func (m markers) has(name string) bool {
	_, ok := m[name]
	return ok
}

// goType is a struct of an API package.
type goType struct {
	group, version, name string
	markers              markers
	fields               map[string]markers // by JSON name
}

const lifecycleMarker = "k8s:prerelease-lifecycle-gen:"

// lifecycle returns 0 for what is not planned. Unless it says otherwise, a
// prerelease API is deprecated after three releases and removed after three more.
func (t *goType) lifecycle() (introduced, deprecated, removed finding.Release) {
	read := func(name string, previous finding.Release) finding.Release {
		r, err := finding.ParseRelease(t.markers[lifecycleMarker+name])
		if err != nil && previous != 0 && strings.ContainsAny(t.version, "ab") {
			return previous + 3
		}
		return r
	}
	introduced = read("introduced", 0)
	deprecated = read("deprecated", introduced)
	return introduced, deprecated, read("removed", deprecated)
}

// readTypes returns the structs of the packages, by the name of their definition.
func readTypes(packages []goPackage) (map[string]*goType, error) {
	types := map[string]*goType{}
	for _, p := range packages {
		paths, _ := filepath.Glob(filepath.Join(p.dir, "types*.go")) // The pattern is well formed.
		files, own := token.NewFileSet(), markers{}
		doc, err := parser.ParseFile(files, filepath.Join(p.dir, "doc.go"), nil, parser.ParseComments)
		if err != nil || len(paths) == 0 {
			continue // Not an API group.
		}
		readMarkers(own, doc.Comments...)
		for _, path := range paths {
			file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
			if err != nil {
				return nil, err
			}
			for _, t := range structsOf(file) {
				t.group, t.version = own["groupName"], filepath.Base(p.path)
				if !own.has("groupName") {
					t.group = filepath.Base(filepath.Dir(p.path))
				}
				types[own["k8s:openapi-model-package"]+"."+t.name] = t
			}
		}
	}
	return types, nil
}

func structsOf(file *ast.File) (types []*goType) {
	var previous token.Pos
	for _, declaration := range file.Decls {
		from := previous
		previous = declaration.End()
		general, ok := declaration.(*ast.GenDecl)
		if !ok || general.Tok != token.TYPE {
			continue
		}
		named := general.Specs[0].(*ast.TypeSpec)
		body, ok := named.Type.(*ast.StructType)
		if !ok {
			continue
		}
		t := &goType{name: named.Name.Name, markers: markers{}, fields: map[string]markers{}}
		// A type's markers may stand in a comment of their own, above its description.
		for _, comment := range file.Comments {
			if from < comment.Pos() && comment.End() <= general.Pos() {
				readMarkers(t.markers, comment)
			}
		}
		for _, field := range body.Fields.List {
			if field.Tag != nil {
				tag, _ := strconv.Unquote(field.Tag.Value) // The file parsed.
				name, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
				t.fields[name] = readMarkers(markers{}, field.Doc)
			}
		}
		types = append(types, t)
	}
	return types
}
