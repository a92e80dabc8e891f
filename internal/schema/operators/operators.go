// Package operators is the built-in catalog of operators: the facts in their CRDs, for every release.
//
// [All], [Named], [ParsePin], [OfGroup], [OfKind] and [Kinds] read only the index and the heads of the data files.
// A [Kind] has its distinct CRDs as [Definition]s, and judges an object by few of them through [Kind.Project].
// [Operator.Document] gives one release to the code that takes any document.
//
// Nothing is read before its first use. All of it is safe for concurrent use, and no result may be changed.
package operators

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed index.yaml
var indexFile []byte

//go:embed data
var dataFiles embed.FS

// Row is what index.yaml says of an operator. That file explains the fields.
type Row struct {
	Name       string     `yaml:"name"`
	Aliases    []string   `yaml:"aliases"`
	ChannelOf  string     `yaml:"channel-of"`
	Groups     []string   `yaml:"groups"`
	Repository string     `yaml:"repository"`
	Tags       string     `yaml:"tags"`
	BareTags   string     `yaml:"bare-tags"`
	Components string     `yaml:"components"`
	Copy       string     `yaml:"copy"`
	CRDs       []Location `yaml:"crds"`
	Branches   []string   `yaml:"branches"`
	Aggregated Aggregated `yaml:"aggregated"`
}

// Aggregated is the kinds that an operator serves from an API server of its own, by their API versions.
type Aggregated struct {
	File       string              `yaml:"file"`
	Namespaced map[string][]string `yaml:"namespaced"`
	Cluster    map[string][]string `yaml:"cluster"`
}

// Location is where a repository has its CRDs, from one version until the next Location's.
type Location struct {
	From     string   `yaml:"from"`
	Files    []string `yaml:"files"`  // globs
	Except   []string `yaml:"except"` // globs
	Template bool     `yaml:"template"`
	ServedAs string   `yaml:"served-as"`
}

// Location says where a version has its CRDs. It is nil for one from before the first.
func (r Row) Location(version string) *Location {
	for _, l := range slices.Backward(r.CRDs) {
		if CompareVersions(l.From, version) <= 0 {
			return &l
		}
	}
	return nil
}

// VersionOf returns the version that a tag releases, in three parts, or "" if it is not the tag of a stable release.
func (r Row) VersionOf(tag string) string {
	prefix, _, _ := strings.Cut(cmp.Or(r.Tags, "*"), "*")
	rest, ok := strings.CutPrefix(tag, prefix)
	parts := versionParts(strings.TrimPrefix(rest, "v"))
	if !ok || len(parts) < 2 {
		return ""
	}
	parts = append(parts, 0)
	return fmt.Sprintf("%d.%d.%d", parts[0], parts[1], parts[2])
}

// Operator is one operator, or one channel of it.
type Operator struct {
	Row
	head  func() *head
	store func() *store

	rules   *ruleFile
	written func() *Written
}

// All lists the operators by name.
func All() []*Operator { return all() }

var all = sync.OnceValue(func() []*Operator {
	var rows []Row
	decoder := yaml.NewDecoder(bytes.NewReader(indexFile))
	decoder.KnownFields(true)
	if err := decoder.Decode(&rows); err != nil {
		panic("operators: index.yaml: " + err.Error()) // It is embedded, and a test reads it.
	}
	operators := make([]*Operator, len(rows))
	for i, row := range rows {
		operators[i] = newOperator(row, func() (io.Reader, error) { return dataFiles.Open("data/" + FileName(row.Name)) })
	}
	return operators
})

// FileName is the name of an operator's data file.
func FileName(operator string) string { return operator + ".bin" }

// Named finds an operator by its name or an alias. It returns nil if there is none.
func Named(name string) *Operator {
	for _, o := range All() {
		if o.Name == name || slices.Contains(o.Aliases, name) {
			return o
		}
	}
	return nil
}

// Names lists the operators' names, without aliases.
func Names() []string {
	var names []string
	for _, o := range All() {
		names = append(names, o.Name)
	}
	return names
}

// Groups lists every API group of the catalog, in order.
func Groups() []string {
	var groups []string
	for _, o := range All() {
		groups = append(groups, o.Groups...)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// OfGroup lists the operators that have kinds in an API group. Argo's projects share one.
func OfGroup(group string) []*Operator {
	var found []*Operator
	for _, o := range All() {
		if slices.Contains(o.Groups, group) {
			found = append(found, o)
		}
	}
	return found
}

// OfKind finds a kind by its group and exact name. It gives more than one only for
// an operator with channels, and then the standard channel's comes first.
func OfKind(group, name string) []*Kind {
	var found []*Kind
	for _, o := range OfGroup(group) {
		if k := o.Kind(group, name); k != nil {
			found = append(found, k)
		}
	}
	return found
}

// Kinds lists the kinds of every operator.
func Kinds() []*Kind {
	var kinds []*Kind
	for _, o := range All() {
		kinds = append(kinds, o.Kinds()...)
	}
	return kinds
}

// Kinds lists the kinds that any release of the operator has, by group and name.
func (o *Operator) Kinds() []*Kind { return o.head().Kinds }

// Kind finds one of them, or returns nil.
func (o *Operator) Kind(group, name string) *Kind {
	for _, k := range o.Kinds() {
		if k.Group == group && k.Name == name {
			return k
		}
	}
	return nil
}

// Provisional lists the releases for which the tag of a component was not at hand when the catalog was made.
// An earlier patch of that component stands in for it.
func (o *Operator) Provisional() []string { return o.head().Provisional }
