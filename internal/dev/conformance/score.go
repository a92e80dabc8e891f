package conformance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Tally counts verdicts, one for each object and release.
type Tally struct {
	Verdicts    int
	Refused     int // by the server
	Misses      int // the server refused, and check did not
	FalseAlarms int // check refused, and the server did not
	Drops       int // the server dropped a field
	MissedDrops int // and check called the object supported
	FalseDrops  int // check said that a field is dropped, and none was
}

// Agreement is the share of verdicts on which check and the server agree.
func (t Tally) Agreement() float64 {
	return 1 - float64(t.Misses+t.FalseAlarms)/float64(max(1, t.Verdicts))
}

// FalseAlarmRate is the share of accepted objects that check refused.
func (t Tally) FalseAlarmRate() float64 {
	return float64(t.FalseAlarms) / float64(max(1, t.Verdicts-t.Refused))
}

// Score is the outcome of comparing.
type Score struct {
	BuiltIn     map[finding.Release]*Tally
	Custom      Tally
	Differences []Difference
}

// Difference is one way in which check and the servers disagree about one object.
type Difference struct {
	What, Kind, Edit string
	Releases         finding.Releases
	Reason           string // the server's or check's, whichever found fault
}

func (d Difference) String() string {
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%s", d.What, d.Releases, d.Kind, d.Edit, d.Reason)
}

// Compare checks each record's object alone, as a server was sent it.
func Compare(ctx context.Context, records []Record, crds *openapi.Document) (*Score, error) {
	return compare(ctx, records, check.Options{CRDs: crds})
}

func compare(ctx context.Context, records []Record, options check.Options) (*Score, error) {
	options.Targets = catalog.Embedded().All
	checker, err := check.New(options)
	if err != nil {
		return nil, err
	}
	score := &Score{BuiltIn: map[finding.Release]*Tally{}}
	for _, record := range records {
		result, err := checker.Check(ctx, check.Bytes("object", record.Object))
		if err != nil {
			return nil, err
		}
		score.add(record, result)
	}
	return score, nil
}

func (s *Score) add(record Record, result *finding.Result) {
	var object finding.Object // No release accepts what check skips, such as kustomize's own kinds.
	if len(result.Objects) > 0 {
		object = result.Objects[0]
	}
	var accepted, supported finding.Releases
	if object.Accepted != nil {
		accepted, supported = *object.Accepted, *object.Supported
	}
	from := len(s.Differences)
	for _, r := range slices.Sorted(maps.Keys(record.Verdicts)) {
		tally := &s.Custom
		if catalog.Embedded().API(object.APIVersion, object.Kind) != nil {
			if s.BuiltIn[r] == nil {
				s.BuiltIn[r] = &Tally{}
			}
			tally = s.BuiltIn[r]
		}
		what, reason := tally.count(record.Verdicts[r], accepted.Has(r), supported.Has(r))
		if what == "" {
			continue
		}
		if i := slices.IndexFunc(s.Differences[from:], func(d Difference) bool { return d.What == what }); i >= 0 {
			s.Differences[from+i].Releases |= r.Set()
			continue
		}
		for _, f := range result.Findings {
			if reason == "" && f.Severity == finding.Error && f.Releases.Has(r) {
				reason = f.Message
			}
		}
		s.Differences = append(s.Differences, Difference{what, object.APIVersion + " " + object.Kind, record.Edit, r.Set(), strings.ReplaceAll(reason, "\n", " ")})
	}
}

// count returns the kind of difference, if there is one, with the server's reason.
func (t *Tally) count(answer Answer, accepted, supported bool) (what, reason string) {
	t.Verdicts++
	if answer.Verdict != "accepted" {
		t.Refused++
		if accepted {
			t.Misses++
			return "miss", answer.Verdict + ": " + answer.Message
		}
		return "", ""
	}
	if len(answer.Dropped) > 0 {
		t.Drops++
	}
	switch {
	case !accepted:
		t.FalseAlarms++
		return "false alarm", ""
	case len(answer.Dropped) > 0 && supported:
		t.MissedDrops++
		return "missed drop", strings.Join(answer.Dropped, " ")
	case len(answer.Dropped) == 0 && !supported:
		t.FalseDrops++
		return "false drop", ""
	}
	return "", ""
}

// Total adds up the built-in kinds over all releases.
func (s *Score) Total() (total Tally) {
	for _, t := range s.BuiltIn {
		total = Tally{
			total.Verdicts + t.Verdicts, total.Refused + t.Refused, total.Misses + t.Misses, total.FalseAlarms + t.FalseAlarms,
			total.Drops + t.Drops, total.MissedDrops + t.MissedDrops, total.FalseDrops + t.FalseDrops,
		}
	}
	return total
}
