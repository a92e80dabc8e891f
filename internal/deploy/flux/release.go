package flux

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func renderRelease(ctx context.Context, j *deployer.Job) []*object.Rendering {
	c := chartOf(j)
	if c.source.Kind == "" { // It is a fragment, or its schema refuses it.
		return nil
	}
	request := requestOf(j.Object)
	r := &object.Rendering{Namespace: request.Namespace.Value, Environment: remoteCluster(j.Object), Apply: applyOf(j.Object)}
	r.Output = addValues(j, &request)
	if len(r.Failures) == 0 {
		r.Output = r.Plus(c.render(ctx, j, r, request))
	}
	if !slices.ContainsFunc(r.Objects, func(o *object.Object) bool { return o.Namespace == r.Namespace }) {
		r.Output = r.Plus(j.NamespaceFault(j.Spec("targetNamespace")))
	}
	if j.Spec("install", "disableHooks").True() && j.Spec("upgrade", "disableHooks").True() {
		r.Objects = slices.DeleteFunc(slices.Clone(r.Objects), isHook)
	}
	for _, overlay := range postRenderers(j.Object) {
		r.Output = postRender(ctx, j, r.Output, overlay)
	}
	return []*object.Rendering{r}
}

func isHook(o *object.Object) bool {
	return o.Root().At("metadata", "annotations", "helm.sh/hook") != nil
}

func applyOf(release *object.Object) object.Apply {
	apply := object.Apply{
		Tool: object.Helm, Replace: release.Spec("upgrade", "force").True(),
		KeepsCRDs: release.Spec("upgrade", "crds").Str() != "CreateReplace",
	}
	// Without a setting it depends on the Flux that first installed the release.
	if mode := release.Spec("upgrade", "serverSideApply").Str(); mode == "enabled" || mode != "disabled" && release.Spec("install", "serverSideApply").True() {
		apply.Way, apply.Replace = object.ServerSide, false
	}
	return apply
}

// requestOf is how a HelmRelease has its chart rendered, all but the chart and the values.
func requestOf(o *object.Object) helm.Request {
	request := helm.Request{
		By: o, SkipCRDs: o.Spec("install", "crds").Str() == "Skip" || o.Spec("install", "skipCRDs").True(),
		SkipTests:  !o.Spec("test", "enable").True(),
		SkipSchema: o.Spec("install", "disableSchemaValidation").True() || o.Spec("upgrade", "disableSchemaValidation").True(),
	}
	name, namespace := o.Spec("releaseName"), o.Spec("targetNamespace")
	request.Name = helm.Parameter{Value: name.Str(), Of: o, Node: name}
	if name.Str() == "" {
		request.Name.Value = strings.TrimPrefix(namespace.Str()+"-"+o.Name, "-")
		request.Name.Value = shortened(request.Name.Value)
	}
	request.Namespace = helm.Parameter{Value: cmp.Or(namespace.Str(), o.Namespace), Of: o, Node: namespace}
	return request
}

// shortened is the name that Flux gives a Helm release whose own would be too long for Helm.
func shortened(name string) string {
	const longest, kept, hashed = 53, 40, 6
	if len(name) <= longest {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", name[:kept], sum[:hashed])
}

// chart is where a HelmRelease has its chart.
type chart struct {
	source    deployer.Reference
	reference *tree.Node     // that names the source
	of        *object.Object // the HelmRelease, or the HelmChart that it refers to
	spec      *tree.Node     // with chart, version and valuesFiles; nil where the source is itself the chart
}

// chartOf reads chart or chartRef. The source has no kind if there is neither.
func chartOf(j *deployer.Job) chart {
	c := chart{of: j.Object, spec: j.Spec("chart", "spec"), reference: j.Spec("chartRef")}
	if r := deployer.ReferenceAt(j.Object, c.reference); c.spec == nil && r.Kind == "HelmChart" && j.Find(r) != nil {
		c.of = j.Find(r)
		c.spec = c.of.Spec()
	}
	if c.spec != nil {
		c.reference = c.spec.Get("sourceRef")
	}
	c.source = deployer.ReferenceAt(c.of, c.reference)
	return c
}

// standInRevision takes the place of the commit or the digest that Flux appends to a chart's version.
const standInRevision = "abcdef012345"

func (c chart) render(ctx context.Context, j *deployer.Job, r *object.Rendering, request helm.Request) object.Output {
	if kind := c.source.Kind; kind != "HelmRepository" && kind != "OCIRepository" && kind != "HelmChart" {
		return c.renderFromArtifact(ctx, j, r, request)
	}
	source := sourceObject(j, c.source)
	if source == nil {
		failure := object.CannotKnow(j.Home, "its %s %s is not here", c.source.Kind, c.source.Name)
		return failure.Output()
	}
	address, place := c.address(source), c.of.At(c.spec.Get("version"))
	if c.spec == nil {
		request.Version, place = deployer.WithMetadata+standInRevision, source.At(source.Spec("ref"))
	}
	names := c.valuesFiles()
	for i := range names {
		request.Defaults = append(request.Defaults, helm.Values{InChart: path.Clean(names[i].Str()), Optional: c.ignoresMissing(), Of: c.of, Node: &names[i]})
	}
	return j.RenderRemoteChart(ctx, address, place, request)
}

func (c chart) valuesFiles() []tree.Node { return c.spec.Get("valuesFiles").List() }

func (c chart) ignoresMissing() bool { return c.spec.Get("ignoreMissingValuesFiles").True() }

// address is that of the chart, given its source: a HelmRepository or an OCIRepository.
func (c chart) address(source *object.Object) remote.Chart {
	s := addressOf(c.source, source)
	if c.spec == nil {
		return deployer.ChartAt(s.URL, s.Revision, s.PlainHTTP)
	}
	return remote.Chart{
		Repository: strings.TrimSuffix(s.URL, "/"), Name: c.spec.Get("chart").Str(), Version: object.TextOf(c.spec.Get("version")),
		PlainHTTP: s.PlainHTTP,
	}
}

func (c chart) renderFromArtifact(ctx context.Context, j *deployer.Job, r *object.Rendering, request helm.Request) object.Output {
	name := c.spec.Get("chart")
	a, failure := open(ctx, j, c.source, c.of, name)
	if failure != nil {
		return failure.Output()
	}
	main := files.Under(a.root, name.Str())
	if !helm.IsArchive(main) {
		main = filepath.Join(main, helm.ChartFile)
	}
	if !a.files.IsFile(main) {
		missing := object.Failed(c.of.At(name), fmt.Errorf("%s does not exist", path.Join(name.Str(), helm.ChartFile)))
		return cmp.Or(a.absent(main, c.of.At(name)), missing).Output()
	}
	r.Dir = a.files.Path(main)
	if !helm.IsArchive(main) {
		r.Dir = filepath.Dir(r.Dir)
	}
	names := c.valuesFiles()
	for i := range names {
		file, failure := j.ReadFile(a.files.Path(files.Under(a.root, names[i].Str())), c.of.At(&names[i]))
		if failure == nil {
			request.Defaults = append(request.Defaults, helm.Values{File: file.Path})
		} else if !c.ignoresMissing() {
			return failure.Output()
		}
	}
	if c.spec.Get("reconcileStrategy").Str() == "Revision" {
		request.Version = deployer.WithMetadata + standInRevision
	}
	request.Chart = r.Dir
	return j.RenderChart(ctx, request)
}

// postRenderers are the overlays that a HelmRelease lays over Helm's output, in order.
func postRenderers(o *object.Object) []*kustomize.Overlay {
	var overlays []*kustomize.Overlay
	for _, renderer := range o.Spec("postRenderers").List() {
		if n := renderer.Get("kustomize"); n != nil {
			overlays = append(overlays, &kustomize.Overlay{
				From: o, Node: n, Patches: kustomize.PatchesIn(n), Images: kustomize.Decode[[]types.Image](n.Get("images")),
			})
		}
	}
	if metadata := o.Spec("commonMetadata"); metadata != nil {
		overlays = append(overlays, &kustomize.Overlay{
			From: o, Node: metadata,
			ObjectLabels:      kustomize.Decode[map[string]string](metadata.Get("labels")),
			ObjectAnnotations: kustomize.Decode[map[string]string](metadata.Get("annotations")),
		})
	}
	return overlays
}

// postRender builds once for each set of releases for which the chart gave the same objects.
func postRender(ctx context.Context, j *deployer.Job, in object.Output, overlay *kustomize.Overlay) object.Output {
	out := in
	out.Objects = nil
	for left := j.Run.Helm.Targets; left != 0 && len(in.Objects) > 0; {
		alike := left
		var objects []*object.Object
		for _, o := range in.Objects {
			if releases := cmp.Or(o.Releases, left); releases.Has(left.Oldest()) {
				alike, objects = alike&releases, append(objects, o)
			} else {
				alike &^= releases
			}
		}
		left &^= alike
		if objects == nil {
			continue
		}
		built := j.Run.Build(ctx, kustomize.Request{
			Dir: j.Checkout.Roots[0], Home: overlay.From.At(overlay.Node), Objects: objects, Overlay: overlay, OutsideRoot: kustomize.Allowed,
		}, true)
		for _, o := range built.Objects {
			o.Releases = alike
		}
		if len(in.Failures) > 0 { // The target of a patch may be in the gap.
			built.Patches = nil
		}
		out = out.Plus(built)
	}
	return out
}
