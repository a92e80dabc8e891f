package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Catalog lists the releases that the program knows.
type Catalog struct {
	Latest   string           `json:"latest"`
	Cache    string           `json:"cache,omitempty"` // the directory of pulled files
	Releases []CatalogRelease `json:"releases"`

	Operators []CatalogOperator `json:"operators,omitempty"`
}

// CatalogOperator is an operator that the program knows.
type CatalogOperator struct {
	Name       string   `json:"name"`
	Aliases    []string `json:"aliases,omitempty"`
	Groups     []string `json:"groups"`
	Repository string   `json:"repository"`
	Kinds      int      `json:"kinds"`            // in its newest release
	Versions   []string `json:"versions"`         // oldest first
	Pulled     []string `json:"pulled,omitempty"` // the versions whose own CRDs are in the cache
}

// CatalogRelease is one of them.
type CatalogRelease struct {
	Release string `json:"release"`
	Kinds   int    `json:"kinds"`  // counted once for each API version
	Served  int    `json:"served"` // of those, the ones that are on by default
	// Basis is measured (compared with a real server), spec (from its OpenAPI file) or inferred (from Go types).
	Basis  string `json:"basis"`
	Pulled bool   `json:"pulled"` // its own wording is in the cache
}

// CatalogText writes the releases and the operators, each as a table.
func CatalogText(w io.Writer, c Catalog, opts Options) error {
	s := &sheet{style: opts.style()}
	var rows [][]string
	for _, r := range c.Releases {
		name, pulled := r.Release, "no"
		if r.Release == c.Latest {
			name += " (latest)"
		}
		if r.Pulled {
			pulled = "yes"
		}
		rows = append(rows, []string{name, strconv.Itoa(r.Kinds), strconv.Itoa(r.Served), r.Basis, pulled})
	}
	if len(rows) > 0 {
		if err := s.table("", []string{"RELEASE", "KINDS", "SERVED", "BASIS", "PULLED"}, rows); err != nil {
			return err
		}
	}
	if len(rows) > 0 && len(c.Operators) > 0 {
		s.linef("")
	}
	if len(c.Operators) > 0 {
		if err := s.table("", []string{"OPERATOR", "VERSIONS", "KINDS", "PULLED"}, operatorRows(c.Operators)); err != nil {
			return err
		}
	}
	return s.flush(w)
}

func operatorRows(operators []CatalogOperator) [][]string {
	spell := func(versions []string) string {
		if len(versions) <= 2 {
			return cmp.Or(strings.Join(versions, ", "), "no")
		}
		return fmt.Sprintf("%s to %s (%d)", versions[0], versions[len(versions)-1], len(versions))
	}
	var rows [][]string
	for _, o := range operators {
		rows = append(rows, []string{o.Name, spell(o.Versions), strconv.Itoa(o.Kinds), spell(o.Pulled)})
	}
	return rows
}
