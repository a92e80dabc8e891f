package helm

import (
	"bytes"
	"log"
	"testing"

	"github.com/kubelore/kubelore/finding"
)

func TestFailuresAreSortedByCause(t *testing.T) {
	type kind int
	const (
		alone kind = iota
		deployed
		incomplete
		withVariables
	)
	template := func(text string) string { return "-- web/templates/a.yaml --\n" + configMap("a", text) }
	const (
		other  = "-- web/templates/b.yaml --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\n"
		schema = `-- web/values.schema.json --
{"additionalProperties": false, "required": ["port"], "properties": {"port": {"type": "integer"}, "host": {"type": "string"},
 "disk": {"oneOf": [
   {"additionalProperties": false, "properties": {"type": {"const": "claim"}, "size": {}}},
   {"additionalProperties": false, "required": ["path"], "properties": {"type": {"const": "host"}, "path": {}}}]}}}
`
		refusal = "the chart's schema refuses its values: "
	)
	for name, c := range map[string]struct {
		kind          kind
		files, values string
		want          []string
	}{
		"syntax":                  {incomplete, template("{{ .Values.a }"), "", []string{`broken web/templates/a.yaml:6: …unexpected "}" in operand`}},
		"undefined template":      {incomplete, template(`{{ include "nope" . }}`), "", []string{`broken web/templates/a.yaml:6: …"gotpl"`}},
		"bad YAML":                {deployed, template("b: c"), "", []string{"broken web/templates/a.yaml:6: helm: YAML parse error on…"}},
		"bad values.yaml":         {alone, "-- web/values.yaml --\na: 1\nb: c: d\n", "", []string{"broken web/values.yaml:2: helm: cannot load values.yaml…"}},
		"bad Chart.yaml":          {alone, "-- web/Chart.yaml --\nname: web\n", "", []string{"broken web/Chart.yaml:1: …version is required"}},
		"kubeVersion":             {alone, "-- web/Chart.yaml --\n" + webChart + "kubeVersion: <1.30\n", "", []string{"broken web/Chart.yaml:4: …this release"}},
		"required, alone":         {alone, template(`{{ required "set a" .Values.a }}`), "", []string{"missing web/templates/a.yaml:6: helm: execution error at (web/templates/a.yaml:6:8): set a"}},
		"required, deployed":      {deployed, template(`{{ required "set a" .Values.a }}`), "b: 1", []string{"broken release.yaml:1: …set a"}},
		"required, incomplete":    {incomplete, template(`{{ required "set a" .Values.a }}`) + other, "", []string{"unknowable release.yaml:1: …set a", "b="}},
		"nil pointer, alone":      {alone, template("{{ .Values.a.b }}"), "", []string{"missing web/templates/a.yaml:6: …{}.b"}},
		"nil pointer, deployed":   {deployed, template("{{ .Values.a.b }}"), "", []string{"broken web/templates/a.yaml:6: …{}.b"}},
		"fail for a lack":         {alone, template(`{{ if not .Values.a }}{{ fail "set a" }}{{ end }}`), "", []string{"missing web/templates/a.yaml:6: …set a"}},
		"fail for its own values": {alone, template(`{{ if .Values.a }}{{ fail "no" }}{{ end }}`) + "-- web/values.yaml --\na: 1\n", "", []string{"broken web/templates/a.yaml:6: …no"}},
		"in a helper": {
			deployed, template(`{{ include "h" . }}`) + "-- web/templates/_h.tpl --\n{{ define \"h\" }}\n{{ .Values.a.b }}{{ end }}\n", "",
			[]string{"broken web/templates/_h.tpl:2: …{}.b"},
		},
		"lookup":              {deployed, template(`{{ (lookup "v1" "Namespace" "" "a").metadata.uid }}`) + other, "", []string{"unknowable web/templates/a.yaml:6: …", "b="}},
		"lookup, then fail":   {deployed, template(`{{ if not (lookup "v1" "Secret" "a" "b") }}{{ fail "no" }}{{ end }}`), "", []string{"unknowable release.yaml:1: …no"}},
		"lookup beside fault": {deployed, template(`{{ lookup "v1" "Secret" "a" "b" }}{{ fail "no" }}`), "", []string{"broken release.yaml:1: …no"}},
		"operator's API":      {deployed, template(`{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "no" }}{{ end }}`), "", []string{"unknowable release.yaml:1: …no"}},
		"removed API":         {deployed, template(`{{ if not (.Capabilities.APIVersions.Has "policy/v1beta1") }}{{ fail "no" }}{{ end }}`), "", []string{"broken release.yaml:1: …no"}},
		"variable explains": {
			withVariables, template(`{{ if ne .Values.a "x" }}{{ fail "no" }}{{ end }}`) + "-- web/values.yaml --\na: x\n", "a: ${A}",
			[]string{"unknowable release.yaml:1: …no"},
		},
		"variable beside fault": {withVariables, template(`{{ required "set b" .Values.b }}`), "a: ${A}", []string{"broken release.yaml:1: …set b"}},
		"schema, typo": {
			withVariables, schema, "port: ${PORT}\n  hots: a",
			[]string{"broken release.yaml:3: " + refusal + "at the top: additional property 'hots' not allowed; did you mean host?"},
		},
		"schema, typo in an alternative": {
			deployed, schema, "port: 1\n  disk:\n    type: claim\n    sise: 1",
			[]string{"broken release.yaml:5: " + refusal + "at /disk: additional property 'sise' not allowed; did you mean size?"},
		},
		"schema, typo in a required key": {
			deployed, "-- web/values.schema.json --\n{\"required\": [\"port\"]}\n", "a: 1\n  prot: 1",
			[]string{"broken release.yaml:3: …missing property 'port'; did you mean port?"},
		},
		"schema, type":       {incomplete, schema, "host: 1", []string{"broken release.yaml:2: " + refusal + "at /host: got number, want string"}},
		"schema, incomplete": {incomplete, schema + other, "host: a", []string{"b="}},
		"schema, alone":      {alone, schema, "", []string{"missing web/Chart.yaml:1: …missing property 'port'"}},
		"schema, file":       {alone, "-- web/values.schema.json --\n{\"$ref\": \"file:///absent.json\"}\n", "", []string{"broken web/values.schema.json:1: …outside the chart"}},
		"schema of a subchart, by its address": {
			deployed, `-- web/values.schema.json --
{"$ref": "http://127.0.0.1:1/lib/values.schema.json"}
-- web/charts/lib/Chart.yaml --
{name: lib, version: 1.0.0}
-- web/charts/lib/values.schema.json --
{"$id": "http://127.0.0.1:1/lib/values.schema.json", "properties": {"port": {"$ref": "schemas/port.json"}}}
-- web/charts/lib/schemas/port.json --
{"type": "integer"}
`, "port: true", []string{"broken release.yaml:2: …got boolean, want integer"},
		},
		"secret in a message": {deployed, template(`{{ fail (print "wrong: " .Values.p) }}`), "p: correcthorse", []string{"broken release.yaml:1: …wrong: (hidden)"}},
	} {
		t.Run(name, func(t *testing.T) {
			o := workspace(t, c.files+"-- release.yaml --\nvalues:\n  "+c.values+"\n")
			request := Request{Chart: "web"}
			if c.kind != alone {
				request = deployedBy(t, o)
				request.Incomplete, request.By.HasUnknowns = c.kind == incomplete, c.kind == withVariables
			}
			expect(t, Render(t.Context(), request, o), c.want...)
		})
	}
}

func TestSchemaIsAppliedWithoutItsRemoteParts(t *testing.T) {
	o := workspace(t, `-- web/values.schema.json --
{"properties": {"port": {"type": "integer"}, "pod": {"oneOf": [
  {"$ref": "http://127.0.0.1:1/a.json#/definitions/a"}, {"$ref": "http://127.0.0.1:1/b.json"}]}}}
`)
	output := Render(t.Context(), Request{Chart: "web", Set: []Parameter{{Value: "pod.a=1,port=1"}}}, o)
	expect(t, output)
	if len(output.Faults) != 1 || output.Faults[0].Rule != finding.RuleRuleNotRun {
		t.Errorf("got the faults %v", output.Faults)
	}
	expect(t, Render(t.Context(), Request{Chart: "web", Set: []Parameter{{Value: "port=true"}}}, o), "broken web/Chart.yaml:1: …want integer")
}

func TestBadRequests(t *testing.T) {
	o := workspace(t, "-- web/values.schema.json --\nfalse\n-- bad.yaml --\na: 1\n b: 2\n")
	expect(t, Render(t.Context(), Request{Chart: "web", Values: []Values{{File: "absent.yaml"}}}, o), "broken web/Chart.yaml:1: the values file absent.yaml does not exist")
	expect(t, Render(t.Context(), Request{Chart: "web", Values: []Values{{File: "bad.yaml"}}}, o), "broken bad.yaml:2: helm: failed to parse bad.yaml…")
	expect(t, Render(t.Context(), Request{Chart: "web", Name: Parameter{Value: "Shop"}}, o), "broken web/Chart.yaml:1: helm: release name…")
	expect(t, Render(t.Context(), Request{Chart: "web", SkipSchema: true}, o))
	expect(t, Render(t.Context(), Request{Chart: "absent"}, o), "broken absent/Chart.yaml:1: …does not exist")
}

func TestHelmLogsNoValues(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	o := workspace(t, "-- web/values.yaml --\na: {b: correcthorse}\n")
	Render(t.Context(), Request{Chart: "web", Set: []Parameter{{Key: "a.b.c", Value: "1"}}}, o)
	if logged.Len() > 0 || log.Writer() != &logged {
		t.Errorf("the log has %q, or was not restored", logged.String())
	}
}
