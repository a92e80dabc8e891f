package check

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Live is what is known of the cluster that a deployment goes to. The zero value knows nothing.
type Live struct {
	// Deployed is what the deployment replaces. An object that is there is also judged as an update. It may be nil.
	Deployed *object.Deployment

	// Settings is what is in the cluster beside it: Namespaces, admission policies and their parameters. It may be nil.
	Settings *object.Deployment

	// Elsewhere, unless it is nil, picks the renderings that go to another cluster. Neither of the above holds for them.
	Elsewhere func(*object.Rendering) bool
}

// run is one check of a deployment. Workers judge the objects, and one goroutine collects their outcomes in order.
type run struct {
	*Checker
	deployment *object.Deployment
	live       Live
	pairs      object.Pairs // with what is deployed

	subjects   []subject // every object, by its ID
	renderings renderings
	settings   []*setting
	notRun     notRun

	waiting     []*outcome   // custom resources, which need all the CRDs
	definitions []*outcome   // CRDs
	redefined   map[int]bool // the IDs of the CRDs that another has replaced

	result finding.Result
	reviewer
	failures map[sameFailure]bool

	current *source // whose outcomes are being collected
	index   int     // of its next object
}

// CheckDeployment is Check for what the packages of this module have read and rendered.
func (c *Checker) CheckDeployment(ctx context.Context, d *object.Deployment, live Live) (*finding.Result, error) {
	if live.Elsewhere == nil {
		live.Elsewhere = func(*object.Rendering) bool { return false }
	}
	sources := sourcesOf(d, live.Settings)
	r := &run{
		Checker: c, deployment: d, live: live, renderings: newRenderings(sources), reviewer: newReviewer(),
		notRun: notRun{}, redefined: map[int]bool{}, failures: map[sameFailure]bool{},
		result: finding.Result{
			Targets: c.options.Targets, Supported: c.cluster.Catalog.All,
			Objects: []finding.Object{}, Skipped: append([]finding.Skip{}, d.Skipped...), Unseen: d.Unseen(),
			Summary: finding.Summary{Files: countFiles(sources), Skipped: len(d.Skipped)},
		},
	}
	if live.Deployed != nil {
		pairing := c.Pairing()
		pairing.Excludes = live.Elsewhere
		r.pairs = pairing.Pair(live.Deployed, d)
	}
	inBatches(ctx, sources, func(b *batch) { r.judgeBatch(ctx, b) }, func(b *batch) {
		for i := range b.outcomes {
			r.collect(&b.outcomes[i])
			r.overflow(&b.outcomes[i])
		}
	})
	if ctx.Err() == nil {
		crds := r.chooseDefinitions()
		r.chooseOperators(crds)
		r.judgeWaiting(ctx, crds)
		r.reportContradictions()
		r.reportWiring()
		r.reportEmbedded()
		r.admit(ctx, crds)
		r.reportUnadmitted()
		r.reportPolicies()
		r.reportDeployed(len(sources))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.result.Findings = r.takeFindings(true)
	return &r.result, nil
}

// CheckReading reports only what is wrong with the reading of a deployment: what failed to render, and what does not parse.
func (c *Checker) CheckReading(ctx context.Context, d *object.Deployment) (*finding.Result, error) {
	reading := &Checker{options: c.options, cluster: c.cluster, types: c.types, given: c.given, skipsAll: true}
	reading.options.OmitObjects = true
	return reading.CheckDeployment(ctx, d.Map(func(r *object.Rendering) {
		r.Objects = slices.DeleteFunc(slices.Clone(r.Objects), func(o *object.Object) bool { return o.IsForServer(r.Role) })
	}), Live{})
}

// Pairing says what makes two objects the same to the clusters of this checker.
func (c *Checker) Pairing() object.Pairing {
	return object.Pairing{Namespace: c.options.Namespace, BuiltIn: func(apiVersion, kind string) (isBuiltIn, isNamespaced bool) {
		api := c.cluster.Catalog.API(apiVersion, kind)
		return api != nil, api != nil && api.Namespaced
	}}
}

func (r *run) judgeBatch(ctx context.Context, b *batch) {
	b.outcomes = make([]outcome, 0, len(b.pieces))
	for i := range b.pieces {
		p := &b.pieces[i]
		if p.chunk == nil && p.objects == nil {
			b.outcomes = append(b.outcomes, outcome{source: p.source})
			continue
		}
		var lines snippets
		for objects := range p.groups() {
			for k, o := range objects {
				lines.moveTo(o)
				b.outcomes = append(b.outcomes, outcome{source: p.source, of: o, freesTree: p.isOverBudget && k == len(objects)-1})
				r.judgeDocument(ctx, &b.outcomes[len(b.outcomes)-1], &lines)
			}
			if len(lines.chunk.Text) > batchBytes {
				b.handOver()
			}
		}
	}
}

func (r *run) judgeDocument(ctx context.Context, o *outcome, lines *snippets) {
	e := o.of.Entry()
	o.object = finding.Object{
		File: o.of.Home.File, Line: o.of.Home.Line, Status: finding.Unchecked, Environments: o.source.environments,
		APIVersion: o.of.APIVersion, Kind: o.of.Kind, Namespace: o.of.Namespace, Name: o.of.Name,
	}
	o.skipped = o.source.whyNoManifest(e)
	if o.skipped != "" {
		return
	}
	if e.Class != manifest.Object {
		r.notAnObject(o, e, lines)
		return
	}
	o.predecessors = r.predecessorsOf(o)
	r.judgeObject(ctx, o, e, lines)
	o.isObject = o.skipped == "" || o.skipped == skippedOnRequest
	if o.isObject {
		o.facts, o.setting = r.factsOf(o.source, e), r.settingOf(o, e)
	}
	if o.isPending {
		lines.seek(e.Line(), int(e.Root.Column)) // So that its copy starts near.
		o.lines = *lines
	}
}

// whyNoManifest is the reason to skip an entry that was never meant for a cluster, or "".
func (s *source) whyNoManifest(e *manifest.Entry) string {
	const untyped = "no apiVersion and no kind"
	switch {
	case s.file == nil:
		return ""
	case e.Root == nil && s.isForeign():
		return "does not parse, and has nothing of a manifest"
	case e.Class != manifest.NotManifest || !s.Walked && !s.Patch:
		return ""
	case !s.mayBeAnything() || manifest.IsChartFile(s.file.Name):
		return untyped
	case e.HasLostItsType() && !s.Unfinished, s.holdsObject():
		return ""
	}
	return untyped
}

func (r *run) collect(o *outcome) {
	if o.of == nil {
		r.reportProblems(o.source)
		return
	}
	if o.freesTree {
		defer o.of.FreeTree()
	}
	if o.source != r.current {
		r.current, r.index = o.source, 0
	}
	o.object.Index = r.index
	if o.source.rendered != nil {
		o.object.Index, o.object.Line = o.of.Home.Index, max(o.of.Home.Line, 1)
	}
	if o.isObject {
		r.remember(o)
	}
	for _, d := range append(o.derives, o.defines) {
		if d != nil {
			r.definitions = append(r.definitions, new(*o))
			r.definitions[len(r.definitions)-1].defines = d
		}
	}
	switch {
	case o.source.isBeside:
	case o.skipped != "":
		r.recordSkip(o)
	default:
		r.index++
		o.slot = len(r.result.Objects)
		if !r.options.OmitObjects {
			r.result.Objects = append(r.result.Objects, finding.Object{})
		}
		if o.isPending {
			r.waiting = append(r.waiting, new(*o))
		} else {
			r.record(o)
		}
	}
}

func (r *run) recordSkip(o *outcome) {
	skip := finding.Skip{File: o.object.File, Line: o.object.Line, Reason: o.skipped}
	if o.skipped == skippedOnRequest {
		skip.Kind = o.object.Kind
		r.index++
	}
	r.result.Summary.Skipped++
	r.result.Skipped = append(r.result.Skipped, skip)
	r.keepFindings(o)
}

// remember keeps what other objects may depend on.
func (r *run) remember(o *outcome) {
	o.id, r.subjects = len(r.subjects), append(r.subjects, subject{Object: o.of, source: o.source, index: int32(o.object.Index)})
	if o.facts != nil {
		releases := r.targets(o)
		if api := r.cluster.Catalog.API(o.object.APIVersion, o.object.Kind); api != nil {
			releases &= r.cluster.Served(api)
		}
		r.renderings.add(o, releases)
	}
	if o.setting != nil {
		r.settings = append(r.settings, o.setting)
	}
	o.facts = nil
}

// record counts an object as valid or unchecked. It becomes invalid only once one of its errors has been reported.
func (r *run) record(o *outcome) {
	r.keepFindings(o)
	if !r.options.OmitObjects {
		r.result.Objects[o.slot] = o.object
	}
	r.result.Summary.Objects++
	if o.isObject {
		r.subjects[o.id].settle(o)
	}
	if o.object.Status == finding.Unchecked {
		r.result.Summary.Unchecked++
		return
	}
	r.result.Summary.Valid++
	supported := *o.object.Supported
	if o.of.Releases != 0 { // Other targets have a rendering of their own, and other releases have none.
		supported = (supported | ^o.of.Releases) & r.options.Targets
	}
	r.result.Supported &= supported
}

func (r *run) judgeWaiting(ctx context.Context, crds *definitions) {
	inParallel(len(r.waiting), func(i int) {
		o := r.waiting[i]
		if ctx.Err() == nil {
			r.judgeCustom(ctx, o, crds)
			if o.freesTree && len(o.findings) == 0 {
				o.of.FreeTree()
			}
		}
	})
	r.refuseMixedReleases()
	r.sumUpCustom()
	for _, o := range r.waiting {
		r.record(o)
	}
}
