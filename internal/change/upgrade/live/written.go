package live

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/change/upgrade"
	"github.com/kubelore/kubelore/internal/cluster"
	deployed "github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
)

// add records each API version in which someone wrote the object, with the best evidence for it.
func (s *Survey) add(ctx context.Context, r resource, text []byte) {
	var o object
	if err := json.Unmarshal(text, &o); err != nil {
		s.Unlisted = append(s.Unlisted, fmt.Sprintf("one of the %s: %v", r.plural, err))
		return
	}
	meta := o.Metadata
	s.noteRelease(o)
	name := "cluster:" + path.Join(meta.Namespace, r.plural, meta.Name)
	var applied struct{ APIVersion, Kind string }
	var seen []string
	// Controllers copy their owners' annotations.
	annotation := []byte(meta.Annotations[lastApplied])
	if json.Unmarshal(annotation, &applied) == nil && applied.Kind == r.kind {
		s.record(Written{Name: name, Text: annotation}, "its last-applied annotation")
		seen = append(seen, applied.APIVersion)
	}
	api := catalog.Embedded().API(r.apiVersion, r.kind)
	writers := slices.DeleteFunc(meta.ManagedFields, func(w writer) bool {
		_, status := w.FieldsV1["f:status"]
		return isControlPlane(w.Manager) || w.Subresource != "" || (status && len(w.FieldsV1) == 1) ||
			(api != nil && catalog.Embedded().API(w.APIVersion, r.kind) == nil) ||
			(w.Manager == "kubectl-client-side-apply" && applied.Kind == r.kind) // The annotation is newer.
	})
	for _, w := range writers {
		if slices.Contains(seen, w.APIVersion) || s.isInHelm(w, r.kind, o) {
			continue
		}
		seen = append(seen, w.APIVersion)
		written := resource{w.APIVersion, r.kind, r.plural}
		input, isWhole := s.content(ctx, written, o, text, written == r, writers)
		if api != nil || isWhole { // Of a custom resource, only the content can matter.
			input.Name = name + "@" + w.APIVersion
			s.record(input, fmt.Sprintf("the managedFields entry of %q", w.Manager))
		}
	}
	known := catalog.Embedded()
	if api != nil && len(seen) == 0 && s.inHelm[[3]string{r.kind, meta.Namespace, meta.Name}] == "" &&
		!api.Present().Has(known.All.Newest()) && len(known.Successors(api)) == 0 {
		input := stub(r, o)
		input.Name = name
		s.record(input, "the cluster stores it, and its kind has no later version")
	}
}

// content is the fields that were written in one API version, or a stub if that is only metadata or cannot be read.
func (s *Survey) content(
	ctx context.Context, r resource, o object, text []byte, isInVersion bool, writers []writer,
) (input Written, isWhole bool) {
	fields := fieldSet{}
	for _, w := range writers {
		if w.APIVersion == r.apiVersion && w.Manager != "kubeadm" { // Which rewrites its configuration as it upgrades.
			fields.add(w.FieldsV1)
		}
	}
	if !fields.ownsContent() {
		return stub(r, o), false
	}
	var err error
	if !isInVersion {
		text, err = s.client.Get(ctx, r.path(o.Metadata.Namespace, o.Metadata.Name))
	}
	var stored map[string]any
	if err != nil || utiljson.Unmarshal(text, &stored) != nil {
		if !cluster.IsStatus(err, http.StatusNotFound) { // That version is gone, which the stub shows.
			s.Unseen = append(s.Unseen, finding.Unseen{
				File: "cluster:" + path.Join(o.Metadata.Namespace, r.plural, o.Metadata.Name), What: "object", Name: o.Metadata.Name,
				Reason: fmt.Sprintf("it was written as %s, and could not be read so: %v", r.apiVersion, err),
			})
		}
		return stub(r, o), false
	}
	delete(fields, "f:status")
	if r.apiVersion == "v1" && r.kind == "Pod" {
		forgetLabelKeys(stored["spec"])
	}
	owned, _ := fields.of(stored).(map[string]any)
	metadata, _ := owned["metadata"].(map[string]any)
	delete(owned, "metadata")
	if len(owned) == 0 {
		return stub(r, o), false
	} else if metadata == nil {
		metadata = map[string]any{}
	}
	metadata["name"], metadata["namespace"] = o.Metadata.Name, o.Metadata.Namespace
	owned["apiVersion"], owned["kind"], owned["metadata"] = r.apiVersion, r.kind, metadata
	data, _ := json.Marshal(owned)                                          // It was decoded from JSON.
	return Written{Text: data, Role: deployed.Role{Unfinished: true}}, true // The control plane may own the rest.
}

// forgetLabelKeys removes the label keys that a server has merged into a Pod's selectors. It refuses them beside the result.
func forgetLabelKeys(value any) {
	switch value := value.(type) {
	case map[string]any:
		delete(value, "matchLabelKeys")
		delete(value, "mismatchLabelKeys")
		for _, entry := range value {
			forgetLabelKeys(entry)
		}
	case []any:
		for _, item := range value {
			forgetLabelKeys(item)
		}
	}
}

// isControlPlane picks the writers that move to new versions by themselves.
func isControlPlane(manager string) bool {
	components := []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet"}
	return slices.Contains(components, manager) ||
		strings.HasPrefix(manager, "api-priority-and-fairness-")
}

// stub stands for an object of which only the type is known as it was written.
func stub(r resource, o object) Written {
	return Written{Role: deployed.Role{Patch: true}, Text: fmt.Appendf(nil, `{"apiVersion": %s, "kind": %s, "metadata": {"name": %s, "namespace": %s}}`,
		quoted(r.apiVersion), quoted(r.kind), quoted(o.Metadata.Name), quoted(o.Metadata.Namespace))}
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text) // Every string can be encoded.
	return data
}

func (s *Survey) record(w Written, evidence string) {
	w.Evidence = evidence
	s.Found = append(s.Found, w)
}

// Written is a text that a cluster is known to have been given.
type Written struct {
	Name     string
	Text     []byte
	Role     deployed.Role
	Evidence string
}

func (s *Survey) input() upgrade.Input {
	in := upgrade.Input{Evidence: map[string]string{}, Unseen: s.Unseen, WhyFrozen: func(file *deployed.File, _ *deployed.Object) string {
		if strings.HasPrefix(file.Name, helmPrefix) {
			return "it is in a Helm release; change the chart, and upgrade the release while the cluster still serves the old form"
		}
		return "it is in a cluster; change the manifest, chart or program that wrote it, and deploy that"
	}}
	renderings := make([]*deployed.Rendering, len(s.Found))
	for i, w := range s.Found {
		renderings[i] = &deployed.Rendering{Name: w.Name, Files: []*deployed.File{deployed.NewFile(w.Name, w.Text)}, Role: w.Role}
		in.Evidence[w.Name] = w.Evidence
	}
	in.Deployment = deployed.NewDeployment(renderings)
	return in
}
