package derive

import (
	"strings"
	"testing"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubelore/kubelore/internal/schema/constraint"
)

func onWidget(rule string) []Rule {
	text, number := v1.JSONSchemaProps{Type: "string"}, v1.JSONSchemaProps{Type: "integer"}
	port := v1.JSONSchemaProps{Type: "object", Required: []string{"name"}, Properties: map[string]v1.JSONSchemaProps{"name": text}}
	return rulesAt("Widget", v1.JSONSchemaProps{
		Type: "object", Required: []string{"mode", "low", "high", "ports"}, XValidations: v1.ValidationRules{{Rule: rule}},
		Properties: map[string]v1.JSONSchemaProps{
			"mode": text, "disk": text, "bucket": text, "low": number, "high": number,
			"ports": {Type: "array", Items: &v1.JSONSchemaPropsOrArray{Schema: &port}},
		},
	})
}

func TestRulesBecomeConstraints(t *testing.T) {
	for rule, want := range map[string]string{
		"!(has(self.disk) && has(self.bucket))":                         "bucket must not be set when disk is set",
		"self.mode == 'Local' ? has(self.disk) : true":                  `disk is required when mode is "Local"`,
		"self.low <= self.high":                                         "low must be at most high",
		"self.mode.matches('^v[0-9]{4}-(red|blue)$')":                   "mode must match the pattern ^v[0-9]{4}-(red|blue)$",
		"self.mode == oldSelf.mode":                                     "mode must keep its stored value",
		"self.ports.all(a, self.ports.exists_one(b, a.name == b.name))": "ports[] must differ from the earlier items in name",
	} {
		constraints, err := Agreeing(t.Context(), onWidget(rule), nil)
		var got []string
		for _, c := range constraints {
			got = append(got, c.String())
		}
		if err != nil || strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, %v; want %q", rule, got, err, want)
		}
	}
}

func TestAStandInIsKeptOnlyIfItAgrees(t *testing.T) {
	places := onWidget("self.mode.indexOf('x') != 0")
	mode := constraint.Path{Steps: []constraint.Step{{Name: "mode"}}}
	near := []constraint.Constraint{{Require: []constraint.Test{{Field: mode, Contains: "x", Not: true}}}}
	right := []constraint.Constraint{{Require: []constraint.Test{{Field: mode, Prefix: "x", Not: true}}}}
	if got, err := Agreeing(t.Context(), places, [][]constraint.Constraint{near}); err == nil {
		t.Errorf("it keeps %v", got)
	}
	got, err := Agreeing(t.Context(), places, [][]constraint.Constraint{near, right})
	if err != nil || got[0].String() != right[0].String() {
		t.Errorf("got %v, %v", got, err)
	}
}
