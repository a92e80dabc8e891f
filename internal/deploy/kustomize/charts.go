package kustomize

import (
	"cmp"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/source/remote"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// chartEntry is an entry of helmCharts or of its older form, or the configuration of a HelmChartInflationGenerator.
type chartEntry struct {
	of        *object.Object
	node      *tree.Node
	chartHome string
}

// get finds a setting by any of its names.
func (e chartEntry) get(names ...string) (n *tree.Node) {
	for _, name := range names {
		n = cmp.Or(n, field(e.node, name))
	}
	return n
}

// inflateCharts replaces the charts of a kustomization in dir with what they render.
func (b *build) inflateCharts(k *types.Kustomization, file *object.File, dir string) {
	if len(k.HelmCharts) == 0 {
		return
	}
	chartHome := cmp.Or(k.HelmGlobals, &types.HelmGlobals{}).ChartHome
	for _, key := range []string{"helmCharts", "helmChartInflationGenerator"} {
		entries := field(file.Root(), key).List()
		for i := range entries {
			b.inflate(k, chartEntry{file.First(), &entries[i], chartHome}, dir)
		}
	}
	k.HelmCharts, k.HelmGlobals = nil, nil
}

func (b *build) inflate(k *types.Kustomization, e chartEntry, dir string) {
	if !b.permits(b.Helm, e.of.At(e.node), "the kustomization renders a Helm chart") {
		return
	}
	releaseName, namespace := e.get("releaseName"), e.get("namespace", "releaseNamespace")
	request := helm.Request{
		By: e.of, OnlyRendered: true, SkipCRDs: !e.get("includeCRDs").True(), SkipTests: e.get("skipTests").True(),
		APIs:      e.get("apiVersions").Strings(),
		Name:      helm.Parameter{Value: releaseName.Str(), Of: e.of, Node: releaseName},
		Namespace: helm.Parameter{Value: cmp.Or(namespace.Str(), k.Namespace)},
	}
	gaps := len(b.gaps)
	request.Values = b.valuesOf(e, dir)
	request.Chart, request.InCache = b.chartOf(e, dir)
	if len(b.gaps) > gaps {
		return
	}
	output := b.options.RenderChart(b.ctx, request)
	b.read, b.gaps, b.faults = append(b.read, output.Read...), append(b.gaps, output.Failures...), append(b.faults, output.Faults...)
	b.charts = append(b.charts, output.Charts...)
	k.Resources = append(k.Resources, b.makeResource(dir, output.Objects))
}

// chartOf looks where kustomize would have downloaded the chart to, and then in the cache.
func (b *build) chartOf(e chartEntry, dir string) (path string, inCache bool) {
	chart := remote.Chart{
		Repository: e.get("repo", "chartRepoUrl").Str(), Name: e.get("name", "chartName").Str(), Version: object.TextOf(e.get("version", "chartVersion")),
	}
	home := resolve(dir, cmp.Or(e.chartHome, "charts"))
	if chart.Repository != "" && chart.Version != "" {
		home = resolve(home, chart.Name+"-"+chart.Version)
	}
	path = resolve(home, chart.Name)
	b.Files.Boundary().AllowBase(b.Files.Path(path))
	if chart.Repository != "" && !b.Files.Exists(path) {
		archive, failure := b.options.FindChart(b.ctx, chart, e.of.At(e.node))
		b.isGapless(failure)
		return archive, true
	}
	if failure := b.vetLocal(path, dir); failure != nil {
		failure.Place = e.of.At(e.get("name", "chartName"))
		b.isGapless(failure)
	}
	return b.Files.Path(path), false
}

// valuesOf lists an entry's values, the weakest first.
func (b *build) valuesOf(e chartEntry, dir string) (values []helm.Values) {
	addFile := func(n *tree.Node) {
		path, failure := resolve(dir, n.Str()), (*object.Failure)(nil)
		if !isURL(n.Str()) {
			failure = b.vetLocal(n.Str(), dir)
		} else if file, problem := b.download(n.Str(), dir); problem == nil {
			path = file.Path
		} else {
			failure = problem
		}
		if b.isGapless(failure) {
			values, b.read = append(values, helm.Values{File: b.Files.Path(path)}), append(b.read, b.Files.Path(path))
		}
	}
	if file := e.get("valuesFile", "values"); file.Str() != "" {
		addFile(file)
	}
	if inline := e.get("valuesInline", "valuesLocal"); inline.Is(tree.Map) {
		values = append(values, helm.Values{Of: e.of, Node: inline})
		if e.get("valuesMerge").Str() == "merge" {
			slices.Reverse(values)
		}
	}
	more := e.get("additionalValuesFiles").List()
	for i := range more {
		addFile(&more[i])
	}
	return values
}
