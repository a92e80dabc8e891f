// Package live finds what a cluster was given, as opposed to what it shows: a server
// answers in whichever API version it is asked for. It only reads.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/cluster"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// Release asks the server which it is.
func Release(ctx context.Context, client *cluster.Client) (finding.Release, error) {
	data, err := client.Get(ctx, "/version")
	if err != nil {
		return 0, err
	}
	var version struct{ Major, Minor, GitVersion string }
	if err := json.Unmarshal(data, &version); err != nil {
		return 0, fmt.Errorf("GET /version: %w", err)
	}
	if release, err := finding.ParseRelease(version.GitVersion); err == nil {
		return release, nil
	}
	return finding.ParseRelease(version.Major + "." + version.Minor)
}

// Survey is what was found, and what could not be looked at.
type Survey struct {
	Inputs   []upgrade.Input
	Unlisted []string

	client *cluster.Client
	inHelm map[[4]string]bool // by API version, kind, namespace and name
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
		ManagedFields []struct {
			Manager, APIVersion, Subresource string
			FieldsV1                         map[string]json.RawMessage
		}
	}
}

// Report plans the upgrade of what a cluster was given. If part of it cannot be listed, there is an error as well.
func Report(ctx context.Context, client *cluster.Client, route upgrade.Route) (*finding.Upgrade, error) {
	survey, err := Read(ctx, client, route.From)
	if err != nil {
		return nil, err
	}
	return survey.report(ctx, route)
}

func (s *Survey) report(ctx context.Context, route upgrade.Route) (*finding.Upgrade, error) {
	plan, err := route.Plan(ctx, s.Inputs)
	if err != nil {
		return nil, err
	}
	if len(s.Unlisted) > 0 {
		plan.Report.Unlisted, plan.Report.Ready = s.Unlisted, false
		err = errors.New("part of the cluster could not be listed, so the report is incomplete")
	}
	return plan.Report, err
}

// Read lists the deployed Helm releases and the objects of every built-in kind. Only a cancelled context is an error.
func Read(ctx context.Context, client *cluster.Client, release finding.Release) (*Survey, error) {
	s := &Survey{client: client, inHelm: map[[4]string]bool{}}
	s.helmReleases(ctx)
	for _, versions := range listable(release) {
		// A cluster may have switched any one version off.
		for _, api := range versions {
			err := list(ctx, client, collection(api), nil, func(o object) { s.add(api, o) })
			if cluster.IsStatus(err, http.StatusNotFound) {
				continue
			}
			if err != nil {
				s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", api.Plural, err))
			}
			break
		}
	}
	return s, ctx.Err()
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

func collection(api *catalog.API) string {
	if api.APIVersion == "v1" {
		return "/api/v1/" + api.Plural
	}
	return "/apis/" + api.APIVersion + "/" + api.Plural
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

// add records each API version in which someone wrote the object, with the best evidence for it.
func (s *Survey) add(api *catalog.API, o object) {
	meta := o.Metadata
	name := "cluster:" + path.Join(meta.Namespace, api.Plural, meta.Name)
	var applied struct{ APIVersion, Kind string }
	var seen []string
	// Controllers copy their owners' annotations.
	text := []byte(meta.Annotations[lastApplied])
	if json.Unmarshal(text, &applied) == nil && applied.Kind == api.Kind {
		s.record(check.Bytes(name, text), "its last-applied annotation")
		seen = append(seen, applied.APIVersion)
	}
	for _, entry := range meta.ManagedFields {
		_, status := entry.FieldsV1["f:status"]
		switch {
		case isControlPlane(entry.Manager), entry.Subresource != "", status && len(entry.FieldsV1) == 1:
		case slices.Contains(seen, entry.APIVersion), catalog.Embedded().API(entry.APIVersion, api.Kind) == nil:
		case entry.Manager == "kubectl-client-side-apply" && applied.Kind == api.Kind: // The annotation is newer.
		case s.inHelm[[4]string{entry.APIVersion, api.Kind, meta.Namespace, meta.Name}]:
			seen = append(seen, entry.APIVersion)
		default:
			seen = append(seen, entry.APIVersion)
			s.stub(name+"@"+entry.APIVersion, entry.APIVersion, api.Kind, o,
				fmt.Sprintf("the managedFields entry of %q", entry.Manager))
		}
	}
	known := catalog.Embedded()
	if len(seen) == 0 && !api.Present().Has(known.All.Newest()) && len(known.Successors(api)) == 0 {
		s.stub(name, api.APIVersion, api.Kind, o, "the cluster stores it, and its kind has no later version")
	}
}

// isControlPlane picks the writers that move to new versions by themselves.
func isControlPlane(manager string) bool {
	components := []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet"}
	return slices.Contains(components, manager) ||
		strings.HasPrefix(manager, "api-priority-and-fairness-")
}

// stub stands for an object of which only the type is known as it was written.
func (s *Survey) stub(name, apiVersion, kind string, o object, evidence string) {
	text := fmt.Appendf(nil, `{"apiVersion": %s, "kind": %s, "metadata": {"name": %s, "namespace": %s}}`,
		quoted(apiVersion), quoted(kind), quoted(o.Metadata.Name), quoted(o.Metadata.Namespace))
	input := check.Bytes(name, text)
	input.Patch = true
	s.record(input, evidence)
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // Every string can be encoded.
	return data
}

func (s *Survey) record(input check.Input, evidence string) {
	s.Inputs = append(s.Inputs, upgrade.Input{
		Input: input, Evidence: evidence,
		Frozen: "it is in a cluster; change the manifest, chart or program that wrote it, and deploy that",
	})
}
