package check

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/check/internal/stored"
	"github.com/kubelore/kubelore/check/internal/update"
	"github.com/kubelore/kubelore/internal/object"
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

// handling is how one object is deployed.
type handling struct {
	ways  stored.Way // 0 if not known
	fresh bool       // it is never updated: a hook, or an object that is only created if it is absent
	force bool
	helm  bool
}

// handlingOf reads the annotations of Helm, Flux and Argo CD.
func (c *Checker) handlingOf(s *source, root *tree.Node) (h handling) {
	h = agreedHandling(s.renderings)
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

// agreedHandling is what all the renderings of an object agree on.
func agreedHandling(renderings []*object.Rendering) (h handling) {
	for i, r := range renderings {
		own := handling{ways: Way(r.Apply.Way).bit(), force: r.Apply.Force, helm: r.Apply.Tool == object.Helm}
		if r.Apply.Replace {
			own.ways = stored.Replace
		}
		if i == 0 {
			h = own
		}
		h.force, h.helm = h.force && own.force, h.helm && own.helm
		if h.ways != own.ways {
			h.ways = 0
		}
	}
	return h
}

func (h *handling) read(key, value string) {
	switch key {
	case "helm.sh/hook", "argocd.argoproj.io/hook":
		h.fresh = true
	case "kustomize.toolkit.fluxcd.io/ssa":
		h.fresh = h.fresh || strings.EqualFold(value, "IfNotPresent") || strings.EqualFold(value, "Ignore")
	case "kustomize.toolkit.fluxcd.io/reconcile":
		h.fresh = h.fresh || strings.EqualFold(value, "disabled")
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
func (c *Checker) judgeApply(j *judge.Judge, o *outcome, lines *snippets, isNamespaced bool) {
	if j.Partial || strings.HasSuffix(j.Kind, "Review") {
		return
	}
	needsNamespace := func(in *object.Rendering) bool { return in.Apply.NeedsNamespace }
	if isNamespaced && o.of.Namespace == "" && slices.ContainsFunc(o.source.renderings, needsNamespace) {
		accepted := j.Rejected // The server would take it; it is Flux that does not.
		j.Object().Get("metadata").Get("namespace").Report(rule.MissingField, "is required, since Flux puts nothing in the default namespace").
			Explain("Set it here, as namespace in the kustomization, or as targetNamespace in the Flux Kustomization.")
		j.Rejected = accepted
	}
	text := lines.chunk.Text
	large := len(text) >= update.NearLimit || bytes.Contains(text, []byte(" &"))
	update.CheckApply(j, c.handlingOf(o.source, j.Root).applying(len(o.predecessors) > 0), large)
}
