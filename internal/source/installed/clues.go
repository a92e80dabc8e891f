package installed

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/kubelore/kubelore/internal/schema/operators"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// charts names the operator of each chart whose major and minor version are the operator's own. Those of argo-cd,
// cloudnative-pg, kyverno, traefik, velero and others are numbered apart, and so say nothing.
var charts = map[string]string{
	"cert-manager": "cert-manager", "cilium": "cilium", "crossplane": "crossplane",
	"eck-operator": "eck-operator", "external-secrets": "external-secrets", "flux-operator": "flux-operator", "flux-manifests": "flux",
	"gatekeeper": "gatekeeper", "gateway-helm": "envoy-gateway", "grafana-operator": "grafana-operator", "istiod": "istio",
	"kargo": "kargo", "karpenter": "karpenter", "keda": "keda", "kgateway": "kgateway",
	"kuberay-operator": "kuberay", "kueue": "kueue", "longhorn": "longhorn", "metallb": "metallb",
	"node-feature-discovery": "node-feature-discovery", "rook-ceph": "rook",
	"secrets-store-csi-driver": "secrets-store-csi-driver", "strimzi-kafka-operator": "strimzi",
	"tailscale-operator": "tailscale-operator", "tigera-operator": "calico", "trust-manager": "trust-manager",
	"volsync": "volsync",
}

// images names the operator of each image, by the end of its repository, whose tag is the operator's release.
var images = map[string]string{
	"argoproj/argocd": "argo-cd", "argoproj/argo-rollouts": "argo-rollouts", "argoproj/workflow-controller": "argo-workflows",
	"eks/aws-load-balancer-controller": "aws-load-balancer-controller", "calico/node": "calico",
	"jetstack/cert-manager-controller": "cert-manager", "jetstack/trust-manager": "trust-manager", "cilium/cilium": "cilium",
	"cloudnative-pg/cloudnative-pg": "cloudnative-pg", "cluster-api/cluster-api-controller": "cluster-api",
	"crossplane/crossplane": "crossplane", "eck/eck-operator": "eck-operator", "envoyproxy/gateway": "envoy-gateway",
	"external-dns/external-dns": "external-dns", "external-secrets/external-secrets": "external-secrets",
	"sig-storage/snapshot-controller": "external-snapshotter", "controlplaneio-fluxcd/flux-operator": "flux-operator",
	"openpolicyagent/gatekeeper": "gatekeeper", "grafana/grafana-operator": "grafana-operator", "istio/pilot": "istio",
	"akuity/kargo": "kargo", "karpenter/controller": "karpenter", "kedacore/keda": "keda", "kuberay/operator": "kuberay",
	"kueue/kueue": "kueue", "kyverno/kyverno": "kyverno", "longhornio/longhorn-manager": "longhorn",
	"metallb/controller": "metallb", "k8snetworkplumbingwg/multus-cni": "multus",
	"nfd/node-feature-discovery": "node-feature-discovery", "rook/ceph": "rook", "strimzi/operator": "strimzi",
	"opentelemetry-operator/opentelemetry-operator": "opentelemetry-operator",
	"prometheus-operator/prometheus-operator":       "prometheus-operator",
	"bitnami/sealed-secrets-controller":             "sealed-secrets", "tailscale/k8s-operator": "tailscale-operator",
	"library/traefik": "traefik", "velero/velero": "velero", "autoscaling/vpa-recommender": "vertical-pod-autoscaler",
	"victoriametrics/operator": "victoria-metrics-operator", "backube/volsync": "volsync",
}

// marks are the labels and annotations in which a CRD says which release it is from.
var marks = []string{"gateway.networking.k8s.io/bundle-version", "operator.prometheus.io/version", "app.kubernetes.io/version"}

var (
	// A constraint like 2.14.x or ~2.14.0 fixes the minor version, and one like 2.x or >=2.14 does not.
	versionText = regexp.MustCompile(`^(~)?v?(\d+\.\d+)(\.\d+|\.[x*])?(@sha256:\w+)?$`)
	gitHubPlace = regexp.MustCompile(`(?:github|githubusercontent)\.com[/:]([\w.-]+/[\w.-]+?)(?:\.git)?([/?].*)?$`)
	tagInPlace  = regexp.MustCompile(`[/=]v?(\d+\.\d+\.\d+)(?:[/&]|$)`)
)

type clue struct {
	operator      *operators.Operator
	version, what string
	node          *tree.Node
}

func (c clue) statement(file string, line int) Statement {
	return Statement{Operator: c.operator.Name, Version: c.version, Evidence: fmt.Sprintf("%s at %s:%d", c.what, file, line)}
}

// mentionsImage reports whether a text may name one of images.
func mentionsImage(text []byte) bool {
	for _, rest := range bytes.SplitAfter(text, []byte("image"))[1:] {
		word, _, _ := bytes.Cut(rest, []byte("\n"))
		name, _, _ := strings.Cut(strings.TrimLeft(string(word), `"': `), "@")
		if operator, _, _ := splitImage(name); operator != "" {
			return true
		}
	}
	return false
}

// splitImage gives the operator whose image a reference without a digest names, or "", and the image's last name and tag.
func splitImage(reference string) (operator, name, tag string) {
	reference, _, _ = strings.Cut(reference, `"`)
	parts := strings.Split("library/"+reference, "/")
	name, tag, _ = strings.Cut(parts[len(parts)-1], ":")
	return images[parts[len(parts)-2]+"/"+name], name, tag
}

type clues []clue

// cluesIn looks at one document, or nil, of whatever kind: Flux, Argo CD, kustomize, Helm and helmfile spell these alike.
func cluesIn(root *tree.Node) (found clues) {
	if root.Is(tree.Map) && root.Get("kind").Str() != "Secret" {
		found.inDefinition(root)
		found.below(root)
	}
	return found
}

func (c *clues) add(operator string, at *tree.Node, text, what string, minorOnly bool) {
	op, parts := operators.Named(operator), versionText.FindStringSubmatch(text)
	if op == nil || parts == nil {
		return
	}
	version := parts[2]
	if !minorOnly && parts[1] == "" && !strings.ContainsAny(parts[3], "x*") {
		version += parts[3]
	}
	text, _, _ = strings.Cut(text, "@")
	*c = append(*c, clue{op, version, what + " " + text, at})
}

func (c *clues) inDefinition(root *tree.Node) {
	kinds := operators.OfKind(root.At("spec", "group").Str(), root.At("spec", "names", "kind").Str())
	if len(kinds) == 0 {
		return
	}
	name, annotations := kinds[0].Operator.Name, root.At("metadata", "annotations")
	if annotations.Get("gateway.networking.k8s.io/channel").Str() == "experimental" {
		name = kinds[len(kinds)-1].Operator.Name
	}
	for _, mark := range marks {
		if n := cmp.Or(annotations.Get(mark), root.At("metadata", "labels", mark)); n != nil {
			c.add(name, n, n.Text, "a CRD of", false)
			return
		}
	}
}

func (c *clues) below(n *tree.Node) {
	switch n.Kind {
	case tree.Map:
		if n.Key == "openAPIV3Schema" {
			return
		}
		c.inMap(n)
	case tree.String:
		c.inText(n)
	}
	for i := range n.Items {
		c.below(&n.Items[i])
	}
}

func (c *clues) inMap(n *tree.Node) {
	version := cmp.Or(n.Get("version"), n.Get("targetRevision"), n.At("ref", "tag"), n.At("ref", "semver"))
	if version == nil {
		return
	}
	address := cmp.Or(n.Get("url").Str(), n.Get("repoURL").Str())
	chart := n.Get("chart").Str()
	switch {
	case n.Key == "distribution" && n.Parent != nil && n.Parent.Parent.Get("kind").Str() == "FluxInstance":
		c.add("flux", version, version.Text, "the distribution", false)
	case chart == "" && strings.HasPrefix(address, "oci://"):
		chart = address
	case chart == "" && cmp.Or(n.Get("repository"), n.Get("repo")) != nil:
		chart = n.Get("name").Str()
	case chart == "":
		if op, _ := operatorAt(address); op != "" {
			c.add(op, version, version.Text, "the tag", false)
		}
	}
	c.add(charts[path.Base(chart)], version, version.Text, "the chart "+path.Base(chart), true)
}

func (c *clues) inText(n *tree.Node) {
	if n.Key == "image" {
		name, _, _ := strings.Cut(n.Text, "@")
		operator, last, tag := splitImage(name)
		c.add(operator, n, tag, "the image "+last, false)
		return
	}
	// A dashboard or a page of the project says nothing of what is installed.
	if n.Parent.Is(tree.List) && (n.Parent.Key == "resources" || n.Parent.Key == "bases") {
		op, rest := operatorAt(n.Text)
		if tag := tagInPlace.FindStringSubmatch(rest); tag != nil {
			c.add(op, n, tag[1], "the manifests of", false)
		}
	}
}

// operatorAt finds the operator in whose repository an address lies, and returns the rest of the address.
func operatorAt(address string) (operator, rest string) {
	place := gitHubPlace.FindStringSubmatch(address)
	if place == nil {
		return "", ""
	}
	for _, op := range operators.All() {
		// Where tags have a prefix, the repository holds other programs too.
		if strings.EqualFold(op.Repository, place[1]) && op.Tags == "" &&
			(op.ChannelOf == "" || strings.Contains(place[2], strings.TrimPrefix(op.Name, op.ChannelOf+"-"))) {
			operator = op.Name
		}
	}
	return operator, place[2]
}
