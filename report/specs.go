package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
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

	Support        []finding.Support `json:"support,omitempty"`  // the releases of Kubernetes that its project states, oldest first
	Skipping       string            `json:"skipping,omitempty"` // whether an upgrade may skip minor releases, if its project says
	SkippingSource string            `json:"skippingSource,omitempty"`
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

// CatalogText writes the releases and the operators, each as a table. With All it adds each operator's support ranges.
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
		if err := s.table("", []string{"OPERATOR", "VERSIONS", "KINDS", "PULLED", "KUBERNETES"}, operatorRows(c.Operators)); err != nil {
			return err
		}
	}
	for i := 0; opts.All && i < len(c.Operators); i++ {
		if err := s.supportOf(c.Operators[i]); err != nil {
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
		kubernetes := "not known"
		if n := len(o.Support); n > 0 {
			last := o.Support[n-1]
			kubernetes = last.Kubernetes() + " for " + last.Releases
		}
		rows = append(rows, []string{o.Name, spell(o.Versions), strconv.Itoa(o.Kinds), spell(o.Pulled), kubernetes})
	}
	return rows
}

func (s *sheet) supportOf(o CatalogOperator) error {
	if len(o.Support) == 0 {
		return nil
	}
	var rows [][]string
	for _, stated := range o.Support {
		rows = append(rows, []string{stated.Releases, stated.Kubernetes(), string(stated.Basis), stated.Source})
	}
	s.linef("")
	if err := s.table("", []string{strings.ToUpper(o.Name), "KUBERNETES", "BASIS", "SOURCE"}, rows); err != nil {
		return err
	}
	if o.Skipping != "" {
		s.linef("Upgrades: %s. See %s", o.Skipping, o.SkippingSource)
	}
	return nil
}
