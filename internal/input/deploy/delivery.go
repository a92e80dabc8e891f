package deploy

import (
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/input/argo"
	"github.com/kubelore/kubelore/internal/input/flux"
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

// within names a rendering, as a path below the file that its cluster starts from.
func (c *collector) within(o *outcome) string {
	if o.by == nil {
		return c.Files.Name(c.start)
	}
	return filepath.Join(c.Files.Name(c.start), filepath.Clean("/"+o.by.Namespace+"/"+o.by.Name))
}

// deliverFiles is for a rendering whose objects are those of files as they stand.
func (c *collector) deliverFiles(o *outcome) {
	for _, path := range o.applied {
		c.Delivered[path] = deliver(c.Delivered[path], o)
	}
}

// deliver adds a rendering to what is known of an object or a file, which is nil at first.
// Where renderings apply it differently, only what they agree on is known.
func deliver(known *input.Delivery, o *outcome, within ...string) *input.Delivery {
	d := deliveryOf(o)
	if known == nil {
		known = &d
	}
	if known.Apply != d.Apply || known.Replace != d.Replace {
		known.Apply, known.Replace = "", false
	}
	known.Force, known.Helm = known.Force && d.Force, known.Helm && d.Helm
	known.Within = append(known.Within, within...)
	return known
}
