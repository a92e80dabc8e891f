// Package expression says which releases take a CEL expression: whether it compiles there, and what they estimate it to cost.
package expression

import (
	"errors"
	"fmt"
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/google/cel-go/common/ast"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/since"
)

// Environment has, for new expressions, the functions and options of a release. A server allows
// only those of the release before it, so that a cluster can be rolled back.
func Environment(r finding.Release) *environment.EnvSet {
	return environment.MustBaseEnvSet(version.MajorMinor(1, uint(max(r-1, since.CELAuthorizer))))
}

// Newest is the first release that has everything in the linked library.
func Newest() finding.Release { return since.CELIncludes.First() }

// Failure is why some releases refuse an expression.
type Failure struct {
	In     finding.Releases
	Reason string
	Needs  finding.Release // the first release that takes it, if the others are too old
}

// Check finds the releases, among some, in which compile fails. It tries [Newest] first. It takes the outcome
// to change at most once over time, so that most expressions are compiled twice.
func Check(text string, in finding.Releases, compile func(finding.Release) error) *Failure {
	if in == 0 {
		return nil
	}
	oldest, newest := in.Oldest(), max(in.Newest(), Newest())
	errs := map[finding.Release]error{}
	try := func(r finding.Release) error {
		if _, tried := errs[r]; !tried {
			errs[r] = compile(r)
		}
		if errs[r] == nil {
			return lacks(r, text)
		}
		return errs[r]
	}
	last, first := try(newest), try(oldest)
	if (first == nil) == (last == nil) {
		if last == nil {
			return nil
		}
		return &Failure{In: in, Reason: FirstLine(last.Error())}
	}
	edge := oldest + finding.Release(sort.Search(int(newest-oldest), func(i int) bool {
		return (try(oldest+finding.Release(i)) == nil) == (last == nil)
	}))
	if last == nil {
		return &Failure{In: in & finding.Span(oldest, edge-1), Reason: lacking(try(edge - 1)), Needs: edge}
	}
	return &Failure{In: in & finding.Span(edge, newest), Reason: FirstLine(last.Error())}
}

// lacks finds what cel-go added to a library that Kubernetes had already taken, and so does not version.
func lacks(r finding.Release, text string) (err error) {
	added := map[string]since.Difference{
		"optional_type": since.CELOptionalType, "first": since.CELOptionalLists, "last": since.CELOptionalLists,
		"unwrap": since.CELOptionalLists, "unwrapOpt": since.CELOptionalLists, "matches": since.CELMatchesFunction,
	}
	if since.CELOptionalLists.In(r) || !mayBeAdded().MatchString(text) {
		return nil
	}
	parsed, issues := Environment(Newest()).NewExpressionsEnv().Parse(text)
	if issues.Err() != nil {
		return issues.Err()
	}
	ast.PreOrderVisit(parsed.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		name := e.AsCall().FunctionName()
		if e.AsIdent() == "optional_type" {
			name = e.AsIdent()
		}
		difference, ok := added[name]
		switch {
		case !ok || difference.In(r):
		case name != "matches":
			err = fmt.Errorf("undeclared reference to '%s'", name)
		case !e.AsCall().IsMemberFunction():
			err = errors.New("undeclared reference to 'matches as a function'")
		}
	}))
	return err
}

var (
	mayBeAdded = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`optional_type|(first|last|unwrap|unwrapOpt|(^|[^.])matches)\s*\(`)
	})
	undeclared = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`undeclared reference to '([^']+)'`) })
	twoLoops   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\.(all|exists|exists_one|existsOne|transform\w+)\(\s*\w+\s*,\s*\w+\s*,`)
	})
	undefined = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`undefined field '([^']+)'`) })
	mixed     = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`overload for '_[<>]=?_' applied to '\((\w+), (\w+)\)'`)
	})
)

// lacking words, from the compiler's complaint, what an expression does that a release is too old for.
func lacking(err error) string {
	text := err.Error()
	name, field, types := undeclared().FindStringSubmatch(text), undefined().FindStringSubmatch(text), mixed().FindStringSubmatch(text)
	switch {
	case strings.Contains(text, "unsupported syntax"):
		return "uses optional values"
	case name != nil && twoLoops().MatchString(text) && strings.Contains(twoLoops().FindString(text), name[1]):
		return "uses a comprehension with two variables"
	case name != nil:
		return "uses " + name[1]
	case field != nil:
		return fmt.Sprintf("names a field by the reserved word %s, and not as __%[1]s__", field[1])
	case types != nil:
		return fmt.Sprintf("compares %s with %s", types[1], types[2])
	}
	return fmt.Sprintf("uses something new (%s)", FirstLine(text))
}

// FirstLine is the first of a compiler's complaints, from its position on.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if _, rest, ok := strings.Cut(line, "ERROR: <input>:"); ok {
		return rest
	}
	return line
}
