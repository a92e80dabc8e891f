package argo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/templates"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// expander makes the Applications of an ApplicationSet.
type expander struct {
	*deployer.Job
	engine templates.Engine
	usesGo bool
	read   []string
}

func renderSet(ctx context.Context, j *deployer.Job) []*object.Rendering {
	x := &expander{Job: j, usesGo: j.Spec("goTemplate").True()}
	x.engine = templates.Engine{Options: j.Spec("goTemplateOptions").Strings(), Functions: functions}
	if j.Spec("template") == nil || !j.Wants(x.reach()...) { // Without a template it is a fragment, or its schema refuses it.
		return nil
	}
	var output object.Output
	names := map[string]bool{}
	generators := j.Spec("generators").List()
	for i := range generators {
		all, failure := x.generate(ctx, object.Part{Of: j.Object, Node: &generators[i]}, 0)
		if err := x.engine.AllowObjects(len(output.Objects) + len(all)); err != nil {
			failure = object.Failed(j.At(&generators[i]), err)
		}
		for n := 0; n < len(all) && failure == nil; n++ {
			var app *object.Object
			if app, failure = x.application(&generators[i], all[n]); failure != nil {
				break
			}
			if names[app.Name] {
				err := fmt.Errorf("it makes more than one Application named %s, and Argo CD creates only the first", app.Name)
				output.Failures = append(output.Failures, *object.Failed(j.At(j.Spec("template", "metadata", "name")), err))
			} else {
				names[app.Name], output.Objects = true, append(output.Objects, app)
			}
		}
		if x.engine.Err() != nil {
			return deployer.One(object.Failed(j.At(&generators[i]), x.engine.Err()).Output())
		}
		output = output.Plus(failure.Output())
	}
	output.Read = x.read
	return deployer.One(output)
}

// reach lists directories that hold all that the set can read or deploy in this checkout: for each path in it, the part
// before the first parameter or wildcard. Where a path starts with a parameter, any text in the generators may be its start.
func (x *expander) reach() (paths []string) {
	add := func(text string) (isFixed bool) {
		if end := strings.IndexAny(text, "{*?[$"); end >= 0 {
			text = text[:strings.LastIndexByte(text[:end], '/')+1]
			if text == "" {
				return false
			}
		}
		for _, root := range x.Checkout.Roots {
			paths = append(paths, files.Under(root, text))
		}
		return true
	}
	isOpen := x.Spec("templatePatch") != nil
	object.Find(x.Spec(), func(n *tree.Node) bool {
		switch {
		case n.Key == "chart":
			paths = append(paths, deployer.RemoteChart)
		case n.Key == "path" && n.Is(tree.String) && !strings.HasPrefix(n.Text, "/"):
			isFromGit := strings.HasPrefix(strings.TrimLeft(n.Text, "{ ."), "path") // The generator's own path covers it.
			isOpen = !add(n.Text) && !isFromGit || isOpen
		case n.Parent != nil && (n.Parent.Key == "valueFiles" || n.Parent.Key == "components"):
			isOpen = isOpen || strings.Contains(n.Str(), "..") || strings.HasPrefix(n.Str(), "/") || strings.HasPrefix(n.Str(), "$") || strings.HasPrefix(n.Str(), "{")
		}
		return false
	})
	if isOpen {
		add(".")
	}
	return paths
}

// application fills in the set's template, which a generator may override and a patch may change.
func (x *expander) application(generator *tree.Node, p parameters) (*object.Object, *object.Failure) {
	template := object.Part{Of: x.Object, Node: x.Spec("template")}
	if own := generatorSettings(generator).Get("template"); own != nil {
		merged := object.Merged(template, object.Part{Of: x.Object, Node: withoutEmpty(own)})
		template = object.Part{Of: merged, Node: merged.Root()}
	}
	filled, failure := x.filled(template, p)
	if failure != nil {
		return nil, failure
	}
	parts := []object.Part{{Of: filled, Node: filled.Root()}}
	if patch := x.Spec("templatePatch"); patch.Str() != "" {
		text, err := x.fill(patch.Text, p)
		filledPatch := object.Part{Of: x.Object, Node: patch}.Filled([]byte(text))
		if err == nil && filledPatch.Entry().Root == nil {
			err = fmt.Errorf("it does not give YAML: %s", filledPatch.Entry().Err.Cause)
		}
		if err != nil {
			return nil, x.templateFailure(x.At(patch), err)
		}
		if filledPatch.Root().Is(tree.Map) {
			parts = append(parts, object.Part{Of: filledPatch, Node: filledPatch.Root()})
		}
	}
	head, _ := yaml.Marshal(map[string]any{ // It is a JSON value.
		"apiVersion": x.APIVersion, "kind": "Application",
		"metadata": map[string]any{"namespace": nilIfEmpty(x.Namespace)}, "spec": map[string]any{"project": nilIfEmpty(filled.Spec("project").Str())},
	})
	fixed := template.Filled(head)
	app := object.Merged(append(parts, object.Part{Of: fixed, Node: fixed.Root()})...)
	app.Reidentify()
	app.Origin.Name, app.Source = app.Name, x.Home.File
	return app, nil
}

func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// withoutEmpty is a generator's template without the empty strings that its schema requires, and that override nothing.
func withoutEmpty(n *tree.Node) *tree.Node {
	kept := n.Clone()
	object.Find(kept, func(n *tree.Node) bool {
		if n.Is(tree.Map) {
			n.Items = slices.DeleteFunc(n.Items, func(entry tree.Node) bool { return entry.Is(tree.Null) || entry.Is(tree.String) && entry.Text == "" })
		}
		return false
	})
	return kept.Clone()
}

func (x *expander) templateFailure(place object.Place, err error) *object.Failure {
	failure := object.Failed(place, fmt.Errorf("the template fails: %w", cmp.Or(x.engine.Err(), err)))
	if errors.Is(err, templates.ErrUnknowable) || x.Incomplete {
		failure.Cause = object.Unknowable
	}
	return failure
}
