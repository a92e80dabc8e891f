// Package compat judges the changes between two sets of kinds by the objects that each side accepts.
package compat

import (
	"cmp"
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/change/compat/witness"
	"github.com/kubelore/kubelore/internal/schema/embedded"
	"github.com/kubelore/kubelore/openapi"
)

// Comparison is two versions of a schema, whose changes it judges.
type Comparison struct {
	Before, After *openapi.Document

	validators  witness.Validators
	differences sync.Map // from two versions of a kind to the result of between
}

// ruling is what the schemas alone say of a change.
type ruling struct {
	impact  diff.Impact
	reason  string
	hurts   []diff.Party
	proof   string // the reason once a witness has settled a suspicion
	message string // in place of the change's own, where that would mislead
	lost    []string
	loss    *diff.Change // between two versions; its witness is the ruling's
	search  bool         // a witness would make it, or show it to be, breaking
}

func compatible(reason string) ruling { return ruling{impact: diff.Compatible, reason: reason} }

func review(reason string, hurts ...diff.Party) ruling {
	return ruling{impact: diff.Review, reason: reason, hurts: hurts}
}

func breaking(reason string, hurts ...diff.Party) ruling {
	return ruling{impact: diff.Breaking, reason: reason, hurts: hurts}
}

// tighter is a change that by its own keyword refuses values which were allowed.
func tighter() ruling {
	return ruling{impact: diff.Breaking, hurts: []diff.Party{diff.Writers, diff.StoredData}, search: true}
}

// suspect is a change that only a witness can show to be breaking.
func suspect(reason string) ruling {
	return ruling{impact: diff.Review, reason: reason, hurts: []diff.Party{diff.Writers, diff.StoredData}, search: true}
}

func everyone() []diff.Party { return []diff.Party{diff.Writers, diff.Readers, diff.StoredData} }

// maxWitnesses is how often one version proves one break. A few YAML aliases can repeat it at any number of places.
const maxWitnesses = 500

// Verdicts gives each change its impact, and a witness where one can be found.
func (pair *Comparison) Verdicts(ctx context.Context, changes []diff.Change) ([]diff.Verdict, error) {
	verdicts := make([]diff.Verdict, len(changes))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	repeats := map[[3]string]int{}
	for i, c := range changes {
		same := [3]string{c.APIVersion, c.Kind, c.Message}
		repeats[same]++
		proven := repeats[same] > maxWitnesses
		group.Go(func() (err error) {
			verdicts[i], err = pair.verdict(ctx, c, proven)
			return err
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	tracer := embedded.Tracer{}
	for i, c := range changes {
		if known := tracer.Follows(c); known != (embedded.Type{}) {
			verdicts[i].Embedded = known.String()
		}
	}
	return verdicts, nil
}

func (pair *Comparison) verdict(ctx context.Context, c diff.Change, proven bool) (diff.Verdict, error) {
	if err := ctx.Err(); err != nil {
		return diff.Verdict{}, err
	}
	r := pair.rule(c)
	var found witness.Result
	if r.wantsWitness(c) && (!proven || r.impact != diff.Breaking) {
		var unusable error
		found, unusable = pair.validators.Find(ctx, c)
		r = r.settled(c, found, unusable)
		if unusable != nil {
			found = witness.Result{}
		}
	}
	v := diff.Verdict{Change: c, Impact: r.impact, Reason: r.reason, Hurts: r.hurts, Lost: r.lost}
	v.Message = cmp.Or(r.message, v.Message)
	v.File, v.Line = pair.position(c)
	v.Unserved = len(c.Steps) > 0 && IsUnserved(c.NewKind)
	if r.loss != nil {
		return pair.withLoss(ctx, v, *r.loss)
	}
	var err error
	if found.Object != nil {
		v.Outcome = found.Outcome
		v.Witness, err = json.Marshal(found.Object)
	}
	return v, err
}

// IsUnserved reports whether a CRD neither serves nor stores a version.
func IsUnserved(k *openapi.Kind) bool { return k.Custom() && !k.Served() && !k.Storage() }

func (pair *Comparison) rule(c diff.Change) ruling {
	if len(c.Steps) == 0 {
		return pair.ofKind(c)
	}
	if c.NewKind.IsValues() {
		return ofChartValue(c)
	}
	return pair.whereStored(c, whereUnserved(c, ofField(c)))
}

func (r ruling) wantsWitness(c diff.Change) bool {
	return r.search && r.loss == nil && c.OldKind.Custom() && c.NewKind.Custom()
}

// settled is the ruling after a search for a witness.
func (r ruling) settled(c diff.Change, found witness.Result, unusable error) ruling {
	switch {
	case unusable != nil:
		r.reason = "No object could be tried: " + unusable.Error()
	case found.Object != nil:
		if r.impact != diff.Breaking {
			r.impact, r.reason, r.hurts = diff.Breaking, r.proof, tighter().hurts
		}
	case found.RefusedBefore && c.Type != diff.Removed:
		r.impact, r.reason = diff.Review, "The old schema already refused every object that was tried against this, but there may be others."
	}
	return r
}

// withLoss adds an object that loses a field on its way into storage.
func (pair *Comparison) withLoss(ctx context.Context, v diff.Verdict, loss diff.Change) (_ diff.Verdict, err error) {
	if found, _ := pair.validators.Find(ctx, loss); found.Object != nil { // The loss is certain without one.
		v.Outcome = loss.Path + " is lost when it is stored as " + loss.NewKind.Version()
		v.Witness, err = json.Marshal(found.Object)
	}
	return v, err
}

// whereUnserved allows for a version that nobody could write: only objects stored in it long ago can lose anything.
func whereUnserved(c diff.Change, r ruling) ruling {
	switch {
	case r.impact == diff.Compatible || !c.OldKind.Custom() || c.OldKind.Served() || c.OldKind.Storage():
		return r
	case slices.Contains(r.hurts, diff.Readers):
		return review("This version was not served, but objects may still be stored in it.", diff.StoredData)
	}
	return compatible("This version was not served, so it accepted nothing.")
}

// position is the change's line in the new CRD, or that of the nearest thing around it that is still there.
func (pair *Comparison) position(c diff.Change) (file string, line int) {
	kind := cmp.Or(c.NewKind, sibling(pair.After, c.OldKind, func(*openapi.Kind) bool { return true }), c.OldKind)
	for _, step := range c.Steps {
		if step.New != nil {
			line = cmp.Or(step.New.Line(), line)
		}
	}
	return kind.File(), cmp.Or(line, kind.Line())
}

// sibling finds a version of the same kind in a document, or returns nil.
func sibling(doc *openapi.Document, of *openapi.Kind, wanted func(*openapi.Kind) bool) *openapi.Kind {
	for k := range doc.Kinds() {
		if of != nil && k.Group() == of.Group() && k.Name() == of.Name() && wanted(k) {
			return k
		}
	}
	return nil
}
