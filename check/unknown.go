package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
)

// knownKinds lists the custom kinds of the groups that pass a test: first those of CRDs, then the operators'.
func (r *customResource) knownKinds(wanted func(group string) bool) (kinds []groupKind) {
	for key := range r.scope.known {
		if wanted(key.group) {
			kinds = append(kinds, key)
		}
	}
	slices.SortFunc(kinds, func(a, b groupKind) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.kind, b.kind))
	})
	for _, op := range r.operators().Operators() {
		if !slices.ContainsFunc(op.Groups, wanted) {
			continue
		}
		for _, k := range op.Kinds() {
			if wanted(k.Group) {
				kinds = append(kinds, groupKind{k.Group, k.Name})
			}
		}
	}
	return kinds
}

func (r *customResource) kindsOfGroup() (names []string) {
	for _, k := range r.knownKinds(func(group string) bool { return group == r.group }) {
		names = append(names, k.kind)
	}
	return names
}

func (r *customResource) reportKind(meant string) {
	typeField(r.j, "kind").ReportSentence(rule.APIUnknown, "%s has no kind %s", r.group, r.kind).Suggest(meant)
}

// reportWrongCase comes before the JSON Schemas, whose files are named in lower case.
func (r *customResource) reportWrongCase() bool {
	names := r.kindsOfGroup()
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, r.kind) })
	if i < 0 || names[i] == r.kind {
		return false
	}
	r.reportKind(names[i])
	return true
}

// judgeUnknown is for a kind that has no schema. It reports whether the object is known to be refused.
func (r *customResource) judgeUnknown() bool {
	names := r.kindsOfGroup()
	slip := slices.IndexFunc(names, func(name string) bool { return suggest.IsSlip(r.kind, name) })
	if slip >= 0 {
		r.reportKind(names[slip])
		return true
	}
	if group := r.groupMeant(); group != "" {
		typeField(r.j, "apiVersion").ReportSentence(rule.APIUnknown,
			"no %s is known in %s; did you mean the group %s?", r.kind, r.group, group)
		return true
	}
	if judgeMisspelt(r.j) {
		return true
	}
	if r.reportBuiltInKind() {
		return true
	}
	hint := suggest.Hint(r.kind, names)
	series := slices.DeleteFunc(r.operators().Named(r.group), func(s *lineage.Series) bool { return s.Operator == nil })
	series = append(series, r.operators().Unnamed(r.group)...)
	switch {
	case hint == "" && len(series) > 0 && series[0].Lags():
		r.reportNewerThan(series[0])
	case r.options.IgnoreMissingSchemas:
	case r.scope.lacksCharts && hint == "":
		fault := missingSchema(r.j, resource.AsWarning(rule.MissingSchema), "no schema for %s %s", r.j.APIVersion, r.kind)
		fault.Explain("What has not been downloaded may bring its CRD: run kubelore fetch. Or give the CRD with --crds.")
	default:
		fault := missingSchema(r.j, rule.MissingSchema, "no schema for %s %s%s", r.j.APIVersion, r.kind, hint)
		fault.Explain("Give its CRD with --crds, or pass over it with --ignore-missing-schemas.")
	}
	return false
}

// reportBuiltInKind is for one of Kubernetes' own kinds in the group of a known operator, which never had such a kind.
func (r *customResource) reportBuiltInKind() bool {
	for _, api := range r.j.Catalog.APIs {
		if api.Kind == r.kind && r.j.Served(api)&r.j.Targets != 0 && len(operators.OfGroup(r.group)) > 0 {
			typeField(r.j, "apiVersion").ReportSentence(rule.APIUnknown,
				"%s has no kind %s, which is built into Kubernetes", r.group, r.kind).Suggest(api.APIVersion)
			return true
		}
	}
	return false
}

// groupMeant finds the kind in a group one slip away, or in another group of the same operator.
func (r *customResource) groupMeant() string {
	var siblings []string
	for _, op := range r.operators().Operators() {
		if slices.Contains(op.Groups, r.group) {
			siblings = append(siblings, op.Groups...)
		}
	}
	// A known group is no slip for another, as k8s.io is not for k6.io.
	isKnown := len(operators.OfGroup(r.group)) > 0 || len(r.kindsOfGroup()) > 0
	isNear := func(group string) bool {
		return slices.Contains(siblings, group) || (!isKnown && suggest.IsSlip(r.group, group))
	}
	for _, k := range r.knownKinds(isNear) {
		if k.kind == r.kind || (!isKnown && suggest.IsSlip(r.kind, k.kind)) {
			return k.group
		}
	}
	return ""
}

// reportNewerThan is for a kind or an API version that an operator may have gained since.
func (r *customResource) reportNewerThan(series *lineage.Series) {
	if !r.options.IgnoreMissingSchemas {
		fault := missingSchema(r.j, resource.AsWarning(rule.MissingSchema),
			"no known release of %s has %s %s", series.Name, r.j.APIVersion, r.kind)
		fault.Explain("%s Or give its CRD with --crds.", resource.Horizon(series))
	}
}
