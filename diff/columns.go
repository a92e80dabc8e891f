package diff

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/kubelore/kubelore/openapi"
)

const columnsKeyword = "additionalPrinterColumns"

// columns states by name what kubectl get shows otherwise.
func (l *list) columns(before, after *openapi.KindData) {
	if before.Columns == after.Columns {
		return
	}
	old, now, stated := before.PrinterColumns(), after.PrinterColumns(), len(*l)
	spell := func(c openapi.Column) string {
		encoded, _ := json.Marshal(c) // Strings and numbers always encode.
		return string(encoded)
	}
	named := func(name string) func(openapi.Column) bool {
		return func(c openapi.Column) bool { return c.Name == name }
	}
	for _, c := range old {
		if !slices.ContainsFunc(now, named(c.Name)) {
			l.add(Annotation, columnsKeyword, spell(c), "", "printer column "+c.Name+" removed")
		}
	}
	for _, c := range now {
		i := slices.IndexFunc(old, named(c.Name))
		if i < 0 {
			l.add(Annotation, columnsKeyword, "", spell(c), "printer column "+c.Name+" added, showing "+c.JSONPath)
		} else if how := columnChange(old[i], c); how != "" {
			l.add(Annotation, columnsKeyword, spell(old[i]), spell(c), "printer column "+c.Name+" "+how)
		}
	}
	switch {
	case len(*l) > stated:
	case !slices.EqualFunc(old, now, func(a, b openapi.Column) bool { return a.Name == b.Name }):
		l.add(Annotation, columnsKeyword, before.Columns, after.Columns, "printer columns reordered")
	default:
		l.add(Annotation, columnsKeyword+".description", before.Columns, after.Columns, "printer columns reworded")
	}
}

func columnChange(before, after openapi.Column) string {
	switch {
	case before.JSONPath != after.JSONPath:
		return "now shows " + after.JSONPath + ", not " + before.JSONPath
	case before.Priority == 0 && after.Priority > 0:
		return "is now shown only with -o wide"
	case before.Priority > 0 && after.Priority == 0:
		return "is now shown without -o wide"
	case before.Type != after.Type || before.Format != after.Format:
		return "is now of type " + cmp.Or(after.Format, after.Type)
	}
	return ""
}
