package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/openapi"
)

// Documents compares every kind, in order of group, kind and version.
// Kinds are paired by API version and name, and a CRD whose kind was renamed by its resource name.
func Documents(before, after *openapi.Document) []Change {
	type key struct{ apiVersion, name string }
	byName, byResource := map[key]*openapi.Kind{}, map[key]*openapi.Kind{}
	for k := range after.Kinds() {
		byName[key{k.APIVersion(), k.Name()}] = k
		if k.Custom() && k.Plural() != "" && before.Kind(k.APIVersion(), k.Name()) == nil {
			byResource[key{k.APIVersion(), k.Plural()}] = k
		}
	}
	var pairs [][2]*openapi.Kind
	paired := map[*openapi.Kind]bool{}
	for k := range before.Kinds() {
		other := cmp.Or(byName[key{k.APIVersion(), k.Name()}], byResource[key{k.APIVersion(), k.Plural()}])
		pairs, paired[other] = append(pairs, [2]*openapi.Kind{k, other}), true
	}
	for k := range after.Kinds() {
		if !paired[k] {
			pairs = append(pairs, [2]*openapi.Kind{nil, k})
		}
	}
	slices.SortStableFunc(pairs, func(a, b [2]*openapi.Kind) int {
		return openapi.CompareKinds(cmp.Or(a[0], a[1]), cmp.Or(b[0], b[1]))
	})
	var changes []Change
	w := newWalker()
	stored := map[key]bool{}
	for k := range before.Kinds() {
		if k.Storage() {
			stored[key{k.Group(), k.Name()}] = true
		}
	}
	for _, pair := range pairs {
		changes = append(changes, w.kinds(pair[0], pair[1])...)
		if k := pair[1]; pair[0] == nil && k.Storage() && stored[key{k.Group(), k.Name()}] {
			changes = append(changes, Change{
				APIVersion: k.APIVersion(), Kind: k.Name(), NewKind: k,
				Type: Storage, Before: "false", After: "true", Message: nowStored,
			})
		}
	}
	return changes
}

// Kinds compares one version of a kind. A nil side makes the one change Added or Removed.
func Kinds(before, after *openapi.Kind) []Change { return newWalker().kinds(before, after) }

func (w *walker) kinds(before, after *openapi.Kind) []Change {
	var changes []Change
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		changes = []Change{{Type: Added, Message: "added"}}
	case after == nil:
		changes = []Change{{Type: Removed, Message: "removed"}}
	default:
		fields := w.schemas(before.Schema(), after.Schema())
		// The root's wording is where a built-in kind says that it is deprecated, and settings has that.
		fields = slices.DeleteFunc(fields, func(c Change) bool { return c.Type == Deprecated && len(c.Steps) == 1 })
		changes = append(settings(before, after), fields...)
	}
	kind := cmp.Or(before, after)
	for i := range changes {
		c := &changes[i]
		c.APIVersion, c.Kind, c.OldKind, c.NewKind = kind.APIVersion(), kind.Name(), before, after
	}
	return changes
}

// settings compares what a kind has beside its schema.
func settings(before, after *openapi.Kind) []Change {
	var l list
	// OpenAPI files list what is not served, and cannot tell. Only the catalog and CRDs can.
	if knowsServing(before) && knowsServing(after) {
		on, off := "now served", "no longer served"
		if !after.Custom() {
			on, off = on+" by default", off+" by default"
		}
		l.flag(Served, "", before.Served(), after.Served(), on, off)
	}
	if knowsServing(before) == knowsServing(after) {
		l.flag(Deprecated, "", before.Deprecated(), after.Deprecated(), "now deprecated", "no longer deprecated")
	}
	if before.Scope() != "" && after.Scope() != "" {
		l.value(Scope, "scope", before.Scope(), after.Scope())
	}
	l.value(Name, "kind", before.Name(), after.Name())
	if before.Plural() != "" && after.Plural() != "" {
		l.value(Name, "plural", before.Plural(), after.Plural())
	}
	if before.Custom() && after.Custom() {
		l.crdSettings(before, after)
	}
	return l
}

const nowStored = "now the storage version"

func knowsServing(k *openapi.Kind) bool {
	return k.Custom() || k.File() == "" || k.Data().Completed
}

func (l *list) crdSettings(before, after *openapi.Kind) {
	if !before.Storage() && after.Storage() {
		l.flag(Storage, "", false, true, nowStored, "")
	}
	if before.Name() == after.Name() {
		l.value(Name, "singular", before.Singular(), after.Singular())
		l.value(Name, "listKind", before.ListKind(), after.ListKind())
	}
	l.members(Name, "shortNames", "short name", before.ShortNames(), after.ShortNames())
	l.members(Name, "categories", "category", before.Categories(), after.Categories())
	l.members(Subresource, "subresources", "subresource", before.Subresources(), after.Subresources())
	l.members(Selectable, "selectableFields", "selectable field", before.SelectableFields(), after.SelectableFields())
	b, a := before.Data(), after.Data()
	hasText := b.Digests == nil && a.Digests == nil
	switch {
	case !before.Deprecated() || !after.Deprecated():
	case hasText:
		l.opaque(Annotation, "deprecationWarning", before.DeprecationWarning(), after.DeprecationWarning())
	default:
		l.digest("deprecationWarning", b.Digested().Warning, a.Digested().Warning)
	}
	if b.Scale != "" && a.Scale != "" {
		l.opaque(Subresource, "scale", b.Scale, a.Scale)
	}
	if hasText {
		l.columns(b, a)
	} else {
		l.digest(columnsKeyword, b.Digested().Columns, a.Digested().Columns)
	}
	l.opaque(Conversion, "conversion", b.Conversion, a.Conversion)
	// Otherwise the root's x-kubernetes-preserve-unknown-fields differs too, and says it.
	if before.Schema().PreserveUnknownFields() == after.Schema().PreserveUnknownFields() {
		l.flag(DataType, "preserveUnknownFields", b.KeepsUnknown, a.KeepsUnknown,
			"unknown fields are now kept at every depth", "unknown fields are no longer kept at every depth")
	}
}

// list collects the changes at one place.
type list []Change

func (l *list) add(t Type, keyword, before, after, message string) {
	*l = append(*l, Change{Type: t, Keyword: keyword, Before: before, After: after, Message: message})
}

func (l *list) flag(t Type, keyword string, before, after bool, on, off string) {
	if before == after {
		return
	}
	message := off
	if after {
		message = on
	}
	l.add(t, keyword, strconv.FormatBool(before), strconv.FormatBool(after), message)
}

// value states a keyword whose values are short enough to read.
func (l *list) value(t Type, keyword, before, after string) {
	switch {
	case before == after:
	case before == "":
		l.add(t, keyword, before, after, keyword+" set to "+after)
	case after == "":
		l.add(t, keyword, before, after, keyword+" "+before+" dropped")
	default:
		l.add(t, keyword, before, after, keyword+" changed from "+before+" to "+after)
	}
}

// opaque states a keyword without its values.
func (l *list) opaque(t Type, keyword, before, after string) {
	switch {
	case before == after:
	case before == "":
		l.add(t, keyword, before, after, keyword+" added")
	case after == "":
		l.add(t, keyword, before, after, keyword+" dropped")
	default:
		l.add(t, keyword, before, after, keyword+" changed")
	}
}

// members states each member that a set lost or gained.
func (l *list) members(t Type, keyword, noun string, before, after []string) {
	for _, lost := range without(before, after) {
		l.add(t, keyword, lost, "", noun+" "+lost+" removed")
	}
	for _, gained := range without(after, before) {
		l.add(t, keyword, "", gained, noun+" "+gained+" added")
	}
}

// without lists, once each, the members of a that b lacks.
func without(a, b []string) []string {
	if slices.Equal(a, b) {
		return nil
	}
	seen := make(map[string]bool, len(b))
	for _, s := range b {
		seen[s] = true
	}
	var rest []string
	for _, s := range a {
		if !seen[s] {
			rest, seen[s] = append(rest, s), true
		}
	}
	return rest
}

func sortedList(items []string) string {
	if len(items) == 0 {
		return "" // Nearly always, and an iterator would allocate.
	}
	return strings.Join(slices.Sorted(slices.Values(items)), ", ")
}
