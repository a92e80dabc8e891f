package flux

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/adler32"
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/deploy/templates"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// resourceSet fills in the templates of flux-operator's ResourceSet.
type resourceSet struct {
	*deployer.Job
	engine templates.Engine
	inputs map[string]any // the JSON values of the input that is being filled in
	made   map[finding.Ref]bool
	output object.Output
}

func renderResourceSet(ctx context.Context, j *deployer.Job) []*object.Rendering {
	s := &resourceSet{Job: j, made: map[finding.Ref]bool{}}
	s.engine = templates.Engine{
		Delimiters: [2]string{"<<", ">>"}, Options: []string{"missingkey=error"},
		Functions: template.FuncMap{
			"inputs": func() map[string]any { return s.inputs }, "slugify": slug,
			"bool": strconv.ParseBool, "mustToYaml": templates.ToYAML,
		},
	}
	inputs := s.listInputs()
	for _, part := range append([]*tree.Node{j.Spec()}, itemsOf(j.Spec("steps"))...) {
		for _, t := range append(itemsOf(part.Get("resources")), part.Get("resourcesTemplate")) {
			for i := 0; t != nil && i < len(inputs) && s.engine.Err() == nil; i++ {
				s.inputs = inputs[i]
				s.fill(t)
			}
		}
	}
	if metadata := j.Spec("commonMetadata"); metadata != nil && len(s.output.Objects) > 0 {
		s.output = postRender(ctx, j, s.output, &kustomize.Overlay{
			From: j.Object, Node: metadata,
			ObjectLabels:      kustomize.Decode[map[string]string](metadata.Get("labels")),
			ObjectAnnotations: kustomize.Decode[map[string]string](metadata.Get("annotations")),
		})
	}
	return []*object.Rendering{{Output: s.output, Apply: object.Apply{Tool: object.Flux, Way: object.ServerSide}}}
}

func itemsOf(list *tree.Node) (items []*tree.Node) {
	for i := range list.List() {
		items = append(items, &list.Items[i])
	}
	return items
}

// listInputs gives the set's own inputs and those of static providers. Any other provider asks a server.
func (s *resourceSet) listInputs() (inputs []map[string]any) {
	add := func(provider *object.Object, n *tree.Node) {
		values, _ := n.Value().(map[string]any)
		if values == nil {
			values = map[string]any{}
		}
		if values["id"] == nil {
			values["id"] = strconv.Itoa(int(adler32.Checksum(n.JSON())))
		}
		values["provider"] = map[string]any{
			"apiVersion": provider.APIVersion, "kind": provider.Kind, "name": provider.Name, "namespace": provider.Namespace,
		}
		inputs = append(inputs, values)
	}
	if strategy := s.Spec("inputStrategy", "name"); strategy.Str() == "Permute" {
		s.output = object.CannotKnow(s.At(strategy), "it permutes the inputs of its providers").Output()
		return nil
	}
	for _, input := range itemsOf(s.Spec("inputs")) {
		add(s.Object, input)
	}
	for _, from := range itemsOf(s.Spec("inputsFrom")) {
		provider := s.Find(deployer.Reference{Kind: "ResourceSetInputProvider", Namespace: s.Namespace, Name: from.Get("name").Str()})
		if provider != nil && provider.Spec("type").Str() == "Static" {
			add(provider, cmp.Or(provider.Spec("defaultValues"), &tree.Node{Kind: tree.Map}))
		} else {
			s.output = s.output.Plus(object.CannotKnow(s.At(from), "its inputs come from a provider that asks a server").Output())
		}
	}
	if len(inputs) == 0 && s.Spec("inputsFrom") == nil {
		return []map[string]any{nil}
	}
	return inputs
}

// fill takes one of resources, or a resourcesTemplate.
func (s *resourceSet) fill(t *tree.Node) {
	text := t.Str()
	if !t.Is(tree.String) {
		data, _ := yaml.JSONToYAML(t.JSON()) // It is JSON.
		text = string(data)
	}
	filled, err := s.engine.Execute(text, nil)
	if err = cmp.Or(s.engine.AllowObjects(len(s.made)), err); err != nil {
		s.fail(t, err)
		return
	}
	for chunk := range tree.Chunks([]byte(filled)) {
		for _, parsed := range object.Parse(chunk.Text) {
			o := object.Part{Of: s.Object, Node: t}.Filled(parsed.Text())
			o.Origin.Namespace, o.Origin.Name = o.Namespace, o.Name
			isDisabled := o.Root().At("metadata", "annotations", operatorGroup+"/reconcile").Str() == "disabled"
			if !isDisabled && !s.made[o.Ref] {
				s.made[o.Ref], s.output.Objects = true, append(s.output.Objects, o)
			}
		}
	}
}

func (s *resourceSet) fail(t *tree.Node, err error) {
	failure := object.Failed(s.At(t), fmt.Errorf("its template fails: %w", err))
	if errors.Is(err, templates.ErrUnknowable) {
		failure.Cause = object.Unknowable
	}
	s.output.Failures = append(s.output.Failures, *failure)
}

// slug makes a text fit for a label: lower-case words, joined by dashes, within 63 characters.
func slug(text string) string {
	const longest = 63
	isSeparator := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	joined := strings.Join(strings.FieldsFunc(strings.ToLower(text), isSeparator), "-")
	if len(joined) > longest {
		joined = joined[:max(strings.LastIndexByte(joined[:longest+1], '-'), 0)]
	}
	return joined
}
