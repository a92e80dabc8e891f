package live

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/input"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// object is one that the input would create or update, with each place that defines it.
type object struct {
	reference
	versions []version
}

type version struct {
	site   input.Site
	digest uint64 // of its contents
	file   string
	line   int
}

// objectsIn takes an object without a namespace to be in that of its release, or else in the given one.
func objectsIn(streams []input.Stream, namespace string) ([]*object, error) {
	var objects []*object
	byReference, seed := map[reference]*object{}, maphash.MakeSeed()
	for i := range streams {
		s := &streams[i]
		data, err := textOf(s)
		if err != nil {
			return nil, err
		}
		sites := []input.Site{{Rendering: filepath.Clean(s.Name)}}
		if s.Delivery != nil && len(s.Delivery.Sites) > 0 {
			sites = s.Delivery.Sites
		}
		for _, e := range manifest.ReadAll(data) {
			if e.Class != manifest.Object {
				continue
			}
			digest, line := maphash.Bytes(seed, e.Root.JSON()), e.Line()
			if s.Rendered != nil {
				line = s.Rendered.Line
			}
			for _, site := range sites {
				ref := reference{strings.Clone(e.APIVersion), strings.Clone(e.Kind), cmp.Or(e.Namespace, site.Namespace, namespace), e.Name}
				if !ref.isSafe() {
					continue
				}
				if byReference[ref] == nil {
					byReference[ref] = &object{reference: ref}
					objects = append(objects, byReference[ref])
				}
				byReference[ref].versions = append(byReference[ref].versions, version{site, digest, s.Name, line})
			}
		}
	}
	return objects, nil
}

func (o *object) isAmong(kinds []string) bool {
	return slices.Contains(kinds, o.kind) || slices.Contains(kinds, o.apiVersion+"/"+o.kind)
}

// notCompared is the error finding for an object that the cluster would not show.
func (o *object) notCompared(cause error) input.Stream {
	at := o.versions[0]
	return input.Stream{Name: at.file, Origin: input.InMemory, Rendered: &input.Rendering{Line: at.line, Finding: &finding.Finding{
		Rule: "render-failed", Message: "what is deployed was not compared: " + cause.Error(), Line: max(at.line, 1), Column: 1,
		Help:       fmt.Sprintf("Use a role that may get it, pass --skip %s, or ignore this rule for that kind.", o.kind),
		APIVersion: o.apiVersion, Kind: o.kind, Namespace: o.namespace, Name: o.name,
	}}}
}
