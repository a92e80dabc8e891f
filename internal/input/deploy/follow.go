package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/argo"
	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// begin renders the start by itself.
func (c *cluster) begin(ctx context.Context) []*outcome {
	f := c.start.files[0]
	dir, insisted := filepath.Dir(f.Path), f.Chosen && (!f.Named || !c.included[filepath.Dir(f.Path)]) || c.Insist
	switch c.start.kind {
	case fromKustomization:
		request := kustomize.Request{Dir: dir, Name: c.Files.Name(f.Path)}
		request.Home = rendered.Start(request.Name)
		// Flux, and many who run kustomize, allow files from outside. Only one who asks for a build is held to the default.
		o := &outcome{what: "kustomization", dir: dir, insisted: insisted, Result: c.build(ctx, request, true)}
		if insisted && !c.Kustomize.OutsideRoot && c.marksFrom(dir)&deploys == 0 {
			o.Result = c.build(ctx, request, false)
		}
		return []*outcome{o}
	case fromChart:
		if helm.IsArchive(f.Path) {
			dir = f.Path
		}
		if c.isLibrary(f) {
			return nil
		}
		request := c.Release
		request.Chart = c.Files.Name(dir)
		if !f.InFocus {
			request = helm.Request{Chart: request.Chart}
		}
		return []*outcome{{
			what: "chart", dir: dir, chart: true, namespace: request.Namespace.Value, insisted: insisted, Result: c.release(ctx, request),
		}}
	}
	// A ConfigMap or a source beside the files belongs to the same cluster.
	var paths []string
	for _, f := range c.start.files {
		paths = append(paths, f.Path)
	}
	siblings, _ := os.ReadDir(dir)
	for _, entry := range siblings {
		path := filepath.Join(dir, entry.Name())
		isYAML := filepath.Ext(path) == ".yaml" || filepath.Ext(path) == ".yml"
		if isYAML && !c.referred[path] && c.marksOfFile(path)&(deploys|releases) == 0 && c.needsNeighbours() {
			for _, o := range c.documents(path).Objects {
				c.remember(o)
			}
		}
	}
	return []*outcome{{plain: true, Result: c.documents(paths...)}}
}

func (c *cluster) needsNeighbours() bool { return c.all&(sources|substitutes|releases) != 0 }

func (r *run) isLibrary(chart *file) bool {
	file, err := r.Files.Read(chart.Path)
	return !helm.IsArchive(chart.Path) && err == nil && file.Root().Get("type").Str() == "library"
}

// documents are the objects of files as they stand. What is wrong with a file is found when it is checked.
func (r *run) documents(paths ...string) *rendered.Result {
	result := &rendered.Result{}
	for _, path := range paths {
		if file, err := r.Files.Read(path); err == nil {
			result.Objects, result.Read = append(result.Objects, file.Documents...), append(result.Read, file.Real)
		}
	}
	return result
}

func (r *run) build(ctx context.Context, request kustomize.Request, outsideRoot bool) *rendered.Result {
	options := r.Kustomize
	options.OutsideRoot = options.OutsideRoot || outsideRoot
	key := fmt.Sprint("build ", request.Dir, request.Home.Position(), request.Resources, request.Overlay.Key(), options.OutsideRoot)
	return r.once(key, func() *rendered.Result { return kustomize.Build(ctx, request, options) })
}

func (r *run) release(ctx context.Context, request helm.Request) *rendered.Result {
	key := fmt.Sprint("release ", request.Chart, request.Name.Value, request.Namespace.Value, len(request.Set), request.Incomplete, request.OnlyRendered)
	if request.By != nil {
		key += fmt.Sprint(request.By.Home.Position())
	}
	for _, values := range request.Values {
		key += "\n" + values.File
		if values.Node != nil {
			key += string(values.Node.JSON())
		}
	}
	for _, p := range request.Set {
		key += "\n" + p.Key + "=" + p.Value
	}
	return r.once(key, func() *rendered.Result { return helm.Render(ctx, request, r.Helm) })
}

// follow renders what an object deploys. It gives nil if that was put off.
func (c *cluster) follow(ctx context.Context, j job) []*outcome {
	var outcomes []*outcome
	switch {
	case flux.IsHelmRelease(j.Object):
		outcomes = []*outcome{c.helmRelease(ctx, j)}
	case argo.IsApplicationSet(j.Object):
		expander := argo.Expander{Set: j.Object, Files: c.Files, RootOf: func(url, path string) string { return c.rootOf(source{url: url}, path) }}
		outcomes = []*outcome{{what: "ApplicationSet", plain: true, Result: expander.Expand()}}
	case argo.IsApplication(j.Object):
		outcomes = []*outcome{{Result: &rendered.Result{Faults: namespaceFault(j.Object, j.Spec("destination", "namespace"))}}}
		for _, s := range argo.Sources(j.Object) {
			outcomes = append(outcomes, c.application(ctx, j, s))
		}
	default:
		outcomes = []*outcome{c.kustomization(ctx, j)}
	}
	if slices.Contains(outcomes, nil) {
		return nil
	}
	for _, o := range outcomes {
		o.by, o.whole, o.parent = j.Object, j.whole, j.from
		if o.Result == nil {
			o.Result = &rendered.Result{}
		}
	}
	return outcomes
}

// worthIt is false where rendering some directories can tell nothing about the files in focus.
func (c *cluster) worthIt(j job, paths ...string) bool {
	var all marks
	for _, path := range paths {
		all |= c.marksFrom(walk.RealPath(path))
	}
	for _, need := range flux.Needs(j.Object) {
		if source := need.In(c); source != nil {
			all |= c.marksOfFile(walk.RealPath(source.Origin.File)) & inFocus
		}
	}
	return j.whole || c.thorough || c.leadsOn(all) || all&admits != 0
}

// namespaceFault is for a namespace that objects are put in without its being written into them.
func namespaceFault(o *rendered.Object, n *tree.Node) []rendered.Fault {
	if name := n.Str(); name == "" || name == "*" || strings.Contains(name, "{") || len(validation.IsDNS1123Label(name)) == 0 {
		return nil
	}
	return []rendered.Fault{{
		Place: o.At(n), Rule: "invalid-name", Of: o,
		Message: fmt.Sprintf("%s is %q, which cannot be the name of a namespace", n.PathFrom(o.Root()).Name(), n.Text),
		Help:    "Use at most 63 lower-case letters, digits and dashes, with a letter or digit at each end.",
	}}
}

// inflate renders an entry of a kustomization's helmCharts.
func (r *run) inflate(ctx context.Context, k *rendered.Object, entry *tree.Node, dir string) *rendered.Result {
	name, version, repository := entry.Get("name").Str(), rendered.TextOf(entry.Get("version")), entry.Get("repo").Str()
	request := helm.Request{
		By: k, OnlyRendered: true, SkipCRDs: !entry.Get("includeCRDs").True(),
		Name:      helm.Parameter{Value: entry.Get("releaseName").Str(), Of: k, Node: entry.Get("releaseName")},
		Namespace: helm.Parameter{Value: cmp.Or(entry.Get("namespace").Str(), k.Root().Get("namespace").Str())},
	}
	home := filepath.Join(dir, cmp.Or(k.Root().At("helmGlobals", "chartHome").Str(), "charts"))
	if repository != "" && version != "" {
		home = filepath.Join(home, name+"-"+version)
	}
	request.Chart = r.Files.Name(filepath.Join(home, name))
	failure := r.admit(k.At(entry), request.Chart)
	if failure == nil && !exists(request.Chart) {
		request.InCache = true
		request.Chart, failure = r.Helm.Find(ctx, helm.Remote{Repository: repository, Name: name, Version: version}, k.At(entry))
	}
	addFile := func(n *tree.Node) {
		values, problem := r.valuesFile(k, n, filepath.Join(dir, n.Str()))
		request.Values, failure = append(request.Values, values), cmp.Or(failure, problem)
	}
	if file := entry.Get("valuesFile"); file.Str() != "" {
		addFile(file)
	}
	if inline := entry.Get("valuesInline"); inline.Is(tree.Map) {
		request.Values = append(request.Values, helm.Values{Of: k, Node: inline})
		if entry.Get("valuesMerge").Str() == "merge" {
			slices.Reverse(request.Values)
		}
	}
	more := entry.Get("additionalValuesFiles").List()
	for i := range more {
		addFile(&more[i])
	}
	if failure != nil {
		return failure
	}
	return r.release(ctx, request)
}

func (r *run) admit(place rendered.Place, path string) *rendered.Result {
	if err := r.Files.Fence.Admit(path); err != nil {
		return rendered.Failed(place, err)
	}
	return nil
}

// valuesFile is one that a node of an object names.
func (r *run) valuesFile(o *rendered.Object, n *tree.Node, path string) (helm.Values, *rendered.Result) {
	if strings.Contains(n.Str(), "://") {
		return helm.Values{}, rendered.Impossible(o.At(n), "", "it takes values from a URL")
	}
	file, err := r.Files.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		hint, _ := nearMiss(filepath.Dir(path), filepath.Base(path))
		result := rendered.Failed(o.At(n), fmt.Errorf("%s does not exist%s", r.Files.Name(path), hint))
		result.Failures[0].Missing = path
		return helm.Values{}, result
	} else if err != nil {
		return helm.Values{}, rendered.Failed(o.At(n), err)
	}
	return helm.Values{File: file.Name}, nil
}
