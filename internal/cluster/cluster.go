// Package cluster reads from a Kubernetes API server, found by kubectl's kubeconfig rules. It only ever sends GET.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // for a kubeconfig with that auth-provider
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Options choose a cluster. The zero value is kubectl's current context.
type Options struct {
	Kubeconfig string // a file to use in place of $KUBECONFIG and ~/.kube/config
	Context    string
	PageSize   int // objects a request; 100 by default
}

// Client reads from one cluster.
type Client struct {
	rest     *rest.RESTClient
	pageSize int
	context  Context
}

// Context is what the kubeconfig says of the cluster that a client reads.
type Context struct {
	Name, Cluster string // as the kubeconfig calls them
	Server        string
	Namespace     string // in which kubectl puts an object that names none
}

// Context is the one that the client uses.
func (c *Client) Context() Context { return c.context }

const (
	requestTimeout = time.Minute
	maxAnswer      = 256 << 20
)

// Connect reads the kubeconfig. It sends nothing yet.
func Connect(opts Options) (*Client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = opts.Kubeconfig
	rules.MigrationRules = nil // They would copy files in the user's home directory.
	overrides := &clientcmd.ConfigOverrides{CurrentContext: opts.Context}
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no kubeconfig names a cluster: set KUBECONFIG or pass --kubeconfig")
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	if p := config.AuthProvider; p != nil && p.Name == "oidc" && p.Config["refresh-token"] == "" && p.Config["id-token"] != "" {
		config.AuthProvider, config.BearerToken = nil, p.Config["id-token"] // Nothing could renew it, so the server is its judge.
	}
	config.Timeout, config.UserAgent = requestTimeout, "kubelore"
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{} // The server says when to slow down.
	statuses := runtime.NewScheme()
	metav1.AddToGroupVersion(statuses, metav1.Unversioned)
	config.NegotiatedSerializer = serializer.NewCodecFactory(statuses).WithoutConversion()
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	// The transport adds the credentials to every request, wherever a redirect would send it.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	restClient, err := rest.UnversionedRESTClientForConfigAndClient(config, client)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	return &Client{restClient, cmp.Or(opts.PageSize, 100), contextOf(loader, opts.Context, config.Host)}, nil
}

// contextOf takes a loader that has already read the kubeconfig without an error.
func contextOf(loader clientcmd.ClientConfig, name, server string) Context {
	raw, _ := loader.RawConfig()
	namespace, _, _ := loader.Namespace()
	c := Context{Name: cmp.Or(name, raw.CurrentContext), Server: server, Namespace: cmp.Or(namespace, metav1.NamespaceDefault)}
	if entry := raw.Contexts[c.Name]; entry != nil {
		c.Cluster = entry.Cluster
	}
	return c
}

// StatusError is an answer other than 200.
type StatusError struct {
	Path    string
	Code    int
	Message string // the server's own, if it gave one

	resume string // the token with which a list can go on, though its own has expired
	cause  error
}

func (e *StatusError) Unwrap() error { return e.cause }

func (e *StatusError) Error() string {
	text := fmt.Sprintf("GET %s: %d %s", e.Path, e.Code, http.StatusText(e.Code))
	if e.Message != "" && e.Message != http.StatusText(e.Code) {
		text += ": " + e.Message
	}
	return text
}

// IsStatus reports whether err is an answer with that HTTP status.
func IsStatus(err error, code int) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.Code == code
}

// Get returns the JSON at a path like /version.
func (c *Client) Get(ctx context.Context, path string) ([]byte, error) { return c.get(ctx, path, nil) }

// get tries again, as kubectl does, where the server asks for that.
func (c *Client) get(ctx context.Context, path string, query url.Values) ([]byte, error) {
	request := c.rest.Get().AbsPath(path).SetHeader("Accept", "application/json")
	for key := range query {
		request.Param(key, query.Get(key))
	}
	answer, err := request.Stream(ctx)
	if refusal, ok := errors.AsType[*apierrors.StatusError](err); ok {
		status := &StatusError{Path: path, Code: int(refusal.ErrStatus.Code), resume: refusal.ErrStatus.Continue, cause: err}
		if !apierrors.IsUnexpectedServerError(err) { // A proxy's page has no message, and the code is enough.
			status.Message = refusal.ErrStatus.Message
		}
		return nil, status
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = answer.Close() }()
	body, err := io.ReadAll(io.LimitReader(answer, maxAnswer+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("GET %s: %w", path, err)
	case len(body) > maxAnswer:
		return nil, fmt.Errorf("GET %s: the answer is larger than the limit of %d MiB", path, maxAnswer>>20)
	}
	return body, nil
}
