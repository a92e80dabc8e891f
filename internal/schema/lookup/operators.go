package lookup

import (
	"errors"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/history"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/openapi"
)

// InOperators finds the kind of a built-in operator that a query names. It returns nil where the built-in releases
// should answer: one of their kinds keeps its name unless the query or the apiVersion gives an operator's group.
func InOperators(query, apiVersion string, builtIn []history.Snapshot) (*operators.Kind, error) {
	_, _, err := Newest(query, apiVersion, builtIn)
	if err == nil || query == "" {
		return nil, nil
	}
	_, unknown := errors.AsType[*unknownKindError](err)
	name, _, _ := strings.Cut(query, ".")
	var best []candidate
	for _, k := range operatorKindsNamed(name) {
		c := rank(k, query, apiVersion)
		switch {
		case !unknown && !c.inGroup:
		case len(best) == 0 || slices.Compare(c.merits, best[0].merits) > 0:
			best = []candidate{c}
		case slices.Equal(c.merits, best[0].merits):
			best = append(best, c)
		}
	}
	switch {
	case len(best) > 0:
		var kinds []*openapi.Kind
		for _, c := range best {
			kinds = append(kinds, c.newest)
		}
		return best[0].kind, ambiguity(name, kinds)
	case !unknown:
		return nil, nil
	}
	var names []string
	for _, k := range operators.Kinds() {
		names = append(names, k.Name, k.Plural)
	}
	return nil, unknownKind(name, Documents(builtIn), names...)
}

// operatorKindsNamed is Named for the catalog of operators. It decodes no CRD.
func operatorKindsNamed(name string) []*operators.Kind {
	var full, short []*operators.Kind
	lower := strings.ToLower(name)
	for _, k := range operators.Kinds() {
		switch {
		case strings.EqualFold(k.Name, name) || lower == k.Plural:
			full = append(full, k)
		case slices.Contains(k.ShortNames, lower):
			short = append(short, k)
		}
	}
	if len(full) > 0 {
		return full
	}
	return short
}

// candidate is one of the operators' kinds that go by a name.
type candidate struct {
	kind    *operators.Kind
	newest  *openapi.Kind
	inGroup bool  // its group was named
	merits  []int // the weightiest first
}

func rank(k *operators.Kind, query, apiVersion string) candidate {
	var versions []*openapi.Kind
	for _, d := range k.Definitions() {
		versions = slices.AppendSeq(versions, d.Document().Kinds())
	}
	_, rest, _ := strings.Cut(query, ".")
	_, path := qualifier(versions, rest)
	_, whole := qualifier(nil, rest)
	newest := slices.Collect(k.In(k.Versions().Newest()).Document().Kinds())
	c := candidate{kind: k, newest: slices.MinFunc(newest, byStability)}
	c.inGroup = path != whole || strings.HasPrefix(apiVersion, k.Group+"/")
	c.merits = []int{len(whole) - len(path)}
	for _, has := range []bool{
		slices.ContainsFunc(versions, func(v *openapi.Kind) bool { return InVersion(v, apiVersion) }),
		path == "" || slices.ContainsFunc(newest, func(v *openapi.Kind) bool {
			field, _, _ := v.Schema().Find(path)
			return field != nil
		}),
		!k.Gone,
		!strings.Contains(k.Group, ".internal."), // Nobody writes those.
		k.Operator.ChannelOf == "",
	} {
		if has {
			c.merits = append(c.merits, 1)
		} else {
			c.merits = append(c.merits, 0)
		}
	}
	return c
}
