package check

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/openapi"
)

const objectMeta = "meta.v1.ObjectMeta"

// customResource is the judging of an object that is not of a built-in kind.
type customResource struct {
	*Checker
	groupKind
	crdChoice
	scope *crdScope
	j     *judge.Judge

	crd          func() resource.CRD // that judged it, if one did
	isNamespaced bool                // that CRD says so
	customFacts
}

// judgeCustom judges an object that is not of a built-in kind, once for each distinct CRD that its renderings have for it.
func (r *run) judgeCustom(ctx context.Context, o *outcome, crds *definitions) {
	kind, e := groupKind{o.of.Group(), o.of.Kind}, o.of.Entry()
	var judges []customResource
	var renderings [][]*object.Rendering
	for _, in := range o.source.renderings {
		choice, scope := crds.choose(in, kind)
		i := slices.IndexFunc(judges, func(other customResource) bool { return other.isLike(choice) && other.scope.isLike(scope, kind.group) })
		if i < 0 {
			i = len(judges)
			judges, renderings = append(judges, customResource{Checker: r.Checker, groupKind: kind, crdChoice: choice, scope: scope}), append(renderings, nil)
		}
		renderings[i] = append(renderings[i], in)
	}
	var verdict finding.Object
	for i, c := range judges {
		judgeOnce := func(o *outcome, e *manifest.Entry, lines *snippets) {
			c.judgeAndConclude(ctx, o, e, lines, r.live.Deployed != nil)
		}
		if len(judges) > 1 {
			o.object.Environments = object.EnvironmentNames(renderings[i])
		}
		o.object.Status, o.object.Accepted, o.object.Supported = finding.Unchecked, nil, nil
		judgeOnce(o, e, &o.lines)
		o.allowForStandIn(judgeOnce)
		verdict = strictest(verdict, o.object)
	}
	o.object = verdict
	o.object.Environments = o.source.environments
}

// isLike reports whether two choices have the same CRDs, whichever renderings those came from.
func (c crdChoice) isLike(other crdChoice) bool {
	isSame := func(a, b *definition) bool {
		return a == b || a != nil && b != nil && a.isStub == b.isStub && a.json != nil && bytes.Equal(a.json, b.json)
	}
	return isSame(c.own, other.own) && isSame(c.borrowed, other.borrowed)
}

// isLike reports whether two environments run the same releases of the operators of a group.
func (s *crdScope) isLike(other *crdScope, group string) bool {
	isSame := func(a, b *lineage.Series) bool { return a.Targets.String() == b.Targets.String() && a.Ahead == b.Ahead }
	return s.operators == other.operators || slices.EqualFunc(s.operators.Named(group), other.operators.Named(group), isSame) &&
		slices.EqualFunc(s.operators.Unnamed(group), other.operators.Unnamed(group), isSame)
}

func (r *customResource) operators() *lineage.Known { return r.scope.operators }

// strictest joins the verdicts on one object in several environments. The first may be the zero value.
func strictest(a, b finding.Object) finding.Object {
	switch {
	case a.Accepted == nil:
		return b
	case b.Accepted != nil:
		a.Accepted, a.Supported = new(*a.Accepted&*b.Accepted), new(*a.Supported&*b.Supported)
	}
	return a
}

// judgeAndConclude works on a copy, so that it can be called for several forms of an object.
func (r customResource) judgeAndConclude(ctx context.Context, o *outcome, e *manifest.Entry, lines *snippets, hasDeployed bool) {
	r.j = r.newJudge(o, e, lines)
	checked, err := r.judge(ctx)
	if err != nil {
		checked = false
		missingSchema(r.j, rule.MissingSchema, "%v", err)
	}
	if checked {
		r.judgeAsOperator(nil)
		if r.crd != nil {
			resource.ByEmbeddedTypes(r.j, func() *openapi.Kind { return r.crd().Kind })
		}
		r.judgeApply(r.j, o, lines, r.isNamespaced)
	}
	if checked && hasDeployed {
		r.judgeUpdate(ctx, o)
	}
	unchecked := o.object
	r.conclude(o, e, r.j, lines)
	if checked {
		r.leave(o, lines)
	} else {
		o.object = unchecked
	}
}

// judge asks the environment's CRDs, those that were named, the JSON Schemas, the catalog, the CRDs of other
// environments and the community's schemas, in that order.
func (r *customResource) judge(ctx context.Context) (checked bool, err error) {
	named, err := r.kindsIn(r.operators().Named(r.group))
	if err != nil {
		return false, err
	}
	d, pinned := r.own, firstOperator(named)
	switch {
	case pinned != nil && (d == nil || d.isStub || pinned.Series.Overrides):
		return r.byNamedOperator(ctx, pinned)
	case d != nil:
		if err := r.byCRD(ctx, d); err != nil {
			return false, r.unusable(err)
		}
		r.noteRange(ctx, d, named)
		return true, nil
	case r.reportWrongCase():
		return true, nil
	}
	if found, err := r.judgeByJSONSchema(ctx, r.j); err != nil {
		return false, fmt.Errorf("the JSON Schema of %s cannot be used: %w", r.kind, err)
	} else if found {
		return true, nil
	}
	unnamed, err := r.kindsIn(r.operators().Unnamed(r.group))
	if len(unnamed) > 0 {
		return r.byCatalog(ctx, unnamed)
	}
	if r.borrowed != nil && err == nil {
		if err := r.byCRD(ctx, r.borrowed); err != nil {
			return false, r.unusable(err)
		}
		return true, nil
	}
	if err == nil {
		checked, err = r.byCommunity(ctx)
	}
	return err == nil && (checked || r.judgeUnknown()), err
}

// byCommunity judges by a schema of last resort, if there is one. Such a schema does not give the kind's scope.
func (r *customResource) byCommunity(ctx context.Context) (found bool, err error) {
	kind, err := r.operators().Community(r.group, r.kind)
	var api *openapi.Kind
	if kind != nil {
		api, err = resource.ByCommunity(ctx, r.j, kind)
	}
	if err != nil {
		return false, r.unusable(err)
	}
	if api != nil {
		r.judgeMetadata(r.j, r.kind, true)
		resource.ByEmbeddedTypes(r.j, func() *openapi.Kind { return api })
	}
	return api != nil, nil
}

func (r *customResource) unusable(err error) error {
	return fmt.Errorf("the CRD of %s cannot be used: %w", r.kind, err)
}

func missingSchema(j *judge.Judge, r *rule.Rule, format string, args ...any) *judge.Fault {
	reason := fmt.Sprintf(format, args...)
	fault := typeField(j, "kind").ReportSentence(r, "%s", notChecked+reason)
	if fault != nil {
		fault.Gist = reason
	}
	return fault
}

func (r *customResource) byCRD(ctx context.Context, d *definition) error {
	doc, err := d.kinds()
	if err != nil {
		return err
	}
	kind := doc.Kind(r.j.APIVersion, r.kind)
	if !resource.Serves(r.j, doc, kind) {
		return nil
	}
	compiled, err := d.compiled()
	if err != nil {
		return err
	}
	r.crd = func() resource.CRD { return resource.CRD{Kind: kind, Definition: compiled} }
	r.transitions, err = resource.ByCRD(ctx, r.j, kind, compiled)
	for i := 0; d.isStale && i < len(r.j.Faults); i++ {
		r.j.Faults[i].Explain("Helm does not upgrade the CRDs in a chart's crds directory, so the deployed one judges this. Apply the new CRD first.")
	}
	r.isNamespaced = kind.Scope() != "Cluster"
	if err == nil {
		r.judgeMetadata(r.j, r.kind, r.isNamespaced)
	}
	return err
}

// judgeMetadata applies what all kinds share.
func (c *Checker) judgeMetadata(j *judge.Judge, kind string, namespaced bool) {
	judge.KeepAll(j.Root, j.Catalog.All)
	if metadata := j.Root.Get("metadata"); metadata != nil {
		judge.KeepAll(metadata, 0)
		c.types.Walk(j, metadata, objectMeta, j.Catalog.All, shape.Options{})
	}
	if !j.Partial {
		builtin.Metadata(j.Object(), kind, namespaced)
	}
}
