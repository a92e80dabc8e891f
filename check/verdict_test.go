package check_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
	"github.com/kubelore/kubelore/specs"
)

func judge(t *testing.T, options check.Options, manifests string) *finding.Result {
	t.Helper()
	checker, err := check.New(options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := checker.Check(t.Context(), check.Bytes("in.yaml", []byte(manifests)))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func said(result *finding.Result) (lines []string) {
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%d:%d %s %s %s: %s", f.Line, f.Column, f.Rule, f.Releases, f.Path, f.Message))
	}
	return lines
}

func tableRows(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows[1:]
}

// TestFilesAsPeopleWriteThem holds each case to the exit status that goes with kubectl's answer, and to its findings.
func TestFilesAsPeopleWriteThem(t *testing.T) {
	var golden strings.Builder
	for _, row := range tableRows(t, testenv.Data(t, "check", "cases", "expected.tsv")) {
		data, err := os.ReadFile(testenv.Data(t, "check", "cases", row[0]))
		if err != nil {
			t.Fatal(err)
		}
		result := judge(t, check.Options{Targets: finding.Release(34).Set()}, string(data))
		if failed := result.Summary.Valid != result.Summary.Objects; failed != (row[1] == "1") {
			t.Errorf("%s: want exit status %s, got %q", row[0], row[1], said(result))
		}
		if accepted := !slices.ContainsFunc(result.Objects, func(o finding.Object) bool { return !o.Accepted.Has(34) }); accepted != (row[2] == "accepted") {
			t.Errorf("%s: kubectl %s it", row[0], row[2])
		}
		fmt.Fprintf(&golden, "%s (%s): %d objects\n", row[0], row[3], result.Summary.Objects)
		for _, line := range said(result) {
			fmt.Fprintln(&golden, " ", line)
		}
	}
	testenv.Golden(t, testenv.Data(t, "check", "cases.golden"), []byte(golden.String()))
}

func TestServedByDefault(t *testing.T) {
	rows := tableRows(t, testenv.Shared(t, "kubernetes", "served.tsv"))
	var stream strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&stream, "---\n{apiVersion: %s, kind: %s}\n", row[1], row[2])
	}
	unserved := make([]finding.Releases, len(rows))
	for _, f := range judge(t, check.Options{Targets: catalog.Releases()}, stream.String()).Findings {
		if strings.HasPrefix(f.Rule, "api-") && f.Severity == finding.Error {
			unserved[f.Index] |= f.Releases
		}
	}
	for i, row := range rows {
		if r, err := finding.ParseRelease(row[0]); err != nil || unserved[i].Has(r) != (row[5] == "off") {
			t.Errorf("%q: check has it unserved in %s", row, unserved[i])
		}
	}
}

const (
	podHead  = "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers: [{name: c, image: i}]\n"
	sidecar  = podHead + "  initContainers:\n  - {name: s, image: i, restartPolicy: Always}\n"
	cidr     = "apiVersion: networking.k8s.io/v1beta1\nkind: ServiceCIDR\nmetadata: {name: a}\nspec: {cidrs: [10.1.0.0/16]}\n"
	flowBeta = "apiVersion: flowcontrol.apiserver.k8s.io/v1beta1\nkind: FlowSchema\nmetadata: {name: a}\nspec: {priorityLevelConfiguration: {name: a}}\n"
)

func TestVerdictsByRelease(t *testing.T) {
	known := finding.Span(10, 36)
	for _, tt := range []struct {
		name, targets, manifest string
		gates, apis             map[string]bool
		accepted, supported     string
		want                    []string
	}{
		{
			name: "a field that is unknown, then dropped, then kept", targets: "1.27-1.34", manifest: sidecar,
			accepted: "1.28-1.36", supported: "1.29-1.36",
			want: []string{"7:25 field-too-new 1.27-1.28 .spec.initContainers[0].restartPolicy: initContainers[0].restartPolicy needs Kubernetes 1.29 or later"},
		},
		{
			name: "its gate switched on", targets: "1.28", manifest: sidecar, gates: map[string]bool{"SidecarContainers": true},
			accepted: "1.28-1.36", supported: "1.28-1.36",
		},
		{
			name: "all alpha gates switched on", targets: "1.28", manifest: sidecar, gates: map[string]bool{"AllAlpha": true},
			accepted: "1.28-1.36", supported: "1.28-1.36",
		},
		{
			name: "a gate cannot be switched off once it is GA", targets: "1.34", manifest: sidecar, gates: map[string]bool{"SidecarContainers": false},
			accepted: "1.28-1.36", supported: "1.33-1.36",
		},
		{
			name: "an API switched on", targets: "1.32", manifest: cidr, apis: map[string]bool{"api/beta": false, "networking.k8s.io/v1beta1": true},
			accepted: "1.31-1.36", supported: "1.31-1.36",
		},
		{
			name: "a replacement that the target serves", targets: "1.27", manifest: flowBeta, accepted: "1.20-1.25", supported: "1.20-1.25",
			want: []string{"1:13 api-removed 1.27 .apiVersion: flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema was removed in 1.26; use flowcontrol.apiserver.k8s.io/v1beta3"},
		},
		{
			name: "the end of a chain of replacements", targets: "1.34", manifest: flowBeta, accepted: "1.20-1.25", supported: "1.20-1.25",
			want: []string{"1:13 api-removed 1.34 .apiVersion: flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema was removed in 1.26; use flowcontrol.apiserver.k8s.io/v1"},
		},
		{
			name: "a misspelt group", targets: "1.34", manifest: "apiVersion: networking.k8.io/v1\nkind: Ingress\n",
			want: []string{"1:13 api-unknown 1.34 .apiVersion: no release has Ingress in networking.k8.io/v1; did you mean networking.k8s.io/v1?"},
		},
		{
			name: "one cause gives one finding", targets: "1.34", manifest: strings.Replace(podHead, "image: i", "image: 7", 1),
			want: []string{"5:33 wrong-type 1.34 .spec.containers[0].image: containers[0].image must be a string, not an integer"},
		},
		{
			name: "a fault that older servers leave for the pods", targets: "1.31", accepted: "1.10-1.33", supported: "1.10-1.33",
			manifest: "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {name: a}\nspec:\n  selector: {matchLabels: {a: b}}\n" +
				"  template:\n    metadata: {labels: {a: b}}\n    spec: {containers: [{name: c}]}\n",
			want: []string{"8:25 suspicious-value 1.31 .spec.template.spec.containers[0].image: containers[0].image is required"},
		},
		{
			name: "a gate whose state is not known", targets: "1.37", manifest: podHead + "  volumes: [{name: v, emptyDir: {mode: 0700}}]\n",
			want: []string{"6:34 gate-unknown 1.37 .spec.volumes[0].emptyDir.mode: volumes[0].emptyDir.mode needs the EmptyDirVolumeMode feature gate; whether that is on is not known"},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			targets, err := specs.ParseReleases(tt.targets)
			if err != nil {
				t.Fatal(err)
			}
			result := judge(t, check.Options{Targets: targets, FeatureGates: tt.gates, RuntimeConfig: tt.apis}, tt.manifest)
			if diff := cmp.Diff(tt.want, said(result)); diff != "" {
				t.Errorf("findings (-want +got):\n%s", diff)
			}
			o := result.Objects[0]
			if accepted, supported := (*o.Accepted & known).String(), (*o.Supported & known).String(); accepted != tt.accepted || supported != tt.supported {
				t.Errorf("accepted %q and supported %q, want %q and %q", accepted, supported, tt.accepted, tt.supported)
			}
		})
	}
}

func TestUnknownGatesAndAPIsAreRefused(t *testing.T) {
	for want, options := range map[string]check.Options{
		"did you mean SidecarContainers?": {FeatureGates: map[string]bool{"SidecarContainer": true}},
		"did you mean batch/v2alpha1?":    {RuntimeConfig: map[string]bool{"batch/v2alpha": true}},
	} {
		if _, err := check.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCustomResourceBeforeItsDefinition(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "conformance", "custom", "pools.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	crd, _, _ := strings.Cut(string(data), "---\n")
	pool := "apiVersion: example.com/v1\nkind: Pool\nmetadata: {name: a}\nspec:\n  most: 1\n  sise: 2\n  size: 3\n  timeout: null\n  labels: {a.b/c: [1]}\n"
	want := []string{
		"6:3 unknown-field 1.34 .spec.sise: spec.sise is not a field in the CRD of Pool; did you mean size?",
		"9:12 wrong-type 1.34 .spec.labels[\"a.b/c\"]: labels[\"a.b/c\"] must be a string, not a list",
	}
	if diff := cmp.Diff(want, said(judge(t, check.Options{Targets: finding.Release(34).Set()}, pool+"---\n"+crd))); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

func TestSpecsOfAReleaseThatTheCatalogLacks(t *testing.T) {
	path := testenv.Shared(t, "kubernetes", "openapi", "v1.27.json.gz")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := openapi.Parse(path, data)
	if err != nil {
		t.Fatal(err)
	}
	// An old file under a new name: the field that 1.27 lacks must be missed there, and the rules still run.
	result := judge(t, check.Options{Specs: doc, SpecsRelease: 45}, sidecar+"  dnsPolicy: none\n")
	if got := said(result); len(got) != 2 || !strings.Contains(got[0], "field-removed 1.45") || !strings.Contains(got[1], "invalid-enum 1.45") {
		t.Errorf("got %q", got)
	}
}

func TestSecretValuesAreNeverShown(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n"
	for _, body := range []string{
		"data: {a: hunter2!}", "stringData: {a: 20482048}", "stringData: hunter2", "data: {a b: hunter2}", "stringDate: {a: hunter2}",
		"type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}", "stringData: {a: *hunter2}", "stringData: {a: hunter2, a: hunter2}",
	} {
		result := judge(t, check.Options{}, head+body+"\n")
		if text := fmt.Sprintf("%+v", result.Findings); len(result.Findings) == 0 || strings.Contains(text, "hunter2") || strings.Contains(text, "2048") {
			t.Errorf("%s: got %s", body, text)
		}
	}
}

// TestWarnings has what servers take with a warning, beyond the rules' own examples.
func TestWarnings(t *testing.T) {
	for spec, want := range map[string]string{
		"containers: [{name: c, image: i, ports: [{containerPort: 80, hostIP: 192.0.2.1}]}]":                   "ignored-field",
		"hostAliases: [{ip: 192.0.2.1}, {ip: 192.0.2.1}]":                                                      "suspicious-value",
		"hostAliases: [{ip: 192.0.2.01}]":                                                                      "suspicious-value",
		"volumes: [{name: v, projected: {}}]":                                                                  "suspicious-value",
		"volumes: [{name: v, secret: {secretName: s, items: [{key: a, path: p}, {key: b, path: p/q}]}}]":       "suspicious-value",
		"terminationGracePeriodSeconds: -1":                                                                    "suspicious-value",
		"topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule}]":          "suspicious-value",
		"initContainers: [{name: s, image: i, restartPolicy: Always, ports: [{containerPort: 80}]}]":           "duplicate-port",
		"initContainers: [{name: s, image: i, ports: [{containerPort: 80}]}]":                                  "",
		"containers: [{name: c, image: i, env: [{name: PATH, value: /a}, {name: PATH, value: '$(PATH):/b'}]}]": "",
		"affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: [b c]}]}}]}}": "suspicious-value",
	} {
		if !strings.HasPrefix(spec, "containers") {
			spec += ", containers: [{name: c, image: i, ports: [{containerPort: 80}]}]"
		}
		var got []string
		for _, f := range judge(t, check.Options{Targets: finding.Release(34).Set(), Apply: check.Create}, "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {"+spec+"}}").Findings {
			got = append(got, f.Rule)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", spec, got, want)
		}
	}
}
