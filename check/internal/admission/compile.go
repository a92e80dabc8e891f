package admission

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
)

// Policy is a ValidatingAdmissionPolicy. It is compiled when it first matches, and is safe for concurrent use.
type Policy struct {
	admissionv1.ValidatingAdmissionPolicy
	program func() (*program, error)
}

// Binding is a ValidatingAdmissionPolicyBinding.
type Binding = admissionv1.ValidatingAdmissionPolicyBinding

// NewPolicy reads one from JSON.
func NewPolicy(data []byte) (*Policy, error) {
	p := &Policy{}
	p.program = sync.OnceValues(p.compile)
	return p, json.Unmarshal(data, &p.ValidatingAdmissionPolicy)
}

// program has a policy's expressions, in lists that a server runs each with one budget.
type program struct{ conditions, validations, messages, annotations list }

type list struct {
	admissioncel.ConditionEvaluator
	uses []uses // of each expression
}

// uses is what an expression reads, also through variables.
type uses struct {
	user, namespace bool
	fields          []fieldpath.Path // of the object
}

// expression is what the server's compiler takes.
type expression struct {
	name, text string
	types      []*cel.Type
}

func (e *expression) GetName() string          { return e.name }
func (e *expression) GetExpression() string    { return e.text }
func (e *expression) ReturnTypes() []*cel.Type { return e.types }

type compiler struct {
	*admissioncel.CompositedCompiler
	parser    *cel.Env
	declared  admissioncel.OptionalVariableDeclarations
	variables map[string]uses
	err       error
}

func (p *Policy) compile() (*program, error) {
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	composited, err := admissioncel.NewCompositedCompiler(base)
	if err != nil {
		return nil, err
	}
	c := compiler{
		CompositedCompiler: composited, parser: base.StoredExpressionsEnv(), variables: map[string]uses{},
		declared: admissioncel.OptionalVariableDeclarations{HasParams: p.Spec.ParamKind != nil, HasAuthorizer: true},
	}
	for _, v := range p.Spec.Variables {
		source := &expression{v.Name, v.Expression, []*cel.Type{cel.AnyType, cel.DynType}}
		c.CompileAndStoreVariable(source, c.declared, environment.StoredExpressions)
		c.variables[v.Name] = c.usesOf(v.Expression)
	}
	var conditions, validations, messages, annotations []string
	for _, condition := range p.Spec.MatchConditions {
		conditions = append(conditions, condition.Expression)
	}
	for _, v := range p.Spec.Validations {
		validations, messages = append(validations, v.Expression), append(messages, cmp.Or(v.MessageExpression, `""`))
	}
	for _, annotation := range p.Spec.AuditAnnotations {
		annotations = append(annotations, annotation.ValueExpression)
	}
	compiled := &program{
		c.list(conditions, cel.BoolType), c.list(validations, cel.BoolType),
		c.list(messages, cel.StringType), c.list(annotations, cel.StringType, cel.NullType),
	}
	return compiled, c.err
}

func (c *compiler) list(texts []string, types ...*cel.Type) (l list) {
	sources := make([]admissioncel.ExpressionAccessor, len(texts))
	for i, text := range texts {
		sources[i], l.uses = &expression{text: strings.TrimSpace(text), types: types}, append(l.uses, c.usesOf(text))
	}
	l.ConditionEvaluator = c.CompileCondition(sources, c.declared, environment.StoredExpressions)
	if errs := l.CompilationErrors(); len(errs) > 0 {
		c.err = errs[0]
	}
	return l
}

func (c *compiler) usesOf(text string) (all uses) {
	parsed, issues := c.parser.Parse(text)
	if issues.Err() != nil {
		return all
	}
	for _, name := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.KindMatcher(ast.IdentKind)) {
		switch path := selected(name); name.AsIdent() {
		case admissioncel.AuthorizerVarName:
			all.user = true
		case admissioncel.NamespaceVarName:
			all.namespace = all.namespace || path.String() != ".metadata.name"
		case admissioncel.RequestVarName:
			all.user = all.user || len(path) == 0 || path[0].Key == "userInfo" || path[0].Key == "options"
		case admissioncel.ObjectVarName:
			all.fields = append(all.fields, path)
		case admissioncel.VariableVarName:
			if len(path) > 0 {
				through := c.variables[path[0].Key]
				all = uses{all.user || through.user, all.namespace || through.namespace, append(all.fields, through.fields...)}
				all.fields = all.fields[:min(len(all.fields), mostFields)]
			}
		}
	}
	return all
}

// mostFields keeps variables that each use the last one twice from doubling the list.
const mostFields = 32

var selecting = []string{operators.OptSelect, operators.Index, operators.OptIndex}

// selected is the fields that are read from a value, one below the other.
func selected(e ast.NavigableExpr) (path fieldpath.Path) {
	for {
		parent, ok := e.Parent()
		switch {
		case !ok:
			return path
		case parent.Kind() == ast.SelectKind:
			path = append(path, fieldpath.Key(parent.AsSelect().FieldName()))
		case parent.Kind() == ast.CallKind && slices.Contains(selecting, parent.AsCall().FunctionName()):
			key, isText := constant(parent.AsCall().Args()[1])
			if !isText {
				return path
			}
			path = append(path, fieldpath.Key(key))
		default:
			return path
		}
		e = parent
	}
}

func constant(e ast.Expr) (text string, ok bool) {
	if e.Kind() == ast.LiteralKind {
		text, ok = e.AsLiteral().Value().(string)
	}
	return text, ok
}
