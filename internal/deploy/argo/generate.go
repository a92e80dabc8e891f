package argo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// parameters are what a generator gives for one Application: JSON values by name, and the nodes that they came from.
// Without Go templates every value is a string, and nested names are spelt with dots.
type parameters struct {
	values  map[string]any
	sources []object.Part
}

// generatorSettings is the one entry of a generator that says what it is, or nil.
func generatorSettings(generator *tree.Node) *tree.Node {
	entries := generator.Entries()
	if i := slices.IndexFunc(entries, func(entry tree.Node) bool { return entry.Key != "selector" }); i >= 0 {
		return &entries[i]
	}
	return nil
}

func broken(of *object.Object, n *tree.Node, format string, args ...any) *object.Failure {
	return object.Failed(of.At(n), fmt.Errorf(format, args...))
}

// generate runs a generator that lies within some others.
func (x *expander) generate(ctx context.Context, generator object.Part, depth int) (all []parameters, failure *object.Failure) {
	const deepest = 2
	settings := object.Part{Of: generator.Of, Node: generatorSettings(generator.Node)}
	if settings.Node == nil {
		return nil, nil
	}
	switch kind := settings.Node.Key; {
	case kind == "list":
		all, failure = x.list(settings)
	case kind == "git":
		all, failure = x.git(ctx, settings)
	case kind == "clusters":
		all, failure = x.clusters(settings)
	case (kind == "matrix" || kind == "merge") && depth == deepest:
		failure = broken(settings.Of, settings.Node, "a matrix or a merge can be nested only once")
	case kind == "matrix":
		all, failure = x.matrix(ctx, settings, depth)
	case kind == "merge":
		all, failure = x.merge(ctx, settings, depth)
	default:
		failure = object.CannotKnow(generator.Of.At(generator.Node), "its %s generator needs a cluster or a server", kind)
	}
	if err := x.engine.Spend(1 + len(all)); err != nil {
		failure = object.Failed(generator.Of.At(generator.Node), err)
	}
	if failure != nil {
		return nil, failure
	}
	selector, failure := selectorOf(generator)
	return slices.DeleteFunc(all, func(p parameters) bool {
		return failure != nil || !selector.Matches(labels.Set(flattened("", p.values, map[string]string{})))
	}), failure
}

// selectorOf reads the selector of a generator. Without one it selects everything.
func selectorOf(generator object.Part) (labels.Selector, *object.Failure) {
	n := generator.Node.Get("selector")
	if n == nil {
		return labels.Everything(), nil
	}
	selector := labels.NewSelector()
	written := kustomize.Decode[metav1.LabelSelector](n)
	for _, key := range slices.Sorted(maps.Keys(written.MatchLabels)) {
		written.MatchExpressions = append(written.MatchExpressions, metav1.LabelSelectorRequirement{
			Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{written.MatchLabels[key]},
		})
	}
	for _, e := range written.MatchExpressions {
		operator, isKnown := operators[e.Operator]
		// Parameters may hold what a label cannot, such as a URL, so only a requirement that cannot be made is an error.
		requirement, _ := labels.NewRequirement(e.Key, operator, e.Values)
		if !isKnown || requirement == nil {
			return nil, broken(generator.Of, n, "the selector has the operator %q, which does not exist", e.Operator)
		}
		selector = selector.Add(*requirement)
	}
	return selector, nil
}

var operators = map[metav1.LabelSelectorOperator]selection.Operator{
	metav1.LabelSelectorOpIn: selection.In, metav1.LabelSelectorOpNotIn: selection.NotIn,
	metav1.LabelSelectorOpExists: selection.Exists, metav1.LabelSelectorOpDoesNotExist: selection.DoesNotExist,
}

func (x *expander) list(settings object.Part) (all []parameters, failure *object.Failure) {
	elements := settings.Node.Get("elements").List()
	for i := range elements {
		p := parameters{sources: []object.Part{{Of: settings.Of, Node: &elements[i]}}}
		p.values = valuesIn(&elements[i])
		if !x.usesGo {
			isNoString := func(n *tree.Node) bool {
				isNested := n == &elements[i] || n == elements[i].Get("values")
				return isNested != n.Is(tree.Map) || !isNested && !n.Is(tree.String)
			}
			if bad := object.Find(&elements[i], isNoString); bad != nil {
				return nil, broken(settings.Of, bad, "without goTemplate, every value of a list's element must be a string")
			}
			p.values = x.shaped(p.values)
		}
		all = append(all, p)
	}
	text := settings.Node.Get("elementsYaml")
	if text.Str() == "" {
		return all, nil
	}
	docs := settings.Of.Embedded(text)
	if len(docs) == 0 || !docs[0].Root().Is(tree.List) && !docs[0].Root().Is(tree.Null) {
		return nil, broken(settings.Of, text, "elementsYaml is not a YAML list")
	}
	return append(all, listed(docs[0], docs[0].Root())...), nil
}

// valuesIn reads a map as Argo CD does: every number is a float, so a template prints a million as 1e+06.
func valuesIn(n *tree.Node) map[string]any { return kustomize.Decode[map[string]any](n) }

// listed takes a map, or a list of maps.
func listed(of *object.Object, n *tree.Node) (all []parameters) {
	if n.Is(tree.Map) {
		return []parameters{{valuesIn(n), []object.Part{{Of: of, Node: n}}}}
	}
	for i := range n.List() {
		all = append(all, listed(of, &n.Items[i])...)
	}
	return all
}

// shaped gives nested values the form that the set's kind of template takes.
func (x *expander) shaped(values map[string]any) map[string]any {
	if x.usesGo {
		return values
	}
	flat := map[string]any{}
	for key, value := range flattened("", values, map[string]string{}) {
		flat[key] = value
	}
	return flat
}

// matrix lets the second generator use the parameters of the first.
func (x *expander) matrix(ctx context.Context, settings object.Part, depth int) (all []parameters, failure *object.Failure) {
	generators := settings.Node.Get("generators").List()
	if len(generators) != 2 {
		return nil, broken(settings.Of, settings.Node, "a matrix takes exactly two generators")
	}
	firsts, failure := x.generate(ctx, object.Part{Of: settings.Of, Node: &generators[0]}, depth+1)
	for i := 0; i < len(firsts) && failure == nil; i++ {
		second, seconds := object.Part{Of: settings.Of, Node: &generators[1]}, []parameters(nil)
		if bytes.Contains(second.Node.JSON(), []byte("{{")) {
			if second, failure = x.interpolated(second, firsts[i]); failure != nil {
				break
			}
		}
		seconds, failure = x.generate(ctx, second, depth+1)
		for _, p := range seconds {
			if key := x.conflict(firsts[i], p); key != "" {
				return nil, broken(settings.Of, settings.Node, "both generators of the matrix give the parameter %s, with different values", key)
			}
			all = append(all, combined(p, firsts[i]))
		}
		if err := x.engine.AllowObjects(len(all)); err != nil {
			failure = object.Failed(settings.Of.At(settings.Node), err)
		}
	}
	return all, failure
}

// interpolated is a generator with the parameters of another filled in. Its own values are left for its own parameters.
func (x *expander) interpolated(generator object.Part, p parameters) (object.Part, *object.Failure) {
	settings := generatorSettings(generator.Node)
	filled, failure := x.filledBut(generator, p, func(n *tree.Node) bool {
		return n.Parent == settings && (n.Key == "template" || n.Key == "values" && x.usesGo)
	})
	if failure != nil {
		return generator, failure
	}
	return object.Part{Of: filled, Node: filled.Root()}, nil
}

// conflict names a parameter to which two sets give different values, which only Go templates allow.
func (x *expander) conflict(a, b parameters) string {
	for _, key := range slices.Sorted(maps.Keys(a.values)) {
		if other, isShared := b.values[key]; !x.usesGo && isShared && !reflect.DeepEqual(other, a.values[key]) {
			return key
		}
	}
	return ""
}

// combined has the values of both, with nested maps merged. Those of the stronger win.
func combined(weaker, stronger parameters) parameters {
	return parameters{mergedValues(weaker.values, stronger.values), slices.Concat(stronger.sources, weaker.sources)}
}

func mergedValues(weaker, stronger map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, weaker)
	for key, value := range stronger {
		below, wasMap := merged[key].(map[string]any)
		if above, isMap := value.(map[string]any); isMap && wasMap {
			value = mergedValues(below, above)
		}
		merged[key] = value
	}
	return merged
}

// merge overrides the parameters of the first generator with those of the others that have the same keys.
func (x *expander) merge(ctx context.Context, settings object.Part, depth int) (base []parameters, failure *object.Failure) {
	generators, keys := settings.Node.Get("generators").List(), settings.Node.Get("mergeKeys").Strings()
	if len(generators) < 2 || len(keys) == 0 {
		return nil, broken(settings.Of, settings.Node, "a merge takes at least two generators and one of mergeKeys")
	}
	places := map[string]int{}
	for i := range generators {
		all, failure := x.generate(ctx, object.Part{Of: settings.Of, Node: &generators[i]}, depth+1)
		if failure != nil {
			return nil, failure
		}
		seen := map[string]bool{}
		for _, p := range all {
			key := mergeKey(p, keys)
			if seen[key] {
				return nil, object.Failed(settings.Of.At(&generators[i]), errors.New("this generator gives the same mergeKeys more than once"))
			}
			seen[key] = true
			at, isInBase := places[key]
			if i == 0 {
				places[key], base = len(base), append(base, p)
			} else if isInBase {
				base[at] = combined(base[at], p)
			}
		}
	}
	return base, nil
}

func mergeKey(p parameters, keys []string) (text string) {
	for _, key := range keys {
		text += fmt.Sprintf("%#v\n", p.values[key])
	}
	return text
}

// addValues adds a generator's values, which may use its parameters.
func (x *expander) addValues(p *parameters, settings object.Part) *object.Failure {
	values := map[string]any{}
	entries := settings.Node.Get("values").Entries()
	for i := range entries {
		text, err := x.fill(entries[i].Text, *p)
		if err != nil {
			return x.templateFailure(settings.Of.At(&entries[i]), err)
		}
		values[entries[i].Key] = text
	}
	if len(values) > 0 {
		maps.Copy(p.values, x.shaped(map[string]any{"values": values}))
		p.sources = append(p.sources, object.Part{Of: settings.Of, Node: settings.Node.Get("values")})
	}
	return nil
}
