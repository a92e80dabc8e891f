// Package related finds the objects of one rendering that contradict each other.
//
// Each object leaves a few facts, and the facts are compared once the rendering is read. Only what the input shows
// counts: a target that is there and lacks something, or a name that is one slip away. What is absent may come from elsewhere.
package related

import (
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/internal/object/link"
	"github.com/kubelore/kubelore/internal/yaml/secret"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Name is what an object is known by. The group is "" for all built-in kinds, which have moved between groups.
type Name struct{ Group, Kind, Namespace, Name string }

// Facts is what other objects can contradict of one.
type Facts struct {
	name          Name // without a namespace if none is written
	clusterScoped bool
	hook          bool // it comes and goes, so another may have its name

	offers []string // the names and numbers of its ports, or its keys
	open   bool     // it may come to have others
	runs   bool     // it has Pods
	labels []label  // of those Pods

	selector   []label
	references []reference
}

type label struct{ key, value string }

// reference is a use of another object, or of one part of it. Without a kind, it is of the Pods that the selector selects.
type reference struct {
	to   Name
	part string
}

// places is where in a tree its facts are written.
type places struct {
	offers, labels *tree.Node
	selector       []*tree.Node
	references     [][2]*tree.Node // the name, and the part
}

// reader copies what it keeps, so that facts do not hold the text of their object in memory.
type reader struct {
	*Facts
	text strings.Builder
	at   *places // nil unless they are wanted
}

// Read gives nil for an object without a name.
func Read(root *tree.Node, name Name, clusterScoped bool) *Facts {
	if name.Name == "" {
		return nil
	}
	r := reader{Facts: &Facts{clusterScoped: clusterScoped}}
	r.text.Grow(len(name.Group) + len(name.Kind) + len(name.Namespace) + len(name.Name) + 32)
	r.name = Name{r.keep(name.Group), r.keep(name.Kind), r.keep(name.Namespace), r.keep(name.Name)}
	r.object(root)
	return r.Facts
}

func placesIn(root *tree.Node, name Name) *places {
	r := reader{Facts: &Facts{name: name}, at: &places{}}
	r.object(root)
	return r.at
}

func (r *reader) keep(text string) string {
	start := r.text.Len()
	r.text.WriteString(text)
	return r.text.String()[start:]
}

func (r *reader) object(root *tree.Node) {
	annotations, spec := root.At("metadata", "annotations"), root.Get("spec")
	r.hook = annotations.Get("helm.sh/hook") != nil || annotations.Get("argocd.argoproj.io/hook") != nil
	if template := link.PodTemplate(root, r.name.Kind); template != nil {
		r.pods(template)
	}
	for _, l := range link.In(root, link.Kind{Group: r.name.Group, Name: r.name.Kind}) {
		r.link(l)
	}
	if r.name.Group == gatewayGroup {
		for _, listener := range spec.Get("listeners").List() {
			r.offer(listener.Get("name").Str())
		}
		r.offersAt(spec.Get("listeners"))
	}
	if r.name.Group != "" {
		return
	}
	switch r.name.Kind {
	case "Service":
		r.service(spec)
	case "ConfigMap", "Secret":
		r.data(root, annotations)
	case "PodDisruptionBudget":
		r.selects(spec.At("selector", "matchLabels"))
	case "NetworkPolicy":
		r.selects(spec.At("podSelector", "matchLabels"))
	}
}

// link leaves to package wiring the links whose typos are looked for across the environment, unless they name a part.
func (r *reader) link(l link.Link) {
	if l.IsOptional || l.Waits || l.Doubts&link.Typo != 0 && l.Part == "" {
		return
	}
	to := Name{Group: l.Kind.Group, Kind: l.Kind.Name, Namespace: l.Namespace}
	if len(l.Parts) == 0 && l.Doubts&link.Typo == 0 {
		r.refer(to, l.Node, nil)
	}
	for _, part := range l.Parts {
		switch {
		case part.Str() == "use-annotation": // For AWS's controller the name is then that of an action.
		case part.Key == "targetPort" && !part.Is(tree.String): // A number is the Pod's own.
			r.refer(to, l.Node, nil)
		default:
			r.refer(to, l.Node, part)
		}
	}
}

func (r *reader) refer(to Name, name, part *tree.Node) {
	if to.Kind != "" && name.Str() == "" {
		return
	}
	to.Namespace, to.Name = r.keep(to.Namespace), r.keep(name.Str())
	r.references = append(r.references, reference{to, r.keep(textOf(part))})
	if r.at != nil {
		r.at.references = append(r.at.references, [2]*tree.Node{name, part})
	}
}

// textOf spells a port's number as a server would.
func textOf(n *tree.Node) string {
	if n.Is(tree.Int) {
		return strconv.FormatInt(n.Int(), 10)
	}
	return n.Str()
}

func isUnknown(text string) bool { return strings.ContainsAny(text, "${") }

func (r *reader) offer(text string) {
	if text != "" {
		r.offers, r.open = append(r.offers, r.keep(text)), r.open || isUnknown(text)
	}
}

func (r *reader) offersAt(n *tree.Node) {
	if r.at != nil && r.at.offers == nil {
		r.at.offers = n
	}
}

func (r *reader) labelsOf(n *tree.Node) []label {
	entries := n.Entries()
	labels := make([]label, len(entries))
	for i := range entries {
		labels[i] = label{r.keep(entries[i].Key), r.keep(entries[i].Text)}
	}
	return labels
}

func (r *reader) selects(n *tree.Node) {
	r.selector = r.labelsOf(n)
	for i := 0; r.at != nil && i < len(r.selector); i++ {
		r.at.selector = append(r.at.selector, &n.Items[i])
	}
}

func (r *reader) data(root, annotations *tree.Node) {
	for _, field := range []string{"data", "stringData", "binaryData"} {
		entries := root.Get(field).Entries()
		for i := range entries {
			if r.name.Kind == "Secret" && secret.Key(&entries[i]) != entries[i].Key {
				r.open = true
			} else {
				r.offer(entries[i].Key)
			}
		}
		r.offersAt(root.Get(field))
	}
	// Controllers fill these in, and Flux may only merge into what they wrote.
	r.open = r.open || len(r.offers) == 0 || root.Get("type").Str() == "kubernetes.io/service-account-token" ||
		hasKeyWith(annotations, "generat", "replicat", "reflect", "inject", "fluxcd.io/ssa") ||
		hasKeyWith(root.At("metadata", "labels"), "inject")
}

func hasKeyWith(n *tree.Node, words ...string) bool {
	entries := n.Entries()
	for i := range entries {
		for _, word := range words {
			if strings.Contains(entries[i].Key, word) {
				return true
			}
		}
	}
	return false
}
