package cli_test

import (
	"bytes"
	"encoding/base64"
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
)

var secretRounds = flag.Int("secret-rounds", 40, "how many damaged copies of each input to search for a Secret's value")

// marker is planted wherever the inputs have PLAIN, and its base64 where they have CODED.
const marker = "Zq7xHunter2Kv"

// traces are the marker's ends, and its base64 at each of the three alignments.
func traces() []string {
	found := []string{marker[:7], marker[len(marker)-7:]}
	for shift := range 3 {
		found = append(found, base64.StdEncoding.EncodeToString([]byte(marker[shift:]))[:12])
	}
	return found
}

const (
	plantedSecret = `apiVersion: v1
kind: Secret
metadata:
  name: s
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"data":{"a":"CODED"}}'
type: Opaque
data:
  a: CODED
stringData:
  b: PLAIN
  c: |
    user=PLAIN
    PLAIN
`
	oldBudget = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: b}\n"
	holderCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: KINDs.example.com},
  spec: {group: example.com, scope: Namespaced, names: {kind: Holder, plural: KINDs}, versions: [{name: v1, served: true,
  storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
  kind: {type: string}, stringData: {type: object, additionalProperties: {type: string RULE}}}}}}}}]}}`
	quotingRule = `, maxLength: 99, x-kubernetes-validations: [{rule: "self == ''", messageExpression: "'got ' + self"}]`
)

// plantedFiles are plain inputs.
func plantedFiles() map[string]string {
	return map[string]string{
		"stream": oldBudget + "---\n" + plantedSecret + "---\n" + oldBudget,
		"flow":   "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: PLAIN, b: \"x,PLAIN\"}\ndata: {c: CODED}\n",
		"list": "apiVersion: v1\nkind: List\nitems:\n- " + strings.ReplaceAll(oldBudget, "\n", "\n  ") + "spec: {}\n" +
			"- stringData: {a: PLAIN}\n  apiVersion: v1\n  kind: Secret\n  metadata: {name: s}\n",
		"typed list": `{"apiVersion": "v1", "kind": "SecretList", "items": [` + "\n" +
			`{"metadata": {"name": "s"}, "data": {"a": "CODED", "b": "PLAIN"}}]}`,
		"inside another": "apiVersion: example.com/v1\nkind: Holder\nmetadata: {name: h}\nspec:\n  kind: Secret\n" +
			"  stringData:\n    a: PLAIN\n",
	}
}

func plantedKustomization() map[string]string {
	return map[string]string{
		"kustomization.yaml": `resources:
- secret.yaml
secretGenerator:
- name: g
  literals:
  - a=PLAIN
  envs: [g.env]
  files: [g.txt]
patches:
- path: patch.yaml
- target: {kind: Secret, name: s}
  patch: |
    - op: add
      path: /stringData/d
      value: PLAIN
`,
		"secret.yaml": plantedSecret, "g.env": "B=PLAIN\nC=x PLAIN\n", "g.txt": "PLAIN\n",
		"patch.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {e: PLAIN}\n",
	}
}

func plantedChart() map[string]string {
	return map[string]string{
		"values.yaml": "a: PLAIN\nb: {c: PLAIN}\n", "more.yaml": "d: \"PLAIN\"\n",
		"templates/s.yaml": `apiVersion: v1
kind: Secret
metadata:
  name: s
stringData:
  a: {{ .Values.a }}
  c: {{ tpl .Values.b.c . }}
  e: {{ .Values.e }}
data:
  d: {{ .Values.d | b64enc }}
{{- if ne (len .Values.d) 13 }}{{ fail (printf "bad %s %s" .Values.d (print "u:" .Values.a | b64enc)) }}{{ end }}
`,
	}
}

// plantedDeployers have the marker in each setting of Flux and Argo CD that can fill a Secret.
func plantedDeployers() map[string]map[string]string {
	const (
		patches = `patches:
- target: {kind: Secret, name: s}
  patch: |
    - {op: add, path: /stringData/p, value: PLAIN}
- patch: |
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    stringData:
      q: PLAIN
- target: {group: policy, version: v1beta1, kind: PodDisruptionBudget}
  patch: |
    - {op: add, path: /spec, value: {}}
`
		application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: a, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: a}
  source:
    repoURL: https://git.example.com/a.git
`
	)
	indented := func(depth int, text string) string {
		margin := strings.Repeat(" ", depth)
		return margin + strings.TrimSuffix(strings.ReplaceAll(text, "\n", "\n"+margin), margin)
	}
	return map[string]map[string]string{
		"a Flux Kustomization": {"sync.yaml": `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: a, namespace: flux-system}
spec:
  interval: 1m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute:
      A: PLAIN
` + indented(2, patches)},
		"a HelmRelease": {"release.yaml": `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a, namespace: flux-system}
spec:
  interval: 1m
  chart:
    spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}
  values:
    a: PLAIN
    b: {c: PLAIN}
  postRenderers:
  - kustomize:
` + indented(6, patches)},
		"an Application of a chart": {"app.yaml": application + `    path: chart
    helm:
      values: |
        a: PLAIN
      valuesObject:
        a: PLAIN
      parameters:
      - name: b.c
        value: PLAIN
`},
		"an Application of a kustomization": {"app.yaml": application + "    path: app\n    kustomize:\n" + indented(6, patches)},
		"a literal among files": {"kustomization.yaml": `secretGenerator:
- name: g
  files:
  - a=PLAIN
  - b=https://hooks.example.com/PLAIN
  envs:
  - c=x.PLAIN
`},
	}
}

// deployed is what the planted deployers deploy.
func deployed() map[string]string {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n"
	return map[string]string{
		"app/kustomization.yaml": "resources: [secret.yaml, budget.yaml]\n",
		"app/secret.yaml":        secret + "  a: ${A}\n  b: x${PLAIN}y\n",
		"app/budget.yaml":        oldBudget,
		"chart/Chart.yaml":       "apiVersion: v2\nname: c\nversion: 1.0.0\n",
		"chart/templates/s.yaml": secret + "  a: {{ .Values.a }}\n  c: {{ .Values.b.c }}\n",
	}
}

// damage makes one slip of the hand. It keeps the marker whole, and is not meant to make a well-formed entry
// that has it as the key or lies outside the Secret, which nothing tells from what is public.
func damage(random *rand.Rand, text string) string {
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	swap := func(old, with string) string {
		parts := strings.Split(text, old)
		if len(parts) == 1 {
			return text
		}
		at := 1 + random.IntN(len(parts)-1)
		return strings.Join(parts[:at], old) + with + strings.Join(parts[at:], old)
	}
	lines := strings.SplitAfter(text, "\n")
	at := random.IntN(len(lines))
	switch value := pick("PLAIN", "PLAIN", "CODED"); random.IntN(9) {
	case 0, 1:
		return swap(value, pick("*", "&", "!", "!!int ", "{", "[", "{{", "\"", "@", "x,", "? ", "- ", "%", "\n", "\n  ")+value)
	case 2:
		form := pick("{V}", "[V]", "{{V}}", "{{ V }}", "V:", "V, V", "{V: 1, V: 2}", "V'", "V\tx", "${V}")
		return swap(value, strings.ReplaceAll(form, "V", value))
	case 3:
		return swap(pick(": ", "=", "- ", ", ", "\n"), pick(":", " ", "", "\u2028", "\r"))
	case 4:
		word := pick("Secret", "stringData", "data", "kind", "apiVersion", "metadata", "items", "literals", "envs", "values", "substitute", "patch")
		i := random.IntN(len(word))
		return swap(word, word[:i]+pick("", "x", strings.ToUpper(word[i:i+1]))+word[i+1:])
	case 5:
		lines[at] = ""
	case 6:
		lines[at] += lines[at]
	case 7:
		lines[at] = pick("  ", " ", "\t", "    ") + lines[at]
	case 8:
		lines[at] = strings.TrimPrefix(lines[at], "  ")
	}
	return strings.Join(lines, "")
}

// leakSearch runs commands on files in the current directory.
type leakSearch struct {
	*testing.T
	files map[string]string
}

func (s leakSearch) write(folder string) {
	planted := strings.NewReplacer("PLAIN", marker, "CODED", base64.StdEncoding.EncodeToString([]byte(marker)))
	for name, text := range s.files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			s.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(planted.Replace(text)), 0o600); err != nil {
			s.Fatal(err)
		}
	}
}

// run searches stdout, stderr and whatever is written under out.
func (s leakSearch) run(command string) {
	var all bytes.Buffer
	if err := os.Mkdir("out", 0o700); err != nil {
		s.Fatal(err)
	}
	cli.Run(s.Context(), strings.Fields(command), nil, &all, &all)
	if text := all.String(); strings.Contains(text, "--help)") || strings.Contains(text, "unknown command") {
		s.Fatalf("%s: %s", command, text)
	}
	err := filepath.WalkDir("out", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		all.Write(data)
		return err
	})
	if err != nil || os.RemoveAll("out") != nil {
		s.Fatal(err)
	}
	for _, trace := range traces() {
		if at := bytes.Index(all.Bytes(), []byte(trace)); at >= 0 {
			s.Errorf("%s shows %q\nof %q", command, all.Bytes()[max(0, at-200):min(all.Len(), at+60)], s.files)
			return
		}
	}
}

// reports are the commands that judge a path, in each of their formats.
func reports(path string) []string {
	commands := []string{"check --verbose --write-baseline --baseline out/known.json " + path, "upgrade --from 1.21 --diff " + path}
	for _, format := range []string{"text", "json", "sarif", "junit", "github", "gitlab", "markdown"} {
		commands = append(commands, "check --verbose -o "+format+" "+path)
	}
	for _, format := range []string{"text", "json", "markdown", "html"} {
		commands = append(commands, "upgrade --verbose --from 1.21 -o "+format+" "+path)
	}
	return commands
}

// searchDamaged runs the commands of always on each damaged copy of the files, and the others in turn.
func searchDamaged(t *testing.T, files map[string]string, rounds int, always, inTurn []string) {
	random := rand.New(rand.NewPCG(13, uint64(len(t.Name()))))
	names := slices.Sorted(maps.Keys(files))
	for round := range rounds {
		s := leakSearch{t, maps.Clone(files)}
		for range min(round, 1+random.IntN(2)) {
			name := names[random.IntN(len(names))]
			s.files[name] = damage(random, s.files[name])
		}
		s.write("in")
		for _, command := range append(always, inTurn[round%len(inTurn)]) {
			s.run(command)
		}
	}
}

func TestNoCommandShowsASecretOfAFile(t *testing.T) {
	for name, text := range plantedFiles() {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			crd := func(rule string) string {
				return strings.NewReplacer("KIND", "holder", " RULE", rule).Replace(holderCRD)
			}
			core := `{"swagger": "2.0", "info": {"title": "t", "version": "1"}, "paths": {}, "definitions": {"Secret": {
				"type": "object", "x-kubernetes-group-version-kind": [{"group": "", "version": "v1", "kind": "Secret"}]}}}`
			leakSearch{t, map[string]string{"old.yaml": crd(""), "new.yaml": crd(quotingRule), "core.json": core}}.write(".")
			commands := append(reports("--crds new.yaml in"),
				"diff in/f.yaml in/f.yaml", "docs in/f.yaml", "explain Secret --specs in/f.yaml", "history Secret --specs in",
				"check --crds in/f.yaml old.yaml", "check --config in/f.yaml old.yaml", "check --baseline in/f.yaml old.yaml")
			for _, format := range []string{"text", "json", "markdown", "github"} {
				commands = append(commands, "diff old.yaml new.yaml --manifests in -o "+format)
			}
			searchDamaged(t, map[string]string{"f.yaml": text}, *secretRounds, []string{
				"check --verbose --crds new.yaml in/f.yaml", "upgrade --from 1.21 --diff -o json in",
				"site core.json old.yaml --no-kubernetes --examples in --out out",
			}, commands)
		})
	}
}

func TestNoCommandShowsASecretOfAKustomization(t *testing.T) {
	t.Chdir(t.TempDir())
	always := []string{"check --verbose in", "check --verbose --no-render in"}
	searchDamaged(t, plantedKustomization(), 4**secretRounds, always, reports("in"))
}

func TestNoCommandShowsASecretOfADeployer(t *testing.T) {
	for name, files := range plantedDeployers() {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.MkdirAll("in/.git", 0o700); err != nil { // The deployers' paths start at the top of a checkout.
				t.Fatal(err)
			}
			leakSearch{t, deployed()}.write("in")
			always := []string{"check --verbose in", "upgrade --from 1.24 --to 1.25 --diff in"}
			searchDamaged(t, files, *secretRounds, always, reports("in"))
		})
	}
}

func TestNoCommandShowsAValueOfAChart(t *testing.T) {
	t.Chdir(t.TempDir())
	leakSearch{t, map[string]string{"Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0\n"}}.write("in")
	var commands []string
	for _, set := range []string{"", "*", "x,", "{", "!!int"} {
		for _, command := range reports("in --values in/more.yaml --set e=" + set + marker) {
			commands = append(commands, strings.Replace(command, "--from 1.21", "--from 1.33 --to 1.34", 1))
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(commands), func(i, j int) { commands[i], commands[j] = commands[j], commands[i] })
	searchDamaged(t, plantedChart(), *secretRounds, []string{"check in --values in/more.yaml --set e=" + marker}, commands)
}
