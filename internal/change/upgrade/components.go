package upgrade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/internal/schema/since"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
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
	worthReading := map[string]bool{}
	for _, skip := range result.Skipped {
		worthReading[skip.File] = true
	}
	for _, o := range result.Objects {
		worthReading[o.File] = worthReading[o.File] || o.Kind == "ConfigMap"
	}
	var faults []check.Input
	for i := range p.inputs {
		in := &p.inputs[i]
		if !worthReading[in.Name] || in.data == nil {
			continue
		}
		for _, e := range manifest.ReadAll(in.data) {
			switch {
			case e.Class != manifest.Object:
			case e.APIVersion == "v1" && e.Kind == "ConfigMap":
				faults = append(faults, p.route.inConfigMap(in, &e, result)...)
			case configuresComponent(e.Root) && in.Rendered == nil:
				faults = append(faults, p.route.inFile(in, &e, result)...)
			}
		}
	}
	if len(faults) == 0 {
		return nil
	}
	reviewed, err := p.route.Checker.Check(ctx, faults...) // So that ignores and severities hold for these too.
	if err != nil {
		return err
	}
	result.Findings = append(result.Findings, reviewed.Findings...)
	for _, f := range reviewed.Findings {
		i := slices.IndexFunc(result.Objects, func(o finding.Object) bool {
			isPlace := f.Source != "" || (o.File == f.File && o.Index == f.Index) // A rendering's finding may lie in another file.
			return isPlace && o.Kind == f.Kind && o.Name == f.Name && o.Status == finding.Valid
		})
		if i >= 0 && f.Severity == finding.Error {
			result.Objects[i].Status = finding.Invalid
			result.Summary.Valid, result.Summary.Invalid = result.Summary.Valid-1, result.Summary.Invalid+1
		}
	}
	return nil
}

// inFile makes an object of a document that the check skipped.
func (r Route) inFile(in *Input, e *manifest.Entry, result *finding.Result) (faults []check.Input) {
	skip := slices.IndexFunc(result.Skipped, func(s finding.Skip) bool { return s.File == in.Name && s.Line == e.Line() && s.Kind == "" })
	if skip < 0 {
		return nil
	}
	read := catalog.Embedded().All
	o := finding.Object{File: in.Name, Line: e.Line(), APIVersion: e.APIVersion, Kind: e.Kind, Status: finding.Valid, Accepted: &read, Supported: &read}
	for _, other := range result.Objects {
		if other.File == in.Name {
			o.Index++
		}
	}
	for _, u := range r.unreadableIn(e.Root) {
		read &^= catalog.From(u.from)
		faults = append(faults, r.fault(in, o, u, u.node.PathFrom(e.Root), int(u.node.Line))...)
	}
	result.Objects, result.Skipped = append(result.Objects, o), slices.Delete(result.Skipped, skip, skip+1)
	result.Summary.Objects, result.Summary.Valid, result.Summary.Skipped = result.Summary.Objects+1, result.Summary.Valid+1, result.Summary.Skipped-1
	return faults
}

func (r Route) inConfigMap(in *Input, e *manifest.Entry, result *finding.Result) (faults []check.Input) {
	for _, entry := range e.Root.Get("data").Entries() {
		if !strings.Contains(entry.Text, "apiVersion") {
			continue
		}
		i := slices.IndexFunc(result.Objects, func(o finding.Object) bool {
			return o.File == in.Name && o.Kind == e.Kind && o.Namespace == e.Namespace && o.Name == e.Name
		})
		for _, inner := range manifest.ReadAll([]byte(entry.Str())) {
			if i < 0 || inner.Class != manifest.Object || !configuresComponent(inner.Root) {
				continue
			}
			for _, u := range r.unreadableIn(inner.Root) {
				line := int(entry.Line)
				if entry.Style&tree.Block != 0 {
					line += int(u.node.Line)
				}
				faults = append(faults, r.fault(in, result.Objects[i], u, fieldpath.Path{fieldpath.Key("data"), fieldpath.Key(entry.Key)}, line)...)
			}
		}
	}
	return faults
}

// fault is an input that is only a finding, or none if that lies beyond the route.
func (r Route) fault(in *Input, o finding.Object, u unreadable, path fieldpath.Path, line int) []check.Input {
	if u.from > r.To {
		return nil
	}
	rendering := &check.Rendering{Releases: catalog.From(u.from), Index: o.Index, Finding: &finding.Finding{
		Rule: "api-removed", Cause: finding.APIGone, Message: u.message, Help: u.help, Line: line, Path: path.Plain(), Field: path.String(),
		APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name,
	}}
	if in.Rendered != nil {
		rendering.Trace = in.Rendered.Trace
	}
	return []check.Input{{Name: in.Name, Rendered: rendering}}
}
