package deploy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// sourceObject finds a source in the cluster, or else in any file that states it plainly, as long as they all agree.
func (c *cluster) sourceObject(r flux.Reference) *rendered.Object {
	if o := r.In(c); o != nil {
		return o
	}
	var found *rendered.Object
	for _, o := range c.statedSources()[[2]string{r.Kind, r.Name}] {
		if found != nil && found.Spec("url").Str() != o.Spec("url").Str() {
			return nil
		}
		found = o
	}
	return found
}

func (repo *Repository) readSources() map[[2]string][]*rendered.Object {
	stated := map[[2]string][]*rendered.Object{}
	for _, f := range repo.list {
		if f.marks&sources == 0 {
			continue
		}
		if file, err := repo.Files.Read(f.Path); err == nil {
			for _, o := range file.Documents {
				key := [2]string{o.Kind, o.Name}
				if o.Spec("url") != nil {
					stated[key] = append(stated[key], o)
				}
			}
		}
	}
	return stated
}

func (c *cluster) source(r flux.Reference) (s source, ignore string) {
	s.name, s.pinned = r.Name, r.Kind != "GitRepository"
	if o := c.sourceObject(r); o != nil {
		s.url, ignore = cmp.Or(o.Spec("url"), o.Spec("sync", "url")).Str(), o.Spec("ignore").Str()
		ref := o.Spec("ref")
		s.pinned = s.pinned || cmp.Or(ref.Get("tag"), ref.Get("semver"), ref.Get("commit"), o.Spec("include")) != nil
	}
	return s, ignore
}

// target is a directory of a source.
type target struct {
	root, dir string
	ignore    string
	copies    map[string]string // where the source is a generated artifact
}

// find looks for a path of a source, which a node of an object gives. If it fails, it says why in the outcome.
func (c *cluster) find(o *outcome, r flux.Reference, of *rendered.Object, path *tree.Node) (t target, ok bool) {
	place := of.At(path)
	if rendered.IsUnknown(path.Str() + r.Name) {
		o.Result = rendered.Impossible(place, "", "its path has a variable whose value is not known")
		return t, false
	}
	if r.Kind == "ExternalArtifact" {
		return c.artifact(o, r, place, path.Str())
	}
	s, ignore := c.source(r)
	t = target{root: c.rootOf(s, path.Str()), ignore: ignore}
	if t.root == "" {
		o.lost = &lostPath{s, cmp.Or(path.Str(), "."), place}
		return t, false
	}
	t.dir = walk.RealPath(under(t.root, path.Str()))
	o.Result = c.admit(place, c.Files.Name(t.dir))
	return t, o.Result == nil
}

func (c *cluster) artifact(o *outcome, r flux.Reference, place rendered.Place, path string) (t target, ok bool) {
	generator := r.In(c)
	if generator == nil {
		o.Result = rendered.Impossible(place, "", "nothing here generates its artifact, %s", r.Name)
		return t, false
	}
	t.root = filepath.Join(c.Roots[0], fmt.Sprintf("@artifact-%x", sha256.Sum256(flux.Artifact(generator, r.Name).JSON())))
	t.dir, o.uses = under(t.root, path), append(o.uses, generator)
	copies, at, err := flux.Copies(generator, flux.Artifact(generator, r.Name), t.root, func(r flux.Reference, path string) string {
		s, _ := c.source(r)
		if root := c.rootOf(s, path); root != "" {
			return root
		}
		return c.rootOf(s, ".")
	})
	t.copies = copies
	switch {
	case errors.Is(err, flux.ErrNothingCopied):
		o.Result = rendered.Failed(generator.At(at), err)
	case err != nil:
		o.Result = rendered.Impossible(generator.At(at), "", "%w", err)
	case len(flux.ResourcesAmong(copies, t.dir)) == 0:
		o.Result = rendered.Failed(place, fmt.Errorf("%s does not exist in the artifact %s", path, r.Name))
	}
	return t, o.Result == nil
}

// kustomization renders a Kustomization, or the one that a FluxInstance makes.
func (c *cluster) kustomization(ctx context.Context, j job) *outcome {
	o := &outcome{what: "Flux Kustomization"}
	reference, path := flux.ReferenceAt(j.Object, j.Spec("sourceRef")), j.Spec("path")
	if flux.IsInstance(j.Object) {
		reference, path = flux.InstanceSource(j.Object), j.Spec("sync", "path")
	}
	if reference.Name == "" { // It is a fragment, or is judged to be wrong.
		return o
	}
	t, ok := c.find(o, reference, j.Object, path)
	if !ok {
		return o
	}
	request := kustomize.Request{Dir: t.dir, Copies: t.copies, Home: j.Home, Name: j.Home.File}
	request.Overlay = flux.Overlay(j.Object, func(component string) bool { return exists(filepath.Join(t.dir, component)) })
	paths := slices.AppendSeq([]string{t.dir}, maps.Values(t.copies))
	for _, component := range request.Overlay.Components {
		paths = append(paths, filepath.Join(t.dir, component))
	}
	if slices.ContainsFunc(paths, rendered.IsUnknown) || rendered.IsUnknown(request.Overlay.Namespace+request.Overlay.NamePrefix) && !j.HasUnknowns {
		o.dir, o.Result = t.dir, rendered.Impossible(j.Home, "", "it has a variable whose value is not known")
		return o
	}
	if !c.worthIt(j, paths...) {
		return nil
	}
	var err error
	switch {
	case t.copies != nil && kustomize.FindAmong(t.copies, t.dir) == "":
		request.Resources = flux.ResourcesAmong(t.copies, t.dir)
	case t.copies == nil && kustomize.Find(t.dir) == "":
		request.Resources, err = flux.Resources(t.root, t.dir, t.ignore)
	}
	o.dir = t.dir
	if info, statErr := os.Stat(t.dir); statErr == nil && !info.IsDir() {
		err = fmt.Errorf("%s is a file, and Flux needs a directory", path.Str())
	}
	switch {
	case err != nil:
		o.Result = rendered.Failed(j.At(path), err)
	case request.Resources == nil || len(request.Resources)+len(request.Overlay.Components) > 0:
		variables := flux.VariablesOf(j.Object, c)
		o.Result, o.uses = variables.Apply(c.build(ctx, request, true)), append(o.uses, variables.Sources...)
	}
	return o
}

func (c *cluster) helmRelease(ctx context.Context, j job) *outcome {
	o := &outcome{what: "Helm release", chart: true}
	chart := flux.ChartOf(j.Object, c)
	if chart.Source.Kind == "" { // It is a fragment, or is judged to be wrong.
		return o
	}
	request, uses, failed := flux.Release(j.Object, c)
	o.uses, o.Result = uses, failed
	if failed != nil || !c.findChart(ctx, o, j, chart, &request) {
		o.Result = withFaults(o.Result, namespaceFault(j.Object, j.Spec("targetNamespace")))
		return o
	}
	if !c.worthIt(j, append([]string{o.dir}, filesOf(request.Values)...)...) && !c.chartInFocus {
		return nil
	}
	o.Result, o.namespace = c.release(ctx, request), request.Namespace.Value
	if !slices.ContainsFunc(o.Objects, func(made *rendered.Object) bool { return made.Namespace == request.Namespace.Value }) {
		o.Result = withFaults(o.Result, namespaceFault(j.Object, j.Spec("targetNamespace")))
	}
	for _, overlay := range flux.PostRenderers(j.Object) {
		o.Result = c.postRender(ctx, o.Result, overlay)
	}
	return o
}

func withFaults(result *rendered.Result, faults []rendered.Fault) *rendered.Result {
	with := *cmp.Or(result, &rendered.Result{})
	with.Faults = slices.Concat(with.Faults, faults)
	return &with
}

func filesOf(values []helm.Values) (files []string) {
	for _, v := range values {
		if v.File != "" {
			files = append(files, v.File)
		}
	}
	return files
}

// findChart gives a request its chart, with the value files that lie beside it. If it fails, it says why in the outcome.
func (c *cluster) findChart(ctx context.Context, o *outcome, j job, chart flux.Chart, request *helm.Request) bool {
	if kind := chart.Source.Kind; kind == "HelmRepository" || kind == "OCIRepository" || kind == "HelmChart" {
		source := c.sourceObject(chart.Source)
		switch {
		case source == nil || kind == "HelmChart":
			o.Result = rendered.Impossible(j.Home, "", "its %s %s is not here", kind, chart.Source.Name)
		case chart.Spec.Get("valuesFiles") != nil:
			o.Result = rendered.Impossible(j.Home, "", "it takes value files from within a remote chart")
		default:
			o.uses, request.InCache = append(o.uses, source), true
			request.Chart, o.Result = c.Helm.Find(ctx, chart.Remote(source), chart.Of.At(chart.Spec.Get("version")))
		}
		return o.Result == nil
	}
	t, ok := c.find(o, chart.Source, chart.Of, chart.Spec.Get("chart"))
	if !ok {
		return false
	}
	if t.copies != nil {
		t.dir = filepath.Dir(t.copies[filepath.Join(t.dir, helm.ChartFile)])
	}
	if !helm.IsArchive(t.dir) && (!filepath.IsAbs(t.dir) || !exists(filepath.Join(t.dir, helm.ChartFile))) {
		s, _ := c.source(chart.Source)
		o.lost = &lostPath{s, path.Join(chart.Spec.Get("chart").Str(), helm.ChartFile), chart.Of.At(chart.Spec.Get("chart"))}
		return false
	}
	o.dir, request.Chart = t.dir, c.Files.Name(t.dir)
	var beside []helm.Values
	files := chart.Spec.Get("valuesFiles").List()
	for i := range files {
		values, failure := c.valuesFile(chart.Of, &files[i], under(t.root, files[i].Str()))
		if failure == nil {
			beside = append(beside, values)
		} else if !chart.Spec.Get("ignoreMissingValuesFiles").True() {
			o.Result = failure
		}
	}
	request.Values = append(beside, request.Values...)
	return o.Result == nil
}

// postRender builds once for each set of releases for which helm gave the same objects.
func (c *cluster) postRender(ctx context.Context, in *rendered.Result, overlay *kustomize.Overlay) *rendered.Result {
	out := &rendered.Result{Failures: slices.Clone(in.Failures), Faults: in.Faults, Read: in.Read, Patches: slices.Clone(in.Patches)}
	for left := c.Helm.Targets; left != 0 && len(in.Objects) > 0; {
		alike := left
		var objects []*rendered.Object
		for _, o := range in.Objects {
			if o.Releases.Has(left.Oldest()) {
				alike, objects = alike&o.Releases, append(objects, o)
			} else {
				alike &^= o.Releases
			}
		}
		left &^= alike
		if objects == nil {
			continue
		}
		home := overlay.From.At(overlay.Node)
		built := kustomize.Build(ctx, kustomize.Request{
			Dir: c.Roots[0], Home: home, Name: home.File, Objects: objects, Overlay: overlay,
		}, kustomize.Options{Files: c.Files, OutsideRoot: true})
		for _, o := range built.Objects {
			o.Releases = alike
		}
		out.Objects, out.Patches = append(out.Objects, built.Objects...), append(out.Patches, built.Patches...)
		out.Failures = append(out.Failures, built.Failures...)
	}
	return out
}
