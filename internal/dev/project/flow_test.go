package project_test

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kubelore/kubelore/internal/dev/testenv"
)

var loadedRules struct {
	sync.Once
	packages []*packages.Package
	err      error
}

// rulePackages is the typed source of everything that judges or migrates an object.
func rulePackages(t *testing.T) []*packages.Package {
	t.Helper()
	loadedRules.Do(func() {
		config := &packages.Config{Mode: packages.LoadSyntax, Dir: testenv.Root(t)}
		loadedRules.packages, loadedRules.err = packages.Load(config, "./check/...", "./internal/change/upgrade/migrate")
	})
	if loadedRules.err != nil || packages.PrintErrors(loadedRules.packages) > 0 {
		t.Fatalf("loading the rules: %v", loadedRules.err)
	}
	return loadedRules.packages
}

// word is a constant string at one place in the source.
type word struct {
	text string
	at   token.Position
}

// holder is a word, a variable, or all the results of a function. A list counts as its items.
type holder struct {
	word
	object types.Object
}

// flow knows where strings go: through arguments, results, assignments and loops.
type flow struct {
	from, to   map[holder][]holder
	comparedTo map[holder][]holder
	functions  map[string]*types.Func // that are called, by full name

	info  *types.Info
	files *token.FileSet
}

func traceStrings(loaded []*packages.Package) *flow {
	f := &flow{
		from: map[holder][]holder{}, to: map[holder][]holder{}, comparedTo: map[holder][]holder{},
		functions: map[string]*types.Func{},
	}
	for _, p := range loaded {
		f.info, f.files = p.TypesInfo, p.Fset
		for _, file := range p.Syntax {
			for _, declaration := range file.Decls {
				var function types.Object
				if d, ok := declaration.(*ast.FuncDecl); ok {
					function = f.info.Defs[d.Name]
				}
				for n := range ast.Preorder(declaration) {
					f.visit(n, function)
				}
			}
		}
	}
	return f
}

func (f *flow) visit(n ast.Node, function types.Object) {
	switch n := n.(type) {
	case *ast.CallExpr:
		f.call(n)
	case *ast.AssignStmt:
		for i := range min(len(n.Lhs), len(n.Rhs)) {
			f.move(n.Rhs[i], f.holders(n.Lhs[i])...)
		}
	case *ast.ValueSpec:
		for i := range min(len(n.Names), len(n.Values)) {
			f.move(n.Values[i], f.holders(n.Names[i])...)
		}
	case *ast.ReturnStmt:
		if len(n.Results) == 1 {
			f.move(n.Results[0], holder{object: function})
		}
	case *ast.RangeStmt:
		if _, ok := f.info.TypeOf(n.X).Underlying().(*types.Signature); ok {
			f.move(n.X, f.holders(n.Key)...)
		} else {
			f.move(n.X, f.holders(n.Value)...)
		}
	case *ast.SwitchStmt:
		for _, clause := range n.Body.List {
			for _, option := range clause.(*ast.CaseClause).List {
				f.compare(n.Tag, option)
			}
		}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			f.compare(n.X, n.Y)
			f.compare(n.Y, n.X)
		}
	}
}

func (f *flow) call(call *ast.CallExpr) {
	signature, ok := f.info.TypeOf(call.Fun).(*types.Signature)
	if !ok || signature.Params().Len() == 0 && len(call.Args) > 0 {
		return
	}
	for _, callee := range f.holders(call.Fun) {
		if function, ok := callee.object.(*types.Func); ok {
			f.functions[function.FullName()], signature = function, function.Signature()
			if function.FullName() == "slices.Contains" {
				f.compare(call.Args[1], call.Args[0])
			}
		}
	}
	for i, argument := range call.Args {
		f.move(argument, holder{object: signature.Params().At(min(i, signature.Params().Len()-1))})
	}
}

func (f *flow) holders(e ast.Expr) (found []holder) {
	if value := f.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return []holder{{word: word{constant.StringVal(value), f.files.Position(e.Pos())}}}
	}
	switch e := e.(type) {
	case *ast.Ident:
		if object := f.info.ObjectOf(e); object != nil {
			return []holder{{object: object}}
		}
	case *ast.SelectorExpr:
		return f.holders(e.Sel)
	case *ast.CallExpr:
		return f.holders(e.Fun)
	case *ast.IndexExpr:
		return f.holders(e.X)
	case *ast.SliceExpr:
		return f.holders(e.X)
	case *ast.KeyValueExpr:
		return f.holders(e.Value)
	case *ast.CompositeLit:
		for _, item := range e.Elts {
			found = append(found, f.holders(item)...)
		}
	}
	return found
}

func (f *flow) move(e ast.Expr, targets ...holder) {
	for _, source := range f.holders(e) {
		for _, target := range targets {
			f.from[target], f.to[source] = append(f.from[target], source), append(f.to[source], target)
		}
	}
}

func (f *flow) compare(a, b ast.Expr) {
	for _, h := range f.holders(a) {
		f.comparedTo[h] = append(f.comparedTo[h], f.holders(b)...)
	}
}

func (f *flow) function(t *testing.T, name string) *types.Func {
	t.Helper()
	if f.functions[name] == nil {
		t.Fatalf("no rule calls %s", name)
	}
	return f.functions[name]
}

// givenTo lists the words that can become the first argument of a function.
func (f *flow) givenTo(t *testing.T, name string) []word {
	t.Helper()
	return words(reach(f.from, holder{object: f.function(t, name).Signature().Params().At(0)}))
}

// comparedWith lists the words that a function's result is tested against.
func (f *flow) comparedWith(t *testing.T, name string) []word {
	t.Helper()
	var others []holder
	for _, h := range reach(f.to, holder{object: f.function(t, name)}) {
		others = append(others, f.comparedTo[h]...)
	}
	return words(reach(f.from, others...))
}

func reach(edges map[holder][]holder, start ...holder) (reached []holder) {
	seen := map[holder]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if h := queue[0]; !seen[h] {
			seen[h], reached, queue = true, append(reached, h), append(queue, edges[h]...)
		}
	}
	return reached
}

func words(holders []holder) (found []word) {
	for _, h := range holders {
		if h.text != "" {
			found = append(found, h.word)
		}
	}
	return found
}
