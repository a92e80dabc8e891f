package upgrade

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/kubelore/kubelore/check"
	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/fieldpath"
	"github.com/kubelore/kubelore/internal/change/upgrade/migrate"
	"github.com/kubelore/kubelore/internal/yaml/edit"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
)

// Rendering is all that some files deploy.
type Rendering struct {
	Inputs []check.Input // those that were rendered, or failed to be
	Unseen []finding.Unseen
	Used   func(path string) bool // whether a file went into a rendering that succeeded
}

// Renderer renders the files as they would be with some new contents, which it is given by their paths.
type Renderer func(ctx context.Context, edited map[string][]byte) (Rendering, error)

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
	if err != nil || len(before.Inputs)+len(before.Unseen) == 0 {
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
	before Rendering
}

// unprovable finds the objects that are referred to by something that cannot be rendered here.
func (t trial) unprovable() map[source]string {
	held := map[source]string{}
	fails := len(t.before.Unseen) > 0 || slices.ContainsFunc(t.before.Inputs, func(in check.Input) bool { return in.Rendered.Err != nil })
	for _, file := range slices.Sorted(maps.Keys(t.followers)) {
		unseen := slices.ContainsFunc(t.before.Unseen, func(u finding.Unseen) bool { return u.File == file })
		if !unseen && (!fails || t.before.Used(file)) {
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
	edited := map[string][]byte{}
	for _, e := range t.Edits {
		edited[e.Path] = e.Change.Bytes()
	}
	after, err := t.render(ctx, edited)
	if err != nil {
		return nil, err
	}
	return t.compare(after)
}

// deployed is one rendered object.
type deployed struct {
	check.Input
	manifest.Entry
	text []byte
}

func (d deployed) source() source { return source{d.Input.Name, d.Rendered.Index} }

func objectsOf(r Rendering) (objects []deployed, failures []string, err error) {
	for _, u := range r.Unseen {
		failures = append(failures, fmt.Sprintf("%s would no longer render: %s", u.File, u.Reason))
	}
	for _, in := range r.Inputs {
		if in.Rendered.Err != nil {
			failures = append(failures, fmt.Sprintf("%s would no longer render: %v", in.Name, in.Rendered.Err))
		}
		loaded := Input{Input: in}
		if err := loaded.load(); err != nil {
			return nil, nil, err
		}
		if loaded.data != nil {
			objects = append(objects, deployed{Input: in, text: loaded.data})
		}
	}
	return objects, failures, nil
}

func (t trial) compare(after Rendering) (differences []difference, err error) {
	was, failed, err := objectsOf(t.before)
	if err != nil {
		return nil, err
	}
	is, fails, err := objectsOf(after)
	if err != nil {
		return nil, err
	}
	if len(fails) > len(failed) {
		fresh := slices.DeleteFunc(slices.Clone(fails), func(text string) bool { return slices.Contains(failed, text) })
		return []difference{{lost: true, reason: "with it, " + append(fresh, fails...)[0]}}, nil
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
		differences = append(differences, difference{source: added.source(), reason: "with it, " + added.label() + " would be deployed too"})
	}
	return differences, nil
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
	return difference{old.source(), true, "with it, " + old.label() + " would no longer be deployed"}
}

func (d deployed) isFormOf(other deployed) bool {
	return d.source() == other.source() && d.Entry.Name == other.Entry.Name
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
	if t.route.Operator == nil {
		draft = cmp.Or(migrate.Whole(item, t.route.From, t.route.To), draft)
	} else if i := slices.IndexFunc(t.moves, func(m move) bool { return m.APIVersion == item.APIVersion && m.Kind == item.Kind }); i >= 0 {
		migrate.SetType(draft.Root, t.moves[i].to, item.Kind)
	}
	follower{route: t.route, moves: t.moves}.document(item, draft)
	d.Entry, d.text = item.Entry, draft.JSON()
}

func (d deployed) label() string { return d.Kind + " " + d.Entry.Name }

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
	place := finding.Finding{Field: path.String()}
	origin.Rendered.Trace(&place)
	return fmt.Sprintf("with it, %s as rendered from %s would also %s %s (see %s:%d)",
		d.label(), cmp.Or(place.Source, d.Input.Name), verb, path.Name(), place.File, place.Line)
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
