package flux

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/fluxcd/pkg/envsubst"
	"github.com/fluxcd/pkg/envsubst/parse"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Variables are those of a Kustomization's postBuild.
type Variables struct {
	by      *rendered.Object
	values  map[string]variable
	open    bool            // there may be others, in a source that is not here
	active  bool            // without any variable, Flux substitutes nothing
	used    map[string]bool // by any object of the build
	Sources []*rendered.Object
}

type variable struct {
	of   *rendered.Object
	node *tree.Node // nil where the value is not known
}

// VariablesOf gathers them. Of a Secret only the keys are taken, so that its values can reach no message.
func VariablesOf(o *rendered.Object, c Cluster) *Variables {
	v := &Variables{by: o, values: map[string]variable{}, used: map[string]bool{}}
	for _, need := range Needs(o) {
		source := need.In(c)
		if source == nil || source.Root().At("metadata", "annotations", "kustomize.toolkit.fluxcd.io/ssa").Str() != "" {
			v.open = true // With that annotation, others may add to it.
		}
		if source == nil {
			for name := range v.values {
				v.values[name] = variable{} // It may have any of them too.
			}
			continue
		}
		v.Sources = append(v.Sources, source)
		v.add(source, source.Root().Get("data"), source.Kind == "ConfigMap")
		v.add(source, source.Root().Get("stringData"), false)
	}
	v.add(o, o.Spec("postBuild", "substitute"), true)
	v.active = len(v.values) > 0 || v.open || o.Spec("postBuild", "substituteStrategy").Str() == "Always"
	for _, use := range uses(string(o.Text)) { // What was not known further up reaches the objects through patches.
		if o.HasUnknowns && v.values[use.Param].node == nil {
			v.values[use.Param] = variable{}
		}
	}
	return v
}

func (v *Variables) add(of *rendered.Object, n *tree.Node, known bool) {
	entries := n.Entries()
	for i := range entries {
		v.values[entries[i].Key] = variable{}
		if text := entries[i].Text; known && !strings.HasPrefix(text, "ENC[") && (!of.HasUnknowns || !rendered.IsUnknown(text)) {
			v.values[entries[i].Key] = variable{of, &entries[i]}
		}
	}
}

// substitute fills in an object's variables. One that surely has no value is a fault, and then stays as if unknown.
func (v *Variables) substitute(o *rendered.Object) (*rendered.Object, []rendered.Fault, error) {
	const setting = "kustomize.toolkit.fluxcd.io/substitute"
	if !bytes.Contains(o.Text, []byte("$")) {
		return o, nil, nil
	}
	if !v.active {
		next := *o
		next.HasUnknowns = true
		return &next, nil, nil
	}
	if metadata := o.Root().Get("metadata"); bytes.Contains(o.Text, []byte(setting)) &&
		(metadata.At("labels", setting).Str() == "disabled" || metadata.At("annotations", setting).Str() == "disabled") {
		return o, nil, nil
	}
	unset := map[string]bool{}
	for _, use := range uses(string(o.Text)) {
		// Descriptions in CRDs, Flux's own among them, speak of variables.
		if _, set := v.values[use.Param]; !set && !v.open && !hasDefault(use) && o.Kind != "CustomResourceDefinition" {
			unset[use.Param] = true
		}
	}
	text, unknown, err := v.evaluate(string(o.Text), unset)
	if err != nil || text == string(o.Text) && !unknown {
		return o, nil, err
	}
	next := o.Rewritten([]byte(text))
	next.HasUnknowns, next.Locate = o.HasUnknowns || unknown, func(s rendered.Spot) rendered.Place { return v.locate(o, next, s) }
	var faults []rendered.Fault
	for _, name := range slices.Sorted(maps.Keys(unset)) {
		faults = append(faults, v.unsetFaults(o, next, name)...)
	}
	return next, faults, nil
}

// substring matches the one kind of use that could cut the mark off an unknown value.
var substring = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(\w+):\d[^}]*\}`) })

func (v *Variables) evaluate(text string, unset map[string]bool) (result string, anyUnknown bool, err error) {
	isUnknown := func(name string) bool {
		value, set := v.values[name]
		return value.node == nil && (set || v.open || unset[name])
	}
	text = substring().ReplaceAllStringFunc(text, func(use string) string {
		if name := substring().FindStringSubmatch(use)[1]; isUnknown(name) {
			return rendered.Unknown(name)
		}
		return use
	})
	result, err = envsubst.Eval(text, func(name string) (string, bool) {
		if isUnknown(name) {
			anyUnknown = true
			return rendered.Unknown(name), true
		}
		if node := v.values[name].node; node != nil {
			return strings.ReplaceAll(node.Text, "\n", ""), true
		}
		return "", true
	})
	return result, anyUnknown, err
}

// uses lists the variables of a text, in order. Those in another's default are needed only at times, and are left out.
func uses(text string) (all []*parse.FuncNode) {
	if !rendered.IsUnknown(text) {
		return nil
	}
	parsed, err := parse.Parse(text)
	if err != nil {
		return nil
	}
	for stack := []parse.Node{parsed.Root}; len(stack) > 0; {
		last := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch n := last.(type) {
		case *parse.FuncNode:
			all = append(all, n)
		case *parse.ListNode:
			for _, inner := range slices.Backward(n.Nodes) {
				stack = append(stack, inner)
			}
		}
	}
	return all
}

func hasDefault(use *parse.FuncNode) bool {
	return slices.Contains([]string{"=", ":=", "-", ":-", "+", ":+"}, use.Name)
}

func usesIn(n *tree.Node) []*parse.FuncNode {
	return append(uses(n.Key), uses(n.Text)...)
}

// locate blames a variable's value if that is the likely cause, and otherwise the text that uses it.
func (v *Variables) locate(before, after *rendered.Object, s rendered.Spot) rendered.Place {
	spot, exact := after.Before(before, s)
	place := before.Locate(spot)
	if !exact {
		place = place.Near()
	}
	for _, use := range uses(spot.Node.Str()) {
		value := v.values[use.Param]
		if value.node == nil || s.AtKey && exact {
			continue
		}
		whole := strings.HasPrefix(spot.Node.Text, "${") && strings.Count(spot.Node.Text, "${") == 1 && strings.HasSuffix(spot.Node.Text, "}")
		if value.node.Text != "" && (whole || rendered.Explains(value.node.Text, s.Node.Text)) || value.node.Text == "" && !hasDefault(use) {
			if !strings.Contains(spot.Node.Text, "\n") { // A long text, such as a patch, is looked into instead.
				return value.of.At(value.node).Setting(place)
			}
		}
	}
	return place
}

func (v *Variables) unsetFaults(before, after *rendered.Object, name string) []rendered.Fault {
	isUse := func(use *parse.FuncNode) bool { return use.Param == name && !hasDefault(use) }
	user := rendered.Find(before.Root(), func(n *tree.Node) bool { return slices.ContainsFunc(usesIn(n), isUse) })
	near := suggest.Closest(name, slices.Sorted(maps.Keys(v.values)))
	if near == "" && (user == nil && secret.MayHold(before.Root()) || !secret.ShowsVariable(user, name)) {
		name = secret.Hidden
	}
	fault := rendered.Fault{
		Place: before.At(user), Rule: "placeholder", Of: after,
		Message: fmt.Sprintf("${%s} has no value, so Flux leaves it empty", name),
		Help: "Set it in the postBuild of the " + v.by.Label() + ", give it a default as in ${NAME:=value}, " +
			"or write $${NAME} to keep the text.",
	}
	if near != "" {
		fault.Message += "; did you mean " + near + "?"
		// Where nothing uses the variable as it is set, either spelling may be the slip.
		if value := v.values[near]; value.node != nil && !v.used[near] {
			other := fault
			other.Place, other.Of = value.of.Locate(rendered.Spot{Node: value.node, AtKey: true}), v.by
			other.Message = fmt.Sprintf("%s is set and not used, and ${%s} is used and not set", near, name)
			return []rendered.Fault{fault, other}
		}
	}
	return []rendered.Fault{fault}
}

// Apply substitutes in all the objects of a build.
func (v *Variables) Apply(built *rendered.Result) *rendered.Result {
	if !v.active && !v.by.HasUnknowns {
		return built
	}
	if err := v.vetSize(built.Objects); err != nil {
		return rendered.Failed(v.by.Home, err)
	}
	for _, o := range built.Objects {
		for _, use := range uses(string(o.Text)) {
			v.used[use.Param] = true
		}
	}
	result := *built
	result.Objects, result.Faults = make([]*rendered.Object, len(built.Objects)), slices.Clone(built.Faults)
	for i, o := range built.Objects {
		next, faults, err := v.substitute(o)
		if err != nil {
			bad := rendered.Find(o.Root(), func(n *tree.Node) bool {
				_, err := parse.Parse(n.Text)
				return err != nil
			})
			faults = []rendered.Fault{{
				Place: o.At(bad), Rule: "placeholder", Of: o, Message: "Flux cannot substitute the variables here: " + err.Error(),
				Help: "Write $${ to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.",
			}}
			next = o.Rewritten(o.Text)
			next.HasUnknowns, next.Locate = true, func(s rendered.Spot) rendered.Place { return v.locate(o, next, s) }
		}
		result.Objects[i], result.Faults = next, append(result.Faults, faults...)
	}
	return &result
}
