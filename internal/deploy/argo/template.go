package argo

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// filled is a part of an object, with the parameters in its texts filled in. A value that is one parameter is traced to that.
func (x *expander) filled(part object.Part, p parameters) (*object.Object, *object.Failure) {
	return x.filledBut(part, p, func(*tree.Node) bool { return false })
}

// filledBut leaves some nodes as they are.
func (x *expander) filledBut(part object.Part, p parameters, isLeft func(*tree.Node) bool) (*object.Object, *object.Failure) {
	var failure *object.Failure
	fill := func(n *tree.Node, text string) string {
		filled, err := x.fill(text, p)
		if err != nil && failure == nil {
			failure = x.templateFailure(part.Of.At(n), err)
		}
		return filled
	}
	text, _ := yaml.Marshal(filledValue(part.Node, fill, isLeft)) // It is a JSON value.
	if failure != nil {
		return nil, failure
	}
	o := part.Filled(text)
	inTemplate := o.Locator
	o.Locator = func(s object.Spot) object.Place {
		place, written := inTemplate(s), part.Template(o, s.Node).Text
		if !strings.Contains(written, "{{") || strings.Contains(written, "\n") {
			return place
		}
		for _, source := range p.sources {
			from := object.Find(source.Node, func(v *tree.Node) bool {
				return object.IsScalar(v) && strings.Contains(written, v.Key) && object.Explains(v.Text, s.Node.Text)
			})
			if from != nil {
				return source.Of.At(from).Setting(place)
			}
		}
		return place
	}
	return o, nil
}

// filledValue gives a JSON value.
func filledValue(n *tree.Node, fill func(*tree.Node, string) string, isLeft func(*tree.Node) bool) any {
	switch {
	case isLeft(n):
	case n.Is(tree.String):
		return fill(n, n.Text)
	case n.Is(tree.List):
		items := make([]any, len(n.Items))
		for i := range n.Items {
			items[i] = filledValue(&n.Items[i], fill, isLeft)
		}
		return items
	case n.Is(tree.Map):
		entries := make(map[string]any, len(n.Items))
		for i := range n.Items {
			entries[fill(&n.Items[i], n.Items[i].Key)] = filledValue(&n.Items[i], fill, isLeft)
		}
		return entries
	}
	return n.Value()
}

var plainParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{\s*([^{}]*?)\s*\}\}`) })

func (x *expander) fill(text string, p parameters) (string, error) {
	if x.engine.Err() == nil && x.usesGo && strings.Contains(text, "{{") {
		return x.engine.Execute(text, p.values)
	}
	size := 0
	text = plainParameter().ReplaceAllStringFunc(text, func(use string) string {
		value, isString := p.values[plainParameter().FindStringSubmatch(use)[1]].(string)
		size += len(value)
		if !isString || x.engine.AllowValue(size) != nil {
			return use
		}
		return value
	})
	return text, x.engine.Emit(text)
}

// functions are those that Argo CD adds to Sprig's.
var functions = template.FuncMap{"normalize": normalized, "slugify": slugify}

// normalized makes a text fit to be a name.
func normalized(text string) string {
	const longest = 253
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(text))
	return strings.Trim(name[:min(len(name), longest)], "-.")
}

// slugify takes a text, after an optional length and an optional switch for cutting only between words.
func slugify(args ...any) string {
	longest, keepsWords, text := 50, true, ""
	for _, arg := range args {
		switch arg := arg.(type) {
		case int:
			longest = cmp.Or(max(arg, 0), longest)
		case bool:
			keepsWords = arg
		case string:
			text = arg
		}
	}
	slug := strings.Join(strings.FieldsFunc(normalized(text), func(r rune) bool { return r == '-' || r == '.' }), "-")
	if len(slug) <= longest {
		return slug
	}
	if end := strings.LastIndexByte(slug[:longest+1], '-'); keepsWords && end > 0 {
		return slug[:end]
	}
	return strings.TrimSuffix(slug[:longest], "-")
}

// flattened spells nested JSON values with dots.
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
