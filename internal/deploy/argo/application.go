package argo

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/helm"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func renderApplication(ctx context.Context, j *deployer.Job) (renderings []*object.Rendering) {
	namespace := j.Spec("destination", "namespace")
	all := sourcesOf(j)
	for i, s := range all {
		r := &object.Rendering{Namespace: namespace.Str(), Environment: destinationOf(j), Apply: applyOf(j.Object)}
		if len(all) > 1 {
			r.Name = cmp.Or(s.Get("name"), s.Get("chart"), s.Get("path"), &tree.Node{Text: strconv.Itoa(i)}).Text
		}
		r.Output = s.render(ctx, r)
		r.Objects = slices.DeleteFunc(slices.Clone(r.Objects), isNeverSynced)
		if i == 0 {
			r.Output = r.Plus(j.NamespaceFault(namespace))
		}
		renderings = append(renderings, r)
	}
	return renderings
}

// isNeverSynced picks the hooks that have no phase in a sync, such as Helm's tests.
func isNeverSynced(o *object.Object) bool {
	if !bytes.Contains(o.Text(), []byte("/hook")) {
		return false
	}
	annotations := o.Root().At("metadata", "annotations")
	words := func(n *tree.Node) []string { return strings.Split(strings.ReplaceAll(n.Str(), " ", ""), ",") }
	if own := annotations.Get("argocd.argoproj.io/hook"); own != nil {
		return slices.Equal(words(own), []string{"Skip"})
	}
	hasPhase := func(hook string) bool {
		return !strings.HasPrefix(hook, "test") && !strings.HasSuffix(hook, "-rollback")
	}
	hooks := annotations.Get("helm.sh/hook")
	return hooks != nil && !slices.ContainsFunc(words(hooks), hasPhase)
}

// destinationOf is nil for the cluster in which Argo CD itself runs.
func destinationOf(j *deployer.Job) *object.Environment {
	name, server := j.Spec("destination", "name").Str(), j.Spec("destination", "server").Str()
	if name == localName || name == "" && (server == "" || strings.HasPrefix(server, localServer)) {
		return nil
	}
	for _, c := range clustersOf(j) {
		if name == c.name || name == "" && server == c.server {
			name, server = c.name, c.server
		}
	}
	if address, err := url.Parse(server); name == "" && err == nil {
		name = address.Host
	}
	return &object.Environment{Name: cmp.Or(name, server), IsCluster: true, Server: server}
}

func applyOf(app *object.Object) object.Apply {
	options := app.Spec("syncPolicy", "syncOptions").Strings()
	apply := object.Apply{
		Tool: object.ArgoCD, Way: object.ClientSide,
		Replace: slices.Contains(options, "Replace=true"), NeverPrunes: slices.Contains(options, "Prune=false"),
	}
	if slices.Contains(options, "ServerSideApply=true") {
		apply.Way = object.ServerSide
	}
	if slices.Contains(options, "RespectIgnoreDifferences=true") {
		apply.KeptFields = func(o finding.Ref) []finding.Path { return ignoredFields(app, o) }
	}
	return apply
}

// ignoredFields lists the fields of an object that an Application's ignoreDifferences names. Of a jq expression it takes
// the plain keys at its start, which may be more than the expression selects.
func ignoredFields(app *object.Object, o finding.Ref) (paths []finding.Path) {
	objectGroup := (&object.Object{Ref: o}).Group()
	for _, entry := range app.Spec("ignoreDifferences").List() {
		fits := func(key, value string, isOptional bool) bool {
			pattern := entry.Get(key).Str()
			isMatch, _ := path.Match(pattern, value)
			return isMatch || pattern == "" && isOptional
		}
		if !fits("group", objectGroup, false) || !fits("kind", o.Kind, false) || !fits("name", o.Name, true) ||
			o.Namespace != "" && !fits("namespace", o.Namespace, true) {
			continue
		}
		for _, pointer := range entry.Get("jsonPointers").Strings() {
			paths = append(paths, pathOfPointer(pointer))
		}
		for _, expression := range entry.Get("jqPathExpressions").Strings() {
			keys := expression[:strings.IndexAny(expression+" ", ` []|?"(`)]
			paths = append(paths, pathOfPointer(strings.ReplaceAll(strings.TrimSuffix(keys, "."), ".", "/")))
		}
	}
	return paths
}

func pathOfPointer(pointer string) (steps finding.Path) {
	for _, step := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil {
			steps = append(steps, fieldpath.Index(index))
		} else {
			steps = append(steps, fieldpath.Key(strings.NewReplacer("~1", "/", "~0", "~").Replace(step)))
		}
	}
	return steps
}

// render fills in what a rendering knows of its directory and its files, and returns its output.
func (s *source) render(ctx context.Context, r *object.Rendering) object.Output {
	if chart, ok := s.remoteChart(); ok {
		r.Deployer = helmRelease
		request, problems := s.release(ctx, "", "")
		if len(problems.Failures) > 0 {
			return problems
		}
		return s.job.RenderRemoteChart(ctx, chart, s.at(cmp.Or(s.Get("chart"), s.Get("targetRevision"))), request).Plus(problems)
	}
	name := s.Get("path")
	if name == nil && s.Get("ref") != nil || s.Get("repoURL") == nil { // It only lends its files, or is a fragment.
		return object.Output{}
	}
	root, failure := s.job.Locate(ctx, s.address(), name.Str(), s.at(name))
	if failure != nil {
		return failure.Output()
	}
	r.Dir = s.job.Files().Path(files.Under(root, name.Str()))
	if !s.job.Files().IsDir(r.Dir) {
		return object.Failed(s.at(name), fmt.Errorf("%s is a file, and Argo CD needs a directory", name.Str())).Output()
	}
	overrides := s.applyOverrides(r.Dir)
	if len(overrides.Failures) > 0 {
		return overrides
	}
	return s.renderDirectory(ctx, r, root).Plus(overrides)
}

const helmRelease = "Helm release"

func (s *source) renderDirectory(ctx context.Context, r *object.Rendering, root string) object.Output {
	tools := s.namedTools()
	if len(tools) > 1 {
		err := fmt.Errorf("the source has settings for both %s and %s, and Argo CD takes only one", tools[0], tools[1])
		return object.Failed(s.at(s.Get(tools[1])), err).Output()
	}
	fs := s.job.Files()
	hasKustomization, hasChart := kustomize.Find(fs.FS, r.Dir) != "", fs.IsFile(filepath.Join(r.Dir, helm.ChartFile))
	tool := strings.Join(tools, "")
	switch {
	case tool == "plugin":
		s.job.Claimed = append(s.job.Claimed, r.Dir)
		return object.CannotKnow(s.at(s.Get(tool)), "it is rendered by a plugin").Output()
	case tool == "kustomize" && !hasKustomization, tool == "helm" && !hasChart:
		main := map[string]string{"kustomize": "kustomization.yaml", "helm": helm.ChartFile}[tool]
		return object.Failed(s.at(s.Get(tool)), fmt.Errorf("the source has settings for %s, and %s has no %s", tool, fs.Name(r.Dir), main)).Output()
	case tool == "kustomize" || tool == "" && hasKustomization:
		return s.build(ctx, r.Dir)
	case tool == "helm" || tool == "" && hasChart:
		r.Deployer = helmRelease
		request, problems := s.release(ctx, root, r.Dir)
		if len(problems.Failures) > 0 {
			return problems.Plus(object.Output{Read: []string{filepath.Join(r.Dir, helm.ChartFile)}})
		}
		return s.job.RenderChart(ctx, request).Plus(problems)
	}
	return s.readDirectory(r)
}
