package cli_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/kubelore/kubelore/internal/cli"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

func TestAnOperatorInARealCluster(t *testing.T) {
	server := testenv.Server(t, 34)
	kubeconfig, err := server.Kubeconfig()
	if err != nil {
		t.Fatal(err)
	}
	const (
		// The default is of a field that no release has: the server wrote it, and not the user.
		schema = `"schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object",
			"x-kubernetes-preserve-unknown-fields": true, "properties": {"filled": {"type": "string", "default": "in"}}}}}}`
		crd = `{"metadata": {"name": "externalsecrets.external-secrets.io", "labels": {"app.kubernetes.io/version": "v0.9.20"}},
			"spec": {"group": "external-secrets.io", "scope": "Namespaced", "names": {"kind": "ExternalSecret", "plural": "externalsecrets"},
			"versions": [{"name": "v1alpha1", "served": true, "storage": true, ` + schema + `},
			{"name": "v1beta1", "served": true, "storage": false, ` + schema + `}]}}`
	)
	create := func(path, body string) {
		t.Helper()
		// A new CRD takes a moment to be served.
		for range 100 {
			response, err := server.Do(t.Context(), http.MethodPost, path, []byte(body))
			if err != nil || response.Status == http.StatusCreated {
				break
			}
			if response.Status != http.StatusNotFound {
				t.Fatalf("%s: %s", path, response.Body)
			}
			time.Sleep(100 * time.Millisecond)
		}
	}
	object := func(version, name, metadata string) string {
		return fmt.Sprintf(`{"apiVersion": "external-secrets.io/%s", "kind": "ExternalSecret", "metadata": {"name": %q%s},
			"spec": {"secretStoreRef": {"name": "vault"}, "target": {"name": "db"}, "data": [{"secretKey": "a", "remoteRef": {"key": "a"}}]}}`, version, name, metadata)
	}
	add := func(version, name, metadata string) {
		create("/apis/external-secrets.io/"+version+"/namespaces/default/externalsecrets?fieldManager=deployer", object(version, name, metadata))
	}
	create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
	add("v1alpha1", "older", "")
	add("v1beta1", "newer", "")
	add("v1beta1", "applied", fmt.Sprintf(`, "annotations": {"kubectl.kubernetes.io/last-applied-configuration": %q}`,
		object("v1beta1", "applied", `, "namespace": "default"`)))
	add("v1beta1", "owned", `, "ownerReferences": [{"apiVersion": "external-secrets.io/v1beta1",
		"kind": "ClusterExternalSecret", "name": "all", "uid": "1", "controller": true}]`)

	run := func(wantStatus int, args string, want ...string) string {
		t.Helper()
		var out bytes.Buffer
		status := cli.Run(t.Context(), append(strings.Fields(args), "--cluster", "--kubeconfig", kubeconfig), nil, &out, &out)
		for _, text := range want {
			if status != wantStatus || !strings.Contains(out.String(), text) {
				t.Fatalf("%s: want status %d and %q, got %d:\n%s", args, wantStatus, text, status, &out)
			}
		}
		return out.String()
	}
	out := run(1, "upgrade --to external-secrets@0.17",
		"Running now: Kubernetes 1.34 and external-secrets 0.9.20", "3 of 3 objects block",
		"v1alpha1 ExternalSecret was removed in external-secrets 0.16.0; use external-secrets.io/v1\n"+
			`      ExternalSecret default/older (evidence: the managedFields entry of "deployer")`,
		"ExternalSecret default/newer (evidence: the managedFields", "ExternalSecret default/applied (evidence: its last-applied",
		"external-secrets 0.16.0 drops v1alpha1 of ExternalSecret, which is a stored version")
	if strings.Contains(out, "owned") || strings.Contains(out, "filled") {
		t.Errorf("what the user did not write is reported:\n%s", out)
	}
	if out := run(0, "upgrade --from eso@0.9 --to eso@0.15", "Ready for"); strings.Contains(out, "stored version") {
		t.Errorf("0.15 still lists v1alpha1:\n%s", out)
	}

	t.Chdir(t.TempDir())
	if err := os.WriteFile("db.json", []byte(object("v1beta1", "db", "")), 0o600); err != nil {
		t.Fatal(err)
	}
	run(0, "init", `targets: "1.34"`, "- external-secrets@0.9.20 # a CRD of v0.9.20 in the cluster's customresourcedefinitions/")
}
