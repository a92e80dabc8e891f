package upgrade

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// unreadable is a part of a component's configuration that it no longer reads from some release.
type unreadable struct {
	node          *tree.Node
	from          finding.Release
	message, help string
}

// configuresComponent reports whether a document is a file of the scheduler, the kubelet, kubeadm or the API server.
func configuresComponent(root *tree.Node) bool {
	group, _ := catalog.SplitAPIVersion(root.Get("apiVersion").Str())
	isOf := func(api since.ComponentAPI) bool { return strings.HasPrefix(api.APIVersion, group+"/") }
	return root.Get("kind").Str() == "EncryptionConfig" || group == "apiserver.k8s.io" || group == "kubelet.config.k8s.io" ||
		slices.ContainsFunc(since.ComponentAPIs, isOf)
}

// unreadableIn looks at all depths, since an AdmissionConfiguration holds those of its plugins.
func (r Route) unreadableIn(n *tree.Node) (found []unreadable) {
	version, kind := n.Get("apiVersion"), n.Get("kind").Str()
	for _, api := range since.ComponentAPIs {
		if api.APIVersion == version.Str() && kind != "" && (api.Kind == "" || api.Kind == kind) {
			return []unreadable{{
				version, api.Removed, fmt.Sprintf("%s %s was removed in %s; use %s", api.APIVersion, kind, api.Removed, api.Instead),
				fmt.Sprintf("It configures %s, which does not start with it. Some fields differ between the versions.", api.Reader),
			}}
		}
	}
	if n.Key == "kms" && n.Is(tree.Map) && version.Str() != "v2" && !r.FeatureGates["KMSv1"] {
		return []unreadable{{
			n, since.KMSv1Off, fmt.Sprintf("a KMS v1 provider is switched off in %s; use apiVersion: v2", since.KMSv1Off),
			"The API server does not start with it, unless the KMSv1 feature gate is set.",
		}}
	}
	for i := range n.Items {
		found = append(found, r.unreadableIn(&n.Items[i])...)
	}
	return found
}

// addComponents adds to a check what it passes over: the configuration of components, as a file or within a ConfigMap.
func (p *Plan) addComponents(ctx context.Context, result *finding.Result) error {
	var faults []object.Fault
	for _, t := range p.texts {
		if t.isSettings || !bytes.Contains(t.data, []byte(".k8s.io/")) && !bytes.Contains(t.data, []byte("EncryptionConfig")) {
			continue
		}
		objects := []*object.Object{t.rendered}
		if t.file != nil && slices.ContainsFunc(componentWords, func(word string) bool { return bytes.Contains(t.data, []byte(word)) }) {
			objects = t.file.Objects()
		}
		for _, o := range objects {
			switch {
			case o == nil || o.Kind == "":
			case o.APIVersion == "v1" && o.Kind == "ConfigMap":
				faults = append(faults, p.route.inConfigMap(o)...)
			case t.file != nil && configuresComponent(o.Root()):
				faults = append(faults, p.route.inFile(o, result)...)
			}
		}
	}
	if len(faults) == 0 {
		return nil
	}
	reviewed, err := p.route.review(ctx, faults...)
	if err != nil {
		return err
	}
	for _, f := range reviewed {
		i := slices.IndexFunc(result.Objects, func(o finding.Object) bool {
			isPlace := f.Source != "" || o.File == f.File // A rendering's finding may lie in another file.
			return isPlace && o.Kind == f.Kind && o.Name == f.Name && o.Namespace == f.Namespace && (f.Name != "" || o.Index == f.Index)
		})
		if i >= 0 && f.Severity == finding.Error && result.Objects[i].Status == finding.Valid {
			result.Objects[i].Status = finding.Invalid
			result.Summary.Valid, result.Summary.Invalid = result.Summary.Valid-1, result.Summary.Invalid+1
		}
		result.Findings = append(result.Findings, f)
	}
	return nil
}

// componentWords have one of them in any text that configures a component.
var componentWords = []string{"config.k8s.io/", "kubeadm.k8s.io/", "apiserver.k8s.io/", "audit.k8s.io/", "EncryptionConfig"}

// inFile makes an object of a document that the check skipped.
func (r Route) inFile(o *object.Object, result *finding.Result) (faults []object.Fault) {
	skip := slices.IndexFunc(result.Skipped, func(s finding.Skip) bool { return s.File == o.Home.File && s.Line == o.Home.Line && s.Kind == "" })
	if skip < 0 {
		return nil
	}
	read := catalog.Embedded().All
	judged := finding.Object{
		File: o.Home.File, Line: o.Home.Line, APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name,
		Status: finding.Valid, Accepted: &read, Supported: &read,
	}
	for _, other := range result.Objects {
		if other.File == judged.File {
			judged.Index++
		}
	}
	for _, u := range r.unreadableIn(o.Root()) {
		read &^= catalog.From(u.from)
		place := o.At(u.node)
		place.Index = judged.Index
		faults = append(faults, r.fault(o, u, u.node.PathFrom(o.Root()), place)...)
	}
	result.Objects, result.Skipped = append(result.Objects, judged), slices.Delete(result.Skipped, skip, skip+1)
	result.Summary.Objects, result.Summary.Valid, result.Summary.Skipped = result.Summary.Objects+1, result.Summary.Valid+1, result.Summary.Skipped-1
	return faults
}

func (r Route) inConfigMap(o *object.Object) (faults []object.Fault) {
	entries := o.Root().Get("data").Entries()
	for i := range entries {
		if !strings.Contains(entries[i].Text, "apiVersion") {
			continue
		}
		for _, inner := range o.Embedded(&entries[i]) {
			if inner.Kind == "" || !configuresComponent(inner.Root()) {
				continue
			}
			for _, u := range r.unreadableIn(inner.Root()) {
				faults = append(faults, r.fault(o, u, entries[i].PathFrom(o.Root()), inner.At(u.node))...)
			}
		}
	}
	return faults
}

// fault is none if it lies beyond the route.
func (r Route) fault(o *object.Object, u unreadable, path finding.Path, place object.Place) []object.Fault {
	if u.from > r.To {
		return nil
	}
	return []object.Fault{{
		Place: place, Rule: finding.RuleAPIRemoved, Message: u.message, Help: u.help, Of: o, Path: path, Releases: catalog.From(u.from),
	}}
}
