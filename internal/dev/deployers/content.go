package main

import (
	"fmt"
	"strings"
)

// appDir is the directory that every generated deployer renders.
const appDir = "apps/web"

func (r *repository) configMap(name string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: %s\n%sdata:\n  mode: %s\n",
		name, r.rarely(3, "  namespace: own\n"), r.pick(r.texts...))
}

func (r *repository) deployment() string {
	return `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {team: shop}
  annotations:
    note: ` + r.pick(r.texts...) + `
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      initContainers: [{name: prepare, image: "registry.example.com:5000/tool"}]
      containers:
        - name: web
          image: web:1
          envFrom: [{configMapRef: {name: settings}}]
`
}

const service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 80}]}\n"

// addDirectory adds plain manifests, among files that a deployer may or may not take for some.
func (r *repository) addDirectory() {
	dir := appDir + "/"
	r.files[dir+"web.yaml"] = r.pick("", "---\n", "# The shop.\n---\n") + r.deployment() + r.rarely(2, "---\n"+service) + r.rarely(4, "---\n")
	r.addRarely(2, dir+"settings.yml", r.configMap("settings"))
	r.addRarely(3, dir+"extra.json", `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "json"}}`)
	r.addRarely(2, dir+"more/near.yaml", r.configMap("near"))
	r.addRarely(2, dir+"more/deep/far.yaml", r.configMap("far"))
	r.addRarely(4, dir+".hidden/hidden.yaml", r.configMap("hidden"))
	r.addRarely(4, dir+"upper.YAML", r.configMap("upper"))
	r.addRarely(4, dir+"notes.txt", "Nothing to deploy.\n")
	r.addRarely(5, dir+"empty.yaml", r.pick("", "# Nothing yet.\n", "---\n"))
	r.addRarely(5, dir+"list.yaml", "apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: ConfigMap, metadata: {name: item}}\n")
	r.addRarely(6, dir+"draft.yaml", "# +argocd:skip-file-rendering\n"+r.configMap("draft"))
	r.addRarely(14, dir+"values.yaml", r.pick("replicas: 2\n", "- one\n- two\n", "a: [\n", "apiVersion: v1\nkind: ConfigMap\nmetadata: [\n"))
	r.addRarely(20, dir+"package.json", r.pick(`{"name": "web"}`, "[]", "{"))
	if r.oneIn(6) {
		r.files["shared/linked.yaml"], r.links[dir+"linked.yaml"] = r.configMap("linked"), "../../shared/linked.yaml"
	}
}

// addNestedKustomization adds a subdirectory that has a kustomization, and a file which that leaves out.
func (r *repository) addNestedKustomization() {
	r.files[appDir+"/part/kustomization.yaml"] = "namePrefix: part-\nresources: [listed.yaml]\n"
	r.files[appDir+"/part/listed.yaml"], r.files[appDir+"/part/unlisted.yaml"] = r.configMap("listed"), r.configMap("unlisted")
}

// addKustomization adds an overlay, whose own settings a deployer's may replace or join.
func (r *repository) addKustomization() {
	r.files["base/kustomization.yaml"] = "resources: [web.yaml]\n" + r.rarely(2, "configMapGenerator: [{name: settings, literals: [mode=fast]}]\n")
	r.files["base/web.yaml"] = r.deployment() + "---\n" + service
	r.files["shared/outside.yaml"], r.files[appDir+"/own.yaml"] = r.configMap("outside"), r.configMap("own")
	resources := entries("../../base", r.rarely(2, "own.yaml"), r.rarely(10, "../../shared/outside.yaml"), r.rarely(30, "absent.yaml"))
	settings := r.some(
		"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", "namespace: inner", "namePrefix: in-", "nameSuffix: -in",
		r.pick("commonLabels: {tier: inner}", "labels: [{pairs: {tier: inner}}]", "labels: [{pairs: {zone: inner}, includeSelectors: true}]"),
		"commonAnnotations: {owner: inner}", "replicas: [{name: web, count: 4}]",
		"images: [{name: web, "+r.pick("newTag: inner", "newName: inner/web", "newName: inner/web, newTag: inner", "digest: "+digest)+"}]",
		"patches: [{patch: '[{op: add, path: /spec/minReadySeconds, value: 5}]', target: {kind: Deployment}}]",
		r.rarely(2, "components: [../../components/"+r.pick("inner", "extra")+"]"))
	name := r.pick("kustomization.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization")
	r.files[appDir+"/"+name] = "resources: [" + resources + "]\n" + strings.Join(settings, "\n") + "\n"
}

const digest = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

// components is a deployer's setting that adds some, of which one may be missing.
func (r *repository) components() string {
	for _, name := range []string{"inner", "extra"} {
		r.files["components/"+name+"/kustomization.yaml"] = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [map.yaml]\n" +
			r.rarely(2, "commonAnnotations: {component: "+name+"}\n")
		r.files["components/"+name+"/map.yaml"] = r.configMap(name)
	}
	return entries("components: ["+entries("../../components/extra", r.rarely(5, "../../components/absent"))+"]", r.rarely(2, "ignoreMissingComponents: true"))
}

// patches is a deployer's setting.
func (r *repository) patches() string {
	return "patches: [" + r.atLeastOne(
		`{patch: '[{op: replace, path: /spec/replicas, value: 7}]', target: {kind: Deployment, name: "w.*"}}`,
		`{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: any}, spec: {paused: true}}', target: {labelSelector: team=shop}}`,
		`{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {minReadySeconds: 9}}'}`,
		`{patch: '{$patch: delete, apiVersion: v1, kind: Service, metadata: {name: web}}', target: {kind: Service}}`,
		`{patch: '[{op: add, path: /immutable, value: true}]', target: {version: v1, kind: ConfigMap, namespace: own}}`,
		r.rarely(5, `{patch: '[{op: remove, path: /spec/absent}]', target: {kind: Deployment}}`)) + "]"
}

// addChart adds a chart that prints all that it is given, and some values files.
func (r *repository) addChart() {
	dir := appDir + "/"
	r.files[dir+"Chart.yaml"] = "{apiVersion: v2, name: web, version: 1.2.3}\n"
	r.files[dir+"values.yaml"] = "{mode: default, count: 1, image: {name: web, tag: default}, hosts: [a, b]}\n"
	r.files[dir+"templates/all.yaml"] = `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  namespace: {{ .Release.Namespace }}
  values: {{ toJson .Values | quote }}
  kubernetes: {{ .Capabilities.KubeVersion.Minor | quote }}
  apis: {{ .Capabilities.APIVersions.Has "example.com/v1" }} {{ .Capabilities.APIVersions.Has "apps/v1" }}
`
	r.addRarely(3, dir+"crds/widgets.yaml", "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.org}\n")
	r.addRarely(5, dir+"values.schema.json", `{"properties": {"count": {"type": "integer", "maximum": 5}}}`)
	r.addRarely(10, dir+"templates/needs.yaml", `{{- $_ := required "a mode is needed" .Values.mode }}`)
	for _, name := range []string{dir + "values-prod.yaml", dir + "env/one.yaml", dir + "env/two.yaml", "settings/web.yaml"} {
		r.files[name] = r.values(name)
	}
}

// values is a map in flow style, whose texts tell where they came from.
func (r *repository) values(origin string) string {
	return "{" + r.someOf(
		"mode: "+r.pick(origin, origin, "null"), "count: "+r.pick("2", "3", "9"), "hosts: ["+origin+"]",
		"image: "+r.pick("{tag: "+origin+"}", "{name: null}", "{extra: {deep: "+origin+"}}", "{}"), "from: "+origin) + "}"
}
