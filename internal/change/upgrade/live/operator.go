package live

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/lineage"
	"github.com/kubelore/kubelore/internal/schema/operators"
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

// ofOperators reads the custom resources of the operators that move, and the versions in which those are stored.
func (s *Survey) ofOperators(ctx context.Context, route upgrade.Route) {
	err := list(ctx, s.client, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", nil, func(text json.RawMessage) {
		var d definition
		_ = json.Unmarshal(text, &d) // What does not decode defines no kind.
		kind := d.kindIn(route)
		if kind == nil {
			return
		}
		for _, version := range d.Status.StoredVersions {
			s.stored = append(s.stored, upgrade.StoredVersion{Kind: kind, CRD: d.Metadata.Name, Version: version})
		}
		if err := s.customResources(ctx, kind, text); err != nil {
			s.Unlisted = append(s.Unlisted, fmt.Sprintf("%s: %v", d.Metadata.Name, err))
		}
	})
	if err != nil && route.OnlyOperators { // Otherwise it has been noted with the built-in kinds.
		s.Unlisted = append(s.Unlisted, fmt.Sprintf("customresourcedefinitions: %v", err))
	}
}

// kindIn finds the CRD's kind among the operators that move, or returns nil. Several may share its group.
func (d definition) kindIn(route upgrade.Route) *lineage.Kind {
	for _, series := range route.Operators {
		if kind, _ := series.Kind(d.Spec.Group, d.Spec.Names.Kind); kind != nil { // The check reports a CRD that cannot be used.
			return kind
		}
	}
	return nil
}

// noteOperator records whose a CRD is, and reports whether that operator moves.
func (s *Survey) noteOperator(crd []byte, route upgrade.Route) bool {
	var d definition
	_ = json.Unmarshal(crd, &d) // What does not decode defines no kind.
	if kinds := operators.OfKind(d.Spec.Group, d.Spec.Names.Kind); len(kinds) > 0 {
		s.operators = append(s.operators, kinds[0].Operator)
	}
	return d.kindIn(route) != nil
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
