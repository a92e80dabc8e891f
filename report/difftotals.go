package report

import (
	"fmt"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// Cause is equal for the changes that a report says once, such as those to PodSpec in every kind that holds one.
type Cause struct {
	where, message, detail, reason, accepted string
	impact, loweredFrom                      diff.Impact
	embedded                                 bool
}

// Impact is what a report counts the cause as. It is "" if the configuration accepts it.
func (c Cause) Impact() diff.Impact {
	return countedAs(diff.Verdict{Impact: c.impact, Accepted: c.accepted})
}

// Causes gives the cause of each place that some changes have. A place is a field of a kind, in all the API versions that share
// the change. The fields of a version that is not served are left out.
func Causes(changes []diff.Verdict) (causes []Cause) {
	changes, _ = withoutUnserved(diff.Result{Changes: changes})
	for _, p := range placesOf(changes) {
		causes = append(causes, causeOf(p))
	}
	return causes
}

// ImpactCounts has a count for each impact, and under "" that of the accepted changes.
type ImpactCounts map[diff.Impact]int

// String is like 1 breaking, 0 to review, 5 compatible.
func (n ImpactCounts) String() string {
	text := fmt.Sprintf("%d breaking, %d to review, ", n[diff.Breaking], n[diff.Review])
	if n[""] > 0 {
		text += fmt.Sprintf("%d accepted, ", n[""])
	}
	return text + fmt.Sprintf("%d compatible", n[diff.Compatible])
}

// Totals counts changes in two ways: each cause once, and once for each place at which it shows.
type Totals struct{ Causes, Places ImpactCounts }

// TotalsOf takes the cause of each place.
func TotalsOf(places []Cause) Totals {
	totals, seen := Totals{ImpactCounts{}, ImpactCounts{}}, map[Cause]bool{}
	for _, cause := range places {
		totals.Places[cause.Impact()]++
		if !seen[cause] {
			seen[cause] = true
			totals.Causes[cause.Impact()]++
		}
	}
	return totals
}

// String gives the places only if they are more than the causes. The site's compare.js has the same words.
func (t Totals) String() string {
	if t.Causes.String() == t.Places.String() {
		return t.Causes.String()
	}
	return t.Causes.String() + ". By place: " + t.Places.String()
}

func diffSummary(r diff.Result) string {
	if len(r.Changes)+len(r.Warnings) == 0 {
		return "no changes"
	}
	totals := TotalsOf(Causes(r.Changes))
	if len(r.Warnings) > 0 {
		return totals.String() + "; " + phrase.Count(len(foldWarnings(r.Warnings)), "warning")
	}
	return totals.String()
}
