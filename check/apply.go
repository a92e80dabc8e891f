package check

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Way is how objects reach the server. At the zero value that is not known: what every way refuses is then an error,
// and what only some refuse is a warning.
type Way string

// The ways.
const (
	Create     Way = "create"
	ServerSide Way = "server-side"
	ClientSide Way = "client-side"
)

func (w Way) validate() error {
	if w != "" && w.bit() == 0 {
		return fmt.Errorf("%q is no way of applying; choose %s, %s or %s", string(w), Create, ServerSide, ClientSide)
	}
	return nil
}

func (w Way) bit() stored.Way {
	switch w {
	case Create:
		return stored.Create
	case ServerSide:
		return stored.ServerSide
	case ClientSide:
		return stored.ClientSide
	}
	return 0
}

// Delivery is what is known of how the objects of an input are deployed.
type Delivery struct {
	// Sites are where the objects go. Without any, the input is a file that nothing renders.
	Sites []Site

	// Apply is the way, unless Options.Apply or an object's own annotation names one.
	Apply Way

	// Replace says that the whole object is sent in place of the stored one, as by kubectl replace.
	Replace bool

	// Force says that an object whose update is refused is deleted and created again.
	Force bool

	// Helm says that Helm applies the objects, which keeps no copy of one in its annotations.
	Helm bool
}

// Site is one rendering that has an input's objects.
type Site struct {
	// Rendering is its name, as a path. An object is compared with the others of its rendering,
	// and paired with the one that is deployed in the same.
	Rendering string

	// Cluster is set where it is known which renderings share their Namespaces and policies.
	Cluster string

	// Namespace is that of the objects that name none, if it is not default.
	Namespace string
}

// handling is how one object is deployed.
type handling struct {
	ways  stored.Way // 0 if not known
	fresh bool       // it is never updated: a hook, or an object that is only created if it is absent
	force bool
	helm  bool
}

// handlingOf reads the annotations of Helm, Flux and Argo CD.
func (c *Checker) handlingOf(input *Input, root *tree.Node) (h handling) {
	if d := input.Delivery; d != nil {
		h.ways, h.force, h.helm = d.Apply.bit(), d.Force, d.Helm
		if d.Replace {
			h.ways = stored.Replace
		}
	}
	metadata := root.Get("metadata")
	for _, entries := range [][]tree.Node{metadata.Get("labels").Entries(), metadata.Get("annotations").Entries()} {
		for i := range entries {
			h.read(entries[i].Key, entries[i].Text)
		}
	}
	if h.fresh && metadata.Get("name").Str() == "" {
		h.ways = stored.Create // Hooks may use generateName.
	} else {
		h.ways = cmp.Or(c.options.Apply.bit(), h.ways)
	}
	return h
}

func (h *handling) read(key, value string) {
	switch key {
	case "helm.sh/hook", "argocd.argoproj.io/hook":
		h.fresh = true
	case "kustomize.toolkit.fluxcd.io/ssa":
		h.fresh = h.fresh || strings.EqualFold(value, "IfNotPresent") || strings.EqualFold(value, "Ignore")
	case "kustomize.toolkit.fluxcd.io/force":
		h.force = h.force || strings.EqualFold(value, "enabled")
	case "argocd.argoproj.io/sync-options":
		options := strings.Split(strings.ReplaceAll(value, " ", ""), ",")
		h.force = h.force || slices.Contains(options, "Force=true")
		switch {
		case slices.Contains(options, "Replace=true"):
			h.ways = stored.Replace
		case h.ways == stored.Replace:
		case slices.Contains(options, "ServerSideApply=true"):
			h.ways = stored.ServerSide
		case slices.Contains(options, "ServerSideApply=false"):
			h.ways = stored.ClientSide
		}
	}
}

// applying lists the ways that may be in use. A create is among them unless the object exists.
func (h handling) applying(exists bool) update.Applying {
	unknown := stored.ServerSide | stored.ClientSide
	if !exists || h.fresh {
		unknown |= stored.Create
	}
	return update.Applying{Ways: cmp.Or(h.ways, unknown), Helm: h.helm}
}

// judgeApply finds what the object's way of applying refuses, whatever is deployed.
func (c *Checker) judgeApply(j *judge.Judge, o *outcome, lines *snippets) {
	if j.Partial || strings.HasSuffix(j.Kind, "Review") {
		return
	}
	text := lines.chunk.Text
	large := len(text) >= update.NearLimit || bytes.Contains(text, []byte(" &"))
	update.CheckApply(j, c.handlingOf(o.input, j.Root).applying(o.match.isCertain()), large)
}
