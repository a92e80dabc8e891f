package conformance

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// CompareUpdates checks each new object against its old one, in each way for which there is a verdict.
// Custom resources count among the built-in kinds, by their release.
func CompareUpdates(ctx context.Context, updates []Update, crds *openapi.Document) (*Score, error) {
	score := &Score{BuiltIn: map[finding.Release]*Tally{}}
	for _, u := range updates {
		for _, way := range []string{serverSide, clientSide} {
			var targets finding.Releases
			for r, answers := range u.Verdicts {
				if answers[way].Verdict != "" {
					targets |= r.Set()
				}
			}
			if targets == 0 {
				continue
			}
			checker, err := check.New(check.Options{
				Targets: targets, CRDs: crds, Apply: check.Way(way), Against: []check.Input{check.Bytes("old", u.Old)},
			})
			if err != nil {
				return nil, err
			}
			result, err := checker.Check(ctx, check.Bytes("new", u.New))
			if err != nil {
				return nil, err
			}
			score.addUpdate(u, way, result)
		}
	}
	return score, nil
}

// AgainstStored gives each verdict an update of its own, whose old object is the server's, as with --against cluster.
func AgainstStored(updates []Update) (live []Update) {
	for _, u := range updates {
		for _, r := range slices.Sorted(maps.Keys(u.Verdicts)) {
			for _, way := range []string{serverSide, clientSide} {
				if answer := u.Verdicts[r][way]; answer.Stored != nil {
					live = append(live, Update{Edit: u.Edit, Old: answer.Stored, New: answer.Sent})
					live[len(live)-1].add(r, way, answer)
				}
			}
		}
	}
	return live
}

func (s *Score) addUpdate(u Update, way string, result *finding.Result) {
	for _, r := range slices.Sorted(maps.Keys(u.Verdicts)) {
		answer, ok := u.Verdicts[r][way]
		if !ok {
			continue
		}
		if s.BuiltIn[r] == nil {
			s.BuiltIn[r] = &Tally{}
		}
		i := slices.IndexFunc(result.Findings, func(f finding.Finding) bool {
			// A field that is dropped is an error to us, and no refusal.
			return f.Severity == finding.Error && f.Releases.Has(r) && f.Rule != "field-dropped"
		})
		answer.Dropped = nil
		what, reason := s.BuiltIn[r].count(answer, i < 0, true)
		if i >= 0 {
			reason = result.Findings[i].Message
		}
		if what != "" {
			s.Differences = append(s.Differences, Difference{
				what, parse(u.New).Get("kind").Str() + " " + way, u.Edit, r.Set(), strings.ReplaceAll(reason, "\n", " "),
			})
		}
	}
}
