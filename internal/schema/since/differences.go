package since

import (
	_ "embed" // for the table
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
)

//go:embed differences.tsv
var differencesTable string

// Difference names a row of differences.tsv: one way in which releases differ over CRDs, custom resources or CEL.
// A row is measured on both sides, taken from the release notes, or inferred. Its evidence is a case of the
// conformance suite, or a release note. The linked library knows the rows that have no name here.
type Difference string

// The differences that kubelore adds to the linked library.
const (
	ListTypes             Difference = "list-types"
	NullsPruned           Difference = "nulls-pruned"
	DefaultsComplete      Difference = "defaults-complete"
	NamedGroups           Difference = "named-groups"
	FormatWarning         Difference = "format-warning"
	NameFormatsInDefaults Difference = "name-formats-in-defaults"
	NameFormats           Difference = "name-formats"
	NumberFormats         Difference = "number-formats"
	CELMatchesFunction    Difference = "cel-matches-function"
	CELOptionalType       Difference = "cel-optional-type"
	CELOptionalLists      Difference = "cel-optional-lists"
	CELIncludes           Difference = "cel-includes"
	CostOfResults         Difference = "cost-of-results"
	CostOfHas             Difference = "cost-of-has"
	CostOfEnums           Difference = "cost-of-enums"
	CostOfMapped          Difference = "cost-of-mapped"
	CostOfQuantities      Difference = "cost-of-quantities"
	CostOfEquality        Difference = "cost-of-equality"
	CostOfWrapped         Difference = "cost-of-wrapped"
	CostOfIntOrString     Difference = "cost-of-int-or-string"
	CostOfNames           Difference = "cost-of-names"
	CostOfMatches         Difference = "cost-of-matches"
)

// Row is what the table says of a difference.
type Row struct {
	First           finding.Release
	Known, Evidence string
}

// Differences is the whole table.
var Differences = sync.OnceValue(func() map[Difference]Row {
	rows := map[Difference]Row{}
	_, table, _ := strings.Cut(differencesTable, "\n")
	for line := range strings.Lines(table) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		first, _ := finding.ParseRelease(strings.TrimSuffix(cells[1], "-")) // The tests read every row.
		rows[Difference(cells[0])] = Row{first, cells[2], cells[4]}
	}
	return rows
})

// First is the first release with the new behaviour.
func (d Difference) First() finding.Release { return Differences()[d].First }

// Releases is that one, and all after it.
func (d Difference) Releases() finding.Releases { return ^finding.Releases(0) << d.First() }

// In reports whether a release has the new behaviour.
func (d Difference) In(r finding.Release) bool { return r >= d.First() }

// Eras cuts releases into the sets within which none of some sets begins or ends, the newest first.
func Eras(releases finding.Releases, sets ...finding.Releases) (eras []finding.Releases) {
	for releases != 0 {
		era := releases
		for _, set := range sets {
			if set.Has(releases.Newest()) {
				era &= set
			} else {
				era &^= set
			}
		}
		eras, releases = append(eras, era), releases&^era
	}
	return eras
}
