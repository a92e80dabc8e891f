package helmfile

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// renderings has one for the helmfile itself, and one for each release that is installed.
func (s *state) renderings(ctx context.Context) []*object.Rendering {
	all := deployer.One(s.problems)
	if len(s.problems.Failures) > 0 { // The releases' values may be wrong without what has failed.
		return all
	}
	for _, entry := range s.list("releases") {
		r := &release{state: s, layers: s.inherited(entry, 0), fields: map[string]any{}}
		if rendering := r.render(ctx); rendering != nil {
			all = append(all, rendering)
		}
	}
	return all
}

// layer is a release as it is written, or a template that it inherits.
type layer struct {
	object.Part
	except []string // the fields that are not inherited
}

// inherited lists the layers of a release, the weakest first.
func (s *state) inherited(entry object.Part, depth int) (layers []layer) {
	const deepest = 5
	for _, parent := range entry.Node.Get("inherit").List() {
		t := s.setting("templates", parent.Get("template").Str())
		if t.Node == nil || depth == deepest {
			continue
		}
		for _, l := range s.inherited(t, depth+1) {
			layers = append(layers, layer{l.Part, slices.Concat(l.except, parent.Get("except").Strings())})
		}
	}
	return append(layers, layer{Part: entry})
}

// release is one entry of releases.
type release struct {
	*state
	layers   []layer
	fields   map[string]any // what its templates see as .Release
	problems object.Output
}

// field is the strongest layer's. Its Node may be nil.
func (r *release) field(key string) object.Part {
	for _, l := range slices.Backward(r.layers) {
		if n := l.Node.Get(key); n != nil && !slices.Contains(l.except, key) {
			return object.Part{Of: l.Of, Node: n}
		}
	}
	return object.Part{Of: r.layers[len(r.layers)-1].Of}
}

// items joins the lists of all the layers.
func (r *release) items(keys ...string) (items []object.Part) {
	for _, key := range keys {
		for _, l := range r.layers {
			if !slices.Contains(l.except, key) {
				items = append(items, itemsOf(object.Part{Of: l.Of, Node: l.Node.Get(key)})...)
			}
		}
	}
	return items
}

// text fills in a field that is a template in any helmfile.
func (r *release) text(p object.Part) string { return r.fill(p, object.TextOf(p.Node)) }

// fill runs a template that is written at a part.
func (r *release) fill(p object.Part, text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	r.dir, r.usedUnknown = filepath.Dir(r.file.Path), false
	filled, err := r.engine.Execute(text, r.data(r.fields))
	if err != nil {
		r.problems = r.problems.Plus(r.templateFailure(p.Of.At(p.Node), err).Output())
	}
	return filled
}

func (r *release) parameter(key, name string) helm.Parameter {
	p := r.field(key)
	value := r.text(p)
	r.fields[name] = value
	return helm.Parameter{Value: value, Of: p.Of, Node: p.Node}
}

func (r *release) isInstalled() bool {
	if condition := r.field("condition").Node.Str(); condition != "" {
		if enabled, _ := get(condition, r.values); enabled != true {
			return false
		}
	}
	return r.text(r.field("installedTemplate")) != "false" && object.TextOf(r.field("installed").Node) != "false"
}

// render returns nil for a release that is not installed.
func (r *release) render(ctx context.Context) *object.Rendering {
	own := r.layers[len(r.layers)-1]
	labels, _ := cmp.Or(r.field("labels").Node, &tree.Node{Kind: tree.Map}).Value().(map[string]any)
	common, _ := cmp.Or(r.setting("commonLabels").Node, &tree.Node{Kind: tree.Map}).Value().(map[string]any)
	kubeContext := cmp.Or(r.field("kubeContext").Node, r.setting("environments", r.environment, "kubeContext").Node, r.setting("helmDefaults", "kubeContext").Node)
	r.fields["Labels"], r.fields["KubeContext"] = merge(common, labels), kubeContext.Str()
	request := helm.Request{
		Name: r.parameter("name", "Name"), Namespace: r.parameter("namespace", "Namespace"),
		APIs:       slices.Concat(r.setting("apiVersions").Node.Strings(), r.field("apiVersions").Node.Strings()),
		SkipSchema: cmp.Or(r.field("skipSchemaValidation").Node, r.setting("helmDefaults", "skipSchemaValidation").Node).True(),
		// Secrets are never decrypted, and patches are applied by a program of helmfile's own.
		Incomplete: len(r.items("secrets", "strategicMergePatches", "jsonPatches", "transformers")) > 0,
	}
	chart, version := r.parameter("chart", "Chart"), r.parameter("version", "ChartVersion")
	if !r.isInstalled() {
		return nil
	}
	request.By = object.Merged(own.Part)
	request.By.Home, request.By.Name, request.By.Namespace = own.Of.At(own.Node), request.Name.Value, request.Namespace.Value
	request.Values, request.Set = r.helmValues(), r.parameters()
	rendering := &object.Rendering{
		Deployer: "Helm release", Name: path.Join(request.Namespace.Value, request.Name.Value), Namespace: request.Namespace.Value,
		Apply: object.Apply{Tool: object.Helm, KeepsCRDs: true}, Output: r.problems,
	}
	if r.field("kubeContext").Node != nil {
		rendering.Environment = &object.Environment{Name: r.text(r.field("kubeContext")), IsCluster: true}
	}
	if len(r.problems.Failures) == 0 {
		rendering.Output = r.renderChart(ctx, rendering, request, chart, version).Plus(r.problems)
	}
	rendering.Read = append(slices.Clip(rendering.Read), r.state.problems.Read...)
	return rendering
}

func (r *release) renderChart(ctx context.Context, rendering *object.Rendering, request helm.Request, chart, version helm.Parameter) object.Output {
	place, dir := request.By.Home, r.Files().Path(r.pathOf(chart.Value))
	if chart.Node != nil {
		place = chart.Of.At(chart.Node)
	}
	repository, name, _ := strings.Cut(chart.Value, "/")
	address := r.addressOf(repository)
	switch {
	case chart.Value == "":
		return object.Failed(place, fmt.Errorf("the release %s names no chart", request.Name.Value)).Output()
	case object.IsUnknown(chart.Value):
		return object.CannotKnow(place, "a variable that is not known names its chart").Output()
	case strings.HasPrefix(chart.Value, "oci://"):
		return r.RenderRemoteChart(ctx, deployer.ChartAt(chart.Value, version.Value, r.field("plainHttp").Node.True()), place, request)
	case strings.Contains(chart.Value, "://") || strings.Contains(chart.Value, "::"):
		return object.CannotKnow(place, "helmfile downloads its chart from an address that is no chart repository").Output()
	case address != "":
		if version.Node != nil {
			place = version.Of.At(version.Node)
		}
		return r.RenderRemoteChart(ctx, remote.Chart{Repository: address, Name: name, Version: version.Value}, place, request)
	case r.Files().Admit(dir) != nil:
		return object.Failed(place, r.Files().Admit(dir)).Output()
	case r.Files().Exists(dir):
		rendering.Dir, request.Chart = dir, dir
		return r.renderDirectory(ctx, request)
	case name != "" && !strings.HasPrefix(repository, ".") && !r.Files().Exists(r.pathOf(repository)):
		return object.Needs(place, namedRepository, "the chart %s is in the repository %s, which has no address", name, repository).Output()
	}
	return object.Failed(place, fmt.Errorf("the chart %s does not exist", r.Files().Name(dir))).Output()
}

var namedRepository = object.Remedy{Need: "the address of a chart repository", Action: "List the repository under repositories in the helmfile"}

// renderDirectory also takes a kustomization or plain manifests, of which helmfile makes a chart.
func (r *release) renderDirectory(ctx context.Context, request helm.Request) object.Output {
	dir := request.Chart
	if !r.Files().IsDir(dir) || r.Files().IsFile(filepath.Join(dir, helm.ChartFile)) {
		return r.RenderChart(ctx, request)
	}
	build := kustomize.Request{Dir: dir, Home: request.By.Home, OutsideRoot: kustomize.Allowed, Helm: kustomize.Allowed}
	if kustomize.Find(r.Files().FS, dir) == "" {
		build.Resources = []string{}
		for _, match := range r.Files().Glob(dir, "**/*.{yaml,yml}") {
			build.Resources = append(build.Resources, match.Name)
		}
	}
	return r.Build(ctx, build)
}

// addressOf is the address of a repository of the helmfile, or "".
func (r *release) addressOf(name string) (address string) {
	for _, repository := range r.list("repositories") {
		if repository.Node.Get("name").Str() != name {
			continue
		}
		address = repository.Node.Get("url").Str()
		if repository.Node.Get("oci").True() && !strings.Contains(address, "://") {
			address = "oci://" + address
		}
	}
	return address
}

func (r *release) helmValues() (values []helm.Values) {
	mayBeMissing := isLenient(cmp.Or(r.field("missingFileHandler").Node, r.setting("missingFileHandler").Node))
	for _, entry := range r.items("valuesTemplate") {
		if entry.Node.Is(tree.Map) {
			text, _ := yaml.JSONToYAML(entry.Node.JSON()) // It is JSON.
			filled := entry.Filled([]byte(r.fill(entry, string(text))))
			entry = object.Part{Of: filled, Node: filled.Root()}
		}
		values = append(values, r.valuesOf(entry, mayBeMissing)...)
	}
	for _, entry := range r.items("values") {
		values = append(values, r.valuesOf(entry, mayBeMissing)...)
	}
	return values
}

// valuesOf takes a map, or the name or pattern of files.
func (r *release) valuesOf(entry object.Part, mayBeMissing bool) (values []helm.Values) {
	if !entry.Node.Is(tree.String) {
		return []helm.Values{{Of: entry.Of, Node: entry.Node}}
	}
	found, problems := r.findFiles(entry.Of.At(entry.Node), r.text(entry), mayBeMissing)
	for _, file := range found {
		if !strings.HasSuffix(file.Path, templateSuffix) {
			values = append(values, helm.Values{File: file.Path, Of: entry.Of, Node: entry.Node})
			continue
		}
		doc, failure := r.document(file, string(file.Text()), 1, r.data(r.fields), &problems)
		problems = problems.Plus(failure.Output())
		if doc != nil {
			values = append(values, helm.Values{Of: doc, Node: doc.Root()})
		}
	}
	r.problems = r.problems.Plus(problems)
	return values
}

func (r *release) parameters() (all []helm.Parameter) {
	for _, list := range []string{"setTemplate", "set", "setString"} {
		for _, entry := range r.items(list) {
			text := func(key string) string {
				if list == "setTemplate" {
					return r.text(object.Part{Of: entry.Of, Node: entry.Node.Get(key)})
				}
				return object.TextOf(entry.Node.Get(key))
			}
			p := helm.Parameter{Key: text("name"), Value: helm.Literal(text("value")), IsString: list == "setString", Of: entry.Of, Node: entry.Node.Get("value")}
			if items := entry.Node.Get("values"); items != nil {
				var texts []string
				for i := range items.List() {
					texts = append(texts, helm.Literal(object.TextOf(&items.Items[i])))
				}
				p.Value, p.Node = "{"+strings.Join(texts, ",")+"}", items
			} else if file := entry.Node.Get("file"); file != nil {
				p.File, p.Node = r.Files().Path(r.pathOf(text("file"))), file
			}
			all = append(all, p)
		}
	}
	return all
}
