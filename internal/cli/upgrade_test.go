package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cli"
	"github.com/kubelore/kubelore/internal/dev/testenv"
)

// helmRecord is the Secret in which Helm keeps a deployed revision.
func helmRecord(revision int, manifest string) string {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = fmt.Fprintf(writer, `{"manifest": %q}`, manifest)
	_ = writer.Close()
	encoded := base64.StdEncoding.EncodeToString([]byte(base64.StdEncoding.EncodeToString(zipped.Bytes())))
	return fmt.Sprintf(`{"metadata": {"name": "sh.helm.release.v1.%s.v%d", "namespace": "default",
		"labels": {"owner": "helm", "status": "deployed", "name": %[1]q, "version": "%[2]d"}}, "data": {"release": %q}}`, "shop", revision, encoded)
}

func upgradeCluster(t *testing.T, kubeconfig string, wantStatus int, want, unwanted []string) {
	t.Helper()
	var out bytes.Buffer
	status := cli.Run(t.Context(), []string{"upgrade", "--cluster=test", "--kubeconfig", kubeconfig, "--to", "1.34"}, nil, &out, &out)
	for _, text := range want {
		if !strings.Contains(out.String(), text) {
			t.Errorf("no %q", text)
		}
	}
	for _, text := range unwanted {
		if strings.Contains(out.String(), text) {
			t.Errorf("found %q", text)
		}
	}
	if status != wantStatus || t.Failed() {
		t.Errorf("status %d, want %d:\n%s", status, wantStatus, &out)
	}
}

func kubeconfigOf(t *testing.T, server *httptest.Server) string {
	t.Helper()
	kubeconfig := filepath.Join(t.TempDir(), "config")
	text := fmt.Sprintf("clusters: [{name: test, cluster: {server: %q}}]\ncontexts: [{name: test, context: {cluster: test}}]\n", server.URL)
	if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return kubeconfig
}

func TestUpgradeOfARealCluster(t *testing.T) {
	server := testenv.Server(t, 21)
	kubeconfig, err := server.Kubeconfig()
	if err != nil {
		t.Fatal(err)
	}
	upgradeCluster(t, kubeconfig, 0, []string{"Ready for 1.34"}, nil) // What the server made for itself blocks nothing.

	const (
		ingresses = "/apis/extensions/v1beta1/namespaces/default/ingresses"
		secrets   = "/api/v1/namespaces/default/secrets"
		spec      = `"spec": {"backend": {"serviceName": "web", "servicePort": 80}}`
		applied   = `{"apiVersion": "extensions/v1beta1", "kind": "Ingress", "metadata": {"name": "applied", "namespace": "default"}, ` + spec + `}`
		budget    = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: %s}\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: key}\ndata: {a: hunter2!}\n"
	)
	creations := [][2]string{
		{ingresses, fmt.Sprintf(`{"metadata": {"name": "applied", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": %q}}, %s}`, applied, spec)},
		{ingresses + "?fieldManager=operator", `{"metadata": {"name": "managed"}, ` + spec + `}`},
		{"/apis/networking.k8s.io/v1/namespaces/default/ingresses", `{"metadata": {"name": "modern"}, "spec": {"defaultBackend": {"service": {"name": "web", "port": {"number": 80}}}}}`},
		{secrets, helmRecord(9, fmt.Sprintf(budget, "superseded"))},
		{secrets, helmRecord(10, fmt.Sprintf(budget, "current"))},
	}
	for i := range 120 { // They push the others to a second page.
		creations = append(creations, [2]string{"/apis/networking.k8s.io/v1/namespaces/default/ingresses",
			fmt.Sprintf(`{"metadata": {"name": "a%d"}, "spec": {"rules": [{"host": "example.com"}]}}`, i)})
	}
	for _, c := range creations {
		if response, err := server.Do(t.Context(), http.MethodPost, c[0], []byte(c[1])); err != nil || response.Status != http.StatusCreated {
			t.Fatalf("%s: %v %s", c[0], err, response.Body)
		}
	}
	upgradeCluster(t, kubeconfig, 1, []string{
		"Not ready for 1.34: 3 of", "from 1.21",
		"Ingress default/applied (evidence: its last-applied annotation)",
		`Ingress default/managed (evidence: the managedFields entry of "operator")`,
		"PodDisruptionBudget current (evidence: Helm release default/shop, revision 10)",
	}, []string{"modern", "superseded", "hunter2"})
}

func TestUpgradeFailsOnWhatItCannotList(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("%s %s", r.Method, r.URL)
		}
		switch r.URL.Path {
		case "/version":
			_, _ = w.Write([]byte(`{"major": "1", "minor": "21+", "gitVersion": "v1.21.14-eks-a1b2c3"}`))
		case "/apis/batch/v1/cronjobs":
			w.WriteHeader(http.StatusForbidden)
		case "/api/v1/secrets":
			_, _ = w.Write([]byte(`{"items": [{"metadata": {"namespace": "shop", "labels": {"name": "torn", "version": "2"}}, "data": {"release": "hunter2"}}]}`))
		case "/apis/policy/v1beta1/podsecuritypolicies":
			_, _ = w.Write([]byte(`{"items": [{"metadata": {"name": "open"}}]}`))
		default:
			_, _ = w.Write([]byte(`{"items": []}`))
		}
	}))
	defer server.Close()
	upgradeCluster(t, kubeconfigOf(t, server), 2, []string{
		"not listed: cronjobs: GET /apis/batch/v1/cronjobs: 403",
		"not listed: Helm release shop/torn, revision 2: its record cannot be decoded",
		"PodSecurityPolicy open (evidence: the cluster stores it",
	}, []string{"hunter2"})
}
