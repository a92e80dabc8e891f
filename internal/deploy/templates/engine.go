package templates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template"
	"unicode"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// Engine runs the templates of one object. It is not safe for concurrent use.
type Engine struct {
	Budget

	Delimiters [2]string        // the zero value means {{ and }}
	Options    []string         // as for text/template
	Functions  template.FuncMap // besides the common ones

	metered template.FuncMap
	parsed  map[string]*template.Template
}

// ErrUnknowable is in the chain of the error of a template whose result is random, or comes from the time.
var ErrUnknowable = errors.New("gives another result on each run")

// Execute fills in a template with a JSON value.
func (e *Engine) Execute(text string, data any) (string, error) {
	t, err := e.parse(text)
	if err != nil {
		return "", err
	}
	out := limitedBuffer{budget: &e.Budget}
	err = t.Execute(&out, data)
	return out.text.String(), cmp.Or(e.Emit(out.text.String()), err)
}

func (e *Engine) parse(text string) (*template.Template, error) {
	if e.metered == nil {
		functions := maps.Clone(common())
		maps.Copy(functions, e.Functions)
		e.metered, e.parsed = e.Budget.metered(functions), map[string]*template.Template{}
	}
	if t := e.parsed[text]; t != nil {
		return t, nil
	}
	used := template.FuncMap{} // Adding all the functions to each of many small templates would take most of the time.
	for word := range strings.FieldsFuncSeq(text+" "+stepFunction, isNoLetterOrDigit) {
		if function, ok := e.metered[word]; ok {
			used[word] = function
		}
	}
	t := template.New("").Delims(e.Delimiters[0], e.Delimiters[1]).Funcs(used)
	for _, option := range e.Options {
		if !slices.Contains([]string{"missingkey=invalid", "missingkey=default", "missingkey=zero", "missingkey=error"}, option) {
			return nil, fmt.Errorf("%q is not an option of Go templates", option)
		}
		t.Option(option)
	}
	if _, err := t.Parse(text); err != nil {
		return nil, err
	}
	meter(t)
	e.parsed[text] = t
	return t, nil
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }

// common is Sprig's functions, with YAML, and without those that read the environment or the network.
var common = sync.OnceValue(func() template.FuncMap {
	all, hermetic := sprig.TxtFuncMap(), sprig.HermeticTxtFuncMap()
	for name := range all {
		if hermetic[name] == nil || isRandomOrSlow(name) {
			all[name] = func(...any) (string, error) { return "", fmt.Errorf("%s %w", name, ErrUnknowable) }
		}
	}
	delete(all, "env")
	delete(all, "expandenv")
	delete(all, "getHostByName")
	maps.Copy(all, template.FuncMap{
		"toYaml": ToYAML, "fromYaml": fromYAML[map[string]any], "fromYamlArray": fromYAML[[]any],
		// These are built in, and are listed so that they can be metered.
		"print": fmt.Sprint, "printf": fmt.Sprintf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	})
	return all
})

func isRandomOrSlow(name string) bool {
	return strings.HasPrefix(name, "gen") || strings.HasPrefix(name, "rand") ||
		slices.Contains([]string{"ago", "bcrypt", "htpasswd", "shuffle", "encryptAES", "derivePassword"}, name)
}

// ToYAML is the template function toYaml.
func ToYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return strings.TrimSuffix(string(text), "\n"), err
}

func fromYAML[Value any](text string) (value Value, err error) {
	if fault := tree.CheckAliases([]byte(text), false); fault != nil {
		return value, fault
	}
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}
