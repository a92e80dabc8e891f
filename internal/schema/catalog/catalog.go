// Package catalog is every release's API merged into one set of types, in which
// each field and fact carries the releases where it holds. The files are in data/.
package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
)

//go:embed data/*.tsv
var data embed.FS

//go:embed data/types.txt
var embeddedTypes string

// Embedded returns the catalog that is compiled in.
var Embedded = sync.OnceValue(func() *Catalog {
	tables, err := fs.Sub(data, "data")
	var c *Catalog
	if err == nil {
		c, err = Load(tables, embeddedTypes)
	}
	if err != nil {
		panic("the embedded catalog is damaged: " + err.Error()) // The tests load it whole.
	}
	return c
})

// Catalog is immutable, and safe for concurrent use.
type Catalog struct {
	All      finding.Releases
	FromGo   finding.Releases // types read from the Go modules, for want of an OpenAPI file
	Measured finding.Releases // verdicts compared with a real server's
	APIs     []*API           // by apiVersion and kind

	types                               map[string]func() *Type
	enums, fieldGates, gates, lifecycle table
	valueGates                          table
	patchChanges                        []patchChange
	shortNames                          map[string]string
	successors                          *sync.Map // *API → []*API
}

// Latest is the newest release built from its own OpenAPI file.
func (c *Catalog) Latest() finding.Release { return (c.All &^ c.FromGo).Newest() }

// Load reads the fact tables from a folder, and the merged types from their text.
func Load(tables fs.FS, types string) (*Catalog, error) {
	c := &Catalog{types: indexTypes(types), shortNames: map[string]string{}, successors: new(sync.Map)}
	c.enums, c.fieldGates, c.valueGates, c.gates, c.lifecycle = table{}, table{}, table{}, table{}, table{}
	for _, file := range []struct {
		name    string
		columns int
		read    func(row []string) error
	}{
		{"releases.tsv", 3, c.readRelease},
		{"served.tsv", 7, c.readAPI},
		{"short-names.tsv", 2, func(row []string) error { c.shortNames[row[0]] = row[1]; return nil }},
		{"enums.tsv", 4, c.enums.add},
		{"field-gates.tsv", 4, c.fieldGates.add},
		{"feature-gates.tsv", 4, c.addGate},
		{"lifecycle.tsv", 4, c.lifecycle.add},
		{"markers.tsv", 6, c.correct},
		{"corrections.tsv", 6, c.correct},
		{"patches.tsv", 4, c.readPatchChange},
	} {
		if err := readTable(tables, file.name, file.columns, file.read); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Catalog) readRelease(row []string) error {
	r, err := finding.ParseRelease(row[0])
	c.All |= r.Set()
	if row[1] == "go" {
		c.FromGo |= r.Set()
	}
	if row[2] == "measured" {
		c.Measured |= r.Set()
	}
	return err
}

func (c *Catalog) correct(row []string) error {
	switch row[0] {
	case "enums":
		return c.enums.add(row[1:])
	case "field-gates":
		return c.fieldGates.add(row[1:])
	case "value-gates":
		return c.valueGates.add(row[1:])
	case "feature-gates":
		return c.addGate(row[1:])
	case "lifecycle":
		return c.lifecycle.add(row[1:])
	}
	return fmt.Errorf("%q is not a table that takes corrections", row[0])
}

// ParseReleases reads the syntax of -k, and refuses a release that the catalog lacks.
func (c *Catalog) ParseReleases(text string) (finding.Releases, error) {
	var set finding.Releases
	for part := range strings.SplitSeq(text, ",") {
		part = strings.TrimSpace(part)
		if part == "all" {
			set |= c.All
			continue
		}
		span, err := finding.ParseReleases(strings.ReplaceAll(part, "latest", c.Latest().String()))
		if err == nil && (!c.All.Has(span.Oldest()) || !c.All.Has(span.Newest())) {
			err = fmt.Errorf("unknown release %q", part)
		}
		if err != nil {
			return 0, fmt.Errorf("%w; the known releases are %s", err, c.All)
		}
		set |= span & c.All
	}
	return set, nil
}

// Enum lists a field's allowed values, as a JSON array for each span of releases.
// On a list, they are its items'.
func (c *Catalog) Enum(definition, property string) []Variant {
	return c.enums[key{definition, property}]
}

// FieldGates lists the gates that a field needs, comma-separated, for each span of releases.
func (c *Catalog) FieldGates(definition, property string) []Variant {
	return c.fieldGates[key{definition, property}]
}
