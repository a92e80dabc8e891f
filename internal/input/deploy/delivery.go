package deploy

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/argo"
	"github.com/kubelore/kubelore/internal/input/flux"
	"github.com/kubelore/kubelore/internal/input/rendered"
)

// deliveryOf says how the objects of a rendering are applied, as far as the object that deploys them tells.
func deliveryOf(o *outcome) (d input.Delivery) {
	switch {
	case o.by == nil || argo.IsApplicationSet(o.by):
	case flux.IsHelmRelease(o.by):
		d.Helm = true
	case argo.IsApplication(o.by):
		options := o.by.Spec("syncPolicy", "syncOptions").Strings()
		d.Apply, d.Replace, d.Force = "client-side", slices.Contains(options, "Replace=true"), slices.Contains(options, "Force=true")
		if slices.Contains(options, "ServerSideApply=true") {
			d.Apply = "server-side"
		}
	default:
		d.Apply, d.Force = "server-side", o.by.Spec("force").True()
	}
	return d
}

// siteOf names a rendering, as a path below the file that its cluster starts from.
func (c *collector) siteOf(o *outcome) input.Site {
	site := input.Site{Rendering: c.Files.Name(c.start), Cluster: c.clusterName, Namespace: o.namespace}
	if o.by != nil {
		site.Rendering = filepath.Join(site.Rendering, filepath.Clean("/"+o.by.Namespace+"/"+o.by.Name))
		if argo.IsApplication(o.by) {
			site.Cluster, site.Namespace = destinationOf(o.by), o.by.Spec("destination", "namespace").Str()
		} else if remote := o.by.Spec("kubeConfig"); remote != nil {
			site.Cluster = "kubeconfig:" + string(remote.JSON())
		}
	}
	return site
}

// name is "" unless a controller follows the cluster's objects, so that it is known what else the cluster has.
func (c *cluster) name() string {
	for _, o := range c.outcomes {
		switch {
		case o.by == nil:
		case argo.IsApplication(o.by) || argo.IsApplicationSet(o.by):
			return inCluster
		case !flux.IsHelmRelease(o.by):
			return input.FluxCluster + c.Files.Name(c.start.files[0].Path)
		}
	}
	return ""
}

// inCluster is where Argo CD itself runs.
const inCluster = input.ArgoCluster + "in-cluster"

func destinationOf(application *rendered.Object) string {
	name := cmp.Or(application.Spec("destination", "name").Str(), application.Spec("destination", "server").Str())
	if name == "" || strings.HasPrefix(name, "https://kubernetes.default.svc") {
		return inCluster
	}
	return input.ArgoCluster + name
}

// deliverFiles is for a rendering whose objects are those of files as they stand.
func (c *collector) deliverFiles(o *outcome) {
	for _, path := range o.applied {
		isNew := c.Delivered[path] == nil
		c.Delivered[path] = deliver(c.Delivered[path], o, c.siteOf(o))
		if _, inFocus := c.focus[path]; isNew && !inFocus && c.Files.Fence.Admit(path) == nil {
			c.Beside = append(c.Beside, input.Stream{Name: path, Walked: true, Delivery: c.Delivered[path]})
		}
	}
}

// deliver adds a rendering to what is known of an object or a file, which is nil at first.
// Where renderings apply it differently, only what they agree on is known.
func deliver(known *input.Delivery, o *outcome, site input.Site) *input.Delivery {
	d := deliveryOf(o)
	if known == nil {
		known = &d
	}
	if known.Apply != d.Apply || known.Replace != d.Replace {
		known.Apply, known.Replace = "", false
	}
	known.Force, known.Helm = known.Force && d.Force, known.Helm && d.Helm
	if !slices.Contains(known.Sites[max(len(known.Sites)-1, 0):], site) {
		known.Sites = append(known.Sites, site)
	}
	return known
}
