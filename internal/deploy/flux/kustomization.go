package flux

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// renderKustomization renders a Kustomization, or the one that a FluxInstance makes.
func renderKustomization(ctx context.Context, j *deployer.Job) []*object.Rendering {
	reference, path := deployer.ReferenceAt(j.Object, j.Spec("sourceRef")), j.Spec("path")
	if isInstance(j.Object) {
		reference, path = instanceSource(j.Object), j.Spec("sync", "path")
	}
	if reference.Name == "" { // It is a fragment, or its schema refuses it.
		return nil
	}
	// Without its source, a Kustomization is only a part of a cluster's setup, and the rest may patch in a targetNamespace.
	hasSource := sourceObject(j, reference) != nil
	r := &object.Rendering{Environment: remoteCluster(j.Object), Apply: object.Apply{
		Tool: object.Flux, Way: object.ServerSide, Force: j.Spec("force").True(), NeedsNamespace: hasSource && !j.Incomplete,
		NeverPrunes: j.Spec("prune").Is(tree.Bool) && !j.Spec("prune").True(),
	}}
	variables := variablesOf(j)
	a, failure := open(ctx, j, reference, j.Object, path)
	if failure == nil {
		r.Dir = a.files.Path(files.Under(a.root, path.Str()))
		r.Output = variables.apply(build(ctx, j, a, path))
	}
	r.Output = r.Plus(failure.Output()).Plus(variables.faults)
	return []*object.Rendering{r}
}

// remoteCluster is the environment of an object that is applied through a kubeconfig of its own, or nil.
func remoteCluster(o *object.Object) *object.Environment {
	config := o.Spec("kubeConfig")
	if name := cmp.Or(config.At("secretRef", "name"), config.At("configMapRef", "name")).Str(); name != "" {
		return &object.Environment{Name: name, IsCluster: true}
	}
	return nil
}

func build(ctx context.Context, j *deployer.Job, a *artifact, path *tree.Node) object.Output {
	dir := files.Under(a.root, path.Str())
	request := kustomize.Request{
		Files: a.files, Dir: a.files.Path(dir), Home: j.Home, FromGit: true, Rewrites: true, Absent: a.absent,
		OutsideRoot: kustomize.Allowed, Helm: kustomize.Permission{Advice: "Flux builds with helm switched off, so use a HelmRelease"},
		Overlay: overlayOf(j.Object, func(component string) bool { return a.files.Exists(filepath.Join(dir, component)) }),
	}
	others := slices.Clone(a.originals)
	for _, component := range request.Overlay.Components {
		others = append(others, filepath.Join(dir, component))
	}
	hasUnknownName := object.IsUnknown(request.Overlay.Namespace+request.Overlay.NamePrefix) && !j.HasUnknowns
	switch {
	case hasUnknownName || slices.ContainsFunc(request.Overlay.Components, object.IsUnknown):
		return object.CannotKnow(j.Home, "it has a variable whose value is not known").Output()
	case !a.files.Exists(dir):
		missing := object.Failed(j.At(path), fmt.Errorf("%s does not exist in the source's artifact", path.Str()))
		return cmp.Or(a.absent(dir, j.At(path)), missing).Output()
	case !a.files.IsDir(dir):
		return object.Failed(j.At(path), fmt.Errorf("%s is a file, and Flux needs a directory", path.Str())).Output()
	case !j.Wants(append(others, request.Dir)...):
		return object.Output{}
	case kustomize.Find(a.files.FS, dir) == "":
		var err error
		request.Resources, err = resourcesIn(a.files.FS, request.Dir, "")
		if err != nil {
			return object.Failed(j.At(path), err).Output()
		}
		if len(request.Resources)+len(request.Overlay.Components) == 0 {
			return object.Output{}
		}
	}
	return j.Build(ctx, request, others...)
}

// overlayOf is what the controller adds to the kustomization at a Kustomization's path.
func overlayOf(o *object.Object, componentExists func(string) bool) *kustomize.Overlay {
	spec := o.Spec()
	if isInstance(o) {
		return &kustomize.Overlay{From: o} // Its own patches and components are for the controllers.
	}
	overlay := &kustomize.Overlay{
		From: o, Node: spec,
		Namespace: spec.Get("targetNamespace").Str(), NamePrefix: spec.Get("namePrefix").Str(), NameSuffix: spec.Get("nameSuffix").Str(),
		Components: spec.Get("components").Strings(), Patches: kustomize.PatchesIn(spec),
		Images:            kustomize.Decode[[]types.Image](spec.Get("images")),
		ObjectLabels:      kustomize.Decode[map[string]string](spec.At("commonMetadata", "labels")),
		ObjectAnnotations: kustomize.Decode[map[string]string](spec.At("commonMetadata", "annotations")),
	}
	if spec.Get("ignoreMissingComponents").True() {
		overlay.Components = slices.DeleteFunc(overlay.Components, func(path string) bool { return !componentExists(path) })
	}
	return overlay
}

// resourcesIn lists the resources of the kustomization that Flux makes for a directory which has none: every YAML file
// at any depth, and in place of its contents each directory that has a kustomization. Each name starts with the prefix.
func resourcesIn(artifact *files.FS, dir, prefix string) ([]string, error) {
	resources := []string{}
	err := artifact.Visit(dir, func(name string, kind files.Kind) error {
		path, extension := filepath.Join(dir, name), filepath.Ext(name)
		switch isDir := artifact.IsDir(path); {
		case isDir && kustomize.Find(artifact, path) != "":
			resources = append(resources, prefix+name)
			return fs.SkipDir
		case isDir && kind == files.Link && prefix == "": // It stands for a copy.
			below, err := resourcesIn(artifact, artifact.Path(path), name+"/")
			resources = append(resources, below...)
			return err
		case !isDir && (extension == ".yaml" || extension == ".yml"):
			resources = append(resources, prefix+name)
		}
		return nil
	})
	return resources, err
}
