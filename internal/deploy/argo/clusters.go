package argo

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/kustomize"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// The cluster in which Argo CD itself runs, and the label of the Secrets that register the others.
const (
	localName    = "in-cluster"
	localServer  = "https://kubernetes.default.svc"
	clusterLabel = "argocd.argoproj.io/secret-type"
)

// cluster is one that Argo CD deploys to. Nothing but its name, address and project is read from its Secret.
type cluster struct {
	name, server, project string
	secret                *object.Object // nil for the local cluster
}

func clustersIn(secrets []*object.Object) (all []cluster) {
	for _, o := range secrets {
		if !bytes.Contains(o.Text(), []byte(clusterLabel)) || o.Root().At("metadata", "labels", clusterLabel).Str() != "cluster" {
			continue
		}
		field := func(key string) string {
			decoded, _ := base64.StdEncoding.DecodeString(o.Root().At("data", key).Str()) // What is encrypted stays unknown.
			return cmp.Or(o.Root().At("stringData", key).Str(), string(decoded))
		}
		c := cluster{field("name"), field("server"), field("project"), o}
		if !slices.ContainsFunc(all, func(other cluster) bool { return other.secret.Name == o.Name }) {
			all = append(all, c)
		}
	}
	return all
}

// clustersOf lists the registered clusters: those that are deployed with the job's object, or else all that any file has.
func clustersOf(j *deployer.Job) []cluster {
	if all := clustersIn(j.Known.OfKind("Secret")); len(all) > 0 {
		return all
	}
	return clustersIn(j.Checkout.Written("Secret", ""))
}

// lacksClusters has a set wait for the Secrets of its clusters, which another Application may deploy.
func lacksClusters(set *object.Object, known *deployer.Known) []deployer.Reference {
	needsThem := object.Find(set.Spec("generators"), func(n *tree.Node) bool { return n.Key == "clusters" }) != nil
	if needsThem && len(clustersIn(known.OfKind("Secret"))) == 0 {
		return []deployer.Reference{{Kind: "Secret"}}
	}
	return nil
}

// clusters is the generator of the registered clusters. Without any of their Secrets in the repository, only a cluster knows them.
func (x *expander) clusters(settings object.Part) (all []parameters, failure *object.Failure) {
	registered := clustersOf(x.Job)
	isHidden := func(c cluster) bool {
		return c.server == "" || strings.HasPrefix(c.server, "ENC[") || object.IsUnknown(c.name+c.server)
	}
	if len(registered) == 0 || slices.ContainsFunc(registered, isHidden) {
		return nil, object.CannotKnow(settings.Of.At(settings.Node), "its clusters generator needs the Secrets of the clusters")
	}
	selector, failure := selectorOf(settings)
	if failure != nil {
		return nil, failure
	}
	if selector.Empty() && !slices.ContainsFunc(registered, func(c cluster) bool { return c.server == localServer }) {
		registered = append(registered, cluster{name: localName, server: localServer})
	}
	var flatList []any
	for _, c := range registered {
		p, isSelected := x.parametersOf(c, selector)
		if !isSelected {
			continue
		}
		if failure := x.addValues(&p, settings); failure != nil {
			return nil, failure
		}
		all, flatList = append(all, p), append(flatList, p.values)
	}
	if settings.Node.Get("flatList").True() {
		return []parameters{{values: map[string]any{"clusters": flatList}}}, nil
	}
	if len(all) == 0 {
		return nil, object.CannotKnow(settings.Of.At(settings.Node), "its clusters generator selects none of the clusters whose Secrets are here")
	}
	return all, nil
}

func (x *expander) parametersOf(c cluster, selector labels.Selector) (p parameters, isSelected bool) {
	p.values = map[string]any{"name": c.name, "nameNormalized": normalized(c.name), "server": c.server, "project": c.project}
	if c.secret == nil {
		return p, true
	}
	metadata := x.Use(c.secret).Root().Get("metadata")
	shown := map[string]any{}
	for _, key := range []string{"labels", "annotations"} {
		if len(metadata.Get(key).Entries()) > 0 {
			shown[key] = metadata.Get(key).Value()
		}
	}
	p.values["metadata"] = shown
	p.values, p.sources = x.shaped(p.values), []object.Part{{Of: c.secret, Node: metadata}}
	return p, selector.Matches(labels.Set(kustomize.Decode[map[string]string](metadata.Get("labels"))))
}
