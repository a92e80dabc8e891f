package check

import (
	"context"
	"slices"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// judgeAndMatch looks an entry up among those that are deployed, and judges it. If it has changed where a rule for
// updates looks, it waits for all the input, which tells what it is paired with.
func (c *Checker) judgeAndMatch(ctx context.Context, o *outcome, e *manifest.Entry, lines *snippets, d *deployed) {
	if d != nil && !o.isBeside && e.Class == manifest.Object && !o.input.Patch {
		id, digest := c.identify(e)
		o.match = d.find(id, digest, o.input, c.targets(o), &c.options)
	}
	c.judgeEntry(ctx, o, e, lines)
	if o.match != nil && o.object.Status != finding.Unchecked &&
		(o.match.mayDiffer() || c.handlingOf(o.input, e.Root).ways == stored.Create) {
		o.pending = &pending{entry: e}
	}
}

// judgeUpdate adds the findings about the change of an object of a built-in kind.
func (c *Checker) judgeUpdate(o *outcome, e *manifest.Entry, api *catalog.API, lines *snippets) {
	h := c.handlingOf(o.input, e.Root)
	if h.fresh || len(o.match.chosen) == 0 || o.input.Unfinished {
		return
	}
	how, j := h.applying(true), c.newJudge(o, e, lines)
	update.Exists(j, how)
	if how.Ways != stored.Create {
		c.mark(e.Root, api, c.cluster.Served(api))
		for _, p := range o.match.chosen {
			if p.digest != o.match.digest && !p.input.Unfinished {
				// A server converts the stored object, and the fields that rules read are alike in all versions.
				old, oldAPI := p.root(), c.cluster.Catalog.API(p.object.APIVersion, p.object.Kind)
				if oldAPI == nil || j.Targets&^oldAPI.Present() != 0 {
					oldAPI = api
				}
				c.mark(old, oldAPI, oldAPI.Present())
				update.Check(j, old, p.releases&*o.object.Accepted, how)
			}
		}
	}
	if h.force {
		j.Faults = recreated(j, j.Faults)
	}
	c.addFindings(o, e, j, lines)
}

// judgeUpdate judges the change of a custom resource, and counts its rules as run where they need not or did.
func (r *customResource) judgeUpdate(ctx context.Context, o *outcome) {
	if len(r.options.Against) == 0 || r.j.Partial {
		return
	}
	h, notRun := r.handlingOf(o.input, r.j.Root), r.transitions
	r.transitions = 0
	if o.match == nil || h.fresh || len(o.match.chosen) == 0 {
		return
	}
	how := h.applying(true)
	update.Exists(r.j, how)
	if how.Ways == stored.Create {
		return
	}
	var crd resource.CRD
	if r.crd != nil {
		crd = r.crd()
	}
	for _, p := range o.match.chosen {
		old := p.root()
		// Only the operator's webhook may know what the object looks like in another version.
		if crd.Definition == nil || p.object.APIVersion != r.j.APIVersion || o.input.Unfinished || p.input.Unfinished {
			r.transitions = notRun
			continue
		}
		refusals, err := crd.Update(ctx, r.j, old, p.releases, how.Ways)
		if err != nil {
			r.transitions = notRun
		} else if !h.force {
			r.j.Faults = append(r.j.Faults, refusals...)
		}
	}
}

// mark gives each node the releases that keep it, and reports nothing.
func (c *Checker) mark(root *tree.Node, api *catalog.API, in finding.Releases) {
	silent := &judge.Judge{Cluster: c.cluster, Root: root, APIVersion: api.APIVersion, Kind: api.Kind}
	c.types.Walk(silent, root, api.Definition, in, shape.Options{})
}

// recreated is what is left of an update's faults when a tool answers them by creating the object again.
func recreated(j *judge.Judge, faults []*judge.Fault) []*judge.Fault {
	loss := lossOf(j.APIVersion, j.Kind)
	if loss == "" {
		return nil
	}
	faults = slices.Clone(faults)
	for _, f := range faults {
		f.Rule, f.Help = rule.ObjectRemoved, "Deleting it "+loss+"."
		f.Message += "; the update is forced, so the " + j.Kind + " will be deleted and created again"
	}
	return faults
}
