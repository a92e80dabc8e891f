package chartvalues

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/openapi"
)

// outlineOf has a line for each place in a schema.
func outlineOf(s *openapi.Schema, path string) (lines []string) {
	if path != "" {
		jsonType := s.Type()
		if s.IntOrString() {
			jsonType = "int-or-string"
		}
		line := fmt.Sprintf("%s %s %s %s", path, jsonType, s.Default(), s.Enum())
		if s.PreserveUnknownFields() && jsonType == "object" {
			line += " open"
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Replace(line, " []", "", 1)+" "+s.Description()), " "))
	}
	for name, property := range s.Properties() {
		lines = append(lines, outlineOf(property, path+"."+name)...)
	}
	if s.Items() != nil && s.Items().NumProperties() > 0 {
		lines = append(lines, outlineOf(s.Items(), path+"[]")...)
	}
	return lines
}

func TestSchemaJoinsItsThreeSources(t *testing.T) {
	s := derive(t, `apiVersion: apps/v1
kind: Deployment
spec:
  replicas: {{ .Values.replicas }}
  {{- if .Values.dropped }}{{ fail "dropped is gone" }}{{ end }}
  template:
    spec:
      {{- include "pod" . | nindent 6 }}
-- templates/_pod.tpl --
{{- define "pod" -}}
{{- with .Values.affinity }}
affinity: {{ toYaml . | nindent 2 }}
{{- end }}
containers:
- image: {{ .Values.image.name }}:{{ .Values.image.tag }}{{ .Values.mode }}
  env:
  - name: A
  {{- toYaml .Values.env | nindent 2 }}
  resources:
    {{- toYaml .Values.resources | nindent 4 }}
  args: [{{ range .Values.flags }}{{ .name }}{{ end }}]
{{- end }}
-- values.yaml --
# An older remark.
# -- (int) How many pods run,
# at the least.
# @default -- one for each zone
# @section -- Size
replicas:
## @param image.name The image's repository
## @param image.tag [string] Its tag
image:
  name: web
  tag:
env: []
  # - name: EXAMPLE
# The pod's resources.
resources:
  limits: {cpu: 1}
stale: true
-- values.schema.json --
{"required": ["image", "mode"], "properties": {"mode": {"$ref": "#/$defs/mode"}, "tree": {"$ref": "#/$defs/tree"}},
 "$defs": {"mode": {"type": ["string", "null"], "enum": ["fast"], "description": "How it runs."},
           "tree": {"type": "object", "properties": {"below": {"$ref": "#/$defs/tree"}}}}}
`).Schema()
	want := []string{
		".affinity object open The chart passes it on as a Kubernetes core/v1.Affinity.",
		".env array [] The chart passes it on as a list of Kubernetes core/v1.EnvVar.",
		".flags",
		".flags[] object",
		".flags[].name",
		".image object",
		`.image.name string "web" The image's repository`,
		".image.tag string Its tag",
		`.mode string ["fast"] How it runs.`,
		".replicas integer How many pods run, at the least. Default: one for each zone",
		".resources object open The pod's resources. The chart passes it on as a Kubernetes core/v1.ResourceRequirements.",
		".resources.limits object open",
		".resources.limits.cpu int-or-string 1",
		".stale boolean true No template reads it.",
		".tree object open No template reads it.",
		".tree.below object open No template reads it.",
	}
	if diff := cmp.Diff(want, outlineOf(s, "")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"mode"}, s.Required()); diff != "" || s.Property("stale").Line() != 17 {
		t.Errorf("stale is on line %d; required (-want +got):\n%s", s.Property("stale").Line(), diff)
	}
}

func TestSchemaHasSubchartsUnderTheirAliases(t *testing.T) {
	s := derive(t, `{{ .Values.shared.port }}`+withDatabase).Schema()
	for _, path := range []string{".db.password", ".db.enabled", ".global.region", ".tags.storage"} {
		if field, _, _ := s.Find(path); field == nil || field.Unread() {
			t.Errorf("%s is missing or unread", path)
		}
	}
	if port, _, _ := s.Find(".shared.port"); string(port.Default()) != "5432" {
		t.Errorf("the imported default is %s", port.Default())
	}
}
