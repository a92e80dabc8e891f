package conformance

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/openapi"
)

// ConstraintScore is how the catalog's constraints compare with an operator's real CRDs, on edits of valid objects.
type ConstraintScore struct {
	Seeds int // the valid objects that were edited

	Refused int      // the distinct edits that only a CEL rule refuses
	Missed  []string // those of them that the catalog takes

	Taken       int      // the distinct edits that the real CRDs take
	FalseAlarms []string // those of them that the catalog refuses
}

// CompareConstraints edits the objects that the real CRDs take, and judges each edit by those and by a pin to their release.
// The real CRDs are run by the API server's own libraries. What a webhook refuses counts on neither side.
func CompareConstraints(ctx context.Context, pin string, crds *openapi.Document, objects []json.RawMessage, seed uint64, edits int) (*ConstraintScore, error) {
	known, err := check.NewOperators(pin)
	if err != nil {
		return nil, err
	}
	byCatalog, err := check.New(check.Options{Operators: known})
	if err != nil {
		return nil, err
	}
	byCRDs, err := check.New(check.Options{CRDs: crds})
	if err != nil {
		return nil, err
	}
	var seeds []json.RawMessage
	for _, object := range objects {
		var head struct{ APIVersion, Kind string }
		if json.Unmarshal(object, &head) != nil || crds.Kind(head.APIVersion, head.Kind) == nil {
			continue
		}
		refusing, err := refusingRules(ctx, byCRDs, object)
		if err != nil {
			return nil, err
		}
		if refusing == nil {
			seeds = append(seeds, object)
		}
	}
	mutator, err := NewMutator(seed, seeds, crds)
	if err != nil {
		return nil, err
	}
	score, seen := &ConstraintScore{Seeds: len(seeds)}, map[string]bool{}
	for range edits {
		record := mutator.Next()
		if seen[string(record.Object)] {
			continue
		}
		seen[string(record.Object)] = true
		if err := score.add(ctx, record, byCRDs, byCatalog); err != nil {
			return nil, err
		}
	}
	return score, nil
}

func (s *ConstraintScore) add(ctx context.Context, record Record, byCRDs, byCatalog *check.Checker) error {
	want, err := refusingRules(ctx, byCRDs, record.Object)
	if err != nil || slices.ContainsFunc(want, func(id string) bool { return id != finding.RuleCustomRule }) {
		return err
	}
	got, err := refusingRules(ctx, byCatalog, record.Object)
	if want == nil {
		s.Taken++
	} else {
		s.Refused++
	}
	switch {
	case want != nil && got == nil:
		s.Missed = append(s.Missed, record.Edit)
	case want == nil && got != nil:
		s.FalseAlarms = append(s.FalseAlarms, record.Edit)
	}
	return err
}

// refusingRules lists the rules of an object's errors, apart from those that stand for a webhook.
func refusingRules(ctx context.Context, checker *check.Checker, object []byte) (ids []string, err error) {
	result, err := checker.Check(ctx, check.Bytes("object", object))
	if err != nil {
		return nil, err
	}
	for _, f := range result.Findings {
		if f.Severity == finding.Error && f.Rule != finding.RuleOperatorRule {
			ids = append(ids, f.Rule)
		}
	}
	return ids, nil
}
