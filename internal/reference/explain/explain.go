// Package explain gathers what is known of one field: from its schema, its past and the catalog's facts.
package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/diff"
	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/reference/refdoc"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lookup"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/report"
)

// Request names a field that the kind has.
type Request struct {
	Series     []history.Snapshot // oldest first
	At         int                // the snapshot that Kind is from
	Kind       *openapi.Kind
	Path       string
	OneVersion bool        // its past is that of its API version alone, and not of the kind in all of them
	Depth      int         // levels of children
	Lore       refdoc.Lore // of that snapshot
}

// maxFields ends a deep listing of definitions that refer to each other in many ways.
const maxFields = 100_000

type explainer struct {
	Request
	roots  []*openapi.Schema // the kind in each snapshot, or nil
	open   map[*openapi.Schema]bool
	fields int
}

// Field explains the field, or the kind itself for the path "".
func Field(r Request) report.Explanation {
	x := explainer{Request: r, roots: make([]*openapi.Schema, len(r.Series)), open: map[*openapi.Schema]bool{}}
	for i, snapshot := range r.Series {
		k := snapshot.Spec.Kind(r.Kind.APIVersion(), r.Kind.Name())
		if !r.OneVersion {
			k = history.Followed(snapshot.Spec, r.Kind.Group(), r.Kind.Name(), r.Path)
		}
		if k != nil {
			x.roots[i] = k.Schema()
		}
	}
	label := r.Series[r.At].Label
	schema, parent, name := r.Kind.Schema().Find(r.Path)
	e := report.Explanation{
		APIVersion: r.Kind.APIVersion(), Kind: r.Kind.Name(), Group: r.Kind.Group(), Scope: r.Kind.Scope(),
		Release: label, Path: r.Path, Field: x.field(schema, parent, name, r.Path, r.Depth),
	}
	for k := range r.Series[r.At].Spec.Kinds() {
		if k != r.Kind && k.Name() == e.Kind && k.Group() == e.Group {
			e.OtherVersions = append(e.OtherVersions, k.APIVersion())
		}
	}
	if pin := operators.PinOf(r.Kind, label); pin != "" {
		e.Notes = append(e.Notes, "for descriptions and CEL rules: kubelore specs pull "+pin)
	} else if e.Description == "" && schema.DescriptionDigest() != 0 {
		e.Notes = append(e.Notes, "for its description: kubelore specs pull "+label)
	}
	if len(r.Series) > 1 {
		x.past(&e)
	}
	x.lifecycle(&e)
	return e
}

func (x *explainer) field(s, parent *openapi.Schema, name, path string, depth int) report.Field {
	var f report.Field
	if parent == nil {
		f = fieldOf(s, &refdoc.Field{
			Name: x.Kind.Name(), Deprecated: s.Deprecated(),
			Wording: refdoc.WordingOf(x.Lore.Type(s)), Constraints: refdoc.ConstraintsOf(s),
		})
	} else {
		f = fieldOf(s, x.Lore.View(parent, refdoc.MemberOf(parent, name)))
		f.Gates, f.DroppedIn = x.gates(parent, name), x.Lore.DroppedIn(parent, name).String()
	}
	if len(x.Series) > 1 {
		f.Since = x.Series[x.runStart(func(i int) bool { return x.find(i, path) != nil })].Label
	}
	element := s.Element()
	definition := element.Definition()
	x.fields++
	if definition != nil && x.open[definition] {
		f.Recursive = true
	} else if depth > 0 && x.fields < maxFields {
		x.open[definition] = true
		for childName, child := range element.Properties() {
			f.Fields = append(f.Fields, x.field(child, element, childName, path+"."+childName, depth-1))
		}
		delete(x.open, definition)
	}
	return f
}

func (x *explainer) find(i int, path string) *openapi.Schema {
	if x.roots[i] == nil {
		return nil
	}
	s, _, _ := x.roots[i].Find(path)
	return s
}

// runStart is the first of the unbroken run of snapshots, ending at the explained one, for which something holds.
func (x *explainer) runStart(holds func(i int) bool) int {
	i := x.At
	for i > 0 && holds(i-1) {
		i--
	}
	return i
}

func (x *explainer) gates(parent *openapi.Schema, name string) []report.Gate {
	var gates []report.Gate
	for _, g := range x.Lore.Holding(parent, name) {
		gates = append(gates, report.Gate{Name: g.Name, Stage: g.Stage, Default: !g.Off.Has(x.Lore.Release), Off: g.Off.String()})
	}
	return gates
}

func (x *explainer) past(e *report.Explanation) {
	e.Oldest = x.Series[0].Label
	for i := len(x.Series) - 1; i > x.At; i-- {
		if x.find(i, x.Path) == nil {
			e.Removed = x.Series[i].Label
		}
	}
	isGone := func(s history.Snapshot) bool { return s.Spec.Kind(e.APIVersion, e.Kind) == nil }
	if gone := slices.IndexFunc(x.Series[x.At:], isGone); gone > 0 && e.Removed != x.Series[x.At+gone].Label {
		e.Notes = append(e.Notes, "this API version is removed in "+x.Series[x.At+gone].Label)
	}
	if e.Deprecated {
		e.DeprecatedSince = x.Series[x.runStart(func(i int) bool {
			s := x.find(i, x.Path)
			return s != nil && s.Deprecated()
		})].Label
	}
	for _, release := range (lookup.Match{Kind: x.Kind, Path: x.Path, OneVersion: x.OneVersion}).History(x.Series).Releases {
		for _, c := range release.Changes {
			if len(c.Path) > len(x.Path) {
				continue
			}
			message := c.Message
			if c.Path != x.Path && (c.Type == diff.Added || c.Type == diff.Removed) && c.APIVersion == "" {
				message = string(c.Type) + " with " + cmp.Or(c.Path, "the kind")
			}
			e.Past = append(e.Past, report.Event{Release: release.Label, Change: string(c.Type), Message: message})
		}
	}
}

// lifecycle says how the kind is served, which bears on every field of it.
func (x *explainer) lifecycle(e *report.Explanation) {
	status := x.Lore.Status(x.Kind)
	advice := status.Warning
	if status.Replacement != "" {
		advice = "use " + status.Replacement
	}
	switch {
	case !status.Served && x.Kind.Custom():
		e.Notes = append(e.Notes, "this version is not served")
	case !status.Served:
		e.Notes = append(e.Notes, "this API version is off by default")
	}
	if status.Deprecated {
		e.Notes = append(e.Notes, strings.TrimSuffix("this API version is deprecated: "+advice, ": "))
		if x.Path == "" {
			e.Deprecated, e.DeprecatedSince = true, ""
		}
		if x.Path == "" && status.DeprecatedSince != 0 {
			e.DeprecatedSince = status.DeprecatedSince.String()
		}
	}
	if catalog.Inferred().Has(x.Lore.Release) && !x.Kind.Custom() {
		e.Notes = append(e.Notes, "this release is inferred from Go types; the defaults of its gates are not known")
	}
}
