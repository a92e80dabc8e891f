package expression

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	apiservercel "k8s.io/apiserver/pkg/cel"
)

// firstFunctions are the usual ones of those that every release with CEL has, besides the operators.
var firstFunctions = strings.Fields(`size matches contains startsWith endsWith int double string bool duration timestamp type
	split substring lowerAscii upperAscii replace trim find indexOf isURL url`)

// IsPlain reports whether a checked expression surely compiles in every release, so that none needs to be asked.
func IsPlain(checked *cel.Ast) bool {
	native, plain := checked.NativeRep(), true
	ast.PreOrderVisit(native.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		plain = plain && isPlain(e, native)
	}))
	return plain
}

func isPlain(e ast.Expr, native *ast.AST) bool {
	t := native.GetType(e.ID())
	if t.Kind() == types.OpaqueKind || (t.Kind() == types.TypeKind && !isPlainType(t)) {
		return false
	}
	switch e.Kind() {
	case ast.SelectKind:
		escaped, _ := apiservercel.Escape(e.AsSelect().FieldName())
		return escaped != "__"+e.AsSelect().FieldName()+"__" // A reserved word.
	case ast.ComprehensionKind:
		return !e.AsComprehension().HasIterVar2()
	case ast.CallKind:
		name, args := e.AsCall().FunctionName(), e.AsCall().Args()
		if strings.ContainsAny(name, "<>") {
			return native.GetType(args[0].ID()).IsExactType(native.GetType(args[1].ID()))
		}
		isOperator := strings.ContainsAny(name[:1], "_!-") || name == "@in" || name == "@not_strictly_false"
		return isOperator || slices.Contains(firstFunctions, name)
	}
	return true
}

func isPlainType(t *types.Type) bool {
	return !slices.ContainsFunc(t.Parameters(), func(of *types.Type) bool {
		return of.Kind() == types.OpaqueKind || of.Kind() == types.StructKind
	})
}
