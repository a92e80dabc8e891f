package shape

import (
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/check/internal/rule"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Options say how one object is walked.
type Options struct {
	// BySchema also applies the OpenAPI file's required fields and the table of enums. Servers
	// enforce neither as such, so it is only for kinds that have no rules of their own.
	BySchema bool
}

// Walk checks n against a definition for the given releases.
func (ts *Types) Walk(j *judge.Judge, n *tree.Node, definition string, in finding.Releases, options Options) {
	w := walker{Options: options, j: j, encrypted: j.Root.At("sops", "mac") != nil}
	w.value(n, ts.definition(definition)(), in, in)
}

type walker struct {
	Options
	j         *judge.Judge
	encrypted bool // by SOPS
	inStatus  bool // which a create ignores, so nothing in it can be lost
	lenient   bool // under a type that decodes itself, where no server looks for unknown fields
	parent    *typ // of the object being walked
}

// value takes the releases that decode n, and those of them that then keep it.
func (w *walker) value(n *tree.Node, t *typ, in, kept finding.Releases) {
	n.Mark |= uint64(kept)
	if n.Kind == tree.Null {
		return
	}
	if w.encrypted && strings.HasPrefix(n.Str(), "ENC[") {
		judge.Mute(n)
		return
	}
	switch t.class {
	case anything:
		judge.KeepAll(n, kept)
	case object:
		if w.is(n, tree.Map, in) {
			w.object(n, t, in, kept)
		}
	case list:
		if w.is(n, tree.List, in) {
			w.items(n, t.elem(), in, kept)
		}
	case dictionary:
		if w.is(n, tree.Map, in) {
			w.items(n, t.elem(), in, kept)
		}
	case schemaOrList, schemaOrBool, schemaOrStrings:
		w.schemaUnion(n, t, in, kept)
	default:
		w.scalar(n, t.class, in)
	}
}

func (w *walker) items(n *tree.Node, t *typ, in, kept finding.Releases) {
	for i := range n.Items {
		item := &n.Items[i]
		if item.Kind == tree.Null && t.class != anything && !w.j.Partial && !w.inStatus {
			w.j.At(item, in).Report(rule.NullValue, "has no value, so the server takes it as empty")
		}
		if !w.j.Partial || n.Kind == tree.List || !isPatchDirective(item.Key) {
			w.value(item, t, in, kept)
		}
	}
}

func (w *walker) object(n *tree.Node, t *typ, in, kept finding.Releases) {
	parent := w.parent
	for i := range n.Items {
		entry := &n.Items[i]
		f := t.fields[entry.Key]
		if f == nil {
			w.unknown(entry, t, parent, in)
			continue
		}
		if n == w.j.Root {
			w.inStatus = entry.Key == "status"
		}
		if in&^f.kept != 0 || in&f.gateUnknown != 0 {
			w.unavailable(entry, f, in, kept)
		}
		if kept&f.deprecated != 0 && !w.inStatus {
			w.deprecated(entry, f, kept)
		}
		if f.keys != nil && entry.Kind == tree.List && !w.inStatus {
			for _, keys := range f.keys {
				w.repeats(entry, keys, in)
			}
		}
		validated := f.kept
		if f.kept != f.in && isTemplate(w.j.Kind, t.name) {
			validated = f.in
		}
		for _, v := range f.variants {
			w.parent = t
			if in&v.in != 0 {
				w.value(entry, v.typ(), in&v.in, kept&v.in&validated)
			}
		}
	}
	w.parent = parent
	if w.BySchema && !w.inStatus && !w.j.Partial {
		w.bySchema(n, t, kept)
	}
}

// isTemplate picks the specs that an object holds for others. It keeps and validates their gated
// fields, and each Job or claim that is made from it drops them.
func isTemplate(kind, definition string) bool {
	switch definition {
	case "batch.v1.JobSpec":
		return kind != "Job"
	case "core.v1.PersistentVolumeClaimSpec", "core.v1.TypedObjectReference":
		return kind != "PersistentVolumeClaim"
	}
	return false
}

// schemaUnion walks items, additionalProperties and dependencies in a CRD's schema.
func (w *walker) schemaUnion(n *tree.Node, t *typ, in, kept finding.Releases) {
	lenient := w.lenient
	w.lenient = true
	switch {
	case n.Kind == tree.Map:
		w.object(n, t.elem(), in, kept)
	case n.Kind == tree.List && t.class == schemaOrList:
		w.items(n, t.elem(), in, kept)
	case t.class == schemaOrBool:
		w.is(n, tree.Bool, in)
	case n.Kind == tree.List:
		judge.KeepAll(n, kept)
	default:
		w.j.At(n, kept).Report(rule.FieldDropped, "is %s rather than a schema, and is silently dropped", n.Kind)
	}
	w.lenient = lenient
}

func isPatchDirective(key string) bool {
	return key == "$patch" || key == "$retainKeys" ||
		strings.HasPrefix(key, "$setElementOrder/") || strings.HasPrefix(key, "$deleteFromPrimitiveList/")
}
