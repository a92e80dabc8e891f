// Package live reads from a cluster the objects that some manifests would update, and what would admit them. It only ever sends GET.
package live

import (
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
)

// Name is that of the streams that come from a cluster.
const Name = "cluster"

const parallel = 8

type reference struct{ apiVersion, kind, namespace, name string }

// Read is what a cluster has for some streams.
type Read struct {
	Counterparts []input.Stream // of their objects
	Settings     []input.Stream // of admission
	Refused      []input.Stream // a finding for each object that the cluster would not show
	Notes        []string

	// Elsewhere reports whether a site belongs to another environment than the cluster's.
	Elsewhere func(input.Site) bool
}

type reader struct {
	Read
	client    *cluster.Client
	discovery sync.Map // from an API version to a func() ([]metav1.APIResource, error)
	listed    map[string]bool
}

// Counterparts asks for each object of the streams by its name, apart from the skipped kinds, and for what would admit it.
// Standard input is kept, to be read again.
func Counterparts(ctx context.Context, client *cluster.Client, streams []input.Stream, skip []string) (Read, error) {
	if err := input.Keep(streams); err != nil {
		return Read{}, err
	}
	objects, err := objectsIn(streams, client.Context().Namespace)
	if err != nil {
		return Read{}, err
	}
	environments := chooseEnvironments(objects, client.Context())
	objects = slices.DeleteFunc(objects, func(o *object) bool {
		o.versions = slices.DeleteFunc(o.versions, func(v version) bool { return environments.isElsewhere(v.site) })
		return len(o.versions) == 0 || o.isAmong(skip)
	})
	wanted, namespaces := make([]reference, len(objects)), map[string]bool{}
	for i, o := range objects {
		wanted[i], namespaces[o.namespace] = o.reference, true
	}
	r := &reader{client: client, listed: map[string]bool{}}
	found, err := r.getAll(ctx, wanted)
	if err != nil {
		return Read{}, err
	}
	for i, stream := range found {
		switch {
		case stream.Name == "":
		case !stream.HasText():
			r.Refused = append(r.Refused, objects[i].notCompared(stream.Rendered.Err))
		case objects[i].rivals() != nil:
			return Read{}, askWhich(objects[i], client.Context())
		default:
			r.Counterparts = append(r.Counterparts, stream)
		}
	}
	err = r.settings(ctx, slices.Sorted(maps.Keys(namespaces)))
	if r.Elsewhere = environments.isElsewhere; len(environments.chosen) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("the input has several environments; the context %q is compared with %s",
			client.Context().Name, few(environments.chosen)))
	}
	return r.Read, err
}

// getAll returns a stream for each reference, as get does.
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
	return found, group.Wait()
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
		return input.Failure(Name, fmt.Errorf("the cluster does not let you get %s %s", ref.kind, ref.name)), nil
	case err != nil:
		return input.Stream{}, err
	}
	return input.Bytes(Name, data), nil
}
