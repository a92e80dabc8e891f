package live

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"

	"github.com/kubelore/kubelore/internal/cluster"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

const policies = "admissionregistration.k8s.io/v1"

// readSettings reads what sets admission up for some namespaces: they themselves, and the policies with their parameters.
func (r *reader) readSettings(ctx context.Context, namespaces []string) error {
	var wanted []reference
	for _, name := range namespaces {
		wanted = append(wanted, reference{"v1", "Namespace", name, name})
	}
	all, err := r.list(ctx, reference{apiVersion: policies, kind: "ValidatingAdmissionPolicy"})
	if err != nil {
		return err
	}
	bindings, err := r.list(ctx, reference{apiVersion: policies, kind: "ValidatingAdmissionPolicyBinding"})
	if err != nil {
		return err
	}
	for _, binding := range bindings {
		spec := binding.Root.Get("spec")
		i := slices.IndexFunc(all, func(policy manifest.Entry) bool { return policy.Name == spec.Get("policyName").Str() })
		if i >= 0 {
			wanted = append(wanted, paramsOf(all[i].Root.At("spec", "paramKind"), spec.Get("paramRef"), namespaces)...)
		}
	}
	seen := map[reference]bool{}
	var named []reference
	for _, ref := range wanted {
		switch {
		case seen[ref] || err != nil:
		case ref.name == "":
			_, err = r.list(ctx, ref)
		case ref.isSafe():
			named = append(named, ref)
		}
		seen[ref] = true
	}
	if err != nil {
		return err
	}
	found, err := r.getAll(ctx, named)
	for _, a := range found {
		if a.refusal != nil {
			r.forbidden(a.refusal)
		} else if a.file != nil {
			r.settings = append(r.settings, a.file)
		}
	}
	return err
}

// paramsOf gives references without a name for parameters that are selected by their labels.
func paramsOf(kind, ref *tree.Node, namespaces []string) (refs []reference) {
	if kind == nil || ref == nil {
		return nil
	}
	if namespace := ref.Get("namespace").Str(); namespace != "" {
		namespaces = []string{namespace}
	}
	for _, namespace := range namespaces {
		refs = append(refs, reference{kind.Get("apiVersion").Str(), kind.Get("kind").Str(), namespace, ref.Get("name").Str()})
	}
	return refs
}

// list adds all the objects of a kind to the settings: those in the reference's namespace, if the kind has any.
func (r *reader) list(ctx context.Context, ref reference) (entries []manifest.Entry, err error) {
	if !(reference{ref.apiVersion, ref.kind, cmp.Or(ref.namespace, "any"), "any"}).isSafe() {
		return nil, nil
	}
	at, err := r.collection(ctx, ref, "list")
	if err != nil || at == "" || r.listed[at] {
		return nil, err
	}
	r.listed[at] = true
	err = r.client.List(ctx, at, nil, func(page []byte) error {
		r.settings, entries = append(r.settings, object.NewFile(Name, page)), append(entries, manifest.ReadAll(page)...)
		return nil
	})
	if cluster.IsStatus(err, http.StatusForbidden) {
		r.forbidden(fmt.Errorf("the cluster does not let you list %s", path.Base(at)))
		return nil, nil
	}
	return entries, err
}

// forbidden notes the first thing that may not be read.
func (r *reader) forbidden(err error) {
	if r.notes == nil {
		r.notes = []string{"admission is judged only as far as it could be read: " + err.Error()}
	}
}
