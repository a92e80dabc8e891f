package helm

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubelore/kubelore/finding"
	"github.com/kubelore/kubelore/internal/base/walk"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// templateOf finds what helm calls a template, which starts with the chart's name.
func (h *runner) templateOf(source string) *template {
	if t := h.templates[source]; t != nil {
		return t
	}
	_, rest, _ := strings.Cut(source, "/")
	rest = filepath.FromSlash(rest)
	t := &template{path: filepath.Join(h.Chart, rest), files: h.options.Files}
	if h.InCache {
		t = &template{path: source, standIn: new(h.home())}
	}
	for _, p := range h.parts[1:] {
		if walk.Within(rest, p.alias) && p.inCache {
			t = &template{path: source, standIn: &p.declared}
		} else if walk.Within(rest, p.alias) {
			t = &template{path: filepath.Join(p.from, rest[len(p.alias):]), files: h.options.Files}
		}
	}
	h.templates[source] = t
	return t
}

func (h *runner) object(v variant) *rendered.Object {
	t, o := h.templateOf(v.source), rendered.New(v.text)
	o.Identify()
	o.Home, o.Source, o.Releases, o.Incomplete = t.start(), t.path, v.releases, h.Incomplete
	if t.standIn == nil {
		o.Home.Index = v.index
	}
	o.Origin = finding.Origin{File: o.Home.File, Namespace: o.Namespace, Name: o.Name}
	o.HasUnknowns = h.By != nil && h.By.HasUnknowns
	o.Locate = func(s rendered.Spot) rendered.Place {
		place, line, spelt := t.locate(o, s)
		if !spelt {
			if from, found := h.valueOf(o, s, line); found {
				return from.Setting(place)
			}
		}
		return place
	}
	return o
}

// valueOf finds the value that a template has put at a spot. Helm keeps no record of that, so it is the one that
// has the same content and is most alike: in the keys that lead to it, and in being named on the template's line.
func (h *runner) valueOf(o *rendered.Object, s rendered.Spot, line string) (rendered.Place, bool) {
	for _, p := range append(slices.Clone(h.Set), h.Name, h.Namespace) {
		if p.Node != nil && !s.AtKey && rendered.IsScalar(s.Node) && rendered.Explains(p.Node.Text, s.Node.Text) {
			return p.Of.At(p.Node), true
		}
	}
	var place rendered.Place
	best := 0
	for _, layer := range h.layers {
		rendered.Find(layer.Node, func(n *tree.Node) bool {
			if score := likeness(n, layer.Node, s, o.Root(), line); score > best {
				place, best = layer.Of.Locate(rendered.Spot{Node: n, AtKey: s.AtKey || n.Items != nil, Missing: s.Missing}), score
			}
			return false
		})
	}
	return place, best > 0
}

func likeness(value, values *tree.Node, s rendered.Spot, object *tree.Node, line string) int {
	if value == values || s.Node == object {
		return 0
	}
	score := 0
	for a, b := value, s.Node; a != values && b != object && a.Key == b.Key; a, b = a.Parent, b.Parent {
		score += 2
	}
	for a := value; a != values && a.Key != "" && mentions(line, a.Key); a = a.Parent {
		score += 3
	}
	switch {
	case s.AtKey && len(s.Missing) == 0:
		if value.Key != s.Node.Key {
			return 0
		}
	case !rendered.IsScalar(s.Node):
		if value.Kind != s.Node.Kind || len(value.Items) != len(s.Node.Items) || string(value.JSON()) != string(s.Node.JSON()) {
			return 0
		}
	case !rendered.IsScalar(value) || value.Text == "" && s.Node.Text != "":
		return 0
	case value.Text == s.Node.Text && len(value.Text) > 3 && value.Kind != tree.Bool:
		return score + 1
	case value.Text != s.Node.Text:
		if !rendered.Explains(value.Text, s.Node.Text) || score == 0 && len(value.Text) < 4 {
			return 0
		}
		return max(score/2, 1)
	}
	return score
}

func mentions(line, key string) bool {
	return slices.Contains(strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(` .|(){}"`, r) }), key)
}

// failures gives each distinct refusal once.
func (h *runner) failures(renderings []rendering) []rendered.Failure {
	var all []rendered.Failure
	at := map[string]int{}
	for _, r := range renderings {
		if _, known := at[r.failure]; !known && r.failure != "" {
			at[r.failure], all = len(all), append(all, h.failure(r.failure))
		}
		if r.failure != "" {
			all[at[r.failure]].Releases |= r.releases
		}
	}
	return all
}

// failure places one of helm's complaints: at the value that it names, or else at the line of the template.
func (h *runner) failure(complaint string) rendered.Failure {
	f := rendered.Failure{Place: h.home(), Err: errors.New("helm: " + h.message(complaint))}
	fails := strings.Contains(complaint, "execution error at")
	breaksSchema := strings.Contains(complaint, "specifications of the schema")
	lacksValues := fails || breaksSchema && (strings.Contains(complaint, "missing propert") || strings.Contains(complaint, "is required"))
	position := regexp.MustCompile(`([^\s("]+/(?:templates|crds)/[^\s:)"]+)(?::(\d+)(?::(\d+))?)?`).FindAllStringSubmatch(complaint, -1)
	switch {
	case strings.Contains(complaint, "release name") && h.Name.Node != nil:
		f.Place = h.Name.Of.At(h.Name.Node)
	case breaksSchema:
		f.Place = h.placeOfViolation(complaint)
	case fails && h.By != nil:
		f.Place = h.placeOfValues()
	case len(position) > 0:
		last := position[0]
		for _, match := range position { // The innermost of the templates that call each other.
			if match[2] != "" {
				last = match
			}
		}
		t := h.templateOf(last[1])
		f.Place = t.start()
		if line, err := strconv.Atoi(last[2]); err == nil && t.standIn == nil {
			column, _ := strconv.Atoi(last[3])
			f.Place.Line, f.Place.Column = line, column+1
		}
	}
	// A chart may well insist on values, and nobody has given it any.
	f.Impossible = lacksValues && h.By == nil && len(h.Values)+len(h.Set) == 0 ||
		h.Incomplete || h.By != nil && h.By.HasUnknowns || strings.Contains(complaint, "missing in charts/")
	return f
}

// placeOfValues is that of the strongest values that were given for the release.
func (h *runner) placeOfValues() rendered.Place {
	if len(h.Values) > 0 && len(h.layers) > 0 {
		return h.layers[0].Of.At(h.layers[0].Node).Near()
	}
	if h.By != nil {
		return h.By.Home
	}
	return h.home()
}

// placeOfViolation follows the path in the first complaint of a values schema, as helm 3 or 4 spells it.
func (h *runner) placeOfViolation(complaint string) rendered.Place {
	match := regexp.MustCompile(`- (?:at '/?([^']*)'|([\w.()-]+)):(?: (?i:additional propert\w+) '?([^' ,]+))?`).FindStringSubmatch(complaint)
	if match == nil {
		return h.placeOfValues()
	}
	steps := strings.FieldsFunc(match[1]+strings.ReplaceAll(strings.TrimPrefix(match[2], "(root)"), ".", "/")+"/"+match[3], func(r rune) bool { return r == '/' })
	for _, p := range h.Set {
		if p.Node != nil && p.Key == strings.Join(steps, ".") {
			return p.Of.At(p.Node)
		}
	}
	for _, layer := range h.layers {
		n := layer.Node
		for _, step := range steps {
			if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(n.List()) {
				n = &n.Items[index]
			} else {
				n = n.Get(step)
			}
		}
		if n != nil && len(steps) > 0 {
			return layer.Of.Locate(rendered.Spot{Node: n, AtKey: match[3] != "" || n.Items != nil})
		}
	}
	return h.placeOfValues()
}
