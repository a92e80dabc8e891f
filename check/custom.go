package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

const objectMeta = "meta.v1.ObjectMeta"

// judgeCustom judges an object that is not of a built-in kind, once all CRDs are known.
func (c *Checker) judgeCustom(ctx context.Context, o *outcome, definitions map[groupKind]*definition) {
	e, lines := o.pending.entry, &o.pending.lines
	o.pending = nil
	if e == nil {
		e = &manifest.Read(lines.chunk)[0]
	}
	j := c.newJudge(o, e, lines)
	group, _ := catalog.SplitAPIVersion(e.APIVersion)
	checked := true
	if d := definitions[groupKind{group, e.Kind}]; d != nil {
		if err := c.judgeAgainst(ctx, j, d); err != nil {
			checked = false
			missingSchema(j, "the CRD of %s cannot be used: %v", e.Kind, err)
		}
	} else if found, err := c.judgeByJSONSchema(ctx, j); found || err != nil {
		if checked = err == nil; !checked {
			missingSchema(j, "the JSON Schema of %s cannot be used: %v", e.Kind, err)
		}
	} else if checked = judgeMisspelt(j); !checked && !c.options.IgnoreMissingSchemas {
		hint := suggest.Hint(e.Kind, kindsOfGroup(definitions, group))
		fault := missingSchema(j, "no schema for %s %s%s", e.APIVersion, e.Kind, hint)
		fault.Explain("Give its CRD with --crds, or pass over it with --ignore-missing-schemas.")
	}
	unchecked := o.object
	c.conclude(o, e, j, lines)
	if !checked {
		o.object = unchecked
	}
}

func missingSchema(j *judge.Judge, format string, args ...any) *judge.Fault {
	reason := fmt.Sprintf(format, args...)
	fault := typeField(j, "kind").ReportSentence(rule.MissingSchema, "%s", notChecked+reason)
	if fault != nil {
		fault.Gist = reason
	}
	return fault
}

func kindsOfGroup(definitions map[groupKind]*definition, group string) (kinds []string) {
	for key := range definitions {
		if key.group == group {
			kinds = append(kinds, key.kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

func (c *Checker) judgeAgainst(ctx context.Context, j *judge.Judge, d *definition) error {
	doc, err := d.kinds()
	if err != nil {
		return err
	}
	kind := doc.Kind(j.APIVersion, j.Kind)
	if !judgeCustomVersion(j, doc, kind) {
		return nil
	}
	compiled, err := d.compiled()
	if err != nil {
		return err
	}
	object, _ := j.Root.Value().(map[string]any)
	object["apiVersion"], object["kind"] = j.APIVersion, j.Kind
	out, err := compiled.Validate(ctx, kind.Version(), object)
	if err != nil {
		return err
	}
	judge.KeepAll(j.Root, j.Catalog.All)
	root := j.Object()
	if metadata := j.Root.Get("metadata"); metadata != nil {
		judge.KeepAll(metadata, 0)
		c.types.Walk(j, metadata, objectMeta, j.Catalog.All, shape.Options{})
	}
	for _, path := range out.Pruned {
		pruned, _ := root.Find(path, nil)
		reportPruned(pruned, kind.Schema())
	}
	if j.Partial {
		return nil
	}
	builtin.Metadata(root, j.Kind, kind.Scope() != "Cluster")
	for _, p := range out.Problems {
		reportProblem(root, kind.Schema(), p)
	}
	if out.RulesNotRun > 0 {
		typeField(j, "kind").ReportSentence(rule.RuleNotRun,
			"CEL rules not run, since they compare with the stored object: %d", out.RulesNotRun)
	}
	return nil
}

// judgeCustomVersion reports whether the CRD serves the object's version.
func judgeCustomVersion(j *judge.Judge, doc *openapi.Document, kind *openapi.Kind) bool {
	at := typeField(j, "apiVersion")
	if kind != nil && kind.Served() {
		if kind.Deprecated() {
			at.ReportSentence(rule.APIDeprecated, "%s %s is deprecated: %s",
				j.APIVersion, j.Kind, cmp.Or(kind.DeprecationWarning(), "its CRD says so"))
		}
		return true
	}
	group, _ := catalog.SplitAPIVersion(j.APIVersion)
	var served []string
	for k := range doc.Kinds() {
		if k.Group() == group && k.Name() == j.Kind && k.Served() {
			served = append(served, k.Version())
		}
	}
	offered := cmp.Or(strings.Join(served, ", "), "no version")
	if kind == nil {
		at.ReportSentence(rule.APIUnknown,
			"the CRD of %s does not have %s; it serves %s", j.Kind, j.APIVersion, offered)
	} else {
		at.ReportSentence(rule.APIDisabled,
			"the CRD of %s does not serve %s; it serves %s", j.Kind, j.APIVersion, offered)
	}
	return false
}

func reportPruned(v judge.Value, root *openapi.Schema) {
	j := v.Judge()
	if (j.Partial && strings.HasPrefix(v.Name(), "$")) || (v.Name() == "sops" && j.Root.At("sops", "mac") != nil) {
		return
	}
	fault := v.Report(rule.UnknownField, "is not a field in the CRD of %s", j.Kind)
	if fault == nil || v.Node() == nil {
		return
	}
	if parent := schemaAt(root, v.Node().Parent, j.Root); parent != nil {
		var names []string
		for name := range parent.Properties() {
			names = append(names, name)
		}
		fault.Message += suggest.Hint(v.Name(), names)
	}
}

func schemaAt(root *openapi.Schema, n, top *tree.Node) *openapi.Schema {
	if n == top || n == nil {
		return root
	}
	parent := schemaAt(root, n.Parent, top)
	switch {
	case parent == nil:
		return nil
	case n.Parent.Kind == tree.List:
		return parent.Items()
	}
	return cmp.Or(parent.Property(n.Key), parent.Values())
}

func reportProblem(root judge.Value, schema *openapi.Schema, p custom.Problem) {
	v, subscripts := root.Find(p.Field, func(parent *tree.Node, key string) bool {
		s := schemaAt(schema, parent, root.Node())
		return s != nil && (s.Property(key) != nil || s.Requires(key))
	})
	if strings.HasPrefix(v.Node().Str(), "ENC[") && root.Get("sops").Set() {
		return
	}
	// The schema validator opens its sentences with the path.
	detail := p.Detail
	if _, rest, ok := strings.Cut(detail, " in body "); ok {
		detail = rest
	}
	switch {
	case p.Step == custom.Rule:
		v = v.Only(v.Gate("CustomResourceValidationExpressions"))
		fault := v.Report(rule.CustomRule, "fails a rule of its CRD: %s", cmp.Or(detail, p.Type.String()))
		fault.Below(subscripts)
		if fault != nil {
			fault.Code = p.Expression()
		}
	case p.Step == custom.ListType:
		v.From(since.ListTypesEnforced).Report(rule.DuplicateEntry, "repeats an earlier item, or its key")
	case p.Type == field.ErrorTypeRequired:
		v.Report(rule.MissingField, "is required")
	case p.Type == field.ErrorTypeNotSupported:
		v.Report(rule.InvalidEnum, "is %s, but must be one of %s", v, strings.TrimPrefix(detail, "supported values: "))
	case p.Type == field.ErrorTypeTypeInvalid && strings.HasPrefix(detail, "must be of type ") && v.Set():
		want, _, _ := strings.Cut(strings.TrimPrefix(detail, "must be of type "), ":")
		if words := tree.TypeWords(strings.Split(want, ",")); words != "" {
			shape.WrongType(v, words)
		} else {
			v.Report(rule.CustomSchema, "is %s, which does not have the format %s", v, want)
		}
	default:
		v.Report(rule.CustomSchema, "%s", cmp.Or(detail, p.Type.String()))
	}
}
