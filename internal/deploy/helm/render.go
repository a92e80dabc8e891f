package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/deploy/helm/chartvalues"
	"github.com/kubelore/kubelore/internal/object"
)

// standInName is what helm template calls a Helm release that has no name.
const standInName = "release-name"

// renderer renders one request. Nothing in it changes once prepare has returned.
type renderer struct {
	Request
	options Options

	parts     []*part        // the chart first, and then all its subcharts
	chart     *chart.Chart   // with its aliases applied, and without the subcharts that are switched off
	enabled   []enabledChart // the same charts, as a list
	templates map[string]*template
	crds      []*object.Object // those of crds/
	questions questions

	chartValues *chartvalues.Chart
	values      valueMap // those of the request
	merged      valueMap // with the charts' own
	given       []layer  // of the request, the weakest first
	layers      func() []layer
	valueTexts  [][]byte
	publicNames []string // of the files of values

	valuesFiles []string       // their paths
	overlooked  []object.Fault // for the optional ones that are missing
	read        []string
	gaps        []object.Failure // they hide only a part of the output
}

// enabledChart is a chart or a subchart that is rendered.
type enabledChart struct {
	*chart.Chart
	part  *part
	scope []string // the keys of its values among those of the top chart
}

// rendering is what the chart gives for some releases that it cannot tell apart.
type rendering struct {
	releases  finding.Releases
	documents []document
	failure   *object.Failure
}

func (r *renderer) render(ctx context.Context, described *object.Chart) object.Output {
	r.layers = sync.OnceValue(r.findLayers)
	if failure := r.prepare(ctx); failure != nil {
		return failure.Output()
	}
	if r.chart.Metadata.Type == libraryType {
		if r.By == nil {
			return object.Output{}
		}
		return object.Failed(r.By.Home, fmt.Errorf("%s is a library chart, which Helm does not install", r.chart.Name())).Output()
	}
	refusals, notes := r.validate()
	if len(refusals) > 0 {
		return object.Output{Failures: refusals}
	}
	r.readCRDs()
	renderings, err := r.renderAll(ctx)
	if err != nil {
		return object.Failed(r.home(), err).Output()
	}
	output := object.Output{Objects: r.objects(renderings), Failures: distinctFailures(renderings), Faults: notes}
	if len(output.Objects) > 0 && !r.OnlyRendered {
		output.Faults = slices.Concat(notes, r.earlyResources(output.Objects), r.largeRecord(renderings[len(renderings)-1].documents))
	}
	output.Faults = append(output.Faults, r.checkValues(described, len(output.Failures) > 0)...)
	return output
}

// prepare does all that is the same for every release.
func (r *renderer) prepare(ctx context.Context) (failure *object.Failure) {
	r.chart, failure = r.assemble(ctx)
	if failure != nil {
		return failure
	}
	r.chartValues = r.valuesOf(r.chart)
	r.chart.Metadata.Version = cmp.Or(r.Version, r.chart.Metadata.Version)
	if len(r.Defaults) > 0 {
		r.chart.Values, failure = r.merge(r.Defaults, nil)
		if failure != nil {
			return failure
		}
	}
	r.Set = slices.SortedStableFunc(slices.Values(r.Set), func(a, b Parameter) int { return a.strength() - b.strength() })
	r.values, failure = r.merge(r.Values, r.Set)
	if failure != nil {
		return failure
	}
	if failure = r.checkSettings(); failure != nil {
		return failure
	}
	err := chartutil.ProcessDependencies(r.chart, r.values)
	if err == nil {
		r.merged, err = util.CoalesceValues(r.chart, r.values)
	}
	if err != nil {
		return object.Failed(r.placeOfValues(), r.helmError(err.Error()))
	}
	r.templates = map[string]*template{}
	r.enable(r.chart, nil)
	return nil
}

func (r *renderer) checkSettings() *object.Failure {
	if name := r.Name.Value; name != "" && !object.IsUnknown(name) {
		if err := chartutil.ValidateReleaseName(name); err != nil {
			return object.Failed(r.placeOf(r.Name.Of, r.Name.Node), fmt.Errorf("helm: release name %q: %w", name, err))
		}
	}
	if _, err := common.ParseKubeVersion(r.KubeVersion); r.KubeVersion != "" && err != nil {
		return object.Failed(r.placeOf(nil, nil), fmt.Errorf("%q is not a version of Kubernetes", r.KubeVersion))
	}
	return nil
}

// enable lists a chart and its subcharts, and indexes their templates by the names that Helm gives them.
func (r *renderer) enable(c *chart.Chart, scope []string) {
	p := r.partOf(c)
	r.enabled = append(r.enabled, enabledChart{c, p, scope})
	r.questions.add(p.questions)
	for _, file := range p.chart.Raw {
		source := path.Join(c.ChartFullPath(), file.Name)
		r.templates[source] = &template{part: p, source: source, file: file}
	}
	for _, sub := range c.Dependencies() {
		r.enable(sub, append(slices.Clip(scope), sub.Name()))
	}
}

// renderAll stops at the first limit that is passed, which the other releases would take as long to reach.
func (r *renderer) renderAll(ctx context.Context) ([]rendering, error) {
	classes := r.questions.alike(r.options)
	renderings := make([]rendering, len(classes))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, releases := range classes {
		group.Go(func() (err error) {
			renderings[i], err = r.renderFor(ctx, releases)
			return err
		})
	}
	return renderings, group.Wait()
}

// mostLeftOut limits how often a chart is rendered again without another template that a gap has spoilt.
const mostLeftOut = 100

// renderFor returns an error only for a limit, or if the context ends.
func (r *renderer) renderFor(ctx context.Context, releases finding.Releases) (rendering, error) {
	result, s := rendering{releases: releases}, scenario{release: releases.Newest(), values: r.values}
	result.failure = r.checkKubeVersion(s.release)
	if result.failure != nil {
		return result, nil
	}
	for {
		run := r.execute(ctx, s)
		if _, isLimit := errors.AsType[*object.LimitError](run.err); isLimit || ctx.Err() != nil {
			return result, cmp.Or(run.err, ctx.Err())
		}
		if run.err == nil {
			result.documents = r.withoutGuesses(ctx, s, r.markVolatile(ctx, s, run))
			return result, ctx.Err()
		}
		failure, isGap := r.classify(ctx, s, run)
		if !isGap {
			result.failure = failure
			return result, ctx.Err()
		}
		result.failure = cmp.Or(result.failure, failure)
		if run.failedIn == "" || slices.Contains(s.leftOut, run.failedIn) || len(s.leftOut) == mostLeftOut {
			return result, ctx.Err()
		}
		s.leftOut = append(s.leftOut, run.failedIn)
	}
}

func (r *renderer) checkKubeVersion(release finding.Release) *object.Failure {
	constraint, version := r.chart.Metadata.KubeVersion, r.kubeVersion(release)
	if constraint == "" || chartutil.IsCompatibleRange(constraint, version.String()) {
		return nil
	}
	place := r.home()
	if document := r.document(r.parts[0], ChartFile); document != nil {
		place = document.At(document.Root().Get("kubeVersion"))
	}
	err := fmt.Errorf("helm: chart requires kubeVersion: %s which is incompatible with %s", constraint, cmp.Or(r.KubeVersion, "this release"))
	return &object.Failure{Place: place, Err: err, Unsupported: true}
}

// distinctFailures gives each failure once, with all the releases that have it.
func distinctFailures(renderings []rendering) (failures []object.Failure) {
	for _, r := range renderings {
		if r.failure == nil {
			continue
		}
		i := slices.IndexFunc(failures, func(f object.Failure) bool {
			return f.Place.Position() == r.failure.Place.Position() && f.Err.Error() == r.failure.Err.Error()
		})
		if i < 0 {
			i, failures = len(failures), append(failures, *r.failure)
		}
		failures[i].Releases |= r.releases
	}
	return failures
}
