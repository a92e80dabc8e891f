package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubelore/kubelore/internal/object"
)

func startFlux(ctx context.Context, c *cluster) (oracle, error) {
	return c.askFlux, errors.Join(
		c.define(ctx, "kustomize.toolkit.fluxcd.io", "v1", "Kustomization"), c.define(ctx, "helm.toolkit.fluxcd.io", "v2", "HelmRelease"))
}

func (c *cluster) askFlux(ctx context.Context, r *repository, dir string) (answer, error) {
	byKind := map[string]*object.Object{}
	for _, o := range objectsIn(r.files[deployerFile]) {
		byKind[o.Kind] = o
		if o.Kind != "GitRepository" {
			if err := c.apply(ctx, o); err != nil {
				return answer{}, err
			}
		}
	}
	if byKind["HelmRelease"] != nil {
		return answerFrom(c.renderRelease(ctx, dir))
	}
	return answerFrom(c.buildKustomization(ctx, dir, byKind["GitRepository"], byKind["Kustomization"]))
}

// renderRelease has Flux compose the values, and Helm render them.
func (c *cluster) renderRelease(ctx context.Context, dir string) (string, error) {
	values, err := c.run(ctx, dir, "", "flux", "debug", "helmrelease", "web", "--namespace=default", "--show-values")
	if err != nil {
		return "", err
	}
	return c.run(ctx, dir, values, "helm", "template", "shop", appDir, "--namespace=default", "--values=-", "--include-crds", "--kube-version="+release.String())
}

// buildKustomization has Flux pack the source's artifact, and build from what that holds.
func (c *cluster) buildKustomization(ctx context.Context, dir string, source, kustomization *object.Object) (stream string, err error) {
	artifact, err := os.MkdirTemp("", "kubelore-artifact-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(artifact)) }()
	archive, file := filepath.Join(artifact, "artifact.tgz"), filepath.Join(artifact, "kustomization.json")
	pack := []string{"flux", "build", "artifact", "--path=.", "--output=" + archive}
	if ignore := source.Spec("ignore").Str(); ignore != "" {
		pack = append(pack, "--ignore-paths=.git/,"+strings.ReplaceAll(ignore, "\n", ","))
	}
	for _, step := range [][]string{pack, {"tar", "-xzf", archive, "-C", artifact}} {
		if _, err := c.run(ctx, dir, "", step...); err != nil {
			return "", errors.New(err.Error()) // It is no answer about the repository.
		}
	}
	if err := os.WriteFile(file, kustomization.Root().JSON(), 0o600); err != nil {
		return "", err
	}
	return c.run(ctx, artifact, "", "flux", "build", "kustomization", "web", "--namespace=default", "--path="+appDir, "--kustomization-file="+file, "--strict-substitute")
}
