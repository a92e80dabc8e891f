package manifest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// ForTool names the program that an object configures, if it only looks like one for an API server.
// Of a built-in kind, ask only if it IsLocalConfig.
func (e *Entry) ForTool() string {
	group, _, _ := strings.Cut(e.APIVersion, "/")
	annotations := e.Root.At("metadata", "annotations")
	switch {
	case group == "builtin" || group == "kustomize.config.k8s.io" ||
		annotations.Get("config.kubernetes.io/function") != nil || e.IsLocalConfig():
		return "kustomize"
	case e.APIVersion == "v1" && e.Kind == "Config":
		return "kubectl"
	}
	return toolOf(group)
}

// IsLocalConfig reports whether an object is annotated as one that kustomize and kpt never send to a cluster.
func (e *Entry) IsLocalConfig() bool {
	value := e.Root.At("metadata", "annotations", "config.kubernetes.io/local-config")
	return value != nil && value.Text != "false"
}

// toolOf names the program whose files have a group that no Kubernetes API server serves.
func toolOf(group string) string {
	switch group {
	case "kubeadm.k8s.io", "kind.x-k8s.io", "k3d.io", "skaffold", "kpt.dev", "eksctl.io", "backstage.io", "garden.io",
		"score.dev", "tanka.dev", "ctlptl.dev", "kuttl.dev", "chainsaw.kyverno.io", "k0sctl.k0sproject.io",
		"kubeone.k8c.io", "vendir.k14s.io", "kbld.k14s.io", "kapp.k14s.io", "imgpkg.carvel.dev", "openslo",
		"scorecard.operatorframework.io", "krew.googlecontainertools.github.com", "grizzly.grafana.com":
		name, _, _ := strings.Cut(group, ".")
		return name
	case "scaffolder.backstage.io", "cli.kyverno.io", "test.gatekeeper.sh", "dashboard.grafana.app",
		"folder.grafana.app", "meta.pkg.crossplane.io", "schema.plugin.fluxcd.io":
		labels := strings.Split(group, ".")
		return labels[len(labels)-2]
	}
	if strings.HasSuffix(group, ".config.k8s.io") || group == "audit.k8s.io" || group == "apiserver.k8s.io" {
		return "a Kubernetes component"
	}
	return ""
}

var (
	versionLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:[\w.-]+/)?v\d`) })
	// A number or a date, as Grafana and Azure have, or a version without a group that Kubernetes never had, as Talos has.
	otherVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\d[^/]*|v\d+alpha\d+)$`) })
)

func isToolVersion(apiVersion string) bool {
	group, _, _ := strings.Cut(apiVersion, "/")
	return toolOf(group) != "" || otherVersion().MatchString(apiVersion)
}

// IsSettings reports whether a document with an apiVersion, a kind or both is some other program's: it has keys
// of its own, and nothing else of a manifest, however misspelt. Ask only of a file that nobody named, and of kinds
// that are not built in.
func (e *Entry) IsSettings(path string) bool {
	if !e.Root.Is(tree.Map) || e.Root.Parent != nil {
		return false
	}
	if e.Class == Untyped && e.isUnversionedTool() {
		return true
	}
	if e.Root.Get("metadata") != nil { // This spares nearly every object the search for misspellings.
		return false
	}
	// A custom resource may have any keys, and may have lost its metadata.
	custom := e.Class == Object && strings.Contains(e.APIVersion, "/")
	if custom && !isHidden(filepath.Base(path)) {
		return false
	}
	ownKeys := false
	for _, entry := range e.Root.Entries() {
		switch {
		case entry.Key == "apiVersion" || entry.Key == "kind":
		case suggest.Closest(entry.Key, manifestKeys()) != "":
			return false
		default:
			ownKeys = true
		}
	}
	return ownKeys
}

func manifestKeys() []string {
	return []string{"apiVersion", "kind", "metadata", "spec", "items", "data", "stringData", "rules", "roleRef"}
}

// isUnversionedTool knows the files that have a kind and metadata, and no apiVersion by design.
func (e *Entry) isUnversionedTool() bool {
	perses := e.Kind == "Dashboard" && e.Root.At("spec", "panels") != nil
	return perses || slices.Contains([]string{"ZarfPackageConfig", "ZarfInitConfig", "UDSBundle"}, e.Kind)
}

func isKustomization(path string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(path)), "kustomization")
}

// IsChartFile reports whether a file is named as Helm's own files are. They often have an apiVersion or a kind alone.
func IsChartFile(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return name == "chart" || strings.HasPrefix(name, "values") || strings.HasSuffix(name, "values")
}
