// Package live finds what a cluster was given, as opposed to what it shows: a server
// answers in whichever API version it is asked for. It only reads.
package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/schema/since"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Release asks the server which it is.
func Release(ctx context.Context, client *cluster.Client) (finding.Release, error) {
	version, err := Version(ctx, client)
	if err != nil {
		return 0, err
	}
	return finding.ParseRelease(version)
}

// Version is Release as the server spells it, with its patch if that is known.
func Version(ctx context.Context, client *cluster.Client) (string, error) {
	data, err := client.Get(ctx, "/version")
	if err != nil {
		return "", err
	}
	var version struct{ Major, Minor, GitVersion, EmulationMajor, EmulationMinor string }
	if err := json.Unmarshal(data, &version); err != nil {
		return "", fmt.Errorf("GET /version: %w", err)
	}
	spelt := version.GitVersion
	own, err := finding.ParseRelease(spelt)
	// One that emulates an older release serves the APIs of that.
	if emulated := version.EmulationMajor + "." + version.EmulationMinor; version.EmulationMinor != "" && emulated != own.String() {
		spelt = emulated
	} else if err != nil {
		spelt = version.Major + "." + version.Minor
	}
	_, err = finding.ParseRelease(spelt)
	return spelt, err
}

// Survey is what was found, and what could not be looked at.
type Survey struct {
	Found    []Written
	Unlisted []string
	Unseen   []finding.Unseen

	client   *cluster.Client
	inHelm   map[[3]string]string // the API version in the newest record, by kind, namespace and name
	releases map[string]bool      // those that were read, or are unseen, by namespace/name
	hooks    map[hook]bool

	nodes     nodes
	operators []*operators.Operator // whose CRDs the cluster has
	stored    []upgrade.StoredVersion
}

func newSurvey(client *cluster.Client) *Survey {
	return &Survey{client: client, inHelm: map[[3]string]string{}, releases: map[string]bool{}, hooks: map[hook]bool{}}
}

// resource is a kind in one API version.
type resource struct{ apiVersion, kind, plural string }

func (r resource) path(namespace, name string) string {
	root := "/apis/" + r.apiVersion
	if r.apiVersion == "v1" {
		root = "/api/v1"
	}
	if namespace != "" {
		root = path.Join(root, "namespaces", namespace)
	}
	return path.Join(root, r.plural, name)
}

// object is as much of a listed object as tells how it was written.
type object struct {
	Metadata struct {
		Name, Namespace string
		Labels          map[string]string
		Annotations     map[string]string
		OwnerReferences []struct {
			APIVersion string
			Controller bool
		}
		ManagedFields []writer
	}
}

// writer is an entry of managedFields.
type writer struct {
	Manager, APIVersion, Subresource string
	FieldsV1                         fieldSet
}

// Report plans the upgrade of what a cluster was given. The route has that one cluster.
// If part of the cluster cannot be listed, there is an error as well.
func Report(ctx context.Context, client *cluster.Client, route upgrade.Route) (*finding.Upgrade, error) {
	s := newSurvey(client)
	s.helmReleases(ctx)
	if !route.OnlyOperators {
		s.builtIn(ctx, route)
	}
	if len(route.Operators) > 0 {
		s.ofOperators(ctx, route)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	in := s.input()
	in.Obstacles = s.nodes.obstacles(route)
	plan, err := route.Plan(ctx, in)
	if err != nil {
		return nil, err
	}
	route.Clusters[0].Kubelet, route.Clusters[0].Others = s.nodes.oldestKubelet(), s.operators
	route.WarnOfStored(plan.Report, s.stored)
	s.markStuck(plan.Report)
	route.Schedule(ctx, plan.Report)
	if len(s.Unlisted) > 0 {
		plan.Report.Unlisted, plan.Report.Ready = s.Unlisted, false
		err = errors.New("part of the cluster could not be listed, so the report is incomplete")
	}
	return plan.Report, err
}

// builtIn lists the objects of every built-in kind, and the custom resources on which Kubernetes' releases can have an effect.
func (s *Survey) builtIn(ctx context.Context, route upgrade.Route) {
	var custom []resource
	for _, versions := range listable(route.From) {
		// A cluster may have switched any one version off.
		for _, api := range versions {
			r := resource{api.APIVersion, api.Kind, api.Plural}
			err := list(ctx, s.client, r.path("", ""), nil, func(text json.RawMessage) {
				s.add(ctx, r, text)
				s.nodes.add(r.kind, text)
				if r.kind == "CustomResourceDefinition" && !s.noteOperator(text, route) {
					custom = append(custom, affected(text, route)...)
				}
			})
			if cluster.IsStatus(err, http.StatusNotFound) {
				continue
			}
			if err != nil {
				s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", api.Plural, err))
			}
			break
		}
	}
	for _, r := range custom {
		err := list(ctx, s.client, r.path("", ""), nil, func(text json.RawMessage) { s.add(ctx, r, text) })
		if err != nil {
			s.Unseen = append(s.Unseen, finding.Unseen{File: "cluster:" + r.plural, What: "custom kind", Name: r.kind, Reason: err.Error()})
		}
	}
}

// affected is the kind that a CRD defines, if it has a format that a release on the route begins to enforce.
func affected(crd []byte, route upgrade.Route) []resource {
	begins := func(d since.Difference, formats ...string) bool {
		return d.In(route.To) && !d.In(route.From) &&
			slices.ContainsFunc(formats, func(format string) bool { return bytes.Contains(crd, []byte(`"`+format+`"`)) })
	}
	var d definition
	if json.Unmarshal(crd, &d) != nil ||
		!begins(since.NameFormats, "k8s-short-name", "k8s-long-name") && !begins(since.NumberFormats, "int32", "float") {
		return nil
	}
	var served []resource
	for _, v := range d.Spec.Versions {
		if v.Served && (v.Storage || served == nil) {
			served = []resource{{d.Spec.Group + "/" + v.Name, d.Spec.Names.Kind, d.Spec.Names.Plural}}
		}
	}
	return served
}

// listable groups the APIs of a release by kind, those that are on by default and newest first.
func listable(release finding.Release) [][]*catalog.API {
	var kinds [][]*catalog.API
	for _, api := range catalog.Embedded().APIs {
		// These are never stored, or nobody writes them by hand. Secrets have had one version, and are best not read.
		unlisted := slices.Contains([]string{"Binding", "ComponentStatus", "Event", "Secret"}, api.Kind)
		if unlisted || strings.HasSuffix(api.Kind, "Review") || !api.Present().Has(release) {
			continue
		}
		i := slices.IndexFunc(kinds, func(versions []*catalog.API) bool { return versions[0].Kind == api.Kind })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, nil)
		}
		kinds[i] = append(kinds[i], api)
	}
	for _, versions := range kinds {
		slices.SortStableFunc(versions, func(a, b *catalog.API) int { return int(b.On.Newest()) - int(a.On.Newest()) })
	}
	return kinds
}

func list[Item any](
	ctx context.Context, client *cluster.Client, path string, query map[string][]string, each func(Item),
) error {
	return client.List(ctx, path, query, func(page []byte) error {
		var items struct{ Items []Item }
		if err := json.Unmarshal(page, &items); err != nil {
			return fmt.Errorf("GET %s: %w", path, err)
		}
		for _, item := range items.Items {
			each(item)
		}
		return nil
	})
}
