package upgrade

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Renderer renders all that uses the files, as they would be with some new contents. It is given those by their names.
type Renderer func(ctx context.Context, edited map[string][]byte) (*object.Deployment, error)

// source is an object in its file.
type source struct {
	file  string
	index int
}

func (s *subject) source() source { return source{s.File, s.Index} }

// Prove renders before and after the edits, and holds back each fix with which anything else would differ.
func (p *Plan) Prove(ctx context.Context, render Renderer) error {
	if len(p.Edits) == 0 {
		return nil
	}
	before, err := render(ctx, nil)
	isRendered := func(r *object.Rendering) bool { return len(r.Objects)+len(r.Failures) > 0 }
	if err != nil || !slices.ContainsFunc(before.Renderings, isRendered) {
		return err
	}
	t := trial{Plan: p, render: render, before: before}
	p.held = t.unprovable()
	for {
		differences, err := t.without(ctx, nil)
		if err != nil || len(differences) == 0 {
			return err
		}
		// An object that comes out differently is spared its own fix. Only a search tells what else is to blame.
		offered, held := p.offered(), len(p.held)
		for _, d := range differences {
			if !d.lost && slices.Contains(offered, d.source) {
				p.held[d.source] = cmp.Or(p.held[d.source], d.reason)
			}
		}
		if len(p.held) == held {
			if err := t.admit(ctx, offered, nil); err != nil {
				return err
			}
			return p.make(ctx)
		}
	}
}

// offered is the objects whose fixes are among the edits.
func (p *Plan) offered() (sources []source) {
	for _, o := range p.Report.Objects {
		if o.Fix != nil && o.Fix.Refused == "" {
			sources = append(sources, source{o.File, o.Index})
		}
	}
	return sources
}

type trial struct {
	*Plan
	render Renderer
	before *object.Deployment
}

// unprovable finds the objects that are referred to by something that cannot be rendered here.
func (t trial) unprovable() map[source]string {
	held := map[source]string{}
	isUsed, isUnseen, hasFailures := map[string]bool{}, map[string]bool{}, false
	for _, r := range t.before.Renderings {
		for i := 0; i < len(r.Read) && len(r.Failures) == 0; i++ {
			isUsed[r.Read[i]] = true
		}
		hasFailures = hasFailures || len(r.Failures) > 0
	}
	for _, u := range t.before.Unseen() {
		isUnseen[u.File] = true
	}
	for _, file := range slices.Sorted(maps.Keys(t.followers)) {
		if !isUnseen[file] && (!hasFailures || isUsed[files.RealPath(file)]) {
			continue
		}
		for _, m := range t.followers[file] {
			held[m.source()] = file + " refers to it and could not be rendered, so nothing shows that it would deploy the same"
		}
	}
	return held
}

// admit holds back those of the doubtful fixes that do harm, halving to find them. The later ones wait meanwhile.
func (t trial) admit(ctx context.Context, doubtful, later []source) error {
	differences, err := t.without(ctx, later)
	switch half := len(doubtful) / 2; {
	case err != nil || len(differences) == 0 || len(doubtful) == 0:
		return err
	case half == 0:
		t.held[doubtful[0]] = differences[0].reason
		return nil
	default:
		if err := t.admit(ctx, doubtful[:half], slices.Concat(doubtful[half:], later)); err != nil {
			return err
		}
		return t.admit(ctx, doubtful[half:], later)
	}
}

// difference is a change to what is deployed that no fix intends.
type difference struct {
	source source
	lost   bool // the object is not there at all
	reason string
}

// without plans again, leaving out some more fixes, and compares what that would deploy.
func (t trial) without(ctx context.Context, fixes []source) ([]difference, error) {
	held := t.held
	t.held = maps.Clone(held)
	for _, s := range fixes {
		t.held[s] = cmp.Or(t.held[s], "it is being tried")
	}
	err := t.make(ctx)
	t.held = held
	if err != nil || len(t.Edits) == 0 {
		return nil, err
	}
	after, err := t.render(ctx, t.Edited())
	if err != nil {
		return nil, err
	}
	return t.compare(after), nil
}

// deployed is one rendered object.
type deployed struct {
	*object.Object
	text []byte // with every intended change, once it is normalised
}

func (d deployed) source() source { return source{d.Home.File, d.Home.Index} }

// objectsOf lists equal objects of one source once.
func objectsOf(d *object.Deployment) (objects []deployed, failures []string) {
	type key struct {
		source
		text string
	}
	seen := map[key]bool{}
	for _, r := range d.Renderings {
		for _, f := range r.Failures {
			failures = append(failures, fmt.Sprintf("%s would no longer render: %v", f.Place.File, f.Err))
		}
		for _, o := range r.Objects {
			next := deployed{o, o.Text()}
			if at := (key{next.source(), string(next.text)}); !seen[at] {
				seen[at], objects = true, append(objects, next)
			}
		}
	}
	return objects, failures
}

func (t trial) compare(after *object.Deployment) (differences []difference) {
	was, failed := objectsOf(t.before)
	is, fails := objectsOf(after)
	if len(fails) > len(failed) {
		fresh := slices.DeleteFunc(slices.Clone(fails), func(text string) bool { return slices.Contains(failed, text) })
		return []difference{{lost: true, reason: "with it, " + append(fresh, fails...)[0]}}
	}
	all := is
	was, is = unmatched(was, is)
	for _, objects := range [][]deployed{was, is} {
		for i := range objects {
			t.normalise(&objects[i])
		}
	}
	was, is = unmatched(was, is)
	for _, old := range was {
		i := slices.IndexFunc(is, old.isFormOf)
		if i < 0 {
			differences = append(differences, t.loss(old, all))
			continue
		}
		differences = append(differences, difference{source: old.source(), reason: old.changeTo(is[i])})
		is = slices.Delete(is, i, i+1)
	}
	for _, added := range is {
		differences = append(differences, difference{source: added.source(), reason: "with it, " + added.Label() + " would be deployed too"})
	}
	return differences
}

// loss is the difference for an object without a counterpart of its own. Equal objects are given once, so one that
// a patch no longer reaches may have become the same as its base.
func (t trial) loss(old deployed, after []deployed) difference {
	for _, d := range after {
		if d.source() != old.source() {
			continue
		}
		t.normalise(&d)
		if old.isFormOf(d) {
			return difference{old.source(), true, old.changeTo(d)}
		}
	}
	return difference{old.source(), true, "with it, " + old.Label() + " would no longer be deployed"}
}

func (d deployed) isFormOf(other deployed) bool {
	return d.source() == other.source() && d.Name == other.Name
}

// unmatched is the objects of each side that have no equal from the same source on the other.
func unmatched(a, b []deployed) (onlyA, onlyB []deployed) {
	type key struct {
		source
		text string
	}
	only := func(own, other []deployed) []deployed {
		has := map[key]bool{}
		for _, d := range other {
			has[key{d.source(), string(d.text)}] = true
		}
		return slices.DeleteFunc(slices.Clone(own), func(d deployed) bool { return has[key{d.source(), string(d.text)}] })
	}
	return only(a, b), only(b, a)
}

// normalise makes every intended change in a rendered object, after which it must be the same on both sides.
func (t trial) normalise(d *deployed) {
	file, err := edit.Open(d.text)
	if err != nil || len(file.Items) != 1 || file.Items[0].Class != manifest.Object {
		return
	}
	item := file.Items[0]
	draft := item.Draft()
	if s := t.converted[d.source()]; s != nil && s.Kind == item.Kind {
		draft = cmp.Or(s.convert(item, false).Draft, draft)
	} else if !t.route.OnlyOperators {
		draft = cmp.Or(migrate.Whole(item, t.route.From, t.route.To), draft)
	}
	follower{route: t.route, moves: t.moves}.document(item, draft)
	d.text = draft.JSON()
}

// changeTo words the first difference, and says where the field was set. It shows no value, as any may be secret.
func (d deployed) changeTo(next deployed) string {
	var was, is any
	_, _ = json.Unmarshal(d.text, &was), json.Unmarshal(next.text, &is) // A draft wrote both.
	path, was, is := firstDifference(nil, was, is)
	if d.Kind == "Secret" {
		path = path[:min(len(path), 1)]
	}
	verb, origin := "change", d
	if is == nil {
		verb = "lose"
	} else if was == nil {
		verb, origin = "gain", next
	}
	way := append([]*tree.Node{origin.Root()}, origin.Root().Follow(path)...)
	place := origin.Locate(object.Spot{Node: way[len(way)-1], Missing: path[len(way)-1:]})
	return fmt.Sprintf("with it, %s as rendered from %s would also %s %s (see %s:%d)",
		d.Label(), cmp.Or(origin.Source, d.Home.File), verb, path.Name(), place.File, place.Line)
}

func firstDifference(path fieldpath.Path, was, is any) (fieldpath.Path, any, any) {
	switch was := was.(type) {
	case map[string]any:
		is, _ := is.(map[string]any)
		for _, key := range append(slices.Sorted(maps.Keys(was)), slices.Sorted(maps.Keys(is))...) {
			if is != nil && !reflect.DeepEqual(was[key], is[key]) {
				return firstDifference(append(path, fieldpath.Key(key)), was[key], is[key])
			}
		}
	case []any:
		is, _ := is.([]any)
		for i := range was {
			if len(is) == len(was) && !reflect.DeepEqual(was[i], is[i]) {
				return firstDifference(append(path, fieldpath.Index(i)), was[i], is[i])
			}
		}
	}
	return path, was, is
}
