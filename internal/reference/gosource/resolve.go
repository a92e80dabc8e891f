package gosource

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// declared resolves a type of a package, once.
func (s *Source) declared(p *Package, name string) *Type {
	if t := p.resolved[name]; t != nil {
		return t
	}
	spec := p.specs[name]
	t := &Type{Name: name, ImportPath: p.ImportPath, Package: p, Comment: spec.Comment, Constants: p.constantsOf(name)}
	p.resolved[name] = t // Its fields may lead back to it.
	switch body := s.resolve(p, spec.file, spec.expr); body.Name {
	case "":
		t.Form, t.Element, t.Key, t.Declared = body.Form, body.Element, body.Key, body.Declared
	default:
		t.Form, t.Element = Derived, body
	}
	return t
}

// resolve gives the type that an expression in a file stands for.
func (s *Source) resolve(p *Package, file *ast.File, expr ast.Expr) *Type {
	switch expr := expr.(type) {
	case *ast.Ident:
		if _, isDeclared := p.specs[expr.Name]; isDeclared {
			return s.declared(p, expr.Name)
		}
		return &Type{Name: expr.Name}
	case *ast.SelectorExpr:
		return s.qualified(s.importOf(file, typeNameOf(expr.X, nil)), expr.Sel.Name)
	case *ast.StarExpr:
		return s.resolve(p, file, expr.X)
	case *ast.ParenExpr:
		return s.resolve(p, file, expr.X)
	case *ast.IndexExpr:
		return s.resolve(p, file, expr.X)
	case *ast.IndexListExpr:
		return s.resolve(p, file, expr.X)
	case *ast.ArrayType:
		if typeNameOf(expr.Elt, nil) == "byte" {
			return &Type{Name: "[]byte"}
		}
		return &Type{Form: List, Element: s.resolve(p, file, expr.Elt)}
	case *ast.MapType:
		return &Type{Form: Map, Key: s.resolve(p, file, expr.Key), Element: s.resolve(p, file, expr.Value)}
	case *ast.StructType:
		t := &Type{Form: Struct}
		for _, field := range expr.Fields.List {
			t.Declared = append(t.Declared, s.fieldsOf(p, file, field)...)
		}
		return t
	}
	return &Type{}
}

// fieldsOf follows the rules of encoding/json.
func (s *Source) fieldsOf(p *Package, file *ast.File, field *ast.Field) (fields []Field) {
	var tag string
	if field.Tag != nil {
		tag, _ = strconv.Unquote(field.Tag.Value) // The parser has accepted it.
	}
	options := strings.Split(reflect.StructTag(tag).Get("json"), ",")
	if options[0] == "-" && len(options) == 1 {
		return nil
	}
	f := Field{Name: options[0], Comment: readComment(field.Doc, nil, s.options.HideMarkers)}
	f.OmitEmpty = slices.Contains(options[1:], "omitempty") || slices.Contains(options[1:], "omitzero")
	if len(field.Names) == 0 || options[0] == "" && slices.Contains(options, "inline") {
		f.Type = s.resolve(p, file, field.Type)
		return []Field{f}
	}
	for _, name := range field.Names {
		if token.IsExported(name.Name) {
			f.Name, f.Type = cmp.Or(options[0], name.Name), s.resolve(p, file, field.Type)
			fields = append(fields, f)
		}
	}
	return fields
}

// importOf is the path of the package that a file calls by a name.
func (s *Source) importOf(file *ast.File, name string) string {
	var unnamed []string
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has accepted it.
		switch {
		case spec.Name == nil:
			unnamed = append(unnamed, importPath)
		case spec.Name.Name == name:
			return importPath
		}
	}
	for _, isIt := range []func(string) bool{
		func(importPath string) bool { return path.Base(importPath) == name },
		func(importPath string) bool { p := s.imported(importPath); return p != nil && p.name == name },
		func(importPath string) bool { return strings.Contains(importPath, name) }, // As in example.com/go-name/v2.
	} {
		if i := slices.IndexFunc(unnamed, isIt); i >= 0 {
			return unnamed[i]
		}
	}
	return name
}

func (s *Source) qualified(importPath, name string) *Type {
	if p := s.imported(importPath); p != nil && p.specs[name].expr != nil {
		return s.declared(p, name)
	}
	key := [2]string{importPath, name}
	if s.external[key] == nil {
		s.external[key] = &Type{Name: name, ImportPath: importPath}
	}
	return s.external[key]
}
