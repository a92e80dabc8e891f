package argo

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func (s *source) build(ctx context.Context, dir string) object.Output {
	request := kustomize.Request{
		Dir: dir, Home: s.job.Files().Start(kustomize.Find(s.job.Files().FS, dir)), FromGit: true, Overlay: s.overlay(dir),
		OutsideRoot: buildPermission(s.job, "--load-restrictor LoadRestrictionsNone", "LoadRestrictionsNone"),
		Helm:        buildPermission(s.job, "--enable-helm", "--enable-helm"),
	}
	var components []string
	if request.Overlay != nil {
		if failure := s.vetEdits(dir); failure != nil {
			return failure.Output()
		}
		request.Home = s.job.Home
		for _, component := range request.Overlay.Components {
			components = append(components, filepath.Join(dir, component))
		}
	}
	return s.job.Build(ctx, request, components...)
}

// kustomization is the one in a directory. It is nil if that cannot be read, and the build then says why.
func (s *source) kustomization(dir string) *tree.Node {
	file, err := s.job.Files().Load(kustomize.Find(s.job.Files().FS, dir))
	if err != nil {
		return nil
	}
	return file.Root()
}

// vetEdits finds the settings that kustomize edit refuses. Argo CD uses that command to write them into the kustomization.
func (s *source) vetEdits(dir string) *object.Failure {
	n := s.Get("kustomize")
	changesSelectors := !n.Get("labelWithoutSelector").True()
	if flag := n.Get("labelIncludeTemplates"); flag.True() && changesSelectors && len(n.Get("commonLabels").Entries()) > 0 {
		return object.Failed(s.at(flag), errors.New("labelIncludeTemplates needs labelWithoutSelector"))
	}
	for _, what := range []string{"Labels", "Annotations"} {
		key, force := "common"+what, "forceCommon"+what
		if n.Get(force).True() || what == "Labels" && !changesSelectors {
			continue
		}
		for _, entry := range n.Get(key).Entries() {
			if s.kustomization(dir).At(key, entry.Key) != nil {
				return object.Failed(s.at(n.At(key, entry.Key)), fmt.Errorf("the kustomization already has %s in its %s; set %s to replace it", entry.Key, key, force))
			}
		}
	}
	return nil
}

// overlay is what Argo CD writes into the source's kustomization, or nil.
func (s *source) overlay(dir string) *kustomize.Overlay {
	n := s.Get("kustomize")
	if len(n.Entries()) == 0 {
		return nil
	}
	overlay := &kustomize.Overlay{
		From: s.of, Node: n,
		Namespace: n.Get("namespace").Str(), NamePrefix: n.Get("namePrefix").Str(), NameSuffix: n.Get("nameSuffix").Str(),
		Components: n.Get("components").Strings(), Patches: kustomize.Decode[[]types.Patch](n.Get("patches")),
		CommonAnnotations: s.pairs(n.Get("commonAnnotations"), n.Get("commonAnnotationsEnvsubst").True()),
	}
	overlay.Components = slices.DeleteFunc(overlay.Components, func(name string) bool {
		isIgnored := n.Get("ignoreMissingComponents").True() && !s.job.Files().Exists(filepath.Join(dir, name))
		return isIgnored || slices.Contains(s.kustomization(dir).Get("components").Strings(), name)
	})
	for _, image := range n.Get("images").Strings() {
		overlay.Images = append(overlay.Images, kustomize.ParseImage(s.expand(image)))
	}
	for _, replica := range n.Get("replicas").List() {
		count, _ := strconv.ParseInt(object.TextOf(replica.Get("count")), 10, 64) // It may be written as a string.
		overlay.Replicas = append(overlay.Replicas, types.Replica{Name: replica.Get("name").Str(), Count: count})
	}
	if pairs := s.pairs(n.Get("commonLabels"), true); len(pairs) > 0 {
		overlay.Labels = []types.Label{{
			Pairs: pairs, IncludeSelectors: !n.Get("labelWithoutSelector").True(), IncludeTemplates: n.Get("labelIncludeTemplates").True(),
		}}
	}
	return overlay
}

func (s *source) pairs(n *tree.Node, expands bool) map[string]string {
	pairs := kustomize.Decode[map[string]string](n)
	for key, value := range pairs {
		if expands {
			pairs[key] = s.expand(value)
		}
	}
	return pairs
}
