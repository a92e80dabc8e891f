package builtin

import (
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubelore/kubelore/check/internal/rule"
)

// baseEnvironment has every function that the linked library knows, so what compiles in any release compiles here.
var baseEnvironment = sync.OnceValue(func() *environment.EnvSet {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
})

var plainCompiler = sync.OnceValue(func() admissioncel.Compiler { return admissioncel.NewCompiler(baseEnvironment()) })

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
	params   bool
	composed bool // variables are in reach
	compiler *admissioncel.CompositedCompiler
}

func (s *celScope) variable(name string, v value) {
	if s.compiler == nil {
		var err error
		s.compiler, err = admissioncel.NewCompositedCompiler(baseEnvironment())
		if err != nil {
			v.Report(rule.InvalidExpression, "could not be checked: %v", err)
			return
		}
	}
	if hasExpression(v) {
		options := admissioncel.OptionalVariableDeclarations{HasParams: s.params, HasAuthorizer: true}
		source := &celSource{name: name, text: v.Str()}
		compiled(v, s.compiler.CompileAndStoreVariable(source, options, environment.StoredExpressions))
	}
}

func (s *celScope) expression(v value, want result) {
	if !hasExpression(v) {
		return
	}
	compiler := plainCompiler()
	if s.composed && s.compiler != nil {
		compiler = s.compiler
	}
	options := admissioncel.OptionalVariableDeclarations{HasParams: s.params, HasAuthorizer: want != message}
	source := &celSource{text: strings.TrimSpace(v.Str()), result: want}
	compiled(v, compiler.CompileCELExpression(source, options, environment.StoredExpressions))
}

func hasExpression(v value) bool {
	if required(v) && v.Readable() && strings.TrimSpace(v.Str()) == "" {
		v.Report(rule.MissingField, "must not be blank")
	}
	return strings.TrimSpace(v.Str()) != ""
}

func compiled(v value, result admissioncel.CompilationResult) {
	if result.Error != nil {
		v.Report(rule.InvalidExpression, "does not compile: %s", firstLine(result.Error.Detail))
		return
	}
	celFunctions(v)
}

// celSyntax is for the expressions whose variables only the server's own code declares.
func celSyntax(v value) {
	if !hasExpression(v) {
		return
	}
	if _, issues := baseEnvironment().StoredExpressionsEnv().Parse(v.Str()); issues.Err() != nil {
		v.Report(rule.InvalidExpression, "does not parse: %s", firstLine(issues.Err().Error()))
	}
}

var deviceEnvironment = sync.OnceValues(func() (*cel.Env, error) {
	return baseEnvironment().StoredExpressionsEnv().Extend(cel.Variable("device", cel.DynType), ext.Bindings())
})

// deviceExpression checks a device selector, but not the type of the device, which only the server's own code declares.
func deviceExpression(v value) {
	env, err := deviceEnvironment()
	if err != nil || !hasExpression(v) {
		return
	}
	program, issues := env.Compile(v.Str())
	if issues.Err() != nil && !strings.Contains(issues.Err().Error(), "'includes'") { // A function of that type.
		v.Report(rule.InvalidExpression, "does not compile: %s", firstLine(issues.Err().Error()))
	} else if issues.Err() == nil && !program.OutputType().IsAssignableType(cel.BoolType) {
		v.Report(rule.InvalidExpression, "must give a boolean, not %s", program.OutputType())
	}
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if _, rest, ok := strings.Cut(line, "ERROR: <input>:"); ok {
		return rest
	}
	return line
}

func isCELIdentifier(name string) bool {
	parsed, issues := baseEnvironment().StoredExpressionsEnv().Parse(name)
	return issues.Err() == nil && parsed.NativeRep().Expr().AsIdent() == name && !strings.HasPrefix(name, ".")
}
