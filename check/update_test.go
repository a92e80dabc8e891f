package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
)

func against(old string) []check.Input { return []check.Input{check.Bytes("old.yaml", []byte(old))} }

// verdicts has each finding's severity, rule and releases.
func verdicts(result *finding.Result) (lines []string) {
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s %s %s", f.Severity, f.Rule, f.Releases))
	}
	return lines
}

func rolling(annotations, strategy, app string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, annotations: {%s}}, spec: {strategy: {%s},
  selector: {matchLabels: {app: %s}}, template: {metadata: {labels: {app: %[3]s}}, spec: {containers: [{name: a, image: a}]}}}}`,
		annotations, strategy, app)
}

func sized(annotations, size string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, annotations: {%s}},
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: %s}}}}`, annotations, size)
}

func TestWaysOfApplying(t *testing.T) {
	const (
		generated = "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}"
		hook      = "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-, annotations: {argocd.argoproj.io/hook: PreSync}}}"
		force     = "kustomize.toolkit.fluxcd.io/force: enabled"
	)
	large := "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: '" + strings.Repeat("<", 50_000) + "'}}"
	huge := definitionIn("example.com", "{type: string, description: "+strings.Repeat("a", 1_600_000)+"}")
	old, recreate := rolling("", "", "web"), rolling("", "type: Recreate", "web")
	warning, refused := []string{"warning apply-refused 1.34"}, []string{"error apply-refused 1.34"}
	for name, c := range map[string]struct {
		old, manifest string
		way           check.Way
		want          []string
	}{
		"a generated name":           {"", generated, "", warning},
		"a generated name, created":  {"", generated, check.Create, nil},
		"a generated name, applied":  {"", generated, check.ClientSide, refused},
		"a hook's generated name":    {"", hook, check.ServerSide, nil},
		"large":                      {"", large, "", warning},
		"large, client-side":         {"", large, check.ClientSide, refused},
		"large, server-side":         {"", large, check.ServerSide, nil},
		"too large to store":         {"", huge, "", []string{"error too-large 1.34"}},
		"a default stays":            {old, recreate, "", warning},
		"a default stays, always":    {old, recreate, check.ServerSide, refused},
		"a default goes":             {old, recreate, check.ClientSide, nil},
		"by Argo CD's option":        {old, rolling("argocd.argoproj.io/sync-options: ServerSideApply=true", "type: Recreate", "web"), "", refused},
		"replaced":                   {old, rolling("argocd.argoproj.io/sync-options: Replace=true", "type: Recreate", "web"), "", nil},
		"a replace is an update":     {old, rolling("argocd.argoproj.io/sync-options: Replace=true", "", "a"), "", []string{"error immutable-field 1.34"}},
		"created twice":              {old, old, check.Create, refused},
		"a hook is not updated":      {old, rolling("helm.sh/hook: pre-upgrade", "", "a"), "", nil},
		"forced":                     {old, rolling(force, "", "a"), "", nil},
		"forced, at the data's cost": {sized("", "2Gi"), sized(force, "1Gi"), "", []string{"warning object-removed 1.34"}},
		"gone":                       {sized("", "1Gi"), old, "", []string{"warning object-removed 1.34"}},
		"gone, but kept":             {sized("helm.sh/resource-policy: keep", "1Gi"), old, "", nil},
		"perhaps not gone":           {sized("", "1Gi"), "kind: [", "", []string{"error parse-error 1.34"}},
	} {
		result := judge(t, check.Options{Targets: finding.Release(34).Set(), Against: against(c.old), Apply: c.way}, c.manifest)
		if diff := cmp.Diff(c.want, verdicts(result)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAnUpdateLeavesTheAcceptingReleases(t *testing.T) {
	result := judge(t, check.Options{Against: against(sized("", "2Gi"))}, sized("", "1Gi"))
	alone := judge(t, check.Options{}, sized("", "1Gi"))
	if got := result.Objects[0]; got.Status != finding.Invalid || *got.Accepted != *alone.Objects[0].Accepted {
		t.Errorf("it is %s, and accepted in %s", got.Status, got.Accepted)
	}
}

func TestUpdatesOfCustomResources(t *testing.T) {
	crd := definitionIn("example.com", `{type: object, properties: {size: {type: integer, maximum: 5}, note: {type: string},
  mode: {type: string, default: a, x-kubernetes-validations: [{rule: self == oldSelf, message: is fixed}]},
  step: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}}}`)
	dial := func(spec string) string {
		return crd + "---\n{apiVersion: example.com/v1, kind: Dial, metadata: {name: d}, spec: {" + spec + "}}"
	}
	for _, c := range []struct {
		old, manifest string
		want          []string
	}{
		{"", "mode: a", nil},
		{"", "mode: b", []string{"error immutable-field 1.29-1.30"}},
		{"step: 2", "step: 1", []string{"error invalid-update 1.29-1.30"}},
		{"size: 9", "size: 8", []string{"error custom-schema 1.29-1.30"}},
		{"size: 9", "size: 9, note: a", []string{"error custom-schema 1.29", "warning custom-schema 1.30"}},
	} {
		result := judge(t, check.Options{Targets: finding.Span(29, 30), Against: against(dial(c.old))}, dial(c.manifest))
		if diff := cmp.Diff(c.want, verdicts(result)); diff != "" {
			t.Errorf("from %q to %q: %s", c.old, c.manifest, diff)
		}
	}
	result := judge(t, check.Options{Against: against(dial(""))}, dial("mode: b"))
	if want := `spec.mode changes from "a" to "b", which fails a rule of its CRD: is fixed`; result.Findings[0].Message != want {
		t.Error(said(result))
	}
}

func TestAnOldSecretIsNeverShown(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nimmutable: true\n"
	for _, old := range []string{"data: {hunter2: ''}", "type: Opaque\n  hunter2", "data: {a: hunter22}"} {
		result := judge(t, check.Options{Against: against(head + old)}, head+"data: {a: ''}")
		if text := fmt.Sprint(result.Findings); !strings.Contains(text, "immutable-field") || strings.Contains(text, "hunter") {
			t.Error(text)
		}
	}
}
