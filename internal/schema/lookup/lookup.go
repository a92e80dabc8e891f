// Package lookup finds kinds and fields by the names that people type for kubectl.
package lookup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/version"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// Match is what KIND[.group][.field.path] named.
type Match struct {
	Kind     *openapi.Kind   // the most stable of Versions
	Versions []*openapi.Kind // every version of it that the document has and the query allows, most stable first
	Path     string          // like .spec.replicas, or ""; Field tells whether it exists
	// OneVersion is set where the query or the apiVersion named a version.
	OneVersion bool
}

// Find resolves job, Job, jobs, deploy, jobs.batch or jobs.v1.batch, perhaps followed by a field path.
// The apiVersion may be "", a version or a group and version.
// Of several documents, oldest first, the newest that has the kind answers.
func Find(query, apiVersion string, docs ...*openapi.Document) (Match, error) {
	match, err := find(query, apiVersion, docs)
	unknown, ok := errors.AsType[*unknownKindError](err)
	if !ok {
		return match, err
	}
	if chart := onlyChart(docs); chart != nil { // The path of a value need not start with its chart.
		return find(chart.ShortNames()[0]+"."+strings.TrimPrefix(query, "."), apiVersion, docs)
	}
	// OpenAPI files lack the short names, which the catalog has.
	for r := range catalog.Releases().All() {
		doc, docErr := catalog.Document(r)
		if docErr != nil {
			return match, docErr
		}
		for k := range doc.Kinds() {
			if !slices.Contains(k.ShortNames(), strings.ToLower(unknown.name)) {
				continue
			}
			match, retryErr := find(k.Name()+query[len(unknown.name):], apiVersion, docs)
			if !errors.As(retryErr, new(*unknownKindError)) {
				return match, retryErr
			}
		}
	}
	return match, err
}

// onlyChart is the kind of the newest document if that has only the values of one chart, or nil.
func onlyChart(docs []*openapi.Document) *openapi.Kind {
	if len(docs) == 0 {
		return nil
	}
	if kinds := docs[len(docs)-1].Data().Kinds; len(kinds) == 1 && kinds[0].IsValues() {
		return kinds[0]
	}
	return nil
}

// MayName reports whether a query could resolve to a kind of a document, whatever other documents there are.
func MayName(query string, doc *openapi.Document) bool {
	name, _, _ := strings.Cut(query, ".")
	for k := range doc.Kinds() {
		// The short name of a built-in kind also finds a namesake.
		if slices.ContainsFunc(catalog.Embedded().APIs, func(api *catalog.API) bool { return api.Kind == k.Name() }) {
			return true
		}
	}
	return len(Named(doc, name)) > 0
}

// InVersion reports whether a kind is in a version, or a group and version. Every kind is in "".
func InVersion(k *openapi.Kind, apiVersion string) bool {
	return apiVersion == "" || apiVersion == k.Version() || apiVersion == k.APIVersion()
}

func find(query, apiVersion string, docs []*openapi.Document) (Match, error) {
	name, rest, _ := strings.Cut(query, ".")
	named := make([][]*openapi.Kind, len(docs))
	for i, doc := range docs {
		named[i] = Named(doc, name)
	}
	all := slices.Concat(named...)
	if len(all) == 0 {
		return Match{}, unknownKind(name, docs)
	}
	qualified, path := qualifier(all, rest)
	// v1 is the core group's version before it is any other group's.
	exact := slices.ContainsFunc(all, func(k *openapi.Kind) bool {
		return qualified(k) && k.APIVersion() == apiVersion
	})
	for _, kinds := range slices.Backward(named) {
		kinds = slices.DeleteFunc(kinds, func(k *openapi.Kind) bool {
			return !qualified(k) ||
				apiVersion != "" && k.APIVersion() != apiVersion && (exact || k.Version() != apiVersion)
		})
		if len(kinds) == 0 {
			continue
		}
		slices.SortStableFunc(kinds, byStability)
		if err := ambiguity(name, kinds); err != nil {
			return Match{}, err
		}
		spelt := strings.HasPrefix(rest+".", kinds[0].Version()+"."+cmp.Or(kinds[0].Group(), "core")+".")
		return Match{kinds[0], kinds, path, spelt || apiVersion != ""}, nil
	}
	var versions []string
	for _, k := range all {
		versions = append(versions, k.APIVersion())
	}
	slices.Sort(versions)
	return Match{}, fmt.Errorf("%s is not in the API version %q; it is in %s",
		all[0].Name(), apiVersion, strings.Join(slices.Compact(versions), ", "))
}

// Named lists the kinds that go by a name, in every group. It prefers a kind's own names to another's abbreviation.
func Named(doc *openapi.Document, name string) []*openapi.Kind {
	var full, short []*openapi.Kind
	lower := strings.ToLower(name)
	for k := range doc.Kinds() {
		switch {
		case lower == "":
		case strings.EqualFold(k.Name(), name) || lower == k.Singular() || lower == plural(k):
			full = append(full, k)
		case slices.Contains(k.ShortNames(), lower):
			short = append(short, k)
		}
	}
	if len(full) > 0 {
		return full
	}
	return short
}

func plural(k *openapi.Kind) string {
	if k.Plural() != "" {
		return k.Plural()
	}
	name := k.Singular()
	switch {
	case strings.HasSuffix(name, "s"):
		return name + "es"
	case strings.HasSuffix(name, "y") && !strings.HasSuffix(name, "ay") && !strings.HasSuffix(name, "ey"):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}

// qualifier takes the longest group, or version and group, from the front of what follows a kind's name.
func qualifier(kinds []*openapi.Kind, rest string) (allows func(*openapi.Kind) bool, path string) {
	spellings := func(k *openapi.Kind) []string {
		group := cmp.Or(k.Group(), "core")
		first, _, _ := strings.Cut(group, ".")
		names := []string{group, k.Version() + "." + group}
		if first != group && strings.HasPrefix(rest, first) && k.Schema().Property(first) == nil {
			names = append(names, first)
		}
		return names
	}
	longest := ""
	for _, k := range kinds {
		for _, s := range spellings(k) {
			if len(s) > len(longest) && strings.HasPrefix(rest+".", s+".") {
				longest = s
			}
		}
	}
	if path = strings.Trim(rest[len(longest):], "."); path != "" {
		path = fieldpath.Parse(fieldpath.WithoutIndexes(path)).Plain() // A path from a message names its schema.
	}
	return func(k *openapi.Kind) bool { return longest == "" || slices.Contains(spellings(k), longest) }, path
}

func byStability(a, b *openapi.Kind) int {
	if a.Served() != b.Served() {
		if a.Served() {
			return -1
		}
		return 1
	}
	return version.CompareKubeAwareVersionStrings(b.Version(), a.Version())
}

func ambiguity(name string, kinds []*openapi.Kind) error {
	var choices []string
	seen := map[[2]string]bool{}
	for _, k := range kinds {
		if key := [2]string{k.Group(), k.Name()}; !seen[key] {
			seen[key] = true
			choices = append(choices,
				fmt.Sprintf("%s.%s (%s %s)", plural(k), cmp.Or(k.Group(), "core"), k.APIVersion(), k.Name()))
		}
	}
	if len(choices) == 1 {
		return nil
	}
	return fmt.Errorf("%q is in more than one group; name one of %s", name, strings.Join(choices, ", "))
}

// unknownKindError means that no document has a kind of that name.
type unknownKindError struct{ name, hint string }

func (e *unknownKindError) Error() string {
	return fmt.Sprintf("no kind is named %q%s", e.name, e.hint)
}

func unknownKind(name string, docs []*openapi.Document, others ...string) error {
	var names, plurals []string
	for _, doc := range docs {
		for k := range doc.Kinds() {
			names, plurals = append(names, k.Name()), append(plurals, plural(k))
		}
	}
	hint := suggest.Hint(name, slices.Concat(names, plurals, others))
	slices.Sort(names)
	if names = slices.Compact(names); hint == "" && len(names) <= 12 {
		hint = "; the kinds are " + cmp.Or(strings.Join(names, ", "), "none")
	}
	return &unknownKindError{name, hint}
}
