package lookup

import (
	"fmt"
	"strings"

	"github.com/kubelore/kubelore/internal/base/suggest"
	"github.com/kubelore/kubelore/openapi"
)

// Field returns the schema at a path of the kind. Its error names the first
// step that is wrong, and what was probably meant.
func Field(kind *openapi.Kind, path string) (*openapi.Schema, error) {
	if field, _, _ := kind.Schema().Find(path); field != nil {
		return field, nil
	}
	known := path
	var holder *openapi.Schema
	for holder == nil {
		known = known[:max(strings.LastIndexByte(known, '.'), 0)]
		holder, _, _ = kind.Schema().Find(known)
	}
	wrong, _, _ := strings.Cut(strings.TrimPrefix(path[len(known):], "."), ".")
	names := Children(holder)
	hint := suggest.Hint(wrong, names)
	if hint == "" {
		if elsewhere := nearest(kind.Schema(), wrong); elsewhere != "" {
			hint = "; did you mean " + kind.Name() + elsewhere + "?"
		} else if len(names) > 0 && len(names) <= 12 {
			hint = "; it has " + strings.Join(names, ", ")
		}
	}
	return nil, fmt.Errorf("%s%s has no field %q%s", kind.Name(), known, wrong, hint)
}

// Children lists the names that can continue a path at s.
func Children(s *openapi.Schema) []string {
	var names []string
	for name := range s.Element().Properties() {
		names = append(names, name)
	}
	return names
}

// nearest is the shortest path to a property of that name, or "".
func nearest(root *openapi.Schema, wanted string) string {
	type place struct {
		path   string
		schema *openapi.Schema
	}
	seen := map[*openapi.Schema]bool{}
	for queue := []place{{"", root}}; len(queue) > 0; queue = queue[1:] {
		for name, child := range queue[0].schema.Element().Properties() {
			if strings.EqualFold(name, wanted) {
				return queue[0].path + "." + name
			}
			if !seen[child] {
				seen[child] = true
				queue = append(queue, place{queue[0].path + "." + name, child})
			}
		}
	}
	return ""
}
