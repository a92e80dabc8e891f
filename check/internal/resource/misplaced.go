package resource

import (
	"slices"
	"strings"

	"github.com/kubelore/kubelore/check/internal/judge"
	"github.com/kubelore/kubelore/internal/yaml/tree"
	"github.com/kubelore/kubelore/openapi"
)

// explainLevel says where an unknown field belongs, if the schema has a field of that name one level up or down.
// It reports whether it did.
func explainLevel(f *judge.Fault, root *openapi.Schema, top *tree.Node) bool {
	name, parent := f.Node.Key, f.Node.Parent
	here := parent.PathFrom(top).Name()
	var places []string
	if parent == top && slices.Contains([]string{"name", "namespace", "labels", "annotations"}, name) {
		places = append(places, "metadata")
	}
	if schema := schemaAt(root, parent, top); schema != nil {
		for key, property := range schema.Properties() {
			place := strings.TrimPrefix(here+"."+key, ".")
			if items := property.Items(); items != nil {
				property, place = items, place+"[]"
			}
			if property.Property(name) != nil && place != "status" {
				places = append(places, place)
			}
		}
	}
	above := parent.Parent
	if above.Is(tree.List) {
		above = above.Parent
	}
	if schema := schemaAt(root, above, top); above != nil && above != top && schema != nil && schema.Property(name) != nil {
		places = append(places, above.PathFrom(top).Name())
	}
	const most = 3
	if len(places) == 0 || len(places) > most {
		return false
	}
	f.Explain("It belongs under %s.", strings.Join(places, " or "))
	return true
}
