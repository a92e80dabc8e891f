package helm

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"
	release "helm.sh/helm/v4/pkg/release/v1"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"

	"github.com/kubelore/kubelore/finding"
)

// scenario is all that one run of the engine assumes. To learn whether something depends on what is not known,
// the chart is run again in a scenario that differs only there.
type scenario struct {
	release  finding.Release
	values   valueMap
	moreAPIs []string
	leftOut  []string // the templates that are not executed

	otherStandIns bool     // random values and the time differ from the usual ones
	found         valueMap // what lookup finds; nil for nothing
}

// execution is the outcome of one run of the engine.
type execution struct {
	documents []document
	files     map[string]string // what each template gave, if all could be executed
	err       error
	failedIn  string   // the template whose execution or output the error is about, if there is one
	refusal   *refusal // set if the error comes from fail or required

	steps                    int // how far it came
	usedStandIns, usedLookup bool
}

// refusal is a template's own verdict on its values.
type refusal struct {
	message    string
	isRequired bool
}

func (r *renderer) execute(ctx context.Context, s scenario) execution {
	options := common.ReleaseOptions{
		Name: cmp.Or(r.Name.Value, standInName), Namespace: cmp.Or(r.Namespace.Value, "default"),
		Revision: 1, IsInstall: !r.IsUpgrade, IsUpgrade: r.IsUpgrade,
	}
	capabilities := common.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *r.kubeVersion(s.release)
	capabilities.APIVersions = slices.Concat(r.servedAPIs(s.release), s.moreAPIs)
	const skipSchema = true // It has been applied, by a validator that loads nothing.
	values, err := util.ToRenderValuesWithSchemaValidation(r.chart, s.values, options, capabilities, skipSchema)
	if err != nil {
		return execution{err: err}
	}
	var run execution
	limits, standIns := &limiter{}, newStandIns(s.otherStandIns)
	functions := limits.functions()
	maps.Copy(functions, standIns.functions())
	maps.Copy(functions, run.observedFunctions(s.found))
	err = limits.run(ctx, func() {
		run.files, run.err = engine.Engine{CustomTemplateFuncs: functions}.RenderWithContext(ctx, without(r.chart, s.leftOut), values)
	})
	if err != nil {
		return execution{err: err}
	}
	run.steps, run.usedStandIns = limits.steps, standIns.isUsed
	if run.err != nil && len(limits.files) > 0 {
		run.failedIn = limits.files[len(limits.files)-1]
	} else if run.err == nil {
		run.documents, run.err = r.sortDocuments(run.files)
		if run.err != nil {
			run.failedIn, _, _ = strings.Cut(strings.TrimPrefix(run.err.Error(), "YAML parse error on "), ": ")
		}
	}
	return run
}

// observedFunctions behave as Helm's do, and record that they were called.
func (e *execution) observedFunctions(found valueMap) map[string]any {
	return map[string]any{
		"lookup": func(_, _, _, name string) (valueMap, error) {
			e.usedLookup = true
			return lookupResult(found, name), nil
		},
		"fail": func(message string) (string, error) {
			e.refusal = &refusal{message: message}
			return "", errors.New(message)
		},
		"required": func(message string, value any) (any, error) {
			if value != nil && value != "" {
				return value, nil
			}
			e.refusal = &refusal{message: message, isRequired: true}
			return value, errors.New(message)
		},
	}
}

func (r *renderer) kubeVersion(release finding.Release) *common.KubeVersion {
	version, err := common.ParseKubeVersion(cmp.Or(r.KubeVersion, r.options.Versions[release]))
	if err != nil { // Neither is given.
		version, _ = common.ParseKubeVersion(release.String() + ".0")
	}
	return version
}

// servedAPIs counts a chart's own CRDs as served, since helm install creates them before it renders.
func (r *renderer) servedAPIs(release finding.Release) []string {
	return slices.Concat(r.options.APIs(release), r.APIs, r.ownAPIs())
}

func (r *renderer) ownAPIs() (apis []string) {
	for _, crd := range r.crds {
		for _, version := range crd.Spec("versions").List() {
			if version.Get("served").True() {
				apiVersion := crd.Spec("group").Str() + "/" + version.Get("name").Str()
				apis = append(apis, apiVersion, apiVersion+"/"+crd.Spec("names", "kind").Str())
			}
		}
	}
	return apis
}

const leftOutSuffix = "/_left-out"

// without is the chart with some templates made empty. What they define stays, under a name that Helm does not execute.
func without(c *chart.Chart, sources []string) *chart.Chart {
	if len(sources) == 0 {
		return c
	}
	copied := *c
	copied.Templates = nil
	for _, file := range c.Templates {
		if slices.Contains(sources, path.Join(c.ChartFullPath(), file.Name)) {
			copied.Templates = append(copied.Templates, &common.File{Name: file.Name + leftOutSuffix, Data: file.Data})
			file = &common.File{Name: file.Name}
		}
		copied.Templates = append(copied.Templates, file)
	}
	copied.SetDependencies()
	for _, sub := range c.Dependencies() {
		copied.AddDependency(without(sub, sources))
	}
	return &copied
}

// sortDocuments splits what the templates gave into documents, in the order of helm template.
func (r *renderer) sortDocuments(files map[string]string) ([]document, error) {
	maps.DeleteFunc(files, func(source, _ string) bool { return strings.HasSuffix(source, "NOTES.txt") })
	hooks, manifests, err := releaseutil.SortManifests(files, nil, releaseutil.InstallOrder)
	if err != nil {
		return nil, err
	}
	var documents []document
	inFileOrder := map[string][]string{}
	add := func(source, text string) {
		if inFileOrder[source] == nil {
			inFileOrder[source] = splitInOrder(files[source])
		}
		index := max(slices.Index(inFileOrder[source], text), 0)
		inFileOrder[source][index] = "" // The same text may come again.
		documents = append(documents, document{slot: slot{source, index}, text: withFinalNewline(text)})
	}
	for _, manifest := range manifests {
		add(manifest.Name, manifest.Content)
	}
	for _, hook := range hooks {
		if !r.SkipTests || !slices.Contains(hook.Events, release.HookTest) {
			add(hook.Path, hook.Manifest)
		}
	}
	return documents, nil
}

func splitInOrder(file string) []string {
	byKey := releaseutil.SplitManifests(file)
	keys := slices.Collect(maps.Keys(byKey))
	sort.Sort(releaseutil.BySplitManifestsOrder(keys))
	texts := make([]string, len(keys))
	for i, key := range keys {
		texts[i] = byKey[key]
	}
	return texts
}

// withFinalNewline ends a document as Helm does. Blank lines at the end count only in a block that keeps them.
func withFinalNewline(text string) string {
	if !strings.Contains(text, "|+") && !strings.Contains(text, ">+") {
		text = strings.TrimRight(text, "\n")
	}
	return text + "\n"
}
