package catalog

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/kubelore/kubelore/finding"
)

// Variant is one value of a fact, and the releases in which it holds.
type Variant struct {
	Value string
	In    finding.Releases
}

// At returns the value that holds in a release, or "".
func At(variants []Variant, r finding.Release) string {
	for _, v := range variants {
		if v.In.Has(r) {
			return v.Value
		}
	}
	return ""
}

// set makes value hold in the releases, in place of whatever did. "" is no value.
func set(variants []Variant, value string, in finding.Releases) []Variant {
	kept := make([]Variant, 0, len(variants)+1)
	for _, v := range variants {
		v.In &^= in
		if v.Value == value {
			v.In, value = v.In|in, ""
		}
		if v.In != 0 {
			kept = append(kept, v)
		}
	}
	if value != "" {
		kept = append(kept, Variant{value, in})
	}
	return kept
}

type key struct{ subject, detail string }

// table holds rows of subject, detail, releases and value. A later row overrides an earlier.
type table map[key][]Variant

func (t table) add(row []string) error {
	in, err := parseSpan(row[2])
	k := key{row[0], row[1]}
	t[k] = set(t[k], row[3], in)
	return err
}

// parseSpan also takes an open span such as 1.30-, which holds in releases yet to be added.
func parseSpan(text string) (finding.Releases, error) {
	if first, open := strings.CutSuffix(text, "-"); open {
		r, err := finding.ParseRelease(first)
		return From(r), err
	}
	return finding.ParseReleases(text)
}

// From is a release and all that follow it.
func From(r finding.Release) finding.Releases { return ^finding.Releases(0) << r }

func readTable(tables fs.FS, name string, columns int, read func(row []string) error) error {
	content, err := fs.ReadFile(tables, name)
	if err != nil {
		return err
	}
	row, number := make([]string, 0, columns), 0
	for line := range strings.Lines(string(content)) {
		number++
		if number == 1 {
			continue
		}
		row = row[:0]
		for cell := range strings.SplitSeq(strings.TrimRight(line, "\r\n"), "\t") {
			row = append(row, cell)
		}
		if len(row) != columns {
			return fmt.Errorf("%s:%d: has %d columns, not %d", name, number, len(row), columns)
		}
		if err := read(row); err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return nil
}
