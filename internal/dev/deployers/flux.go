package main

import (
	"fmt"
	"strconv"
	"strings"
)

func generateFlux(seed uint64) *repository {
	r := newRepository(seed)
	var objects []string
	if r.oneIn(4) {
		objects = r.helmRelease()
	} else {
		objects = r.fluxKustomization()
	}
	r.files[deployerFile] = strings.Join(objects, "\n---\n") + "\n"
	return r
}

func fluxObject(apiVersion, kind, name, body string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, namespace: default}\n%s", apiVersion, kind, name, body)
}

func gitRepository(settings ...string) string {
	return fluxObject("source.toolkit.fluxcd.io/v1", "GitRepository", "shop", "spec: {"+entries("interval: 1h", "url: '"+ownURL+"'", entries(settings...))+"}")
}

func (r *repository) fluxKustomization() []string {
	var objects []string
	postBuild := ""
	if r.oneIn(2) {
		r.texts = append(r.texts[:1], "${MODE}", `"${COUNT}"`, "${COUNT}", "${ABSENT:=fallback}", "${EMPTY:-fallback}", "a-${EMPTY}", "$${MODE}", "$MODE",
			"${MODE^^}", "${MODE:1:2}", "${MODE/a/b}", "${ABSENT:=${MODE}}", "${#MODE}", "${MODE%t}", "a${LINES}", r.pick("${ABSENT}", "${MODE", "x", "y"))
		objects = []string{
			fluxObject("v1", "ConfigMap", "given-one", `data: {MODE: first, COUNT: "3", EMPTY: "", LINES: "b\nc"}`),
			fluxObject("v1", "ConfigMap", "given-two", `data: {`+entries("MODE: last", r.rarely(15, "not-a-name: x"))+`}`),
		}
		sources := []string{"{kind: ConfigMap, name: given-one}", r.rarely(2, "{kind: ConfigMap, name: given-two}")}
		r.Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		postBuild = "postBuild: {" + r.pick(
			"substituteFrom: ["+entries(sources...)+"]", "substituteFrom: ["+entries(sources...)+"], substitute: {MODE: inline}",
			`substitute: {MODE: inline, COUNT: "1e3", EMPTY: "", LINES: "d\n"}`, "") + "}"
	}
	if r.oneIn(2) {
		r.addKustomization()
	} else {
		r.addDirectory()
		if r.oneIn(3) {
			r.addNestedKustomization()
		}
	}
	spec := entries("interval: 1h", "prune: true", "sourceRef: {kind: GitRepository, name: shop}",
		"path: "+r.pick("./"+appDir, appDir, appDir+"/", "/"+appDir), postBuild,
		r.someOf("targetNamespace: outer", "namePrefix: out-", "nameSuffix: -out", r.components(), r.patches(),
			"commonMetadata: {"+r.atLeastOne("labels: {tier: outer, team: outer}", "annotations: {owner: outer}")+"}",
			"images: ["+r.atLeastOne("{name: web, "+r.pick("newTag: outer", "newName: outer/web", "digest: "+digest)+"}",
				`{name: "registry.example.com:5000/tool", newTag: "2"}`)+"]"))
	return append(objects, gitRepository(r.ignore()), fluxObject("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "web", "spec: {"+spec+"}"))
}

// ignore is a GitRepository's setting, or "".
func (r *repository) ignore() string {
	if !r.oneIn(3) {
		return ""
	}
	lines := r.some("*.yml", "more/", "/more", "deep", "**/deep/*.yaml", "apps/*/own.yaml", "!far.yaml", "!settings.yml", "# near.yaml", "n?ar.yaml",
		"/apps/web/part/", "*.[jt]*", ".*", "/*\n!/apps\n!/base\n!/components")
	return "ignore: " + strconv.Quote(strings.Join(append(lines, "*.md"), "\n"))
}

func (r *repository) helmRelease() []string {
	r.addChart()
	given := fluxObject("v1", "ConfigMap", "given-one", fmt.Sprintf("data: {values.yaml: %q, other.yaml: %q, word: %q}",
		r.values("first"), r.values("second"), r.pick("plain", "4", "true", "'4'", `"quoted"`, "{a,b}", "a,b", "a,count=2", `a\,b`, "null", "1.5", "007", "a=b")))
	sources := r.someOf(
		"{kind: ConfigMap, name: given-one}", "{kind: ConfigMap, name: given-one, valuesKey: other.yaml}",
		"{kind: ConfigMap, name: given-one, valuesKey: word, targetPath: "+r.pick("mode", "image.tag", "'hosts[1]'", `'labels.a\.b'`, "count")+"}",
		r.rarely(6, "{kind: ConfigMap, name: given-one, valuesKey: absent"+r.rarely(2, ", optional: true")+"}"))
	spec := entries("interval: 1h", "chart: {spec: {chart: ./"+appDir+", sourceRef: {kind: GitRepository, name: shop}}}", "valuesFrom: ["+sources+"]",
		r.rarely(2, "values: "+r.values("inline")), "releaseName: shop")
	return []string{given, gitRepository(), fluxObject("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web", "spec: {"+spec+"}")}
}
