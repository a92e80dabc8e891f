package gosource

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/token"
	"strings"
)

// declarations are what the files of a package declare, before any name is resolved.
type declarations struct {
	name, doc string
	markers   Comment // of the package
	specs     map[string]typeSpec
	values    map[string]ast.Expr    // of the constants and variables, by name
	constants map[string][]constSpec // by the name of their type
	literals  map[string]ast.Expr    // the Group and the Version of a GroupVersion literal

	resolved map[string]*Type
}

type typeSpec struct {
	expr ast.Expr
	file *ast.File
	Comment
}

type constSpec struct {
	value     ast.Expr
	doc       string
	isUntyped bool
}

func newDeclarations() declarations {
	return declarations{
		specs: map[string]typeSpec{}, values: map[string]ast.Expr{}, constants: map[string][]constSpec{},
		literals: map[string]ast.Expr{}, resolved: map[string]*Type{},
	}
}

func (d *declarations) add(file *ast.File, positions *token.FileSet, hideMarkers []string) {
	d.name = file.Name.Name
	if doc := readComment(file.Doc, nil, nil).Doc; strings.HasPrefix(doc, "Package ") && len(doc) > len(d.doc) { // Others are licences.
		d.doc = doc
	}
	for _, group := range file.Comments {
		d.markers.Markers = append(d.markers.Markers, readComment(group, nil, nil).Markers...)
	}
	previous := file.Name.End()
	for _, declaration := range file.Decls {
		general, ok := declaration.(*ast.GenDecl)
		switch {
		case !ok:
		case general.Tok == token.TYPE:
			d.addTypes(general, file, commentAbove(general, previous, file, positions), hideMarkers)
		case general.Tok == token.CONST || general.Tok == token.VAR:
			d.addValues(general)
		}
		previous = declaration.End()
	}
}

// commentAbove is the comment that one blank line parts from a declaration and its own comment. Markers often stand there.
func commentAbove(declaration *ast.GenDecl, previous token.Pos, file *ast.File, positions *token.FileSet) *ast.CommentGroup {
	start := declaration.Pos()
	if declaration.Doc != nil {
		start = declaration.Doc.Pos()
	}
	for _, group := range file.Comments {
		if group.Pos() > previous && group.End() < start && positions.Position(group.End()).Line+2 == positions.Position(start).Line {
			return group
		}
	}
	return nil
}

func (d *declarations) addTypes(declaration *ast.GenDecl, file *ast.File, above *ast.CommentGroup, hideMarkers []string) {
	for _, spec := range declaration.Specs {
		spec := spec.(*ast.TypeSpec)
		comment := readComment(spec.Doc, nil, hideMarkers)
		if len(declaration.Specs) == 1 && spec.Doc == nil {
			comment = readComment(declaration.Doc, above, hideMarkers)
		}
		d.specs[spec.Name.Name] = typeSpec{spec.Type, file, comment}
	}
}

func (d *declarations) addValues(declaration *ast.GenDecl) {
	blockType := "" // of the last constant that had one
	for _, spec := range declaration.Specs {
		spec := spec.(*ast.ValueSpec)
		doc := cmp.Or(spec.Doc, spec.Comment)
		if len(declaration.Specs) == 1 {
			doc = cmp.Or(doc, declaration.Doc)
		}
		for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
			d.values[spec.Names[i].Name] = value
			d.noteGroupVersion(value)
			own := typeNameOf(spec.Type, value)
			blockType = cmp.Or(own, blockType)
			if blockType != "" && spec.Names[i].IsExported() && (declaration.Tok == token.CONST || own != "") {
				d.constants[blockType] = append(d.constants[blockType], constSpec{value, readComment(doc, nil, nil).Doc, own == ""})
			}
		}
	}
}

// typeNameOf is the type of a constant that is declared as in A Mode = "a", or as in A = Mode("a").
func typeNameOf(declared, value ast.Expr) string {
	if conversion, ok := value.(*ast.CallExpr); ok && declared == nil {
		declared = conversion.Fun
	}
	if name, ok := declared.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}

// noteGroupVersion looks for schema.GroupVersion{Group: …, Version: …}.
func (d *declarations) noteGroupVersion(value ast.Expr) {
	literal, ok := value.(*ast.CompositeLit)
	if !ok {
		return
	}
	if name, ok := literal.Type.(*ast.SelectorExpr); !ok || name.Sel.Name != "GroupVersion" {
		return
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			d.literals[typeNameOf(pair.Key, nil)] = pair.Value
		}
	}
}

func (d *declarations) group() string {
	marked, _ := d.markers.marker("groupName")
	return cmp.Or(strings.Trim(marked, `"`), d.text(d.literals["Group"]), d.text(d.values["GroupName"]))
}

func (d *declarations) version(dirName string) string {
	marked, _ := d.markers.marker("versionName")
	for _, name := range []string{marked, d.text(d.literals["Version"]), d.name, dirName} {
		if apiVersionName().MatchString(name) {
			return name
		}
	}
	return ""
}

func (d *declarations) text(expr ast.Expr) string {
	if value := d.evaluate(expr, 0); value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// evaluate knows literals, the package's own constants, conversions and joined strings. Anything else is unknown.
func (d *declarations) evaluate(expr ast.Expr, depth int) constant.Value {
	const maxDepth = 8 // Constants may be defined by each other.
	if depth > maxDepth {
		return constant.MakeUnknown()
	}
	switch expr := expr.(type) {
	case *ast.BasicLit:
		return constant.MakeFromLiteral(expr.Value, expr.Kind, 0)
	case *ast.Ident:
		return d.evaluate(d.values[expr.Name], depth+1)
	case *ast.CallExpr:
		name := typeNameOf(nil, expr)
		if _, isType := d.specs[name]; len(expr.Args) == 1 && (isType || name == "string") {
			return d.evaluate(expr.Args[0], depth+1)
		}
	case *ast.BinaryExpr:
		left, right := d.evaluate(expr.X, depth+1), d.evaluate(expr.Y, depth+1)
		if expr.Op == token.ADD && left.Kind() == constant.String && right.Kind() == constant.String {
			return constant.BinaryOp(left, token.ADD, right)
		}
	}
	return constant.MakeUnknown()
}

// constantsOf lists those of a type whose values are known, each value once.
func (d *declarations) constantsOf(typeName string) (constants []Constant) {
	places := map[string]int{}
	for _, spec := range d.constants[typeName] {
		var value json.RawMessage
		switch known := d.evaluate(spec.value, 0); known.Kind() {
		case constant.String:
			value = quoted(constant.StringVal(known))
		case constant.Int:
			value = json.RawMessage(known.ExactString())
		default:
			continue
		}
		if at, repeats := places[string(value)]; repeats {
			constants[at].Doc = cmp.Or(constants[at].Doc, spec.doc)
			continue
		}
		places[string(value)], constants = len(constants), append(constants, Constant{value, spec.doc, spec.isUntyped})
	}
	return constants
}

// quoted spells a string as the enums of package openapi do.
func quoted(text string) json.RawMessage {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return json.RawMessage(strings.TrimSpace(out.String()))
}
