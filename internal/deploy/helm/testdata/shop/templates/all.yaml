apiVersion: v1
kind: Pod
metadata:
  name: test-{{ randAlphaNum 5 | lower }}
  annotations: {helm.sh/hook: test}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
---
{{- if .Capabilities.APIVersions.Has "example.com/v1/Widget" }}
apiVersion: example.com/v1
kind: Widget
metadata: {name: widget}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  {{- (.Files.Glob "files/*").AsConfig | nindent 2 }}
  greeting: {{ tpl .Values.greeting . }}
  large: "{{ .Values.large }}"
  unset: "{{ .Values.unset }}"
  imported: "{{ .Values.imported.port }}"
  versions: {{ .Chart.AppVersion }} {{ .Capabilities.KubeVersion }} {{ .Template.Name }}
  block: |
    text

---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Secret, metadata: {name: first}}
  - {apiVersion: v1, kind: Secret, metadata: {name: second}}
