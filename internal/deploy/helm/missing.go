package helm

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// missingCharts are the dependencies that are switched on, and could not be downloaded.
func (r *renderer) missingCharts() []enabledChart {
	return slices.DeleteFunc(slices.Clone(r.enabled), func(c enabledChart) bool { return !c.part.isMissing })
}

// mayLackDefaults reports whether a missing dependency could supply values that another chart reads.
func (r *renderer) mayLackDefaults() bool {
	for _, missing := range r.missingCharts() {
		use := regexp.MustCompile(`(?:Values|Subcharts)\W+` + regexp.QuoteMeta(missing.Name()) + `\b`)
		for _, file := range missing.part.parent.chart.Templates {
			if use.Match(file.Data) {
				return true
			}
		}
		for _, d := range missing.part.parent.chart.Metadata.Dependencies {
			if d.Name == missing.part.chart.Name() && len(d.ImportValues) > 0 {
				return true
			}
		}
	}
	return false
}

// withMissingDefaults is a scenario in which each value that a chart reads from a missing dependency, and that nothing
// else sets, is an unknown value. It returns false if there is no such value.
func (r *renderer) withMissingDefaults(s scenario) (scenario, bool) {
	var unset [][]string
	for _, missing := range r.missingCharts() {
		name := regexp.QuoteMeta(missing.Name())
		use := regexp.MustCompile(`\.Values\.` + name + `((?:\.\w+)+)|index \$?\.Values "` + name + `"((?: "\w+")+)`)
		for _, file := range missing.part.parent.chart.Templates {
			for _, match := range use.FindAllStringSubmatch(string(file.Data), -1) {
				keys := strings.FieldsFunc(match[1]+match[2], func(c rune) bool { return strings.ContainsRune(`." `, c) })
				if keys = slices.Concat(missing.scope, keys); valueAt(r.merged, keys) == nil {
					unset = append(unset, keys)
				}
			}
		}
	}
	slices.SortStableFunc(unset, func(a, b []string) int { return len(a) - len(b) }) // A map replaces an unknown value.
	for _, keys := range unset {
		values := valueMap{keys[len(keys)-1]: object.Unknown(strings.Join(keys, "."))}
		for _, key := range slices.Backward(keys[:len(keys)-1]) {
			values = valueMap{key: values}
		}
		s.values = loader.MergeMaps(s.values, values)
	}
	return s, len(unset) > 0
}

// withoutGuesses deals with the documents that depend on the default values of a missing dependency.
// If those values are only copied into a document, it gets unknown values in their place. Otherwise it is left out.
func (r *renderer) withoutGuesses(ctx context.Context, s scenario, documents []document) (kept []document) {
	s, lacksDefaults := r.withMissingDefaults(s)
	if !lacksDefaults {
		return documents
	}
	other := r.execute(ctx, s)
	if other.err != nil {
		return documents
	}
	for i, text := range counterparts(documents, other.documents) {
		d := documents[i]
		if text == d.text {
			kept = append(kept, d)
			continue
		}
		withUnknowns, isOnlyCopied := document{slot: d.slot, text: text, hasUnknowns: true}, text != ""
		eachDifference(d.root(), withUnknowns.root(), nil, func(_ fieldpath.Path, n *tree.Node) {
			isOnlyCopied = isOnlyCopied && object.IsUnknown(n.Str())
		})
		if isOnlyCopied {
			kept = append(kept, withUnknowns)
		}
	}
	return kept
}

// valueAt follows keys and indexes through values, and gives nil where they lead to nothing.
func valueAt(value any, keys []string) any {
	for _, key := range keys {
		switch parent := value.(type) {
		case valueMap:
			value = parent[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index < 0 || index >= len(parent) {
				return nil
			}
			value = parent[index]
		default:
			return nil
		}
	}
	return value
}
