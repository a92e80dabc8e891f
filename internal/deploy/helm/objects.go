package helm

import (
	"path/filepath"
	"slices"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// slot is a place in a chart's output: a template, and the index of a document among those that it gave.
type slot struct {
	source string
	index  int
}

// document is one YAML document of a chart's output.
type document struct {
	slot
	text        string
	otherTexts  []string // what it is if random values, the time or the cluster differ
	hasUnknowns bool
}

func (d document) root() *tree.Node {
	if objects := object.Parse([]byte(d.text)); len(objects) > 0 {
		return objects[0].Root()
	}
	return &tree.Node{}
}

// variant is a document with the releases for which it came out so.
type variant struct {
	document
	releases finding.Releases
}

// distinct joins the documents that are the same in several renderings, and keeps the order of each rendering.
func distinct(renderings []rendering) []*variant {
	type identity struct {
		slot
		text string
	}
	var variants []*variant
	known := map[identity]*variant{}
	for _, r := range renderings {
		next := 0
		for _, d := range r.documents {
			v := known[identity{d.slot, d.text}]
			if v == nil {
				for next < len(variants) && variants[next].slot == d.slot {
					next++
				}
				v = &variant{document: d}
				known[identity{d.slot, d.text}], variants = v, slices.Insert(variants, next, v)
			}
			v.releases |= r.releases
			next += slices.Index(variants[next:], v) + 1
		}
	}
	return variants
}

// readCRDs parses the files of crds/, which are the same for every release.
func (r *renderer) readCRDs() {
	if r.SkipCRDs {
		return
	}
	for _, crd := range r.chart.CRDObjects() {
		index := 0
		for chunk := range tree.Chunks(crd.File.Data) {
			text := withFinalNewline(string(chunk.Text))
			objects := r.objectsOf(document{slot: slot{filepath.ToSlash(crd.Filename), index}, text: text})
			r.crds, index = append(r.crds, objects...), index+min(len(objects), 1)
		}
	}
}

func (r *renderer) objects(renderings []rendering) (objects []*object.Object) {
	var rendered finding.Releases
	for _, rendering := range renderings {
		if rendering.failure == nil || rendering.failure.Cause == object.Unknowable {
			rendered |= rendering.releases
		}
	}
	if rendered == 0 {
		return nil
	}
	for _, crd := range r.crds {
		crd.Releases, objects = rendered, append(objects, crd)
	}
	isIncomplete := r.Incomplete || r.mayLackDefaults()
	for _, v := range distinct(renderings) {
		for _, o := range r.objectsOf(v.document) {
			o.Releases, o.Incomplete, objects = v.releases, isIncomplete, append(objects, o)
			o.HasUnknowns = v.hasUnknowns || r.hasUnknowns()
			if r.Name.Value == "" {
				o.StandInName = standInName
			}
		}
	}
	return objects
}

// hasUnknowns reports whether the request may have values that are spelt ${LIKE_THIS} because they are not known.
func (r *renderer) hasUnknowns() bool {
	return r.By != nil && r.By.HasUnknowns ||
		slices.ContainsFunc(r.given, func(l layer) bool { return l.of != nil && l.of.HasUnknowns }) ||
		slices.ContainsFunc(r.Set, func(p Parameter) bool { return p.Of != nil && p.Of.HasUnknowns })
}

func (r *renderer) objectsOf(d document) []*object.Object {
	t, objects := r.templates[d.source], object.Parse([]byte(d.text))
	home, source := r.start(t.part, t.file.Name), d.source
	if t.part.standIn == nil {
		home.Index, source = d.index, home.File
	}
	for i, o := range objects {
		o.Home, o.Source, o.Volatile = home, source, volatileFields(o, i, d.otherTexts)
		o.Origin = finding.Origin{File: home.File, Namespace: o.Namespace, Name: o.Name}
		o.Locator = func(s object.Spot) object.Place {
			place, line, isSpelt := t.locate(o, home, s)
			if !isSpelt {
				if from, found := r.valueOf(o, s, line); found {
					return from.Setting(place)
				}
			}
			return place
		}
	}
	return objects
}
