// Package live reads from a cluster the objects that some manifests would update. It only ever sends GET.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/kubelore/kubelore/internal/base/cluster"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Name is that of the streams that come from a cluster.
const Name = "cluster"

const parallel = 8

type reference struct{ apiVersion, kind, namespace, name string }

// Counterparts asks for each object of the streams by its name, and returns those that exist.
// An object without a namespace is looked for in default. Standard input is kept, to be read again.
func Counterparts(ctx context.Context, kubeconfig, kubeContext string, streams []input.Stream) ([]input.Stream, error) {
	client, err := cluster.Connect(cluster.Options{Kubeconfig: kubeconfig, Context: kubeContext})
	if err != nil {
		return nil, err
	}
	if err := input.Keep(streams); err != nil {
		return nil, err
	}
	wanted, err := references(streams)
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	discovery := map[string]func() ([]metav1.APIResource, error){}
	found := make([]input.Stream, len(wanted))
	for i, ref := range wanted {
		if discovery[ref.apiVersion] == nil {
			discovery[ref.apiVersion] = sync.OnceValues(func() ([]metav1.APIResource, error) {
				return resourcesOf(ctx, client, ref.apiVersion)
			})
		}
		served := discovery[ref.apiVersion]
		group.Go(func() error {
			resources, err := served()
			if err != nil {
				return err
			}
			found[i], err = get(ctx, client, resources, ref)
			return err
		})
	}
	err = group.Wait()
	return slices.DeleteFunc(found, func(s input.Stream) bool { return s.Name == "" }), err
}

func references(streams []input.Stream) (refs []reference, err error) {
	seen := map[reference]bool{}
	for i := range streams {
		data, err := textOf(&streams[i])
		if err != nil {
			return nil, err
		}
		for chunk := range tree.Chunks(data) {
			for _, e := range manifest.Read(chunk) {
				ref := reference{strings.Clone(e.APIVersion), strings.Clone(e.Kind), cmp.Or(e.Namespace, "default"), e.Name}
				if e.Class == manifest.Object && ref.isSafe() && !seen[ref] {
					refs, seen[ref] = append(refs, ref), true
				}
			}
		}
	}
	return refs, nil
}

// isSafe keeps a manifest from steering a request to another path.
func (r reference) isSafe() bool {
	steps := append(strings.SplitN(r.apiVersion, "/", 2), r.namespace, r.name)
	return !slices.ContainsFunc(steps, func(step string) bool {
		return step == "" || len(rest.IsValidPathSegmentName(step)) > 0
	})
}

func textOf(s *input.Stream) ([]byte, error) {
	switch {
	case !s.HasText() || s.Patch:
		return nil, nil
	case s.Open == nil:
		return os.ReadFile(s.Name)
	}
	reader, err := s.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	return io.ReadAll(reader)
}

func rootOf(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

func resourcesOf(ctx context.Context, client *cluster.Client, apiVersion string) ([]metav1.APIResource, error) {
	data, err := client.Get(ctx, rootOf(apiVersion))
	if cluster.IsStatus(err, http.StatusNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var list metav1.APIResourceList
	if err := json.Unmarshal(data, &list); err != nil {
		return nil, fmt.Errorf("GET %s: the answer is not a list of resources: %w", rootOf(apiVersion), err)
	}
	return list.APIResources, nil
}

// get returns the zero stream for an object that is not there.
func get(ctx context.Context, client *cluster.Client, resources []metav1.APIResource, ref reference) (input.Stream, error) {
	i := slices.IndexFunc(resources, func(r metav1.APIResource) bool {
		return r.Kind == ref.kind && !strings.Contains(r.Name, "/") && slices.Contains(r.Verbs, "get")
	})
	if i < 0 {
		return input.Stream{}, nil
	}
	at := rootOf(ref.apiVersion)
	if resources[i].Namespaced {
		at = path.Join(at, "namespaces", ref.namespace)
	}
	data, err := client.Get(ctx, path.Join(at, resources[i].Name, ref.name))
	switch {
	case cluster.IsStatus(err, http.StatusNotFound):
		return input.Stream{}, nil
	case cluster.IsStatus(err, http.StatusForbidden):
		// A role that may look at a cluster often may not read its Secrets.
		return input.Failure(Name, fmt.Errorf("the cluster does not let you get %s %s", ref.kind, ref.name)), nil
	case err != nil:
		return input.Stream{}, err
	}
	return input.Bytes(Name, data), nil
}
