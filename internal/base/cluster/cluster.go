// Package cluster reads from a Kubernetes API server, found by kubectl's kubeconfig rules. It only ever sends GET.
package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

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
	http     *http.Client
	base     *url.URL
	pageSize int
}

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
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no kubeconfig names a cluster: set KUBECONFIG or pass --kubeconfig")
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	config.Timeout, config.UserAgent = requestTimeout, "kubelore"
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	client, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	// The transport adds the credentials to every request, wherever a redirect would send it.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{client, base, cmp.Or(opts.PageSize, 100)}, nil
}

// StatusError is an answer other than 200.
type StatusError struct {
	Path    string
	Code    int
	Message string // the server's own, if it gave one
}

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

// List calls each with every page of a collection, as the server sent it.
func (c *Client) List(ctx context.Context, path string, query url.Values, each func(page []byte) error) error {
	paged := url.Values{"limit": {strconv.Itoa(c.pageSize)}}
	for key, values := range query {
		paged[key] = values
	}
	for {
		page, err := c.get(ctx, path, paged)
		if err != nil {
			return err
		}
		var list struct{ Metadata struct{ Continue string } }
		if err := json.Unmarshal(page, &list); err != nil {
			return fmt.Errorf("GET %s: the answer is not a list: %w", path, err)
		}
		if err := each(page); err != nil || list.Metadata.Continue == "" {
			return err
		}
		if list.Metadata.Continue == paged.Get("continue") {
			return fmt.Errorf("GET %s: the server sends the same page again", path)
		}
		paged.Set("continue", list.Metadata.Continue)
	}
}

func (c *Client) get(ctx context.Context, path string, query url.Values) ([]byte, error) {
	address := c.base.JoinPath(path)
	address.RawQuery = query.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("GET %s: %w", path, err)
	case len(body) > maxAnswer:
		return nil, fmt.Errorf("GET %s: the answer is larger than the limit of %d MiB", path, maxAnswer>>20)
	case response.StatusCode != http.StatusOK:
		var status struct{ Message string }
		_ = json.Unmarshal(body, &status) // A proxy's page has no message, and the code is enough.
		return nil, &StatusError{path, response.StatusCode, status.Message}
	}
	return body, nil
}
