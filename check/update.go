package check

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// predecessorsOf lists the distinct deployed objects that an object updates.
func (r *run) predecessorsOf(o *outcome) (all []object.Instance) {
	if r.live.Deployed == nil || o.source.isBeside {
		return nil
	}
	for _, instance := range o.source.instancesOf(o.of) {
		for _, old := range r.pairs.Before[instance] {
			isSame := func(other object.Instance) bool {
				return other.Releases == old.Releases && bytes.Equal(other.Text(), old.Text())
			}
			if !slices.ContainsFunc(all, isSame) {
				all = append(all, old)
			}
		}
	}
	return all
}

// releasesOf is the targets for which an object was made.
func (c *Checker) releasesOf(o *object.Object) finding.Releases {
	return c.options.Targets & cmp.Or(o.Releases, c.options.Targets)
}

// isInstalledOnce reports whether an object is a CRD in a chart's crds directory, which Helm never upgrades.
func (o *outcome) isInstalledOnce() bool {
	source := "/" + filepath.ToSlash(o.of.Source)
	return o.of.Kind == crdKind && strings.Contains(source, "/crds/") && !strings.Contains(source, "/templates/") &&
		!slices.ContainsFunc(o.source.renderings, func(in *object.Rendering) bool { return !in.Apply.KeepsCRDs })
}

// judgeUpdate adds the findings about the change of an object of a built-in kind.
func (c *Checker) judgeUpdate(o *outcome, e *manifest.Entry, api *catalog.API, lines *snippets) {
	if len(o.predecessors) == 0 || o.source.Unfinished {
		return
	}
	if o.isInstalledOnce() {
		if deployed := inputDefinition(o.predecessors[0].Entry(), *o.object.Accepted, &snippets{secret: true}); deployed != nil && o.defines != nil {
			deployed.isStale, o.defines = !bytes.Equal(deployed.json, o.defines.json), deployed
		}
		return
	}
	h := c.handlingOf(o.source, e.Root)
	if h.fresh {
		return
	}
	how, j := h.applying(true), c.newJudge(o, e, lines)
	update.Exists(j, how)
	for _, p := range o.predecessors {
		isSame := bytes.Equal(p.Text(), o.of.Text()) || update.Digest(e.Kind, p.Root()) == update.Digest(e.Kind, e.Root)
		if how.Ways == stored.Create || isSame || p.In.Role.Unfinished {
			continue
		}
		// A server converts the stored object, and the fields that rules read are alike in all versions.
		old, oldAPI := p.Root().Clone(), c.cluster.Catalog.API(p.APIVersion, p.Kind)
		if oldAPI == nil || j.Targets&^oldAPI.Present() != 0 {
			oldAPI = api
		}
		c.mark(e.Root, api, c.cluster.Served(api))
		c.mark(old, oldAPI, oldAPI.Present())
		update.Check(j, old, c.releasesOf(p.Object)&*o.object.Accepted, how)
	}
	j.Faults = o.withoutUnchanged(j.Faults)
	if h.force {
		j.Faults = recreated(j, j.Faults)
	}
	c.addFindings(o, e, j, lines)
}

// withoutUnchanged drops the faults about fields that only seem to change: those whose values are stand-ins, and those
// whose live values the deployer keeps.
func (o *outcome) withoutUnchanged(faults []*judge.Fault) []*judge.Fault {
	return slices.DeleteFunc(faults, func(f *judge.Fault) bool {
		isUpdated := func(in *object.Rendering) bool {
			return in.Apply.KeptFields == nil || !slices.ContainsFunc(in.Apply.KeptFields(o.of.Ref), f.Path.Overlaps)
		}
		wasVolatile := func(p object.Instance) bool { return p.IsVolatile(f.Path) }
		return f.Rule != rule.ApplyRefused &&
			(o.of.IsVolatile(f.Path) || slices.ContainsFunc(o.predecessors, wasVolatile) || !slices.ContainsFunc(o.source.renderings, isUpdated))
	})
}

// judgeUpdate judges the change of a custom resource, and counts its rules as run where they need not or did.
func (r *customResource) judgeUpdate(ctx context.Context, o *outcome) {
	if r.j.Partial {
		return
	}
	h, notRun := r.handlingOf(o.source, r.j.Root), r.transitions
	r.transitions = 0
	if h.fresh || len(o.predecessors) == 0 {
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
	r.missing.Fields = slices.Concat(r.missing.Fields, r.missing.OnUpdate)
	for _, p := range o.predecessors {
		// Only the operator's webhook may know what the object looks like in another version.
		if crd.Definition == nil || p.APIVersion != r.j.APIVersion || o.source.Unfinished || p.In.Role.Unfinished {
			r.transitions = notRun
			continue
		}
		refusals, err := crd.Update(ctx, r.j, p.Root().Clone(), r.releasesOf(p.Object), how.Ways)
		if err != nil {
			r.transitions = notRun
		} else if !h.force {
			r.j.Faults = append(r.j.Faults, o.withoutUnchanged(refusals)...)
			r.judgeAsOperator(p.Root())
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
