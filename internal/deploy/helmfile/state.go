package helmfile

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubelore/kubelore/internal/deploy/deployer"
	"github.com/kubelore/kubelore/internal/deploy/templates"
	"github.com/kubelore/kubelore/internal/files"
	"github.com/kubelore/kubelore/internal/object"
	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// loader reads a helmfile, and those that it includes, for one environment.
type loader struct {
	*deployer.Job
	environment  string
	environments map[string]bool // that any of the files defines
	engine       templates.Engine
	loaded       int // files, which a cycle would add to for ever

	// What the running template needs, and what it has done.
	depth       int // of calls of tpl
	dir         string
	read        []string
	usedUnknown bool
}

func newLoader(j *deployer.Job, environment string) *loader {
	l := &loader{Job: j, environment: environment, environments: map[string]bool{}}
	l.engine = templates.Engine{Options: []string{"missingkey=error"}, Functions: l.functions()}
	return l
}

// state is one helmfile with its bases.
type state struct {
	*loader
	file  *object.File
	parts []*object.Object // the weakest first

	values       map[string]any // the JSON values that templates see
	overrides    map[string]any // those that the including helmfile gives
	lacksSecrets bool           // the environment has encrypted values too
	problems     object.Output
}

// loadTree gives the states of the included helmfiles, and then the file's own.
func (l *loader) loadTree(file *object.File, overrides map[string]any) (all []*state) {
	s := &state{loader: l, file: file, values: merge(nil, overrides), overrides: overrides}
	s.addFile(file)
	for _, entry := range s.list("helmfiles") {
		name := entry.Node
		if name.Is(tree.Map) {
			name = name.Get("path")
		}
		values := s.readValues(object.Part{Of: entry.Of, Node: entry.Node.Get("values")}, false)
		for _, included := range s.find(object.Part{Of: entry.Of, Node: name}, name.Str(), false) {
			if included != file && s.mayLoad(entry.Of.At(name)) {
				all = append(all, l.loadTree(included, values)...)
			}
		}
	}
	return append(all, s)
}

func (s *state) mayLoad(place object.Place) bool {
	const mostFiles = 1000
	s.loaded++
	if s.loaded == mostFiles {
		s.fail(object.Failed(place, &object.LimitError{Message: fmt.Sprintf("it includes itself, or more than the limit of %d helmfiles", mostFiles)}))
	}
	return s.loaded < mostFiles
}

func (s *state) fail(failure *object.Failure) { s.problems = s.problems.Plus(failure.Output()) }

var separator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^---\r?$`) })

// addFile takes the documents of a file one by one, so that the template of each sees the values of those before it.
func (s *state) addFile(file *object.File) {
	s.problems.Read = append(s.problems.Read, file.Path)
	line := 1
	for _, text := range separator().Split(string(file.Text()), -1) {
		part, failure := s.document(file, text, line, s.data(nil), &s.problems)
		if failure != nil {
			s.fail(failure)
			return
		}
		line += strings.Count(text, "\n")
		if part != nil {
			s.addPart(part)
		}
		if len(s.problems.Failures) > 0 { // The next template may fail for lack of the values.
			return
		}
	}
}

func (s *state) addPart(part *object.Object) {
	field := func(keys ...string) object.Part { return object.Part{Of: part, Node: part.Root().At(keys...)} }
	for _, base := range itemsOf(field("bases")) {
		for _, file := range s.find(base, base.Node.Str(), false) {
			if s.mayLoad(part.At(base.Node)) {
				s.addFile(file)
			}
		}
	}
	s.parts = append(s.parts, part)
	for _, e := range field("environments").Node.Entries() {
		s.environments[e.Key] = true
	}
	own := field("environments", s.environment)
	s.lacksSecrets = s.lacksSecrets || len(own.Node.Get("secrets").List()) > 0
	s.values = merge(s.readValues(field("values"), false), s.values)
	s.values = merge(s.values, s.readValues(field("environments", s.environment, "values"), isLenient(own.Node.Get("missingFileHandler"))))
	s.values = merge(s.values, s.overrides)
}

// isLenient reads a missingFileHandler, which may be nil.
func isLenient(handler *tree.Node) bool { return handler.Str() != "" && handler.Str() != "Error" }

// readValues merges a list of files and maps that has values for templates.
func (s *state) readValues(list object.Part, mayBeMissing bool) (values map[string]any) {
	for _, entry := range itemsOf(list) {
		parts := []*tree.Node{entry.Node}
		if entry.Node.Is(tree.String) {
			parts = nil
			for _, file := range s.find(entry, entry.Node.Text, mayBeMissing) {
				doc, failure := s.document(file, string(file.Text()), 1, s.data(nil), &s.problems)
				s.fail(failure)
				if doc != nil {
					parts = append(parts, doc.Root())
				}
			}
		}
		for _, n := range parts {
			more, _ := n.Value().(map[string]any)
			values = merge(values, more)
		}
	}
	return values
}

// find reads the files that a name or a pattern stands for.
func (s *state) find(at object.Part, name string, mayBeMissing bool) []*object.File {
	found, problems := s.findFiles(at.Of.At(at.Node), name, mayBeMissing)
	s.problems = s.problems.Plus(problems)
	return found
}

func (s *state) findFiles(place object.Place, name string, mayBeMissing bool) (found []*object.File, problems object.Output) {
	switch {
	case object.IsUnknown(name):
		return nil, object.CannotKnow(place, "the name of a file has a variable whose value is not known").Output()
	case strings.Contains(name, "://") || strings.Contains(name, "::"):
		return nil, object.CannotKnow(place, "helmfile downloads a file for it").Output()
	}
	paths := []string{s.pathOf(name)}
	if strings.ContainsAny(name, "*?[") {
		paths = s.glob(paths[0])
	}
	for _, path := range paths {
		switch file, failure := s.ReadFile(path, place); {
		case failure == nil:
			found, problems.Read = append(found, file), append(problems.Read, file.Path)
		case !mayBeMissing || !errors.Is(failure.Err, deployer.ErrNoFile):
			problems.Failures = append(problems.Failures, *failure)
		default:
			problems = problems.Plus(s.Files().Overlooked(path, place))
		}
	}
	return found, problems
}

func (s *state) pathOf(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(s.file.Path), name)
}

func (s *state) glob(pattern string) (paths []string) {
	dir := filepath.Dir(pattern[:strings.IndexAny(pattern, "*?[")+1])
	for _, match := range s.Files().Glob(s.Files().Path(dir), filepath.ToSlash(pattern[len(dir)+1:])) {
		if match.Kind != files.Directory {
			paths = append(paths, filepath.Join(dir, match.Name))
		}
	}
	return paths
}

// setting is a field of the last part that has it. Its Node may be nil.
func (s *state) setting(keys ...string) object.Part {
	for _, part := range slices.Backward(s.parts) {
		if n := part.Root().At(keys...); n != nil {
			return object.Part{Of: part, Node: n}
		}
	}
	return object.Part{}
}

// list joins the lists that the parts have under a key.
func (s *state) list(key string) (items []object.Part) {
	for _, part := range s.parts {
		items = append(items, itemsOf(object.Part{Of: part, Node: part.Root().Get(key)})...)
	}
	return items
}

func itemsOf(list object.Part) (items []object.Part) {
	for i := range list.Node.List() {
		items = append(items, object.Part{Of: list.Of, Node: &list.Node.Items[i]})
	}
	return items
}

// merge lays one JSON map over another, and changes neither. The result is never nil.
func merge(base, over map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, base)
	for key, value := range over {
		old, wasMap := merged[key].(map[string]any)
		if more, isMap := value.(map[string]any); isMap && wasMap {
			value = merge(old, more)
		}
		merged[key] = value
	}
	return merged
}
