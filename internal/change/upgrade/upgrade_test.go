package upgrade_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/dev/testenv"
	"github.com/kubelore/kubelore/internal/object"
)

func plan(t testing.TB, from, to finding.Release, inputs ...*object.File) *upgrade.Plan {
	t.Helper()
	checker, err := check.New(check.Options{Targets: finding.Span(from, to)})
	if err != nil {
		t.Fatal(err)
	}
	p, err := upgrade.Route{From: from, To: to, Checker: checker}.Plan(t.Context(), upgrade.Input{Deployment: object.OfFiles(inputs...)})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// rewrite is the text as --write would leave it.
func rewrite(t *testing.T, from, to finding.Release, text []byte) ([]byte, *finding.Upgrade) {
	t.Helper()
	p := plan(t, from, to, object.NewFile("input", text))
	if len(p.Edits) > 0 {
		text = p.Edits[0].Change.Bytes()
	}
	return text, p.Report
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, "upgrade", name+".yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var fixtures = []string{"workloads", "network", "autoscaling", "definitions", "cluster", "fields"}

func TestMigrations(t *testing.T) {
	for _, name := range fixtures {
		t.Run(name, func(t *testing.T) {
			fixed, _ := rewrite(t, 22, 34, fixture(t, name))
			testenv.Golden(t, testenv.Data(t, "upgrade", name+".fixed.yaml"), fixed)
			if again, _ := rewrite(t, 22, 34, fixed); string(again) != string(fixed) {
				t.Errorf("a second run changes it:\n%s", again)
			}
			for _, f := range plan(t, 34, 34, object.NewFile(name, fixed)).Report.Findings {
				if f.Severity == finding.Error {
					t.Errorf("line %d: %s", f.Line, f.Message)
				}
			}
		})
	}
}

func manifestOf(apiVersion, kind, rest string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: it}\n%s\n", apiVersion, kind, rest)
}

const (
	containers = "containers: [{name: c, image: i}]"
	template   = "template: {metadata: {labels: {a: b}}, spec: {" + containers + "}}"
)

func annotatedPod(annotation string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata: {name: it, annotations: {" + annotation + "}}\nspec: {" + containers + "}\n"
}

func TestWhatIsLeftAlone(t *testing.T) {
	const hooks = "admissionregistration.k8s.io/v1beta1"
	for _, c := range []struct {
		from         finding.Release
		text, reason string
	}{
		{15, manifestOf("policy/v1beta1", "PodDisruptionBudget", "spec: {selector: {matchLabels: {}}}"), "empty selector"},
		{15, manifestOf("extensions/v1beta1", "PodSecurityPolicy", "spec: {}"), "Pod Security Admission"},
		{15, manifestOf(hooks, "MutatingWebhookConfiguration", "webhooks: [{name: a.b.c, sideEffects: Some}]"), "side effects"},
		{15, manifestOf("certificates.k8s.io/v1beta1", "CertificateSigningRequest", "spec: {}"), "signerName"},
		{15, manifestOf("apps/v1beta1", "Deployment", "spec: {rollbackTo: {revision: 1}, "+template+"}"), "rollout undo"},
		{15, manifestOf("apps/v1beta1", "Deployment", "spec: {template: {spec: {"+containers+"}}}"), "no labels"},
		{15, manifestOf("apps/v1beta1", "Deployment", "spec: {replcas: 1, "+template+"}"), "would still refuse it: spec.replcas"},
		{15, manifestOf("extensions/v1beta1", "Ingress", "spec: {backend: {serviceName: a, servicePort: '{{ .port }}'}}"), "template"},
		{15, manifestOf("extensions/v1beta1", "Ingress", "spec: {backend: &b {serviceName: a, servicePort: 1}, rules: [{http: {paths: [{backend: *b}]}}]}"), "anchor &b"},
		{15, strings.ReplaceAll("# old line ends\n"+manifestOf("apps/v1beta1", "Deployment", "spec: {"+template+"}"), "\n", "\r"), "Edit it by hand"},
		{17, manifestOf("discovery.k8s.io/v1beta1", "EndpointSlice", "endpoints: [{topology: {rack: a}}]"), `label "rack"`},
		{15, manifestOf("settings.k8s.io/v1alpha1", "PodPreset", "spec: {}"), "serves nothing by default"},
		{15, manifestOf("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition",
			"spec: {version: v1, validation: {openAPIV3Schema: {properties: {metadata: {properties: {labels: {required: [team]}}}}}}}"), "restricts metadata.labels"},
		{21, manifestOf("v1", "Pod", "spec: {"+containers+", volumes: [{name: v, glusterfs: {endpoints: e, path: p}}]}"), "it breaks in 1.26"},
		{21, annotatedPod("container.apparmor.security.beta.kubernetes.io/c: unconfined"), "the new one needs 1.30"},
		{27, annotatedPod("seccomp.security.alpha.kubernetes.io/pod: runtime/default"), "no effect since 1.27"},
	} {
		after, report := rewrite(t, c.from, 34, []byte(c.text))
		if reasons := strings.Join(report.Objects[0].Decisions, "\n"); string(after) != c.text || !strings.Contains(reasons, c.reason) {
			t.Errorf("want this left alone because of %q; got %q and\n%s", c.reason, reasons, after)
		}
	}
}

func TestTheTargetChoosesTheVersion(t *testing.T) {
	cron := manifestOf("batch/v1beta1", "CronJob", "spec: {schedule: '@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, "+containers+"}}}}}")
	flow := manifestOf("flowcontrol.apiserver.k8s.io/v1beta1", "FlowSchema", "spec: {priorityLevelConfiguration: {name: a}}")
	policy := manifestOf("extensions/v1beta1", "PodSecurityPolicy", "spec: {seLinux: {rule: RunAsAny}, runAsUser: {rule: RunAsAny}, fsGroup: {rule: RunAsAny}, supplementalGroups: {rule: RunAsAny}}")
	for _, c := range []struct {
		from, to   finding.Release
		text, want string
	}{
		{20, 21, cron, ""}, // It works as it is, and 1.20 would refuse the new form.
		{21, 22, cron, "batch/v1 on 1.21-1.24"},
		{19, 25, cron, "batch/v1 on 1.21-1.24"},
		{15, 21, policy, "policy/v1beta1 on 1.10-1.15"},
		{21, 26, flow, "flowcontrol.apiserver.k8s.io/v1beta3 on "},
		{21, 34, flow, "flowcontrol.apiserver.k8s.io/v1 on "},
		{30, 34, annotatedPod("container.apparmor.security.beta.kubernetes.io/c: unconfined"), "v1 on 1.30-"},
	} {
		got := ""
		if _, report := rewrite(t, c.from, c.to, []byte(c.text)); report.Objects[0].Fix != nil {
			got = report.Objects[0].Fix.APIVersion + " on " + report.Objects[0].Fix.Both.String()
		}
		if got != c.want && (!strings.HasSuffix(c.want, "-") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s to %s: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestSteps(t *testing.T) {
	pod := func(more string) string { return manifestOf("v1", "Pod", "spec: {"+containers+", "+more+"}") }
	zoned := manifestOf("batch/v1", "CronJob", "spec: {schedule: 'TZ=UTC 0 0 * * *', jobTemplate: {spec: {template: {spec: {restartPolicy: Never, "+containers+"}}}}}")
	for _, c := range []struct {
		from finding.Release
		text string
		want []string
	}{
		{21, pod(""), nil},
		{21, pod("dnsPolicy: none"), []string{"existing invalid-enum"}},
		{19, manifestOf("policy/v1beta1", "PodDisruptionBudget", "spec: {}"), []string{"1.21 deprecated", "1.25 api-removed blocks"}},
		{25, manifestOf("policy/v1beta1", "PodDisruptionBudget", "spec: {}"), []string{"existing api-removed"}},
		{21, manifestOf("v1", "Service", "spec: {ports: [{port: 80}], topologyKeys: ['*']}"), []string{"1.22 field-removed blocks", "existing field-dropped"}},
		{23, zoned, []string{"1.29 tightened blocks"}},
		{28, pod("initContainers: [{name: i, image: i, restartPolicy: Always}]"), []string{"1.29 takes-effect", "existing field-dropped"}},
		{21, pod("volumes: [{name: v, cephfs: {monitors: [a]}}]"), []string{"1.28 deprecated", "1.31 stops-working blocks"}},
		{21, annotatedPod("seccomp.security.alpha.kubernetes.io/pod: unconfined"), []string{"1.27 stops-working blocks"}},
		{21, "apiVersion: v1\nkind: Service\nmetadata: {name: it, annotations: {service.alpha.kubernetes.io/tolerate-unready-endpoints: 'true'}}\nspec: {ports: [{port: 80}]}",
			[]string{"1.24 stops-working blocks"}},
		{21, manifestOf("metrics.k8s.io/v1beta1", "PodMetrics", ""), []string{"unchecked missing-schema"}},
	} {
		_, report := rewrite(t, c.from, 34, []byte(c.text))
		var got []string
		for _, step := range report.Steps {
			for _, i := range step.Impacts {
				got = append(got, step.Release.String()+" "+i.Change)
				if i.Blocks {
					got[len(got)-1] += " blocks"
				}
			}
		}
		for _, i := range report.Existing {
			got = append(got, "existing "+i.Rule)
		}
		for _, i := range report.Unchecked {
			got = append(got, "unchecked "+i.Rule)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s(-want +got):\n%s", c.text, diff)
		}
	}
}

func BenchmarkPlan(b *testing.B) {
	text := []byte(strings.Repeat(string(fixture(b, "workloads"))+"---\n", 100))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		plan(b, 15, 34, object.NewFile("input", text))
	}
}
