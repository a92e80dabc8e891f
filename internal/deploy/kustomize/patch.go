package kustomize

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// patch is one of a build's.
type patch struct {
	of     *object.Object // that names it
	target *tree.Node     // or nil
	path   string         // of its file, or ""
	inline func() []*object.Object
	gained []map[string]string // labels that an object may have been given before the patch
}

func newPatch(p Patch, of *object.Object, dir string) patch {
	applied := patch{of: of, target: p.target, inline: sync.OnceValue(func() []*object.Object { return of.Embedded(p.inline) })}
	if p.Path != "" {
		applied.path = filepath.Join(dir, p.Path)
	}
	return applied
}

func (b *build) documentsOf(p patch) []*object.Object {
	if p.path != "" {
		return b.documents[p.path]
	}
	return p.inline()
}

// selects reports whether a patch's target may have taken an object, which was base before the build; that may be nil.
// It errs towards yes: at the time the object had some name and labels between the two.
func (p patch) selects(o, base *object.Object) bool {
	base = cmp.Or(base, o)
	group, version, grouped := strings.Cut(o.APIVersion, "/")
	if !grouped {
		group, version = "", group
	}
	name := field(p.target, "name").Str()
	between := strings.Contains(o.Name, name) && strings.Contains(name, base.Name) && name != ""
	generated := o == base && strings.Contains(o.Name, name+"-")
	return p.fits("kind", o.Kind, base.Kind) && p.fits("group", group) && (p.fits("version", version) || o.APIVersion != base.APIVersion) &&
		(p.fits("name", o.Name, base.Name) || between || generated) &&
		p.hasLabels("labelSelector", "labels", o, base) && p.hasLabels("annotationSelector", "annotations", o, base)
}

func (p patch) fits(key string, texts ...string) bool {
	pattern := field(p.target, key).Str()
	if pattern == "" || object.IsUnknown(pattern) {
		return true
	}
	for _, text := range texts {
		if pattern == regexp.QuoteMeta(pattern) {
			if pattern == text {
				return true
			}
		} else if matched, err := regexp.MatchString("^(?:"+pattern+")$", text); matched || err != nil {
			return true
		}
	}
	return false
}

func (p patch) hasLabels(key, metadata string, objects ...*object.Object) bool {
	text := field(p.target, key).Str()
	selector, err := labels.Parse(text)
	if text == "" || err != nil {
		return true
	}
	for _, o := range objects {
		own := Decode[map[string]string](o.Root().At("metadata", metadata))
		for _, gained := range append(p.gained, nil) {
			if selector.Matches(labels.Set(merged(own, gained))) {
				return true
			}
		}
	}
	return false
}

// matches says of each patch with a target whether it selected anything: of the result, or of what a patch deleted.
func (b *build) matches() []object.Patch {
	var all []object.Patch
	gained := sync.OnceValue(b.labelsSet)
	isPatch := map[string]bool{}
	for _, p := range b.patches {
		isPatch[p.path] = true
	}
	// The object may be in a gap, or an empty resource may stand in for one that is generated later, as Flux's own are.
	standsIn := len(b.gaps) > 0 || slices.ContainsFunc(b.read, func(path string) bool {
		documents, read := b.documents[path]
		return read && len(documents) == 0 && !isPatch[path]
	})
	for _, p := range b.patches {
		if p.target == nil {
			continue
		}
		matched := standsIn
		for i := 0; i < len(b.objects) && !matched; i++ {
			matched = p.selects(b.objects[i], b.bases[b.objects[i]]) && b.inNamespace(p, b.objects[i])
		}
		labelled := p
		labelled.gained = gained()
		for path, documents := range b.documents {
			for i := 0; i < len(documents) && !matched && !isPatch[path]; i++ {
				matched = documents[i].Name != "" && labelled.selects(documents[i], nil) && b.inNamespace(p, documents[i])
			}
		}
		var words []string
		for _, entry := range p.target.Entries() {
			words = append(words, entry.Key+" "+entry.Text)
		}
		all = append(all, object.Patch{Place: p.of.At(p.target), Kind: field(p.target, "kind").Str(),
			HasName: field(p.target, "name") != nil, Target: strings.Join(words, ", "), Matched: matched})
	}
	return all
}

// labelsSet lists the labels and annotations that each setting adds.
func (b *build) labelsSet() (all []map[string]string) {
	for _, s := range b.settings {
		pairs := merged(Decode[map[string]string](field(s.node, "commonLabels")), Decode[map[string]string](field(s.node, "commonAnnotations")))
		for _, entry := range field(s.node, "labels").List() {
			pairs = merged(pairs, Decode[map[string]string](entry.Get("pairs")))
		}
		if len(pairs) > 0 {
			all = append(all, pairs)
		}
	}
	return slices.Clip(all)
}

// inNamespace allows for every namespace that some setting may have put the object in on the way.
func (b *build) inNamespace(p patch, o *object.Object) bool {
	if p.fits("namespace", cmp.Or(o.Namespace, "default")) {
		return true
	}
	for _, s := range b.settings {
		if namespace := field(s.node, "namespace").Str(); namespace != "" && p.fits("namespace", namespace) {
			return true
		}
	}
	return false
}
