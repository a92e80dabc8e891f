package resource

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/builtin"
	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// ByEmbeddedTypes applies the rules of Kubernetes' own types to their copies in a custom resource. What they find is a
// warning, since the server takes the object. The kind's schema is asked for only when there is something to report.
func ByEmbeddedTypes(j *judge.Judge, kind func() *openapi.Kind) {
	if j.Partial {
		return
	}
	for i := range j.Root.Items {
		if n := &j.Root.Items[i]; n.Key != "metadata" && n.Key != "status" {
			embeddedBelow(j, n, kind)
		}
	}
}

func embeddedBelow(j *judge.Judge, n *tree.Node, kind func() *openapi.Kind) {
	if len(n.Items) == 0 {
		return
	}
	if t, found := builtin.EmbeddedAt(n); found {
		trial := *j
		trial.Faults = nil
		t.Check(trial.At(n, j.Targets))
		faults := slices.DeleteFunc(trial.Faults, func(f *judge.Fault) bool { return !holdsInCopy(f, j.Faults) })
		if len(faults) > 0 && hasFields(schemaAt(kind().Schema(), n, j.Root), t.Fields) {
			for _, f := range faults {
				f.Rule = AsWarning(f.Rule)
				f.Explain("The server takes the %s, but Kubernetes refuses this in what the operator makes from it.", j.Kind)
			}
			j.Faults = append(j.Faults, faults...)
			return
		}
	}
	for i := range n.Items {
		embeddedBelow(j, &n.Items[i], kind)
	}
}

// holdsInCopy reports whether a fault is new, and stands however the operator completes the value.
func holdsInCopy(f *judge.Fault, known []*judge.Fault) bool {
	// An operator merges the copy with fields and volumes of its own.
	if f.Rule.Effect != rule.Rejects || f.Rule == rule.MissingField || f.Rule == rule.UnknownVolume || f.Rule == rule.Placeholder {
		return false
	}
	// Operators have their own templates and wildcards, and some selectors take prefixes and URLs. A SOPS value has colons too.
	isOperatorSyntax := strings.ContainsAny(f.Node.Key+f.Node.Text, "$*?{:")
	if isLeftToOperator := f.Node.Is(tree.String) && f.Node.Text == ""; isOperatorSyntax || isLeftToOperator {
		return false
	}
	return !slices.ContainsFunc(known, func(other *judge.Fault) bool {
		isPruned := other.Rule.ID == rule.UnknownField.ID && isAbove(other.Node, f.Node)
		return isPruned || other.Rule.ID != rule.DeprecatedField.ID && isAbove(f.Node, other.Node)
	})
}

// hasFields reports whether a schema, or that of its items, has some fields, like valueFrom.fieldRef.
// Without fields, it reports whether the schema is a map of strings.
func hasFields(s *openapi.Schema, fields []string) bool {
	if s == nil {
		return false
	}
	if fields == nil {
		return s.Values() != nil && s.Values().Type() == "string"
	}
	return !slices.ContainsFunc(fields, func(path string) bool {
		at := s
		for name := range strings.SplitSeq(path, ".") {
			if at = at.Element().Property(name); at == nil {
				return true
			}
		}
		return false
	})
}
