package chartvalues

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template/parse"

	"github.com/kubelore/kubelore/internal/schema/catalog"
	"github.com/kubelore/kubelore/openapi"
)

// outline follows the keys in the YAML that a template spells out, to tell where in a manifest an action prints.
//
// It spells a place as its steps, each after a line feed. A place in a document whose kind is known opens with kindMark
// and that kind. Any other place opens with topMark, and counts from wherever the template's output is put.
type outline struct {
	kind     string
	isCustom bool // the document's apiVersion is not one of Kubernetes' own
	open     []openKey
	line     string // so far
}

// openKey is a key, or the dash of a list's item, that later lines may lie under.
type openKey struct {
	column int
	step   string
}

const (
	kindMark = "kind "
	topMark  = "top"
	itemStep = "-"
	listMark = "? " // before a key that the value lies under only if it is a list, whose dashes may stand in the key's column
)

var outlineLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^( *)(- +)?(?:([^\s:#]+):(?: +|$))?(.*)$`) })

func (o *outline) read(text string) {
	for i, part := range strings.Split(text, "\n") {
		if i > 0 {
			o.open, o.line = o.withLine(), ""
		}
		o.line += strings.TrimSuffix(part, "\r")
		if strings.HasPrefix(o.line, "---") {
			*o = outline{}
		}
		if kind, isKind := strings.CutPrefix(o.line, "kind: "); isKind {
			o.kind = strings.Trim(kind, `"' `)
		}
		if version, isVersion := strings.CutPrefix(o.line, "apiVersion: "); isVersion {
			o.isCustom = strings.Contains(version, ".") && !strings.Contains(version, ".k8s.io/")
		}
	}
}

// withLine is the open keys once the current line is counted.
func (o *outline) withLine() []openKey {
	match := outlineLine().FindStringSubmatch(o.line)
	if match == nil || match[2]+match[3] == "" {
		return o.open
	}
	column := len(match[1])
	open := slices.Clone(o.open)
	if match[2] != "" { // A dash may stand in the column of its list's key.
		open = slices.DeleteFunc(open, func(k openKey) bool { return k.column > column || k.column == column && k.step == itemStep })
		open, column = append(open, openKey{column, itemStep}), column+len(match[2])
	}
	if match[3] != "" {
		open = append(slices.DeleteFunc(open, func(k openKey) bool { return k.column >= column }), openKey{column, match[3]})
	}
	return open
}

// place is where the value of a pipeline is printed, or "" if that is within a scalar.
func (o *outline) place(pipe *parse.PipeNode) string {
	open := o.withLine()
	match := outlineLine().FindStringSubmatch(o.line)
	column, isIndented := indentOf(pipe)
	switch {
	case o.isCustom || match == nil || match[4] != "" && !isIndented:
		return ""
	case !isIndented && match[2]+match[3] == "":
		column = len(match[1])
	case !isIndented:
		column = len(o.line) + 1
		o.line += hole
	}
	place := topMark
	if o.kind != "" {
		place = kindMark + o.kind
	}
	for _, k := range open {
		if k.column < column {
			place += "\n" + k.step
		} else if k.column == column && k.step != itemStep {
			place += "\n" + listMark + k.step
		}
	}
	return place
}

// indentOf finds the width that a pipeline gives to indent or nindent.
func indentOf(pipe *parse.PipeNode) (width int, isFound bool) {
	for i := 0; pipe != nil && i < len(pipe.Cmds); i++ {
		arguments := pipe.Cmds[i].Args
		if function, ok := arguments[0].(*parse.IdentifierNode); ok && len(arguments) > 1 && strings.HasSuffix(function.Ident, "indent") {
			if n, isNumber := arguments[1].(*parse.NumberNode); isNumber {
				return int(n.Int64), true
			}
		}
	}
	return 0, false
}

// within is the place of something that has a place in the output of another template, which is printed at an outer one.
func within(outer, inner string) string {
	if strings.HasPrefix(inner, kindMark) {
		return inner
	}
	return outer + strings.TrimPrefix(inner, topMark)
}

// kubernetesSchemasAt lists what the latest release of Kubernetes may have at a place in a document.
func kubernetesSchemasAt(place string) (schemas []*openapi.Schema) {
	steps := strings.Split(strings.TrimPrefix(place, kindMark), "\n")
	document, err := catalog.Document(catalog.Latest())
	if err != nil {
		return nil
	}
	for k := range document.Kinds() {
		if k.Name() == steps[0] && k.Served() {
			schemas = []*openapi.Schema{k.Schema()}
		}
	}
	for _, step := range steps[1:] {
		var next []*openapi.Schema
		for _, s := range schemas {
			switch key, isForList := strings.CutPrefix(step, listMark); {
			case step == itemStep:
				next = append(next, s.Items())
			case !isForList:
				next = append(next, entryOf(s, key))
			case s.Property(key) != nil && s.Property(key).Items() != nil:
				next = append(next, s, s.Property(key))
			default:
				next = append(next, s)
			}
		}
		schemas = slices.DeleteFunc(next, func(s *openapi.Schema) bool { return s == nil })
	}
	return schemas
}

// entryOf is the schema of a key of an object or a map, which may be nil. The result is nil if there is no such key.
func entryOf(s *openapi.Schema, key string) *openapi.Schema {
	if s == nil {
		return nil
	}
	return cmp.Or(s.Property(key), s.Values())
}
