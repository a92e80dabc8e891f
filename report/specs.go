package report

import (
	"io"
	"strconv"
)

// Catalog lists the releases that the program knows.
type Catalog struct {
	Latest   string           `json:"latest"`
	Cache    string           `json:"cache,omitempty"` // the directory of pulled files
	Releases []CatalogRelease `json:"releases"`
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

// CatalogText writes the releases as a table.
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
	if err := s.table("", []string{"RELEASE", "KINDS", "SERVED", "BASIS", "PULLED"}, rows); err != nil {
		return err
	}
	return s.flush(w)
}
