package live

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// definition is as much of a cluster's CRD as tells which versions hold objects.
type definition struct {
	Metadata struct{ Name string }
	Spec     struct {
		Group    string
		Names    struct{ Kind, Plural string }
		Versions []struct {
			Name            string
			Served, Storage bool
		}
	}
	Status struct{ StoredVersions []string }
}

// OperatorReport plans the upgrade of an operator for the custom resources that a cluster was given.
func OperatorReport(ctx context.Context, client *cluster.Client, route upgrade.Route) (*finding.Upgrade, error) {
	s := newSurvey(client)
	s.helmReleases(ctx)
	var stored []upgrade.StoredVersion
	err := list(ctx, client, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", nil, func(text json.RawMessage) {
		var d definition
		if json.Unmarshal(text, &d) != nil || !slices.Contains(route.Operator.Operator.Groups, d.Spec.Group) {
			return
		}
		// Where a group is shared, the kind may be another operator's.
		if kind, _ := route.Operator.Kind(d.Spec.Group, d.Spec.Names.Kind); kind != nil {
			for _, version := range d.Status.StoredVersions {
				stored = append(stored, upgrade.StoredVersion{CRD: d.Metadata.Name, Group: kind.Group, Kind: kind.Name, Version: version})
			}
			if err := s.customResources(ctx, kind, text); err != nil {
				s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", d.Metadata.Name, err))
			}
		}
	})
	if err != nil {
		s.Unlisted = append(s.Unlisted, fmt.Sprintf("customresourcedefinitions: %v", err))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report, err := s.report(ctx, route)
	if report == nil {
		return nil, err
	}
	if err := route.WarnOfStored(report, stored); err != nil {
		return nil, err
	}
	return report, err
}

// customResources lists a kind in each version that the cluster serves, and keeps each object as it was written.
func (s *Survey) customResources(ctx context.Context, kind *lineage.Kind, crd []byte) error {
	// The items of a list do not say what they are.
	doc, err := openapi.Parse("the cluster's CRD", slices.Concat(
		[]byte(`{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": `),
		specOf(crd), []byte("}")))
	if err != nil {
		return err
	}
	served := slices.DeleteFunc(slices.Collect(doc.Kinds()), func(api *openapi.Kind) bool { return !api.Served() })
	// An object whose writer is not known is taken in a version that lasts, if there is one.
	fallback := max(0, slices.IndexFunc(served, func(api *openapi.Kind) bool {
		return kind.Serving(api.Version()).Has(kind.Series.Latest())
	}))
	for i, api := range served {
		err := list(ctx, s.client, "/apis/"+api.APIVersion()+"/"+api.Plural(), nil, func(text json.RawMessage) {
			s.addCustom(api, text, served, i == fallback, kind.Series.Operator.Groups)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func specOf(crd []byte) []byte {
	var parts struct{ Spec json.RawMessage }
	_ = json.Unmarshal(crd, &parts) // It has been decoded once.
	return parts.Spec
}

// addCustom records an object, as the server shows it in one version, if that is the version in which it was written.
func (s *Survey) addCustom(api *openapi.Kind, text []byte, served []*openapi.Kind, isFallback bool, groups []string) {
	var o object
	if json.Unmarshal(text, &o) != nil {
		return
	}
	meta := o.Metadata
	for _, owner := range meta.OwnerReferences {
		if group, _ := catalog.SplitAPIVersion(owner.APIVersion); owner.Controller && slices.Contains(groups, group) {
			return // The operator writes it, and moves to new versions by itself.
		}
	}
	name := "cluster:" + path.Join(meta.Namespace, api.Plural(), meta.Name)
	var applied struct{ APIVersion, Kind string }
	annotation := []byte(meta.Annotations[lastApplied])
	hasApplied := json.Unmarshal(annotation, &applied) == nil && applied.Kind == api.Name()
	if hasApplied && isFallback {
		s.record(Written{Name: name, Text: annotation}, "its last-applied annotation")
	}
	known, evidence := hasApplied, ""
	for _, entry := range meta.ManagedFields {
		isServed := slices.ContainsFunc(served, func(k *openapi.Kind) bool { return k.APIVersion() == entry.APIVersion })
		switch {
		case entry.Subresource != "", !entry.FieldsV1.ownsContent():
		case hasApplied && (entry.APIVersion == applied.APIVersion || entry.Manager == "kubectl-client-side-apply"):
		case s.isInHelm(entry, api.Name(), o):
			known = true
		case entry.APIVersion == api.APIVersion() && evidence == "":
			known, evidence = true, fmt.Sprintf("the managedFields entry of %q", entry.Manager)
		case isServed:
			known = true
		}
	}
	if !known && isFallback {
		evidence = "the cluster stores it"
	}
	if evidence != "" {
		s.record(Written{Name: name + "@" + api.APIVersion(), Text: asWritten(api, text, o)}, evidence)
	}
}

// asWritten leaves out what the server added: the status, most of the metadata, and the defaults.
func asWritten(api *openapi.Kind, text []byte, o object) []byte {
	root := manifest.ReadAll(text)[0].Root
	if root == nil {
		return text // The check says why it cannot be read.
	}
	out := fmt.Appendf(nil, `{"apiVersion": %s, "kind": %s, "metadata": {"name": %s, "namespace": %s}`,
		quoted(api.APIVersion()), quoted(api.Name()), quoted(o.Metadata.Name), quoted(o.Metadata.Namespace))
	for _, entry := range root.Entries() {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata", "status"}, entry.Key) {
			out = appendWritten(fmt.Appendf(out, ", %s: ", quoted(entry.Key)), &entry, api.Schema().Property(entry.Key))
		}
	}
	return append(out, '}')
}

func appendWritten(out []byte, n *tree.Node, schema *openapi.Schema) []byte {
	if schema == nil || len(n.Items) == 0 {
		return append(out, n.JSON()...)
	}
	var parts []string
	for i := range n.Items {
		item := &n.Items[i]
		switch field := schema.Property(item.Key); {
		case n.Is(tree.List):
			parts = append(parts, string(appendWritten(nil, item, schema.Items())))
		case field == nil:
			parts = append(parts, string(appendWritten(append(quoted(item.Key), ':'), item, schema.Values())))
		case schema.Requires(item.Key) || string(field.Default()) != string(item.JSON()):
			parts = append(parts, string(appendWritten(append(quoted(item.Key), ':'), item, field)))
		}
	}
	if n.Is(tree.List) {
		return fmt.Appendf(out, "[%s]", strings.Join(parts, ","))
	}
	return fmt.Appendf(out, "{%s}", strings.Join(parts, ","))
}
