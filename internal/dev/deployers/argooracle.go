package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubelore/kubelore/internal/dev/apiserver"
)

const argoInstallation = argoSettings + `---
apiVersion: v1
kind: Secret
metadata: {name: argocd-secret, namespace: default, labels: {app.kubernetes.io/part-of: argocd}}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: default, namespace: default}
spec: {sourceRepos: ["*"], destinations: [{server: "*", namespace: "*"}]}
`

// argo is Argo CD's API server and repository server, on loopback.
type argo struct {
	*cluster
	address string
}

// startArgo runs the program argocd, which is each of the servers under another name. They end with the cluster.
func startArgo(ctx context.Context, c *cluster) (oracle, error) {
	var err error
	for _, kind := range []string{"Application", "ApplicationSet", "AppProject"} {
		err = errors.Join(err, c.define(ctx, "argoproj.io", "v1alpha1", kind))
	}
	ports, portsErr := apiserver.FreePorts(ctx, 5)
	if err := errors.Join(err, portsErr, c.apply(ctx, objectsIn(argoInstallation)...)); err != nil {
		return nil, err
	}
	const loopback = "127.0.0.1"
	home, redis, a := filepath.Dir(c.kubeconfig), loopback+":"+ports[0], &argo{c, "http://" + loopback + ":" + ports[3] + "/api/v1/"}
	server := func(name, port, metricsPort string, flags ...string) error {
		environment := []string{
			"ARGOCD_BINARY_NAME=argocd-" + name, "KUBECONFIG=" + c.kubeconfig, "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_GPG_ENABLED=false", "HOME=" + home, "TMPDIR=" + home,
			"ARGOCD_PLUGINSOCKFILEPATH=" + home, "ARGOCD_TLS_DATA_PATH=" + home, "ARGOCD_SSH_DATA_PATH=" + home,
		}
		return c.Run(environment, "argocd", append(flags,
			"--address="+loopback, "--port="+port, "--metrics-address="+loopback, "--metrics-port="+metricsPort, "--redis="+redis, "--loglevel=error")...)
	}
	err = errors.Join(
		c.Run(nil, "redis-server", "--bind", loopback, "--port", ports[0], "--save", "", "--dir", home),
		server("repo-server", ports[1], ports[2], "--disable-tls"),
		server("server", ports[3], ports[4], "--insecure", "--disable-auth", "--namespace=default", "--repo-server-plaintext", "--repo-server="+loopback+":"+ports[1]))
	if err != nil {
		return nil, err
	}
	return a.ask, retry(ctx, func() error { return a.call(ctx, http.MethodGet, "projects/default", "", new(struct{})) })
}

// call decodes the answer of the API into a value.
func (a *argo) call(ctx context.Context, method, path, body string, into any) error {
	request, err := http.NewRequestWithContext(ctx, method, a.address+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	text, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return refusal(text)
	}
	return json.Unmarshal(text, into)
}

func (a *argo) ask(ctx context.Context, r *repository, dir string) (answer, error) {
	for _, step := range [][]string{{"init"}, {"add", "--all"}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=test"}} {
		if _, err := a.run(ctx, dir, "", append([]string{"git"}, step...)...); err != nil {
			return answer{}, err
		}
	}
	objects, local := objectsIn(r.files[deployerFile]), "file://"+dir
	deployer, render := objects[len(objects)-1], a.manifests
	if deployer.Kind == "ApplicationSet" {
		render = a.applications
	}
	rendered, err := render(ctx, strings.ReplaceAll(string(deployer.Root().JSON()), ownURL, local))
	return answerFrom(strings.ReplaceAll(strings.Join(rendered, "\n---\n"), local, ownURL), err)
}

func (a *argo) manifests(ctx context.Context, application string) ([]string, error) {
	var response struct{ Manifests []string }
	err := a.call(ctx, http.MethodPost, "applications?upsert=true&validate=false", application, new(struct{}))
	if err == nil {
		err = a.call(ctx, http.MethodGet, "applications/web/manifests", "", &response)
	}
	return response.Manifests, err
}

// applications also refuses two of one name, which the controller does only after it has generated them.
func (a *argo) applications(ctx context.Context, set string) (all []string, err error) {
	var response struct{ Applications []map[string]any }
	if err := a.call(ctx, http.MethodPost, "applicationsets/generate", `{"applicationSet":`+set+`}`, &response); err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for _, fields := range response.Applications {
		app := unstructured.Unstructured{Object: fields}
		if names[app.GetName()] {
			return nil, refusal("two Applications are named " + app.GetName())
		}
		names[app.GetName()] = true
		app.SetAPIVersion("argoproj.io/v1alpha1")
		app.SetKind("Application")
		delete(fields, "status")
		text, err := json.Marshal(fields)
		if err != nil {
			return nil, err
		}
		all = append(all, string(text))
	}
	return all, nil
}
