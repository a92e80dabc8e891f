package flux

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Chart is where a HelmRelease has its chart.
type Chart struct {
	Source Reference
	Of     *rendered.Object // the HelmRelease, or the HelmChart that it refers to
	Spec   *tree.Node       // with chart, version and valuesFiles; nil where the source is itself the chart
}

// ChartOf reads chart or chartRef. The source has no kind if there is neither.
func ChartOf(release *rendered.Object, c Cluster) Chart {
	if spec := release.Spec("chart", "spec"); spec != nil {
		return Chart{ReferenceAt(release, spec.Get("sourceRef")), release, spec}
	}
	reference := ReferenceAt(release, release.Spec("chartRef"))
	if chart := reference.In(c); chart != nil && chart.Kind == "HelmChart" {
		return Chart{ReferenceAt(chart, chart.Spec("sourceRef")), chart, chart.Spec()}
	}
	return Chart{Source: reference, Of: release}
}

// Remote is the chart's address, given its source: a HelmRepository or an OCIRepository.
func (c Chart) Remote(source *rendered.Object) helm.Remote {
	address := strings.TrimSuffix(source.Spec("url").Str(), "/")
	remote := helm.Remote{Repository: address, PlainHTTP: source.Spec("insecure").True()}
	if c.Spec != nil {
		remote.Name, remote.Version = c.Spec.Get("chart").Str(), rendered.TextOf(c.Spec.Get("version"))
		return remote
	}
	ref := source.Spec("ref")
	remote.Repository, remote.Name = strings.TrimSuffix(address, "/"+path.Base(address)), path.Base(address)
	remote.Version = rendered.TextOf(cmp.Or(ref.Get("digest"), ref.Get("semver"), ref.Get("tag")))
	return remote
}

// Release is how a HelmRelease has helm run, all but the chart, and the objects that its values come from.
// The result is nil unless one of those has no values to give.
func Release(o *rendered.Object, c Cluster) (request helm.Request, sources []*rendered.Object, failed *rendered.Result) {
	request = helm.Request{By: o, SkipCRDs: o.Spec("install", "crds").Str() == "Skip" || o.Spec("install", "skipCRDs").True()}
	name, namespace := o.Spec("releaseName"), o.Spec("targetNamespace")
	request.Name = helm.Parameter{Value: name.Str(), Of: o, Node: name}
	if name.Str() == "" {
		request.Name.Value = shortened(strings.TrimPrefix(namespace.Str()+"-"+o.Name, "-"))
	}
	request.Namespace = helm.Parameter{Value: cmp.Or(namespace.Str(), o.Namespace), Of: o, Node: namespace}
	items := o.Spec("valuesFrom").List()
	for i := range items {
		// A Secret is not read, so that its values can reach no message.
		source := ReferenceAt(o, &items[i]).In(c)
		if source == nil || source.Kind != "ConfigMap" {
			request.Incomplete = true
			continue
		}
		sources = append(sources, source)
		failed = cmp.Or(failed, takeValues(&request, &items[i], source))
	}
	if values := o.Spec("values"); values.Is(tree.Map) {
		request.Values = append(request.Values, helm.Values{Of: o, Node: values})
	}
	return request, sources, failed
}

// takeValues adds what an item of valuesFrom finds in its ConfigMap.
func takeValues(request *helm.Request, item *tree.Node, source *rendered.Object) *rendered.Result {
	key := cmp.Or(item.Get("valuesKey").Str(), "values.yaml")
	text := source.Root().At("data", key)
	hidden := source.HasUnknowns || source.Incomplete || rendered.IsUnknown(key) || strings.HasPrefix(text.Str(), "ENC[")
	request.Incomplete = request.Incomplete || hidden
	if target := item.Get("targetPath").Str(); target != "" && text != nil {
		request.Set = append(request.Set, helm.Parameter{Key: target, Value: text.Text, Of: source, Node: text})
		return nil
	}
	docs := source.Embedded(text)
	if len(docs) > 0 && docs[0].Root().Is(tree.Map) {
		request.Values = append(request.Values, helm.Values{Of: docs[0], Node: docs[0].Root()})
		return nil
	}
	_, err := tree.ParseAll([]byte(text.Str()))
	switch {
	case hidden:
	case text == nil && !item.Get("optional").True():
		return rendered.Failed(request.By.At(cmp.Or(item.Get("valuesKey"), item.Get("name"))), fmt.Errorf("%s has no key %s", source.Label(), key))
	case err != nil || len(docs) > 0 && !docs[0].Root().Is(tree.Null):
		return rendered.Failed(source.At(text), fmt.Errorf("%s in %s is not a YAML map of values", key, source.Label()))
	}
	return nil
}

// shortened is the name that Flux gives a release whose own would be too long for Helm.
func shortened(name string) string {
	const longest, kept, hashed = 53, 40, 6
	if len(name) <= longest {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", name[:kept], sum[:hashed])
}

// PostRenderers are the overlays that a HelmRelease lays over helm's output, in order.
func PostRenderers(o *rendered.Object) []*kustomize.Overlay {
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
