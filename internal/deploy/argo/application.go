// Package argo reads Argo CD's objects as it does: how each source of an Application is rendered,
// and which Applications an ApplicationSet makes.
package argo

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/input/helm"
	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// IsApplication reports whether an object is Argo CD's Application.
func IsApplication(o *rendered.Object) bool { return is(o, "Application") }

// IsApplicationSet reports whether an object is an ApplicationSet.
func IsApplicationSet(o *rendered.Object) bool { return is(o, "ApplicationSet") }

func is(o *rendered.Object, kind string) bool {
	return o.Kind == kind && strings.HasPrefix(o.APIVersion, "argoproj.io/")
}

// Source is one source of an Application.
type Source struct {
	App *rendered.Object
	*tree.Node
}

// Sources lists all of an Application's, also those that only lend their files to another.
func Sources(app *rendered.Object) []Source {
	var sources []Source
	items := app.Spec("sources").List()
	for i := range items {
		sources = append(sources, Source{app, &items[i]})
	}
	if only := app.Spec("source"); len(sources) == 0 && only.Is(tree.Map) {
		sources = append(sources, Source{app, only})
	}
	return sources
}

// URL is that of the source's repository.
func (s Source) URL() string { return s.Get("repoURL").Str() }

// Remote is the chart that the source names in a repository of charts, if it does.
func (s Source) Remote() (remote helm.Remote, ok bool) {
	remote = helm.Remote{Repository: s.URL(), Name: s.Get("chart").Str(), Version: rendered.TextOf(s.Get("targetRevision"))}
	if remote.Name != "" && !strings.Contains(remote.Repository, "://") {
		remote.Repository = "oci://" + remote.Repository
	}
	return remote, remote.Name != ""
}

// Lender is the source that a value file like $values/prod.yaml lies in, and its path there.
func (s Source) Lender(file string) (lender Source, rest string, ok bool) {
	name, rest, _ := strings.Cut(file, "/")
	sources := Sources(s.App)
	if i := slices.IndexFunc(sources, func(other Source) bool { return "$"+other.Get("ref").Str() == name }); i >= 0 {
		return sources[i], rest, true
	}
	return Source{}, "", false
}

// Release is how the source has helm run, all but the chart and the value files, which come before these values.
func (s Source) Release() helm.Request {
	options, namespace := s.Get("helm"), cmp.Or(s.At("helm", "namespace"), s.App.Spec("destination", "namespace"))
	request := helm.Request{
		By: s.App, SkipCRDs: options.Get("skipCrds").True(), Incomplete: options.Get("fileParameters") != nil,
		Name:      helm.Parameter{Value: cmp.Or(options.Get("releaseName").Str(), s.App.Name), Of: s.App, Node: options.Get("releaseName")},
		Namespace: helm.Parameter{Value: namespace.Str(), Of: s.App, Node: namespace},
	}
	if object := options.Get("valuesObject"); object.Is(tree.Map) {
		request.Values = []helm.Values{{Of: s.App, Node: object}}
	} else if docs := s.App.Embedded(options.Get("values")); len(docs) > 0 {
		request.Values = []helm.Values{{Of: docs[0], Node: docs[0].Root()}}
	}
	for _, p := range options.Get("parameters").List() {
		value := rendered.TextOf(p.Get("value"))
		// Argo CD fills in variables of its own, such as the revision.
		request.Incomplete = request.Incomplete || strings.Contains(value, "$ARGOCD_") || strings.Contains(value, "${ARGOCD_")
		request.Set = append(request.Set, helm.Parameter{
			Key: p.Get("name").Str(), Value: helm.Literal(value), IsString: p.Get("forceString").True(), Of: s.App, Node: p.Get("value"),
		})
	}
	return request
}

// Overlay is what Argo CD writes into the source's kustomization, or nil.
func (s Source) Overlay() *kustomize.Overlay {
	n := s.Get("kustomize")
	if !n.Is(tree.Map) {
		return nil
	}
	overlay := &kustomize.Overlay{
		From: s.App, Node: n,
		Namespace: n.Get("namespace").Str(), NamePrefix: n.Get("namePrefix").Str(), NameSuffix: n.Get("nameSuffix").Str(),
		Components: n.Get("components").Strings(), Patches: kustomize.PatchesIn(n),
		Replicas:          kustomize.Decode[[]types.Replica](n.Get("replicas")),
		CommonAnnotations: kustomize.Decode[map[string]string](n.Get("commonAnnotations")),
	}
	for _, image := range n.Get("images").Strings() {
		overlay.Images = append(overlay.Images, kustomize.ParseImage(image))
	}
	if pairs := kustomize.Decode[map[string]string](n.Get("commonLabels")); len(pairs) > 0 {
		overlay.Labels = []types.Label{{
			Pairs: pairs, IncludeSelectors: !n.Get("labelWithoutSelector").True(), IncludeTemplates: n.Get("labelIncludeTemplates").True(),
		}}
	}
	return overlay
}

// Files lists, from a directory that is neither a chart nor a kustomization, those that Argo CD reads.
func (s Source) Files(dir string) (files []string, err error) {
	options := s.Get("directory")
	matches := func(key, name string) bool {
		// Its stars cross slashes, as they do here once those are gone.
		flat := strings.NewReplacer("/", "\x00")
		return doublestar.MatchUnvalidated(flat.Replace(options.Get(key).Str()), flat.Replace(name))
	}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (!options.Get("recurse").True() || entry.Name() == ".git"):
			return fs.SkipDir
		case entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(name)):
		case !matches("exclude", name) && (options.Get("include").Str() == "" || matches("include", name)):
			files = append(files, name)
		}
		return nil
	})
	return files, err
}
