// Package live reads from a cluster the objects that some manifests would update, and what would admit them. It only ever sends GET.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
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
)

// Name is that of the streams that come from a cluster.
const Name = "cluster"

const parallel = 8

type reference struct{ apiVersion, kind, namespace, name string }

// Read is what a cluster has for some streams.
type Read struct {
	Counterparts []input.Stream // of their objects
	Settings     []input.Stream // of admission
	Notes        []string
}

type reader struct {
	Read
	client    *cluster.Client
	discovery sync.Map // from an API version to a func() ([]metav1.APIResource, error)
	listed    map[string]bool
}

// Counterparts asks for each object of the streams by its name, and for what would admit it.
// Standard input is kept, to be read again.
func Counterparts(ctx context.Context, kubeconfig, kubeContext string, streams []input.Stream) (Read, error) {
	client, err := cluster.Connect(cluster.Options{Kubeconfig: kubeconfig, Context: kubeContext})
	if err != nil {
		return Read{}, err
	}
	if err := input.Keep(streams); err != nil {
		return Read{}, err
	}
	wanted, err := references(streams)
	if err != nil {
		return Read{}, err
	}
	r := &reader{client: client, listed: map[string]bool{}}
	r.Counterparts, err = r.getAll(ctx, wanted)
	if err != nil {
		return Read{}, err
	}
	namespaces := map[string]bool{}
	for _, ref := range wanted {
		namespaces[ref.namespace] = true
	}
	err = r.settings(ctx, slices.Sorted(maps.Keys(namespaces)))
	return r.Read, err
}

// getAll returns the objects that exist.
func (r *reader) getAll(ctx context.Context, wanted []reference) ([]input.Stream, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	found := make([]input.Stream, len(wanted))
	for i, ref := range wanted {
		group.Go(func() (err error) {
			found[i], err = r.get(ctx, ref)
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(found, func(s input.Stream) bool { return s.Name == "" }), err
}

// references look for an object without a namespace in that of its release, or else in default.
func references(streams []input.Stream) (refs []reference, err error) {
	seen := map[reference]bool{}
	for i := range streams {
		data, err := textOf(&streams[i])
		if err != nil {
			return nil, err
		}
		sites := []input.Site{{}}
		if d := streams[i].Delivery; d != nil && len(d.Sites) > 0 {
			sites = d.Sites
		}
		for _, e := range manifest.ReadAll(data) {
			for _, site := range sites {
				ref := reference{strings.Clone(e.APIVersion), strings.Clone(e.Kind), cmp.Or(e.Namespace, site.Namespace, "default"), e.Name}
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

// collection is the path of a reference's kind, or "" if the cluster does not serve it with that verb.
func (r *reader) collection(ctx context.Context, ref reference, verb string) (string, error) {
	served, _ := r.discovery.LoadOrStore(ref.apiVersion, sync.OnceValues(func() ([]metav1.APIResource, error) {
		return resourcesOf(ctx, r.client, ref.apiVersion)
	}))
	resources, err := served.(func() ([]metav1.APIResource, error))()
	i := slices.IndexFunc(resources, func(r metav1.APIResource) bool {
		return r.Kind == ref.kind && !strings.Contains(r.Name, "/") && slices.Contains(r.Verbs, verb)
	})
	if i < 0 {
		return "", err
	}
	at := rootOf(ref.apiVersion)
	if resources[i].Namespaced {
		at = path.Join(at, "namespaces", ref.namespace)
	}
	return path.Join(at, resources[i].Name), nil
}

// get returns the zero stream for an object that is not there.
func (r *reader) get(ctx context.Context, ref reference) (input.Stream, error) {
	at, err := r.collection(ctx, ref, "get")
	if at == "" {
		return input.Stream{}, err
	}
	data, err := r.client.Get(ctx, path.Join(at, ref.name))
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
