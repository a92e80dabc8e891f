package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/phrase"
)

// mostPartlyNamed is how many partly checked objects a summary names.
const mostPartlyNamed = 3

// partlyLines is the line of a summary on the objects that meet CEL rules which were not run, if there are any.
func partlyLines(partly []finding.PartlyChecked, escape func(string) string) []string {
	if len(partly) == 0 {
		return nil
	}
	var names, pulls []string
	for i, p := range partly {
		if i < mostPartlyNamed {
			names = append(names, escape(partlyName(p)))
		}
		if p.Pull != "" && !slices.Contains(pulls, p.Pull) {
			pulls = append(pulls, p.Pull)
		}
	}
	if more := len(partly) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	line := fmt.Sprintf("Partly checked, for lack of a CEL rule: %s.", inWords(names))
	if len(pulls) > 0 {
		slices.Sort(pulls)
		line += " To run it: kubelore specs pull " + strings.Join(pulls, " ")
	}
	return []string{line}
}

func partlyName(p finding.PartlyChecked) string {
	where := strings.TrimPrefix(p.Fields[0], ".")
	if where == "" {
		where = "the top"
	}
	if len(p.Fields) > 1 {
		where += " and " + phrase.Count(len(p.Fields)-1, "other field")
	}
	return fmt.Sprintf("%s %s (at %s)", p.Kind, p.Name, where)
}
