package resource

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// ByCommunity judges all but the metadata by a schema of last resort. It returns the API that it used, or nil if the
// kind lacks the object's version.
//
// The schema may be older or newer than the cluster's. So a field or value that it lacks is an error only as a typo of
// one that it has. Any other shows that the object was written for another release, and its other faults are warnings too.
func ByCommunity(ctx context.Context, j *judge.Judge, kind *lineage.Kind) (*openapi.Kind, error) {
	_, version := catalog.SplitAPIVersion(j.APIVersion)
	object := valueOf(j)
	variants, err := kind.Variants(version, object)
	if len(variants) == 0 {
		return nil, err
	}
	out, err := variants[0].Definition.FaultsIn(ctx, version, object, j.Catalog.All)
	if err != nil {
		return nil, err
	}
	api, trial := kind.In(operators.CommunityRelease).API(version), *j
	trial.Faults = nil
	report(&trial, out, api)
	isOtherRelease := false
	for _, f := range trial.Faults {
		if f.Rule == rule.UnknownField || f.Rule == rule.InvalidEnum {
			f.Suggest(typoOf(f, api.Schema(), j.Root))
			isOtherRelease = isOtherRelease || f.Suggestion == ""
		}
	}
	for _, f := range trial.Faults {
		if f.Rule == rule.UnknownField && f.Suggestion == "" && f.Node != j.Root {
			explainLevel(f, api.Schema(), j.Root)
		}
		if isOtherRelease && f.Suggestion == "" && f.Rule != rule.Placeholder {
			f.Rule = AsWarning(f.Rule)
		}
		if f.Rule != rule.Placeholder {
			f.Explain("The schema is from %s, and may be of another release. To use yours, give its CRD with --crds.", operators.CommunityRepository)
		}
		if f.Rule.Effect == rule.Rejects {
			j.Rejected |= trial.Rejected
		}
	}
	j.Faults = append(j.Faults, trial.Faults...)
	return api, nil
}

// typoOf finds the known field or value that is one slip away from an unknown one, or returns "".
func typoOf(f *judge.Fault, root *openapi.Schema, top *tree.Node) string {
	if f.Node == top {
		return ""
	}
	written, known := f.Node.Text, enumWords(schemaAt(root, f.Node, top))
	if f.Rule == rule.UnknownField {
		written = f.Node.Key
		known = slices.DeleteFunc(namesIn(schemaAt(root, f.Node.Parent, top)), func(name string) bool { return f.Node.Parent.Get(name) != nil })
	}
	// Words that differ in a digit, like TLSv1_2 and TLSv1_3, are a series that may have grown.
	isTypo := func(word string) bool { return suggest.IsSlip(written, word) && digits(written) == digits(word) }
	return suggest.Closest(written, slices.DeleteFunc(known, func(word string) bool { return word == written || !isTypo(word) }))
}

func digits(text string) string {
	return string(slices.DeleteFunc([]byte(text), func(c byte) bool { return c < '0' || c > '9' }))
}
