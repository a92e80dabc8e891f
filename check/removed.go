package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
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

// isNeverPruned reports whether the tool that deployed an object leaves it in the cluster when it is gone from the input.
// Where the tool is not known, the annotation of any tool counts.
func isNeverPruned(i object.Instance) bool {
	keeps := func(n tree.Node) bool {
		var tool object.Tool
		switch {
		case n.Key == "helm.sh/resource-policy" && n.Text == "keep", n.Key == "helm.sh/hook":
			tool = object.Helm
		case (n.Key == "kustomize.toolkit.fluxcd.io/prune" || n.Key == "kustomize.toolkit.fluxcd.io/reconcile") && n.Text == "disabled":
			tool = object.Flux
		case n.Key == "argocd.argoproj.io/sync-options" && strings.Contains(n.Text, "Prune=false"):
			tool = object.ArgoCD
		default:
			return false
		}
		return i.In.Apply.Tool == object.AnyTool || i.In.Apply.Tool == tool
	}
	metadata := i.Root().Get("metadata")
	isInstalledOnce := i.In.Apply.Tool == object.Helm && i.Kind == crdKind && !strings.Contains(i.Source, "templates")
	return i.In.Apply.NeverPrunes || isInstalledOnce ||
		slices.ContainsFunc(metadata.Get("annotations").Entries(), keeps) || slices.ContainsFunc(metadata.Get("labels").Entries(), keeps)
}

// reportDeployed says what could not be read of the other side, and which of its objects that hold data are gone.
// The findings come after those of some sources.
func (r *run) reportDeployed(order int) {
	before := r.live.Deployed
	if before == nil {
		return
	}
	add := func(f finding.Finding, isAboutOtherSide bool) {
		if r.isKept(&f) {
			r.keep(placed{order: order, finding: &f, isAboutOtherSide: isAboutOtherSide}, nil)
		}
	}
	for _, in := range before.Renderings {
		for _, f := range r.uncompared(before, in) {
			f.Severity, f.Message, f.Gist = finding.Warning, "what is deployed was not compared: "+f.Gist, ""
			f.Help, f.Snippet = "The fault is on the side of --against. Its objects count as new.", finding.Snippet{}
			add(f, true)
		}
	}
	gaps := sync.OnceValue(r.deployment.Gaps)
	for _, old := range r.pairs.Removed {
		loss := lossOf(old.APIVersion, old.Kind)
		isAskedAbout := before.Reports(old.In, old.Home.Path) && !namesKind(r.options.Skip, old.APIVersion, old.Kind)
		if loss == "" || !isAskedAbout || isNeverPruned(old) || gaps().MayHide(old) || r.isStillInCluster(old) {
			continue
		}
		f := r.findingAt(&source{environments: []string{old.In.Environment.Name}}, old.Home, rule.ObjectRemoved, old.Releases)
		from := "the input"
		if old.IsRendered() && slices.ContainsFunc(r.pairs.After, func(i object.Instance) bool { return i.Ref == old.Ref }) {
			from = old.In.Name
		}
		f.Ref, f.Message = old.Ref, fmt.Sprintf("%s is deployed, and is gone from %s", old.Label(), from)
		f.Help = "A tool that prunes will delete it, which " + loss + "."
		add(f, false)
	}
}

// isStillInCluster reports whether another rendering of the same cluster has an object that one rendering has lost.
func (r *run) isStillInCluster(old object.Instance) bool {
	return old.In.Environment.IsCluster && slices.ContainsFunc(r.pairs.After, func(i object.Instance) bool {
		return i.Ref == old.Ref && i.In.Environment.Name == old.In.Environment.Name
	})
}

// uncompared lists the failures of a rendering of the other side, and its documents that do not parse.
func (r *run) uncompared(before *object.Deployment, in *object.Rendering) (all []finding.Finding) {
	s := &source{Role: in.Role, environments: []string{in.Environment.Name}}
	for _, failure := range in.Failures {
		if in.Scope != object.ReportNone && (failure.Cause == object.Broken || failure.Cause == object.Limit) {
			f := r.findingAt(s, failure.Place, rule.RenderFailed, failure.Releases)
			f.Gist = failure.Err.Error()
			all = append(all, f)
		}
	}
	for _, s.file = range in.Files {
		s.prepareQuestions()
		for _, o := range s.file.Objects() {
			if o.IsForServer(object.Role{}) || in.Role.Patch || !before.Reports(in, s.file.Path) {
				continue
			}
			if e := o.Entry(); (e.Class == manifest.Malformed || e.Class == manifest.Template) && !s.isForeign() {
				unread := outcome{source: s, of: o, object: finding.Object{File: s.file.Name}}
				r.notAnObject(&unread, e, &snippets{secret: true})
				all = append(all, unread.findings...)
			}
		}
	}
	return all
}
