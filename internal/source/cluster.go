package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/openapi"
)

// cluster reads a server's OpenAPI file and lays its CRDs over it: the file leaves out much of what they say.
func (o *Opener) cluster(ctx context.Context, source string) (*openapi.Document, error) {
	_, name, _ := strings.Cut(source, ":")
	client, err := cluster.Connect(cluster.Options{Kubeconfig: o.Kubeconfig, Context: name})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	data, err := client.Get(ctx, "/openapi/v2")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	published, err := openapi.Parse(source, data)
	if err != nil {
		return nil, err
	}
	docs := []*openapi.Document{published}
	readPage := func(page []byte) error {
		crds, err := openapi.Parse(source, page)
		if err == nil {
			docs = append(docs, crds)
		} else if !errors.Is(err, openapi.ErrNoSpec) {
			return err
		}
		return nil
	}
	err = client.List(ctx, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", nil, readPage)
	if cluster.IsStatus(err, http.StatusNotFound) { // Before 1.16.
		err = client.List(ctx, "/apis/apiextensions.k8s.io/v1beta1/customresourcedefinitions", nil, readPage)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return openapi.Merge(docs...), nil
}
