package conformance

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// FixtureName names an object of a fixture file, like edge/pods.yaml#3.
func FixtureName(path string, index int) string {
	return fmt.Sprintf("%s/%s#%d", filepath.Base(filepath.Dir(path)), filepath.Base(path), index)
}

// Table keeps the servers' verdicts on the fixtures, without their words.
func Table(records []Record) []byte {
	out := []byte("fixture\taccepted\trefused\tdropped\n")
	for _, record := range records {
		var accepted, refused, dropped finding.Releases
		for r, answer := range record.Verdicts {
			if answer.Verdict != "accepted" {
				refused |= r.Set()
			} else {
				accepted |= r.Set()
				if len(answer.Dropped) > 0 {
					dropped |= r.Set()
				}
			}
		}
		out = fmt.Appendf(out, "%s\t%s\t%s\t%s\n", record.Edit, accepted, refused, dropped)
	}
	return out
}

// ReadTable returns the verdicts of each fixture in a Table.
func ReadTable(text string) (map[string]map[finding.Release]Answer, error) {
	verdicts := map[string]map[finding.Release]Answer{}
	_, rows, _ := strings.Cut(text, "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(cells) != 4 {
			return nil, fmt.Errorf("the row %q needs four columns", row)
		}
		verdicts[cells[0]] = map[finding.Release]Answer{}
		for i, answer := range []Answer{{Verdict: "accepted"}, {Verdict: "rejected"}, {Verdict: "accepted", Dropped: []string{"a field"}}} {
			releases, err := finding.ParseReleases(cells[i+1])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", cells[0], err)
			}
			for r := range releases.All() {
				verdicts[cells[0]][r] = answer
			}
		}
	}
	return verdicts, nil
}
