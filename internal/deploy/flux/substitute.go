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

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// variables are those of a Kustomization's postBuild.
type variables struct {
	by         *object.Object
	values     map[string]variable
	open       bool            // there may be others, in a source that is not here
	active     bool            // without any variable, Flux substitutes nothing
	used       map[string]bool // by any object of the build
	strictness func() strictness
	faults     object.Output // in the names of the variables and of their sources
}

type variable struct {
	of   *object.Object
	node *tree.Node // nil where the value is not known
}

// variablesOf gathers them. Of a Secret only the keys are taken, so that its values can reach no message.
func variablesOf(j *deployer.Job) *variables {
	v := &variables{by: j.Object, values: map[string]variable{}, used: map[string]bool{}}
	v.strictness = sync.OnceValue(func() strictness { return strictnessOf(j.Known) })
	items := valueSources(j.Object)
	for i := range items {
		source := j.Find(deployer.ReferenceAt(j.Object, &items[i]))
		if source == nil {
			v.open = true
			continue
		}
		// With this annotation, others may add to it.
		v.open = v.open || source.Incomplete || source.Root().At("metadata", "annotations", kustomizeGroup+"/ssa").Str() != ""
		v.add(source, source.Root().Get("data"), source.Kind == "ConfigMap")
		v.add(source, source.Root().Get("stringData"), false)
	}
	v.add(j.Object, j.Spec("postBuild", "substitute"), true)
	v.active = len(v.values) > 0 || v.open || j.Spec("postBuild", "substituteStrategy").Str() == "Always"
	for _, use := range uses(string(j.Text())) { // What was not known further up reaches the objects through patches.
		if j.HasUnknowns && v.values[use.Param].node == nil {
			v.values[use.Param] = variable{}
		}
	}
	return v
}

var variableName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[_a-zA-Z]\w*$`) })

// vetName reports a key that cannot be a variable, for which Flux refuses the whole build.
func (v *variables) vetName(of *object.Object, entry *tree.Node) {
	if variableName().MatchString(entry.Key) || object.IsUnknown(entry.Key) {
		return
	}
	v.faults.Faults = append(v.faults.Faults, object.Fault{
		Place: of.Locate(object.Spot{Node: entry, AtKey: true}), Rule: finding.RuleRenderFailed, Of: v.by,
		Message: fmt.Sprintf("%s cannot be the name of a variable, so Flux applies nothing of the %s", secret.Key(entry), v.by.Label()),
		Help:    "Use letters, digits and underscores, and do not start with a digit. It fails even if nothing uses the variable.",
	})
}

func (v *variables) add(of *object.Object, n *tree.Node, known bool) {
	entries := n.Entries()
	for i := range entries {
		v.vetName(of, &entries[i])
		v.values[entries[i].Key] = variable{}
		if text := entries[i].Text; known && !strings.HasPrefix(text, "ENC[") && (!of.HasUnknowns || !object.IsUnknown(text)) {
			v.values[entries[i].Key] = variable{of, &entries[i]}
		}
	}
}

// substitute fills in an object's variables. One that surely has no value is a fault, and then stays as if unknown.
func (v *variables) substitute(o *object.Object) (*object.Object, []object.Fault, error) {
	const setting = "kustomize.toolkit.fluxcd.io/substitute"
	if !bytes.Contains(o.Text(), []byte("$")) {
		return o, nil, nil
	}
	if !v.active {
		next := *o
		next.HasUnknowns = true
		return &next, nil, nil
	}
	if metadata := o.Root().Get("metadata"); bytes.Contains(o.Text(), []byte(setting)) &&
		(metadata.At("labels", setting).Str() == "disabled" || metadata.At("annotations", setting).Str() == "disabled") {
		return o, nil, nil
	}
	unset := map[string]bool{}
	for _, use := range uses(string(o.Text())) {
		if _, set := v.values[use.Param]; !set && !v.open && !hasDefault(use) {
			unset[use.Param] = true
		}
	}
	if len(unset) > 0 && o.Kind == crdKind && v.strictness() == lenient { // Its descriptions speak of variables, and lose nothing that matters.
		clear(unset)
	}
	text, unknown, err := v.evaluate(string(o.Text()), unset)
	if err != nil || text == string(o.Text()) && !unknown {
		return o, nil, err
	}
	next := o.Rewritten([]byte(text))
	next.HasUnknowns, next.Locator = o.HasUnknowns || unknown, func(s object.Spot) object.Place { return v.locate(o, next, s) }
	var faults []object.Fault
	for _, name := range slices.Sorted(maps.Keys(unset)) {
		faults = append(faults, v.unsetFaults(o, next, name)...)
	}
	return next, faults, nil
}

// substring matches the one kind of use that could cut the mark off an unknown value.
var substring = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(\w+):\d[^}]*\}`) })

func (v *variables) evaluate(text string, unset map[string]bool) (result string, anyUnknown bool, err error) {
	isUnknown := func(name string) bool {
		value, set := v.values[name]
		return value.node == nil && (set || v.open || unset[name])
	}
	text = substring().ReplaceAllStringFunc(text, func(use string) string {
		if name := substring().FindStringSubmatch(use)[1]; isUnknown(name) {
			return object.Unknown(name)
		}
		return use
	})
	result, err = envsubst.Eval(text, func(name string) (string, bool) {
		if isUnknown(name) {
			anyUnknown = true
			return object.Unknown(name), true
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
	if !object.IsUnknown(text) {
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
func (v *variables) locate(before, after *object.Object, s object.Spot) object.Place {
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
		if value.node.Text != "" && (whole || object.Explains(value.node.Text, s.Node.Text)) || value.node.Text == "" && !hasDefault(use) {
			if !strings.Contains(spot.Node.Text, "\n") { // A long text, such as a patch, is looked into instead.
				return value.of.At(value.node).Setting(place)
			}
		}
	}
	return place
}

const crdKind = "CustomResourceDefinition"

var consequences = map[strictness]string{
	strictByDefault: "Flux fails the build, or before 2.9 leaves it empty", strict: "Flux fails the build", lenient: "Flux leaves it empty",
}

func (v *variables) unsetFaults(before, after *object.Object, name string) []object.Fault {
	isUse := func(use *parse.FuncNode) bool { return use.Param == name && !hasDefault(use) }
	user := object.Find(before.Root(), func(n *tree.Node) bool { return slices.ContainsFunc(usesIn(n), isUse) })
	near := suggest.Closest(name, slices.Sorted(maps.Keys(v.values)))
	if near == "" && (user == nil && secret.MayHold(before.Root()) || !secret.ShowsVariable(user, name)) {
		name = secret.Hidden
	}
	fault := object.Fault{
		Place: before.At(user), Rule: finding.RulePlaceholder, Of: after,
		Message: fmt.Sprintf("${%s} has no value, so %s", name, consequences[v.strictness()]),
		Help: "Set it in the postBuild of the " + v.by.Label() + ", give it a default as in ${NAME:=value}, " +
			"or write $${NAME} to keep the text.",
	}
	if before.Kind == crdKind && v.strictness() == strictByDefault {
		fault.Severity = finding.Warning
	}
	if near != "" {
		fault.Message, fault.Suggestion = fault.Message+"; did you mean "+near+"?", near
		// Where nothing uses the variable as it is set, either spelling may be the slip.
		if value := v.values[near]; value.node != nil && !v.used[near] {
			other := fault
			other.Place, other.Of = value.of.Locate(object.Spot{Node: value.node, AtKey: true}), v.by
			other.Suggestion = name
			other.Message = fmt.Sprintf("%s is set and not used, and ${%s} is used and not set", near, name)
			return []object.Fault{fault, other}
		}
	}
	return []object.Fault{fault}
}

// apply substitutes in all the objects of a build.
func (v *variables) apply(built object.Output) object.Output {
	if !v.active && !v.by.HasUnknowns {
		return built
	}
	if err := v.vetSize(built.Objects); err != nil {
		return object.Failed(v.by.Home, err).Output()
	}
	for _, o := range built.Objects {
		for _, use := range uses(string(o.Text())) {
			v.used[use.Param] = true
		}
	}
	result := built
	result.Objects, result.Faults = make([]*object.Object, len(built.Objects)), slices.Clone(built.Faults)
	for i, o := range built.Objects {
		next, faults, err := v.substitute(o)
		if err != nil {
			bad := object.Find(o.Root(), func(n *tree.Node) bool {
				_, err := parse.Parse(n.Text)
				return err != nil
			})
			faults = []object.Fault{{
				Place: o.At(bad), Rule: finding.RulePlaceholder, Of: o, Message: "Flux cannot substitute the variables here: " + err.Error(),
				Help: "Write $${ to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.",
			}}
			next = o.Rewritten(o.Text())
			next.HasUnknowns, next.Locator = true, func(s object.Spot) object.Place { return v.locate(o, next, s) }
		}
		next, dropped := withCommonMetadata(next, v.by)
		result.Objects[i], result.Faults = next, append(append(result.Faults, faults...), dropped...)
	}
	return result
}
