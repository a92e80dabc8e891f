package cluster_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubelore/kubelore/internal/cluster"
)

func connect(t *testing.T, user string, handler http.HandlerFunc) *cluster.Client {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	path := filepath.Join(t.TempDir(), "config")
	text := fmt.Sprintf("current-context: a\nclusters: [{name: a, cluster: {server: %q, insecure-skip-tls-verify: true}}]\n"+
		"users: [{name: a, user: %s}]\ncontexts: [{name: a, context: {cluster: a, user: a}}]\n", server.URL, user)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	client, err := cluster.Connect(cluster.Options{Kubeconfig: path})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestAListGetsPastWhatKubectlDoes(t *testing.T) {
	const (
		a, b    = `{"metadata": {"name": "a"}}`, `{"metadata": {"name": "b"}}`
		expired = `{"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "Expired", "code": 410, "metadata": {"continue": %q}}`
	)
	type answer struct {
		code int
		body string
	}
	first := answer{200, `{"metadata": {"continue": "old"}, "items": [` + a + `]}`}
	rest := answer{200, `{"items": [` + b + `]}`}
	for name, c := range map[string]struct {
		answers []answer
		tokens  string
	}{
		"throttled":             {[]answer{{429, "slow down"}, first, rest}, ",,old"},
		"expired, with a token": {[]answer{first, {410, fmt.Sprintf(expired, "fresh")}, rest}, ",old,fresh"},
		"expired, without one":  {[]answer{first, {410, fmt.Sprintf(expired, "")}, {200, `{"items": [` + a + "," + b + `]}`}}, ",old,"},
	} {
		t.Run(name, func(t *testing.T) {
			var tokens []string
			client := connect(t, "{token: a}", func(w http.ResponseWriter, r *http.Request) {
				next := c.answers[len(tokens)]
				tokens = append(tokens, r.URL.Query().Get("continue"))
				w.Header().Set("Content-Type", "application/json")
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(next.code)
				_, _ = w.Write([]byte(next.body))
			})
			names := ""
			err := client.List(t.Context(), "/api/v1/pods", nil, func(page []byte) error {
				var list struct {
					Items []struct{ Metadata struct{ Name string } }
				}
				err := json.Unmarshal(page, &list)
				for _, item := range list.Items {
					names += item.Metadata.Name
				}
				return err
			})
			if got := strings.Join(tokens, ","); err != nil || names != "ab" || got != c.tokens {
				t.Errorf("listed %q with the tokens %q, want ab with %q: %v", names, got, c.tokens, err)
			}
		})
	}
}

func TestAnOIDCTokenIsSent(t *testing.T) {
	unexpired := "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"exp": 99999999999}`)) + ".a"
	for token, more := range map[string]string{unexpired: ", refresh-token: a", "opaque": ""} {
		user := fmt.Sprintf("{auth-provider: {name: oidc, config: {idp-issuer-url: 'https://127.0.0.1:1', client-id: a, id-token: %s%s}}}", token, more)
		client := connect(t, user, func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte(r.Header.Get("Authorization"))) })
		if got, err := client.Get(t.Context(), "/version"); err != nil || string(got) != "Bearer "+token {
			t.Errorf("sent %q, want %s: %v", got, token, err)
		}
	}
}
