package project_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// feedsCondition reports whether an initialiser only gives values to plain variables, for its condition to read.
// Of the results of one call the condition need read only one. Reporting a fault is work, though it gives a value.
func feedsCondition(s *ast.IfStmt) bool {
	assign, ok := s.Init.(*ast.AssignStmt)
	if !ok || (assign.Tok != token.DEFINE && assign.Tok != token.ASSIGN) {
		return s.Init == nil
	}
	if call, ok := assign.Rhs[0].(*ast.CallExpr); ok {
		method, ok := call.Fun.(*ast.SelectorExpr)
		if ok && (method.Sel.Name == "Report" || method.Sel.Name == "ReportSentence") {
			return false
		}
	}
	var names []string
	for n := range ast.Preorder(s.Cond) {
		if name, ok := n.(*ast.Ident); ok {
			names = append(names, name.Name)
		}
	}
	read := 0
	for _, target := range assign.Lhs {
		name, ok := target.(*ast.Ident)
		if !ok {
			return false
		}
		if slices.Contains(names, name.Name) {
			read++
		}
	}
	return read > 0 && (assign.Tok == token.DEFINE || read >= len(assign.Rhs))
}

func busyInitialisers(t *testing.T, path string, source []byte) (found []token.Position) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for n := range ast.Preorder(file) {
		if s, ok := n.(*ast.IfStmt); ok && !feedsCondition(s) {
			found = append(found, files.Position(s.Pos()))
		}
	}
	return found
}

func TestInitialisersOnlyFeedTheirConditions(t *testing.T) {
	for head, allowed := range map[string]bool{
		"a := f(); a": true, "a, ok := f(); ok": true, "a, err = f(); err != nil": true, "a": true,
		"f(); a": false, "n++; n > 3": false, "n += 2; n > 3": false, "x.a = f(); x.a": false,
		"a := f(); b": false, "f := v.Report(r); f != nil": false, "a, b = f(), g(); a": false,
	} {
		found := busyInitialisers(t, "example.go", []byte("package p; func _() { if "+head+" {} }"))
		if allowed != (found == nil) {
			t.Errorf("if %s: allowed should be %t", head, allowed)
		}
	}
	root := testenv.Root(t)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case filepath.Ext(path) != ".go":
			return nil
		}
		source, err := os.ReadFile(path)
		for _, at := range busyInitialisers(t, path, source) {
			t.Errorf("%s: this initialiser does more than give its condition a value; make it a statement", at)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
