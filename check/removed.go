package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// lossOf says what deleting an object destroys, or "" if it holds no data.
func lossOf(apiVersion, kind string) string {
	group, _, _ := strings.Cut(apiVersion, "/")
	switch group + " " + kind {
	case "v1 Namespace":
		return "deletes every object in it"
	case "v1 PersistentVolumeClaim":
		return "deletes its data, unless its volume's reclaim policy is Retain"
	case "v1 PersistentVolume":
		return "can delete its data, unless its reclaim policy is Retain"
	case "apiextensions.k8s.io CustomResourceDefinition":
		return "deletes every resource of its kind"
	}
	return ""
}

// isKept reports whether an object tells Helm, Flux or Argo CD not to prune it.
func isKept(root *tree.Node) bool {
	keeps := func(n tree.Node) bool {
		return (n.Key == "helm.sh/resource-policy" && n.Text == "keep") ||
			(n.Key == "kustomize.toolkit.fluxcd.io/prune" && n.Text == "disabled") ||
			(n.Key == "argocd.argoproj.io/sync-options" && strings.Contains(n.Text, "Prune=false"))
	}
	metadata := root.Get("metadata")
	return slices.ContainsFunc(metadata.Get("annotations").Entries(), keeps) ||
		slices.ContainsFunc(metadata.Get("labels").Entries(), keeps)
}

// reportDeployed says what could not be read of the other side, and which of its objects that hold data are gone.
func (r *run) reportDeployed(d *deployed, file int) {
	for i := range d.unread {
		o := &d.unread[i]
		o.file = file
		for k := range o.findings {
			f := &o.findings[k]
			f.Severity, f.Message, f.Gist = finding.Warning, "what is deployed was not compared: "+f.Gist, ""
			f.Help = "The fault is on the side of --against. Its objects count as new."
		}
		r.keepFindings(untraced(o))
	}
	if r.unreadInput {
		return // Any of them may be in what could not be read.
	}
	said := map[finding.Object]bool{}
	for _, p := range d.all {
		loss := lossOf(p.object.APIVersion, p.object.Kind)
		if p.claimed || p.kept || loss == "" || said[p.object] {
			continue
		}
		said[p.object] = true
		o := &outcome{input: p.input, file: file, object: p.object}
		if rendered := p.input.Rendered; rendered != nil {
			o.object.Index, o.object.Line = rendered.Index, max(rendered.Line, 1)
		}
		message := fmt.Sprintf("%s %s is deployed, and is gone from the input", p.object.Kind, p.object.Name)
		if len(d.byIdentity[p.identity]) > 1 && p.input.Rendered != nil {
			message = fmt.Sprintf("%s %s is deployed, and is gone from %s", p.object.Kind, p.object.Name, p.within)
		}
		r.report(o, rule.ObjectRemoved, o.object.Line, 1, message).Help = "A tool that prunes will delete it, which " + loss + "."
		r.keepFindings(untraced(o))
	}
}

// untraced keeps a finding about the other side from being traced through files that have changed since.
func untraced(o *outcome) *outcome {
	o.input = &Input{Name: o.input.Name}
	return o
}
