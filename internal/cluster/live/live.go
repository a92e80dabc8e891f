// Package live reads from a cluster the objects that some manifests would update, and what would admit them. It only ever sends GET.
package live

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/object"
)

// Name is that of the files that come from a cluster.
const Name = "cluster"

const parallel = 8

type reference struct{ apiVersion, kind, namespace, name string }

// Read is what a cluster has for a deployment.
type Read struct {
	Counterparts *object.Deployment // of its objects
	Settings     *object.Deployment // of admission
	Refused      *object.Deployment // has a fault for each object that the cluster would not show
	Notes        []string

	// Elsewhere reports whether a rendering belongs to another environment than the cluster's.
	Elsewhere func(*object.Rendering) bool
}

type reader struct {
	notes     []string
	settings  []*object.File
	client    *cluster.Client
	discovery sync.Map // from an API version to a func() ([]metav1.APIResource, error)
	listed    map[string]bool
}

// Counterparts asks for each object of a deployment by its name, apart from the skipped kinds, and for what would admit it.
func Counterparts(ctx context.Context, client *cluster.Client, d *object.Deployment, skip []string) (Read, error) {
	targets := targetsIn(d, client.Context().Namespace)
	environments := chooseEnvironments(targets, client.Context())
	targets = slices.DeleteFunc(targets, func(t *target) bool {
		t.versions = slices.DeleteFunc(t.versions, func(v version) bool { return environments.isElsewhere(v.In) })
		return len(t.versions) == 0 || t.isAmong(skip)
	})
	wanted, namespaces := make([]reference, len(targets)), map[string]bool{}
	for i, t := range targets {
		wanted[i], namespaces[t.namespace] = t.reference, true
	}
	r := &reader{client: client, listed: map[string]bool{}}
	answers, err := r.getAll(ctx, wanted)
	if err != nil {
		return Read{}, err
	}
	var counterparts []*object.File
	var refused []*object.Rendering
	for i, a := range answers {
		switch {
		case a.refusal != nil:
			refused = append(refused, targets[i].notCompared(a.refusal))
		case a.file == nil:
		case targets[i].rivals() != nil:
			return Read{}, askWhich(targets[i], client.Context())
		default:
			counterparts = append(counterparts, a.file)
		}
	}
	err = r.readSettings(ctx, slices.Sorted(maps.Keys(namespaces)))
	if len(environments.chosen) > 0 {
		r.notes = append(r.notes, fmt.Sprintf("the input has several environments; the context %q is compared with %s",
			client.Context().Name, few(environments.chosen)))
	}
	return Read{
		Counterparts: object.OfFiles(counterparts...), Settings: object.OfFiles(r.settings...), Refused: object.NewDeployment(refused),
		Notes: r.notes, Elsewhere: environments.isElsewhere,
	}, err
}

// answer is what a cluster says of one object. It is the zero value if the object is not there.
type answer struct {
	file    *object.File
	refusal error
}

// getAll returns an answer for each reference.
func (r *reader) getAll(ctx context.Context, wanted []reference) ([]answer, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	found := make([]answer, len(wanted))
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

func (r *reader) get(ctx context.Context, ref reference) (answer, error) {
	at, err := r.collection(ctx, ref, "get")
	if at == "" {
		return answer{}, err
	}
	data, err := r.client.Get(ctx, path.Join(at, ref.name))
	switch {
	case cluster.IsStatus(err, http.StatusNotFound):
		return answer{}, nil
	case cluster.IsStatus(err, http.StatusForbidden):
		return answer{refusal: fmt.Errorf("the cluster does not let you get %s %s", ref.kind, ref.name)}, nil
	case err != nil:
		return answer{}, err
	}
	return answer{file: object.NewFile(Name, data)}, nil
}
