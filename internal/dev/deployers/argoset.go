package main

import (
	"fmt"
	"strconv"
	"strings"
)

// setGenerator is a generator of an ApplicationSet, and the parameters that it gives. The first tells its results apart.
type setGenerator struct {
	text       string
	parameters []string
}

// applicationSet is the entries of a spec.
func (r *repository) applicationSet() string {
	for _, dir := range []string{"apps/web", "apps/Api_2", "apps/web/inner", "apps/.hidden", "tools/db"} {
		r.files[dir+"/map.yaml"] = r.configMap("map")
	}
	r.files["stages/dev/config.json"] = `{"stage": "dev", "size": 1, "owner": {"team": "a", "on": true}}`
	r.files["stages/prod/config.json"] = `{"stage": "prod", "size": 1000000, "owner": {"team": "b"}, "zones": ["x", "y"]}`
	r.files["stages/prod/eu/config.json"] = `{"stage": "eu", "size": 2.5, "owner": {"team": "c"}}`
	r.files["stages/more.yaml"] = "- {stage: qa, size: 3, owner: {team: d}}\n- {stage: lab, size: 4, owner: {team: e}}\n"

	s := &setBuilder{repository: r, usesGo: r.oneIn(2)}
	g := s.generator()
	var annotations []string
	for i, parameter := range g.parameters {
		annotations = append(annotations, fmt.Sprintf("p%d: %q", i, "is "+s.use(parameter)))
	}
	name := "app-" + s.use(g.parameters[0])
	if len(s.names) > 0 {
		name = "app-" + strings.Join(s.names, "-")
	}
	options := ""
	if s.usesGo {
		piped := fmt.Sprintf("{{ %s | %s }}", s.reference(g.parameters[0]), r.pick("upper", "normalize", "slugify 6", "slugify 9 false", "trunc 3", "toYaml", "b64enc", "quote", "sha1sum"))
		annotations = append(annotations, "piped: "+strconv.Quote(piped), r.rarely(6, `absent: "is {{ .absent }}"`))
		options = entries("goTemplate: true", r.rarely(5, "goTemplateOptions: [missingkey=error]"), r.rarely(3, "templatePatch: "+strconv.Quote(r.pick(
			"metadata: {labels: {patched: 'is-{{ len . }}'}}", "spec: {project: other, syncPolicy: {syncOptions: [Replace=true]}}",
			"{{ if true }}metadata: {annotations: {p0: null}}{{ end }}", "spec: {destination: {namespace: patched}}"))))
	} else {
		annotations = append(annotations, r.rarely(6, `absent: "is {{absent}}"`))
	}
	template := fmt.Sprintf("template: {metadata: {name: %q, annotations: {%s}}, spec: {project: default, %s, source: {%s, path: tools/db}}}",
		name, entries(annotations...), destination, ownSource)
	return entries(options, "generators: ["+g.text+"]", template)
}

type setBuilder struct {
	*repository
	usesGo bool
	names  []string // the parts of an Application's name, if one parameter is not enough
}

// reference spells a parameter within an action.
func (s *setBuilder) reference(parameter string) string {
	if s.usesGo {
		return "." + parameter
	}
	return parameter
}

func (s *setBuilder) use(parameter string) string {
	return "{{" + s.pick("", " ") + s.reference(parameter) + "}}"
}

func (s *setBuilder) generator() setGenerator {
	switch s.IntN(7) {
	case 0, 1:
		first, second := s.list(), []func() setGenerator{s.directories, s.clusters, s.configFiles}[s.IntN(3)]()
		s.names = []string{s.use(first.parameters[0]), s.use(second.parameters[0])}
		if s.oneIn(2) {
			first, second = second, first
		}
		return setGenerator{"{matrix: {generators: [" + first.text + ", " + second.text + "]}}", append(first.parameters, second.parameters...)}
	case 2:
		base := s.list()
		over := "{list: {elements: [" + s.atLeastOne("{tier: gold, url: merged}", "{tier: absent, url: merged}", "{tier: tin, values: {size: merged}}") + "]}}"
		return setGenerator{"{merge: {mergeKeys: [tier], generators: [" + base.text + ", " + s.renamed(over) + "]}}", base.parameters}
	}
	return []func() setGenerator{s.list, s.directories, s.configFiles, s.clusters}[s.IntN(4)]()
}

func (s *setBuilder) list() setGenerator {
	elements := entries("{tier: gold, url: 'https://a.example.com', values: {size: big}}", "{tier: tin, url: b, values: {size: small}}",
		s.rarely(12, "{tier: gold, url: again, values: {size: big}}"), s.rarely(8, "{tier: lead, url: "+s.pick("5", "true", "[a]")+", values: {size: none}}"))
	selector := s.rarely(4, "selector: "+s.pick("{matchLabels: {tier: gold}}", "{matchExpressions: [{key: values.size, operator: NotIn, values: [big]}]}"))
	more := s.rarely(6, `elementsYaml: "[{tier: zinc, url: c, values: {size: some}}]"`)
	return setGenerator{s.renamed("{" + entries("list: {"+entries("elements: ["+elements+"]", more)+"}", selector) + "}"), []string{"tier", "url", s.renamed("values.size")}}
}

// renamed keeps a list's map from being called values under Go templates. Argo CD panics if a matrix joins such a map
// with the values of another generator.
func (s *setBuilder) renamed(text string) string {
	if s.usesGo {
		return strings.NewReplacer("values: {", "extra: {", "values.", "extra.").Replace(text)
	}
	return text
}

// git is a generator, with the parameters that every path gives after some of its own.
func (s *setBuilder) git(paths string, parameters ...string) setGenerator {
	key, prefix := "path", s.rarely(4, "pathParamPrefix: from")
	if prefix != "" {
		key = "from.path"
	}
	parameters = append(parameters, key+".basenameNormalized", key+".basename")
	if s.usesGo {
		parameters = append(parameters, key+".path", key+".segments")
	} else {
		parameters = append(parameters, key, key+"[0]")
	}
	if strings.HasPrefix(paths, "files") {
		parameters = append(parameters, key+".filename", key+".filenameNormalized")
	}
	values := s.rarely(3, "values: {own: "+strconv.Quote("of "+s.use(key+".basename"))+"}")
	if values != "" {
		parameters = append(parameters, "values.own")
	}
	return setGenerator{"{git: {" + entries("repoURL: '"+ownURL+"', revision: HEAD", paths, prefix, values) + "}}", parameters}
}

func (s *setBuilder) directories() setGenerator {
	paths := entries(s.rarely(3, "{path: "+s.pick("apps/web", "'apps/A*'", "'*/db'")+", exclude: true}"),
		s.atLeastOne("{path: 'apps/*'}", "{path: 'apps/**'}", "{path: '*/*'}", "{path: tools/db}", "{path: 'apps/*/*'}", "{path: 'apps/[a-z]*'}", "{path: 'tools/*/'}"))
	return s.git("directories: [" + paths + "]")
}

func (s *setBuilder) configFiles() setGenerator {
	paths := entries(s.atLeastOne("{path: '"+s.pick("stages/*/config.json", "stages/**/config.json", "stages/dev/config.json", "**/config.json")+"'}", "{path: 'stages/*.yaml'}"),
		s.rarely(4, "{path: 'stages/"+s.pick("dev/*", "*/eu/config.json")+"', exclude: true}"))
	return s.git("files: ["+paths+"]", "stage", "size", "owner.team")
}

func (s *setBuilder) clusters() setGenerator {
	selector := s.rarely(2, "selector: "+s.pick("{matchLabels: {stage: prod}}", "{matchExpressions: [{key: stage, operator: Exists}]}"))
	parameters := []string{"nameNormalized", "name", "server", "values.own"}
	if selector != "" {
		parameters = append(parameters, "metadata.labels.stage")
	}
	return setGenerator{"{clusters: {" + entries(selector, "values: {own: "+strconv.Quote("of "+s.use("name"))+"}") + "}}", parameters}
}
