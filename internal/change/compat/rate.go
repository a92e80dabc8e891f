package compat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/openapi"
)

// Rating is a verdict without its witness and its place.
type Rating struct {
	Impact          diff.Impact
	Reason, Message string
}

// Rater rates the changes between many pairs of one CRD's releases. It is for one goroutine.
type Rater struct {
	pair    Comparison
	applied map[*openapi.Kind]application
	proven  map[tightening]witness.Result
	failed  map[witness.Place]witness.Result
}

// NewRater has rated nothing yet.
func NewRater() *Rater {
	r := &Rater{applied: map[*openapi.Kind]application{}, proven: map[tightening]witness.Result{}, failed: map[witness.Place]witness.Result{}}
	r.pair.validators.AnyWitness = true
	return r
}

// tightening is one change to fields of one name, wherever they are.
type tightening struct {
	name, keyword, before, after, message string
}

// Trial keeps the slow part of a rating, so that it is done once for a change that many pairs of releases have.
type Trial struct {
	// Trusting takes a change to be breaking once a witness has shown the same of a field of that name. Nor does it search
	// again where the same change between the same two forms of a field had no witness, since a search that fails uses up its whole budget.
	Trusting bool

	rule     *ruling
	searched bool
	found    witness.Result
	unusable error
}

// Rate gives a change between two documents the impact that [Comparison.Verdicts] does.
func (r *Rater) Rate(ctx context.Context, before, after *openapi.Document, c diff.Change, trial *Trial) Rating {
	r.pair.Before, r.pair.After = before, after
	var ruled ruling
	switch {
	case c.Type != diff.Rule:
		ruled = r.pair.rule(c)
	case trial.rule == nil:
		trial.rule = new(ofField(c))
		fallthrough
	default:
		ruled = whereUnserved(c, *trial.rule)
	}
	// No witness changes what is said of a field that is pruned.
	if ruled.wantsWitness(c) && (c.Type != diff.Removed || ruled.impact != diff.Breaking) {
		if !trial.searched {
			r.search(ctx, c, trial)
		}
		ruled = ruled.settled(c, trial.found, trial.unusable)
	}
	return Rating{ruled.impact, ruled.reason, cmp.Or(ruled.message, c.Message)}
}

func (r *Rater) search(ctx context.Context, c diff.Change, trial *Trial) {
	trial.searched = true
	key := tightening{c.Path[strings.LastIndexByte(c.Path, '.')+1:], c.Keyword, c.Before, c.After, c.Message}
	if proof, known := r.proven[key]; known && trial.Trusting {
		trial.found = proof
		return
	}
	exact := r.pair.validators.PlaceOf(c)
	if failure, known := r.failed[exact]; known && trial.Trusting {
		trial.found = failure
		return
	}
	c.Steps = slices.Clone(c.Steps)
	trial.found, trial.unusable = r.pair.validators.Find(ctx, c)
	if trial.found.Object != nil {
		r.proven[key] = trial.found
	} else if trial.unusable == nil {
		r.failed[exact] = trial.found
	}
}

// Install is the verdicts that [Comparison.Install] adds, when no releases are named, for CRDs that have changed.
func (r *Rater) Install(ctx context.Context, before, after *openapi.Document, checker *check.Checker) (verdicts []diff.Verdict, err error) {
	r.pair.Before, r.pair.After = before, after
	for _, in := range r.pair.installations(func(string, string) bool { return true }, true, nil) {
		now, err := r.apply(ctx, checker, in.after)
		if err == nil {
			err = in.judge(0, now, func() (application, error) { return r.apply(ctx, checker, in.before) })
		}
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, in.verdicts...)
	}
	return verdicts, nil
}

func (r *Rater) apply(ctx context.Context, checker *check.Checker, k *openapi.Kind) (_ application, err error) {
	if _, known := r.applied[k]; !known {
		r.applied[k], err = apply(ctx, checker, k)
	}
	return r.applied[k], err
}
