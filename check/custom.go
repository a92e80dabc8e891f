package check

import (
	"context"
	"fmt"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/resource"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

const objectMeta = "meta.v1.ObjectMeta"

// customResource is the judging of an object that is not of a built-in kind.
type customResource struct {
	*Checker
	groupKind
	j           *judge.Judge
	definitions map[groupKind]*definition
	crd         func() resource.CRD // that judged it, if one did
	customFacts
}

// judgeCustom judges an object that is not of a built-in kind, once all CRDs are known.
func (c *Checker) judgeCustom(
	ctx context.Context, o *outcome, e *manifest.Entry, lines *snippets, definitions map[groupKind]*definition,
) {
	group, _ := catalog.SplitAPIVersion(e.APIVersion)
	r := customResource{Checker: c, groupKind: groupKind{group, e.Kind}, j: c.newJudge(o, e, lines), definitions: definitions}
	checked, err := r.judge(ctx)
	if err != nil {
		checked = false
		missingSchema(r.j, rule.MissingSchema, "%v", err)
	}
	if checked {
		c.judgeApply(r.j, o, lines)
		r.judgeUpdate(ctx, o)
	}
	unchecked := o.object
	c.conclude(o, e, r.j, lines)
	if checked {
		r.leave(o, lines)
	} else {
		o.object = unchecked
	}
}

// judge asks the input's CRDs, those that were named, the JSON Schemas and the catalog, in that order.
func (r *customResource) judge(ctx context.Context) (checked bool, err error) {
	named, err := r.kindsIn(r.operators().Named(r.group))
	if err != nil {
		return false, err
	}
	d, pinned := r.definitions[r.groupKind], firstOperator(named)
	switch {
	case pinned != nil && (d == nil || pinned.Series.Overrides):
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
	return err == nil && r.judgeUnknown(), err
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
	if err == nil {
		r.judgeMetadata(r.j, kind.Scope() != "Cluster")
	}
	return err
}

// judgeMetadata applies what all kinds share.
func (c *Checker) judgeMetadata(j *judge.Judge, namespaced bool) {
	judge.KeepAll(j.Root, j.Catalog.All)
	if metadata := j.Root.Get("metadata"); metadata != nil {
		judge.KeepAll(metadata, 0)
		c.types.Walk(j, metadata, objectMeta, j.Catalog.All, shape.Options{})
	}
	if !j.Partial {
		builtin.Metadata(j.Object(), j.Kind, namespaced)
	}
}
