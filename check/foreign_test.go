package check_test

import (
	"testing"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

func walked(t *testing.T, name, text string, found bool) *finding.Result {
	t.Helper()
	checker, err := check.New(check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	input := check.Bytes(name, []byte(text))
	input.Walked = found
	result, err := checker.Check(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOtherProgramsFilesAreSkippedUnlessNamed(t *testing.T) {
	for name, text := range map[string]string{
		".vscode/settings.json": "{\n  // why\n  \"editor.tabSize\": 2,\n}",
		".vscode/tasks.json":    "// why\n{\"tasks\": [{\"group\": {\"kind\": \"build\"}, \"metadata\": 1,}]}",
		"renovate.json":         "{extends: ['config:base'], // why\n",
		"arm.json":              "{\"resources\": [{\"apiVersion\": \"2021-04-01\", /* why */}]}",
		"openapi.json":          "{\"properties\": {\"apiVersion\": {}, \"kind\": {}, \"spec\": {},}}",
		"Taskfile.yaml":         "tasks:\n  a:\n    dir: {{.DIR}}/a\n    cmd: |\n      apiVersion: v1\n      kind: Pod\n",
		"helmfile.yaml":         "environments: {}\n---\nreleases:\n{{- range .Values.apps }}\n  - name: {{ . }}\n{{- end }}\n",
		".goreleaser.yaml":      "archives:\n  - name_template: {{ .Os }}_{{ .Arch }}\n",
		"playbook.yaml":         "- hosts: {{ all }}x\n  tasks: []\n",
		".drone.yml":            "kind: pipeline\nname: a\nsteps: []\n---\nkind: signature\nhmac: abc\n",
		"datasources.yaml":      "apiVersion: 1\ndatasources: []\n",
		"index.yaml":            "apiVersion: v1\nentries: {}\ngenerated: today\n",
		"talos.yaml":            "apiVersion: v1alpha1\nkind: LinkConfig\nname: eth0\nmtu: 9000\n",
		"talos-template.yaml":   "apiVersion: v1alpha1\nkind: HostnameConfig\nhostname: {{ node }}.lan\n",
		"catalog-info.yaml":     "apiVersion: backstage.io/v1alpha1\nkind: Component\nmetadata:\n  name: {{ name }}-x\n",
		".linter.yaml":          "apiVersion: linter.example.com/v1\nkind: Settings\nstrict: true\n",
		"dashboard.yaml":        "kind: Dashboard\nmetadata: {name: a}\nspec: {panels: {}}\n",
	} {
		if r := walked(t, name, text, true); len(r.Findings) > 0 || len(r.Skipped) == 0 || r.Summary.Objects > 0 {
			t.Errorf("%s in a directory: %+v, %+v", name, r.Summary, r.Findings)
		}
		if r := walked(t, name, text, false); len(r.Findings) == 0 {
			t.Errorf("%s passes when it is named", name)
		}
	}
}

func TestDamagedManifestsInADirectoryAreErrors(t *testing.T) {
	const good = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
	for name, text := range map[string]string{
		"bracket.yaml":       good + "data: [\n",
		"indented.yaml":      "    apiVersion: v1\n    kind: Pod\n    a: [\n",
		"no-colon.yaml":      "apiVersion v1\nkind: Pod\n",
		"headless.yaml":      "metadata:\n  name: a\n b: c\n",
		"second-part.yaml":   good + "---\nb: [\n",
		"first-part.yaml":    "b: [\n---\n" + good,
		"conflict.yaml":      "<<<<<<< HEAD\n" + good + "=======\n>>>>>>> x\n",
		"comment.json":       "{\n// why\n\"apiVersion\": \"apps/v1\", \"kind\": \"Deployment\"}",
		"cut.json":           "{\"apiVers",
		"cut-kind.json":      "{\"kind\": \"Pod\", \"metadata\": {",
		"flow.yaml":          "{kind: Pod, apiVersion: v1",
		"encrypted.yaml":     "\x00GITCRYPT\x00a: [",
		"too-little.yaml":    "a: [\n",
		"ops.yaml":           "- op: add\n  path: [\n",
		"values-prod.yaml":   "a: [\n",
		"kustomization.yaml": "resources: [\n",
		"templates/all.yaml": "a: {{ include \"x\" . }}b\n",
		"only-version.yaml":  "apiVersion: v1\n",
		"no-version.yaml":    "kind: pod\nmetadata: {name: a}\n",
		"misspelt.yaml":      "apiVersion: v1\nknd: Pod\nmetdata: {name: a}\n",
		"no-group.yaml":      "apiVersion: v1alpha1\nkind: Widget\nmetadata: {name: a}\n",
		"no-metadata.yaml":   "apiVersion: example.com/v1\nkind: Class\ndriver: a\n",
		"item.yaml":          "apiVersion: v1\nkind: List\nitems: [{kind: Pod, a: b}]\n",
	} {
		if r := walked(t, name, text, true); len(r.Findings) == 0 || r.Findings[0].Severity != finding.Error {
			t.Errorf("%s: %+v, skipped %+v", name, r.Findings, r.Skipped)
		}
	}
}
