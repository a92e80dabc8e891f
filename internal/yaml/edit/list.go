package edit

import (
	"slices"

	"github.com/kubelore/kubelore/internal/yaml/tree"
)

// listSplices give a typed List, such as an IngressList, the API version to which all its items have moved.
func (c *chunk) listSplices(drafts []*Draft) (splices []splice) {
	versions := map[*tree.Node][]string{}
	for _, d := range drafts {
		if items := d.item.Root.Parent; items != nil && items.Parent.Get("kind").Str() == d.item.Kind+"List" {
			versions[items] = append(versions[items], d.Root.Get("apiVersion").Str())
		}
	}
	for items, moved := range versions {
		version, l := items.Parent.Get("apiVersion"), c.layoutOf(items.Parent)
		if len(moved) != len(items.Items) || len(slices.Compact(moved)) > 1 || moved[0] == "" || l == nil ||
			l.byNode[version] == nil || c.anchorOf(version) != "" {
			continue
		}
		tokens := l.byNode[version].tokens
		if i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == scalar }); i >= 0 && version.Text != moved[0] {
			t := tokens[i]
			splices = append(splices, splice{t.start, t.end, c.spell(moved[0], c.text[t.start:t.end])})
		}
	}
	return splices
}
