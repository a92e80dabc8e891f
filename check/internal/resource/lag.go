package resource

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// Horizon says how new the catalog is, and how to get past that.
func Horizon(s *lineage.Series) string {
	if s.Ahead != "" {
		return fmt.Sprintf("%s is newer than the catalog, which has %s; for an exact answer, run kubelore specs pull %[1]s.",
			s.Ahead, s.Latest())
	}
	return fmt.Sprintf("The catalog ends at %s %s. If you run a later release that has it, run kubelore specs pull %[1]s@VERSION.",
		s.Name, s.All.Newest())
}

// guess tells a misspelling from what upstream may have added since, for a field or value that no release has.
func (s *Survey) guess(f *flaw) {
	if (f.Rule != rule.UnknownField && f.Rule != rule.InvalidEnum) || !s.free(f).Empty() {
		return
	}
	if f.Rule == rule.UnknownField && f.Node == s.j.Root { // Its key is empty, and a path cannot spell that.
		return
	}
	written, known := f.Node.Key, s.knownWords(f)
	if f.Rule == rule.InvalidEnum {
		written = f.Node.Text
	}
	if slices.Contains(known, written) { // It has the wrong type.
		return
	}
	f.meant = suggest.Closest(written, known)
	// Beside minReplicas, maxReplicas is another field.
	if f.Rule == rule.UnknownField && f.Node.Parent.Get(f.meant) != nil && !suggest.IsSlip(written, f.meant) {
		f.meant = ""
	}
	elsewhere := f.Rule == rule.UnknownField && f.meant == "" && s.placeElsewhere(f)
	isWord := f.Rule == rule.UnknownField || (f.Node.Is(tree.String) && written != "")
	f.unseen = s.series.Lags() && f.meant == "" && !elsewhere && isWord || s.namesKindOfAddOn(f)
}

// namesKindOfAddOn reports whether a value is a kind of an operator that manages this one, as flux-operator does Flux.
// Such an operator adds its own kinds to the enums of the CRDs that it installs.
func (s *Survey) namesKindOfAddOn(f *flaw) bool {
	addOn := operators.Named(s.series.Name + "-operator")
	return f.Rule == rule.InvalidEnum && f.Node.Key == "kind" && addOn != nil &&
		slices.ContainsFunc(addOn.Kinds(), func(k *operators.Kind) bool { return k.Name == f.Node.Text })
}

// isMisspeltValue reports whether no release lists a value, and one lists nearly it.
func (s *Survey) isMisspeltValue(f *flaw) bool {
	known := s.knownWords(f)
	return !slices.Contains(known, f.Node.Text) && suggest.Closest(f.Node.Text, known) != ""
}

// knownWords lists the fields beside an unknown one, or the values of an enum, in any release, the newest first.
func (s *Survey) knownWords(f *flaw) (words []string) {
	seen := map[*openapi.Schema]bool{nil: true}
	for _, c := range slices.Backward(s.Kind.CRDs) {
		api, n := c.API(s.version), f.Node
		if api == nil {
			continue
		}
		if f.Rule == rule.UnknownField {
			n = n.Parent
		}
		schema := schemaAt(api.Schema(), n, s.j.Root)
		if seen[schema] {
			continue
		}
		seen[schema] = true
		if f.Rule == rule.UnknownField {
			words = append(words, namesIn(schema)...)
			continue
		}
		words = append(words, enumWords(schema)...)
	}
	return words
}

func enumWords(schema *openapi.Schema) (words []string) {
	if schema == nil {
		return nil
	}
	for _, value := range schema.Enum() {
		word := string(value)
		_ = json.Unmarshal(value, &word) // What is no string stays as it is spelt.
		words = append(words, word)
	}
	return words
}

// placeElsewhere reports whether an unknown field is surely no new one: another API version of the kind has
// it, or it lies one level off.
func (s *Survey) placeElsewhere(f *flaw) bool {
	name, parent := f.Node.Key, f.Node.Parent
	has := func(schema *openapi.Schema) bool { return schema != nil && schema.Property(name) != nil }
	for _, c := range slices.Backward(s.Kind.CRDs) {
		for _, api := range c.APIs {
			if api.Version() != s.version && has(schemaAt(api.Schema(), parent, s.j.Root)) {
				f.Explain("It is a field of %s.", api.APIVersion())
				return true
			}
		}
	}
	return explainLevel(f.Fault, s.api(s.current()).Schema(), s.j.Root)
}

// followsFromUnseen reports whether a flaw is only that a map lacks the member which was pruned
// from it, as when one of several providers must be set, and that one is newer than the catalog.
func (s *Survey) followsFromUnseen(f *flaw) bool {
	return slices.ContainsFunc(s.flaws, func(cause *flaw) bool {
		if !cause.unseen || cause.Rule != rule.UnknownField || f.Rule == rule.UnknownField {
			return false
		}
		parent := cause.Node.Parent
		schema := schemaAt(s.api(s.current()).Schema(), parent, s.j.Root)
		isChoice := schema != nil && len(schema.OneOf())+len(schema.AnyOf()) > 0
		switch f.Rule {
		case rule.MissingField:
			return f.Node == parent && isChoice && !schema.Requires(f.Path[len(f.Path)-1].Key)
		case rule.CustomSchema:
			return f.Node == parent || (isChoice && f.Node == s.j.Root && f.IsChoice)
		}
		return f.Rule == rule.CustomRule && f.Node == parent
	})
}
