package upgrade

import (
	"fmt"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// event is an impact at the release that brings it.
type event struct {
	on *track
	at string
	finding.Impact
}

// events finds the releases on the way at which the findings of one object begin or end.
func (t *track) events(findings []finding.Finding) (events []event) {
	if len(findings) == 0 {
		return nil
	}
	type cause struct {
		rule, path string
		severity   finding.Severity
	}
	same := map[cause]operators.Versions{} // One cause may be worded differently from release to release.
	faulty := map[string]operators.Versions{}
	for _, f := range findings {
		key := cause{f.Rule, f.Field, f.Severity}
		same[key] = same[key].Or(t.affected(f))
		if isError(f) {
			faulty[f.Field] = faulty[f.Field].Or(t.affected(f))
		}
	}
	ahead := t.way.After(t.from())
	// An operator's releases may be skipped, so an error blocks only if the object stays broken from there on.
	unavoidable := ahead
	if t.series != nil {
		unavoidable = ahead.After(t.way.Without(t.where(findings, isError)).Newest())
	}
	for _, f := range findings {
		in := t.affected(f)
		begins := in.Without(same[cause{f.Rule, f.Field, f.Severity}].Following()).And(ahead)
		if f.Field != ".apiVersion" { // What starts only because the API arrives is no news.
			begins = begins.Without(faulty[".apiVersion"].Following())
		}
		add := func(at, change string, blocks bool, f finding.Finding) {
			events = append(events, event{t, at, finding.Impact{Change: change, Blocks: blocks, Finding: f}})
		}
		switch blocking := begins.And(unavoidable); {
		case begins.Empty():
		case isError(f) && !blocking.Empty():
			add(blocking.Oldest(), breakage(f.Cause), true, f)
		case isError(f) && !in.Has(t.from()):
			add(begins.Oldest(), finding.ChangePassing, false, asWarning(f, f.Message, "Only in "+t.name(in.String())+": skip those releases."))
		case isError(f):
		case f.Cause == finding.NewBehavior:
			add(begins.Oldest(), finding.ChangeNewBehavior, false, f)
		case f.Cause == finding.Deprecated || breakage(f.Cause) != finding.ChangeTightened:
			add(begins.Oldest(), finding.ChangeDeprecated, false, f)
		}
		if t.series == nil && ahead.Has(f.Ends.String()) {
			add(f.Ends.String(), finding.ChangeStopsWorking, true, f)
		}
		if f.Cause != finding.FieldDropped && f.Cause != finding.FieldTooNew {
			continue
		}
		if kept := in.Following().Without(in).Without(faulty[f.Field]).Without(faulty[".apiVersion"]).And(ahead); !kept.Empty() {
			message := fmt.Sprintf("%s was not kept before, and takes effect in %s", f.Path.Name(), t.name(kept.Oldest()))
			add(kept.Oldest(), finding.ChangeTakesEffect, false, asWarning(f, message, "Make sure that you still want it."))
		}
	}
	return events
}

func asWarning(f finding.Finding, message, help string) finding.Finding {
	f.Severity, f.Message, f.Help = finding.Warning, message, help
	return f
}

// breakage is the kind of change that a cause is.
func breakage(cause finding.Cause) string {
	switch cause {
	case finding.APIGone:
		return finding.ChangeAPIRemoved
	case finding.FieldRemoved, finding.FieldDropped:
		return finding.ChangeFieldRemoved
	case finding.NewBehavior:
		return finding.ChangeStopsWorking
	}
	return finding.ChangeTightened
}

// firstBlocking is the first release of a track at which an event blocks, or "".
func firstBlocking(events []event, on *track) (first string) {
	for _, e := range events {
		if e.Blocks && e.on == on && (first == "" || operators.CompareVersions(e.at, first) < 0) {
			first = e.at
		}
	}
	return first
}
