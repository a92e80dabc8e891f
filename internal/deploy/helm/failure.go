package helm

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
)

// loadFailure says why a part could not be loaded.
func (r *renderer) loadFailure(p *part) *object.Failure {
	e := p.err
	place, err := r.placeOf(nil, nil), e.err
	switch {
	case p.standIn != nil:
		place = *p.standIn
	case e.file != "":
		place = e.start(r.options.Files, e.file)
		place.Line = max(e.line, 1)
	case r.options.Files.Exists(e.dir):
		place = r.home()
	}
	if e.data != nil {
		r.valueTexts = append(r.valueTexts, e.data)
		err = r.helmError(err.Error())
	}
	return object.Failed(place, err)
}

// classify sorts the error of a run of the engine by its cause. A gap is a failure that something not known explains,
// and that spoils one template only. The failure is nil if that gap has been reported already.
func (r *renderer) classify(ctx context.Context, s scenario, run execution) (failure *object.Failure, isGap bool) {
	text := run.err.Error()
	if _, isLimit := errors.AsType[*object.LimitError](run.err); isLimit {
		return object.Failed(r.home(), run.err), false
	}
	isSyntax := strings.HasPrefix(text, "parse error") || strings.Contains(text, "wrong number of args for")
	if !isSyntax && r.missingChartExplains(ctx, s, run) {
		return nil, true
	}
	place, err := r.placeOfError(run), r.helmError(r.complaint(run))
	if isSyntax || isUndefinedTemplate(text) {
		return object.Failed(place, err), false
	}
	if reason := r.unknownCause(ctx, s, run); reason != "" {
		return object.CannotKnow(place, "%s: %w", reason, err), true
	}
	if r.hasNoValues() && r.lacksValue(run) {
		return object.Needs(place, object.Values, "%w", err), false
	}
	failure = object.Failed(place, err)
	failure.LacksValue = r.lacksValue(run)
	return failure, false
}

func isUndefinedTemplate(text string) bool {
	return strings.Contains(text, "no template \"") || strings.Contains(text, "\" not defined")
}

// hasNoValues reports whether the chart is rendered by itself. It may well insist on values that nobody has given it.
func (r *renderer) hasNoValues() bool { return r.By == nil && len(r.Values)+len(r.Set) == 0 }

// lacksValue reports whether a run failed because a value is not set, rather than because a value is wrong.
func (r *renderer) lacksValue(run execution) bool {
	if run.refusal == nil {
		return regexp.MustCompile(`at <[^>]*\.Values\b[^>]*>:\s+(nil pointer|invalid value|error calling index: index of (untyped )?nil|wrong type for value; expected \w+; got interface)`).MatchString(run.err.Error())
	}
	positions := r.positions(run.err.Error())
	if run.refusal.isRequired || len(positions) == 0 {
		return run.refusal.isRequired
	}
	innermost := positions[len(positions)-1]
	branch := regexp.MustCompile(`\{\{-?\s*(if|else)\b[^}]*`)
	lines := innermost.lines()
	branches := branch.FindAllString(strings.Join(lines[:min(innermost.line, len(lines))], "\n"), -1)
	testsForAbsence := regexp.MustCompile(`\bnot\b|\bempty\b|""|else\W*$`)
	return len(branches) > 0 && testsForAbsence.MatchString(branches[len(branches)-1])
}

// missingChartExplains reports whether the named templates or the default values of a missing dependency could mend a run.
func (r *renderer) missingChartExplains(ctx context.Context, s scenario, run execution) bool {
	switch {
	case len(r.missingCharts()) == 0:
		return false
	case isUndefinedTemplate(run.err.Error()) || len(s.leftOut) > 0: // A template that was left out may have set values.
		return true
	case run.refusal == nil:
		return r.mayLackDefaults()
	}
	other, lacksDefaults := r.withMissingDefaults(s)
	return lacksDefaults && r.getsFurther(ctx, other, run)
}

// unknownCause says what no file can tell and could mend a run, or gives "".
func (r *renderer) unknownCause(ctx context.Context, s scenario, run execution) string {
	if r.Incomplete {
		return "some of its values are not known"
	}
	if run.usedLookup {
		inCluster := s
		inCluster.found = r.foundEntries(nil)
		isAtLookup := slices.ContainsFunc(r.positions(run.err.Error()), func(p position) bool { return readsLookup(p.lines(), p.line) })
		if isAtLookup && run.refusal == nil || r.getsFurther(ctx, inCluster, run) {
			return "it looks up an object in the cluster"
		}
	}
	withOperators := s
	withOperators.moreAPIs = r.questions.customAPIs(r.servedAPIs(s.release))
	if len(withOperators.moreAPIs) > 0 && r.getsFurther(ctx, withOperators, run) {
		return "it needs an API that the cluster may serve"
	}
	if r.hasUnknowns() && r.unknownValueExplains(ctx, s, run) {
		return "a variable in its values is not known"
	}
	return ""
}

// unknownValueExplains tries the chart with its own defaults in place of the unknown values, and then with a number.
func (r *renderer) unknownValueExplains(ctx context.Context, s scenario, run execution) bool {
	if run.refusal != nil && object.IsUnknown(run.refusal.message) {
		return true
	}
	unknown := regexp.MustCompile(`\$\{[^}]*\}`)
	for _, replace := range []func(string) any{
		func(string) any { return nil },
		func(text string) any {
			if text = unknown.ReplaceAllString(text, "1"); text == "1" {
				return 1.0
			}
			return text
		},
	} {
		other := s
		other.values, _ = replaceUnknowns(s.values, replace).(valueMap)
		if r.getsFurther(ctx, other, run) {
			return true
		}
	}
	return false
}

// replaceUnknowns copies values, with another value for each string that is not known. For nil, a map's entry is left out.
func replaceUnknowns(value any, replace func(string) any) any {
	switch value := value.(type) {
	case string:
		if object.IsUnknown(value) {
			return replace(value)
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = replaceUnknowns(item, replace)
		}
		return items
	case valueMap:
		entries := valueMap{}
		for key, entry := range value {
			if replaced := replaceUnknowns(entry, replace); replaced != nil || entry == nil {
				entries[key] = replaced
			}
		}
		return entries
	}
	return value
}

// getsFurther reports whether the chart gets past the failure of a run in another scenario.
func (r *renderer) getsFurther(ctx context.Context, other scenario, run execution) bool {
	again := r.execute(ctx, other)
	return again.err == nil || again.err.Error() != run.err.Error() && again.steps >= run.steps
}

// complaint is Helm's error, without the guards.
func (r *renderer) complaint(run execution) string {
	text := run.err.Error()
	positions := r.positions(text)
	if run.refusal != nil && len(positions) > 0 {
		return fmt.Sprintf("execution error at (%s): %s", positions[len(positions)-1], run.refusal.message)
	}
	for _, p := range slices.Backward(positions) {
		text = text[:p.from] + p.String() + text[p.to:]
	}
	return unguardedMessage(text)
}
