package main

import (
	"fmt"
	"strconv"
)

// argoSettings are in every repository, and in the cluster of the real Argo CD. The clusters are never called.
const argoSettings = `apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, namespace: default, labels: {app.kubernetes.io/part-of: argocd}}
data: {admin.enabled: "false"}
---
apiVersion: v1
kind: Secret
metadata:
  name: given-east
  namespace: default
  labels: {argocd.argoproj.io/secret-type: cluster, stage: prod}
  annotations: {region: east}
stringData: {name: East_One, server: "https://127.0.0.1:1", config: "{}"}
---
apiVersion: v1
kind: Secret
metadata:
  name: given-west
  namespace: default
  labels: {argocd.argoproj.io/secret-type: cluster, stage: dev}
stringData: {name: west, server: "https://127.0.0.1:2", config: "{}"}
`

const (
	ownSource   = "repoURL: '" + ownURL + "', targetRevision: HEAD"
	destination = "destination: {server: 'https://kubernetes.default.svc', namespace: shop}"
)

func generateArgo(seed uint64) *repository {
	r := newRepository(seed)
	kind, generate := "Application", r.application
	if r.oneIn(3) {
		kind, generate = "ApplicationSet", r.applicationSet
	}
	spec := generate()
	r.files[deployerFile] = fmt.Sprintf("%s---\napiVersion: argoproj.io/v1alpha1\nkind: %s\nmetadata: {name: web, namespace: default}\nspec: {%s}\n", argoSettings, kind, spec)
	return r
}

// application is the entries of a spec.
func (r *repository) application() string {
	var settings, lender string
	switch r.IntN(3) {
	case 0:
		r.addDirectory()
		settings = "directory: {" + r.someOf("recurse: true", "include: "+r.filePattern(), "exclude: "+r.filePattern()) + "}"
	case 1:
		r.addKustomization()
		settings = "kustomize: {" + r.kustomizeSettings() + "}"
		r.addRarely(6, appDir+"/.argocd-source.yaml", "kustomize: {"+r.someOf("namePrefix: file-", "images: ['web:file']", "commonLabels: {zone: file}")+"}\n")
		r.addRarely(10, appDir+"/Chart.yaml", "{apiVersion: v2, name: web, version: 1.2.3}\n")
	default:
		r.addChart()
		lender = r.rarely(3, "{"+ownSource+", ref: values}")
		settings = "helm: {" + r.helmSettings(lender != "") + "}"
		for _, name := range []string{".argocd-source.yaml", ".argocd-source-web.yaml", ".argocd-source-other.yaml"} {
			r.addRarely(6, appDir+"/"+name, "helm: {"+r.someOf("releaseName: file", "parameters: [{name: mode, value: "+name+"}]", "valuesObject: "+r.values(name))+"}\n")
		}
	}
	if r.oneIn(8) {
		settings = r.pick("", "directory: {recurse: false}", "directory: {recurse: true}", "helm: {}, kustomize: {}", "helm: {releaseName: a}, kustomize: {namePrefix: a}")
	}
	source := "{" + entries(ownSource, "path: "+r.pick(appDir, appDir, "./"+appDir, appDir+"/"), settings) + "}"
	if lender != "" || r.oneIn(6) {
		return entries("project: default", destination, "sources: ["+entries(source, lender)+"]")
	}
	return entries("project: default", destination, "source: "+source)
}

func (r *repository) filePattern() string {
	return strconv.Quote(r.pick("*.yaml", "*.y*ml", "{*.yml,*.json}", "more/*", "more/**", "**/far.yaml", "{more/*,web.yaml}", "near.yaml", "[s-w]*", "???.yaml", "*"))
}

func (r *repository) kustomizeSettings() string {
	return r.someOf("namePrefix: out-", "nameSuffix: -out", "namespace: outer", r.components(), r.patches(),
		"images: ["+r.atLeastOne(strconv.Quote(r.pick("web:outer", "web=outer/web", "web=outer/web:2", "web@"+digest, "web:$ARGOCD_APP_NAME", "web=*:3", "web=outer/web:*")),
			`"registry.example.com:5000/tool:2"`)+"]",
		"replicas: [{name: "+r.pick("web", "web", "web", "absent")+", count: "+r.pick("5", `"6"`)+"}]",
		entries("commonLabels: {"+r.pick("tier: outer", "zone: outer", "stage: $ARGOCD_APP_NAMESPACE")+"}",
			r.someOf("forceCommonLabels: true", "labelWithoutSelector: true", "labelIncludeTemplates: true")),
		entries("commonAnnotations: {"+r.pick("owner: outer", "app: '${ARGOCD_APP_NAME}'", "link: 'https://example.com/a,b'")+"}",
			r.someOf("forceCommonAnnotations: true", "commonAnnotationsEnvsubst: true")))
}

func (r *repository) helmSettings(hasLender bool) string {
	files := []string{"values-prod.yaml", "env/two.yaml", "'env/*.yaml'", "/settings/web.yaml", "../../settings/web.yaml", r.rarely(4, "absent.yaml"),
		r.rarely(4, "'absent/*.yaml'"), r.rarely(3, "'/settings/$ARGOCD_APP_NAME.yaml'"), r.rarely(12, "../../../outside.yaml")}
	if hasLender {
		files = append(files, "$values/settings/web.yaml", "'$values/apps/web/env/*.yaml'")
	}
	parameter := func(name string) string {
		value := r.pick("plain", "4", "true", "null", "a,b", `a\,b`, "{a,b}", "$ARGOCD_APP_NAME", "$$5", "$UNSET", "007", "1.5", "a=b", "")
		return "{" + entries("name: '"+name+"'", "value: '"+value+"'", r.rarely(3, "forceString: true")) + "}"
	}
	r.files[appDir+"/note.txt"] = "a, b\n"
	return entries(r.rarely(2, "valueFiles: ["+r.atLeastOne(files...)+"]"), r.someOf(
		"releaseName: shop", "namespace: other", "ignoreMissingValueFiles: true", "skipCrds: true", "skipSchemaValidation: true",
		"kubeVersion: "+r.pick("1.30.2", "v1.29.0"), "apiVersions: [example.com/v1]",
		"values: "+strconv.Quote(r.values("text")), "valuesObject: "+r.values("object"),
		"parameters: ["+r.atLeastOne(parameter("mode"), parameter("mode"), parameter("image.tag"), parameter("hosts[1]"), parameter(`labels.a\.b`))+"]",
		"fileParameters: [{name: "+r.pick("mode", "note")+", path: note.txt}]"))
}
