// Package resource judges a custom resource: by one CRD, or by all the releases of its operator.
package resource

import (
	"cmp"
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/shape"
	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/custom"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// ByCRD judges all but the metadata by a CRD that serves the object's version.
// It returns the number of CEL rules that need a stored object.
func ByCRD(ctx context.Context, j *judge.Judge, kind *openapi.Kind, crd *custom.Definition) (notRun int, err error) {
	out, err := crd.FaultsIn(ctx, kind.Version(), valueOf(j), j.Catalog.All)
	if err != nil {
		return 0, err
	}
	report(j, out, kind)
	for _, f := range j.Faults {
		if f.Rule == rule.UnknownField {
			f.Suggest(suggest.Closest(f.Node.Key, namesIn(schemaAt(kind.Schema(), f.Node.Parent, j.Root))))
		}
		if f.Rule == rule.UnknownField && f.Suggestion == "" && f.Node != j.Root {
			explainLevel(f, kind.Schema(), j.Root)
		}
	}
	reportDeprecatedFields(j, kind)
	return rulesNotRun(j, out), nil
}

func rulesNotRun(j *judge.Judge, out custom.Outcome) int {
	if j.Partial {
		return 0
	}
	return out.RulesNotRun
}

func valueOf(j *judge.Judge) map[string]any {
	object, _ := j.Root.Value().(map[string]any)
	object["apiVersion"], object["kind"] = j.APIVersion, j.Kind
	return object
}

// report turns what the validator found into faults. It decodes the kind's schema only for a field that is absent.
func report(j *judge.Judge, out custom.Outcome, kind *openapi.Kind) {
	judge.KeepAll(j.Root, j.Catalog.All)
	root := j.Object()
	for _, path := range out.Pruned {
		v, _ := root.Find(path, nil)
		if (!j.Partial || !strings.HasPrefix(v.Name(), "$")) && (v.Name() != "sops" || j.Root.At("sops", "mac") == nil) {
			v.Report(rule.UnknownField, "is not a field in the CRD of %s", j.Kind)
		}
	}
	if j.Partial {
		return
	}
	for _, p := range out.Problems {
		reportProblem(root, kind, p)
	}
}

func namesIn(s *openapi.Schema) (names []string) {
	if s != nil {
		for name := range s.Properties() {
			names = append(names, name)
		}
	}
	return names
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

func reportProblem(root judge.Value, kind *openapi.Kind, p custom.Problem) {
	v, subscripts := root.Only(p.In).Find(p.Path(), func(parent *tree.Node, key string) bool {
		s := schemaAt(kind.Schema(), parent, root.Node())
		return s != nil && (s.Property(key) != nil || s.Requires(key))
	})
	if strings.HasPrefix(v.Node().Str(), "ENC[") && root.Get("sops").Set() {
		return
	}
	wanted, isType := p.Wanted()
	switch {
	case p.Step == custom.Rule:
		v = v.Only(v.Gate("CustomResourceValidationExpressions"))
		fault := v.Report(rule.CustomRule, "fails a rule of its CRD: %s", cmp.Or(p.Detail, p.Type.String()))
		fault.Below(subscripts)
		if fault != nil {
			fault.Code, fault.Detail = p.Expression(), p.Detail
		}
	case p.Step == custom.ListType:
		v.From(since.ListTypes.First()).Report(rule.DuplicateEntry, "repeats an earlier item, or its key")
	case p.Step == custom.Null:
		v.Report(rule.WrongType, "is null, which needs Kubernetes %s or later; leave it out", since.NullsPruned.First())
	case p.Type == field.ErrorTypeRequired:
		v.Report(rule.MissingField, "is required")
	case p.Type == field.ErrorTypeNotSupported:
		values := strings.TrimPrefix(p.Detail, "supported values: ")
		fault := v.Report(rule.InvalidEnum, "is %s, but must be one of %s", v, values)
		if fault != nil {
			fault.Detail = values
		}
	case isType && v.Set() && tree.TypeWords(wanted) != "":
		shape.WrongType(v, tree.TypeWords(wanted))
	default:
		words, help := p.Words(v.String())
		fault := v.Report(rule.CustomSchema, "%s", words)
		if fault != nil {
			fault.Help, fault.IsChoice = help, p.IsChoice()
		}
	}
}

// Serves reports whether the CRD serves the object's version.
func Serves(j *judge.Judge, doc *openapi.Document, kind *openapi.Kind) bool {
	at := j.TypeField("apiVersion")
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
