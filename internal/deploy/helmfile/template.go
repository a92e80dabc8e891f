package helmfile

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/kubelore/kubelore/internal/deploy/templates"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/manifest"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// data is what a template sees. The release's fields may be nil.
func (s *state) data(release map[string]any) map[string]any {
	kubeContext := s.setting("environments", s.environment, "kubeContext").Node.Str()
	return map[string]any{
		"Values": s.values, "StateValues": s.values, "Release": release, "Namespace": "", "Chart": "", "KubeContext": kubeContext,
		"Environment": map[string]any{"Name": s.environment, "Values": s.values, "KubeContext": kubeContext},
	}
}

// document parses some text of a file, which starts at a line, and first fills it in if the file is a template.
// It returns nil for text without a document. The files that a template reads are added to the output.
func (s *state) document(file *object.File, text string, line int, data map[string]any, out *object.Output) (*object.Object, *object.Failure) {
	filled := text
	s.usedUnknown = false
	if strings.HasSuffix(file.Path, templateSuffix) {
		var err error
		s.dir, s.read = filepath.Dir(file.Path), nil
		filled, err = s.engine.Execute(text, data)
		out.Read = append(out.Read, s.read...)
		if err != nil {
			return nil, s.templateFailure(lineOf(file, line+lineIn(err)-1, 1), err)
		}
	}
	doc := object.NewFile(file.Name, []byte(filled)).First()
	if doc == nil {
		return nil, nil
	}
	lines := align(text, filled)
	at := func(filledLine, column int) object.Place {
		return lineOf(file, line+lines[min(max(filledLine, 1), len(lines))-1], column)
	}
	doc.Home, doc.HasUnknowns = at(doc.Home.Line, 1), s.usedUnknown
	doc.Locator = func(spot object.Spot) object.Place { return at(spot.Position()) }
	if e := doc.Entry(); e.Class == manifest.Malformed || e.Root == nil {
		cause := cmp.Or(e.Err, &tree.Error{Cause: "it has a template, which helmfile fills in only if the file's name ends in " + templateSuffix})
		return nil, object.Failed(at(cause.Line, 1), fmt.Errorf("helmfile cannot read %s: %s", file.Name, cause.Cause))
	}
	return doc, nil
}

func lineOf(file *object.File, line, column int) object.Place {
	place := file.Whole()
	place.Line, place.Column = line, column
	return place
}

var errorPosition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^template: :(\d+)(?::\d+)?: (?:executing "" )?`)
})

// lineIn is the line of the template that an error of text/template names, or else 1.
func lineIn(err error) int {
	line := 1
	if match := errorPosition().FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1]) // It is digits.
	}
	return line
}

// templateFailure excuses a template that parses, if it may have failed for lack of a secret or a variable.
func (s *state) templateFailure(place object.Place, err error) *object.Failure {
	if limit, isLimit := errors.AsType[*object.LimitError](err); isLimit {
		return object.Failed(place, limit)
	}
	_, parses := errors.AsType[template.ExecError](err)
	if parses && (s.lacksSecrets || s.usedUnknown || errors.Is(err, templates.ErrUnknowable)) {
		return object.CannotKnow(place, "its template needs a secret, an environment variable or a program")
	}
	return object.Failed(place, fmt.Errorf("the template fails: %s", errorPosition().ReplaceAllString(err.Error(), "")))
}

// align gives, for each line of a filled template, the offset of the template's line that it most likely came from.
func align(text, filled string) []int {
	written, result := strings.Split(text, "\n"), strings.Split(filled, "\n")
	offsets, last := make([]int, len(result)), -1
	for i, line := range result {
		writes := func(candidate string) bool {
			start, _, hasAction := strings.Cut(candidate, "{{")
			return candidate == line || hasAction && strings.TrimSpace(start) != "" && strings.HasPrefix(line, start)
		}
		if text == filled {
			last = i
		} else if strings.TrimSpace(line) == "" {
			offsets[i] = max(last, 0)
			continue
		} else if next := slices.IndexFunc(written[last+1:], writes); next >= 0 {
			last += 1 + next
		} else if again := slices.IndexFunc(written, writes); again >= 0 { // A loop has started over.
			last = again
		}
		offsets[i] = max(last, 0)
	}
	return offsets
}

// functions are those that helmfile adds to Sprig's. Their arguments and results are JSON values.
func (l *loader) functions() template.FuncMap {
	unknown := func(name string) string {
		l.usedUnknown = true
		return "${" + name + "}"
	}
	return template.FuncMap{
		"env":              func(string) string { l.usedUnknown = true; return "" },
		"expandenv":        func(text string) string { l.usedUnknown = true; return text },
		"requiredEnv":      unknown,
		"exec":             func(...any) string { return unknown("OUTPUT") },
		"envExec":          func(...any) string { return unknown("OUTPUT") },
		"fetchSecretValue": func(string) string { return unknown("SECRET") },
		"expandSecretRefs": func(values any) any { l.usedUnknown = true; return values },
		"readFile":         l.readFile,
		"readDir":          l.readDir,
		"isFile":           func(name string) bool { return l.isInside(name) && l.Files().IsFile(filepath.Join(l.dir, name)) },
		"isDir":            func(name string) bool { return l.isInside(name) && l.Files().IsDir(filepath.Join(l.dir, name)) },
		"get":              get,
		"getOrNil":         func(path string, values any) (any, error) { return get(path, nil, values) },
		"setValueAtPath":   setValueAtPath,
		"required":         required,
		"tpl":              l.tpl,
		"include":          func(...any) (string, error) { return "", fmt.Errorf("include %w", templates.ErrUnknowable) },
		"readDirEntries":   func(...any) (string, error) { return "", fmt.Errorf("readDirEntries %w", templates.ErrUnknowable) },
	}
}

func (l *loader) isInside(name string) bool {
	return l.Files().Admit(filepath.Join(l.dir, name)) == nil
}

func (l *loader) readFile(name string) (string, error) {
	file, err := l.Files().Read(filepath.Join(l.dir, name))
	if err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	l.read = append(l.read, file.Path)
	return string(file.Data), nil
}

func (l *loader) readDir(name string) (names []string, err error) {
	dir := filepath.Join(l.dir, name)
	if err := l.Files().Admit(dir); err != nil {
		return nil, err
	}
	entries, err := l.Files().ReadDir(l.Files().Path(dir))
	for _, entry := range entries {
		if l.Files().IsFile(filepath.Join(dir, entry.Name)) {
			names = append(names, filepath.Join(name, entry.Name))
		}
	}
	return names, err
}

func (l *loader) tpl(text string, data any) (string, error) {
	const deepest = 50
	if l.depth == deepest {
		return "", &object.LimitError{Message: fmt.Sprintf("its templates are nested deeper than the limit of %d", deepest)}
	}
	l.depth++
	defer func() { l.depth-- }()
	return l.engine.Execute(text, data)
}

// get follows a dotted path in its last argument. An argument before that is the default.
func get(path string, arguments ...any) (any, error) {
	if len(arguments) == 0 {
		return nil, errors.New("get needs a map")
	}
	value := arguments[len(arguments)-1]
	for key := range strings.SplitSeq(path, ".") {
		entries, _ := value.(map[string]any)
		next, has := entries[key]
		if !has && len(arguments) > 1 {
			return arguments[0], nil
		} else if !has {
			return nil, fmt.Errorf("there is no value at %s", path)
		}
		value = next
	}
	return value, nil
}

func setValueAtPath(path string, value any, values map[string]any) map[string]any {
	for _, key := range slices.Backward(strings.Split(path, ".")) {
		value = map[string]any{key: value}
	}
	return merge(values, value.(map[string]any))
}

func required(message string, value any) (any, error) {
	if value == nil || value == "" {
		return nil, errors.New(message)
	}
	return value, nil
}
