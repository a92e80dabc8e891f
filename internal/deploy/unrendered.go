package deploy

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// These deployers are not rendered. They list what they deploy as unseen, and keep their files from raising false alarms.
var (
	fleet = deployer.Deployer{
		Name: "Fleet bundle",
		IsFile: func(path string, _ []byte) bool {
			return slices.Contains([]string{"fleet.yaml", "fleet.yml"}, filepath.Base(path))
		},
		Render: renderFleet,
	}
	jsonnet = deployer.Deployer{
		Name: "jsonnet program",
		IsFile: func(path string, _ []byte) bool {
			return filepath.Ext(path) == ".jsonnet" || filepath.Base(path) == jsonnetBundle
		},
		Render: renderJsonnet,
	}
)

// renderFleet leaves alone a bundle that applies its manifests or its kustomizations as they are.
func renderFleet(_ context.Context, j *deployer.Job) []*object.Rendering {
	changesFiles := object.Find(j.File.Root(), func(n *tree.Node) bool {
		return n.Key == "helm" && len(n.Items) > 0 || n.Key == "overlays" && n.Parent.Key == "yaml"
	})
	if j.Object == nil || j.Kind != "" || changesFiles == nil {
		return nil
	}
	dir := filepath.Dir(j.File.Path)
	j.Claimed = append(j.Claimed, dir)
	object.Find(j.Root(), func(n *tree.Node) bool {
		if path := filepath.Join(dir, n.Str()); n.Key == "chart" && n.Str() != "" && j.Files().IsDir(path) {
			j.Claimed = append(j.Claimed, j.Files().Path(path))
		}
		return false
	})
	return deployer.One(object.CannotKnow(j.At(changesFiles), "Rancher Fleet renders it for each cluster that it manages").Output())
}

const jsonnetBundle = "jsonnetfile.json"

// renderJsonnet passes over programs that make something else than manifests, such as dashboards.
func renderJsonnet(_ context.Context, j *deployer.Job) []*object.Rendering {
	dir := filepath.Dir(j.File.Path)
	if filepath.Base(j.File.Path) == jsonnetBundle {
		j.Skipped = append(j.Skipped, filepath.Join(dir, "vendor"))
		return nil
	}
	has := func(word string) bool { return bytes.Contains(j.File.Data, []byte(word)) }
	isTanka := filepath.Base(j.File.Path) == "main.jsonnet" && j.Files().IsFile(filepath.Join(dir, "spec.json")) || has("tanka.dev/")
	switch {
	case slices.Contains(strings.Split(filepath.ToSlash(relativeTo(j.Checkout.Roots[0], dir)), "/"), "vendor"):
	case isTanka:
		failure := object.CannotKnow(j.File.Start(), "it is written in jsonnet")
		return []*object.Rendering{{Deployer: "Tanka environment", Output: failure.Output()}}
	case slices.ContainsFunc([]string{"apiVersion", "k.libsonnet", "kausal.libsonnet", "k8s-libsonnet", "kube"}, has):
		return deployer.One(object.CannotKnow(j.File.Start(), "it is written in jsonnet").Output())
	}
	return nil
}

// relativeTo spells a path from a directory above it, with slashes. Any other path stays as it is.
func relativeTo(dir, path string) string {
	if files.Within(path, dir) {
		path, _ = filepath.Rel(dir, path) // Both are absolute.
	}
	return filepath.ToSlash(path)
}
