package builtin

import (
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/expression"
)

// baseEnvironment has every function that the linked library knows, so what compiles in any release compiles here.
func baseEnvironment() *environment.EnvSet { return expression.Environment(expression.Newest()) }

var plainCompilers sync.Map // from a release to what makes its compiler

func plainCompiler(r finding.Release) admissioncel.Compiler {
	load, _ := plainCompilers.LoadOrStore(r, sync.OnceValue(func() admissioncel.Compiler {
		return admissioncel.NewCompiler(expression.Environment(r))
	}))
	return load.(func() admissioncel.Compiler)()
}

// result is what an expression is for.
type result uint8

const (
	anyResult result = iota
	boolean
	message
	stringOrNull
)

type celSource struct {
	name, text string
	result     result
}

func (s *celSource) GetName() string       { return s.name }
func (s *celSource) GetExpression() string { return s.text }

func (s *celSource) ReturnTypes() []*cel.Type {
	byResult := [...][]*cel.Type{
		{cel.AnyType, cel.DynType}, {cel.BoolType}, {cel.StringType}, {cel.StringType, cel.NullType},
	}
	return byResult[s.result]
}

// celScope is what the expressions of one policy or webhook can see.
type celScope struct {
	params    bool
	variables []*celSource
	compilers map[finding.Release]*scopedCompiler
}

type scopedCompiler struct {
	*admissioncel.CompositedCompiler
	declared int // variables
}

func (s *celScope) options(authorizer bool) admissioncel.OptionalVariableDeclarations {
	return admissioncel.OptionalVariableDeclarations{HasParams: s.params, HasAuthorizer: authorizer}
}

// compiler is a release's, and knows the variables so far. One that is too new for it has its own finding.
func (s *celScope) compiler(r finding.Release) (admissioncel.Compiler, error) {
	if len(s.variables) == 0 {
		return plainCompiler(r), nil
	}
	if s.compilers[r] == nil {
		compiler, err := admissioncel.NewCompositedCompiler(expression.Environment(r))
		if err != nil {
			return nil, err
		}
		if s.compilers == nil {
			s.compilers = map[finding.Release]*scopedCompiler{}
		}
		s.compilers[r] = &scopedCompiler{CompositedCompiler: compiler}
	}
	c := s.compilers[r]
	for ; c.declared < len(s.variables); c.declared++ {
		c.CompileAndStoreVariable(s.variables[c.declared], s.options(true), environment.StoredExpressions)
	}
	return c, nil
}

func (s *celScope) variable(name string, v value) {
	s.expression(v, anyResult)
	s.variables = append(s.variables, &celSource{name: name, text: v.Str()})
}

func (s *celScope) expression(v value, want result) {
	if !hasExpression(v) {
		return
	}
	source := &celSource{text: strings.TrimSpace(v.Str()), result: want}
	failure := expression.Check(source.text, v.ReportedIn(), func(r finding.Release) error {
		compiler, err := s.compiler(r)
		if err != nil {
			return err
		}
		if result := compiler.CompileCELExpression(source, s.options(want != message), environment.NewExpressions); result.Error != nil {
			return result.Error
		}
		return nil
	})
	switch {
	case failure == nil:
	case failure.Needs != 0:
		v.NeedsRelease(failure.Needs, failure.Reason)
	default:
		v.Only(failure.In).Report(rule.InvalidExpression, "does not compile: %s", failure.Reason)
	}
}

func hasExpression(v value) bool {
	if required(v) && v.Readable() && strings.TrimSpace(v.Str()) == "" {
		v.Report(rule.MissingField, "must not be blank")
	}
	return strings.TrimSpace(v.Str()) != ""
}

// celSyntax is for the expressions whose variables only the server's own code declares.
func celSyntax(v value) {
	if !hasExpression(v) {
		return
	}
	if _, issues := baseEnvironment().StoredExpressionsEnv().Parse(v.Str()); issues.Err() != nil {
		v.Report(rule.InvalidExpression, "does not parse: %s", expression.FirstLine(issues.Err().Error()))
	}
}

var deviceEnvironment, namedEnvironment = environmentWith("device"), environmentWith("attributes")

func environmentWith(variable string) func() (*cel.Env, error) {
	return sync.OnceValues(func() (*cel.Env, error) {
		return baseEnvironment().StoredExpressionsEnv().Extend(cel.Variable(variable, cel.DynType), ext.Bindings())
	})
}

// selectorExpression checks a device selector, but not the type of the device, which only the server's own code declares.
func selectorExpression(v value, within func() (*cel.Env, error)) {
	env, err := within()
	if err != nil || !hasExpression(v) {
		return
	}
	program, issues := env.Compile(v.Str())
	if issues.Err() != nil && !strings.Contains(issues.Err().Error(), "'includes'") { // A function of that type.
		v.Report(rule.InvalidExpression, "does not compile: %s", expression.FirstLine(issues.Err().Error()))
	} else if issues.Err() == nil && !program.OutputType().IsAssignableType(cel.BoolType) {
		v.Report(rule.InvalidExpression, "must give a boolean, not %s", program.OutputType())
	}
}

func isCELIdentifier(name string) bool {
	parsed, issues := baseEnvironment().StoredExpressionsEnv().Parse(name)
	return issues.Err() == nil && parsed.NativeRep().Expr().AsIdent() == name && !strings.HasPrefix(name, ".")
}
