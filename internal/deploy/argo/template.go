package argo

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	sprig "github.com/go-task/slim-sprig/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/input/kustomize"
	"github.com/kubelore/kubelore/internal/input/rendered"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

func (x *Expander) usesGo() bool { return x.Set.Spec("goTemplate").True() }

func (x *Expander) application(p parameters) (*rendered.Object, error) {
	if x.Set.Spec("templatePatch") != nil {
		return nil, errors.New("it has a templatePatch")
	}
	app, err := x.filled(x.Set, x.Set.Spec("template"), p)
	if err == nil {
		app.APIVersion, app.Kind, app.Namespace = x.Set.APIVersion, "Application", x.Set.Namespace
	}
	return app, err
}

// filled is a part of an object, with the parameters in its texts filled in. A value that is one parameter is traced to that.
func (x *Expander) filled(of *rendered.Object, n *tree.Node, p parameters) (*rendered.Object, error) {
	if n == nil {
		return nil, errors.New("it has no template")
	}
	value, err := x.fillAll(n.Value(), p)
	if err != nil {
		return nil, err
	}
	text, err := yaml.Marshal(value)
	if err != nil {
		return nil, err
	}
	o := of.Rewritten(text)
	o.Locate = func(s rendered.Spot) rendered.Place {
		written := n
		if way := n.Follow(s.Node.PathFrom(o.Root())); len(way) > 0 {
			written = way[len(way)-1]
		}
		place := of.Locate(rendered.Spot{Node: written, AtKey: s.AtKey})
		for _, source := range p.sources {
			from := rendered.Find(source.node, func(v *tree.Node) bool {
				return rendered.IsScalar(v) && strings.Contains(written.Text, v.Key) && rendered.Explains(v.Text, s.Node.Text)
			})
			if from != nil && strings.Contains(written.Text, "{{") && !strings.Contains(written.Text, "\n") {
				return source.of.At(from).Setting(place)
			}
		}
		return place
	}
	return o, nil
}

// fillAll takes and gives a JSON value.
func (x *Expander) fillAll(value any, p parameters) (any, error) {
	var errs []error
	switch value := value.(type) {
	case string:
		return x.fill(value, p)
	case []any:
		for i := range value {
			item, err := x.fillAll(value[i], p)
			value[i], errs = item, append(errs, err)
		}
	case map[string]any:
		filled := make(map[string]any, len(value))
		for key, entry := range value {
			key, keyErr := x.fill(key, p)
			entry, err := x.fillAll(entry, p)
			filled[key], errs = entry, append(errs, keyErr, err)
		}
		return filled, errors.Join(errs...)
	}
	return value, errors.Join(errs...)
}

var plainParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\s*([^{}]*?)\s*\}\}`) })

func (x *Expander) fill(text string, p parameters) (filled string, err error) {
	switch {
	case x.budget.err != nil || !strings.Contains(text, "{{"):
		filled = text
	case x.usesGo():
		filled, err = x.execute(text, p)
	default:
		filled = x.replaceParameters(text, p)
	}
	return filled, cmp.Or(x.budget.emit(filled), err)
}

func (x *Expander) replaceParameters(text string, p parameters) string {
	flat, size := flattened("", p.values, map[string]string{}), 0
	return plainParameter().ReplaceAllStringFunc(text, func(use string) string {
		value, ok := flat[plainParameter().FindStringSubmatch(use)[1]]
		if size += len(value); !ok || x.budget.allowValue(size) != nil {
			return use
		}
		return value
	})
}

func (x *Expander) execute(text string, p parameters) (string, error) {
	if x.functions == nil {
		x.functions = x.budget.metered(functions())
	}
	t := template.New("template").Funcs(x.functions)
	if slices.Contains(x.Set.Spec("goTemplateOptions").Strings(), "missingkey=error") {
		t.Option("missingkey=error")
	}
	if _, err := t.Parse(text); err != nil {
		return "", err
	}
	meter(t)
	out := limitedBuffer{budget: &x.budget}
	err := t.Execute(&out, p.values)
	return out.text.String(), err
}

// functions are those of Argo CD's that only work on their arguments: none reads the environment or the network.
var functions = sync.OnceValue(func() template.FuncMap {
	all, kept := sprig.HermeticTxtFuncMap(), template.FuncMap{
		"normalize": normalized,
		// These are built in, and are listed so that they can be metered.
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	for name := range strings.FieldsSeq(`base cat coalesce contains default dict dig dir empty ext first get has hasKey hasPrefix
		hasSuffix join kindIs last list lower quote regexFind regexMatch regexReplaceAll replace sha256sum split splitList squote
		substr ternary title toJson toString trim trimAll trimPrefix trimSuffix trunc upper`) {
		if all[name] != nil {
			kept[name] = all[name]
		}
	}
	return kept
})

// normalized makes a text fit to be a name.
func normalized(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(text)), "-.")
}

// flattened spells nested parameters with dots.
func flattened(prefix string, value any, flat map[string]string) map[string]string {
	switch value := value.(type) {
	case map[string]any:
		for key, entry := range value {
			flattened(strings.TrimPrefix(prefix+"."+key, "."), entry, flat)
		}
	case []any:
		for i, item := range value {
			flattened(fmt.Sprintf("%s.%d", prefix, i), item, flat)
		}
	default:
		flat[prefix] = fmt.Sprint(value)
	}
	return flat
}

// selected keeps the parameters that a generator's selector takes.
func (x *Expander) selected(all []parameters, n *tree.Node) []parameters {
	selector, err := metav1.LabelSelectorAsSelector(kustomize.Decode[*metav1.LabelSelector](n))
	if n == nil || err != nil {
		return all
	}
	return slices.DeleteFunc(all, func(p parameters) bool {
		return !selector.Matches(labels.Set(flattened("", p.values, map[string]string{})))
	})
}
