package cli_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/kubelore/kubelore/internal/cli"
	"github.com/kubelore/kubelore/internal/dev/conformance"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// clusterWith answers each path with its items, and any other with none.
func clusterWith(t *testing.T, version string, items map[string]string) (kubeconfig string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/version" {
			_, _ = w.Write([]byte(version))
		} else {
			_, _ = fmt.Fprintf(w, `{"items": [%s]}`, items[r.URL.Path])
		}
	}))
	t.Cleanup(server.Close)
	return kubeconfigOf(t, server)
}

const (
	betaBudget = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: web}\nspec: {minAvailable: 1, selector: {matchLabels: {a: b}}}\n"
	budgets    = "/apis/policy/v1/poddisruptionbudgets"
)

func writtenBy(manager, apiVersion string) string {
	return fmt.Sprintf(`{"metadata": {"name": "web", "namespace": "default",
		"managedFields": [{"manager": %q, "apiVersion": %q, "fieldsV1": {"f:spec": {}}}]}}`, manager, apiVersion)
}

func TestUpgradeGoesByTheEmulatedVersion(t *testing.T) {
	version := `{"major": "1", "minor": "33", "emulationMajor": "1", "emulationMinor": "31", "gitVersion": "v1.33.2"}`
	upgradeCluster(t, clusterWith(t, version, nil), 0, []string{"from 1.31"}, nil)
}

func TestUpgradeOfHelmReleases(t *testing.T) {
	const v21, v25 = `{"gitVersion": "v1.21.2"}`, `{"gitVersion": "v1.25.3"}`
	migrated := helmRecord(2, strings.Replace(betaBudget, "v1beta1", "v1", 1))
	t.Run("the record outranks Helm's own entry", func(t *testing.T) {
		items := map[string]string{"/api/v1/secrets": migrated, budgets: writtenBy("helm", "policy/v1beta1")}
		upgradeCluster(t, clusterWith(t, v21, items), 0, []string{"Ready for 1.34"}, nil)
	})
	t.Run("and no other's", func(t *testing.T) {
		items := map[string]string{"/api/v1/secrets": migrated, budgets: writtenBy("operator", "policy/v1beta1")}
		upgradeCluster(t, clusterWith(t, v21, items), 1, []string{`the managedFields entry of "operator"`}, nil)
	})
	t.Run("a record with an API that is gone", func(t *testing.T) {
		items := map[string]string{"/api/v1/secrets": helmRecord(1, betaBudget)}
		upgradeCluster(t, clusterWith(t, v25, items), 1,
			[]string{"Not ready for 1.34: 1 Helm release cannot be upgraded", "helm mapkubeapis shop"}, []string{"can go out now"})
	})
	t.Run("but not in a hook", func(t *testing.T) {
		hook := strings.Replace(betaBudget, "{name: web}", "{name: web, annotations: {helm.sh/hook: test}}", 1)
		items := map[string]string{"/api/v1/secrets": helmRecord(1, hook)}
		upgradeCluster(t, clusterWith(t, v25, items), 0, []string{"Ready for 1.34, apart from 1 object"}, []string{"mapkubeapis"})
	})
	t.Run("storage that cannot be read", func(t *testing.T) {
		items := map[string]string{
			budgets: `{"metadata": {"name": "web", "annotations": {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "default"}}}`,
		}
		upgradeCluster(t, clusterWith(t, v25, items), 0, []string{"Ready as far as was read: 1 Helm release was not read;"}, nil)
	})
}

func TestThePageOfALiveCluster(t *testing.T) {
	gone := "apiVersion: extensions/v1beta1\nkind: NetworkPolicy\nmetadata: {name: old, annotations: {helm.sh/hook: test}}\nspec: {podSelector: {}}\n"
	kubeconfig := clusterWith(t, `{"gitVersion": "v1.21.2"}`, map[string]string{
		"/api/v1/secrets": helmRecord(1, gone), budgets: writtenBy("<script>", "policy/v1beta1"),
	})
	var out bytes.Buffer
	status := cli.Run(t.Context(), []string{"upgrade", "--cluster=test", "--kubeconfig", kubeconfig, "--to", "1.25", "-o", "html"}, nil, &out, &out)
	page := out.String()
	for text, want := range map[string]int{
		"1 of 2 objects blocks the upgrade from 1.21": 1,
		"kubelore upgrade --to 1.25 --cluster=test ":  1,
		"Blocking the upgrade: 1":                     1,
		`<td class="bad`:                              1, // 1.25 alone.
		`<td class="old`:                              5,
		"<script":                                     0,
		"--write":                                     0,
	} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("%q is there %d times, want %d", text, got, want)
		}
	}
	links := regexp.MustCompile(`<a href="#([\w-]+)">by hand</a>`).FindAllStringSubmatch(page, -1)
	for _, link := range links {
		_, advice, _ := strings.Cut(page, `id="`+link[1]+`"`)
		if advice, _, _ = strings.Cut(advice, "</div>"); !strings.Contains(advice, "Not edited: it is in a") {
			t.Errorf("#%s does not lead to the advice: %q", link[1], advice)
		}
	}
	if status != 1 || len(links) != 2 || t.Failed() {
		t.Errorf("status %d and %d links, want 1 and 2:\n%s", status, len(links), page)
	}
}

func TestUpgradeReadsWhatWasAppliedServerSide(t *testing.T) {
	server := testenv.Server(t, 34)
	kubeconfig, err := server.Kubeconfig()
	if err != nil {
		t.Fatal(err)
	}
	run := func(wantStatus int, want ...string) {
		t.Helper()
		var out bytes.Buffer
		status := cli.Run(t.Context(), []string{"upgrade", "--cluster", "--kubeconfig", kubeconfig, "--to", "1.36"}, nil, &out, &out)
		for _, text := range want {
			if status != wantStatus || !strings.Contains(out.String(), text) {
				t.Errorf("want status %d and %q, and got %d:\n%s", wantStatus, text, status, &out)
			}
		}
	}
	apply := func(path, text string) {
		t.Helper()
		response, err := server.Patch(t.Context(), path+"?fieldManager=kustomize-controller", types.ApplyPatchType, []byte(text))
		if err != nil || response.Status != http.StatusCreated {
			t.Fatalf("%s: %v %s", path, err, response.Body)
		}
	}
	apply("/apis/apps/v1/namespaces/default/deployments/web", `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {
		selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {serviceAccountName: web,
		containers: [{name: web, image: web, ports: [{containerPort: 80}], args: [a], env: [{name: A, value: a}]}]}}}}`)
	apply("/api/v1/namespaces/default/pods/spread", `{apiVersion: v1, kind: Pod, metadata: {name: spread, labels: {a: b, revision: one}}, spec: {
		containers: [{name: web, image: web}], topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule,
		labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [revision]}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
		[{topologyKey: zone, labelSelector: {matchLabels: {a: b}}, matchLabelKeys: [revision]}]}}}}`)
	err = conformance.Install(t.Context(), server, []byte(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
		"metadata": {"name": "peers.example.com"}, "spec": {"group": "example.com", "scope": "Cluster", "names": {"plural": "peers", "kind": "Peer"},
		"versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object",
		"properties": {"asn": {"type": "integer", "format": "int32"}}}}}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	run(0, "Ready for 1.36: nothing in 3 objects")
	apply("/apis/networking.k8s.io/v1/namespaces/default/networkpolicies/office", `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy,
		metadata: {name: office}, spec: {podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 192.0.2.5/24}}]}]}}`)
	apply("/apis/example.com/v1/peers/far", `{apiVersion: example.com/v1, kind: Peer, metadata: {name: far}, asn: 4200000000}`)
	run(1, "2 of 5 objects block", `NetworkPolicy default/office (evidence: the managedFields entry of "kustomize-controller")`, "asn is 4200000000")
}

func TestUpgradeJudgesKubeletsAndBudgets(t *testing.T) {
	const version = `{"gitVersion": "v1.30.2"}`
	node := func(kubelet string) map[string]string {
		return map[string]string{"/api/v1/nodes": `{"metadata": {"name": "edge"}, "status": {"nodeInfo": {"kubeletVersion": "` + kubelet + `"}}}`}
	}
	budget := func(metadata, spec, status string) map[string]string {
		return map[string]string{budgets: fmt.Sprintf(
			`{"metadata": {"name": "web", "namespace": "shop"%s}, "spec": {%s}, "status": {"observedGeneration": 1, %s}}`, metadata, spec, status)}
	}
	const allNeeded = `"expectedPods": 2, "desiredHealthy": 2`
	for name, c := range map[string]struct {
		items          map[string]string
		status         int
		want, unwanted []string
	}{
		"a kubelet that is behind": {node("v1.28.9-eks-1"), 1, []string{"1 node would be too far behind", "kubelets 1.28 to 1.31, before Kubernetes 1.32"}, nil},
		"a kubelet that is level":  {node("v1.30.2"), 0, []string{"kubelets 1.30 to 1.33, before Kubernetes 1.34"}, []string{"blocks:"}},
		"a budget without room":    {budget("", `"minAvailable": 2`, allNeeded), 1, []string{"1 budget would stop a drain", "Let the budget shop/web allow"}, nil},
		"an operator's budget": {
			budget(`, "ownerReferences": [{"apiVersion": "example.com/v1", "controller": true}]`, `"minAvailable": 2`, allNeeded),
			0, []string{"An operator owns the budget"}, nil,
		},
		"pods that are not healthy": {budget("", `"minAvailable": 1`, `"expectedPods": 2, "desiredHealthy": 1`), 0, []string{"no eviction at present"}, nil},
		"a budget without pods":     {budget("", `"maxUnavailable": 0`, `"expectedPods": 0`), 0, nil, []string{"eviction"}},
		"an operator that is too old": {
			map[string]string{"/apis/apps/v1/deployments": `{"metadata": {"name": "keda"}, "spec": {"template": {"spec": {"containers": [{"image": "kedacore/keda:2.15.1"}]}}}}`},
			1, []string{"keda would be unsupported", "keda 2.15.1 to 2.17."}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) { upgradeCluster(t, clusterWith(t, version, c.items), c.status, c.want, c.unwanted) })
	}
}
