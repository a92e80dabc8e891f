package manifest

import (
	"path/filepath"
	"strings"
)

// ForTool names the program that an object configures, if it only looks like one for an API server.
// Ask only of kinds that are not built in.
func (e *Entry) ForTool() string {
	group, _, _ := strings.Cut(e.APIVersion, "/")
	annotations := e.Root.At("metadata", "annotations")
	switch {
	case group == "builtin" || group == "kustomize.config.k8s.io" ||
		annotations.Get("config.kubernetes.io/function") != nil ||
		annotations.Get("config.kubernetes.io/local-config").Str() == "true":
		return "kustomize"
	case e.APIVersion == "v1" && e.Kind == "Config":
		return "kubectl"
	case strings.HasSuffix(group, ".config.k8s.io") || group == "audit.k8s.io":
		return "a Kubernetes component"
	}
	switch group {
	case "kubeadm.k8s.io", "kind.x-k8s.io", "k3d.io", "skaffold", "kpt.dev", "eksctl.io", "backstage.io":
		name, _, _ := strings.Cut(group, ".")
		return name
	}
	return ""
}

// IsChartFile reports whether a file is named as Helm's own files are. They often have an apiVersion or a kind alone.
func IsChartFile(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	name = strings.TrimSuffix(name, filepath.Ext(name))
	return name == "chart" || strings.HasPrefix(name, "values") || strings.HasSuffix(name, "values")
}
