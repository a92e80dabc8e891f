package builtin

import (
	"strings"

	"github.com/google/cel-go/common/ast"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// celFunctions refuses an expression in the releases that lack a function which it calls.
func celFunctions(v value) {
	parsed, issues := baseEnvironment().StoredExpressionsEnv().Parse(v.Str())
	if issues.Err() != nil {
		return
	}
	var newest finding.Release
	var what string
	ast.PreOrderVisit(parsed.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		name := ""
		switch e.Kind() {
		case ast.CallKind:
			call := e.AsCall()
			name = call.FunctionName()
			if call.IsMemberFunction() && call.Target().Kind() == ast.IdentKind {
				if namespace := call.Target().AsIdent(); celRelease(namespace+"."+name) != 0 {
					name = namespace + "." + name
				}
			}
		case ast.ComprehensionKind:
			if e.AsComprehension().HasIterVar2() {
				name = "a comprehension with two variables"
			}
		}
		if r := celRelease(name); r > newest {
			newest, what = r, name
		}
	}))
	if newest > 0 {
		inWords := strings.NewReplacer("_?._", "optional fields", "_[?_]", "optional indexes")
		v.NeedsRelease(newest, "uses "+inWords.Replace(what))
	}
}

// celRelease is the first release that takes a function in a new expression: one after the release that added it.
func celRelease(function string) finding.Release {
	switch function {
	case "_?._", "_[?_]", "orValue", "hasValue", "optional.of",
		"optional.none", "optional.ofNonZeroValue", "quantity", "isQuantity":
		return since.CELOptionals
	case "sets.contains", "sets.intersects", "sets.equivalent", "format", "strings.quote":
		return since.CELSets
	case "ip", "isIP", "cidr", "isCIDR", "ip.isCanonical":
		return since.CELAddresses
	case "format.named", "format.dns1123Label", "format.dns1123Subdomain",
		"format.dns1035Label", "format.qualifiedName",
		"format.dns1123LabelPrefix", "format.dns1123SubdomainPrefix", "format.dns1035LabelPrefix", "format.labelValue",
		"format.uri", "format.uuid", "format.byte", "format.date", "format.datetime":
		return since.CELFormats
	case "a comprehension with two variables", "first", "last":
		return since.CELTwoVariables
	case "semver", "isSemver":
		return since.CELSemver
	case "reverse", "flatten", "distinct", "sort", "@sortByAssociatedKeys", "slice", "lists.range":
		return since.CELLists
	}
	return 0
}
