package installed

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Kubernetes is a place that names the release of Kubernetes that a cluster runs.
type Kubernetes struct {
	Release  finding.Release
	Evidence string

	name, path string // of the file
}

// kubernetesWords have one of them in any file that names the release.
var kubernetesWords = []string{
	"kubernetesVersion", "KUBERNETES_VERSION", "siderolabs/kubelet:", "eksctl.io/", "upgrade.cattle.io/", "KubernetesUpgrade",
}

var kubeletImage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`siderolabs/kubelet:(v1\.\d+\.\d+)`) })

// KubernetesIn finds the releases of Kubernetes that the files of a deployment name, oldest first. It knows the files of
// kubeadm, kOps, eksctl, Talos and the upgrade controllers of k3s, RKE2 and Talos, and Flux's variable KUBERNETES_VERSION.
func KubernetesIn(d *object.Deployment) (found []Kubernetes) {
	for _, r := range d.Renderings {
		for _, file := range r.Files {
			mentions := func(word string) bool { return bytes.Contains(file.Data, []byte(word)) }
			if r.Environment.IsTest || d.IsExcluded(file.Path) || !slices.ContainsFunc(kubernetesWords, mentions) {
				continue
			}
			for _, o := range file.Objects() {
				n, text := kubernetesOf(o)
				if release, err := finding.ParseRelease(text); err == nil {
					found = append(found, Kubernetes{release, fmt.Sprintf("%s at %s:%d", text, file.Name, n.Line), file.Name, file.Path})
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Kubernetes) int { return int(a.Release) - int(b.Release) })
	return found
}

// kubernetesOf returns the node of a document that names the release, and its text. It returns "" if there is none.
func kubernetesOf(o *object.Object) (n *tree.Node, text string) {
	switch root := o.Root(); {
	case o.Is("kubeadm.k8s.io", "ClusterConfiguration"), root.Get("talosVersion") != nil:
		n = root.Get("kubernetesVersion")
	case o.Is("kops.k8s.io", "Cluster"):
		n = o.Spec("kubernetesVersion")
	case o.Is("eksctl.io", "ClusterConfig"):
		n = root.At("metadata", "version")
	case o.Is("kustomize.toolkit.fluxcd.io", "Kustomization"):
		n = o.Spec("postBuild", "substitute", "KUBERNETES_VERSION")
	case o.Kind == "KubernetesUpgrade":
		n = o.Spec("kubernetes", "version")
	case o.Is("upgrade.cattle.io", "Plan"):
		if version := o.Spec("version"); strings.Contains(version.Str(), "k3s") || strings.Contains(version.Str(), "rke2") {
			n = version
		}
	default:
		n = root.At("machine", "kubelet", "image")
		if tag := kubeletImage().FindStringSubmatch(n.Str()); tag != nil {
			return n, tag[1]
		}
	}
	if n == nil {
		return nil, ""
	}
	return n, n.Text
}

// KubernetesOf picks the statement for an environment: the oldest in a file that it reads, or else the oldest of those
// whose path has most in common with the environment's name. There must be a statement.
func KubernetesOf(e *object.Environment, all []Kubernetes) Kubernetes {
	closeness := func(k Kubernetes) (score int) {
		readsIt := func(r *object.Rendering) bool {
			return slices.Contains(r.Read, k.path) || slices.ContainsFunc(r.Files, func(f *object.File) bool { return f.Path == k.path })
		}
		if slices.ContainsFunc(e.Renderings, readsIt) {
			return len(e.Name) + 1
		}
		words := strings.FieldsFunc(k.name, func(r rune) bool { return strings.ContainsRune(`/\.`, r) })
		for element := range strings.SplitSeq(e.Name, "/") {
			if slices.Contains(words, element) {
				score++
			}
		}
		return score
	}
	return slices.MaxFunc(all, func(a, b Kubernetes) int { return closeness(a) - closeness(b) })
}
